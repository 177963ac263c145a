//! Text in other scripts than Palm Latin. The widths are those of PilRC's output.

use palmetto_rc::{Arena, Compiled, Options, Report, Script, compile};

use crate::folder;

fn compiled(source: &[u8], script: Script) -> Result<Compiled, Report> {
    let mut options = Options::default();
    (options.script, options.for_palm) = (script, true);
    compile(
        folder(&[("app.rcp", source)]).path().join("app.rcp"),
        &options,
    )
}

fn string(source: &[u8], script: Script) -> Vec<u8> {
    let mut resources = compiled(source, script).unwrap().palm_resources();
    resources.remove(0).bytes
}

#[test]
fn each_script_has_its_own_widths() {
    let source = br#"FORM 1 0 0 160 160 BEGIN BUTTON "\260\241\340\341" 2 AT (0 0 AUTO AUTO) END"#;
    for (script, expected) in [
        (Script::Latin, 29),
        (Script::Cyrillic, 29),
        (Script::Hebrew, 31),
        (Script::Japanese, 31),
        (Script::Chinese, 38),
        (Script::KoreanHanme, 33),
        (Script::KoreanHantip, 30),
    ] {
        let (compiled, arena) = (compiled(source, script).unwrap(), Arena::default());
        let button = &compiled.tables(&arena).forms[0].objects[0];
        assert_eq!(button.bounds.width, expected, "{script:?}");
    }
}

#[test]
fn source_in_utf8_gives_the_scripts_own_codes() {
    let text = |text: &str, script| string(format!("STRING 1 \"{text}\"").as_bytes(), script);
    assert_eq!(text("Сыр", Script::Cyrillic), b"\xD1\xFB\xF0\0");
    assert_eq!(text("ソン", Script::Japanese), b"\x83\x5C\x83\x93\0");
    let refusal = compiled("STRING 1 \"é\"".as_bytes(), Script::Cyrillic).unwrap_err();
    assert!(refusal.to_string().contains("windows-1251 has no `é`"));
}

#[test]
fn second_byte_of_a_character_starts_no_escape() {
    assert_eq!(
        string(b"STRING 1 \"\x83\x5Cn\x83\x5C\"", Script::Japanese),
        b"\x83\x5Cn\x83\x5C\0"
    );
}
