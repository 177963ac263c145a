//! Making recordings with `play --record`, and checking them with `play`.

use std::{fs, path::Path, sync::LazyLock};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, Outcome, assert_says, play, run};

const RECORD: [&str; 2] = ["--record", "run.script"];

fn recording_in(folder: &Path) -> String {
    fs::read_to_string(folder.join("run.script")).unwrap()
}

/// A won game of Button Madness, and its time.
static WON_GAME: LazyLock<(String, Value)> = LazyLock::new(|| {
    let folder = tempdir().unwrap();
    let mut bot = Bot::start(folder.path(), &["--seed", "3", "--record", "run.script"]);
    bot.win("Short Game");
    let time = bot.ask("")["state"]["best_short_ms"].take();
    assert_eq!(bot.finish(), "");
    (recording_in(folder.path()), time)
});

fn replay(recording: impl AsRef<[u8]>) -> Outcome {
    play(tempdir().unwrap().path(), recording, &[])
}

#[test]
fn recording_is_verified_however_it_was_saved_and_tells_each_result() {
    let (recording, time) = WON_GAME.clone();
    let clean = replay(&recording);
    assert_says(&clean, 0, "verified game.txt, with seed 3");
    assert_says(&clean, 0, "game 1: button-madness at");
    assert_says(&clean, 0, &format!("best_short_ms {time}"));
    assert_eq!(clean.stdout, "");
    let marked = format!("\u{feff}{}", recording.replace('\n', "\r\n"));
    for copy in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
        recording.trim_end().into(),
        format!("# Mine\n\n{}", recording.replace('\n', " # !\n")).into(),
    ] {
        assert_says(&replay(copy), 0, &clean.stderr);
    }
}

#[test]
fn edited_score_is_named() {
    let (recording, time) = WON_GAME.clone();
    let edited = recording.replace(&format!("_ms\":{time}"), "_ms\":10");
    let difference = format!("state.best_short_ms is 10 in the recording, but {time} in the");
    assert_says(&replay(edited), 3, &difference);
}

#[test]
fn edited_play_is_not_verified_even_if_the_game_goes_the_same_way() {
    let (recording, _) = WON_GAME.clone();
    let result = recording.lines().find(|it| it.starts_with("result "));
    for (old, new, difference) in [
        ("seed 3", "seed 4", "screen is"),
        ("wait 10\n", "wait 20\n", "ms is"),
        ("pen up\n", "pen up\npen up\n", "input is"),
        (result.unwrap(), "", "games is 1"),
    ] {
        assert_says(&replay(recording.replacen(old, new, 1)), 3, difference);
    }
    assert_says(&replay(recording + "press menu"), 5, "goes on after");
}

#[test]
fn game_cannot_be_hidden_by_cutting_its_result_and_lowering_the_count() {
    let (recording, _) = WON_GAME.clone();
    let result = recording.lines().find(|it| it.starts_with("result "));
    let cut = recording.replace(result.unwrap(), "");
    assert_says(
        &replay(cut.replace("\"games\":1", "\"games\":0")),
        3,
        "games is 0",
    );
}

#[test]
fn recording_that_is_cut_anywhere_is_not_verified() {
    let (recording, _) = WON_GAME.clone();
    let folder = tempdir().unwrap();
    let last_line = recording.rfind("end {").unwrap();
    assert_says(&replay(&recording[..last_line]), 5, "before any `end` line");
    let last_byte = recording.len() - 2;
    for length in (0..70)
        .step_by(7)
        .chain((70..last_byte).step_by(149))
        .chain([last_byte])
    {
        let outcome = play(folder.path(), &recording[..length], &["--verify"]);
        assert!(
            matches!(outcome.status, Some(1 | 5)),
            "at {length}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn other_rules_play_to_the_end_with_a_status_of_their_own() {
    let (recording, time) = WON_GAME.clone();
    let outcome = replay(recording.replace("rules \"", "rules \"old ") + "dump");
    assert_says(
        &outcome,
        4,
        "cannot be verified: it was made under the rules \"old ",
    );
    let dump: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(dump["state"]["best_short_ms"], time);
}

#[test]
fn newer_format_and_misplaced_lines_are_refused() {
    for (script, cause) in [
        ("recording 4\nunheard of", "game.txt:1: a newer Palmetto"),
        ("recording 1\nseed 1", "game.txt:2: expected `rules"),
        ("wait 10\nseed 1", "game.txt:2: this belongs at the start"),
        ("end {}", "no `recording` line"),
        ("merge AAAA", "cannot merge the saved data"),
        ("launch snake", "there is no app \"snake\""),
    ] {
        assert_says(&replay(script), 1, cause);
    }
}

#[test]
fn verify_lets_a_recording_write_nothing() {
    let folder = tempdir().unwrap();
    let recording = WON_GAME.clone().0 + "screenshot a.png\ndump";
    let outcome = play(folder.path(), recording, &["--verify"]);
    assert_says(&outcome, 0, "verified");
    assert!(outcome.stdout.is_empty() && !folder.path().join("a.png").exists());
}

#[test]
fn saved_data_travels_with_the_recording_and_the_replaying_machines_is_left_alone() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let win = |data, button| {
        let mut bot = Bot::start(folder, &["--data-dir", data]);
        bot.win(button);
        bot.finish();
    };
    win("mine", "Short Game");
    let mut bot = Bot::start(folder, &["--data-dir", "mine", "--record", "run.script"]);
    bot.ask("focus off");
    win("mine", "Long Game");
    let state = bot.ask("focus on\nfocus off\nfocus on")["state"].take();
    assert!(state["best_short_ms"].is_u64() && state["best_long_ms"].is_u64());
    bot.finish();
    let recording = recording_in(folder);
    assert_eq!(recording.matches("\nmerge ").count(), 2, "{recording}");

    // If the replay read this damaged save, it would rename the file.
    fs::create_dir(folder.join("theirs")).unwrap();
    fs::write(folder.join("theirs/palmetto.sav"), "junk").unwrap();
    let outcome = play(folder, recording + "dump", &["--data-dir", "theirs"]);
    assert_says(&outcome, 0, "verified");
    let dump: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(dump["state"], state);
    assert_eq!(fs::read_dir(folder.join("theirs")).unwrap().count(), 1);
    assert_eq!(
        fs::read(folder.join("theirs/palmetto.sav")).unwrap(),
        b"junk"
    );
}

#[test]
fn typed_quotes_backslashes_and_hashes_stay_text() {
    let folder = tempdir().unwrap();
    let script = r##"
        tap "Contest"
        type "\"\\#\ufffd\b\n"
        dump"##;
    let flags = ["--app", "attractor", "--record", "run.script"];
    let first = play(folder.path(), script, &flags);
    let recording = recording_in(folder.path());
    for line in [r#"type "\"""#, r#"type "\\""#, r##"type "#""##] {
        assert!(recording.lines().any(|it| it == line), "{recording}");
    }
    let second = replay(recording + "dump");
    assert_says(&second, 0, "verified");
    assert_eq!(second.stdout, first.stdout);
}

#[test]
fn process_that_is_killed_leaves_a_recording_up_to_its_last_tick() {
    let folder = tempdir().unwrap();
    let mut bot = Bot::start(folder.path(), &RECORD);
    let seen = bot.ask("launch egg-toss\ntap \"Play\"\nkey down left\nwait 1500\nwait 560");
    assert_eq!(seen["state"]["phase"], "playing");
    bot.kill();
    let recording = recording_in(folder.path());
    assert!(
        recording.ends_with("key down left\nwait 2060\n"),
        "{recording}"
    );
    let outcome = replay(recording + "dump");
    assert_says(&outcome, 5, "cannot be verified");
    assert_eq!(
        serde_json::from_str::<Value>(&outcome.stdout).unwrap(),
        seen
    );
}

#[test]
fn recording_destroys_no_file() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    play(folder, "wait 10", &RECORD);
    let first = recording_in(folder);
    assert_says(&play(folder, "wait 20", &RECORD), 0, "run.script.old-1");
    let kept = fs::read_to_string(folder.join("run.script.old-1"));
    assert_eq!(kept.unwrap(), first);
    assert!(recording_in(folder).contains("wait 20\n"));

    let itself = run(folder, &["play", "run.script", "--record", "./run.script"]);
    assert_says(&itself, 1, "needs it for something else");
    fs::write(folder.join("run.script"), "My notes").unwrap();
    assert_says(&play(folder, "", &RECORD), 1, "other than a recording");
    assert_eq!(recording_in(folder), "My notes");
    let nowhere = play(folder, "", &["--record", "no/run.script"]);
    assert_says(&nowhere, 1, "no/run.script: there is no folder no");
}

#[cfg(target_os = "linux")]
#[test]
fn full_disk_gives_one_message_and_play_goes_on() {
    let folder = tempdir().unwrap();
    let outcome = play(
        folder.path(),
        "press menu\ndump",
        &["--record", "/dev/full"],
    );
    assert_says(&outcome, 0, "the recording stops here");
    assert_eq!(outcome.stderr.lines().count(), 1);
    assert!(outcome.stdout.starts_with(r#"{"ms":20,"#));
}

#[cfg(target_os = "linux")]
#[test]
fn recording_can_go_down_a_pipe() {
    let script = "wait 10\nwait 10\npress menu";
    let piped = play(
        tempdir().unwrap().path(),
        script,
        &["--record", "/dev/stdout"],
    );
    assert_says(&replay(piped.stdout), 0, "verified");
}

fn verify_play_of(folder: &Path, script: &str, flags: &[&str]) -> Outcome {
    play(folder, script, &[flags, &RECORD].concat());
    run(folder, &["play", "run.script", "--verify"])
}

fn game_lines(outcome: &Outcome) -> Vec<&str> {
    outcome
        .stderr
        .lines()
        .filter(|line| line.starts_with("  game "))
        .collect()
}

#[test]
fn only_finished_games_are_reported_each_with_its_own_contest() {
    let script = r#"
        launch attractor
        tap "Play"
        tap 80 60
        wait 90000
        tap "OK"
        type "\n"
        tap "Done"
        tap "Contest"
        type "FINAL\n"
        launch egg-toss
        tap "Play"
        launch attractor
        tap "Play"
        type "Ann\n"
        wait 30010
        press menu
        tap "New"
        wait 500"#;
    let outcome = verify_play_of(tempdir().unwrap().path(), script, &[]);
    assert_says(&outcome, 0, "verified");
    let [first, second] = game_lines(&outcome)[..] else {
        panic!("{}", outcome.stderr)
    };
    assert!(!first.contains("contest"), "{first}");
    assert!(
        second.contains("contest \"FINAL\"") && second.contains("time_ms 30010"),
        "{second}"
    );
}

#[test]
fn resumed_game_is_never_reported_as_verified() {
    let flags = ["--app", "attractor", "--data-dir", "."];
    for (script, status, games) in [
        ("tap \"Resume\"\nwait 1000", 6, &[][..]),
        (
            "tap \"Resume\"\npress menu\ntap \"New\"\nwait 2000\npress menu\ntap \"End\"",
            6,
            &["1: not verified", "time_ms 2010"],
        ),
        (
            "tap \"Play\"\ntap \"Play\"\nwait 2000\npress menu\ntap \"End\"",
            0,
            &["time_ms 2010"],
        ),
    ] {
        let folder = tempdir().unwrap();
        play(folder.path(), "tap \"Play\"\nwait 7000", &flags);
        let outcome = verify_play_of(folder.path(), script, &flags);
        assert_eq!(outcome.status, Some(status), "{}", outcome.stderr);
        let told = game_lines(&outcome);
        assert!(
            told.len() == games.len()
                && told
                    .iter()
                    .zip(games)
                    .all(|(line, part)| line.contains(part)),
            "{told:?}"
        );
        assert!(!outcome.stderr.contains("time_ms 70") && !outcome.stderr.contains("time_ms 80"));
    }
}

#[test]
fn earlier_format_on_todays_core_is_never_called_wrong() {
    let (recording, time) = WON_GAME.clone();
    let old = recording
        .replace("recording 3", "recording 2")
        .replace("\"saved\":\"", "\"saved\":\"0");
    let outcome = replay(old);
    assert_says(&outcome, 4, "an earlier Palmetto made it");
    assert_says(&outcome, 4, &format!("best_short_ms {time}"));
}
