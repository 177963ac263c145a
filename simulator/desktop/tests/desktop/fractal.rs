//! `palmetto fractal`.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Outcome, pixels, play, run};

fn fractal(folder: &Path, flags: &str) -> Outcome {
    let line = format!("fractal {flags}");
    run(folder, &line.split(' ').collect::<Vec<_>>())
}

/// What a run prints, and its picture's bytes.
#[track_caller]
fn drawn(folder: &Path, flags: &str) -> (String, Vec<u8>) {
    let outcome = fractal(folder, &format!("{flags} -o out.png"));
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
    (outcome.stdout, fs::read(folder.join("out.png")).unwrap())
}

/// The percentage in what a run prints.
fn share(stdout: &str) -> f64 {
    stdout.split(['(', '%']).nth(1).unwrap().parse().unwrap()
}

/// Four corners, which fill their square evenly, and a pitfall over a tenth of it.
fn square() -> Value {
    json!({"app": "attractor", "state": {
        "attractors": [[30, 30], [130, 30], [130, 130], [30, 130]],
        "pitfalls": [[[40, 40], [90, 40], [90, 60], [40, 60]]],
    }})
}

#[test]
fn the_result_is_the_same_for_any_thread_count_and_differs_by_seed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.json"), square().to_string()).unwrap();
    let with = |flags| {
        drawn(
            folder.path(),
            &format!("--layout a.json --points 2200000 --size 64 {flags}"),
        )
    };
    let alone = with("--threads 1");
    assert!(with("--threads 2") == alone && with("--threads 7") == alone);
    assert!(with("--seed 1").1 != alone.1);
    assert!((share(&alone.0) - 10.0).abs() < 0.1, "{}", alone.0);
}

#[test]
fn the_sierpinski_preset_leaves_its_middle_triangle_empty() {
    let folder = tempdir().unwrap();
    let (stdout, file) = drawn(folder.path(), "--preset Sierpinski --points 1e5 --size 200");
    let pixels = pixels(&file);
    assert_eq!((stdout.as_str(), pixels.len()), ("", 200 * 200));
    for y in 102..175 {
        let (row, half) = (&pixels[y * 200..][..200], (175 - y) * 4 / 7);
        assert!(
            row[100 - half..100 + half].iter().all(|&it| it == 0),
            "row {y}"
        );
        assert!(row[..100].iter().any(|&it| it > 0) && row[100..].iter().any(|&it| it > 0));
    }
}

#[test]
fn a_layout_saved_from_a_game_is_drawn_with_its_pitfalls() {
    let folder = tempdir().unwrap();
    let script =
        "dump\ntap \"Play\"\ntap 3 18\ntap 156 18\ntap 156 156\ntap 3 156\nwait 26000\ndump";
    let dumps = play(folder.path(), script, &["--app", "attractor"]).stdout;
    fs::write(folder.path().join("a.json"), &dumps).unwrap();
    let (stdout, file) = drawn(folder.path(), "--layout a.json --points 500_000 --size 300");

    // Points fall evenly on the field, so the share of hits is the pitfalls' share of its area.
    let dump: Value = serde_json::from_str(dumps.lines().last().unwrap()).unwrap();
    let pitfalls: Vec<Vec<[f64; 2]>> =
        serde_json::from_value(dump["state"]["pitfalls"].clone()).unwrap();
    let sides = pitfalls
        .iter()
        .flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
    let area: f64 = sides
        .map(|(from, to)| (from[0] * to[1] - from[1] * to[0]) / 2.0)
        .sum();
    let expected = 100.0 * area / (153.0 * 138.0);
    assert!(
        (share(&stdout) / expected - 1.0).abs() < 0.1,
        "{stdout} for {expected}"
    );
    assert!(pixels(&file).contains(&254), "the rim's colour is there");
}

#[test]
fn a_layout_saved_from_free_draw_keeps_its_weights_rule_and_depths() {
    let folder = tempdir().unwrap();
    for name in ["Carpet", "Star", "Plaid", "Tetrahedron"] {
        let script = format!("tap \"Free Draw\"\ntap \"Sierpinski\"\ntap \"{name}\"\ndump");
        let dump = play(folder.path(), script, &["--app", "attractor"]).stdout;
        fs::write(folder.path().join("a.json"), dump).unwrap();
        let of =
            |subject: &str| drawn(folder.path(), &format!("{subject} --points 9999 --size 64")).1;
        assert!(
            of("--layout a.json") == of(&format!("--preset {name}")),
            "{name}"
        );
    }
}

#[test]
fn a_point_in_front_of_a_pitfall_is_no_hit() {
    let folder = tempdir().unwrap();
    for (far, near, is_hit) in [(-5, 5, true), (-15, -5, false)] {
        let mut dump = square();
        dump["state"]["pitfall_positions"] =
            json!([[[40, 40, far], [90, 40, far], [90, 60, near]]]);
        fs::write(folder.path().join("a.json"), dump.to_string()).unwrap();
        let stdout = drawn(folder.path(), "--layout a.json --points 999 --size 16").0;
        assert_eq!(share(&stdout) > 0.0, is_hit);
    }
}

#[test]
fn a_layout_reads_the_same_however_it_was_saved() {
    let folder = tempdir().unwrap();
    let of = |bytes: &[u8]| {
        fs::write(folder.path().join("a.json"), bytes).unwrap();
        drawn(folder.path(), "--layout a.json --points 999 --size 16")
    };
    let clean = of(format!("{}\n", square()).as_bytes());
    let windows = format!("\u{feff}{:#}", square()).replace('\n', "\r\n");
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(of(windows.as_bytes()) == clean && of(&wide) == clean);
}

const OLD_PICTURE: &[u8] = b"\x89PNG\r\n\x1A\nold";

#[test]
fn bad_input_names_its_cause_and_leaves_an_old_picture_alone() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("old.png"), OLD_PICTURE).unwrap();
    let fails = |flags: &str, cause: &str| {
        let Outcome { status, stderr, .. } = fractal(folder.path(), flags);
        assert!(
            matches!(status, Some(1 | 2)) && stderr.contains(cause),
            "{flags}: {stderr}"
        );
        assert_eq!(fs::read(path("old.png")).unwrap(), OLD_PICTURE);
    };
    fails("--preset fern --points 9 -o old.png", "sierpinski, carpet");
    fails("--points 9 -o old.png", "--preset");
    fails("--preset lace --points 0 -o old.png", "whole number from 1");
    fails(
        "--preset lace --points 9 --threads 0 -o old.png",
        "--threads",
    );
    fails("--preset lace --points 9 --size 99999 -o old.png", "--size");
    fails(
        "--preset lace --points 1e12 -o no/a.png",
        "there is no folder no",
    );
    fails("--preset lace --points 1e12 -o a.jpg", "must end in .png");
    fails(
        "--layout none.json --points 9 -o old.png",
        "cannot use none.json",
    );
    fails("--layout old.png --points 9 -o old.png", "not the JSON");
    fs::write(path("bare.json"), square()["state"].to_string()).unwrap();
    fails(
        "--layout bare.json --points 9 -o old.png",
        "it has no `state`",
    );

    for (name, value, cause) in [
        (
            "attractors",
            json!([]),
            "no dump of Attractor with an attractor",
        ),
        (
            "attractors",
            json!([[1, 1], [2, 999]]),
            "attractor 2: it is off the screen",
        ),
        (
            "attractors",
            json!([[1, "a"]]),
            "`attractors` is not as `dump` has it",
        ),
        (
            "attractors",
            json!(vec![[9, 9]; 22]),
            "attractor 22: there are more",
        ),
        ("weights", json!([1]), "1 weights for 4 attractors"),
        ("weights", json!([1, 0, 1, 1]), "weight must be 1, 2 or 3"),
        (
            "pitfalls",
            json!([[[40, 40], [90, 40], [90, 90], [65, 65], [40, 90]]]),
            "pitfall 1: it is concave at [65, 65]",
        ),
        ("fraction", json!(2), "fraction must be"),
        (
            "pitfalls",
            json!([[]]),
            "pitfall 1: its corners enclose nothing",
        ),
    ] {
        let mut dump = square();
        dump["state"][name] = value;
        fs::write(path("a.json"), dump.to_string()).unwrap();
        fails("--layout a.json --points 9 -o old.png", cause);
    }
}

#[test]
fn too_little_disk_or_memory_is_named_and_leaves_an_old_picture_alone() {
    let folder = tempdir().unwrap();
    let old = folder.path().join("old.png");
    fs::write(&old, OLD_PICTURE).unwrap();
    for (limit, size, cause) in [
        ("-f 1", 512, "cannot write old.png"),
        ("-v 400000", 8192, "640 MiB of memory"),
    ] {
        let flags = format!("--preset lace --points 99999 --threads 1 --size {size} -o old.png");
        let line = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" fractal {flags}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_palmetto")]);
        let output = shell.current_dir(&folder).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && said.contains(cause),
            "{said}"
        );
        assert_eq!(fs::read(&old).unwrap(), OLD_PICTURE);
    }
}
