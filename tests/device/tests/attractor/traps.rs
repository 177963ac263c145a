//! Pitfalls in the fractal's holes.

use super::*;

fn with_a_trapped_pitfall() -> Handheld {
    let mut handheld = playing(1);
    play_until(handheld.run(TRIANGLE), "", |state| has(state, "pitfalls"));
    assert_eq!(handheld.state()["pitfall_footings"], json!(["trapped"]));
    handheld
}

#[test]
fn a_trapped_pitfall_is_seen_to_pay() {
    let mut handheld = with_a_trapped_pitfall();
    let score = |handheld: &Handheld| handheld.state()["score"].as_u64().unwrap();
    let mut gains = (0..20).map(|_| {
        let before = score(&handheld);
        score(handheld.run("wait 100")) - before
    });
    assert!(gains.any(|gain| gain > 40));
    handheld.assert_golden("attractor-trapped");
}

#[test]
fn a_drag_shows_at_once_whether_it_would_trap_free_or_dodge_a_pitfall() {
    let mut handheld = with_a_trapped_pitfall();
    handheld.run("pen down 80 22");
    for (to, footing) in [
        ("10 40", "on-fractal"),
        ("10 120", "clear"),
        ("80 22", "trapped"),
    ] {
        let state = handheld.run(&format!("pen move {to}")).state();
        assert_eq!(state["pitfall_footings"], json!([footing]));
        handheld.assert_golden(&format!("attractor-drag-{footing}"));
    }
}
