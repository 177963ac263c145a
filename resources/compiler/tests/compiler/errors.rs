//! What is said about sources that are wrong.

use palmetto_rc::{Options, compile};

use crate::{build, folder};

fn errors(source: &str) -> String {
    build(&[("app.rcp", source)]).unwrap_err().to_string()
}

fn form(objects: &str) -> String {
    format!("FORM ID Main AT (0 0 160 160)\nBEGIN\n{objects}\nEND\n")
}

#[track_caller]
fn assert_says(source: &str, words: &str) {
    let report = errors(source);
    assert!(report.contains(words), "{report}");
}

#[test]
fn error_gives_its_place_and_marks_the_line() {
    let report = errors(&form("  LABEL \"é\" AUTOID AT (0 0) FNOT 1"));
    let (head, marked) = report.split_once("app.rcp:3:29\n").expect(&report);
    assert!(head.starts_with("error: expected an attribute, an object or `END`, found `FNOT`"));
    let expected = "  |
3 |   LABEL \"é\" AUTOID AT (0 0) FNOT 1
  |                             ^^^^
  |
  = help: did you mean `FONT`?";
    assert_eq!(marked, expected);
}

#[test]
fn each_fault_is_reported_once() {
    let objects = "BUTON \"a\" ID A AT (0 0 9 9)\nLABEL \"b\" AT (0 0)\nGADGET ID C AT (0 0 9 9)\nLABEL \"c ID D";
    let menu = "MENU ID M BEGIN\nPULDOWN \"a\" BEGIN\nMENUITEM \"b\" ID 1\nEND\nEND\n";
    let source = format!(
        "FROM 1 0 0 9 9 BEGIN\nTITLE \"x\"\nEND\n{}{menu}BITMAP ID B \"no.bmp\"",
        form(objects)
    );
    let report = errors(&source);
    let lines: Vec<&str> = report
        .split("app.rcp:")
        .skip(1)
        .filter_map(|rest| rest.split(':').next())
        .collect();
    assert_eq!(lines, ["1", "6", "7", "9", "12", "16"], "{report}");
}

#[test]
fn misspellings_get_a_suggestion() {
    assert_says("STRNG ID 1 \"a\"", "did you mean `STRING`?");
    assert_says("#inculde \"a.h\"", "did you mean `include`?");
    assert_says(
        &form("GADGET ID A AT (0 PREVBOTOM 9 9)"),
        "did you mean `PREVBOTTOM`?",
    );
    assert_says(
        "#define Margin 1\nFORM 1 AT (margin 0 9 9) BEGIN END",
        "did you mean `Margin`?",
    );
    assert_says(
        "STRING ID Rules \"\" FORM 1 0 0 9 9 HELPID Ruels BEGIN END",
        "did you mean `Rules`?",
    );
}

#[test]
fn dangling_references_fail_a_build_and_only_warn_otherwise() {
    let trigger = "POPUPTRIGGER \"\" ID T AT (0 0 9 9)";
    for (source, words) in [
        ("FORM 1 0 0 9 9 MENUID M BEGIN END".into(), "no menu `M`"),
        (
            "FORM 1 0 0 9 9 HELPID 5 BEGIN END".into(),
            "no help string 5",
        ),
        (
            "FORM 1 0 0 9 9 DEFAULTBTNID Ok BEGIN END".into(),
            "no button `Ok`",
        ),
        (
            "ALERT 1 HELPID H BEGIN BUTTONS \"OK\" END".into(),
            "no help string `H`",
        ),
        (
            "ALERT 1 DEFAULTBUTTON 1 BEGIN BUTTONS \"OK\" END".into(),
            "no button 1",
        ),
        (form("FORMBITMAP AT (0 0) BITMAP B"), "no bitmap `B`"),
        (
            form("BUTTON \"\" 1 0 0 9 9 GRAPHICAL BITMAPID B"),
            "no bitmap `B`",
        ),
        (form(&format!("{trigger} POPUPLIST ID T L")), "no list `L`"),
        (form("LABEL \"\" 1 0 0 FONT 128"), "no font 128"),
        (
            form(&format!("{trigger} {trigger}")),
            "id `T` is used twice",
        ),
        ("STRING 1 \"a\" STRING 1 \"b\"".into(), "id 1 is used twice"),
    ] {
        assert_says(&source, words);
        let folder = folder(&[("app.rcp", &source)]);
        let compiled = compile(folder.path().join("app.rcp"), &Options::default()).unwrap();
        let report = compiled.report().to_string();
        assert!(
            report.starts_with("warning") && report.contains(words),
            "{report}"
        );
    }
}

#[test]
fn ids_that_only_the_tables_would_confuse_fail_a_build() {
    let picture = form("GADGET 5 0 0 9 9 FORMBITMAP 0 0 BITMAP 5") + "BITMAP 5 \"dot.pbm\"";
    let fonts = "FONT 1 FONTID 128 \"font.txt\" FONT 2 FONTID 128 \"font.txt\"";
    for (source, words) in [
        (&*picture, "5 is in use"),
        (fonts, "two fonts have `FONTID 128`"),
    ] {
        let files = [
            ("app.rcp", source),
            ("dot.pbm", "P1 1 1 1 "),
            ("font.txt", "GLYPH 1\n#"),
        ];
        assert!(build(&files).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn name_must_make_one_constant() {
    assert_says(
        &form("GADGET ID Main AT (0 0 9 9)"),
        "both the types `FormId` and `ObjectId`",
    );
    assert_says(
        "STRING NewGame \"\" STRING new_game \"\"",
        "both be the constant `NEW_GAME`",
    );
    assert_says("STRING Resources \"\"", "cannot be the name of a constant");
    assert_says(
        "STRING A \"\"\n#define A 1\nSTRING A \"\"",
        "both 9998 and 1",
    );
}

#[test]
fn bad_values_name_their_cause() {
    assert_says("STRING 1 \"aЖ\"", "Palm Latin has no `Ж` (U+0416)");
    assert_says("STRING 70000 \"\"", "70000 is out of range");
    assert_says("STRING 1/0 \"\"", "divides by zero");
    assert_says("#define F(x) x\nSTRING F \"\"", "`F` has no value");
    assert_says("#ifdef A\n", "no `#endif`");
    assert_says("/* open", "this comment has no end");
    assert_says(
        "FORM 1 0 0 9 9 BEGIN\nSTRING 1 \"\"",
        "this `BEGIN` has no `END`",
    );
    assert_says("BITMAP 1 \"app.rcp\"", "not a BMP, PNG or PNM file");
}

#[test]
fn include_cycle_is_refused_once() {
    let report = errors("#include \"app.rcp\"\n#include \"app.rcp\"");
    assert!(report.contains("includes itself"), "{report}");
    assert_eq!(report.matches("error:").count(), 1);
}

#[test]
fn name_missing_from_a_header_is_an_error_without_automatic_ids() {
    let folder = folder(&[
        ("app.rcp", "#include \"app.h\"\nSTRING ID Hnit \"\""),
        ("app.h", "#define Hint 1"),
    ]);
    let report = compile(folder.path().join("app.rcp"), &Options::default())
        .unwrap_err()
        .to_string();
    assert!(report.contains("did you mean `Hint`?"), "{report}");
}

#[test]
fn source_cut_off_anywhere_compiles_or_is_explained() {
    let source = include_str!("../cases/controls.rcp");
    let folder = folder(&[("app.rcp", "")]);
    let path = folder.path().join("app.rcp");
    for length in 0..source.len() {
        std::fs::write(&path, &source[..length]).unwrap();
        if let Err(report) = compile(&path, &Options::default()) {
            assert!(report.to_string().contains("app.rcp:"), "{report}");
        }
    }
}

#[test]
fn form_that_the_os_cannot_hold_fails_only_an_apps_build() {
    let field = |length| format!("FIELD AUTOID AT (0 0 9 9) MAXCHARS {length}\n");
    let gadget = "GADGET AUTOID AT (0 0 9 9)\n";
    for (objects, cause) in [
        (field(4000), "`MAXCHARS 4000`, and a field holds 500"),
        (field(500).repeat(4) + &field(1), "`Main` add up to 2001"),
        (
            "FIELD AUTOID AT (0 0 9 9)\n".repeat(5),
            "`Main` add up to 2500",
        ),
        (gadget.repeat(193), "`Main` has 193 objects"),
    ] {
        let source = form(&objects);
        assert_says(&source, cause);
        let folder = folder(&[("app.rcp", &source)]);
        let compiled = compile(folder.path().join("app.rcp"), &Options::default()).unwrap();
        assert_eq!(compiled.report().to_string(), "");
    }
    let fullest = form(&(field(500).repeat(4) + &gadget.repeat(188)));
    build(&[("app.rcp", fullest)]).unwrap();
}
