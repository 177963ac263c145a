use palmetto_os::App;
use tally::{MANIFEST, Tally};

fn main() -> std::process::ExitCode {
    palmetto::run([(&MANIFEST, &mut Tally as &mut dyn App)])
}
