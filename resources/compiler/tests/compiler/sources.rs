//! Sources as people really write and save them.

use palmetto_rc::{Arena, Compiled, Options, compile};

use crate::build;

fn string_ids(compiled: &Compiled) -> Vec<u16> {
    compiled
        .tables(&Arena::default())
        .strings
        .iter()
        .map(|(id, _)| id.0)
        .collect()
}

#[test]
fn encoding_and_line_ends_make_no_difference() {
    let utf8 = "#define Name \"Café\" \\\n \"!\"\nSTRING ID Hint Name // €\n";
    let rust = |bytes: &[u8]| build(&[("app.rcp", bytes)]).unwrap().rust().unwrap();
    let clean = rust(utf8.as_bytes());
    assert!(clean.contains(r#"Text(b"Caf\xe9!")"#));
    assert_eq!(
        rust(format!("\u{FEFF}{}", utf8.replace('\n', "\r\n")).as_bytes()),
        clean
    );
    assert_eq!(
        rust(b"#define Name \"Caf\xE9\" \\\r \"!\"\rSTRING ID Hint Name // \x80"),
        clean
    );
}

#[test]
fn files_are_found_beside_their_includer_in_any_case() {
    let compiled = build(&[
        ("app.rcp", r#"#include "PARTS\Art.rcp""#),
        ("parts/art.rcp", r#"BITMAP ID Dot "new\\Dot.PBM""#),
        ("parts/new/dot.pbm", "P1 1 1 1 "),
    ])
    .unwrap();
    assert_eq!(compiled.tables(&Arena::default()).bitmaps[0].1.pixels, [3]);
    assert_eq!(compiled.report().files().count(), 3);
}

#[test]
fn header_may_hold_ordinary_c() {
    let header = "#pragma once
#include <stdio.h>
#include \"app.h\"
#define MAX(a, b) ((a) > (b) ? (a) : (b))
typedef struct { int x; } Point;
typedef enum Page {
    First = 10, Second,
#if defined(WIDE) || VERSION > 2
    Wide,
#elif 1 + 2 * 3 == 7
    Third = First + 2 * 3,
#else
    it's broken
#endif
} Page;
#define Flag (1 << 6)
void draw(Point *at);";
    let source = "#include \"app.h\"\nSTRING Second \"\" STRING Third \"\" STRING Flag \"\"";
    assert_eq!(
        string_ids(&build(&[("app.rcp", source), ("app.h", header)]).unwrap()),
        [11, 16, 64]
    );
}

#[test]
fn resource_of_a_locale_is_left_out() {
    let source = "STRING ID 1 LOCALE \"frFR\" \"Oui\" STRING ID 2 \"Yes\"";
    assert_eq!(string_ids(&build(&[("app.rcp", source)]).unwrap()), [2]);
}

#[test]
fn unsupported_resource_is_skipped_with_a_warning() {
    let source = "TEXTTABLE ID 7\nVERSION 9\nTABLETYPE 1 BEGIN 1 END\nVERSION 1 \"2.0\"";
    let compiled = build(&[("app.rcp", source)]).unwrap();
    assert!(
        compiled
            .report()
            .to_string()
            .contains("`TEXTTABLE` resource 7 is left out")
    );
    assert_eq!(compiled.tables(&Arena::default()).version.0, b"2.0");
}

#[test]
fn resource_type_may_be_in_single_quotes() {
    let compiled = build(&[("app.rcp", "HEX 'wTap' ID 3 0")]).unwrap();
    assert!(
        compiled
            .report()
            .to_string()
            .contains("`wTap` resource 3 is left out")
    );
}

#[test]
fn family_gives_its_member_for_four_grays() {
    let files = |source| {
        [
            ("app.rcp", source),
            ("black.pgm", "P2 1 1 3 0 "),
            ("gray.pgm", "P2 2 2 3 1 1 1 1 "),
        ]
    };
    for (source, pixels) in [
        (
            r#"ICONFAMILY "black.pgm" "gray.pgm" "" "black.pgm""#,
            &[0b1010, 0b1010][..],
        ),
        (r#"ICONFAMILY "absent.pgm" "" "" "black.pgm""#, &[3]),
        (
            r#"ICON BEGIN BITMAP "gray.pgm" BPP 8 DENSITY 144 END"#,
            &[2],
        ),
    ] {
        let compiled = build(&files(source)).unwrap();
        assert_eq!(
            compiled.tables(&Arena::default()).icon.unwrap().pixels,
            pixels
        );
    }
}

#[test]
fn black_and_white_files_agree_with_pilrc() {
    let compiled = compile("tests/cases/bitmaps.rcp", &Options::default()).unwrap();
    let arena = Arena::default();
    // The first eight pixels of the top row, from bitmaps.json.
    for (index, row) in [0x63, 0x9C, 0x80].into_iter().enumerate() {
        let columns = &compiled.tables(&arena).bitmaps[index].1.pixels[..8];
        assert_eq!(
            columns
                .iter()
                .fold(0, |bits, column| bits << 1 | u8::from(column & 3 == 3)),
            row
        );
    }
}

#[test]
fn game_shells_forms_come_with_the_compiler_and_a_misspelt_one_is_an_error() {
    let source = "#include <palmetto/game.rcp>\nSTRING ID Instructions \"Tap.\"\n";
    let compiled = build(&[("app.rcp", source)]).unwrap();
    assert!(compiled.rust().unwrap().contains("pub const PLAY_FORM:"));
    let report = build(&[("app.rcp", "#include <palmetto/gmae.rcp>\n")]).unwrap_err();
    let report = report.to_string();
    assert!(
        report.contains("Palmetto has no `palmetto/gmae.rcp`"),
        "{report}"
    );
    assert!(report.contains("palmetto/game.rcp"), "{report}");
}

#[test]
fn game_whose_instructions_are_misspelt_does_not_build() {
    let source = "#include <palmetto/game.rcp>\nSTRING ID Instuctions \"Tap.\"\n";
    let report = build(&[("app.rcp", source)]).unwrap_err().to_string();
    assert!(report.contains("there is no help string"), "{report}");
    assert!(report.contains("Instuctions"), "{report}");
}
