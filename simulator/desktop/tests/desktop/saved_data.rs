//! Records in a data folder that is shared, damaged, too new or unwritable.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, play};

const HERE: &[&str] = &["--data-dir", "."];

fn stored_state(folder: &Path) -> Value {
    Bot::start(folder, HERE).ask("")["state"].take()
}

/// Sets two records, and gives the one message that this brings.
#[track_caller]
fn only_message(folder: &Path, flags: &[&str]) -> String {
    let mut bot = Bot::start(folder, flags);
    bot.win("Short Game");
    bot.win("Long Game");
    let messages = bot.finish();
    assert_eq!(messages.lines().count(), 1, "{messages}");
    messages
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
    let script = format!("tap \"Short Game\"\n{}\noops", taps.join("\n"));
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
    assert!(only_message(folder.path(), HERE).contains("newer Palmetto"));
    assert_eq!(fs::read(path).unwrap(), save);
}

/// A file stands in the folder's way, since permissions would not stop a test that runs as root.
#[test]
fn unwritable_folder_gives_one_message_and_play_goes_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let message = only_message(folder.path(), &["--data-dir", "file/data"]);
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
    play(folder.path(), "tap \"Play\"\nwait 7000", &flags);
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
