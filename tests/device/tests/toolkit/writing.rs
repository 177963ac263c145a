use palmetto_os::{Event, Word};
use palmetto_tests::writing::{RETURN, stroke_of};

use crate::{
    fields::extras,
    gallery::{Rig, ids::MEMO},
};

fn write(rig: &mut Rig, text: &str) {
    for (pad, stroke) in text.chars().map(stroke_of) {
        rig.handheld.write(pad, stroke);
    }
}

fn memo_pad() -> Rig {
    let mut rig = extras();
    rig.run("tap 20 40; tap 20 40; tap \"Write\"");
    rig
}

fn written(text: &str) -> String {
    let mut rig = memo_pad();
    write(&mut rig, text);
    rig.dump()["keyboard"]["text"].as_str().unwrap().into()
}

#[test]
fn name_is_written_by_strokes() {
    let mut rig = Rig::new();
    rig.run("type \"k\"; tap \"Write\"");
    write(&mut rig, "jo marx<y2");
    rig.run("pen down 30 120; pen move 40 90; pen move 52 122");
    rig.handheld.assert_golden("keyboard-write");
    rig.run("pen up");
    write(&mut rig, "<");
    assert_eq!(
        rig.run("tap \"Done\""),
        [Event::Entered(Word::new("Jo Mary2"))]
    );
}

#[test]
fn every_letter_and_digit_is_read_as_a_palm_owner_writes_it() {
    let all = "abcdefghijklmnopqrstuvwxyz 0123456789\nok";
    assert_eq!(written(all), "Abcdefghijklmnopqrstuvwxyz 0123456789\nOk");
}

#[test]
fn shift_is_for_one_letter_locks_when_doubled_and_is_cancelled_by_backspace() {
    assert_eq!(written("a^bc^^de**f^g^<h"), "ABcDE.Fgh");
    assert_eq!(written("^ab"), "ab");
    assert_eq!(written("^^ab"), "AB");
}

#[test]
fn x_may_be_two_strokes() {
    let mut rig = memo_pad();
    for stroke in ["4,4 31,32", RETURN, RETURN] {
        rig.handheld.write("letters", stroke);
    }
    assert_eq!(rig.dump()["keyboard"]["text"], "X\n");
}

#[test]
fn tap_makes_the_next_stroke_a_punctuation_mark() {
    assert_eq!(written("a*\n*i*^* *c*s*o*z*8*<b**"), "A,'!-($@=&b.");
    let mut rig = memo_pad();
    write(&mut rig, "*");
    rig.handheld
        .write("letters", "8,8 16,0 26,4 26,12 17,20 17,34");
    assert_eq!(rig.dump()["keyboard"]["text"], "?");
}

#[test]
fn scribble_is_refused_in_sight_and_enters_nothing() {
    let scribbles = [
        "0,0 36,4 0,10 36,16 0,22 36,28 0,34",
        "0,18 4,0 8,36 12,0 16,36 20,0 24,36 28,0 32,36 36,0",
        "18,0 29,36 0,13 36,13 7,36 18,0",
        "0,0 36,36 0,36 36,0 0,0 36,36 0,36 36,0",
        "18,18 22,14 18,10 10,16 14,26 26,26 30,12 18,2 4,10 4,28 18,36 34,30 36,10",
    ];
    for (scribble, pad) in scribbles
        .iter()
        .flat_map(|it| [(it, "letters"), (it, "digits")])
    {
        let mut rig = memo_pad();
        let before = rig.picture();
        rig.handheld.write(pad, scribble);
        assert_eq!(rig.dump()["keyboard"]["text"], "", "{scribble} on {pad}");
        assert_ne!(rig.picture(), before);
    }
    let mut rig = memo_pad();
    write(&mut rig, "hi");
    rig.handheld
        .write("letters", scribbles[0])
        .assert_golden("keyboard-unread");
}

#[test]
fn stroke_of_any_length_or_reach_is_taken() {
    let mut rig = memo_pad();
    rig.run("pen down 40 100");
    for turn in 0..2000 {
        rig.run(&format!(
            "pen move {} {}",
            turn * 977 % 4000 - 2000,
            turn * 613 % 4000 - 2000
        ));
    }
    rig.run("pen up");
    rig.run("edit select-all; edit delete");
    write(&mut rig, "o");
    assert_eq!(rig.dump()["keyboard"]["text"], "O");
}

#[test]
fn pads_are_large_enough_and_a_finger_at_their_edge_is_not_drawn_to_a_button() {
    let mut rig = memo_pad();
    for pad in ["letters", "digits"] {
        let [x, y, width, height]: [i32; 4] =
            serde_json::from_value(rig.dump()["keyboard"][pad].take()).unwrap();
        assert!(width >= 44 && height >= 44);
        let edge = (x + 10, y + 1).into();
        assert_eq!(rig.handheld.device().aim(edge), edge);
    }
}

#[test]
fn chart_is_one_tap_away() {
    let mut rig = memo_pad();
    for (button, name) in [
        ("Chart", "letters"),
        ("0-9, space", "digits"),
        (". , ? !", "marks"),
    ] {
        rig.run(&format!("tap \"{button}\""));
        rig.handheld.assert_golden(&format!("chart-{name}"));
    }
    rig.run("tap \"Done\"; seen");
    write(&mut rig, "ok");
    rig.run("tap \"Done\"");
    assert_eq!(rig.object(MEMO)["text"], "Ok");
}

#[test]
fn last_page_is_remembered_over_a_restart() {
    let mut rig = memo_pad();
    rig.run("tap \"Done\"");
    rig.handheld.restart(1);
    rig.run("tap \"Gallery\"; type \"k\"");
    assert_eq!(rig.dump()["keyboard"]["page"], "write");
}

#[test]
fn command_stroke_runs_the_edit_menu_from_the_write_page() {
    assert_eq!(written("ab/s/cc/p/<d"), "CAbd");
}
