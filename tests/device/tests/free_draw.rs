//! Attractor's Free Draw on the whole device.

use embedded_graphics::{image::GetPixel, prelude::*, primitives::Triangle};
use palmetto_games::fractal::Fractal;
use palmetto_tests::Handheld;
use serde_json::{Value, json};

/// The gray of the fractal.
const INK: u8 = 1;

fn drawing() -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld.run(r#"tap "Free Draw""#);
    handheld
}

fn with_preset(name: &str) -> Handheld {
    let mut handheld = drawing();
    handheld.run(&format!("tap \"Sierpinski\" \n tap \"{name}\""));
    handheld
}

/// Waits until the picture is full.
#[track_caller]
fn fill(handheld: &mut Handheld) -> &mut Handheld {
    assert_eq!(handheld.run("wait 30000").state()["full"], true);
    handheld
}

/// How many pixels of the fractal lie in a triangle.
fn ink(handheld: &Handheld, corners: [(i32, i32); 3]) -> usize {
    let screen = handheld.screen();
    let triangle = Triangle::from_slice(&corners.map(Point::from));
    let is_inked = |&point: &Point| screen.pixel(point).unwrap().luma() == INK;
    triangle.points().filter(is_inked).count()
}

/// The middle triangle of the first preset, less the pixels that its edges pass through.
const HOLE: [(i32, i32); 3] = [(46, 88), (114, 88), (80, 147)];

fn presses(keys: &str) -> String {
    keys.split(' ')
        .map(|key| format!("press {key}\n"))
        .collect()
}

#[test]
fn the_sierpinski_preset_leaves_its_middle_triangle_empty() {
    let mut handheld = drawing();
    fill(&mut handheld).assert_golden("free-draw-sierpinski");
    assert_eq!(
        handheld.state()["attractors"],
        json!([[80, 23], [154, 151], [6, 151]])
    );
    assert_eq!(ink(&handheld, HOLE), 0);
    for corner in [
        [(80, 23), (117, 87), (43, 87)],
        [(43, 87), (80, 151), (6, 151)],
        [(117, 87), (154, 151), (80, 151)],
    ] {
        assert!(ink(&handheld, corner) > 800);
    }
}

#[test]
fn the_fractal_re_forms_during_a_drag_at_hundreds_of_points_a_frame() {
    let mut handheld = drawing();
    fill(&mut handheld).run("pen down 80 23 \n pen move 10 30 \n wait 10");
    assert_eq!(handheld.state()["attractors"][0], json!([10, 30]));
    assert_eq!(handheld.state()["points"], 200);
    assert_eq!(handheld.run("wait 200").state()["points"], 1200);
    handheld.assert_golden("free-draw-dragging");
    assert_eq!(
        ink(&handheld, [(80, 23), (117, 87), (90, 87)]),
        0,
        "the old top has gone"
    );
    assert!(ink(&handheld, HOLE) > 50);
}

#[test]
fn nothing_runs_out_and_a_full_picture_lets_the_device_sleep() {
    let mut handheld = drawing();
    for x in 80..110 {
        handheld.run(&format!(
            "pen down {x} 23 \n pen move 5 60 \n pen move {} 23 \n pen up",
            x + 1
        ));
    }
    let state = fill(&mut handheld).state();
    assert_eq!(
        state["attractors"],
        json!([[110, 23], [154, 151], [6, 151]])
    );
    assert_eq!(handheld.device().next_tick(), None);
    let saves = handheld.saves();
    assert_eq!(handheld.run("wait 3600000").state(), state);
    assert_eq!(handheld.saves(), saves);
}

#[test]
fn each_preset_sets_its_points_and_rule() {
    let presets = [
        ("Sierpinski", 3, 0.5, false),
        ("Carpet", 8, 0.667, false),
        ("Pentagon", 5, 0.618, false),
        ("Hexagon", 6, 0.667, false),
        ("Cross", 5, 0.667, false),
        ("Lace", 4, 0.5, true),
        ("Star", 5, 0.5, true),
        ("Plaid", 4, 0.5, false),
        ("Tetrahedron", 4, 0.5, false),
    ];
    let names = presets.map(|preset| preset.0.to_lowercase());
    assert!(
        Fractal::preset_names().eq(&names),
        "`palmetto fractal` has the same names"
    );
    for (name, count, fraction, no_repeat) in presets {
        let mut handheld = with_preset(name);
        let state = fill(&mut handheld).state();
        assert_eq!(
            state["attractors"].as_array().unwrap().len(),
            count,
            "{name}"
        );
        assert!(
            (state["fraction"].as_f64().unwrap() - fraction).abs() < 0.001,
            "{name}"
        );
        assert_eq!(state["no_repeat"], no_repeat, "{name}");
        if matches!(
            name,
            "Carpet" | "Pentagon" | "Star" | "Plaid" | "Tetrahedron"
        ) {
            handheld.assert_golden(&format!("free-draw-{}", name.to_lowercase()));
        }
    }
}

#[test]
fn taps_place_weigh_and_remove_an_attractor() {
    let mut handheld = with_preset("Blank");
    assert_eq!(handheld.run("tap 40 60").state()["weights"], json!([1]));
    let trembling_tap = "pen down 42 61 \n pen move 43 62 \n pen up";
    let state = handheld.run(trembling_tap).state();
    assert_eq!(
        (&state["attractors"], &state["weights"]),
        (&json!([[40, 60]]), &json!([2]))
    );
    assert_eq!(handheld.run("tap 40 60").state()["weights"], json!([3]));
    handheld.run("tap 40 60");
    assert_eq!(fill(&mut handheld).state()["attractors"], json!([]));
    assert_eq!(ink(&handheld, [(0, 16), (140, 16), (0, 159)]), 0);
}

#[test]
fn a_light_corner_gets_fewer_points() {
    let mut handheld = with_preset("Plaid");
    assert_eq!(fill(&mut handheld).state()["weights"], json!([3, 1, 3, 3]));
    let light = ink(&handheld, [(144, 23), (144, 87), (80, 23)]);
    let heavy = ink(&handheld, [(16, 151), (16, 87), (80, 151)]);
    assert!(2 * light < heavy, "{light} and {heavy}");
}

#[test]
fn the_rule_dialog_changes_the_jumps() {
    let mut handheld = drawing();
    handheld
        .run(r#"tap "Rule""#)
        .assert_golden("free-draw-rule");
    handheld.run("tap \"Jump halfway\" \n tap \"Jump 40%\" \n tap \"OK\"");
    assert!(
        ink(fill(&mut handheld), HOLE) > 500,
        "short jumps overlap in the middle"
    );

    let tip = [(80, 28), (86, 39), (74, 39)];
    assert!(ink(&handheld, tip) > 10);
    handheld.run("tap \"Rule\" \n tap \"Never the same one twice\" \n tap \"OK\"");
    assert_eq!(
        ink(fill(&mut handheld), tip),
        0,
        "only repeats reach a corner"
    );
}

#[test]
fn one_attractor_too_many_is_refused_and_the_rest_stay() {
    let mut handheld = with_preset("Blank");
    for index in 0..21 {
        handheld.run(&format!(
            "tap {} {}",
            20 + index % 7 * 20,
            30 + index / 7 * 20
        ));
    }
    let attractors = handheld.state()["attractors"].take();
    assert_eq!(attractors.as_array().unwrap().len(), 21);
    assert_eq!(
        handheld.run("dump \n tap 80 140").state()["attractors"],
        attractors
    );
    assert_ne!(handheld.dump()["sound"], json!([]));
}

#[test]
fn the_strip_turns_the_tetrahedron_and_a_drag_keeps_its_depth() {
    let mut handheld = with_preset("Tetrahedron");
    let front = |state: Value| (state["attractors"][1].clone(), state["depths"][1].clone());
    assert_eq!(front(handheld.state()), (json!([96, 135]), json!(73)));
    handheld.run("pen down 20 155 \n pen move 84 155 \n pen up");
    assert_eq!(
        front(handheld.state()),
        (json!([153, 135]), json!(-16)),
        "a quarter turn"
    );
    handheld.run("pen down 153 135 \n pen move 120 100 \n pen up");
    assert_eq!(front(handheld.state()), (json!([120, 100]), json!(-16)));
    assert_eq!(handheld.run("tap 30 40").state()["depths"][4], 0);

    let seen = handheld.state()["attractors"].take();
    let flat = handheld
        .run("tap \"Rule\" \n tap \"3D\" \n tap \"OK\"")
        .state();
    assert_eq!(
        (&flat["attractors"], &flat["depths"]),
        (&seen, &json!([0, 0, 0, 0, 0]))
    );
}

#[test]
fn buttons_alone_place_drag_choose_and_leave() {
    let mut handheld = drawing();
    assert_eq!(
        handheld.run("press action").state()["attractors"][3],
        json!([80, 87])
    );
    handheld.run("key down action \n press left \n key up action");
    assert_eq!(handheld.state()["attractors"][3], json!([79, 87]));
    assert_eq!(handheld.run("press action").state()["weights"][3], 2);

    // Choose the menu's first item, open the list of presets, pick the second, keep the drawing, and press OK.
    handheld.run("wait 1000").run(&presses(
        "menu down action up up up up up action down action",
    ));
    handheld.run("wait 1000 \n press action \n wait 1000");
    assert_eq!(handheld.state()["attractors"].as_array().unwrap().len(), 8);
    handheld.run(&presses("down down down down action"));
    assert_eq!(handheld.dump()["form"]["title"], "Free Draw");
    handheld.run(&presses("menu down down action"));
    assert_eq!(handheld.state()["phase"], "title");
}

#[test]
fn a_drawing_outlasts_a_visit_to_the_launcher_even_in_mid_stroke() {
    let mut handheld = with_preset("Pentagon");
    handheld.run("wait 400");
    handheld.run("pen down 80 21 \n pen move 60 40 \n press home \n pen up \n tap \"Attractor\"");
    let state = fill(&mut handheld).state();
    assert_eq!(state["attractors"][0], json!([60, 40]));
    assert_eq!(state["weights"], json!([1, 1, 1, 1, 1]));
    assert!(handheld.device().locate("Pentagon").is_some());
}

const OPEN: &str = "launch attractor \n tap \"Free Draw\"";
const NEXT_DRAWING: &str = "press menu \n tap \"Next Drawing\"";
const TOGGLE_3D: &str = "tap \"Rule\" \n tap \"3D\" \n tap \"OK\"";

fn attractor_count(handheld: &Handheld) -> usize {
    handheld.state()["attractors"].as_array().unwrap().len()
}

#[test]
fn a_preset_asks_before_it_replaces_a_drawing_of_ones_own() {
    let pick_carpet = || {
        let mut handheld = drawing();
        handheld.run("tap 30 60 \n tap \"Sierpinski\" \n tap \"Carpet\"");
        handheld
    };
    pick_carpet().assert_golden("free-draw-keep");
    let mut cancelled = pick_carpet();
    assert_eq!(attractor_count(cancelled.run("tap \"Cancel\"")), 4);
    assert!(cancelled.device().locate("Sierpinski").is_some());

    let mut kept = pick_carpet();
    assert_eq!(attractor_count(kept.run("tap \"Keep\"")), 8);
    assert_eq!(attractor_count(kept.restart(2).run(OPEN)), 8);
    assert_eq!(attractor_count(kept.run(NEXT_DRAWING)), 4);

    let mut discarded = pick_carpet();
    discarded.run("tap \"Discard\"").run(NEXT_DRAWING);
    assert_eq!(attractor_count(&discarded), 8);
    assert_eq!(discarded.dump()["alert"]["title"], "Next Drawing");
    discarded.assert_golden("free-draw-only");
}

#[test]
fn a_drawing_outlasts_a_crash() {
    let mut handheld = drawing();
    handheld.run("tap 30 60 \n wait 4000").restart(2).run(OPEN);
    assert_eq!(attractor_count(&handheld), 4);
}

/// Two windows that show one saved drawing of four attractors.
fn two_windows() -> [Handheld; 2] {
    let mut older = drawing();
    let mut newer = older.run("tap 30 60 \n focus off").second_window(2);
    newer.run(OPEN);
    [older, newer]
}

#[test]
fn reloading_an_older_window_leaves_the_newer_drawing() {
    for hears_first in [false, true] {
        let [mut older, mut newer] = two_windows();
        newer.run("tap 130 60 \n focus off");
        if hears_first {
            assert_eq!(attractor_count(older.hear_from(&newer)), 5);
        }
        older.run("focus on \n focus off").hear_from(&newer);
        newer.device().merge(older.device().saved_data()).unwrap();
        assert_eq!(attractor_count(newer.run("focus on")), 5);
        assert_eq!(attractor_count(&older), 5);
        assert_eq!(newer.dump()["alert"], Value::Null);
    }
}

#[test]
fn a_drawing_that_two_windows_change_is_kept_in_both_versions() {
    for before_merge in ["wait 10", "wait 4000"] {
        let [mut older, mut newer] = two_windows();
        newer.run("tap 130 60 \n focus off");
        older.run("focus on \n tap 80 100 \n tap 80 130");
        older.run(before_merge).hear_from(&newer).run("wait 4000");
        // Home dismisses any alert about the conflict.
        older.run("press home").run("launch attractor");
        let first = attractor_count(&older);
        let second = attractor_count(older.run(NEXT_DRAWING));
        assert_eq!((first.min(second), first.max(second)), (5, 6));
    }
}

#[test]
fn depth_comes_back_after_3d_has_been_off_over_a_restart() {
    let mut handheld = with_preset("Tetrahedron");
    let solid = handheld.state()["positions"].take();
    handheld.run(TOGGLE_3D).run("tap \"Done\"");
    handheld.restart(2).run(OPEN);
    assert_eq!(handheld.state()["depths"], json!([0, 0, 0, 0]));
    assert_eq!(handheld.run(TOGGLE_3D).state()["positions"], solid);
}

#[test]
fn done_makes_way_for_an_attractor() {
    let mut handheld = drawing();
    handheld.run("pen down 80 23 \n pen move 146 22 \n pen up");
    assert!(handheld.device().locate("Done").unwrap().x < 30);
    handheld.run("wait 400 \n pen down 146 22 \n pen move 100 60 \n pen up");
    assert_eq!(handheld.state()["attractors"][0], json!([100, 60]));
    assert!(handheld.device().locate("Done").unwrap().x > 130);
    handheld.run("tap 146 40 \n pen down 146 40 \n pen move 146 22 \n pen up");
    assert_eq!(handheld.run(r#"tap "Done""#).state()["phase"], "title");
}

#[test]
fn menu_shows_the_picture_alone_until_a_tap_or_a_button() {
    for back in ["tap 80 100", "press action"] {
        let mut handheld = drawing();
        let attractors = handheld.state()["attractors"].take();
        handheld
            .run("press menu \n tap \"Show Picture\"")
            .assert_golden("free-draw-picture-help");
        // A host's dialog or key for screenshots may take the focus.
        fill(handheld.run(r#"tap "Show""#))
            .run("focus off")
            .assert_golden("free-draw-picture");
        handheld.run("focus on \n wait 1000").run(back);
        assert!(handheld.device().locate("Done").is_some());
        assert_eq!(handheld.state()["attractors"], attractors);
    }
}
