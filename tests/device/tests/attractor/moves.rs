//! Earned moves.

use super::*;

fn middle(corners: &Value) -> Point {
    long::middle(&long::places(corners))
}

#[test]
fn an_earned_move_is_announced_and_drags_a_pitfall() {
    let mut handheld = playing(1);
    earn_a_move(&mut handheld);
    let from = middle(&handheld.state()["pitfalls"][0]);
    handheld.run(&format!(
        "pen down {} {} \n pen move 80 100",
        from.x, from.y
    ));
    handheld.assert_golden("attractor-move");
    let state = handheld.run("pen up").state();
    assert_eq!(
        (middle(&state["pitfalls"][0]), &state["moves"]),
        (Point::new(80, 100), &json!(0))
    );
    assert_eq!(state["attractors"].as_array().unwrap().len(), 3);
}
