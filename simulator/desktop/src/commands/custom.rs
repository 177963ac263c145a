//! Commands that a program adds to the library's command line.

use std::{error::Error, ffi::OsString};

type Main = fn(Vec<OsString>) -> Result<(), Box<dyn Error + Send + Sync>>;

/// A command of a program's own, for [`Program::commands`](crate::Program::commands).
///
/// ```no_run
/// const COMMANDS: &[palmetto::Command] = &[palmetto::Command::new(
///     "count",
///     "Count the arguments",
///     |arguments| {
///         println!("{}", arguments.len() - 1);
///         Ok(())
///     },
/// )];
///
/// fn main() -> std::process::ExitCode {
///     palmetto::Program::new().commands(COMMANDS).run([])
/// }
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Command {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    main: Main,
}

impl Command {
    /// A command called `name`, which `--help` lists with the line `about`.
    ///
    /// `main` parses its own arguments, `--help` among them, with any parser. The first argument is
    /// the name for a usage line, such as `palmetto fractal`. If `main` fails, its error is printed
    /// with its causes, and the exit status is 1.
    pub const fn new(name: &'static str, about: &'static str, main: Main) -> Self {
        Self { name, about, main }
    }

    /// Runs the command if this command line names it or asks for its help.
    pub(crate) fn run_if_named(&self, line: &[OsString]) -> Option<anyhow::Result<()>> {
        let (program, rest) = match line {
            [program, name, rest @ ..] if name == self.name => (program, rest),
            [program, help, name] if help == "help" && name == self.name => {
                (program, &["--help".into()][..])
            }
            _ => return None,
        };
        let program = std::path::Path::new(program).file_name().unwrap_or(program);
        let mut arguments = vec![format!("{} {}", program.display(), self.name).into()];
        arguments.extend_from_slice(rest);
        Some((self.main)(arguments).map_err(anyhow::Error::from_boxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The arguments that a command called `echo` gets from this command line, if the line runs it.
    fn echoed(line: &str) -> Option<String> {
        let echo = Command::new("echo", "", |arguments| Err(format!("{arguments:?}").into()));
        let line: Vec<_> = line.split(' ').map(OsString::from).collect();
        Some(echo.run_if_named(&line)?.unwrap_err().to_string())
    }

    #[test]
    fn a_command_gets_every_argument_after_its_name() {
        assert_eq!(
            echoed("bin/toy echo --seed 3").unwrap(),
            r#"["toy echo", "--seed", "3"]"#
        );
    }

    #[test]
    fn a_command_answers_for_its_own_help() {
        assert_eq!(
            echoed("toy help echo").unwrap(),
            r#"["toy echo", "--help"]"#
        );
    }

    #[test]
    fn a_file_with_a_commands_name_is_not_that_command() {
        assert_eq!(echoed("toy play echo"), None);
    }
}
