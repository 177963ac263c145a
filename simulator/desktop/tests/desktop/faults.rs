//! Saving, while strace kills the process at a system call or makes one fail.

use std::{fs, process::Output};

use tempfile::{TempDir, tempdir};

use crate::support::{isolated, run};

const OLD: &[u8] = include_bytes!("../../../../tests/fixtures/format-1-classic.sav");
const PLAY: [&str; 4] = ["play", "game.txt", "--data-dir", "."];
/// With its entropy fixed, this always stores the same bytes.
const SAVE_ONCE: &str = "entropy 1\nlaunch prefs\ntap \"Sound\"\ndump\n";

fn folder_with(script: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game.txt"), script).unwrap();
    fs::write(folder.path().join("palmetto.sav"), OLD).unwrap();
    folder
}

fn stored(folder: &TempDir) -> Vec<u8> {
    fs::read(folder.path().join("palmetto.sav")).unwrap()
}

fn play_under_strace(folder: &TempDir, flags: &[&str]) -> Output {
    isolated("strace", folder.path())
        .args(["-o", "calls.txt"])
        .args(flags)
        .arg(env!("CARGO_BIN_EXE_palmetto"))
        .args(PLAY)
        .output()
        .expect("this test needs strace")
}

#[test]
#[ignore = "needs strace: `make test-rust` runs it"]
fn kill_at_any_system_call_of_a_save_leaves_the_old_data_or_the_new() {
    let folder = folder_with(SAVE_ONCE);
    assert!(play_under_strace(&folder, &[]).status.success());
    let new = stored(&folder);
    let trace = fs::read_to_string(folder.path().join("calls.txt")).unwrap();
    let calls = Vec::from_iter(trace.lines().filter_map(|line| line.split_once('(')));
    let first = calls.iter().position(|it| it.1.contains("palmetto.lock"));

    let (mut olds, mut news) = (0, 0);
    for (index, (name, arguments)) in calls.iter().enumerate().skip(first.unwrap()) {
        let count = calls[..=index].iter().filter(|it| it.0 == *name).count();
        let folder = folder_with(SAVE_ONCE);
        let kill = format!("--inject={name}:signal=KILL:when={count}");
        let status = play_under_strace(&folder, &[&kill]).status;
        assert_eq!(status.code(), None, "it outlived {name}({arguments}");
        if stored(&folder) == OLD {
            olds += 1;
            // No stale lock or draft stands in the way of the next save.
            assert_eq!(run(folder.path(), &PLAY).stderr, "");
        } else {
            news += 1;
        }
        assert_eq!(stored(&folder), new, "after {name}({arguments}");
    }
    assert!(olds > 5 && news > 0, "{olds} kills before, {news} after");
}

#[test]
#[ignore = "needs strace: `make test-rust` runs it"]
fn read_only_folder_or_full_disk_lets_play_go_on_and_ends_in_an_error() {
    let read_only = [
        "--quiet=path-resolution",
        "--trace-path=./palmetto.lock",
        "--inject=openat:error=EROFS",
    ];
    for (flags, cause) in [
        (&read_only[..], "Read-only"),
        (&["--inject=fsync:error=ENOSPC"], "No space"),
        (&["--inject=/^rename:error=EACCES"], "denied"),
    ] {
        let folder = folder_with(&SAVE_ONCE.repeat(3));
        let output = play_under_strace(&folder, flags);
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{messages}");
        assert_eq!(messages.lines().count(), 2, "{messages}");
        assert!(messages.contains(cause), "{messages}");
        assert_eq!(str::from_utf8(&output.stdout).unwrap().lines().count(), 3);
        assert_eq!(stored(&folder), OLD);
        for entry in fs::read_dir(&folder).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            assert!(!name.starts_with(".palmetto-"), "a draft was left behind");
        }
    }
}
