//! `--trace`, `RUST_LOG`, and the exit status of `expect`.

use tempfile::tempdir;

use crate::support::{assert_says, palmetto, play};

const SCRIPT: &str = "tap Sound\ntype \"\\u001b\"\ndump";

#[test]
fn trace_prints_events_by_name_on_standard_error_alone() {
    let folder = tempdir().unwrap();
    let quiet = play(folder.path(), SCRIPT, &["--app", "prefs"]);
    assert_eq!((quiet.status, &*quiet.stderr), (Some(0), ""));
    let traced = play(folder.path(), SCRIPT, &["--app", "prefs", "--trace"]);
    assert_says(&traced, 0, "[TRACE event] 10 ms, prefs: Selected(Sound)\n");
    assert!(!traced.stderr.contains('\u{1b}'), "{}", traced.stderr);
    assert_eq!(traced.stdout, quiet.stdout);
}

#[test]
fn rust_log_chooses_what_is_logged_and_leaves_out_the_libraries_that_draw() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "wait 100").unwrap();
    let arguments = [
        "play",
        "a.txt",
        "--app=prefs",
        "--gif",
        "a.gif",
        "--handheld",
    ];
    let mut command = palmetto(folder.path(), &arguments);
    let output = command.env("RUST_LOG", "trace").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(
        log.starts_with("[TRACE event] 0 ms, prefs: Opened\n"),
        "{log}"
    );
    assert!(
        log.lines().all(|line| line.starts_with("[TRACE event]")),
        "{log}"
    );
}

#[test]
fn wrong_expectation_ends_the_script_with_its_line() {
    let folder = tempdir().unwrap();
    let script = "expect Sound.value 1\ntap Sound\nexpect Sound.value 1\ndump";
    let outcome = play(folder.path(), script, &["--app", "prefs"]);
    assert_says(
        &outcome,
        1,
        "game.txt:3: expected Sound.value to be 1, but it is 0",
    );
    assert_eq!(outcome.stdout, "");
}
