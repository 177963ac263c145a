use palmetto_os::Event::Selected;
use serde_json::json;

use crate::gallery::{Rig, ids::*};

#[test]
fn moved_button_is_drawn_tapped_ringed_and_described_at_its_new_place() {
    let mut rig = Rig::new();
    rig.run("press right; type \">\"");
    assert_eq!(rig.object(PLAIN)["bounds"], json!([40, 100, 36, 12]));
    assert_eq!(rig.dump()["focus"], rig.object(PLAIN));
    rig.handheld.assert_golden("toolkit-moved");
    assert_eq!(rig.run("tap 10 40"), []);
    assert_eq!(rig.run("tap 50 105; tap \"Plain\""), [Selected(PLAIN); 2]);
}

#[test]
fn button_that_moves_out_from_under_the_pen_is_let_go_until_the_pen_follows() {
    for (follow, events) in [("", vec![]), ("pen move 50 105", vec![Selected(PLAIN)])] {
        let mut rig = Rig::new();
        rig.run("pen down 10 40; type \">\"");
        assert_eq!(rig.run(&format!("{follow}; pen up")), events);
    }
}

#[test]
fn place_is_measured_from_the_form_and_is_forgotten_when_the_form_closes() {
    let mut rig = Rig::new();
    rig.run("tap \"Dialog\"");
    let original = rig.object(DELETE);
    rig.run("type \"v\"");
    let bounds = rig.object(DELETE)["bounds"].take();
    assert_eq!([&bounds[0], &bounds[1]], [102, 120]);
    rig.run("tap \"Keep\"; tap \"Dialog\"");
    assert_eq!(rig.object(DELETE), original);
}

#[test]
fn button_that_selects_on_press_does_nothing_on_release() {
    let mut rig = Rig::new();
    rig.run("type \"!\"");
    for (down, up) in [
        ("pen down 10 40", "pen up"),
        ("key down action", "key up action"),
    ] {
        assert_eq!(rig.run(down), [Selected(PLAIN)]);
        assert_eq!(rig.run(&format!("wait 1000; {up}")), []);
    }
}

#[test]
fn in_play_the_ring_stays_on_a_hidden_button_and_never_moves_against_the_arrow() {
    let mut rig = Rig::new();
    rig.run("type \"p\"; press right; type \"h\"");
    assert_eq!(rig.run("press action"), []);
    rig.run(&["press right"; 6].join("; "));
    assert_eq!(rig.dump()["focus"]["id"], MORE.0);
}
