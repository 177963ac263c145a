//! `palmetto scores`, on saves that are good, missing and damaged.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, assert_says, play, run};

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn record_is_in_the_table_and_the_json_and_the_folder_is_untouched() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut bot = Bot::start(folder, &["--data-dir", "palmetto"]);
    bot.win("Short Game");
    bot.finish();
    fs::remove_file(folder.join("palmetto/palmetto.lock")).unwrap();
    let saved = fs::read(folder.join("palmetto/palmetto.sav")).unwrap();

    let json = run(folder, &["scores", "--json", "--app", "button-madness"]).stdout;
    let scores: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(scores["apps"].as_array().unwrap().len(), 1);
    let record = &scores["apps"][0]["records"][0];
    assert!(record["value"].as_u64() > Some(0), "{scores}");

    let table = run(folder, &["scores"]).stdout;
    let [name, text] = ["name", "text"].map(|field| record[field].as_str().unwrap());
    let first_row = table.lines().nth(1).unwrap().trim();
    assert!(
        first_row.starts_with(name) && first_row.ends_with(text),
        "{table}"
    );

    assert_eq!(file_count(&folder.join("palmetto")), 1);
    assert_eq!(
        fs::read(folder.join("palmetto/palmetto.sav")).unwrap(),
        saved
    );
}

#[test]
fn missing_save_gives_a_message_but_no_error() {
    let folder = tempdir().unwrap();
    let outcome = run(folder.path(), &["scores", "--json", "--data-dir", "lost"]);
    assert_eq!(outcome.status, Some(0));
    assert_eq!(
        outcome.stderr,
        "palmetto: no scores are saved in lost/palmetto.sav\n"
    );
    let scores: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(scores["apps"][0]["app"], "button-madness");
    assert_eq!(file_count(folder.path()), 0);
}

#[test]
fn damaged_save_is_an_error_and_stays_where_it_is() {
    let folder = tempdir().unwrap();
    let save = folder.path().join("palmetto.sav");
    fs::write(&save, "rubbish").unwrap();
    let outcome = run(folder.path(), &["scores", "--data-dir", "."]);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), ""));
    assert!(
        outcome.stderr.contains("palmetto.sav: "),
        "{}",
        outcome.stderr
    );
    assert_eq!(fs::read(save).unwrap(), b"rubbish");
    assert_eq!(file_count(folder.path()), 1);
}

#[test]
fn entrants_files_give_one_ranking_and_a_bad_one_is_named() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (name, millis) in [("Ann", 3000), ("Bo", 5000)] {
        let game = format!(
            "tap \"Play\"\nwait {millis}\npress menu\ntap \"End\"\ntap \"OK\"\ntype \"{name}\\n\"\ntap \"Done\""
        );
        let script = format!("{game}\ntap \"Contest\"\ntype \"room seven\\n\"\n{game}\n{game}");
        play(folder, script, &["--app", "attractor", "--data-dir", name]);
    }
    let files = ["scores", "Ann/palmetto.sav", "Bo/palmetto.sav"];
    let table = "Attractor\n  Code ROOM SEVEN\n  #  Name  Time  Score\n  1  Bo    0:05    750\n  2  Ann   0:03    750\n";
    let outcome = run(folder, &files);
    assert_says(&outcome, 0, "took 2 results from 2 files");
    assert_eq!(outcome.stdout, table);
    let outcome = run(folder, &[&files[..], &["game.txt"]].concat());
    assert_says(&outcome, 1, "cannot use game.txt: it is not Palmetto's");
    assert_eq!(outcome.stdout, table);
}
