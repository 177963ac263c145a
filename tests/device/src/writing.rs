//! Writing on the keyboard's pads, and on the silkscreen.

use palmetto_os::silkscreen::Icon;
use serde_json::Value;

use crate::Handheld;

const SHIFT: &str = "18,34 19,2";
const SPACE: &str = "2,18 34,20";
const BACKSPACE: &str = "34,18 2,17";
/// The stroke for Return.
pub const RETURN: &str = "32,4 4,32";
const COMMAND: &str = "4,32 32,4";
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

/// The pad and the points of a stroke. Besides small letters, digits, a space and a line break, `character`
/// may be `^` for Shift, `<` for Backspace, `*` for a tap and `/` for the command stroke.
///
/// # Panics
///
/// For any other character.
pub fn stroke_of(character: char) -> (&'static str, &'static str) {
    match character {
        '0'..='9' => ("digits", DIGITS[character as usize - '0' as usize]),
        '<' => ("digits", BACKSPACE),
        ' ' => ("letters", SPACE),
        '\n' => ("letters", RETURN),
        '^' => ("letters", SHIFT),
        '*' => ("letters", TAP),
        '/' => ("letters", COMMAND),
        _ => {
            let letter = LETTERS.iter().find(|it| it.0 == character);
            ("letters", letter.expect("the character has a stroke").1)
        }
    }
}

impl Handheld {
    /// Writes on the silkscreen the [stroke of](stroke_of) each character.
    #[track_caller]
    pub fn write_text(&mut self, text: &str) -> &mut Self {
        for (part, stroke) in text.chars().map(stroke_of) {
            self.write_on_silkscreen(part, stroke);
        }
        self
    }

    /// Writes one stroke on the pad named `letters` or `digits`. `points` is a list such as `4,36
    /// 17,0`, with each coordinate from 0 to 36.
    ///
    /// # Panics
    ///
    /// If the Write page does not show, or a point is no pair of numbers.
    #[track_caller]
    pub fn write(&mut self, pad: &str, points: &str) -> &mut Self {
        self.write_within(self.dump()["keyboard"][pad].take(), points)
    }

    /// Writes one stroke in the part of the silkscreen named `letters` or `digits`. `points` is as for
    /// [`write`](Self::write).
    #[track_caller]
    pub fn write_on_silkscreen(&mut self, part: &str, points: &str) -> &mut Self {
        self.write_within(self.dump()["silkscreen"][part].take(), points)
    }

    /// Taps the middle of the silkscreen's icon that has this name in a dump.
    #[track_caller]
    pub fn tap_icon(&mut self, name: &str) -> &mut Self {
        let icon = Icon::ALL.into_iter().find(|icon| icon.name() == name);
        let middle = icon.expect("an icon has that name").bounds().center();
        self.run(&format!("tap {} {}", middle.x, middle.y))
    }

    #[track_caller]
    fn write_within(&mut self, bounds: Value, points: &str) -> &mut Self {
        let pad: [i32; 4] = serde_json::from_value(bounds).expect("the pad shows");
        let (left, top) = (pad[0] + (pad[2] - 36) / 2, pad[1] + (pad[3] - 36) / 2);
        for (index, point) in points.split_whitespace().enumerate() {
            let (x, y) = point.split_once(',').expect("a point is `x,y`");
            let [x, y] =
                [x, y].map(|number| number.parse::<i32>().expect("a point is two numbers"));
            let verb = if index == 0 { "down" } else { "move" };
            self.run(&format!("pen {verb} {} {}", left + x, top + y));
        }
        self.run("pen up")
    }
}
