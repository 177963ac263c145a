//! Flags, scripts as files and as dialogues, and the errors for each.

use std::{fs, io::Write, process::Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, assert_says, palmetto, pixels, play, run};

#[test]
fn bad_flag_is_named() {
    let folder = tempdir().unwrap();
    for flags in [&["--colour"][..], &["--scale", "0"], &["--seed", "x"]] {
        assert_says(&run(folder.path(), flags), 2, flags[0]);
    }
}

#[test]
fn flag_that_would_do_nothing_is_refused() {
    for (line, status, cause) in [
        ("--scale 4 play a --gif b", 2, "goes after `play`"),
        ("preview a.rcp --seed 1", 1, "takes no --app, --seed"),
        ("play - --record -", 1, "name a file"),
    ] {
        let flags = Vec::from_iter(line.split(' '));
        assert_says(&run(tempdir().unwrap().path(), &flags), status, cause);
    }
}

#[test]
fn help_of_a_command_has_only_the_shared_flags_that_it_uses() {
    let shared = ["--app", "--seed", "--data-dir", "--record", "--trace"];
    for (command, expected) in [
        ("play", &shared[..]),
        ("preview", &[]),
        ("gremlins", &["--app", "--seed", "--trace"]),
        ("import", &["--data-dir"]),
        ("scores", &["--app", "--data-dir"]),
        ("result", &["--data-dir"]),
    ] {
        let help = run(tempdir().unwrap().path(), &[command, "--help"]).stdout;
        let listed = shared.into_iter().filter(|flag| help.contains(flag));
        assert_eq!(Vec::from_iter(listed), expected, "{command}");
    }
}

#[test]
fn help_lists_every_key() {
    let help = run(tempdir().unwrap().path(), &["--help"]).stdout;
    for key in [
        "Arrows", "Space", "Enter", "Home", "F1,", "Tab", "F12", "Ctrl+Q",
    ] {
        assert!(help.contains(key), "{key} is not in {help}");
    }
}

#[test]
fn unknown_app_is_refused_with_the_known_ones() {
    let outcome = play(tempdir().unwrap().path(), "dump", &["--app", "snake"]);
    assert_says(
        &outcome,
        1,
        "\"snake\"; the apps are launcher, prefs, button-madness",
    );
    assert_eq!(outcome.stdout, "");
}

#[test]
fn with_no_display_it_points_to_play() {
    let outcome = run(tempdir().unwrap().path(), &[]);
    assert_says(&outcome, 1, "no display");
    assert_says(&outcome, 1, "palmetto play");
}

#[test]
fn missing_script_is_named() {
    let outcome = run(tempdir().unwrap().path(), &["play", "lost.txt"]);
    assert_says(&outcome, 1, "cannot read lost.txt");
}

#[test]
fn bad_line_ends_the_run_with_its_file_and_number() {
    let script = "dump\r\n\r\n# Next:\r\npress fire\r\ndump\r\n";
    let outcome = play(tempdir().unwrap().path(), script, &[]);
    assert_says(&outcome, 1, "game.txt:4: unknown key \"fire\"");
    assert_eq!(outcome.stdout.lines().count(), 1);
}

#[test]
fn script_means_the_same_however_it_was_saved() {
    let folder = tempdir().unwrap();
    let clean = "tap \"Egg Toss\" # café\n\nwait 25\ndump\n";
    let expected = play(folder.path(), clean, &[]).stdout;
    assert!(
        expected.starts_with(r#"{"ms":45,"app":"egg-toss","#),
        "{expected}"
    );
    let marked = format!("\u{feff}{clean}");
    for script in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|latin_1| latin_1 as u8).collect(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
    ] {
        assert_eq!(
            play(folder.path(), &script, &[]).stdout,
            expected,
            "{script:?}"
        );
    }
}

#[test]
fn checksum_is_the_crc_of_the_screenshot() {
    let folder = tempdir().unwrap();
    let outcome = play(folder.path(), "screenshot \"a #1.png\"\ndump", &[]);
    let grays = pixels(&fs::read(folder.path().join("a #1.png")).unwrap());
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&grays);
    let dump: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(dump["screen"], format!("{checksum:08x}"));
}

#[test]
fn standard_input_is_answered_line_by_line_and_nothing_is_stored() {
    let folder = tempdir().unwrap();
    let mut bot = Bot::start(folder.path(), &[]);
    assert_eq!(bot.ask("wait 5")["ms"], 5);
    bot.win("Short Game");
    assert!(bot.ask("")["state"]["best_short_ms"].is_u64());
    assert_eq!(bot.finish(), "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn script_runs_to_its_end_when_nobody_reads_the_dumps() {
    let folder = tempdir().unwrap();
    let mut command = palmetto(folder.path(), &["play", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "dump\nscreenshot end.png").unwrap();
    assert!(child.wait().unwrap().success());
    assert!(folder.path().join("end.png").exists());
}

#[test]
fn gremlins_find_no_fault_in_the_games() {
    let folder = tempdir().unwrap();
    for seed in ["1", "2", "3"] {
        let outcome = run(
            folder.path(),
            &["gremlins", "--seed", seed, "--events", "40000"],
        );
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("no fault in 40000 events"));
    }
}
