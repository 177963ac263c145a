//! Earning a move, and dragging a pitfall with it.

use super::*;

#[test]
fn thirty_seconds_with_no_hit_and_a_large_enough_hull_earn_a_move() {
    let mut delayed = 0;
    for seed in 0..40 {
        let mut round = game(seed, &CORNERS);
        let (mut clean_since, mut is_earned) = (Ticks::ZERO, false);
        while !is_earned && round.time < Ticks::from_seconds(34) {
            let hits = round.hits;
            round.advance(Ticks::ONE, &mut |it| {
                is_earned |= matches!(it, Change::EarnedMove)
            });
            if round.hits > hits && !is_earned {
                clean_since = round.time;
            }
        }
        assert_eq!(
            (is_earned, round.has_move()),
            (clean_since == Ticks::ZERO, is_earned)
        );
        assert!(!is_earned || round.time == Ticks::from_seconds(30));
        delayed += u32::from(!is_earned);
    }
    assert!((1..40).contains(&delayed));

    let mut small = game(0, &CORNERS[..2]);
    wait(&mut small, 30_000);
    assert_eq!(small.clean_beats, 0);
}

#[test]
fn the_next_stroke_that_starts_inside_a_pitfall_drags_it_and_costs_no_placement() {
    let mut round = with_a_move(Options::CLASSIC);
    let center = |round: &Round| pixel(round.hazards.pitfalls[0].center, Turn::NONE);
    let from = center(&round);
    drag(&mut round, (3, 18), (3, 18));
    drag(&mut round, from, from);
    assert!(round.has_move(), "a stroke elsewhere, or a tap, keeps it");

    drag(&mut round, (from.0 + 1, from.1), (81, 90));
    assert_eq!((center(&round), round.allowance.left()), ((80, 90), 9));
    drag(&mut round, (80, 90), (40, 40));
    assert_eq!(center(&round), (80, 90));
    assert_eq!(places(&round), [(3, 18), (40, 40)]);
}

#[test]
fn a_dragged_pitfall_stays_on_the_screen_at_every_turn() {
    for (options, turn) in [
        (Options::CLASSIC, Turn::NONE),
        (Options::THREE_D, Turn::new(30)),
    ] {
        for to in CORNERS {
            let mut round = with_a_move(options);
            let from = pixel(round.hazards.pitfalls[0].center, turn);
            drag_turned(&mut round, from, to, turn);
            assert!(!round.has_move());
            let pitfall = &round.hazards.pitfalls[0];
            for turn in (0..=if round.is_3d() { 255 } else { 0 }).map(Turn::new) {
                let outline = pitfall.outline(pitfall.center, turn);
                assert!(
                    outline
                        .iter()
                        .all(|&at| ScreenPos::nearest(at.point()) == at)
                );
            }
        }
    }
}

#[test]
fn a_pitfall_that_vanishes_while_held_leaves_the_move() {
    let mut round = with_a_move(Options::CLASSIC);
    let grab = round.grab(
        Turn::NONE.project(round.hazards.pitfalls[0].center),
        Turn::NONE,
    );
    round.hazards.pitfalls.remove(0);
    round.end_stroke(
        Stroke {
            grab: grab.unwrap(),
            at: ScreenPos::new(3, 18),
        },
        &mut |_| {},
    );
    assert!(round.has_move() && places(&round).is_empty());
}
