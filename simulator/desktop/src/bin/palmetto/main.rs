//! The `palmetto` command: the desktop host with Palmetto's games installed, and their commands.

mod fractal;

use palmetto::Command;

/// The commands that know a game. Each is a module beside this file.
const COMMANDS: &[Command] = &[fractal::COMMAND];

fn main() -> std::process::ExitCode {
    palmetto::run_with(palmetto_games::Games::new().apps(), COMMANDS)
}
