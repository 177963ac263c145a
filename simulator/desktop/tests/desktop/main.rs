//! Tests of the `palmetto` command as a process.

mod command_line;
mod film;
mod fractal;
mod preview;
mod recordings;
mod saved_data;
mod scores;
mod support;
mod window;
