//! Button Madness, played on the whole device.

use std::collections::BTreeSet;

use palmetto_tests::Handheld;
use serde_json::{Value, json};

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

fn center(object: &Value) -> [i64; 2] {
    let number = |index: usize| object["bounds"][index].as_i64().unwrap();
    [0, 1].map(|axis| number(axis) + number(axis + 2) / 2)
}

fn tap(handheld: &mut Handheld, button: &Value) {
    let [x, y] = center(button);
    handheld.run(&format!("tap {x} {y}"));
}

fn hit_one(handheld: &mut Handheld) {
    let button = live_buttons(handheld).remove(0);
    tap(handheld, &button);
}

fn has_label(handheld: &Handheld, text: &str) -> bool {
    labels(handheld).iter().any(|label| label == text)
}

fn scene(handheld: &Handheld) -> String {
    handheld.dump()["form"]["title"]
        .as_str()
        .unwrap()
        .to_lowercase()
}

/// The last `count` tones that were played.
fn last_tones(handheld: &Handheld, count: usize) -> Value {
    let tones = handheld.dump()["sound"].take();
    let tones = tones.as_array().unwrap();
    tones[tones.len() - count..].into()
}

/// The time of a game whose taps each took `ms`. The clock starts 10 ms before the tap on the title ends, and
/// stops as the pen lands, 20 ms before the last tap ends.
fn time_of(taps: u64, ms: u64) -> u64 {
    taps * ms - 10
}

/// Taps until `forms` are done, waiting before each tap. Gives the number of taps.
fn play_until(handheld: &mut Handheld, forms: u64, wait_ms: u64) -> u64 {
    let mut taps = 0;
    while handheld.state()["forms_done"] != forms {
        handheld.run(&format!("wait {wait_ms}"));
        hit_one(handheld);
        taps += 1;
    }
    taps
}

fn started(length: &str, seed: u64) -> Handheld {
    let mut handheld = Handheld::new(seed);
    handheld.run(&format!(
        "tap \"Button Madness\"\ntap \"{length} Game\"\nseen"
    ));
    handheld
}

fn seconds(ms: u64) -> String {
    format!("{}.{:02} s", ms / 1000, ms % 1000 / 10)
}

#[test]
fn title_shows_the_picture_both_buttons_and_the_fastest_times() {
    let mut handheld = Handheld::in_app("button-madness", 1);
    assert_eq!(objects(&handheld, "formbitmap").len(), 3);
    assert!(has_label(&handheld, "Bronze: 35 s") && has_label(&handheld, "Bronze: 70 s"));
    let buttons: Vec<_> = live_buttons(&handheld)
        .iter()
        .map(|it| it["text"].clone())
        .collect();
    assert_eq!(buttons, ["Short Game", "Long Game"]);
    handheld.assert_golden("button-madness-title");

    handheld.run("tap \"Short Game\"");
    let taps = play_until(&mut handheld, 10, 380);
    assert_eq!(
        handheld.dump()["alert"]["message"],
        "Your time: 12.79 s\nThat is the fastest yet!\nSilver medal!\nGold takes 12 s."
    );
    assert_eq!(
        last_tones(&handheld, 1),
        json!([[2093, 360]]),
        "the fanfare"
    );
    handheld.assert_golden("button-madness-record");
    handheld.run("tap \"OK\"\nwait 800");
    handheld.assert_golden("button-madness-celebration");
    assert!(
        has_label(&handheld, &seconds(time_of(taps, 400))) && has_label(&handheld, "Gold: 12 s")
    );
    assert_eq!(handheld.run("wait 2000").device().next_change(), None);
    handheld.assert_golden("button-madness-title-with-record");
}

#[test]
fn short_game_is_ten_forms_and_32_taps_and_long_game_twice_that() {
    for (length, forms) in [("Short", 10), ("Long", 20)] {
        let mut handheld = started(length, 2);
        let taps = play_until(&mut handheld, forms - 1, 0);
        assert_eq!(handheld.state()["phase"], "playing");
        assert_eq!(taps + play_until(&mut handheld, forms, 0), forms / 10 * 32);
        assert_eq!(handheld.state()["phase"], "over");
    }
}

#[test]
fn each_type_of_form_has_its_own_look_and_sound_and_way_to_go() {
    let (mut handheld, mut sounds) = (started("Short", 3), Vec::new());
    for done in 1..=10 {
        let title = scene(&handheld);
        if sounds.iter().all(|(seen, _)| *seen != title) {
            handheld.run("wait 500");
            handheld.assert_golden(&format!("button-madness-{title}"));
            hit_one(&mut handheld);
            let sound = last_tones(&handheld, 4);
            assert!(sounds.iter().all(|(_, heard)| *heard != sound), "{title}");
            handheld.run("wait 80");
            handheld.assert_golden(&format!("button-madness-{title}-hit"));
            sounds.push((title, sound));
        }
        play_until(&mut handheld, done, 0);
    }
    assert_eq!(sounds.len(), 5);
}

#[test]
fn targets_of_every_form_move_and_one_can_always_be_hit() {
    let mut handheld = started("Short", 12);
    for done in 1..=10 {
        let (mut places, at_first) = (BTreeSet::new(), live_buttons(&handheld).len());
        for _ in 0..16 {
            let buttons = live_buttons(handheld.run("wait 130"));
            assert!(!buttons.is_empty());
            places.extend(buttons.iter().map(center));
        }
        assert!(places.len() > at_first, "{}", scene(&handheld));
        play_until(&mut handheld, done, 170);
    }
}

#[test]
fn button_goes_and_counts_once_as_the_pen_lands() {
    let mut handheld = started("Short", 4);
    let left = handheld.state()["buttons_left"].as_u64().unwrap();
    assert!(has_label(&handheld, &format!("Buttons left: {left}")));
    let button = live_buttons(&handheld).remove(0);
    let [x, y] = center(&button);
    for line in [
        &format!("pen down {x} {y}"),
        "pen up",
        &format!("tap {x} {y}"),
    ] {
        let live = live_buttons(handheld.run(line));
        assert!(live.iter().all(|it| it["id"] != button["id"]));
        assert!(has_label(&handheld, &format!("Buttons left: {}", left - 1)));
    }
}

#[test]
fn target_is_tapped_by_its_text_wherever_it_has_got_to() {
    let mut handheld = started("Short", 13);
    for _ in 0..32 {
        let text = live_buttons(handheld.run("wait 330"))[0]["text"].take();
        handheld.run(&format!("tap {text}"));
    }
    assert_eq!(handheld.state()["phase"], "over");
}

#[test]
fn miss_is_heard_and_seen_and_takes_no_target() {
    let mut handheld = started("Short", 4);
    let left = handheld.state()["buttons_left"].take();
    handheld.run("wait 200\ntap 80 38");
    assert_eq!(last_tones(&handheld, 2), json!([[330, 35], [247, 60]]));
    assert_eq!(handheld.state()["buttons_left"], left);
    handheld.assert_golden("button-madness-miss");
}

#[test]
fn next_form_comes_at_once_and_says_so_when_its_type_repeats() {
    let (mut handheld, mut repeats) = (started("Long", 5), 0);
    for done in 1..20 {
        let before = scene(&handheld);
        play_until(&mut handheld, done, 0);
        assert!(live_buttons(&handheld).len() >= 2);
        assert!(has_label(&handheld, &format!("{} of 20", done + 1)));
        assert_eq!(
            last_tones(&handheld, 1)[0],
            json!([2093, 60]),
            "the chime ends the sound"
        );
        if scene(&handheld) == before {
            repeats += 1;
            if repeats == 1 {
                handheld.assert_golden("button-madness-again");
            }
            // The test rig checks that the banner goes without a trace.
            handheld.run("wait 690\nwait 10\nwait 10");
        }
    }
    assert!(repeats > 0, "this seed should repeat a type");
}

#[test]
fn clock_runs_and_the_lead_over_the_record_shows() {
    let mut handheld = started("Short", 14);
    handheld.run("wait 10");
    play_until(&mut handheld, 10, 480);
    assert_eq!(handheld.state()["best_short_ms"], 16_000);
    // The record took half a second a hit. This game's first hit comes after a tenth.
    hit_one(handheld.run("tap \"OK\"\ntap \"Short Game\"\nseen\nwait 90"));
    for text in ["0.12", "0.4 ahead", "12 s"] {
        assert!(has_label(&handheld, text), "{:?}", labels(&handheld));
    }
    handheld.run("wait 2880");
    assert!(has_label(&handheld, "3.00") && has_label(&handheld, "2.0 behind"));
    assert_eq!(handheld.state()["lead_ms"], -2000);
    handheld.assert_golden("button-madness-behind");
}

#[test]
fn last_hit_and_the_hammering_after_it_leave_the_alert_open() {
    for seed in 0..6 {
        let mut handheld = started("Short", seed);
        (0..31).for_each(|_| hit_one(handheld.run("wait 150")));
        let [x, y] = center(&live_buttons(&handheld)[0]);
        handheld.run(&format!("pen down {x} {y}\nwait 700\npen up"));
        handheld.run(&format!("tap {x} {y}\nwait 120\n").repeat(20));
        assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    }
}

#[test]
fn earlier_times_show_on_the_title_and_are_no_record_to_beat() {
    let mut handheld = Handheld::new(0);
    let save = include_bytes!("../../fixtures/format-1-classic.sav");
    handheld.device().merge(save).unwrap();
    handheld.run("tap \"Button Madness\"\ntap \"Short Game\"");
    play_until(&mut handheld, 10, 780);
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    handheld.run("tap \"OK\"\nwait 3000");
    assert!(has_label(&handheld, "Earlier: 13.02 s") && has_label(&handheld, "25.59 s"));
    handheld.assert_golden("button-madness-earlier");
}

#[test]
fn neither_action_alone_nor_one_arrow_with_it_wins() {
    for presses in [
        "press action",
        "press right\npress action",
        "press down\npress action",
    ] {
        let mut handheld = started("Short", 15);
        // This lasts longer than a game that wins silver.
        for _ in 0..120 {
            handheld.run(&format!("{presses}\nwait 150"));
        }
        assert_eq!(handheld.state()["phase"], "playing", "{presses}");
    }
}

#[test]
fn ring_follows_its_target_and_an_arrow_toward_a_target_reaches_it() {
    let mut handheld = started("Long", 16);
    handheld.run("press right\nwait 600");
    handheld.assert_golden("button-madness-ring");
    while handheld.state()["phase"] == "playing" {
        let goal = live_buttons(handheld.run("wait 170")).pop().unwrap();
        for presses in 0.. {
            let focus = handheld.dump()["focus"].take();
            if focus == goal {
                break;
            }
            assert!(presses < 4, "{focus} does not reach {goal}");
            let ([x, y], [goal_x, goal_y]) = (center(&focus), center(&goal));
            let arrow = match (goal_x - x, goal_y - y) {
                (right, down) if right.abs() > down.abs() => {
                    ["left", "right"][usize::from(right > 0)]
                }
                (_, down) => ["up", "down"][usize::from(down > 0)],
            };
            handheld.run(&format!("key down {arrow}\nkey up {arrow}"));
        }
        handheld.run("press action");
    }
    assert_eq!(handheld.state()["forms_done"], 20);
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
            .contains(&seconds(time_of(taps, 130))),
        "{alert}"
    );
}

#[test]
fn fastest_times_are_kept_apart_and_survive_a_restart() {
    let mut handheld = started("Short", 7);
    let fast = time_of(play_until(&mut handheld, 10, 80), 100);
    assert_eq!(
        handheld.saves(),
        1,
        "the result is saved before its alert is answered"
    );
    handheld.run("tap \"OK\"\ntap \"Short Game\"");
    play_until(&mut handheld, 10, 500);
    handheld.assert_golden("button-madness-finished");
    let next_change = handheld.run("tap \"OK\"").device().next_change();
    assert_eq!(next_change, None, "only a record is celebrated");
    handheld.run("tap \"Long Game\"\nseen");
    let long = time_of(play_until(&mut handheld, 20, 0), 20);
    handheld.run("tap \"OK\"");
    assert_eq!(handheld.state()["phase"], "title");

    handheld.restart(8);
    handheld.run("tap \"Button Madness\"");
    assert_eq!(handheld.state()["best_short_ms"], fast);
    assert_eq!(handheld.state()["best_long_ms"], long);
    handheld.run("tap \"Short Game\"\nseen");
    let faster = time_of(play_until(&mut handheld, 10, 0), 20);
    assert_eq!(handheld.state()["best_short_ms"], faster);
}

#[test]
fn game_waits_while_another_app_is_in_front() {
    let mut handheld = started("Short", 9);
    play_until(&mut handheld, 3, 0);
    hit_one(&mut handheld);
    handheld.run("wait 200");
    let before = handheld.dump()["screen"].clone();
    handheld.run("press home\ntap \"Egg Toss\"\nwait 60000\nlaunch button-madness");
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
