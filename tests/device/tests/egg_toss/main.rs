//! Egg Toss on the whole device. The rules' own tests are beside them, in the games crate.

mod hints;
mod journey;

use std::collections::{BTreeSet, HashMap};

use embedded_graphics::{image::GetPixel, pixelcolor::Gray2, prelude::*, primitives::Rectangle};
use palmetto_tests::Handheld;
use serde_json::{Value, json};

/// The first move, which leaves the bar where it is, and the countdown that follows.
const COUNTDOWN: &str = "pen down 80 60\npen up\nwait 1500";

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

/// Follows the lowest egg, or keeps away from it, until the score is `score` or the game is over.
fn play_to(score: i64, handheld: &mut Handheld, steering: Steering) {
    let mut player = Catcher::default();
    for _ in 0..5000 {
        let state = handheld.state();
        let now = state["score"].as_i64().unwrap();
        if now == score || (score < 0 && now < 0) {
            return;
        }
        let x = player.next_landing(handheld).unwrap_or(80.0);
        let goal = match (now < score, x < 80.0) {
            (true, _) => x,
            (false, true) => 159.0,
            (false, false) => 0.0,
        };
        handheld.run(&steering(bar_middle(&state), goal));
    }
    panic!("the score never came to {score}: {}", handheld.state());
}

/// Works out where eggs will land from the places that `dump` gives.
#[derive(Default)]
struct Catcher {
    /// The time, x and y at which each egg was first seen, and seen next.
    sightings: HashMap<u64, Vec<[f64; 3]>>,
}

impl Catcher {
    /// The column at which the next good egg will land, if that can be told yet.
    fn next_landing(&mut self, handheld: &Handheld) -> Option<f64> {
        let dump = handheld.dump();
        let good = eggs(&dump["state"], false).into_iter();
        let landings = good
            .filter(|egg| egg["kind"] != "rotten")
            .filter_map(|egg| {
                let seen = self
                    .sightings
                    .entry(egg["id"].as_u64().unwrap())
                    .or_default();
                let now = [&dump["ms"], &egg["x"], &egg["y"]].map(number);
                if seen.len() < 3 && seen.last().is_none_or(|last| last[1] != now[1]) {
                    seen.push(now);
                }
                let &[[t0, x0, y0], [t1, _, y1], [t2, x2, y2]] = &seen[..] else {
                    return None;
                };
                let slope = (y2 - y1) / (t2 - t1);
                let curve = (slope - (y1 - y0) / (t1 - t0)) / (t2 - t0);
                let speed = slope + curve * (t2 - t1);
                let left =
                    ((speed * speed + 4.0 * curve * (128.0 - y2)).sqrt() - speed) / (2.0 * curve);
                Some((t2 + left, x2 + left * (x2 - x0) / (t2 - t0)))
            });
        let next = landings.min_by(|one, other| one.0.total_cmp(&other.0));
        next.map(|(_, x)| x.clamp(0.0, 159.0))
    }
}

/// Catches the good eggs until `done`.
fn play_until(handheld: &mut Handheld, mut done: impl FnMut(&Handheld, &Value) -> bool) {
    let mut player = Catcher::default();
    loop {
        let state = handheld.state();
        if done(handheld, &state) {
            return;
        }
        assert_ne!(state["phase"], "over", "it never came to that: {state}");
        let goal = player.next_landing(handheld).unwrap_or(85.0);
        handheld.run(&format!("pen down {goal:.0} 120\npen up\nwait 50"));
    }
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
    handheld.assert_golden("egg-toss-waiting");
    handheld
        .run("tap 60 60\nwait 600")
        .assert_golden("egg-toss-countdown");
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
    handheld.run("wait 400\npress action\nwait 400\npress left\nwait 1500");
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
    for score in [1, 2, 3, 2, 1, 0, -1] {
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
    let count = Rectangle::new(Point::new(45, 147), Size::new(51, 11));
    let mut handheld = playing(4);
    handheld.run(&"wait 120\npress action\n".repeat(7));
    assert!(black_pixels(&handheld, count) < 150);
    handheld.run("press action");
    assert_eq!(eggs(&handheld.state(), false).len(), 8);
    assert!(black_pixels(&handheld, count) > 300);
    handheld.assert_golden("egg-toss-air-full");
}

#[test]
fn the_pen_throws_while_the_bar_goes_on() {
    let mut handheld = playing(5);
    let state = handheld.run("tap 110 100\ntap \"Throw\"\nwait 500").state();
    assert_eq!((eggs(&state, false).len(), bar_middle(&state)), (2, 110.0));
}

#[test]
fn the_record_is_the_highest_score_reached_and_survives_a_restart() {
    let mut handheld = playing(6);
    play_to(5, &mut handheld, by_pen);
    play_to(-1, &mut handheld, by_pen);
    handheld.restart(7).run("tap \"Egg Toss\"\ntap \"Cancel\"");
    assert_eq!(handheld.state()["record"], 5);
    handheld.run(r#"tap "Play""#).run(COUNTDOWN);
    play_to(1, &mut handheld, by_pen);
    play_to(-1, &mut handheld, by_pen);
    assert_eq!(handheld.state()["record"], 5);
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
        (before["phase"], before["news"]) = (json!("ready"), json!("Get ready... 1"));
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
    play_until(&mut handheld, |_, state| state["place"] == "woods");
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
fn levels_are_announced_and_each_kind_of_egg_looks_different() {
    let mut handheld = playing(1);
    play_until(&mut handheld, |_, state| state["level"] == 2);
    assert!(shows_text(&handheld, "Level 2"));
    play_until(&mut handheld, |_, state| {
        state["news"] == "Level 3: misses cost x3"
    });
    handheld.assert_golden("egg-toss-level");
    for kind in ["golden", "rotten", "spotted"] {
        play_until(&mut handheld, |_, state| in_mid_air(kind, state));
        handheld.assert_golden(&format!("egg-toss-{kind}"));
    }
}

#[test]
fn egg_cracks_before_it_spreads() {
    let mut handheld = playing(1);
    play_to(3, &mut handheld, by_pen);
    play_to(2, &mut handheld, by_pen);
    handheld.assert_golden("egg-toss-crack");
}

#[test]
fn each_event_has_its_own_sound_which_the_birds_throw_does_not_drown() {
    let mut handheld = playing(1);
    let mut sounds = vec![last_tone(&handheld)];
    for score in [3, 2] {
        play_to(score, &mut handheld, by_pen);
        sounds.push(last_tone(&handheld));
    }
    play_until(&mut handheld, |_, state| state["place"] == "pond");
    sounds.push(last_tone(&handheld));
    play_until(&mut handheld, |_, state| state["level"] == 2);
    sounds.push(last_tone(&handheld));
    play_until(&mut handheld, |_, state| in_mid_air("golden", state));
    play_until(&mut handheld, |_, state| {
        eggs(state, true).iter().any(|egg| egg["kind"] == "golden")
    });
    sounds.push(last_tone(&handheld));
    play_until(&mut handheld, |_, state| in_mid_air("rotten", state));
    // The rotten egg may be out of reach, and then a later one will do.
    while !handheld.dump()["sound"].to_string().contains("494") {
        let state = handheld.state();
        match eggs(&state, false)
            .iter()
            .find(|egg| egg["kind"] == "rotten")
        {
            Some(egg) => drop(handheld.run(&by_pen(0.0, number(&egg["x"])))),
            None => play_until(&mut handheld, |_, state| in_mid_air("rotten", state)),
        }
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
    assert_eq!(handheld.state()["record"], 3);
    handheld.run("tap \"Erase\"\ntap \"Done\"");
    assert!(shows_text(&handheld, "Record: not yet"));
}

#[test]
fn eggs_that_fall_on_a_bar_that_is_left_alone_set_no_record() {
    let mut handheld = playing(1);
    let dump = handheld.run("wait 120000").dump();
    assert!(number(&dump["state"]["top_score"]) >= 3.0);
    assert_eq!(dump["alert"]["title"], "Game Over");
    let message = dump["alert"]["message"].as_str().unwrap();
    assert!(message.starts_with("No moves, so no record."), "{message}");
    assert_eq!(dump["state"]["record"], 0);
    assert_eq!(dump["state"]["leaderboard"], json!([]));
}
