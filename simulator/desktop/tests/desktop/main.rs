//! Tests of the `palmetto` command as a process.

mod command_line;
mod saved_data;
mod support;
mod window;
