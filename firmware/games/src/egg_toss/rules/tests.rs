//! The rules, played with no screen.

use std::{collections::BTreeSet, vec::Vec};

use super::*;

/// A game whose first egg has just been thrown.
fn started(seed: u64) -> Round {
    let mut round = Round::new(seed);
    for _ in 0..COUNTDOWN.0 {
        tick(&mut round, None);
    }
    round
}

fn tick(round: &mut Round, goal: Option<i32>) -> Vec<Change> {
    let mut changes = Vec::new();
    round.tick(goal, &mut |item| changes.push(item));
    changes
}

fn throw(round: &mut Round) -> Vec<Change> {
    let mut changes = Vec::new();
    round.throw(&mut |item| changes.push(item));
    changes
}

fn falling(round: &Round) -> Egg {
    *round
        .eggs
        .iter()
        .flatten()
        .find(|egg| egg.must_be_caught())
        .unwrap()
}

/// Where the first uncaught egg will cross the catch line, and in how many ticks.
fn landing(round: &Round) -> (i32, u32) {
    let (mut flight, mut ticks) = (falling(round).flight, 0);
    while flight.y() < CATCH_LINE * PIXEL {
        flight.tick();
        ticks += 1;
    }
    (super::round(flight.x()), ticks)
}

/// Heads for `goal` until something happens.
fn next_changes(round: &mut Round, goal: i32) -> Vec<Change> {
    let mut ticks = (0..300).map(|_| tick(round, Some(goal)));
    ticks.find(|changes| !changes.is_empty()).unwrap()
}

fn catch(round: &mut Round) -> Vec<Change> {
    next_changes(round, landing(round).0)
}

fn miss(round: &mut Round) -> Vec<Change> {
    next_changes(round, if landing(round).0 < 80 { 160 } else { 0 })
}

#[test]
fn the_bar_moves_at_one_speed_and_stays_on_the_screen() {
    let mut round = started(0);
    let start = round.bar_left();
    tick(&mut round, None);
    assert_eq!(round.bar_left(), start);
    tick(&mut round, Some(1000));
    assert_eq!(round.bar_left(), start + BAR_SPEED);
    for (goal, left) in [(-1000, 0), (1000, FIELD_WIDTH - BAR_WIDTH), (50, 34)] {
        round.score = 9;
        (0..100).for_each(|_| drop(tick(&mut round, Some(goal))));
        assert_eq!(round.bar_left(), left * PIXEL);
    }
}

#[test]
fn eggs_enter_at_the_left_edge_at_random_heights() {
    let flights: Vec<_> = (0..100)
        .map(|seed| falling(&started(seed)).flight)
        .collect();
    assert!(flights.iter().all(|flight| flight.x() == 0));
    assert!(flights.iter().map(Flight::y).collect::<BTreeSet<_>>().len() > 30);
}

#[test]
fn a_catch_scores_once_and_a_broken_egg_costs() {
    let mut round = started(1);
    assert!(matches!(catch(&mut round)[0], Change::Caught { .. }));
    (0..50).for_each(|_| drop(tick(&mut round, None)));
    assert_eq!(round.score, 1);
    assert!(matches!(miss(&mut round)[0], Change::Broken { .. }));
    assert_eq!((round.score, round.eggs.iter().flatten().count()), (0, 1));
}

#[test]
fn an_egg_is_thrown_as_soon_as_none_is_uncaught_and_no_sooner() {
    let mut round = started(2);
    assert!(matches!(catch(&mut round)[..], [_, Change::Thrown { .. }]));
    assert!(matches!(miss(&mut round)[..], [_, Change::Thrown { .. }]));
    (0..120).for_each(|_| drop(tick(&mut round, None)));
    throw(&mut round);
    assert!(matches!(catch(&mut round)[..], [Change::Caught { .. }]));
}

#[test]
fn a_caught_egg_bounces_out_at_the_right_and_is_never_a_miss() {
    for seed in 0..200 {
        let mut round = started(seed);
        catch(&mut round);
        let mut path = Vec::new();
        while let Some(egg) = round.eggs[0] {
            assert!(egg.caught && round.score == 1);
            path.push(egg.flight);
            tick(&mut round, Some(0));
        }
        assert!(path[1].y() < path[0].y());
        assert!(path.iter().all(|flight| flight.y() <= path[0].y()));
        assert!(path.last().unwrap().x() > FIELD_WIDTH * PIXEL);
        assert_eq!(round.score, 1);
    }
}

#[test]
fn play_starts_at_zero_after_a_countdown_and_ends_below_zero() {
    let mut round = Round::new(3);
    let mut counts = Vec::new();
    while let Some(count) = round.countdown_number() {
        assert_eq!((throw(&mut round).len(), round.uncaught()), (0, 0));
        counts.push(count);
        tick(&mut round, None);
    }
    counts.dedup();
    assert_eq!((counts, round.score), ([3, 2, 1].into(), 0));
    catch(&mut round);
    miss(&mut round);
    assert!(!round.is_over());
    miss(&mut round);
    assert!(round.is_over());
    assert_eq!(round.uncaught(), 0);
}

#[test]
fn each_throw_adds_an_egg_until_the_air_is_full() {
    let mut round = started(4);
    for eggs in 2..=8 {
        assert!(matches!(throw(&mut round)[..], [Change::Thrown { .. }]));
        assert_eq!(round.uncaught(), eggs);
    }
    assert_eq!(throw(&mut round), [Change::Refused]);
    assert_eq!(round.uncaught(), 8);
}

#[test]
fn every_egg_stays_on_the_screen_until_it_comes_down() {
    let mut round = started(5);
    for now in 0..100_000 {
        round.score = HIGHEST_SCORE;
        let (before, changes) = (round.uncaught(), throw(&mut round));
        assert_eq!(round.uncaught() > before, changes != [Change::Refused]);
        tick(&mut round, Some(now % 300));
        for egg in round.eggs.iter().flatten().filter(|egg| !egg.caught) {
            assert!(egg.flight.x() <= (FIELD_WIDTH - EGG_HALF_WIDTH) * PIXEL);
            assert!(egg.flight.y() >= (15 + EGG_HALF_HEIGHT) * PIXEL);
        }
    }
    assert!(round.thrown > 3000);
    assert_eq!(round.level, HIGHEST_LEVEL);
}

#[test]
fn the_hens_own_egg_can_be_reached_with_700_ms_to_spare() {
    for seed in 0..3000 {
        let mut round = Round::new(seed);
        while round.countdown_number().is_some() {
            tick(&mut round, Some([0, 80, 160][seed as usize % 3]));
        }
        let (x, ticks) = landing(&round);
        for now in 0..ticks {
            tick(&mut round, (now >= 70).then_some(x));
        }
        assert_eq!(round.score, 1, "seed {seed}");
    }
}

#[test]
fn the_top_score_is_the_highest_reached() {
    let mut round = started(6);
    for play in [catch, catch, catch, miss, miss, catch] {
        play(&mut round);
    }
    assert_eq!((round.score, round.top_score), (2, 3));
}

#[test]
fn caught_eggs_never_take_the_room_of_a_throw() {
    for height in ENTRY_HEIGHTS {
        let (_, steps) = Flight::toss(height, PEAK_HEIGHTS.start.max(height + MIN_RISE), 1);
        // Even if a level has made the throw faster than the bounce.
        assert!(
            steps * FIRST_PACE > BOUNCE_STEPS * (FIRST_PACE + 1),
            "a throw from {height} takes {steps}"
        );
    }
}

#[test]
fn nothing_moves_during_the_countdown_after_a_pause() {
    let mut round = started(7);
    let before = (round.eggs, round.bar_left());
    round.restart_countdown();
    while round.countdown_number().is_some() {
        tick(&mut round, Some(0));
    }
    assert_eq!((round.eggs, round.bar_left()), before);
}

#[test]
fn endless_game_overflows_nothing() {
    let mut round = started(8);
    (round.score, round.thrown) = (HIGHEST_SCORE, u32::MAX);
    catch(&mut round);
    assert_eq!((round.score, falling(&round).id), (HIGHEST_SCORE, 0));
}

/// A game at `level`, with 1,000 points, whose first egg has just been thrown.
fn at_level(level: i32, seed: u64) -> Round {
    let mut round = Round::new(seed);
    (round.level, round.score) = (level, 1000);
    while round.countdown_number().is_some() {
        tick(&mut round, Some([0, 80, 160][seed as usize % 3]));
    }
    round
}

/// Starts 300 games at `level`, and returns those whose first throw has an egg of this kind.
fn opening_with(kind: EggKind, level: i32) -> impl Iterator<Item = Round> {
    let rounds = (0..300).map(move |seed| at_level(level, seed));
    rounds.filter(move |round| round.eggs.iter().flatten().any(|egg| egg.kind == kind))
}

/// Throws more eggs just before the first comes down.
fn with_eggs_in_the_air(eggs: i32, mut round: Round, goal: i32) -> Round {
    (30..landing(&round).1).for_each(|_| drop(tick(&mut round, Some(goal))));
    (1..eggs).for_each(|_| drop(throw(&mut round)));
    round
}

#[test]
fn juggling_makes_a_catch_worth_the_uncaught_eggs_in_the_air() {
    for eggs in 1..=8 {
        let round = started(1);
        let goal = landing(&round).0;
        let mut round = with_eggs_in_the_air(eggs, round, goal);
        catch(&mut round);
        assert_eq!(round.score, eggs);
    }
}

#[test]
fn level_comes_every_ten_catches_whatever_is_missed() {
    let mut round = at_level(1, 1);
    for catches in 1..=35 {
        miss(&mut round);
        let changes = catch(&mut round);
        assert_eq!(changes.contains(&Change::NextLevel), catches % 10 == 0);
        assert_eq!(round.level, 1 + catches / 10);
    }
}

#[test]
fn level_and_juggling_make_a_miss_dearer() {
    for (level, eggs) in [(1, 1), (2, 1), (4, 1), (1, 3), (4, 2)] {
        let round = at_level(level, 1);
        let goal = if landing(&round).0 < 80 { 160 } else { 0 };
        let mut round = with_eggs_in_the_air(eggs, round, goal);
        miss(&mut round);
        assert_eq!(round.score, 1000 - level * eggs);
    }
}

#[test]
fn levels_cut_the_time_to_spare_toward_100_ms() {
    for (level, promised) in [(6, 55), (11, 40), (16, 25), (21, 10), (HIGHEST_LEVEL, 10)] {
        let spare = |seed| {
            let round = at_level(level, seed);
            let (x, ticks) = landing(&round);
            ticks as i32 - (x * PIXEL - round.bar_middle).abs() / BAR_SPEED
        };
        let least = (0..1000).map(spare).min().unwrap();
        assert!(
            (promised - 1..=promised + 2).contains(&least),
            "{least} ticks at level {level}"
        );
    }
}

#[test]
fn golden_egg_comes_in_later_levels_and_pays_five_times() {
    assert_eq!(opening_with(EggKind::Golden, GOLDEN_LEVEL - 1).count(), 0);
    assert!(opening_with(EggKind::Golden, GOLDEN_LEVEL).count() > 15);
    for mut round in opening_with(EggKind::Golden, GOLDEN_LEVEL) {
        catch(&mut round);
        assert_eq!(round.score, 1005);
    }
}

#[test]
fn rotten_egg_comes_in_later_levels_and_costs_if_caught() {
    assert_eq!(opening_with(EggKind::Rotten, ROTTEN_LEVEL - 1).count(), 0);
    let mut round = opening_with(EggKind::Rotten, ROTTEN_LEVEL).next().unwrap();
    let x = landing(&round).0;
    let changes = next_changes(
        &mut round,
        if x <= 85 { x + TWIN_GAP } else { x - TWIN_GAP },
    );
    assert!(matches!(
        changes[..],
        [Change::Caught {
            kind: EggKind::Rotten,
            points: -5,
            ..
        }]
    ));
    assert_eq!((round.score, round.catches, round.eggs[1]), (995, 0, None));
}

#[test]
fn rotten_egg_delays_no_throw_costs_nothing_if_missed_and_never_bars_the_way() {
    assert!(opening_with(EggKind::Rotten, ROTTEN_LEVEL).count() > 30);
    for mut round in opening_with(EggKind::Rotten, ROTTEN_LEVEL) {
        let (x, is_golden) = (landing(&round).0, falling(&round).kind == EggKind::Golden);
        assert!(matches!(catch(&mut round)[..], [_, Change::Thrown { .. }]));
        let changes = next_changes(&mut round, x);
        assert!(matches!(
            changes[..],
            [Change::Broken {
                kind: EggKind::Rotten,
                ..
            }]
        ));
        assert_eq!(round.score, if is_golden { 1005 } else { 1001 });
    }
}
