//! The second half of a double tap does nothing, every aimed tap counts, and so does input that overlaps.

use palmetto_os::embedded_graphics::geometry::Point;
use palmetto_tests::{Handheld, bots};
use proptest::prelude::*;
use serde_json::{Value, json};

fn at_a_result() -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld
        .run("tap \"Play\"\npen down 80 60\npen up\nwait 3000\npress menu\ntap \"End\"\nwait 1000");
    handheld
}

fn front(handheld: &Handheld) -> String {
    let dump = handheld.dump();
    let title = dump["alert"]["title"]
        .as_str()
        .or(dump["form"]["title"].as_str());
    title.unwrap().into()
}

/// The line that taps the thing with this text by its place. Unlike `tap "TEXT"`, it can be ignored.
fn tap_at(handheld: &mut Handheld, text: &str) -> String {
    let place = handheld.device().locate(text).expect(text);
    format!("tap {} {}", place.x, place.y)
}

/// The dump, without what only tells of the time or of past sounds.
fn situation(handheld: &Handheld) -> Value {
    let mut dump = handheld.dump();
    for field in ["ms", "guard_ms", "sound"] {
        dump[field].take();
    }
    dump
}

/// Plays Button Madness to its end as fast as a script can, and returns how many taps were lost.
fn finish_button_madness(handheld: &mut Handheld) -> usize {
    let progress = |handheld: &Handheld| {
        let state = handheld.state();
        (state["forms_done"].clone(), state["buttons_left"].clone())
    };
    let mut lost = 0;
    while bots::is_in_game(handheld) {
        let before = progress(handheld);
        handheld.run(&bots::next_move(&handheld.dump(), 0).replace("wait 110", ""));
        lost += usize::from(progress(handheld) == before);
    }
    lost
}

/// Repeats `presses` in Egg Toss, with the bar out of the eggs' way, until the game is over.
fn hammer_until_egg_toss_ends(presses: &str) -> Handheld {
    let mut handheld = Handheld::in_app("egg-toss", 0);
    handheld.run("tap \"Play\"\nwait 400\ntap 135 120\nwait 1500");
    for line in presses.lines().cycle().take(100_000) {
        if handheld.run(line).state()["phase"] == "over" {
            return handheld;
        }
    }
    panic!("the game does not end");
}

#[test]
fn second_half_of_a_double_tap_does_nothing() {
    let kept = "tap \"Play\"\nwait 3000\nfocus off\nfocus on\npress home";
    let free_draw = "tap \"Free Draw\"\ntap 40 90";
    // The app, the lines that lead to the tap, the text that is tapped, and how far down the second tap is.
    for (app, lines, text, drift) in [
        ("launcher", "", "Prefs", 0),
        ("attractor", "", "Play", 0),
        ("attractor", kept, "Resume", 0),
        ("attractor", "", "Free Draw", 0),
        ("attractor", free_draw, "Sierpinski", 5),
        (
            "attractor",
            "tap \"Free Draw\"\ntap \"Sierpinski\"",
            "Cross",
            0,
        ),
        ("egg-toss", "", "Scores", 0),
        (
            "egg-toss",
            "tap \"Play\"\npress left\nwait 3000",
            "Egg Toss",
            9,
        ),
        ("egg-toss", "press menu", "Help", 9),
        ("attractor", "tap \"Play\"\npress menu", "New", 5),
    ] {
        let after = |gap: u32, is_double: bool| {
            let mut handheld = Handheld::in_app(app, 1);
            if handheld.run(lines).dump()["app"] != app {
                handheld.restart(1).run(&format!("launch {app}"));
            }
            let place = handheld.run("wait 1000").device().locate(text);
            let Point { x, y } = place.expect(text);
            let second = match is_double {
                true => format!("tap {x} {}", y + drift),
                false => "wait 20".into(),
            };
            situation(handheld.run(&format!("tap {x} {y}\nwait {gap}\n{second}\nwait 1000")))
        };
        for gap in [0, 150, 370] {
            assert_eq!(after(gap, true), after(gap, false), "{text}, {gap} ms");
        }
    }
}

#[test]
fn tap_counts_again_after_a_fixed_time_however_many_were_ignored() {
    let mut handheld = Handheld::new(0);
    let contrast = |handheld: &Handheld| handheld.state()["contrast"].clone();
    let before = contrast(handheld.run("tap 29 73"));
    assert_eq!(contrast(handheld.run(&"tap 29 73\n".repeat(20))), before);
    assert_ne!(contrast(handheld.run("tap 29 73")), before);
}

#[test]
fn tap_elsewhere_counts_at_once() {
    let mut handheld = Handheld::new(0);
    assert_eq!(handheld.run("tap 29 73\ntap 10 28").state()["sound"], false);
}

#[test]
fn double_press_of_any_kind_answers_one_dialog_at_a_time() {
    for (first, second) in [
        ("tap 20 148", "tap 24 146"),
        ("press action", "type \"\\n\""),
        ("press action", "press action"),
    ] {
        let mut handheld = at_a_result();
        for expected in ["Your Name", "Best Ten"] {
            handheld.run(&format!("{first}\nwait 250\n{second}\nwait 900"));
            assert_eq!(front(&handheld), expected, "{first}, {second}");
        }
    }
}

#[test]
fn keys_of_the_keyboard_count_at_any_speed() {
    let mut handheld = Handheld::in_app("attractor", 1);
    let key = tap_at(handheld.run("tap \"Contest\"\nwait 400"), "a");
    handheld.run(&format!("{key}\n").repeat(4));
    let text = handheld.dump()["keyboard"]["text"].take();
    assert_eq!(text.as_str().unwrap().to_lowercase(), "aaaa");
}

#[test]
fn button_madness_loses_no_tap_and_ok_works_600_ms_after_the_last() {
    for seed in 0..4 {
        let mut handheld = Handheld::in_app("button-madness", seed);
        handheld.run("tap \"Long Game\"\nwait 400");
        assert_eq!(finish_button_madness(&mut handheld), 0);
        let ok = tap_at(handheld.run("wait 580"), "OK");
        assert!(handheld.run(&ok).dump()["alert"].is_null());
    }
}

#[test]
fn alert_that_ends_a_game_is_disabled_for_half_a_second_whatever_is_pressed() {
    let mut handheld = Handheld::in_app("button-madness", 0);
    finish_button_madness(handheld.run("tap \"Short Game\""));
    // The last hit's own tap has taken 20 ms.
    handheld.assert_golden("alert-disabled");
    let (ok, buttons) = (
        tap_at(&mut handheld, "OK"),
        handheld.dump()["alert_buttons"].take(),
    );
    assert_eq!(buttons[0]["enabled"], false);
    handheld.run(&format!("{ok}\npress right\npress action\n").repeat(7));
    handheld.run(&format!("{ok}\npress action\nwait 10"));
    assert_eq!(handheld.dump()["alert_buttons"], buttons);
    assert_eq!(
        handheld.run("wait 10").dump()["alert_buttons"][0]["enabled"],
        true
    );
    assert!(handheld.run(&ok).dump()["alert"].is_null());
}

#[test]
fn hammering_action_past_the_end_leaves_the_result_until_a_pause_or_for_a_second_and_a_half() {
    let hammer = "press right\nwait 80\npress action\nwait 80\n";
    for (way_out, lines) in [
        ("a pause", "wait 400\npress action"),
        (
            "more hammering",
            "wait 100\npress action\nwait 100\npress action",
        ),
    ] {
        let mut handheld = Handheld::in_app("button-madness", 0);
        finish_button_madness(handheld.run("tap \"Short Game\""));
        assert_eq!(front(handheld.run(&hammer.repeat(7))), "New Record");
        assert_eq!(front(handheld.run(lines)), "Button Madness", "{way_out}");
    }
}

#[test]
fn title_repeats_the_time_of_an_alert_that_was_dismissed_unread() {
    let mut handheld = Handheld::in_app("button-madness", 0);
    finish_button_madness(handheld.run("tap \"Short Game\""));
    let seconds = handheld.state()["time_ms"].as_f64().unwrap() / 1000.0;
    let form = handheld.run("tap \"OK\"").dump()["form"].to_string();
    assert!(form.contains(&format!("Your last game took {seconds:.2} s.")));
}

#[test]
fn disabled_alert_is_answered_by_its_text_and_by_home() {
    for line in ["tap \"OK\"", "press home"] {
        let mut handheld = Handheld::in_app("button-madness", 0);
        finish_button_madness(handheld.run("tap \"Short Game\""));
        assert!(handheld.run(line).dump()["alert"].is_null(), "{line}");
    }
}

#[test]
fn hammering_never_hits_the_buttons_of_the_alert_that_ends_a_game() {
    for (taps, golden) in [
        (&["20 152"][..], Some("alert-at-the-top")),
        (&["10 143"], None),
        (&["20 152", "70 145"], None),
        (&["20 152", "20 77"], Some("alert-buttons-first")),
    ] {
        let presses: String = taps
            .iter()
            .map(|at| format!("tap {at}\nwait 180\n"))
            .collect();
        let mut handheld = hammer_until_egg_toss_ends(&presses);
        let title = front(&handheld);
        assert_eq!(front(handheld.run(&presses.repeat(10))), title, "{taps:?}");
        golden.inspect(|name| handheld.assert_golden(name));
        let ok = tap_at(&mut handheld, "OK");
        assert_ne!(front(handheld.run(&ok)), title, "{taps:?}");
    }
}

#[test]
fn alert_keeps_its_buttons_off_throw_though_the_player_has_not_tapped_it_lately() {
    let handheld = hammer_until_egg_toss_ends("press action\nwait 180");
    let top = handheld.dump()["alert_buttons"][0]["bounds"][1].as_i64();
    assert!(top.unwrap() < 100);
}

#[test]
fn alert_keeps_its_buttons_off_the_place_to_which_the_pen_was_dragged() {
    for (end, is_at_bottom) in [("140 140", true), ("20 140", false)] {
        let mut handheld = Handheld::in_app("attractor", 1);
        handheld.run(&format!("tap \"Play\"\npen down 140 30\npen move {end}"));
        while bots::is_in_game(handheld.run("wait 1000")) {}
        let top = handheld.dump()["alert_buttons"][0]["bounds"][1].take();
        assert_eq!(top == 141, is_at_bottom, "{end}");
    }
}

/// The app, the lines that lead to a screen, and the buttons that then lead from each screen to the next.
const ROUNDS: [(&str, &str, &[&str]); 4] = [
    ("egg-toss", "", &["Scores", "Done"]),
    (
        "attractor",
        "",
        &["Options", "Cancel", "Free Draw", "Rule", "OK", "Done"],
    ),
    ("attractor", "", &["Scores", "Done", "Options", "OK"]),
    ("button-madness", "tap \"Short Game\"", &["OK"]),
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// The user hammers each button in a random rhythm, from the moment that its screen appears.
    #[test]
    fn aimed_tap_on_a_button_that_has_been_live_for_half_a_second_works(
        (app, lines, buttons) in prop::sample::select(&ROUNDS[..]),
        seed in 0..8u64,
        // The ticks before each tap, and the ticks for which the pen stays down.
        rhythm in prop::collection::vec((prop_oneof![0..15u64, 0..90u64], 1..15u64), 1..12),
    ) {
        let mut handheld = Handheld::in_app(app, seed);
        finish_button_madness(handheld.run(lines));
        let now = |handheld: &Handheld| handheld.dump()["ms"].as_u64().unwrap();
        let mut rhythm = rhythm.iter().cycle();
        for &text in buttons.iter().cycle().take(if lines.is_empty() { 8 } else { 1 }) {
            let (screen, shown_at) = (front(&handheld), now(&handheld));
            let Point { x, y } = handheld.device().locate(text).expect(text);
            while front(&handheld) == screen {
                let (pause, hold) = rhythm.next().unwrap();
                let age = now(handheld.run(&format!("wait {}", pause * 10))) - shown_at;
                handheld.run(&format!("pen down {x} {y}\nwait {}\npen up", hold * 10));
                prop_assert!(age < 500 || front(&handheld) != screen, "{text} after {age} ms");
            }
        }
    }
}

#[test]
fn newest_result_can_be_renamed() {
    let mut handheld = at_a_result();
    handheld.run(
        "tap \"OK\"\ntap \"Done\"\ntap \"Done\"\ntap \"Scores\"\ntap \"Rename\"\ntype \"Bo\\n\"",
    );
    handheld.restart(2).run("launch attractor");
    assert_eq!(handheld.state()["leaderboard"][0]["name"], "Bo");
}

#[test]
fn arrow_or_finger_that_comes_down_before_the_last_press_is_up_costs_no_press() {
    let mut handheld = Handheld::in_app("button-madness", 0);
    handheld.run("tap \"Short Game\"");
    let left = |handheld: &Handheld| handheld.state()["buttons_left"].as_u64().unwrap();
    let before = left(&handheld);
    handheld.run("key down action\nkey down right\nwait 20\nkey up action\nkey up right");
    assert_eq!(left(&handheld), before - 1);

    let mut handheld = Handheld::in_app("prefs", 0);
    handheld.run("pen down 10 28\npen down 140 66\npen up");
    assert_eq!(handheld.state(), json!({"contrast": 17, "sound": false}));
}

#[test]
fn finger_beside_throw_moves_the_bar() {
    let mut handheld = Handheld::in_app("egg-toss", 0);
    let device = handheld.run("tap \"Play\"").device();
    for on_field in [Point::new(42, 142), Point::new(20, 146)] {
        assert_eq!(device.aim(on_field), on_field);
    }
}

#[test]
fn finger_that_just_misses_a_control_or_the_strip_is_aimed_at_it() {
    let mut handheld = Handheld::in_app("button-madness", 0);
    let form = handheld.run("tap \"Short Game\"").dump()["form"].take();
    let mut objects = form["objects"].as_array().unwrap().iter();
    let bounds = &objects.find(|it| it["kind"] == "button").unwrap()["bounds"];
    let [left, top] = [0, 1].map(|axis| bounds[axis].as_i64().unwrap() as i32);
    let aimed = handheld.device().aim(Point::new(left - 2, top + 9));
    assert_eq!(aimed, Point::new(left, top + 9));
    handheld.run("launch attractor\ntap \"Options\"\ntap \"3D\"\ntap \"OK\"\ntap \"Play\"");
    assert_eq!(
        handheld.device().aim(Point::new(50, 147)),
        Point::new(50, 151)
    );
}
