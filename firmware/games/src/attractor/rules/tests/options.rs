//! Weights, other fractions and no repeats.

use super::*;

#[test]
fn with_weights_a_tap_steps_the_weight_and_a_drag_keeps_it() {
    for (options, expected) in [
        (Options::WEIGHTS, [1, 2, 2, 3, 1]),
        (Options::CLASSIC, [1; 5]),
    ] {
        let mut round = game_with(options, 0, &[]);
        let weights = [(50, 50), (50, 50), (50, 90), (90, 90), (90, 90)].map(|(from, to)| {
            drag(&mut round, (from, 50), (to, 50));
            first(&round).weight
        });
        assert_eq!(weights, expected);
    }
}

#[test]
fn the_options_decide_how_far_a_point_jumps_and_whether_it_repeats() {
    for (options, stops) in [
        (Options::CLASSIC, [20, 40]),
        (Options::GOLDEN, [17, 43]),
        (Options::TWO_THIRDS, [15, 45]),
    ] {
        // Taking turns between two attractors, the point settles on two places.
        let mut round = game_with(options.with(Options::NO_REPEAT), 0, &[(80, 50), (140, 50)]);
        wait(&mut round, 8000);
        let mut seen = BTreeSet::new();
        round.advance(Ticks::from_seconds(8), &mut |change| {
            if let Change::Point(at, _) = change {
                seen.insert(at.x);
            }
        });
        assert_eq!(seen, stops.into());
    }
}
