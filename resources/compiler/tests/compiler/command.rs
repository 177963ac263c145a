//! The `palmetto-rc` command.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{folder, hex};

/// Returns the exit code and what was said.
pub(crate) fn run(folder: impl AsRef<Path>, arguments: &str) -> (i32, String) {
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
fn second_file_from_a_wildcard_is_not_taken_for_the_output() {
    let kept = "STRING 2 \"Keep this file as it is, all of it.\"";
    let folder = folder(&[
        ("a.rcp", "STRING A \"\""),
        ("b.RCP", kept),
        ("notes.txt", kept),
    ]);
    for arguments in [
        "-ro a.rcp b.RCP",
        "-ro a.rcp notes.txt",
        "a.rcp b.RCP",
        "-H b.RCP a.rcp",
        "--rust b.RCP a.rcp",
    ] {
        assert_eq!(run(&folder, arguments).0, 1, "{arguments}");
        assert_eq!(
            [read(&folder, "b.RCP"), read(&folder, "notes.txt")],
            [kept; 2]
        );
    }
}

#[test]
fn file_that_no_resource_compiler_wrote_is_kept() {
    let kept = "#define Mine 1\n";
    let victims = ["app.h", "app.rs", "app.prc", "app.res", "app.d"];
    let mut files = Vec::from(victims.map(|name| (name, kept)));
    files.push(("app.rcp", "STRING A \"\""));
    files.push(("header.rcp", "GENERATEHEADER \"app.h\" STRING A \"\""));
    let folder = folder(&files);
    let before = names(&folder);
    for arguments in [
        "-H app.h app.rcp",
        "header.rcp",
        "--rust app.rs app.rcp",
        "-ro -o app.prc app.rcp",
        "-R app.res app.rcp",
        "-MD app.rcp",
    ] {
        let (code, said) = run(&folder, arguments);
        assert!(
            code == 1 && said.contains("holds something other"),
            "{said}"
        );
        assert_eq!(victims.map(|name| read(&folder, name)), [kept; 5]);
        assert_eq!(names(&folder), before);
    }
}

#[test]
fn earlier_output_is_replaced_and_so_is_pilrcs() {
    let header = "/* pilrc generated file.  Do not edit!*/\n#define Old 9998\n";
    let folder = folder(&[("app.h", header)]);
    for name in ["First", "Second"] {
        fs::write(folder.path().join("app.rcp"), format!("STRING {name} \"\"")).unwrap();
        let arguments = "-q -H app.h --rust app.rs -R app.res -MD app.rcp .";
        assert_eq!(run(&folder, arguments), (0, String::new()));
        assert!(read(&folder, "app.h").contains(name));
    }
}

#[cfg(unix)]
#[test]
fn escape_character_in_a_file_name_never_reaches_the_terminal() {
    let folder = folder(&[
        ("good\x1B.rcp", "STRING 1 \"\""),
        ("bad\x1B.rcp", "#include \"lost\x1B.h\""),
    ]);
    for arguments in [
        "-ro good\x1B.rcp",
        "--check good\x1B.rcp",
        "bad\x1B.rcp",
        "lost\x1B.rcp",
        "-ro good\x1B.rcp bad\x1B.rcp",
        "a b c\x1B.rcp",
    ] {
        let said = run(&folder, arguments).1;
        assert!(!said.is_empty() && !said.contains('\x1B'), "{said:?}");
    }
}

#[test]
fn database_of_any_name_can_be_made_again() {
    let folder = folder(&[("app.rcp", "STRING 1 \"\"")]);
    for _ in 0..2 {
        assert_eq!(run(&folder, "-q -ro app.rcp app.stamp"), (0, String::new()));
    }
}

#[test]
fn missing_file_is_named() {
    let folder = folder(&[("other.rcp", "")]);
    let (code, said) = run(&folder, "app.rcp");
    assert_eq!(code, 1);
    assert!(said.starts_with("error: cannot read app.rcp"), "{said}");
}

fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn database_takes_its_name_type_and_creator_from_the_flags() {
    let folder = folder(&[("app.rcp", "STRING 2 \"a\"")]);
    let flags = "-q -RO -allowEditID -allowBadSize -allowLargeRes -V -name Nm -type appl -creator Kite app.rcp";
    assert_eq!(run(&folder, flags), (0, String::new()));
    let file = fs::read(folder.path().join("app.ro")).unwrap();
    assert_eq!(
        (&file[..3], &file[60..68]),
        (&b"Nm\0"[..], &b"applKite"[..])
    );
    assert_eq!(hex(&file[32..44]), "00010001adc0bea0adc0bea0");
    assert_eq!(hex(&file[76..]), "00017453545200020000005a00006100");
}

#[test]
fn without_ro_each_resource_is_a_file_in_the_output_folder() {
    let folder = folder(&[
        ("app.rcp", "STRING 1000 \"a\" HEX \"../x\" 1 0"),
        ("out/keep", ""),
    ]);
    assert_eq!(run(&folder, "-q -R app.res -MD app.rcp out").0, 0);
    assert_eq!(
        names(folder.path().join("out")),
        [".._x0001.bin", "keep", "tSTR03e8.bin"]
    );
    assert_eq!(read(&folder, "out/tSTR03e8.bin"), "a\0");
    assert!(read(&folder, "app.res").starts_with("\tres 'tSTR', 1000, \"out/tSTR03e8.bin\"\n"));
    assert!(read(&folder, "app.d").ends_with("app.res: app.rcp\n"));
}

#[test]
fn flags_choose_the_locale_the_ids_and_the_dots() {
    let source = "#include \"a.h\"\nSTRING 1 \"Yes\" STRING 2 LOCALE \"deDE\" \"Ja\" STRING AUTOID LOCALE \"frFR\" \"Oui...\"";
    let folder = folder(&[("app.rcp", source), ("a.h", "#include \"absent.h\"")]);
    let flags = "-q -Loc frFR -StripLoc -idStart 15 -noEllipsis -noIFIH app.rcp";
    assert_eq!(run(&folder, flags), (0, String::new()));
    assert_eq!(names(&folder), ["a.h", "app.rcp", "tSTR0010.bin"]);
    assert_eq!(read(&folder, "tSTR0010.bin"), "Oui...\0");
}

#[test]
fn output_that_cannot_be_written_leaves_the_others_as_they_were() {
    let folder = folder(&[("app.rcp", "STRING A \"\""), ("app.prc", "")]);
    let (code, said) = run(&folder, "-ro -o app.prc -H absent/app.h app.rcp");
    assert!(
        code == 1 && said.contains("cannot write absent/app.h"),
        "{said}"
    );
    assert_eq!(read(&folder, "app.prc"), "");
    assert_eq!(names(&folder), ["app.prc", "app.rcp"]);
}

#[test]
fn check_and_refused_flags_write_nothing() {
    let folder = folder(&[("app.rcp", "STRING 1 \"\"")]);
    assert_eq!(
        run(&folder, "--check app.rcp"),
        (0, "app.rcp: no errors\n".into())
    );
    let (code, said) = run(&folder, "-LE32 app.rcp");
    assert!(
        code == 1 && said.contains("`-LE32` asks for resources for ARM"),
        "{said}"
    );
    assert_eq!(names(&folder), ["app.rcp"]);
}
