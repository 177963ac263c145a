//! The game in 3D.

use super::*;

/// A script that builds a solid: it places three attractors, makes a quarter turn, and places a fourth.
const TETRAHEDRON: &str = "tap 80 22 \n tap 150 140 \n tap 10 140 \n pen down 40 155 \n pen move 104 155 \n pen up \n tap 150 110";

fn glide(key: &str, millis: u32) -> String {
    format!("key down {key} \n wait {millis} \n key up {key}")
}

#[test]
fn the_pen_turns_the_strip_and_builds_a_solid() {
    let mut handheld = with_options(1, &["3D"]);
    handheld.run("tap \"Play\" \n tap 80 22 \n tap 150 140 \n tap 10 140");
    handheld.assert_golden("attractor-3d-flat");
    assert_eq!(handheld.state()["volume"], 0);

    let state = handheld
        .run("pen down 40 155 \n pen move 104 155 \n pen up \n tap 150 110")
        .state();
    assert_eq!(state["turn"].as_f64(), Some(90.0));
    assert_eq!(
        state["positions"],
        json!([[80, 22, 0], [150, 140, 0], [10, 140, 0], [80, 110, 70]])
    );
    assert_eq!(state["volume"], 140 * 118 * 70 / 6);

    handheld.run("wait 40000 \n pen down 100 155 \n pen move 60 20 \n pen up \n wait 1000");
    assert_eq!(handheld.state()["placements_left"], 6);
    handheld.assert_golden("attractor-3d");
}

#[test]
fn a_solid_can_be_built_by_buttons_alone() {
    let mut handheld = with_options(1, &["3D"]);
    handheld
        .run(r#"tap "Play""#)
        .run(&glide("up", 700))
        .run("press action");
    handheld
        .run(&glide("down", 900))
        .run(&glide("left", 700))
        .run("press action");
    handheld.run(&glide("right", 1200)).run("press action");
    let before = handheld.run(&glide("down", 500)).state();
    let after = handheld
        .run(&glide("left", 620))
        .run("press action")
        .state();
    assert_ne!(before["turn"], after["turn"]);
    assert_eq!(
        [&before["crosshair"], &before["positions"]],
        [&after["crosshair"], &after["positions"]]
    );
    handheld.assert_golden("attractor-3d-crosshair");
    let state = handheld.run(&glide("up", 500)).run("press action").state();
    assert!(state["volume"].as_u64() > Some(150_000), "{state}");
}

#[test]
fn a_turned_game_stays_drawn_true_to_its_end() {
    let mut handheld = with_options(2, &["3D", "Attractors have weights"]);
    handheld
        .run(r#"tap "Play""#)
        .run(TETRAHEDRON)
        .run("tap 150 110");
    handheld.run("pen down 40 155 \n pen move 70 155 \n pen up");
    play_until(&mut handheld, "", is_over);
    assert!(handheld.state()["time_ms"].as_u64() > Some(60_000));
}

#[test]
fn a_thin_solid_gets_advice_that_leads_to_one_that_scores() {
    let mut handheld = with_options(1, &["3D"]);
    handheld.run("tap \"Play\" \n tap 80 22 \n tap 150 140 \n tap 10 140");
    handheld.run("tap 155 155 \n tap 100 80 \n tap 5 155 \n wait 21000");
    assert!(handheld.state()["score"].as_u64() < Some(780));
    handheld.assert_golden("attractor-3d-thin");
    let state = handheld.run("tap 155 155 \n tap 155 155").state();
    handheld.assert_golden("attractor-3d-thin-turned");
    let from = long::places(&state["attractors"])[3];
    handheld.run(&format!(
        "pen down {} {} \n pen move 150 80 \n pen up",
        from.x, from.y
    ));
    let state = handheld.state();
    assert!(state["volume"].as_u64() > state["least_volume"].as_u64());
}
