use palmetto_os::{Event, Ticks};

use crate::gallery::Rig;

/// Opens the keyboard with the suggestion "Ann", runs the script, and returns the word that was
/// entered.
fn entered(script: &str) -> String {
    let mut rig = Rig::new();
    rig.run("type \"k\"");
    assert!(rig.handheld.device().wants_text());
    let events = rig.run(script);
    assert!(!rig.handheld.device().wants_text());
    match events[..] {
        [Event::Entered(word)] => word.to_string(),
        _ => panic!("{events:?}"),
    }
}

#[test]
fn word_on_offer_is_one_tap_away_and_typing_replaces_it() {
    assert_eq!(entered("tap \"Done\""), "Ann");
    assert_eq!(entered("type \"  \\n\""), "Ann");
    assert_eq!(entered("tap \"Del\"; tap \"Done\""), "");
}

#[test]
fn word_that_nobody_has_confirmed_is_no_answer() {
    for script in ["press home", "type \"Bob\"; tap \"Cancel\""] {
        let mut rig = Rig::new();
        rig.run("type \"k\"");
        assert_eq!(rig.run(script), [], "{script}");
        assert!(!rig.handheld.device().wants_text());
    }
    assert_eq!(entered("type \"Bob\"; press home"), "Bob");
}

#[test]
fn keyboard_works_by_pen_alone() {
    let taps =
        ["J", "O", "Space", "X", "Del", "2", "Space", "Done"].map(|key| format!("tap \"{key}\""));
    assert_eq!(entered(&taps.join("; ")), "Jo 2");
}

#[test]
fn keyboard_works_by_buttons_alone() {
    let script = "press up; press up; press action; press up; press action; press down; press down; press action";
    assert_eq!(entered(script), "Xs");
}

#[test]
fn real_keyboard_types_any_palm_latin_up_to_the_limit() {
    assert_eq!(entered(r#"type "Zoë \"Ж\\x\b\n""#), "Zoë \"\\");
    assert_eq!(entered("type \"abcdefghijklm\\n\"").len(), 10);
}

#[test]
fn caret_blinks_every_half_second_and_the_device_sleeps_once_it_has_gone() {
    let mut rig = Rig::new();
    rig.run("type \"k\"");
    rig.handheld.assert_golden("keyboard-offer");
    rig.run("type \"WWWWWWWWWW\"; wait 490");
    rig.handheld.assert_golden("keyboard-full");
    let lit = rig.picture();
    rig.run("wait 10");
    assert_ne!(rig.picture(), lit);
    assert_eq!(rig.handheld.device().next_tick(), Some(Ticks(50)));
    rig.run("wait 500");
    assert_eq!(rig.picture(), lit);
    rig.run("tap \"Done\"");
    assert_eq!(rig.handheld.device().next_tick(), None);
}

#[test]
fn name_starts_with_a_capital_and_shift_gives_another_on_every_page() {
    let taps = ["z", "O", "àéö", "Ë", "abc", "7", "Shift", "b", "c", "Done"];
    assert_eq!(
        entered(&taps.map(|key| format!("tap \"{key}\"")).join("; ")),
        "Zoë7Bc"
    );
}

#[test]
fn all_of_palm_latin_has_a_key() {
    let mut rig = Rig::new();
    rig.run("type \"k\"");
    let mut keys = std::collections::BTreeSet::from([" ".to_owned()]);
    for (page, name) in [
        ("abc", "letters"),
        ("123", "digits"),
        ("àéö", "accents"),
        ("€§", "symbols"),
    ] {
        for script in [format!("tap \"{page}\""), "tap \"Shift\"".into()] {
            rig.run(&script);
            let objects = rig.dump()["form"]["objects"].take();
            let buttons = objects
                .as_array()
                .unwrap()
                .iter()
                .filter(|it| it["kind"] == "button");
            keys.extend(buttons.map(|key| key["text"].as_str().unwrap().to_owned()));
        }
        rig.handheld.assert_golden(&format!("keyboard-{name}"));
        rig.run("tap \"Shift\"; tap \"Shift\"");
    }
    let characters = (0..=255)
        .map(palmetto_tables::Text::decode)
        .filter(|it| !it.is_control());
    let lacking: String = characters
        .filter(|it| !keys.contains(&it.to_string()))
        .collect();
    assert_eq!(lacking, "");
}

#[test]
fn latin_letters_become_their_nearest_however_they_are_encoded() {
    assert_eq!(entered("type \"Łukasz Dř\\n\""), "Lukasz Dr");
    assert_eq!(entered("type \"Zoe\u{308} r\u{30C}\\n\""), "Zoë r");
}

#[test]
fn name_in_another_script_is_refused_in_sight_and_is_never_the_one_on_offer() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.run("type \"k\"; type \"Дима\\n\"").len(),
        1,
        "only the k reaches the app"
    );
    assert_eq!(rig.dump()["keyboard"]["text"], "");
    rig.handheld.assert_golden("keyboard-foreign");
    assert_eq!(entered("type \"Дима\\nDima\\n\""), "Dima");
    assert_eq!(entered("type \"Дима\"; tap \"Done\""), "?");
}

#[test]
fn space_and_enter_press_a_ringed_key_until_something_is_typed() {
    let ring_x = "press up; press up";
    assert_eq!(
        entered(&format!(
            "{ring_x}; type \" \\n\"; press down; type \"\\n\""
        )),
        "Xx"
    );
    assert_eq!(entered(&format!("{ring_x}; type \"Al B\\n\"")), "Al B");
}

#[test]
fn arrows_move_the_caret_once_something_has_been_typed() {
    assert_eq!(
        entered(r#"type "Alo"; press left; press left; type "\t\n""#),
        "A lo"
    );
}
