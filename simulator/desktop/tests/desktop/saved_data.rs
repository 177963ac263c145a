//! Records in a data folder that is shared, damaged, too new or unwritable.

use std::{fs, path::Path};

use base64::prelude::*;
use fs4::fs_std::FileExt;
use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, assert_says, play, run};

const HERE: &[&str] = &["--data-dir", "."];
const CLASSIC: &[u8] = include_bytes!("../../../../tests/fixtures/format-1-classic.sav");

fn stored_state(folder: &Path) -> Value {
    Bot::start(folder, HERE).ask("")["state"].take()
}

/// Sets two records, and gives the one message that this brings.
#[track_caller]
fn only_message(folder: &Path, flags: &[&str]) -> String {
    let messages = messages_of_two_records(folder, flags, 0);
    assert_eq!(messages.lines().count(), 1, "{messages}");
    messages
}

/// Sets two records that cannot be stored, and gives the message that comes before the closing error.
#[track_caller]
fn failure(folder: &Path, flags: &[&str]) -> String {
    let messages = messages_of_two_records(folder, flags, 1);
    let (first, rest) = messages.split_once('\n').unwrap();
    assert_eq!(rest, "palmetto: the latest changes have not been saved\n");
    first.into()
}

#[track_caller]
fn messages_of_two_records(folder: &Path, flags: &[&str], status: i32) -> String {
    let mut bot = Bot::start(folder, flags);
    bot.win("Short Game");
    bot.win("Long Game");
    bot.finish_with(status)
}

#[test]
fn two_simulators_lose_no_record() {
    let folder = tempdir().unwrap();
    let mut bots = [(); 2].map(|()| Bot::start(folder.path(), HERE));
    bots[1].ask("# Has read the empty folder");
    bots[0].win("Short Game");
    bots[1].win("Long Game");
    let state = stored_state(folder.path());
    assert!(
        state["best_short_ms"].is_u64() && state["best_long_ms"].is_u64(),
        "{state}"
    );

    assert!(bots[0].ask("focus off")["state"]["best_long_ms"].is_null());
    assert_eq!(
        bots[0].ask("focus on")["state"]["best_long_ms"],
        state["best_long_ms"]
    );
}

#[test]
fn record_outlasts_a_bad_line() {
    let folder = tempdir().unwrap();
    let taps = Bot::start(folder.path(), &[]).win("Short Game");
    let taps: Vec<_> = taps.iter().map(|(x, y)| format!("tap {x} {y}")).collect();
    let script = format!("tap \"Short Game\"\nseen\n{}\noops", taps.join("\n"));
    let flags = [HERE, &["--app", "button-madness"]].concat();
    assert_eq!(play(folder.path(), script, &flags).status, Some(1));
    assert!(stored_state(folder.path())["best_short_ms"].is_u64());
}

#[test]
fn damaged_saves_are_each_kept_aside_with_one_message() {
    let folder = tempdir().unwrap();
    let damaged = ["PLMT and then rubbish", "", "a shopping list"];
    for bytes in damaged {
        fs::write(folder.path().join("palmetto.sav"), bytes).unwrap();
        assert!(only_message(folder.path(), HERE).contains("kept as ./palmetto.sav.damaged-"));
        assert!(stored_state(folder.path())["best_long_ms"].is_u64());
    }
    for (number, bytes) in (1..).zip(damaged) {
        let kept = folder.path().join(format!("palmetto.sav.damaged-{number}"));
        assert_eq!(fs::read_to_string(kept).unwrap(), bytes);
    }
}

#[test]
fn unreadable_save_is_kept_aside() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("palmetto.sav")).unwrap();
    assert!(only_message(folder.path(), HERE).contains("cannot be read"));
    assert!(folder.path().join("palmetto.sav.damaged-1").is_dir());
}

#[test]
fn newer_save_is_left_untouched() {
    let folder = tempdir().unwrap();
    let mut save = b"PLMT\xff\x7f in a format yet to come".to_vec();
    save.extend(
        crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC)
            .checksum(&save)
            .to_le_bytes(),
    );
    let path = folder.path().join("palmetto.sav");
    fs::write(&path, &save).unwrap();
    assert!(failure(folder.path(), HERE).contains("newer Palmetto"));
    assert_eq!(fs::read(path).unwrap(), save);
}

/// A file stands in the folder's way, since permissions would not stop a test that runs as root.
#[test]
fn unwritable_folder_lets_play_go_on_and_ends_in_an_error() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let message = failure(folder.path(), &["--data-dir", "file/data"]);
    assert!(message.contains("cannot save in file/data"), "{message}");
}

#[test]
#[cfg(unix)]
fn failed_write_is_made_good_on_quitting_and_follows_a_link() {
    let folder = tempdir().unwrap();
    let link = folder.path().join("palmetto.sav");
    std::os::unix::fs::symlink("synced/records.sav", &link).unwrap();
    let mut bot = Bot::start(folder.path(), HERE);
    bot.win("Short Game");
    fs::create_dir(folder.path().join("synced")).unwrap();
    assert!(bot.finish().contains("cannot save in .: palmetto.sav: "));
    assert!(link.is_symlink());
    assert!(stored_state(folder.path())["best_short_ms"].is_u64());
}

#[test]
fn simulator_whose_title_is_out_of_date_gets_no_second_try_at_a_kept_game() {
    let folder = tempdir().unwrap();
    let flags = [HERE, &["--app", "attractor"]].concat();
    play(
        folder.path(),
        "tap \"Play\"\npen down 80 60\npen up\nwait 7000",
        &flags,
    );
    let mut bot = Bot::start(folder.path(), HERE);
    bot.ask("launch attractor");
    play(
        folder.path(),
        "tap \"Resume\"\nwait 1000\npress menu\ntap \"End\"",
        &flags,
    );
    let board = bot.ask("tap \"Play\"")["state"]["leaderboard"].take();
    assert_eq!(board.as_array().unwrap().len(), 1);
    assert_eq!(board[0]["values"][0], 8020);
}

#[test]
fn killed_or_terminated_simulator_loses_seconds_of_its_game() {
    for stop in [Bot::kill, Bot::terminate] {
        let folder = tempdir().unwrap();
        let mut bot = Bot::start(folder.path(), HERE);
        bot.ask("launch attractor\ntap \"Play\"\nwait 13000");
        stop(bot);
        let mut bot = Bot::start(folder.path(), HERE);
        let dump = bot.ask("launch attractor\ntap \"Resume\"");
        assert_eq!(dump["state"]["time_ms"].as_u64().unwrap() / 1000, 12);
    }
}

#[test]
fn game_in_play_that_another_simulator_finishes_counts_once() {
    let folder = tempdir().unwrap();
    let mut bot = Bot::start(folder.path(), HERE);
    bot.ask("launch attractor\ntap \"Play\"\ntap 80 60\nwait 9000");
    let flags = [HERE, &["--app", "attractor"]].concat();
    play(folder.path(), "tap \"Resume\"\nwait 600000", &flags);
    let dump = bot.ask("wait 600000");
    assert_eq!(dump["alert"]["title"], "Game Moved");
    assert_eq!(dump["state"]["leaderboard"].as_array().unwrap().len(), 1);
}

fn import(folder: &Path, file: &str) -> String {
    let outcome = run(folder, &["import", file, "--data-dir", "."]);
    assert_says(&outcome, 0, "");
    outcome.stdout
}

#[test]
fn import_says_what_came_and_stores_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut bot = Bot::start(folder, &["--data-dir", "away"]);
    bot.win("Short Game");
    bot.finish();
    assert_eq!(
        import(folder, "away/palmetto.sav"),
        "1 added, 0 changed, 0 brought back.\n"
    );
    assert_eq!(
        import(folder, "away/palmetto.sav"),
        "Nothing in it was new.\n"
    );
    assert!(stored_state(folder)["best_short_ms"].is_u64());

    fs::write(folder.join("list.txt"), "Milk").unwrap();
    let foreign = run(folder, &["import", "list.txt"]);
    assert_says(&foreign, 1, "cannot import list.txt: it is not Palmetto's");
    let unstored = run(
        folder,
        &["import", "palmetto.sav", "--data-dir", "list.txt/data"],
    );
    assert_says(&unstored, 1, "have not been saved");
    assert_eq!(unstored.stdout, "");
}

#[test]
fn merge_in_a_script_is_stored() {
    let folder = tempdir().unwrap();
    let script = format!("merge {}", BASE64_STANDARD.encode(CLASSIC));
    assert_says(&play(folder.path(), script, HERE), 0, "");
    assert_eq!(stored_state(folder.path())["earlier_short_ms"], 13_020);
}

#[test]
fn whole_entries_of_a_damaged_save_are_stored_again_and_its_recording_verifies() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("palmetto.sav"),
        &CLASSIC[..CLASSIC.len() - 1],
    )
    .unwrap();
    let recorded = play(
        folder.path(),
        "",
        &[HERE, &["--record", "run.script"]].concat(),
    );
    assert_says(&recorded, 0, "whole entries are recovered");
    assert_eq!(stored_state(folder.path())["earlier_short_ms"], 13_020);
    assert_says(&run(folder.path(), &["play", "run.script"]), 0, "verified");
}

#[test]
#[cfg(unix)]
fn private_save_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let path = folder.path().join("palmetto.sav");
    fs::write(&path, CLASSIC).unwrap();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
    play(folder.path(), "launch prefs\ntap \"Sound\"", HERE);
    assert_ne!(fs::read(&path).unwrap(), CLASSIC);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn lock_of_a_stopped_process_is_told_of_and_costs_no_record() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let count_files = || fs::read_dir(folder).unwrap().count();
    let lock = fs::File::create(folder.join("palmetto.lock")).unwrap();
    lock.lock_exclusive().unwrap();
    assert!(only_message(folder, HERE).contains("waiting for another process"));
    assert!(!folder.join("palmetto.sav").exists() && count_files() == 2);

    drop(lock);
    let mut bot = Bot::start(folder, HERE);
    assert!(bot.ask("")["state"]["best_long_ms"].is_u64());
    bot.ask("launch prefs\ntap \"Sound\"");
    assert!(folder.join("palmetto.sav").exists() && count_files() == 2);
    assert!(stored_state(folder)["best_short_ms"].is_u64());
}

#[test]
fn other_programs_data_in_the_shared_save_is_kept_apart_and_out_of_recordings() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut shared = CLASSIC[..CLASSIC.len() - 4].to_vec();
    shared.extend(b"\x04todo\x01\0\0\0\x80\x01\0\0\0\x00\xEE");
    shared.extend(b"Secret, ".repeat(0xEE00 / 8));
    shared.extend(crc32fast::hash(&shared).to_le_bytes());
    fs::write(folder.join("palmetto.sav"), &shared).unwrap();

    let mut bot = Bot::start(folder, &[HERE, &["--record", "run.script"]].concat());
    assert_eq!(bot.ask("")["state"]["earlier_short_ms"], 13_020);
    bot.win("Short Game");
    bot.finish();
    let recording = fs::read_to_string(folder.join("run.script")).unwrap();
    let merged = recording
        .lines()
        .filter_map(|line| line.strip_prefix("merge "));
    let saves = merged.map(|text| BASE64_STANDARD.decode(text).unwrap());
    let saves = Vec::from_iter(saves.chain([fs::read(folder.join("palmetto.sav")).unwrap()]));
    assert!(
        saves.len() > 1
            && saves
                .iter()
                .all(|save| !save.windows(6).any(|it| it == b"Secret"))
    );
    assert_eq!(
        fs::read(folder.join("palmetto.sav.shared-1")).unwrap(),
        shared
    );
    assert!(!folder.join("palmetto.sav.shared-2").exists());
}
