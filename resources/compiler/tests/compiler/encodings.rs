//! A source gives the text that its author typed, or an error with the place and the flag to use.

use std::fs;

use crate::command::run;
use crate::folder;

/// The bytes of string 1, or what the command said.
fn string(files: &[(&str, &[u8])], flags: &str) -> Result<Vec<u8>, String> {
    let folder = folder(files);
    match run(&folder, format!("{flags} -q app.rcp").trim()) {
        (0, said) => {
            assert_eq!(said, "");
            let mut bytes = fs::read(folder.path().join("tSTR0001.bin")).unwrap();
            assert_eq!(bytes.pop(), Some(0));
            Ok(bytes)
        }
        (_, said) => Err(said),
    }
}

#[track_caller]
fn assert_reads(source: &[u8], flags: &str, expected: &[u8]) {
    assert_eq!(string(&[("app.rcp", source)], flags), Ok(expected.into()));
}

#[track_caller]
fn assert_refused(outcome: Result<Vec<u8>, String>, place: &str, words: &str) {
    let said = outcome.unwrap_err();
    for part in [place, words, "--encoding"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn utf8_text_beside_a_stray_byte_needs_the_encoding_named() {
    let russian = ["STRING 1 \"Привет\"\n// ".as_bytes(), b"\xA9 1999"].concat();
    for flags in ["-Fc", "", "--rust app.rs"] {
        let outcome = string(&[("app.rcp", &russian)], flags);
        assert_refused(outcome, "app.rcp:1:11", "`Привет` in UTF-8");
    }
    assert_reads(
        &russian,
        "-Fc --encoding utf-8",
        b"\xCF\xF0\xE8\xE2\xE5\xF2",
    );

    let in_one_string = b"STRING 1 \"\xA9 Caf\xC3\xA9\"";
    let outcome = string(&[("app.rcp", in_one_string)], "");
    assert_refused(outcome, "app.rcp:1:16", "`Café` in UTF-8");
    assert_reads(
        in_one_string,
        "--encoding x-user-defined",
        b"\xA9 Caf\xC3\xA9",
    );

    let files: [(_, &[u8]); 2] = [
        ("app.rcp", b"STRING 1 FILE \"help.txt\""),
        ("help.txt", b"\xA9\nCaf\xC3\xA9"),
    ];
    assert_refused(string(&files, ""), "help.txt:2:4", "`Café` in UTF-8");
}

#[test]
fn byte_order_mark_decides_and_only_text_must_be_valid() {
    let in_comment = b"\xEF\xBB\xBFSTRING 1 \"Caf\xC3\xA9\"\n// \xA9 M\xFCller";
    assert_reads(in_comment, "", b"Caf\xE9");
    assert_reads(in_comment, "--encoding macintosh", b"Caf\xE9");
    let in_text = b"\xEF\xBB\xBF\nSTRING 1 \"M\xFCller\"";
    let outcome = string(&[("app.rcp", in_text)], "");
    assert_refused(outcome, "app.rcp:2:12", "not valid UTF-8");
}

#[test]
fn translations_in_several_encodings_keep_their_bytes_with_no_flag() {
    // The Chinese is in GBK, and is also valid UTF-8.
    let source = b"TRANSLATION \"de\" BEGIN \"Thanks\" = \"Danke sch\xF6n\" END
        TRANSLATION \"zh\" BEGIN \"Thanks\" = \"\xD0\xBB\xD0\xBB\" END
        STRING 1 \"Thanks\"";
    assert_reads(source, "-L de", b"Danke sch\xF6n");
    assert_reads(source, "-L zh", b"\xD0\xBB\xD0\xBB");
}

#[test]
fn named_encoding_is_converted_to_the_palms() {
    assert_reads(b"STRING 1 \"Caf\x8E\"", "--encoding macintosh", b"Caf\xE9");
    assert_reads(
        b"STRING 1 \"\xF3\xD9\xD2\"",
        "-Fc --encoding KOI8-R",
        b"\xD1\xFB\xF0",
    );
    assert_reads(b"STRING 1 A", "--encoding macintosh -DA=\"é\"", b"\xE9");
    let polish = b"STRING 1 \"\xA3\xF3d\x9F\"";
    let outcome = string(&[("app.rcp", polish)], "--rust app.rs --encoding cp1250");
    assert_refused(outcome, "app.rcp:1:11", "Palm Latin has no `Ł`");

    let said = string(&[("app.rcp", polish)], "--encoding polish").unwrap_err();
    assert!(said.contains("there is no encoding `polish`"), "{said}");
}

#[test]
fn text_that_is_utf8_by_chance_is_read_once_its_encoding_is_named() {
    for (text, script, encoding) in [
        (b"\xC3\xA5", "-Fkm", "euc-kr"),
        (b"\xC4\xB8", "-Fc", "windows-1251"),
    ] {
        let source = [b"STRING 1 \"", &text[..], b"\""].concat();
        let outcome = string(&[("app.rcp", &source)], script);
        assert_refused(outcome, "app.rcp:1:11", "has no");
        assert_reads(&source, &format!("{script} --encoding {encoding}"), text);
    }
}

#[test]
fn utf16_with_no_mark_is_refused_unless_it_is_named() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let source = "STRING 1 FILE \"help.txt\"";
    for text in ["Help", "Сыр"] {
        let files = [("app.rcp", source.as_bytes()), ("help.txt", &utf16(text))];
        assert_refused(string(&files, "-Fc"), "help.txt:1:2", "UTF-16");
    }
    let header = utf16("#define A 1\n");
    let files = [("app.rcp", &b"#include \"a.h\""[..]), ("a.h", &header)];
    assert_refused(string(&files, ""), "a.h:1:2", "UTF-16");

    let files = [
        ("app.rcp", &utf16(source)[..]),
        ("help.txt", &utf16("Help")),
    ];
    assert_eq!(string(&files, "--encoding utf-16le"), Ok(b"Help".into()));
}

#[test]
fn decomposed_accents_are_composed() {
    assert_reads("STRING 1 \"Cafe\u{301}\"".as_bytes(), "", b"Caf\xE9");
    let files = [
        ("app.rcp", "STRING 1 FILE \"a.txt\"".as_bytes()),
        ("a.txt", "и\u{306}".as_bytes()),
    ];
    assert_eq!(string(&files, "-Fc"), Ok(b"\xE9".into()));
    // Composing would turn the angstrom sign into a letter that Shift JIS lacks.
    assert_reads("STRING 1 \"\u{212B}\"".as_bytes(), "-Fj", b"\x81\xF0");
}

/// Other systems refuse a file name that is not Unicode.
#[cfg(target_os = "linux")]
#[test]
fn file_is_found_by_its_name_in_unicode_or_in_the_sources_encoding() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    for on_disk in ["Сыр.txt".as_bytes(), b"\xD1\xFB\xF0.txt"] {
        for flags in ["-Fc", "--encoding windows-1251"] {
            let folder = folder(&[("app.rcp", b"STRING 1 FILE \"\xD1\xFB\xF0.txt\"")]);
            fs::write(folder.path().join(OsStr::from_bytes(on_disk)), "Found").unwrap();
            assert_eq!(
                run(&folder, &format!("-q {flags} app.rcp")),
                (0, String::new())
            );
            let written = fs::read(folder.path().join("tSTR0001.bin")).unwrap();
            assert_eq!(written, b"Found\0");
        }
    }
}
