//! Attractor on the whole device.

mod boards;
mod ending;
mod feedback;
mod long;
mod moves;
mod options;
mod three_d;
mod traps;

use embedded_graphics::{image::GetPixel, prelude::*};
use palmetto_tests::Handheld;
use serde_json::{Value, json};

const BLACK: u8 = 0;
const DARK: u8 = 1;
const LIGHT: u8 = 2;
const WHITE: u8 = 3;

const TRIANGLE: &str = "tap 80 22 \n tap 152 142 \n tap 8 142";
const CORNERS: &str = "tap 3 18 \n tap 156 18 \n tap 156 156 \n tap 3 156";

const SEED_OPTION: &str = "First tap sets the seed point";

/// A device at Attractor's title, after each of `options` has been tapped in the options dialog.
fn with_options(seed: u64, options: &[&str]) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", seed);
    for control in [&["Options"], options, &["OK"]].concat() {
        handheld.run(&format!("tap {control:?}"));
    }
    handheld
}

fn playing(seed: u64) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", seed);
    handheld.run(r#"tap "Play""#);
    handheld
}

fn shade(handheld: &Handheld, x: i32, y: i32) -> u8 {
    handheld.screen().pixel(Point::new(x, y)).unwrap().luma()
}

/// How many pixels of a rectangle have this gray.
fn count(handheld: &Handheld, [x, y, width, height]: [i32; 4], gray: u8) -> usize {
    let screen = handheld.screen();
    let points = (y..y + height).flat_map(|y| (x..x + width).map(move |x| Point::new(x, y)));
    points
        .filter(|&point| screen.pixel(point).unwrap().luma() == gray)
        .count()
}

/// The pixel of the newest point.
fn newest(state: &Value) -> (i32, i32) {
    let axis = |axis: usize| state["point"][axis].as_f64().unwrap().round() as i32;
    (axis(0), axis(1))
}

/// Plays on until `done`, with `upkeep` every 40 seconds to keep the attractors alive.
#[track_caller]
fn play_until(handheld: &mut Handheld, upkeep: &str, done: impl Fn(&Value) -> bool) {
    let period = |state: &Value| state["time_ms"].as_u64().unwrap() / 40_000;
    let mut state = handheld.state();
    while !done(&state) {
        assert_eq!(state["phase"], "playing");
        let before = period(&state);
        state = handheld.run("wait 100").state();
        if period(&state) != before && state["phase"] == "playing" {
            handheld.run(upkeep);
        }
    }
}

fn earn_a_move(handheld: &mut Handheld) {
    while handheld.state()["moves"] == 0 {
        assert_eq!(handheld.state()["phase"], "playing");
        long::play_carefully(handheld);
    }
}

fn is_over(state: &Value) -> bool {
    state["phase"] == "over"
}

fn has(state: &Value, list: &str) -> bool {
    state[list] != json!([])
}

#[test]
fn a_game_by_pen_ends_with_time_and_highest_score_and_its_record_survives_a_restart() {
    let mut handheld = Handheld::new(1);
    handheld
        .run(r#"tap "Attractor""#)
        .assert_golden("attractor-title");
    handheld
        .run(r#"tap "Play""#)
        .assert_golden("attractor-start");
    play_until(handheld.run(TRIANGLE), "", is_over);
    handheld.assert_golden("attractor-record");

    let result = handheld.state();
    let (seconds, highest) = (
        result["time_ms"].as_u64().unwrap() / 1000,
        &result["highest_score"],
    );
    assert!(result["score"] == 0 && seconds > 60 && highest.as_u64() > Some(750));
    let message = format!(
        "Game over.\nTime: {}:{:02}\nHighest score: {highest}\nThat is the best yet!",
        seconds / 60,
        seconds % 60
    );
    assert_eq!(handheld.dump()["alert"]["message"], message);
    handheld.run("tap \"OK\" \n type \"Ada\" \n tap \"Done\" \n wait 3000");
    handheld.assert_golden("attractor-board");
    assert_eq!(handheld.run(r#"tap "Done""#).state()["phase"], "title");

    handheld.restart(2).run(r#"tap "Attractor""#);
    handheld.assert_golden("attractor-title-with-record");
    handheld
        .run("tap \"Play\" \n wait 60000")
        .assert_golden("attractor-over");
    assert_eq!(handheld.state()["record_ms"], result["time_ms"]);
    assert_eq!(handheld.state()["record_score"], *highest);
    assert_eq!(
        handheld.run("tap \"OK\" \n press home").dump()["app"],
        "launcher"
    );
}

#[test]
fn a_game_can_be_played_by_buttons_alone() {
    let mut handheld = Handheld::new(1);
    handheld.run("press right \n press right \n press right \n press action");
    handheld.run("wait 400 \n press action");
    assert_eq!(handheld.dump()["app"], "attractor");
    handheld.run("press left \n press up \n press up \n press action");
    assert_eq!(handheld.state()["attractors"], json!([[79, 85]]));

    let glide = |key, millis| format!("key down {key} \n wait {millis} \n key up {key}");
    handheld.run("key down action").run(&glide("up", 1000));
    assert_eq!(handheld.state()["attractors"], json!([[79, 85]]));
    handheld.run("key up action");
    assert_eq!(handheld.state()["attractors"], json!([[79, 18]]));

    handheld
        .run(&glide("down", 1050))
        .run(&glide("left", 1000))
        .run("press action");
    handheld.run(&glide("right", 1200)).run("key down action");
    handheld.assert_golden("attractor-crosshair");
    assert!(handheld.run("key up action").state()["area"].as_f64() > Some(8000.0));

    play_until(&mut handheld, "", is_over);
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    assert_eq!(handheld.run("press home").dump()["app"], "launcher");
}

#[test]
fn a_faint_fractal_follows_the_pen_and_stays_when_it_lifts() {
    let mut handheld = playing(1);
    handheld.run("tap 80 22 \n tap 152 142 \n pen down 60 100 \n pen move 8 142");
    let (corner, hole) = ([24, 122, 30, 18], [70, 90, 20, 20]);
    let previewed = count(&handheld, corner, LIGHT);
    assert!(previewed > 100);
    assert_eq!(count(&handheld, hole, LIGHT), 0);
    assert_eq!(
        handheld.state()["attractors"],
        json!([[80, 22], [152, 142]])
    );
    handheld.assert_golden("attractor-preview");
    handheld.run("pen up");
    assert_eq!(count(&handheld, corner, LIGHT), previewed);
    assert_eq!(handheld.state()["attractors"][2], json!([8, 142]));
}

#[test]
fn the_meter_empties_with_a_warning_and_the_eleventh_placement_is_seen_to_be_refused() {
    let mut handheld = playing(1);
    for placed in 0..10 {
        if placed < 7 {
            assert_eq!(count(&handheld, [60, 0, 28, 12], BLACK), 12 * (10 - placed));
        } else {
            let notice = count(&handheld, [20, 147, 120, 13], BLACK);
            assert!(notice > 1000, "the player is warned");
        }
        if placed == 8 {
            handheld.assert_golden("attractor-few-placements");
            assert_eq!(handheld.state()["next_placement_ms"], 60_000);
        }
        handheld.run(&format!(
            "tap {} {}",
            10 + 15 * placed,
            30 + placed % 2 * 100
        ));
    }
    let before = handheld.state()["attractors"].take();
    handheld.run("tap 80 80");
    assert_eq!(handheld.state()["attractors"], before);
    assert_eq!(
        [shade(&handheld, 77, 77), shade(&handheld, 83, 77)],
        [BLACK; 2]
    );
    handheld.assert_golden("attractor-refused");
}

#[test]
fn a_stroke_that_leaves_the_field_ends_at_its_edge() {
    let mut handheld = playing(1);
    handheld.run("pen down 80 80 \n pen move 159 0 \n pen up");
    assert_eq!(handheld.state()["attractors"], json!([[156, 18]]));
}

#[test]
fn an_old_attractor_is_seen_to_blink() {
    let mut handheld = playing(1);
    play_until(handheld.run(CORNERS), "", |state| {
        has(state, "dim_attractors")
    });
    let at = handheld.state()["dim_attractors"][0].take();
    let [x, y] = [0, 1].map(|axis| at[axis].as_i64().unwrap() as i32);
    assert_eq!(shade(&handheld, x, y), WHITE);
    assert_eq!(shade(handheld.run("wait 200"), x, y), BLACK);
}

#[test]
fn with_the_saved_option_the_first_tap_chooses_the_seed_point() {
    let mut handheld = with_options(1, &[SEED_OPTION]);
    handheld.restart(1);
    handheld.run("tap \"Attractor\" \n tap \"Play\" \n wait 60000");
    handheld.assert_golden("attractor-seed");
    let state = handheld.state();
    assert!(state["phase"] == "ready" && state["time_ms"] == 0 && state["point"].is_null());
    let state = handheld.run("tap 40 50").state();
    assert_eq!(newest(&state), (40, 50));
    assert!(state["phase"] == "playing" && state["placements_left"] == 10);
    assert!(!has(&state, "attractors"));
}

#[test]
fn the_hull_is_drawn_faintly_and_the_score_stands_in_a_corner() {
    let mut handheld = playing(1);
    handheld.run(TRIANGLE);
    assert_eq!(count(&handheld, [20, 142, 120, 1], LIGHT), 120);
    let corner = |handheld: &Handheld| count(handheld, [122, 0, 38, 12], BLACK);
    let before = corner(&handheld);
    assert_ne!(corner(handheld.run("wait 2000")), before);
}

#[test]
fn a_small_hull_is_seen_to_drain() {
    let mut handheld = playing(1);
    handheld.run("tap 60 60 \n tap 110 70 \n tap 70 100 \n wait 12200");
    assert!(handheld.state()["score"].as_u64() < Some(720));
    handheld.assert_golden("attractor-draining");
}

#[test]
fn an_outline_comes_before_a_pitfall() {
    let mut handheld = playing(1);
    play_until(handheld.run(CORNERS), "", |state| has(state, "warnings"));
    handheld.assert_golden("attractor-warning");
    let state = handheld.state();
    assert!(!has(&state, "pitfalls"));
    assert_eq!(
        handheld.run("wait 4000").state()["pitfalls"],
        state["warnings"]
    );
    handheld.assert_golden("attractor-pitfall");
}

#[test]
fn a_hit_is_seen_where_it_happened() {
    let mut handheld = playing(1);
    play_until(handheld.run(CORNERS), CORNERS, |state| state["hits"] == 1);
    let (x, y) = newest(&handheld.state());
    assert_eq!(
        [shade(&handheld, x, y), shade(&handheld, x + 3, y)],
        [BLACK, WHITE]
    );
    handheld.assert_golden("attractor-hit");
}

#[test]
fn a_speed_up_is_announced() {
    let mut handheld = playing(1);
    play_until(handheld.run(TRIANGLE), TRIANGLE, |state| {
        state["speed_up"] == true
    });
    handheld.assert_golden("attractor-speed-up");
}

#[test]
fn menu_home_and_lost_focus_pause_the_game_and_drop_the_stroke() {
    for (pause, resume) in [
        (
            "key down menu \n key up menu",
            "key down menu \n key up menu",
        ),
        (
            "key down home \n key up home \n pen up",
            "tap \"Attractor\"",
        ),
        ("focus off", "focus on"),
    ] {
        let mut handheld = playing(1);
        handheld.run(TRIANGLE).run("wait 3000 \n pen down 50 50");
        let before = handheld.state();
        let after = handheld
            .run(pause)
            .run("wait 90000")
            .run(resume)
            .run("pen up")
            .state();
        assert_eq!(after["phase"], "playing");
        let gone = after["time_ms"].as_u64().unwrap() - before["time_ms"].as_u64().unwrap();
        assert!(gone <= 10, "{pause}");
        assert_eq!(after["attractors"], before["attractors"]);
        assert!(handheld.run("wait 1000").state()["points"].as_u64() > after["points"].as_u64());
    }
}

#[test]
fn a_pause_saves_the_record_for_a_backup_and_the_end_announces_it() {
    let mut handheld = playing(1);
    handheld.run(TRIANGLE).run("wait 8940");
    let saves = handheld.saves();
    handheld.run("focus off").assert_golden("attractor-paused");
    assert_eq!(handheld.saves(), saves + 1);
    assert_eq!(handheld.state()["record_ms"], handheld.state()["time_ms"]);
    handheld.run("focus on \n tap 20 5 \n tap \"End\"");
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
}

#[test]
fn help_has_instructions_and_an_about_box() {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld.run("press menu \n tap \"Help\" \n tap \"Instructions\"");
    handheld.assert_golden("attractor-instructions");
    handheld.run("tap \"Done\" \n press menu \n tap \"Help\" \n tap \"About\"");
    handheld.assert_golden("attractor-about");
}

#[test]
fn quiet_play_lets_the_host_sleep_and_changes_few_pixels() {
    let mut handheld = playing(1);
    handheld.run(TRIANGLE).run("wait 1000");
    let (device, mut screen) = (handheld.device(), palmetto_os::Screen::new());
    device.redraw(&mut screen);
    screen.take_changes().for_each(drop);
    let (end, mut wakes, mut total) = (device.uptime() + 800, 0, 0);
    while device.uptime() < end {
        device.advance(device.next_tick().unwrap());
        device.draw(&mut screen);
        let pixels: u32 = screen
            .take_changes()
            .map(|it| it.size.width * it.size.height)
            .sum();
        assert!(pixels < 160 * 160 / 2, "{pixels}");
        (wakes, total) = (wakes + 1, total + pixels);
    }
    assert!(wakes < 120, "{wakes}");
    assert!(total / wakes < 160 * 160 / 12, "{total}");
}
