//! No command destroys a file, and a file's name stays text in every message.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use tempfile::tempdir;

use crate::support::{assert_says, play, run};

/// Every file under `folder`, with its bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(contents(&path));
        } else {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn pictures_and_recordings_replace_no_save_script_or_other_file() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    play(folder, "wait 10", &["--record", "run.script"]);
    let fixture = "/../../tests/fixtures/format-2.sav";
    let save = fs::read(env!("CARGO_MANIFEST_DIR").to_owned() + fixture).unwrap();
    fs::write(folder.join("palmetto.sav"), &save).unwrap();
    fs::write(folder.join("backup"), &save).unwrap();
    fs::write(folder.join("notes.png"), "My notes").unwrap();
    let victims = "palmetto.sav new.sav backup game.txt run.script notes.png";
    for victim in words(victims) {
        fs::write(folder.join("shot.txt"), format!("screenshot {victim}")).unwrap();
        let before = contents(folder);
        let mut lines = vec![
            format!("play game.txt --gif {victim}"),
            "play shot.txt".into(),
            format!("fractal --preset lace --points 9 -o {victim}"),
        ];
        if victim != "run.script" {
            lines.push(format!("play game.txt --record {victim}"));
        }
        for line in lines {
            let outcome = run(folder, &words(&line));
            assert_says(&outcome, 1, &format!("cannot write {victim}: "));
            assert!(contents(folder) == before, "{line}");
        }
    }
}

#[test]
fn recording_in_progress_is_not_replaced_by_a_picture() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let outcome = play(folder, "wait 10", &words("--record run --gif run"));
    assert_says(&outcome, 1, "cannot write run: ");
    assert!(!folder.join("run").exists());

    let outcome = play(folder, "screenshot run", &words("--record run"));
    assert_says(&outcome, 1, "cannot write run: ");
    assert!(
        fs::read(folder.join("run"))
            .unwrap()
            .starts_with(b"recording ")
    );
}

#[test]
fn commands_replace_their_own_earlier_pictures() {
    let folder = tempdir().unwrap();
    let pictures = ["", "launch \"prefs\""].map(|start| {
        let script = format!("{start}\nscreenshot a.png");
        assert_says(&play(folder.path(), script, &["--gif", "a.gif"]), 0, "");
        ["a.png", "a.gif"].map(|name| fs::read(folder.path().join(name)).unwrap())
    });
    assert!(pictures[0][0] != pictures[1][0] && pictures[0][1] != pictures[1][1]);
}

#[test]
fn preview_replaces_no_picture_that_its_source_names() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    play(folder, "screenshot form-2.png\nscreenshot gray.png", &[]);
    // The previewer reads only the gray member of the family.
    for picture in [
        r#"BITMAP ID 9 "form-2.png""#,
        r#"BITMAPFAMILY ID 9 "form-2.png" "gray.png""#,
    ] {
        let forms = "FORM 1 AT (0 0 160 160) BEGIN END FORM 2 AT (0 0 160 160) BEGIN END";
        fs::write(folder.join("a.rcp"), format!("{picture}\n{forms}")).unwrap();
        let before = contents(folder);
        let outcome = run(folder, &words("preview a.rcp --png ."));
        assert_says(&outcome, 1, "form-2.png: this command needs it");
        assert!(contents(folder) == before, "{picture}");
    }
}

#[cfg(unix)]
#[test]
fn escape_character_in_a_file_name_never_reaches_the_terminal() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    // An escape that is not part of a sequence, so that nothing strips it as a color.
    let name = "a\x1B\u{9B}b";
    fs::write(folder.join(format!("{name}.txt")), "fly").unwrap();
    fs::write(folder.join(format!("{name}.rcp")), "FORM").unwrap();
    fs::write(folder.join("a.rcp"), "FORM 1 AT (0 0 9 9) BEGIN END").unwrap();
    fs::write(folder.join("ok.txt"), "").unwrap();
    for line in [
        "play NAME",
        "play NAME.txt",
        "play ok.txt NAME",
        "play ok.txt --gif NAME.txt",
        "play ok.txt --record NAME.txt",
        "scores NAME.txt",
        "scores --data-dir NAME",
        "preview NAME.rcp --png out",
        "preview a.rcp --png NAME",
        "fractal --layout NAME.txt --points 9 -o a.png",
        "fractal NAME",
    ] {
        let outcome = run(folder, &words(&line.replace("NAME", name)));
        let said = outcome.stdout + &outcome.stderr;
        let is_command = |character: char| character.is_control() && character != '\n';
        assert!(
            !said.is_empty() && !said.contains(is_command),
            "{line}: {said:?}"
        );
    }
}
