//! What is said about sources that compile, but will not look or be as their authors meant.

use crate::for_palm;

fn warnings(source: &str) -> String {
    let files = [
        ("app.rcp", source),
        ("gray.pgm", "P2 2 2 3 0 1 2 3 "),
        ("red.ppm", "P3 1 1 255 255 0 0 "),
    ];
    for_palm(&files).unwrap().report().to_string()
}

fn form(objects: &str) -> String {
    format!("BITMAP 5 \"gray.pgm\" FORM 1 AT (2 60 100 50) BEGIN {objects} END")
}

#[track_caller]
fn assert_warns(source: &str, words: &str) {
    let said = warnings(source);
    assert!(
        said.contains(words) && said.matches("warning:").count() == 1,
        "{said}"
    );
}

#[test]
fn object_outside_its_form_names_the_edge() {
    for (object, words) in [
        (
            "GADGET 2 AT (-3 0 9 9)",
            "outside its form: it passes the left edge by 3",
        ),
        ("FIELD 2 AT (90 0 11 9)", "right edge by 1"),
        ("LABEL \"a\\nb\" 2 AT (0 30)", "bottom edge by 2"),
        ("FORMBITMAP AT (99 0) BITMAP 5", "right edge by 1"),
    ] {
        assert_warns(&form(object), words);
    }
}

#[test]
fn text_that_does_not_fit_gives_both_widths() {
    let long = "W".repeat(30);
    assert_warns(
        &form("BUTTON \"Cancel\" 2 AT (0 0 20 12)"),
        "25 pixels wide, with room for 20",
    );
    for source in [
        form("CHECKBOX \"Cancel\" 2 AT (0 0 30 12)"),
        form("LABEL \"Cancel\" 2 AT (90 0)"),
        form("LIST \"a\" \"Cancel\" 2 AT (0 0 20 22)"),
        form(&format!("TITLE \"{long}\"")),
        format!("ALERT 1 BEGIN TITLE \"{long}\" BUTTONS \"OK\" END"),
        format!("MENU 1 BEGIN PULLDOWN \"a\" BEGIN MENUITEM \"{long}\" 1 END END"),
    ] {
        assert_warns(&source, "does not fit");
    }
}

#[test]
fn what_will_look_right_gets_no_warning() {
    for object in [
        "GADGET 2 AT (0 0 100 50)",
        "BUTTON \"^1 ^2\" 2 AT (0 0 9 12)",
        "BUTTON \"Cancel\" 2 AT (0 0 2 2) GRAPHICAL BITMAPID 5",
        "CHECKBOX \"Cancel\" 2 AT (RIGHT@100 0 AUTO AUTO)",
        "POPUPTRIGGER \"Unfiled\" 2 AT (100 0 0 12) RIGHTANCHOR",
        "LABEL \"A first line\\nand a second one\" 2 AT (0 28)",
        "LIST \"a\" 2 AT (0 40 50 50) NONUSABLE",
        "LIST \"a\" 2 AT (0 0 50 11) POPUPLIST ID 77 2",
        "FORMBITMAP AT (0 0) BITMAP 10004",
    ] {
        assert_eq!(warnings(&form(object)), "", "{object}");
    }
}

#[test]
fn each_loss_names_its_resource() {
    for (source, words) in [
        (
            "BITMAP ID Red BEGIN BITMAP \"red.ppm\" BPP 8 BITMAP \"gray.pgm\" BPP 8 END",
            "`Tbmp` resource `Red` is reduced: of two members",
        ),
        (
            "CATEGORIES 7 \"Sixteen letters!\"",
            "`tAIS` resource 7 is reduced",
        ),
        (
            "STRING 3 LOCALE \"frFR\" \"\"",
            "`tSTR` resource 3 is left out: it needs `-Loc frFR`",
        ),
        (
            "BITMAP 3 LOCALE \"frFR\" \"absent.bmp\"",
            "`Tbmp` resource 3 is left out",
        ),
        ("keyboard ID 4 VALUE 0", "`KEYBOARD` resource 4 is left out"),
    ] {
        assert_warns(source, words);
    }
}

#[test]
fn many_losses_are_all_named() {
    let source =
        String::from_iter((1..=80).map(|id| format!("CATEGORIES {id} \"Sixteen letters!\"\n")));
    assert_eq!(warnings(&source).matches("is reduced").count(), 80);
}

#[test]
fn character_that_an_editor_lost_is_named_and_passed_on() {
    let source = "STRING 1 \"\u{FFFD} 2007\"";
    assert_warns(source, "U+FFFD");
    let resources = for_palm(&[("app.rcp", source)]).unwrap().palm_resources();
    assert_eq!(resources[0].bytes, b"\xEF\xBF\xBD 2007\0");
}

#[test]
fn only_a_palm_has_the_roms_resources() {
    let source = "FORM 1 AT (0 0 9 9) MENUID 10001 BEGIN END";
    assert_eq!(warnings(source), "");
    assert_warns(&source.replace("10001", "9999"), "there is no menu 9999");
    let refusal = crate::build(&[("app.rcp", source)])
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("there is no menu 10001"), "{refusal}");
    let edit_menu = source.replace("10001", "10000");
    assert!(
        crate::build(&[("app.rcp", &edit_menu)]).is_ok(),
        "the os has this one"
    );
}

#[test]
fn sliders_missing_bitmap_is_named() {
    let slider = "SLIDER 2 AT (0 0 50 15) THUMBID 6 BACKGROUNDID 5";
    assert_warns(&form(slider), "there is no bitmap 6");
}

#[test]
fn condition_that_is_only_partly_understood_is_named() {
    assert_warns("#if 0 ? 0 : 1\n#endif", "not understood from here on");
}
