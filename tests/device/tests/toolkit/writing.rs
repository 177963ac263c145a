use palmetto_os::{Event, Word};

use crate::{
    fields::extras,
    gallery::{Rig, ids::MEMO},
};

const SHIFT: &str = "18,34 19,2";
const SPACE: &str = "2,18 34,20";
const BACKSPACE: &str = "34,18 2,17";
const RETURN: &str = "32,4 4,32";
const TAP: &str = "18,18 19,19";

/// Graffiti's strokes, in other proportions than the templates have.
const LETTERS: [(char, &str); 26] = [
    ('a', "4,36 17,0 30,35"),
    (
        'b',
        "6,0 6,36 6,3 16,0 25,5 22,14 12,17 26,22 27,31 18,36 8,34",
    ),
    ('c', "30,4 20,0 8,5 4,18 9,31 20,36 30,31"),
    ('d', "6,2 6,36 7,2 18,1 29,10 30,23 22,33 8,36"),
    ('e', "28,3 18,0 9,5 10,13 20,17 8,22 7,31 17,36 29,33"),
    ('f', "30,1 6,0 6,36"),
    ('g', "28,4 17,0 6,8 4,22 12,35 24,34 29,22 18,21 34,21"),
    ('h', "6,0 6,36 9,22 18,17 26,22 28,36"),
    ('i', "18,0 17,36"),
    ('j', "26,0 26,28 20,36 8,34"),
    ('k', "34,4 22,20 12,28 4,24 3,14 11,9 22,18 34,32"),
    ('l', "6,0 6,35 30,36"),
    ('m', "2,36 8,0 18,24 28,0 34,36"),
    ('n', "5,36 6,0 29,36 30,0"),
    ('o', "18,0 7,5 3,18 8,32 18,36 29,31 33,18 28,4 19,1"),
    ('p', "6,2 6,36 6,3 17,0 27,6 26,15 17,20 8,19"),
    ('q', "16,1 5,7 2,20 8,33 18,35 27,26 26,10 17,2 36,1"),
    ('r', "6,2 6,36 6,3 17,0 26,6 22,15 9,18 30,36"),
    ('s', "29,4 18,0 8,5 9,13 26,22 28,30 18,36 6,32"),
    ('t', "4,1 30,0 30,36"),
    ('u', "5,0 5,26 11,35 23,35 30,26 30,0"),
    ('v', "0,2 12,36 24,2 36,1"),
    ('w', "0,0 8,36 18,12 28,36 36,0"),
    ('x', "2,4 14,20 24,28 32,24 33,14 25,9 14,18 2,32"),
    (
        'y',
        "4,0 5,11 13,15 24,10 26,0 26,28 20,36 12,32 18,24 34,20",
    ),
    ('z', "4,0 31,1 4,35 32,36"),
];

const DIGITS: [&str; 10] = [
    LETTERS[14].1,
    LETTERS[8].1,
    "6,8 14,0 25,3 26,13 6,36 31,35",
    "7,3 17,0 26,6 23,14 14,17 27,23 26,32 16,36 6,32",
    "18,0 4,26 32,27",
    "28,0 9,1 8,15 20,14 28,22 26,32 16,36 6,32",
    "24,0 12,10 7,25 13,36 24,33 26,23 17,20 8,26",
    "4,1 30,0 14,36",
    "27,5 17,0 8,6 13,15 26,24 24,34 14,36 8,28 18,17 27,6",
    "27,4 16,0 7,7 10,16 21,16 27,5 25,36",
];

fn write(rig: &mut Rig, text: &str) {
    for character in text.chars() {
        let letter = LETTERS.iter().find(|it| it.0 == character).map(|it| it.1);
        match (character, character.to_digit(10)) {
            (_, Some(digit)) => rig.handheld.write("digits", DIGITS[digit as usize]),
            (' ', _) => rig.handheld.write("letters", SPACE),
            ('\n', _) => rig.handheld.write("letters", RETURN),
            ('^', _) => rig.handheld.write("letters", SHIFT),
            ('<', _) => rig.handheld.write("digits", BACKSPACE),
            ('*', _) => rig.handheld.write("letters", TAP),
            _ => rig.handheld.write("letters", letter.unwrap()),
        };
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
fn x_may_be_two_strokes_and_a_rising_diagonal_is_no_space() {
    let mut rig = memo_pad();
    for stroke in ["4,32 32,4", "4,4 31,32", RETURN, RETURN] {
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
