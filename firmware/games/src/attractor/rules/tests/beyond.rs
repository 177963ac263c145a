//! The rules beyond the classic game.

use super::*;

const SIDE: Turn = Turn::new(64);

/// A game that has just earned a move, and has a pitfall.
fn with_a_move(options: Options) -> Round {
    let mut round = game_with(options, 1, &[]);
    wait(&mut round, 24_000);
    round.toward_move = MOVE_TIME;
    round
}

fn pixel(place: Place, turn: Turn) -> (u8, u8) {
    let Spot { x, y } = turn.project(place);
    (x, y)
}

fn first(round: &Round) -> Target {
    round.attractors.targets[0]
}

#[test]
fn rule_12_forty_seconds_with_no_hit_and_a_large_enough_hull_earn_a_move() {
    let mut delayed = 0;
    for seed in 0..40 {
        let mut round = game(seed, &CORNERS);
        let (mut clean_since, mut is_earned) = (Ticks::ZERO, false);
        while !is_earned && round.time < Ticks::from_seconds(44) {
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
        assert!(!is_earned || round.time == Ticks::from_seconds(40));
        delayed += u32::from(!is_earned);
    }
    assert!((1..40).contains(&delayed));

    let mut small = game(0, &CORNERS[..2]);
    wait(&mut small, 30_000);
    assert_eq!(small.toward_move, 0);
}

#[test]
fn rule_12_the_next_stroke_that_starts_inside_a_pitfall_drags_it_and_costs_no_placement() {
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
fn rule_12_a_dragged_pitfall_stays_on_the_screen_at_every_turn() {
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
                assert!(outline.iter().all(|&at| Spot::nearest(at.point()) == at));
            }
        }
    }
}

#[test]
fn rule_12_a_pitfall_that_vanishes_while_held_leaves_the_move() {
    let mut round = with_a_move(Options::CLASSIC);
    let grip = round.grip(
        Turn::NONE.project(round.hazards.pitfalls[0].center),
        Turn::NONE,
    );
    round.hazards.pitfalls.remove(0);
    round.end_stroke(
        Stroke {
            grip: grip.unwrap(),
            at: Spot::new(3, 18),
        },
        &mut |_| {},
    );
    assert!(round.has_move() && places(&round).is_empty());
}

#[test]
fn rule_13_with_weights_a_tap_steps_the_weight_and_a_drag_keeps_it() {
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
fn rule_13_the_options_decide_how_far_a_point_jumps_and_whether_it_repeats() {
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
            if let Change::Point(at) = change {
                seen.insert(at.x);
            }
        });
        assert_eq!(seen, stops.into());
    }
}

#[test]
fn rule_15_the_pen_places_in_the_facing_plane_and_moves_an_attractor_at_its_own_depth() {
    let mut round = game_with(Options::THREE_D, 0, &[]);
    drag_turned(&mut round, (120, 50), (120, 57), SIDE);
    assert_eq!(first(&round).at, Place::new(0, -30, 40));
    drag(&mut round, (80, 57), (50, 97));
    assert_eq!(first(&round).at, Place::new(-30, 10, 40));
}

#[test]
fn rule_15_score_grows_with_the_volume_and_a_flat_hull_drains() {
    let gain = |apex: Option<u8>| {
        let mut round = game_with(
            Options::THREE_D,
            0,
            &[(4, 18), (156, 18), (156, 145), (4, 145)],
        );
        if let Some(x) = apex {
            drag_turned(&mut round, (x, 80), (x, 80), SIDE);
        }
        round.until_point = Ticks(u32::MAX);
        wait(&mut round, 30_000);
        round.score.points() as i32 - 750
    };
    let (flat, low, high) = (gain(None), gain(Some(118)), gain(Some(156)));
    assert!(
        flat < -250 && low > 100 && (high - 2 * low).abs() <= 5,
        "{flat} {low} {high}"
    );
}

#[test]
fn rule_15_a_point_in_front_of_a_pitfall_or_behind_it_is_no_hit() {
    let round = with_a_move(Options::THREE_D);
    let pitfall = &round.hazards.pitfalls[0];
    let (center, radius) = (pitfall.center, pitfall.radius as i8);
    let is_hit = |way: i8| {
        pitfall.contains(
            Place {
                z: center.z + way,
                ..center
            }
            .into(),
        )
    };
    assert_eq!(
        [-radius - 1, 1 - radius, radius - 1, radius + 1].map(is_hit),
        [false, true, true, false]
    );
}

#[test]
fn rule_17_one_hazard_seed_brings_the_same_pitfalls_and_speed_ups_whatever_the_player_does() {
    let story = |seed, is_busy: bool| {
        let (mut round, mut story) = (Round::new(Options::CLASSIC, seed, 77), Vec::new());
        round.sow_at_random(&mut |_| {});
        for tick in 0..30_000 {
            tick_forever(
                &mut round,
                if is_busy { &CORNERS } else { &[] },
                &mut |change| match change {
                    Change::Pitfall(it) if !it.is_open() => {
                        story.push((tick, it.outline(it.center, Turn::NONE)))
                    }
                    Change::Pitfall(_) | Change::SpedUp => story.push((tick, Spots::new())),
                    _ => {}
                },
            );
            if let Some(pitfall) = round
                .hazards
                .pitfalls
                .first()
                .filter(|_| is_busy && tick % 700 == 0)
            {
                let from = pixel(pitfall.center, Turn::NONE);
                round.toward_move = MOVE_TIME;
                drag(&mut round, from, (80, 80));
            }
        }
        story
    };
    let idle = story(1, false);
    assert!(idle.len() > 50);
    assert_eq!(idle, story(2, true));
}
