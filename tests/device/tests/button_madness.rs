//! Button Madness, played on the whole device.

use palmetto_tests::Handheld;
use serde_json::Value;

fn objects(handheld: &Handheld, kind: &str) -> Vec<Value> {
    let mut objects = handheld.dump()["form"]["objects"]
        .as_array()
        .unwrap()
        .clone();
    objects.retain(|object| object["kind"] == kind);
    objects
}

fn labels(handheld: &Handheld) -> Vec<String> {
    objects(handheld, "label")
        .iter()
        .map(|label| label["text"].as_str().unwrap().into())
        .collect()
}

fn live_buttons(handheld: &Handheld) -> Vec<Value> {
    objects(handheld, "button")
        .into_iter()
        .filter(|button| button["enabled"] == true)
        .collect()
}

fn tap(handheld: &mut Handheld, button: &Value) {
    let corner = |axis: usize| button["bounds"][axis].as_i64().unwrap() + 9;
    handheld.run(&format!("tap {} {}", corner(0), corner(1)));
}

/// Taps until `forms` are done, waiting before each tap. Gives the number of taps.
fn play_until(handheld: &mut Handheld, forms: u64, wait_ms: u64) -> u64 {
    let mut taps = 0;
    while handheld.state()["forms_done"] != forms {
        handheld.run(&format!("wait {wait_ms}"));
        let button = live_buttons(handheld).remove(0);
        tap(handheld, &button);
        taps += 1;
    }
    taps
}

fn started(length: &str, seed: u64) -> Handheld {
    let mut handheld = Handheld::new(seed);
    handheld.run(&format!("tap \"Button Madness\"\ntap \"{length} Game\""));
    handheld
}

fn seconds(ms: u64) -> String {
    format!("{}.{:02} s", ms / 1000, ms % 1000 / 10)
}

#[test]
fn title_shows_the_picture_both_buttons_and_the_fastest_times() {
    let mut handheld = Handheld::in_app("button-madness", 1);
    assert_eq!(objects(&handheld, "formbitmap").len(), 1);
    let buttons: Vec<_> = live_buttons(&handheld)
        .iter()
        .map(|it| it["text"].clone())
        .collect();
    assert_eq!(buttons, ["Short Game", "Long Game"]);
    handheld.assert_golden("button-madness-title");

    handheld.run("tap \"Short Game\"");
    let taps = play_until(&mut handheld, 10, 380);
    handheld.assert_golden("button-madness-record");
    handheld.run("tap \"OK\"");
    assert!(labels(&handheld).contains(&seconds(taps * 400)));
    handheld.assert_golden("button-madness-title-with-record");
}

#[test]
fn short_game_is_ten_forms_and_long_game_twenty() {
    for (length, forms) in [("Short", 10), ("Long", 20)] {
        let mut handheld = started(length, 2);
        play_until(&mut handheld, forms - 1, 0);
        assert_eq!(handheld.state()["phase"], "playing");
        play_until(&mut handheld, forms, 0);
        assert_eq!(handheld.state()["phase"], "over");
    }
}

#[test]
fn five_types_of_form_look_right() {
    let (mut handheld, mut seen) = (started("Long", 3), Vec::new());
    for done in 1..20 {
        let title = handheld.dump()["form"]["title"]
            .as_str()
            .unwrap()
            .to_lowercase();
        if !seen.contains(&title) {
            handheld.run("wait 200");
            handheld.assert_golden(&format!("button-madness-{title}"));
            seen.push(title);
        }
        play_until(&mut handheld, done, 0);
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn form_counts_its_buttons_and_a_tapped_one_goes_and_counts_once() {
    let mut handheld = started("Short", 4);
    let buttons = live_buttons(&handheld);
    assert!(labels(&handheld).contains(&format!("Buttons left: {}", buttons.len())));
    handheld.run("wait 200");
    for _ in 0..2 {
        tap(&mut handheld, &buttons[0]);
        assert_eq!(live_buttons(&handheld), buttons[1..]);
        assert!(labels(&handheld).contains(&format!("Buttons left: {}", buttons.len() - 1)));
        handheld.assert_golden("button-madness-tapped");
    }
}

#[test]
fn next_form_comes_at_once_and_differs_even_when_its_type_repeats() {
    let (mut handheld, mut repeats) = (started("Long", 5), 0);
    for done in 1..20 {
        let before = handheld.dump();
        play_until(&mut handheld, done, 0);
        let after = handheld.dump();
        assert!(live_buttons(&handheld).len() >= 2);
        assert!(labels(&handheld).contains(&format!("{} of 20", done + 1)));
        assert_ne!(before["screen"], after["screen"]);
        repeats += u32::from(before["form"]["id"] == after["form"]["id"]);
    }
    assert!(repeats > 0, "this seed should repeat a type");
}

#[test]
fn alert_gives_the_time_without_pauses_in_which_the_buttons_are_hidden() {
    let mut handheld = started("Short", 6);
    let mut taps = play_until(&mut handheld, 4, 110);
    for (pause, resume) in [
        ("focus off", "focus on"),
        ("key down menu\nkey up menu", "key down menu\nkey up menu"),
        (
            "key down menu\nkey up menu\ntype \"p\"",
            "key down action\nkey up action",
        ),
    ] {
        handheld.run(&format!("{pause}\nwait 7000"));
        assert_eq!(handheld.state()["phase"], "paused");
        assert!(objects(&handheld, "button").is_empty());
        handheld.run(resume);
    }
    taps += play_until(&mut handheld, 10, 110);

    let alert = handheld.dump()["alert"].clone();
    assert_eq!(alert["kind"], "information");
    assert!(
        alert["message"]
            .as_str()
            .unwrap()
            .contains(&seconds(taps * 130)),
        "{alert}"
    );
}

#[test]
fn fastest_times_are_kept_apart_and_survive_a_restart() {
    let mut handheld = started("Short", 7);
    let fast = play_until(&mut handheld, 10, 80) * 100;
    assert_eq!(
        handheld.saves(),
        1,
        "the result is saved before its alert is answered"
    );
    handheld.run("tap \"OK\"\ntap \"Short Game\"");
    play_until(&mut handheld, 10, 500);
    handheld.assert_golden("button-madness-finished");
    handheld.run("tap \"OK\"\ntap \"Long Game\"");
    let long = play_until(&mut handheld, 20, 0) * 20;
    handheld.run("tap \"OK\"");
    assert_eq!(handheld.state()["phase"], "title");

    handheld.restart(8);
    handheld.run("tap \"Button Madness\"");
    assert_eq!(handheld.state()["best_short_ms"], fast);
    assert_eq!(handheld.state()["best_long_ms"], long);
    handheld.run("tap \"Short Game\"");
    let faster = play_until(&mut handheld, 10, 0) * 20;
    assert_eq!(handheld.state()["best_short_ms"], faster);
}

#[test]
fn game_waits_while_another_app_is_in_front() {
    let mut handheld = started("Short", 9);
    play_until(&mut handheld, 3, 0);
    let button = live_buttons(&handheld).remove(0);
    tap(&mut handheld, &button);
    handheld.run("wait 200");
    let before = handheld.dump()["screen"].clone();
    handheld.run("press home\ntap \"Egg Toss\"\nwait 60000\npress home\ntap \"Button Madness\"");
    assert_eq!(handheld.dump()["screen"], before);
    play_until(&mut handheld, 10, 0);
    assert!(handheld.state()["best_short_ms"].as_u64().unwrap() < 2000);
}

#[test]
fn whole_game_is_played_by_buttons_alone() {
    let mut handheld = Handheld::new(10);
    handheld.run("press action\nwait 400\npress action");
    for arrow in ["right", "right", "down", "left", "down", "up", "left"]
        .iter()
        .cycle()
        .take(400)
    {
        if handheld.state()["phase"] == "playing" {
            handheld.run(&format!("press {arrow}\npress action"));
        }
    }
    assert_eq!(handheld.state()["phase"], "over");
    handheld.run("press action\npress right\nwait 200\npress action");
    assert_eq!(
        handheld.dump()["alert"]["title"],
        "New Record",
        "the time must be seen"
    );
    handheld.run("wait 500\npress action");
    assert_eq!(handheld.state()["phase"], "title");
    handheld.run("press home");
    assert_eq!(handheld.dump()["app"], "launcher");
}

#[test]
fn menu_pauses_restarts_and_ends_a_game_and_gives_help() {
    let mut handheld = started("Long", 11);
    play_until(&mut handheld, 2, 100);
    handheld.run("tap 10 5");
    handheld.assert_golden("button-madness-menu");
    handheld.run("tap \"Pause\"");
    handheld.assert_golden("button-madness-paused");
    handheld.run("tap \"Resume\"\npress menu\ntap \"New\"");
    assert!(labels(&handheld).contains(&"1 of 20".into()));
    handheld.run("press menu\ntap \"End\"");
    assert_eq!(handheld.state()["phase"], "title");
    assert!(handheld.state()["best_long_ms"].is_null());

    handheld.run("press menu\ntap \"Help\"\ntap \"Instructions\"");
    handheld.assert_golden("button-madness-instructions");
    handheld.run("tap \"Done\"\npress menu\ntap \"Help\"\ntap \"About\"");
    assert!(labels(&handheld).contains(&format!("Version {}", env!("CARGO_PKG_VERSION"))));
    handheld.assert_golden("button-madness-about");
}
