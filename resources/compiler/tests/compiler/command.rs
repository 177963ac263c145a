//! The `palmetto-rc` command.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::folder;

/// Returns the exit code and what was said.
fn run(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_palmetto-rc"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn flags_shape_the_rust_and_the_header() {
    let source = "#include \"more.rcp\"\nSTRING ID Hint \"Door\"\nSTRING ID Given \"\"";
    let folder = folder(&[
        ("app.rcp", source),
        (
            "inc/more.rcp",
            "TRANSLATION \"German\" BEGIN \"Door\" = \"Tor\" END",
        ),
    ]);
    assert_eq!(
        run(
            &folder,
            "-q -I inc -DGiven=5 -L german -H app.h --rust app.rs app.rcp"
        ),
        (0, String::new())
    );
    assert!(read(&folder, "app.h").ends_with("\n\n#define Hint 9998\n"));
    let rust = read(&folder, "app.rs");
    assert!(
        rust.contains("Text(b\"Tor\")") && rust.contains("StringId(5)"),
        "{rust}"
    );
}

#[test]
fn failed_run_leaves_earlier_output() {
    let folder = folder(&[("app.rcp", "STRING"), ("app.rs", "earlier")]);
    let (code, said) = run(&folder, "--rust app.rs app.rcp");
    assert_eq!((code, read(&folder, "app.rs").as_str()), (1, "earlier"));
    assert!(said.contains("app.rcp:1:7"), "{said}");
}

#[test]
fn source_is_never_overwritten() {
    let folder = folder(&[("app.rcp", "STRING A \"\"")]);
    assert_eq!(run(&folder, "-H ./app.rcp app.rcp").0, 1);
    assert_eq!(read(&folder, "app.rcp"), "STRING A \"\"");
}

#[test]
fn missing_file_is_named() {
    let (code, said) = run(&folder(&[("other.rcp", "")]), "app.rcp");
    assert_eq!(code, 1);
    assert!(said.starts_with("error: cannot read app.rcp"), "{said}");
}
