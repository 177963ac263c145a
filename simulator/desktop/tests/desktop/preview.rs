//! `palmetto preview --png`, which needs no display.

use std::{collections::BTreeSet, fs, path::Path};

use tempfile::tempdir;

use crate::support::{Outcome, pixels, play, run};

const SHED: &str = r#"
FORM ID 1000 AT (0 0 160 160) BEGIN TITLE "Shed" END
FORM ID Ask AT (2 100 156 58) MODAL BEGIN TITLE "Ask" END
MENU ID 1000 BEGIN
  PULLDOWN "Tools" BEGIN MENUITEM "Saw" ID 1 END
  PULLDOWN "Seeds" BEGIN MENUITEM "Pea" ID 2 END
END
ALERT ID 1000 ERROR BEGIN TITLE "Rust" MESSAGE "On the ^1." BUTTONS "OK" END
"#;

fn preview(folder: &Path, source: &str, flags: &[&str]) -> Outcome {
    fs::write(folder.join("shed.rcp"), source).unwrap();
    let arguments = [&["preview", "shed.rcp", "--png", "out"], flags].concat();
    run(folder, &arguments)
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    Vec::from_iter(names.collect::<BTreeSet<_>>())
}

fn picture(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join("out").join(name)).unwrap()
}

#[test]
fn each_form_pulldown_and_alert_gets_a_picture_of_its_own_and_nothing_else_is_written() {
    let folder = tempdir().unwrap();
    let outcome = preview(folder.path(), SHED, &[]);
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    let expected = [
        "alert-1000.png",
        "form-1000.png",
        "form-Ask.png",
        "menu-1000-1.png",
        "menu-1000-2.png",
    ];
    assert_eq!(names(&folder.path().join("out")), expected);
    assert_eq!(outcome.stdout.lines().count(), expected.len());
    let pictures = expected.map(|name| picture(folder.path(), name));
    assert_eq!(BTreeSet::from(pictures).len(), expected.len());
    assert_eq!(names(folder.path()), ["out", "shed.rcp"]);
}

#[test]
fn picture_is_what_the_app_shows_once_it_is_built() {
    let folder = tempdir().unwrap();
    let source = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../resources/egg-toss/egg-toss.rcp"
    );
    run(folder.path(), &["preview", source, "--png", "out"]);
    let script = "launch \"egg-toss\"\nscreenshot built.png";
    assert_eq!(play(folder.path(), script, &[]).status, Some(0));
    // Further down is the record, which the app fills in.
    let top = |file: Vec<u8>| pixels(&file)[..160 * 140].to_vec();
    let built = fs::read(folder.path().join("built.png")).unwrap();
    assert!(top(picture(folder.path(), "form-TitleForm.png")) == top(built));
}

#[test]
fn gadget_is_visible_and_a_form_with_a_duplicate_id_is_not_lost() {
    let folder = tempdir().unwrap();
    let source = "FORM ID 1 AT (0 0 160 160) BEGIN END\n\
                  FORM ID 1 AT (0 0 160 160) BEGIN GADGET ID 2 AT (9 9 50 50) END";
    assert_eq!(preview(folder.path(), source, &[]).status, Some(0));
    assert!(picture(folder.path(), "form-1.png") != picture(folder.path(), "form-1~2.png"));
}

#[test]
fn include_folders_symbols_and_languages_are_applied() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    fs::create_dir(path.join("parts")).unwrap();
    let translation = r#"TRANSLATION "French" BEGIN "Shed" = "Remise" END"#;
    fs::write(path.join("parts/french.rcp"), translation).unwrap();
    let form = |id, title| format!("FORM ID {id} AT (0 0 160 160) BEGIN TITLE \"{title}\" END\n");
    let source = format!("#include \"french.rcp\"\n{}", form("Number", "Shed"));
    preview(
        path,
        &source,
        &["-I", "parts", "-DNumber=7", "-L", "French"],
    );
    preview(path, &form("8", "Remise"), &[]);
    assert!(picture(path, "form-7.png") == picture(path, "form-8.png"));
}

#[test]
fn source_is_read_in_the_encoding_that_is_named() {
    let folder = tempdir().unwrap();
    let path = folder.path();
    preview(
        path,
        "FORM 1 AT (0 0 160 160) BEGIN TITLE \"Café\" END",
        &[],
    );
    let mac_roman = b"FORM 2 AT (0 0 160 160) BEGIN TITLE \"Caf\x8E\" END";
    fs::write(path.join("mac.rcp"), mac_roman).unwrap();
    run(
        path,
        &[
            "preview",
            "mac.rcp",
            "--png",
            "out",
            "--encoding",
            "macintosh",
        ],
    );
    assert!(picture(path, "form-1.png") == picture(path, "form-2.png"));
}

#[test]
fn what_cannot_be_shown_is_named_and_the_rest_is_written() {
    let folder = tempdir().unwrap();
    let crowd = "LABEL \"x\" AUTOID AT (0 0)\n".repeat(200);
    let source = format!(
        "FORM ID 1 AT (0 0 160 160) BEGIN {crowd} END\nFORM ID 2 AT (0 0 160 225) BEGIN END"
    );
    let outcome = preview(folder.path(), &source, &[]);
    assert_eq!(outcome.status, Some(0));
    for message in [
        "cannot show form 1: it has more",
        "cannot show all of form 2",
    ] {
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
    assert_eq!(names(&folder.path().join("out")), ["form-2.png"]);
}

#[test]
fn faulty_file_gets_its_diagnostics_and_no_pictures() {
    let folder = tempdir().unwrap();
    let outcome = preview(folder.path(), &SHED.replace("MODAL", "MODEL"), &[]);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("shed.rcp:3:"), "{}", outcome.stderr);
    assert_eq!(names(folder.path()), ["shed.rcp"]);
}

#[test]
fn missing_file_or_display_is_an_error_that_says_so() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("shed.rcp"), SHED).unwrap();
    for (file, message) in [
        ("barn.rcp", "cannot read barn.rcp"),
        (".", ". is not a file"),
        ("shed.rcp", "`--png DIR` writes pictures without one"),
    ] {
        let outcome = run(folder.path(), &["preview", file]);
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}

#[test]
fn readme_shows_a_source_beside_the_form_that_it_makes() {
    let source = include_str!("../../../../docs/pictures/order.rcp");
    assert!(include_str!("../../../../README.md").contains(source));
    let folder = tempdir().unwrap();
    assert_eq!(preview(folder.path(), source, &[]).status, Some(0));
    let shown = include_bytes!("../../../../docs/pictures/form-OrderForm.png");
    assert!(
        picture(folder.path(), "form-OrderForm.png") == shown,
        "the form looks different now, so run `make pictures`"
    );
}
