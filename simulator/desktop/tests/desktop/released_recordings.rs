//! The recordings of earlier releases in tests/fixtures, which play on the frozen core of b0415dd.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::{
    gif::gif_frames,
    support::{Outcome, assert_says, fixture, pixels, play},
};

fn verify(recording: &str) -> Outcome {
    play(tempdir().unwrap().path(), recording, &["--verify"])
}

/// The JSON of a `result` or `end` line.
fn claim(line: &str) -> Option<Value> {
    let json = line.strip_prefix("result ").or(line.strip_prefix("end "))?;
    Some(serde_json::from_str(json).unwrap())
}

#[test]
fn each_recording_of_format_2_is_verified() {
    for (name, result) in [
        ("button-madness.script", "time_ms 80410"),
        ("egg-toss.script", "top_score 40"),
        ("attractor.script", "highest_score 1180, time_ms 69070"),
        ("attractor-3d.script", "highest_score 878, time_ms 71890"),
    ] {
        let outcome = verify(&fixture(name));
        assert_says(&outcome, 0, "verified game.txt");
        assert_says(&outcome, 0, result);
        assert_says(&outcome, 0, "made under the earlier rules \"palmetto-2\"");
    }
}

#[test]
fn each_recording_of_format_1_reaches_its_own_results_with_status_4() {
    for name in ["", "-egg-toss", "-attractor", "-attractor-3d", "-hasty"] {
        let recording = fixture(&format!("format-1{name}.script"));
        let claims: Vec<_> = recording.lines().filter_map(claim).collect();
        let with_dumps = recording
            .replace("\nresult ", "\ndump\nresult ")
            .replace("\nend ", "\ndump\nend ");
        let outcome = play(tempdir().unwrap().path(), with_dumps, &[]);
        assert_says(&outcome, 4, "cannot be verified");
        assert!(claims.len() >= 2 && claims.len() == outcome.stdout.lines().count());
        for (claim, dump) in claims.iter().zip(outcome.stdout.lines()) {
            let dump: Value = serde_json::from_str(dump).unwrap();
            assert_eq!((&dump["ms"], &dump["app"]), (&claim["ms"], &claim["app"]));
            for (field, value) in claim["state"].as_object().unwrap() {
                assert_eq!(&dump["state"][field], value, "{field} of format-1{name}");
            }
        }
    }
}

#[test]
fn edited_recording_is_not_verified() {
    let recording = fixture("egg-toss.script");
    for (old, new, status, message) in [
        (
            "\"score\":40",
            "\"score\":41",
            3,
            "is 41 in the recording, but 40",
        ),
        ("pen up\n", "pen up\npen up\n", 3, "input is"),
        ("\nend {", "\n# end {", 5, "before any `end` line"),
    ] {
        assert_says(&verify(&recording.replacen(old, new, 1)), status, message);
    }
}

#[test]
fn bad_line_is_named_and_hostile_input_does_no_harm() {
    let header = "recording 2\nrules \"palmetto-2\"\nseed 1\n";
    let deep = format!("end {}", "{\"a\":".repeat(10_000));
    let long = "#".repeat((1 << 20) + 1);
    for (lines, status, message) in [
        ("jump", 1, "game.txt:4: unknown command \"jump\""),
        ("merge AAAA", 1, "game.txt:4: cannot merge"),
        (&deep, 1, "game.txt:4: the JSON is not valid"),
        (&long, 1, "game.txt:4: the line is longer than 1 MiB"),
        (
            "wait 86400000000\ntap -2147483648 2147483647",
            5,
            "at 86400000020 ms",
        ),
        ("end {\"\\u001b\": 1}", 3, "\u{fffd} is 1 in the recording"),
    ] {
        assert_says(&verify(&format!("{header}{lines}")), status, message);
    }
}

#[test]
fn screenshot_and_gif_show_the_recorded_screen_unless_verify_forbids_files() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let recording = fixture("button-madness.script");
    let end = claim(recording.lines().last().unwrap()).unwrap();
    let recording = recording + "screenshot end.png\ndump";

    let checked = play(folder, &recording, &["--verify"]);
    assert_says(&checked, 0, "verified");
    assert!(checked.stdout.is_empty() && !folder.join("end.png").exists());

    let frames = gif_frames(folder, &recording, &["--scale", "1"]);
    let grays = pixels(&fs::read(folder.join("end.png")).unwrap());
    assert_eq!(format!("{:08x}", crc32fast::hash(&grays)), end["screen"]);
    let last = frames.last().unwrap();
    assert!(frames.len() > 100, "{} frames", frames.len());
    assert_eq!(last.end * 10, end["ms"]);
    assert!(last.canvas.iter().map(|index| index * 85).eq(grays));
}

#[test]
fn record_is_refused_and_writes_no_file() {
    let folder = tempdir().unwrap();
    let flags = ["--record", "run.script"];
    let outcome = play(folder.path(), fixture("egg-toss.script"), &flags);
    assert_says(&outcome, 1, "leave out --record");
    assert!(!folder.path().join("run.script").exists());
}
