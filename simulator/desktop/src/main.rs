//! The `palmetto` command: the desktop host with Palmetto's games installed.

fn main() -> std::process::ExitCode {
    palmetto::run(palmetto_games::Games::new().apps())
}
