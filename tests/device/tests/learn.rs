//! Attractor's lesson on the whole device.

use embedded_graphics::{image::GetPixel, prelude::*, primitives::Triangle};
use palmetto_tests::Handheld;
use serde_json::Value;

const WHITE: u8 = 3;
/// Triangles that each lie just inside one part of the lesson's triangle.
const TOP: [(i32, i32); 3] = [(80, 30), (105, 62), (55, 62)];
const LEFT: [(i32, i32); 3] = [(52, 65), (77, 102), (32, 102)];
const MIDDLE: [(i32, i32); 3] = [(55, 65), (105, 65), (80, 100)];
const MIDDLE_OF_TOP: [(i32, i32); 3] = [(69, 45), (91, 45), (80, 60)];

/// A device that shows this page of the lesson, with its animation finished.
fn at_page(page: usize, seed: u64) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", seed);
    handheld.run(r#"tap "Learn""#);
    handheld.run(&"tap \"Next\"\n".repeat(page - 1));
    assert_eq!(handheld.run("wait 9000").state()["page"], page);
    handheld
}

/// The share of a triangle's pixels that are not white.
fn cover(handheld: &Handheld, corners: [(i32, i32); 3]) -> f64 {
    let screen = handheld.screen();
    let triangle = Triangle::from_slice(&corners.map(Point::from));
    let is_inked = |&point: &Point| screen.pixel(point).unwrap().luma() != WHITE;
    triangle.points().filter(is_inked).count() as f64 / triangle.points().count() as f64
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

#[test]
fn the_first_page_goes_a_jump_at_a_time_halfway_to_an_attractor() {
    let mut handheld = at_page(1, 1);
    let mut picked = [false; 3];
    for jumps in 0..20 {
        let before = handheld.run("wait 1000").state();
        assert_eq!(before["jumps"], jumps);
        let from = pair(&before["point"]);
        let to = pair(&handheld.run(r#"tap "Jump""#).state()["point"]);
        let is_halfway = |index: &usize| {
            let target = pair(&before["attractors"][index]);
            (0..2).all(|axis| (to[axis] - (from[axis] + target[axis]) / 2.0).abs() <= 1.0)
        };
        picked[(0..3).find(is_halfway).expect("it went halfway to one")] = true;
    }
    assert_eq!(picked, [true; 3]);
    handheld.assert_golden("learn-jump");
}

#[test]
fn any_luck_draws_the_same_shape() {
    for seed in 0..4 {
        let mut handheld = at_page(2, seed);
        assert!(cover(&handheld, TOP) > 0.3 && cover(&handheld, LEFT) > 0.3);
        // The star that marks the newest point may reach a few pixels into the hole.
        assert!(cover(&handheld, MIDDLE) < 0.01);
        assert_eq!(
            handheld.device().next_tick(),
            None,
            "the page has come to rest"
        );
    }
}

#[test]
fn a_jump_shrinks_the_triangle_into_copies_and_each_copies_the_hole() {
    let mut handheld = at_page(3, 1);
    let parts = |handheld: &Handheld| {
        [LEFT, MIDDLE, MIDDLE_OF_TOP].map(|part| match cover(handheld, part) {
            0.0 => "empty",
            0.9.. => "full",
            _ => "holed",
        })
    };
    assert_eq!(parts(&handheld), ["full", "full", "full"]);
    assert_eq!(
        parts(handheld.run("tap \"Jump\" \n wait 9000")),
        ["empty", "empty", "full"]
    );
    assert_eq!(
        parts(handheld.run("tap \"Next\" \n wait 9000")),
        ["full", "empty", "full"]
    );
    handheld.assert_golden("learn-copies");
    assert_eq!(
        parts(handheld.run("tap \"Next\" \n wait 9000")),
        ["holed", "empty", "empty"]
    );
}

#[test]
fn a_pitfall_in_a_hole_is_never_hit_until_an_attractor_moves() {
    for seed in [3, 2, 1] {
        let mut handheld = at_page(6, seed);
        let state = handheld.state();
        assert!(state["jumps"].as_u64() > Some(3000) && state["hits"] == 0);
        if seed == 1 {
            handheld.assert_golden("learn-safe");
        }
        let state = handheld.run("tap \"Next\" \n wait 9000").state();
        assert!(state["hits"].as_u64() > Some(100));
    }
}

#[test]
fn buttons_alone_go_through_the_lesson_and_back_to_the_title() {
    let mut handheld = at_page(1, 1);
    assert_eq!(handheld.run("press action").state()["jumps"], 1);
    handheld.run("press right").run(&"press action\n".repeat(6));
    assert_eq!(handheld.state()["page"], 7);
    handheld.run("press left \n press left \n press action");
    assert_eq!(handheld.state()["page"], 6);
    handheld.run("press right \n press right \n press action \n press action");
    assert_eq!(
        handheld.state()["phase"],
        "title",
        "Next leads out of the last page"
    );
    handheld.run("tap \"Learn\" \n tap \"Done\"");
    assert_eq!(handheld.state()["phase"], "title");
}
