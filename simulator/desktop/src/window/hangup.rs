//! Quits in good order when the terminal closes, so that saved data and any recording are complete.

use std::{fs, io, thread};

use signal_hook::{
    consts::{SIGHUP, SIGTERM},
    iterator::Signals,
    low_level::raise,
};

/// Passes SIGHUP on as SIGTERM, which SDL turns into a Quit event.
pub(super) fn quit_on_hangup() -> io::Result<()> {
    if !is_ignored() {
        let mut hangups = Signals::new([SIGHUP])?;
        thread::spawn(move || hangups.forever().for_each(|_| _ = raise(SIGTERM)));
    }
    Ok(())
}

/// Whether SIGHUP is ignored, as under `nohup`. Only on Linux can safe code find that out.
fn is_ignored() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}
