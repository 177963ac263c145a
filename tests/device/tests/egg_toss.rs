//! Egg Toss on the whole device. The rules' own tests are beside them, in the games crate.

use embedded_graphics::{image::GetPixel, pixelcolor::Gray2, prelude::*, primitives::Rectangle};
use palmetto_tests::Handheld;
use serde_json::{Value, json};

const COUNTDOWN: &str = "wait 1500";

/// A game whose first egg has just been thrown.
fn playing(seed: u64) -> Handheld {
    let mut handheld = Handheld::in_app("egg-toss", seed);
    handheld.run(r#"tap "Play""#).run(COUNTDOWN);
    assert_eq!(handheld.state()["phase"], "playing");
    handheld
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn bar_middle(state: &Value) -> f64 {
    number(&state["bar"][0]) + number(&state["bar"][2]) / 2.0
}

fn eggs(state: &Value, caught: bool) -> Vec<&Value> {
    let eggs = state["eggs"].as_array().unwrap().iter();
    eggs.filter(|egg| egg["caught"] == caught).collect()
}

fn shows_text(handheld: &Handheld, text: &str) -> bool {
    let dump = handheld.dump();
    let mut objects = dump["form"]["objects"].as_array().unwrap().iter();
    objects.any(|object| object["text"] == text)
}

fn black_pixels(handheld: &Handheld, area: Rectangle) -> usize {
    let screen = handheld.screen();
    let is_black = |&point: &Point| screen.pixel(point) == Some(Gray2::BLACK);
    area.points().filter(is_black).count()
}

/// Gives the script that moves a bar toward a column for a moment.
type Steering = fn(bar: f64, goal: f64) -> String;

fn by_pen(_: f64, goal: f64) -> String {
    format!("tap {goal:.0} 120")
}

fn by_buttons(bar: f64, goal: f64) -> String {
    let key = if goal < bar { "left" } else { "right" };
    format!("key down {key}\nwait 20\nkey up {key}")
}

/// Follows the lowest egg, or keeps away from it, until the score is `score`.
fn play_to(score: i64, handheld: &mut Handheld, steering: Steering) {
    for _ in 0..2000 {
        let state = handheld.state();
        let now = state["score"].as_i64().unwrap();
        if now == score {
            return;
        }
        let lower =
            |one: &&Value, other: &&Value| number(&one["y"]).total_cmp(&number(&other["y"]));
        let x = number(&eggs(&state, false).into_iter().max_by(lower).unwrap()["x"]);
        let goal = if now < score { x } else { 0.0 };
        handheld.run(&steering(bar_middle(&state), goal));
    }
    panic!("the score never came to {score}: {}", handheld.state());
}

/// Keeps under the good eggs until `done`.
fn play_until(handheld: &mut Handheld, done: impl Fn(&Value) -> bool) {
    for _ in 0..5000 {
        let state = handheld.state();
        if done(&state) {
            return;
        }
        let mut falling = eggs(&state, false).into_iter();
        let x = number(&falling.find(|egg| egg["kind"] != "rotten").unwrap()["x"]);
        handheld.run(&format!(
            "pen down {:.0} 120\npen up\nwait 40",
            x.max(70.0).min(x + 12.0) + 3.0
        ));
    }
    panic!("it never came to that: {}", handheld.state());
}

/// Whether an egg of this kind is half-way along its flight.
fn in_mid_air(kind: &str, state: &Value) -> bool {
    let mut falling = eggs(state, false).into_iter();
    falling.any(|egg| egg["kind"] == kind && number(&egg["x"]) > 55.0 && number(&egg["y"]) < 90.0)
}

/// The last tone of the sound that was played last.
fn last_tone(handheld: &Handheld) -> Value {
    handheld.dump()["sound"]
        .as_array()
        .unwrap()
        .last()
        .unwrap()
        .clone()
}

#[test]
fn pen_alone_plays_from_the_launcher_to_game_over_and_back() {
    let mut handheld = Handheld::new(1);
    handheld.run(r#"tap "Egg Toss""#);
    handheld.assert_golden("egg-toss-title");
    handheld.run(r#"tap "Play""#);
    handheld.assert_golden("egg-toss-countdown");
    handheld.run(COUNTDOWN);
    play_to(3, &mut handheld, by_pen);
    handheld.run("wait 150").assert_golden("egg-toss-catch");
    play_to(2, &mut handheld, by_pen);
    handheld.run("wait 300").assert_golden("egg-toss-splat");
    play_to(-1, &mut handheld, by_pen);
    assert_eq!(handheld.state()["phase"], "over");
    handheld.assert_golden("egg-toss-new-record");
    handheld.run("wait 400\ntap \"OK\"\ntap \"Done\"");
    let best = &handheld.state()["leaderboard"][0];
    assert_eq!(best["values"], json!([3, 1]));
    let state = handheld.run(r#"tap "Done""#).state();
    assert_eq!(
        (&state["phase"], &state["score"], &state["eggs"]),
        (&json!("title"), &json!(0), &json!([]))
    );
    assert!(shows_text(&handheld, "Record: 3"));
    handheld.assert_golden("egg-toss-title-record");
}

#[test]
fn buttons_alone_play_from_the_launcher_to_game_over_and_back() {
    let mut handheld = Handheld::new(2);
    handheld.run("press right\npress right\npress action");
    assert_eq!(handheld.dump()["app"], "egg-toss");
    handheld.run("wait 400\npress action").run(COUNTDOWN);
    play_to(3, &mut handheld, by_buttons);
    play_to(-1, &mut handheld, by_buttons);
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    handheld.run("wait 500\npress action\nwait 400\npress action\npress right\npress action");
    assert_eq!(handheld.state()["phase"], "title");
    handheld.run("press home");
    assert_eq!(handheld.dump()["app"], "launcher");
}

#[test]
fn arrows_move_the_bar_while_held_and_the_pen_moves_it_no_faster() {
    let moved_by = |script: &str| bar_middle(&playing(0).run(script).state()) - 80.0;
    assert_eq!(moved_by("key down left\nwait 200"), -30.0);
    assert_eq!(
        moved_by("key down right\nwait 200\nkey up right\nwait 200"),
        30.0
    );
    assert_eq!(moved_by("pen down 159 100\nwait 200"), 30.0);
    assert_eq!(moved_by("pen down 159 100\nkey down right\nwait 200"), 30.0);
    assert_eq!(
        moved_by("pen down 159 100\npen move 70 100\nwait 200"),
        -10.0
    );
}

#[test]
fn arrow_takes_over_from_the_pen() {
    let mut handheld = playing(0);
    handheld.run("tap 159 100\npress left");
    let before = bar_middle(&handheld.state());
    assert_eq!(bar_middle(&handheld.run("wait 200").state()), before);
}

#[test]
fn a_caught_egg_looks_different() {
    let mut handheld = playing(1);
    play_to(1, &mut handheld, by_pen);
    let state = handheld.run("wait 700").state();
    let outline = |caught| {
        let egg = eggs(&state, caught)[0];
        let center = Point::new(number(&egg["x"]) as i32, number(&egg["y"]) as i32);
        black_pixels(&handheld, Rectangle::with_center(center, Size::new(11, 13)))
    };
    assert!(outline(false) > 20);
    assert_eq!(outline(true), 0);
}

#[test]
fn the_score_is_always_on_screen() {
    let mut handheld = Handheld::in_app("egg-toss", 3);
    assert_eq!(handheld.run(r#"tap "Play""#).state()["phase"], "ready");
    assert!(shows_text(&handheld, "Score 0"));
    handheld.run(COUNTDOWN);
    for score in [1, 0, -1] {
        play_to(score, &mut handheld, by_pen);
        assert!(shows_text(&handheld, &format!("Score {score}")));
    }
}

#[test]
fn each_press_throws_at_once_and_key_repeat_does_not() {
    let mut handheld = playing(4);
    assert_eq!(
        eggs(&handheld.run("key down action").state(), false).len(),
        2
    );
    handheld.run("wait 600\nkey down action\nkey down action\nkey up action");
    assert_eq!(eggs(&handheld.state(), false).len(), 2);
}

#[test]
fn a_press_with_the_air_full_is_visibly_refused() {
    let basket = Rectangle::new(Point::new(45, 147), Size::new(51, 11));
    let mut handheld = playing(4);
    handheld.run(&"wait 120\npress action\n".repeat(7));
    assert_eq!(black_pixels(&handheld, basket), 0);
    handheld.run("press action");
    assert_eq!(eggs(&handheld.state(), false).len(), 8);
    assert!(black_pixels(&handheld, basket) > 300);
    handheld.assert_golden("egg-toss-air-full");
}

#[test]
fn the_pen_throws_while_the_bar_goes_on() {
    let mut handheld = playing(5);
    let state = handheld.run("tap 130 100\ntap \"Throw\"\nwait 500").state();
    assert_eq!((eggs(&state, false).len(), bar_middle(&state)), (2, 130.0));
}

#[test]
fn the_record_is_the_highest_score_reached_and_survives_a_restart() {
    let mut handheld = playing(6);
    play_to(2, &mut handheld, by_pen);
    play_to(-1, &mut handheld, by_pen);
    handheld.restart(7).run("tap \"Egg Toss\"\ntap \"Cancel\"");
    assert_eq!(handheld.state()["record"], 2);
    handheld.run(r#"tap "Play""#).run(COUNTDOWN);
    play_to(1, &mut handheld, by_pen);
    play_to(-1, &mut handheld, by_pen);
    assert_eq!(handheld.state()["record"], 2);
    handheld.assert_golden("egg-toss-game-over");
}

#[test]
fn game_is_saved_at_a_pause_and_its_record_is_announced_at_the_end() {
    let mut handheld = playing(6);
    play_to(1, &mut handheld, by_pen);
    assert_eq!(handheld.saves(), 0);
    handheld.run("focus off");
    assert_eq!(handheld.saves(), 1);
    handheld.run("focus on\npress menu\ntap \"End\"");
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    handheld.restart(0).run(r#"tap "Egg Toss""#);
    assert_eq!(handheld.state()["record"], 1);
}

#[test]
fn every_pause_holds_the_game_and_ends_with_a_countdown() {
    for (away, back) in [
        ("press menu", "press menu"),
        ("tap 20 5\ntap \"Pause\"", r#"tap "Resume""#),
        ("press home", r#"tap "Egg Toss""#),
        ("focus off", "focus on"),
    ] {
        let mut handheld = playing(8);
        let mut before = handheld.run("wait 500").state();
        before["phase"] = json!("ready");
        handheld.run(away).run("wait 5000").run(back);
        handheld.run("press action\npress left\nwait 1400");
        assert_eq!(handheld.state(), before, "after {away}");
        let after = handheld.run("wait 100").state();
        assert_eq!(after["phase"], "playing");
        assert_ne!(after["eggs"], before["eggs"]);
    }
}

#[test]
fn pause_and_help_look_right() {
    let mut handheld = playing(8);
    handheld.run("wait 500\nfocus off");
    assert_eq!(handheld.state()["phase"], "paused");
    handheld.assert_golden("egg-toss-paused");
    handheld.run("focus on\npress menu\ntap \"Help\"\ntap \"Instructions\"");
    handheld.assert_golden("egg-toss-instructions");
    handheld.run("tap \"Done\"\npress menu\ntap \"Help\"\ntap \"About\"");
    handheld.assert_golden("egg-toss-about");
}

/// `Handheld::run` makes the assertion: after each line, it compares the screen with a full redraw.
#[test]
fn crowded_air_leaves_no_stale_pixels() {
    let mut handheld = playing(9);
    play_until(&mut handheld, |state| state["level"] == 6);
    for frame in 0..3000 {
        if handheld.state()["phase"] == "over" {
            return;
        }
        handheld
            .run("press action")
            .run(&format!("pen down {} 90", frame * 2 % 160));
    }
    panic!("hammering Action never lost the game");
}

#[test]
fn levels_are_announced_and_bring_eggs_that_look_different() {
    let mut handheld = playing(1);
    play_until(&mut handheld, |state| state["level"] == 2);
    assert!(shows_text(&handheld, "Level 2"));
    handheld.run("wait 200").assert_golden("egg-toss-level");
    for kind in ["golden", "rotten"] {
        play_until(&mut handheld, |state| in_mid_air(kind, state));
        handheld.assert_golden(&format!("egg-toss-{kind}"));
    }
}

#[test]
fn egg_cracks_before_it_spreads() {
    let mut handheld = playing(1);
    play_to(1, &mut handheld, by_pen);
    play_to(0, &mut handheld, by_pen);
    handheld.assert_golden("egg-toss-crack");
}

#[test]
fn each_event_has_its_own_sound_which_the_hens_throw_does_not_drown() {
    let mut handheld = playing(1);
    let mut sounds = vec![last_tone(&handheld)];
    for score in [1, 0] {
        play_to(score, &mut handheld, by_pen);
        sounds.push(last_tone(&handheld));
    }
    play_until(&mut handheld, |state| state["level"] == 2);
    sounds.push(last_tone(&handheld));
    play_until(&mut handheld, |state| in_mid_air("golden", state));
    play_until(&mut handheld, |state| {
        eggs(state, true).iter().any(|egg| egg["kind"] == "golden")
    });
    sounds.push(last_tone(&handheld));
    play_until(&mut handheld, |state| in_mid_air("rotten", state));
    while let Some(egg) =
        (eggs(&handheld.state(), false).iter()).find(|egg| egg["kind"] == "rotten")
    {
        handheld.run(&by_pen(0.0, number(&egg["x"])));
    }
    sounds.push(last_tone(&handheld));
    handheld.assert_golden("egg-toss-rotten-caught");
    for (index, tone) in sounds.iter().enumerate() {
        assert!(!sounds[..index].contains(tone), "sound {index}");
    }
}

#[test]
fn clearing_the_leaderboard_clears_the_record() {
    let mut handheld = playing(6);
    play_to(1, &mut handheld, by_pen);
    play_to(-1, &mut handheld, by_pen);
    handheld
        .restart(0)
        .run("tap \"Egg Toss\"\ntap \"Cancel\"\ntap \"Scores\"\ntap \"Clear\"");
    assert_eq!(handheld.state()["record"], 1);
    handheld.run("tap \"Erase\"\ntap \"Done\"");
    assert!(shows_text(&handheld, "Record: not yet"));
}
