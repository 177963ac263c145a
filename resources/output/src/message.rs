//! Messages for a terminal, in which a file's name or a user's text stays text.

use std::{
    fmt::Display,
    io::{self, Write},
    process,
};

/// `text` with U+FFFD in place of each control character but the line feed, so that a terminal shows
/// all of it and obeys none of it.
pub fn printable(text: impl Display) -> String {
    let is_command = |character: char| character.is_control() && character != '\n';
    text.to_string().replace(is_command, "\u{FFFD}")
}

/// Prints a [`printable`] line on standard error. Unlike `eprintln!`, this does not panic on a closed
/// pipe.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Does what `clap::Error::exit` does, except that a quoted argument is made [`printable`].
pub fn exit_with_usage(error: clap::Error) -> ! {
    if !error.use_stderr() {
        // The user asked for the help or the version, which quote no argument.
        error.exit();
    }
    tell(error.to_string().trim_end());
    process::exit(error.exit_code())
}
