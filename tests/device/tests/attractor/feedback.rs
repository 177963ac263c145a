//! Hints and sounds.

use super::*;

#[test]
fn the_hint_makes_way_for_an_attractor() {
    let mut handheld = playing(1);
    let (foot, top) = ([40, 147, 30, 13], [40, 16, 30, 13]);
    assert!(count(&handheld, foot, BLACK) > 100);
    handheld.run("tap 80 152");
    assert!(count(&handheld, foot, BLACK) == 0 && count(&handheld, top, BLACK) > 100);
}

#[test]
fn each_kind_of_event_has_its_own_sound() {
    let last_tone =
        |handheld: &Handheld| handheld.dump()["sound"].as_array().unwrap().last().cloned();
    let mut handheld = playing(1);
    let mut tones = vec![last_tone(&handheld), last_tone(handheld.run(TRIANGLE))];
    // The ninth placement brings a warning, and the twelfth is refused.
    tones.push(last_tone(handheld.run(TRIANGLE).run(TRIANGLE)));
    tones.push(last_tone(handheld.run(TRIANGLE)));
    let mut handheld = playing(1);
    earn_a_move(&mut handheld);
    tones.push(last_tone(&handheld));
    for (layout, field, value) in [
        (TRIANGLE, "speed_up", json!(true)),
        (CORNERS, "hits", json!(1)),
        (TRIANGLE, "warning_footings", json!(["trapped"])),
    ] {
        let mut handheld = playing(1);
        play_until(handheld.run(layout), layout, |state| state[field] == value);
        tones.push(last_tone(&handheld));
    }
    let mut handheld = playing(1);
    play_until(handheld.run(TRIANGLE), "", |state| has(state, "pitfalls"));
    tones.push(last_tone(handheld.run("wait 2000")));
    for (index, tone) in tones.iter().enumerate() {
        assert!(!tones[..index].contains(tone), "{tones:?}");
    }
}

#[test]
fn each_jump_shows_its_line_and_rings_the_attractor_that_was_picked() {
    let mut handheld = playing(1);
    handheld.run("tap 80 30 \n tap 145 130 \n tap 15 130 \n wait 3000");
    let mut long_jumps = 0;
    for _ in 0..20 {
        let before = handheld.state();
        while handheld.run("wait 10").state()["points"] == before["points"] {}
        let state = handheld.state();
        let picked = long::places(&json!([state["picked"]]))[0];
        let (from, to) = (Point::from(newest(&before)), Point::from(newest(&state)));
        let off_midway = from + picked - to * 2;
        assert!(off_midway.x.abs().max(off_midway.y.abs()) <= 2);
        assert_eq!(
            count(&handheld, [picked.x - 2, picked.y - 6, 5, 1], BLACK),
            5
        );
        if (to - from).x.abs().max((to - from).y.abs()) > 24 {
            let middle = (from + to) / 2;
            assert!(count(&handheld, [middle.x - 2, middle.y - 2, 5, 5], BLACK) >= 4);
            long_jumps += 1;
        }
    }
    assert!(long_jumps > 5);
}
