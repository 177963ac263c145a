use std::{collections::BTreeSet, vec::Vec};

use super::*;
use crate::attractor::geometry::{hull::Polygon, space::FineWorldPos};

mod contests;
mod moves;
mod options;
mod three_d;
mod traps;

const TRIANGLE: [(u8, u8); 3] = [(80, 20), (150, 150), (10, 150)];
const CORNERS: [(u8, u8); 4] = [(3, 18), (156, 18), (156, 156), (3, 156)];

fn game(seed: u64, attractors: &[(u8, u8)]) -> Round {
    game_with(Options::CLASSIC, seed, attractors)
}

fn game_with(options: Options, seed: u64, attractors: &[(u8, u8)]) -> Round {
    let mut round = Round::new(options, seed, seed);
    round.place_seed_point_at_random(&mut |_| {});
    for &at in attractors {
        assert!(drag(&mut round, at, at));
    }
    round
}

/// Says whether the stroke was allowed.
fn drag(round: &mut Round, from: (u8, u8), to: (u8, u8)) -> bool {
    drag_turned(round, from, to, Turn::NONE)
}

fn drag_turned(round: &mut Round, from: (u8, u8), to: (u8, u8), turn: Turn) -> bool {
    let grab = round.grab(ScreenPos::new(from.0, from.1), turn).unwrap();
    let stroke = Stroke {
        grab,
        at: ScreenPos::new(to.0, to.1),
    };
    let mut refused = false;
    round.end_stroke(stroke, &mut |it| {
        refused |= matches!(it, Change::Refused(_))
    });
    !refused
}

fn pixel(place: WorldPos, turn: Turn) -> (u8, u8) {
    let ScreenPos { x, y } = turn.project(place);
    (x, y)
}

fn first(round: &Round) -> Target {
    round.attractors.targets[0]
}

/// A game that has just earned a move, and has a pitfall.
fn with_a_move(options: Options) -> Round {
    let mut round = game_with(options, 1, &[]);
    wait(&mut round, 24_000);
    round.clean_beats = MOVE_TIME;
    round
}

fn wait(round: &mut Round, millis: u32) {
    round.advance(Ticks::from_millis(millis), &mut |_| {});
}

fn places(round: &Round) -> Vec<(u8, u8)> {
    round
        .attractors
        .iter()
        .map(|(it, _)| Turn::NONE.project(it.at))
        .map(|at| (at.x, at.y))
        .collect()
}

/// Lets a tick pass in a game that cannot be lost, that earns no move, and whose attractors never age.
fn tick_forever(round: &mut Round, attractors: &[(u8, u8)], notify: Notify) {
    round.score = Score::FIRST;
    round.allowance = Allowance::FULL;
    round.clean_beats = 0;
    if round.time.0.is_multiple_of(1000) {
        attractors
            .iter()
            .for_each(|&at| assert!(drag(round, at, at)));
    }
    round.advance(Ticks::ONE, notify);
}

#[test]
fn a_stroke_within_six_pixels_moves_the_nearest_attractor_and_any_other_places_one() {
    let mut round = game(0, &[(50, 50), (60, 50)]);
    drag(&mut round, (56, 50), (100, 100));
    assert_eq!(places(&round), [(50, 50), (100, 100)]);
    drag(&mut round, (50, 56), (20, 30));
    assert_eq!(places(&round), [(20, 30), (100, 100)]);
    drag(&mut round, (26, 31), (70, 70));
    assert_eq!(places(&round), [(20, 30), (100, 100), (70, 70)]);
    assert_eq!(round.allowance.left(), 5);
}

#[test]
fn at_most_ten_placements_fit_in_any_sixty_seconds() {
    let (mut round, mut times) = (game(0, &[]), Vec::new());
    for attempt in 0..20_000_u32 {
        (round.score, round.clean_beats) = (Score::FIRST, 0);
        wait(&mut round, 10);
        let at = (
            (attempt % 15 * 10 + 5) as u8,
            (attempt % 13 * 10 + 20) as u8,
        );
        if attempt.is_multiple_of(7) && drag(&mut round, at, at) {
            assert!(places(&round).contains(&at));
            times.push(round.time.0);
        }
    }
    assert_eq!(times.len(), 40);
    assert!(
        times
            .windows(11)
            .all(|it| (6000..6020).contains(&(it[10] - it[0])))
    );
}

#[test]
fn attractors_vanish_at_random_after_blinking() {
    let mut lives = BTreeSet::new();
    for seed in 0..20 {
        let (mut round, mut blinks) = (game(seed, &[(50, 50)]), Vec::new());
        while !places(&round).is_empty() {
            round.score = Score::FIRST;
            wait(&mut round, 100);
            if round.attractors.iter().any(|(_, is_dim)| is_dim) {
                blinks.push(round.time.0);
            }
            assert!(round.time.0 <= 7500);
        }
        assert!(round.time.0 >= 4500 && round.hull_size == 0);
        assert_eq!((blinks.len(), round.time.0 - blinks[0]), (25, 500));
        lives.insert(round.time);
    }
    assert!(lives.len() > 15);
}

#[test]
fn moving_an_attractor_renews_it() {
    let mut round = game(0, &[]);
    for _ in 0..20_000 {
        tick_forever(&mut round, &[(50, 50)], &mut |it| {
            assert!(!matches!(it, Change::Vanished(_)));
        });
    }
    assert_eq!(places(&round), [(50, 50)]);
}

#[test]
fn the_first_point_starts_at_a_random_place() {
    let start = |seed| Turn::NONE.project(game(seed, &[]).walker.unwrap().position.rounded());
    assert_eq!((0..20).map(start).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn every_100_to_500_ms_a_point_goes_midway_to_a_random_attractor() {
    let mut round = game(1, &TRIANGLE);
    let (mut gaps, mut picks, mut last_time) = (BTreeSet::new(), [0; 3], Ticks::ZERO);
    let mut fractions = BTreeSet::new();
    while round.time < Ticks::from_seconds(44) {
        let (count, FineWorldPos(last)) = (round.points, round.walker.unwrap().position);
        tick_forever(&mut round, &[], &mut |_| {});
        if round.points > count {
            let FineWorldPos(new) = round.walker.unwrap().position;
            let midway = |&(x, y): &(u8, u8)| {
                let FineWorldPos(target) = ScreenPos::new(x, y).into();
                [0, 1, 2].map(|axis| (last[axis] + target[axis]) >> 1)
            };
            picks[TRIANGLE.iter().position(|it| midway(it) == new).unwrap()] += 1;
            gaps.insert((round.time - last_time).as_millis());
            fractions.insert(new[0] & 0xFFFF);
            last_time = round.time;
        }
    }
    assert_eq!((gaps.first(), gaps.last()), (Some(&100), Some(&500)));
    assert!(picks.iter().all(|&count| count > 30), "{picks:?}");
    assert!(fractions.len() > 50);
}

#[test]
fn no_attractors_make_no_points() {
    let mut round = game(0, &[]);
    wait(&mut round, 20_000);
    assert_eq!(round.points, 0);
}

#[test]
fn the_score_starts_at_750_and_the_area_is_the_convex_hulls() {
    let mut round = game(0, &[(10, 20), (110, 20), (50, 50), (110, 120), (10, 120)]);
    assert_eq!((round.score.points(), round.hull_size), (750, 20_000));
    wait(&mut round, 10_000);
    assert_eq!(round.score.points(), 779);
}

#[test]
fn a_hull_under_a_fifth_of_the_field_drains_after_ten_seconds() {
    let mut small = game(0, &[(10, 20), (110, 20), (10, 104)]);
    let mut large = game(0, &[(10, 20), (110, 20), (10, 108)]);
    for (round, change) in [(&mut small, -102), (&mut large, 6)] {
        wait(round, 10_000);
        let before = round.score.points() as i32;
        assert!(before > 750);
        wait(round, 3000);
        assert_eq!(round.score.points() as i32 - before, change);
    }
}

#[test]
fn pitfalls_are_announced_then_open_then_vanish_and_later_ones_are_larger() {
    let (mut round, mut stories) = (game(2, &[]), Vec::<(WorldPos, u32, Vec<u32>)>::new());
    for tick in 1..=40_000 {
        tick_forever(&mut round, &[], &mut |change| {
            let Change::Pitfall(pitfall) = change else {
                return;
            };
            assert!(pitfall.contains(pitfall.center.into()));
            if !pitfall.is_open() {
                let area = hull::double_area(&pitfall.outline(pitfall.center, Turn::NONE)) / 2;
                stories.push((pitfall.center, area, Vec::new()));
            }
            let story = stories.iter_mut().rfind(|it| it.0 == pitfall.center);
            story.unwrap().2.push(tick);
        });
    }
    stories.retain(|story| story.2.len() == 3);
    let lives: BTreeSet<_> = stories.iter().map(|it| it.2[2] - it.2[1]).collect();
    assert!((22..40).contains(&stories.len()) && lives.len() > 15);
    assert!(lives.iter().all(|life| (1800..3200).contains(life)));
    assert!(stories.iter().all(|it| it.2[1] - it.2[0] == 400));
    assert!(stories[0].1 < 200 && stories[stories.len() - 1].1 > 500);
}

#[test]
fn a_point_costs_exactly_when_it_lands_in_an_open_pitfall() {
    let (mut round, mut in_warnings) = (game(3, &[]), 0);
    for _ in 0..30_000 {
        let (points, hits) = (round.points, round.hits);
        tick_forever(&mut round, &CORNERS, &mut |_| {});
        let point = round.walker.unwrap().position;
        let is_in = |open| {
            let mut pitfalls = round
                .hazards
                .pitfalls
                .iter()
                .filter(|it| it.is_open() == open);
            round.points > points
                && pitfalls.any(|it| hull::contains(&it.outline(it.center, Turn::NONE), point))
        };
        assert_eq!(round.hits - hits, u32::from(is_in(true)));
        assert_eq!(round.score.points() < 610, is_in(true));
        in_warnings += u32::from(is_in(false));
    }
    assert!(round.hits > 10 && in_warnings > 0);
}

#[test]
fn speed_ups_last_10_to_15_seconds_and_triple_points_pitfalls_and_score() {
    // Ticks, points and pitfalls, at each pace.
    let (mut round, mut counts, mut run) = (game(4, &[]), [[0; 3]; 2], 0);
    for _ in 0..600_000 {
        let fast = round.hazards.is_speed_up();
        let [ticks, points, pitfalls] = &mut counts[usize::from(fast)];
        *ticks += 1;
        tick_forever(&mut round, &CORNERS, &mut |change| match change {
            Change::Point(..) => *points += 1,
            Change::Pitfall(pitfall) if !pitfall.is_open() => *pitfalls += 1,
            _ => {}
        });
        run = if fast { run + 1 } else { 0 };
        if fast && !round.hazards.is_speed_up() {
            assert!((1000..=1500).contains(&run));
        }
    }
    let [slow, fast] = counts.map(|it| [it[1], it[2]].map(|n| f64::from(n) / f64::from(it[0])));
    assert!(
        (0..2).all(|kind| (2.5..3.5).contains(&(fast[kind] / slow[kind]))),
        "{counts:?}"
    );

    let gain = |fast| {
        let mut round = game(4, &[]);
        while round.hazards.is_speed_up() != fast {
            tick_forever(&mut round, &[], &mut |_| {});
        }
        (round.score, round.until_point) = (Score::FIRST, Ticks(1000));
        CORNERS
            .iter()
            .for_each(|&at| assert!(drag(&mut round, at, at)));
        wait(&mut round, 5000);
        round.score.points() - 750
    };
    assert_eq!([gain(false), gain(true)], [23, 68]);
}

#[test]
fn at_zero_the_game_is_lost_and_its_time_stands() {
    let mut round = game(0, &[]);
    wait(&mut round, 37_000);
    assert!(!round.is_lost());
    wait(&mut round, 60_000);
    assert!(round.is_lost() && round.next_tick().is_none());
    assert_eq!((round.time, round.score.highest()), (Ticks(3800), 750));
}

#[test]
fn pitfalls_and_speed_ups_do_not_depend_on_play() {
    let (mut idle, mut busy) = (game(5, &[]), game(5, &TRIANGLE));
    let hazards = |round: &Round| {
        let shapes = round
            .hazards
            .pitfalls
            .iter()
            .map(|it| it.outline(it.center, Turn::NONE));
        (shapes.collect::<Vec<_>>(), round.hazards.is_speed_up())
    };
    for _ in 0..20_000 {
        tick_forever(&mut idle, &[], &mut |_| {});
        tick_forever(&mut busy, &CORNERS, &mut |_| {});
        assert_eq!(hazards(&idle), hazards(&busy));
    }
}

#[test]
fn how_time_is_cut_up_changes_nothing() {
    let (mut whole, mut ticked) = (game(6, &CORNERS), game(6, &CORNERS));
    wait(&mut whole, 70_000);
    (0..7000).for_each(|_| wait(&mut ticked, 10));
    let summary = |it: &Round| {
        (
            it.time,
            it.score.points(),
            it.points,
            it.walker.unwrap().position,
        )
    };
    assert_eq!(summary(&whole), summary(&ticked));
}
