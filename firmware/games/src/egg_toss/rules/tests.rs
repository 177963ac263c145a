//! The rules, played with no screen.

use std::{collections::BTreeSet, vec::Vec};

use super::*;
use crate::egg_toss::acts::ACT_LENGTH;

/// A game whose first egg has just been thrown.
fn opening(seed: u64) -> Round {
    let mut round = Round::new(seed);
    round.note_steering();
    for _ in 0..COUNTDOWN.0 {
        tick(&mut round, None);
    }
    round
}

/// A game at level 1 that is past its sure eggs, and whose next egg has just been thrown. Half of
/// the level's catches are made, so the bar is short enough to miss any egg.
fn started(seed: u64) -> Round {
    let mut round = Round::new(seed);
    (round.thrown, round.catches) = (SURE_EGGS, 5);
    round.note_steering();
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

/// The uncaught egg that was thrown first.
fn falling(round: &Round) -> Egg {
    let eggs = round.eggs.iter().flatten();
    *(eggs.filter(|egg| egg.must_be_caught()))
        .min_by_key(|egg| egg.id)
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
    let mut ticks = (0..400).map(|_| tick(round, Some(goal)));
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
    let width = round.bar_width();
    for (goal, left) in [
        (-1000, 0),
        (1000, FIELD_WIDTH - width),
        (50, 50 - width / 2),
    ] {
        round = started(0);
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
    round.note_steering();
    while let Some(count) = round.countdown_number() {
        assert_eq!((throw(&mut round).len(), round.uncaught()), (0, 0));
        counts.push(count);
        tick(&mut round, None);
    }
    counts.dedup();
    assert_eq!((counts, round.score), ([3, 2, 1].into(), 0));
    let mut round = started(3);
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
        // Round and round the acts.
        round.time = Ticks(round.time.0 % (Act::Storm.start() + ACT_LENGTH).0);
        let (before, changes) = (round.uncaught(), throw(&mut round));
        assert_eq!(round.uncaught() > before, changes != [Change::Refused]);
        tick(&mut round, Some(now % 300));
        for egg in round.eggs.iter().flatten().filter(|egg| !egg.caught) {
            assert!(egg.flight.x() <= (FIELD_WIDTH - EGG_HALF_WIDTH) * PIXEL);
            assert!(egg.flight.y() >= (SKY_TOP + EGG_HALF_HEIGHT) * PIXEL);
        }
    }
    assert!(round.thrown > 3000);
    assert_eq!(round.level, HIGHEST_LEVEL);
}

#[test]
fn the_birds_own_egg_can_be_reached_with_700_ms_to_spare() {
    for seed in 0..3000 {
        let mut round = at_level(1, seed);
        let (x, ticks) = landing(&round);
        for now in 0..ticks {
            tick(&mut round, (now >= 70).then_some(x));
        }
        assert_eq!(round.score, 1001, "seed {seed}");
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
fn first_egg_waits_for_a_move_and_a_throw_before_that_is_refused() {
    let mut round = Round::new(0);
    assert_eq!(throw(&mut round), [Change::Refused]);
    assert!((0..6000).all(|_| tick(&mut round, None).is_empty()));
    tick(&mut round, Some(0));
    assert!((0..COUNTDOWN.0).any(|_| !tick(&mut round, None).is_empty()));
}

#[test]
fn first_eggs_are_caught_wherever_the_bar_stands() {
    for seed in 0..300 {
        let mut round = opening(seed);
        for score in 1..=SURE_EGGS as i32 {
            next_changes(&mut round, [0, 160][seed as usize % 2]);
            assert_eq!(round.score, score, "seed {seed}");
        }
    }
}

#[test]
fn arrow_shows_where_an_egg_lands_in_the_first_levels_only() {
    for seed in 0..100 {
        let round = at_level(LAST_MARKED_LEVEL, seed);
        let mark = i32::from(falling(&round).mark.unwrap());
        assert!((mark - landing(&round).0).abs() <= 1);
        assert_eq!(falling(&at_level(LAST_MARKED_LEVEL + 1, seed)).mark, None);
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

/// A game at `level` and at the start of `act`, with 1,000 points, whose next egg has just been thrown.
fn in_act(act: Act, level: i32, seed: u64) -> Round {
    let mut round = Round::new(seed);
    (round.level, round.score, round.time) = (level, 1000, act.start());
    (round.thrown, round.catches) = (SURE_EGGS, 5);
    round.bar_middle = round.on_screen([0, 80, 160][seed as usize % 3] * PIXEL);
    round.note_steering();
    while round.countdown_number().is_some() {
        tick(&mut round, None);
    }
    round
}

fn at_level(level: i32, seed: u64) -> Round {
    in_act(Act::Farm, level, seed)
}

/// The games of 100 seeds, at level 5 and at the start of `act`.
fn openings_of(act: Act) -> impl Iterator<Item = Round> {
    (0..100).map(move |seed| in_act(act, 5, seed))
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
    for catches in 6..=35 {
        round.time = Ticks::ZERO;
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
    for (level, promised) in [(4, 16), (6, 13), (9, 10), (HIGHEST_LEVEL, 10)] {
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
fn golden_egg_pays_five_times() {
    for mut round in openings_of(Act::GoldenEggs) {
        catch(&mut round);
        assert_eq!(round.score, 1005);
    }
}

#[test]
fn spotted_egg_stretches_the_bar_for_a_while_and_keeps_it_on_the_screen() {
    for mut round in openings_of(Act::SpottedEggs) {
        assert!(round.bar_width() <= 32);
        let mut changes = catch(&mut round);
        assert_eq!(round.bar_width(), STRETCHED_BAR);
        assert!((0..=(FIELD_WIDTH - STRETCHED_BAR) * PIXEL).contains(&round.bar_left()));
        changes.clear();
        (0..STRETCH_TIME.0).for_each(|_| changes.extend(tick(&mut round, Some(0))));
        let is_renewed =
            |it: &Change| matches!(it, Change::Caught { kind, .. } if *kind == EggKind::Spotted);
        assert!(round.bar_width() <= 32 || changes.iter().any(is_renewed));
    }
}

#[test]
fn each_kind_of_egg_first_comes_right_after_its_announcement_whatever_the_players_pace() {
    for seed in 0..30 {
        let (mut round, mut firsts) = (opening(seed), Vec::new());
        while round.act() < Act::Storm {
            round.score = 1000;
            // One player in three never throws, and one keeps the air full.
            if round
                .time
                .0
                .is_multiple_of([u32::MAX, 90, 1][seed as usize % 3])
            {
                throw(&mut round);
            }
            tick(&mut round, Some(seed as i32 * 5));
            for egg in round.eggs.iter().flatten() {
                if firsts.iter().all(|&(kind, _)| kind != egg.kind) {
                    assert!(round.time - round.act().start() < Ticks::from_millis(5000));
                    firsts.push((egg.kind, round.act()));
                }
            }
        }
        let expected = [
            (EggKind::Plain, Act::Farm),
            (EggKind::Golden, Act::GoldenEggs),
            (EggKind::Rotten, Act::RottenEggs),
            (EggKind::Spotted, Act::SpottedEggs),
        ];
        assert_eq!(firsts, expected, "seed {seed}");
    }
}

#[test]
fn each_volley_comes_from_the_left_edge_and_can_be_caught_whole() {
    for (act, eggs) in [
        (Act::Pond, 2),
        (Act::Woods, 3),
        (Act::Snow, 5),
        (Act::Moon, 6),
    ] {
        for seed in 0..300 {
            let mut round = in_act(act, 1 + seed as i32 / 10, seed);
            assert_eq!(round.volley.iter().flatten().count(), eggs - 1);
            assert!(round.volley.iter().flatten().all(|it| it.flight.x() == 0));
            let mut caught = 0;
            while caught < eggs {
                let goal = landing(&round).0;
                for change in tick(&mut round, Some(goal)) {
                    assert!(
                        !matches!(change, Change::Broken { .. }),
                        "{act:?}, seed {seed}"
                    );
                    caught += usize::from(matches!(change, Change::Caught { .. }));
                }
            }
        }
    }
}

#[test]
fn rotten_egg_costs_if_caught() {
    let mut round = in_act(Act::RottenEggs, 5, 1);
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
    assert_eq!((round.score, round.catches, round.eggs[1]), (995, 5, None));
}

#[test]
fn rotten_egg_delays_no_throw_costs_nothing_if_missed_and_never_bars_the_way() {
    for mut round in openings_of(Act::RottenEggs) {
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
