use palmetto_os::Event::{Changed, Command, Selected};
use palmetto_tables::MenuItemId;

use crate::{
    fields::extras,
    gallery::{Rig, ids::*},
};

fn memo(text: &str) -> Rig {
    let mut rig = extras();
    rig.run(&format!("tap 20 40; type \"{text}\""));
    rig
}

fn taps(rig: &mut Rig, texts: &[&str]) {
    for text in texts {
        rig.run(&format!("tap \"{text}\""));
    }
}

#[test]
fn field_of_several_lines_is_edited_by_pen_alone() {
    let mut rig = extras();
    rig.run("tap 20 40; tap 20 40");
    taps(
        &mut rig,
        &[
            "o", "n", "e", "Return", "t", "w", "o", "123", ",", "abc", "Space",
        ],
    );
    taps(
        &mut rig,
        &["Shift", "z", "o", "àéö", "ë", "Return", "123", "?", "Done"],
    );
    assert_eq!(rig.object(MEMO)["text"], "One\nTwo, Zoë\n?");
    rig.run("seen; pen down 2 38; pen move 10 40; pen move 2 50; pen move 18 50; pen up");
    rig.handheld.assert_golden("field-selection");
    taps(&mut rig, &["Extras"]);
    rig.handheld.assert_golden("edit-menu");
    taps(&mut rig, &["Cut"]);
    assert_eq!(rig.object(MEMO)["text"], ", Zoë\n?");
    rig.run("tap 100 50");
    taps(&mut rig, &["Extras", "Paste"]);
    assert_eq!(rig.object(MEMO)["text"], ", Zoë\n?One\nTwo");
    taps(&mut rig, &["Extras", "Undo"]);
    assert_eq!(rig.object(MEMO)["text"], ", Zoë\n?");
    taps(
        &mut rig,
        &["Extras", "Select All", "Extras", "Keyboard", "7", "Done"],
    );
    assert_eq!(rig.object(MEMO)["text"], "7");
}

#[test]
fn app_hears_of_a_change_from_the_edit_menu() {
    let mut rig = memo("abc");
    let events = rig.run("edit select-left; press menu; type \"x\"");
    assert_eq!(events, [Changed(MEMO), Command(MenuItemId(10001))]);
    assert_eq!(rig.object(MEMO)["text"], "ab");
}

#[test]
fn undo_takes_back_a_run_of_typing_and_a_second_does_it_again() {
    let mut rig = memo("one");
    rig.run(r#"press left; type "xy"; edit undo"#);
    assert_eq!(rig.object(MEMO)["text"], "one");
    rig.run(r#"edit undo; type "!""#);
    assert_eq!(rig.object(MEMO)["text"], "onxy!e");
    rig.run(r#"type "\b\b"; edit undo"#);
    assert_eq!(
        rig.object(MEMO)["text"],
        "onxy!e",
        "deleting is a run of its own"
    );
}

#[test]
fn undo_is_not_for_another_field_nor_for_text_that_the_app_has_replaced() {
    let mut rig = memo("one");
    assert_eq!(rig.run("tap 20 22; edit undo"), []);
    rig.run("tap \"Copy\"");
    assert_eq!(rig.run("edit undo"), []);
}

#[test]
fn paste_keeps_to_what_the_field_takes_and_a_refused_one_loses_nothing() {
    let mut rig = memo(r"a1\n234567");
    rig.run("edit select-all; edit copy");
    assert_eq!(
        rig.handheld.device().take_copied().unwrap().to_string(),
        "a1\n234567"
    );
    assert_eq!(rig.handheld.device().take_copied(), None);
    rig.run("tap 20 22; edit paste; tap 90 22; edit paste");
    assert_eq!(rig.object(NAME)["text"], "a1 234567");
    assert_eq!(rig.run("edit select-all; type \"x\""), []);
    assert_eq!(rig.object(AMOUNT)["text"], "12345");
}

#[test]
fn arrows_extend_a_selection_or_give_it_up_and_delete_works_forward() {
    let mut rig = memo(r"ab\ncd");
    rig.run("edit select-up; press left; edit delete; edit select-right; edit line-break");
    assert_eq!(rig.object(MEMO)["text"], "ab\nd");
}

#[test]
fn indicator_shows_when_a_field_will_give_a_capital() {
    let mut rig = extras();
    let mut shift_after = |script| {
        rig.run(script);
        let dump = rig.dump();
        let mut objects = dump["form"]["objects"].as_array().unwrap().iter();
        objects
            .find(|it| it["kind"] == "graffitistateindicator")
            .unwrap()["value"]
            .clone()
    };
    assert_eq!(shift_after("tap 20 22"), 1);
    assert_eq!(shift_after("type \"a\""), 0);
    assert_eq!(shift_after("press action; tap \"Shift\"; tap \"Shift\""), 2);
    assert_eq!(shift_after("tap \"Del\"; tap \"Done\""), 1);
    assert_eq!(shift_after("seen; tap 20 40; type \"a\""), 0);
    assert_eq!(shift_after("type \". \""), 1);
}

#[test]
fn keyboard_shows_the_text_moves_its_caret_and_keeps_the_limits() {
    let mut rig = memo(r"1\n2\n3\n4\n5");
    rig.run("press action; tap \"Up\"; tap \"Up\"; tap \"Up\"; tap \"x\"");
    rig.handheld.assert_golden("keyboard-lines");
    rig.run("tap \"Done\"; type \"y\"");
    assert_eq!(rig.object(MEMO)["text"], "1\n2xy\n3\n4\n5");
    rig.run("seen; tap 90 22; tap 90 22; type \"x123456\"; tap \"Return\"");
    assert_eq!(rig.object(AMOUNT)["text"], "12345");
}

#[test]
fn undo_takes_back_only_what_the_host_has_pasted() {
    let mut rig = memo("one ");
    let events = rig.run(r#"paste "two\r\nthre\u0301e\t\u200b4""#);
    assert_eq!(events, [Changed(MEMO)]);
    assert_eq!(rig.object(MEMO)["text"], "one two\nthrée 4");
    rig.run("edit undo");
    assert_eq!(rig.object(MEMO)["text"], "one ");
    rig.run(r#"press action; type "x"; paste "yz"; edit undo; edit accept"#);
    assert_eq!(rig.object(MEMO)["text"], "one x");
}

#[test]
fn menu_asks_a_host_that_has_a_clipboard_and_a_refusal_pastes_the_devices_own() {
    for open_keyboard in ["wait 0", "press action"] {
        let mut rig = memo("own");
        rig.run(open_keyboard);
        rig.run("edit select-all; edit copy; edit text-end; press menu; type \"p\"");
        assert!(!rig.handheld.device().take_paste_request());
        rig.run("host-clipboard; press menu; type \"p\"");
        assert!(rig.handheld.device().take_paste_request());
        assert!(!rig.handheld.device().take_paste_request());
        rig.run(r#"paste ""; press menu; type "p"; wait 3000; paste "+host""#);
        if open_keyboard != "wait 0" {
            taps(&mut rig, &["Done"]);
        }
        assert_eq!(rig.object(MEMO)["text"], "ownownown+host");
    }
}

#[test]
fn caret_jumps_selects_and_deletes_by_words_and_lines() {
    for (edits, expected) in [
        ("word-left", "Zoë's tea, now\nnext |line"),
        (
            "word-left word-left word-left word-left",
            "Zoë's |tea, now\nnext line",
        ),
        ("text-start word-right", "Zoë's| tea, now\nnext line"),
        ("line-start", "Zoë's tea, now\n|next line"),
        ("text-start line-end", "Zoë's tea, now|\nnext line"),
        (
            "text-start text-end word-right",
            "Zoë's tea, now\nnext line|",
        ),
        ("select-word-left select-word-left", "Zoë's tea, now\n|"),
        ("word-left select-line-start", "Zoë's tea, now\n|line"),
        ("text-start select-line-end", "|\nnext line"),
        ("text-start select-word-right", "| tea, now\nnext line"),
        ("word-left select-text-start", "|line"),
        ("line-start select-text-end", "Zoë's tea, now\n|"),
        ("delete-word-left", "Zoë's tea, now\nnext |"),
        ("select-left delete-word-left", "Zoë's tea, now\nnext lin|"),
        (
            "text-start delete-word-left delete-word-right",
            "| tea, now\nnext line",
        ),
    ] {
        for [open, close] in [["wait 0"; 2], ["press action", "edit accept"]] {
            let mut rig = memo(r"Zoë's tea, now\nnext line");
            let edits = edits.replace(' ', "; edit ");
            rig.run(&format!("{open}; edit {edits}; type \"|\"; {close}"));
            assert_eq!(rig.object(MEMO)["text"], expected, "{open}, {edits}");
        }
    }
}

#[test]
fn home_and_end_keep_to_a_wrapped_line_and_span_a_field_that_has_scrolled_sideways() {
    let mut rig = memo("the quick brown fox jumps over the lazy dog");
    rig.run(
        r#"edit text-start; edit line-end; edit line-end; edit select-line-start; edit delete"#,
    );
    assert_eq!(rig.object(MEMO)["text"], " lazy dog");
    rig.run(r#"tap 20 22; type "Abcdefghijklmnopqrstuv"; edit line-start; type "<"; edit line-end; type ">""#);
    assert_eq!(rig.object(NAME)["text"], "<Abcdefghijklmnopqrstuv>");
}

#[test]
fn accept_presses_the_default_button_from_a_field_of_several_lines() {
    assert_eq!(memo("one").run("edit accept"), [Selected(COPY)]);
}
