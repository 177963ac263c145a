//! Bots that play whole games through scripts, for tests that interrupt a game and resume it.

use serde_json::Value;

use crate::Handheld;

/// The games, each with the lines that start it from its title.
pub const GAMES: [(&str, &str); 4] = [
    ("button-madness", "tap \"Short Game\""),
    ("egg-toss", "tap \"Play\""),
    ("attractor", "tap \"Play\""),
    (
        "attractor",
        "tap \"Contest\"\ntype \"class9\\n\"\ntap \"Contest\"\ntype \"club 3\\n\"\ntap \"Play\"\ntype \"Bot\\n\"",
    ),
];

/// Places one attractor and takes no time. A game of Attractor counts only once it has had an attractor.
pub const PLACE_ATTRACTOR: &str = "pen down 80 60\npen up";

/// A middling player's next move, from what `dump` tells. It leaves nothing held down.
pub fn next_move(dump: &Value, moves: u32) -> String {
    let state = &dump["state"];
    match dump["app"].as_str().unwrap_or_default() {
        "button-madness" => {
            let mut objects = dump["form"]["objects"].as_array().unwrap().iter();
            let button = objects.find(|it| it["kind"] == "button" && it["enabled"] == true);
            let corner = |axis: usize| button.unwrap()["bounds"][axis].as_i64().unwrap();
            format!("tap {} {}\nwait 110", corner(0) + 9, corner(1) + 9)
        }
        "egg-toss" => {
            let eggs = state["eggs"].as_array().unwrap().iter();
            let lowest = eggs
                .filter(|egg| egg["caught"] == false)
                .max_by_key(|egg| egg["y"].as_f64().map(|y| y as i32));
            let x = lowest.and_then(|egg| egg["x"].as_f64()).unwrap_or(60.0) as i32;
            let throw = if moves % 60 == 59 {
                "press action\n"
            } else {
                ""
            };
            // In the end it fills the air and stops trying, so that the game ends.
            match moves {
                ..150 => format!("{throw}tap {} 100\nwait 130", x + 8),
                _ => "tap 0 100\nwait 1500\npress action\npress action\npress action".into(),
            }
        }
        _ => match moves {
            0..3 => format!("tap {}", ["20 135", "80 28", "140 135"][moves as usize]),
            3 => "pen down 80 154\npen move 144 154\npen up".into(),
            4 => "tap 150 100".into(),
            9 => "key down left\nwait 400\nkey up left\npress action".into(),
            _ => "wait 1730".into(),
        },
    }
}

/// Whether a game is under way, and has not reached its last picture.
pub fn is_in_game(handheld: &Handheld) -> bool {
    let state = handheld.state();
    !matches!(state["phase"].as_str(), Some("over" | "title")) && state["ending"] != true
}
