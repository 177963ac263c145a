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

fn tick(round: &mut Round, goal: Option<i32>) -> Vec<News> {
    let mut news = Vec::new();
    round.tick(goal, &mut |item| news.push(item));
    news
}

fn throw(round: &mut Round) -> Vec<News> {
    let mut news = Vec::new();
    round.throw(&mut |item| news.push(item));
    news
}

fn falling(round: &Round) -> Egg {
    *round.eggs.iter().flatten().find(|egg| !egg.caught).unwrap()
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
fn next_news(round: &mut Round, goal: i32) -> Vec<News> {
    let mut ticks = (0..300).map(|_| tick(round, Some(goal)));
    ticks.find(|news| !news.is_empty()).unwrap()
}

fn catch(round: &mut Round) -> Vec<News> {
    next_news(round, landing(round).0)
}

fn miss(round: &mut Round) -> Vec<News> {
    next_news(round, if landing(round).0 < 80 { 160 } else { 0 })
}

#[test]
fn rule_1_the_bar_moves_at_one_speed_and_stays_on_the_screen() {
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
fn rule_2_eggs_enter_at_the_left_edge_at_random_heights() {
    let flights: Vec<_> = (0..100)
        .map(|seed| falling(&started(seed)).flight)
        .collect();
    assert!(flights.iter().all(|flight| flight.x() == 0));
    assert!(flights.iter().map(Flight::y).collect::<BTreeSet<_>>().len() > 30);
}

#[test]
fn rule_3_a_catch_scores_once_and_a_broken_egg_costs() {
    let mut round = started(1);
    assert!(matches!(catch(&mut round)[0], News::Caught { .. }));
    (0..50).for_each(|_| drop(tick(&mut round, None)));
    assert_eq!(round.score, 1);
    assert!(matches!(miss(&mut round)[0], News::Broken { .. }));
    assert_eq!((round.score, round.eggs.iter().flatten().count()), (0, 1));
}

#[test]
fn rule_4_an_egg_is_thrown_as_soon_as_none_is_uncaught_and_no_sooner() {
    let mut round = started(2);
    assert!(matches!(catch(&mut round)[..], [_, News::Thrown { .. }]));
    assert!(matches!(miss(&mut round)[..], [_, News::Thrown { .. }]));
    (0..120).for_each(|_| drop(tick(&mut round, None)));
    throw(&mut round);
    assert!(matches!(catch(&mut round)[..], [News::Caught { .. }]));
}

#[test]
fn rule_5_a_caught_egg_bounces_out_at_the_right_and_is_never_a_miss() {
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
fn rule_6_play_starts_at_zero_after_a_countdown_and_ends_below_zero() {
    let mut round = Round::new(3);
    let mut counts = Vec::new();
    while let Some(count) = round.count() {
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
fn rule_7_each_throw_adds_an_egg_until_the_air_is_full() {
    let mut round = started(4);
    for eggs in 2..=8 {
        assert!(matches!(throw(&mut round)[..], [News::Thrown { .. }]));
        assert_eq!(round.uncaught(), eggs);
    }
    assert_eq!(throw(&mut round), [News::Refused]);
    assert_eq!(round.uncaught(), 8);
}

#[test]
fn rule_8_every_egg_stays_on_the_screen_until_it_comes_down() {
    let mut round = started(5);
    for now in 0..100_000 {
        round.score = 100;
        throw(&mut round);
        tick(&mut round, Some(now % 300));
        for egg in round.eggs.iter().flatten().filter(|egg| !egg.caught) {
            assert!(egg.flight.x() <= (FIELD_WIDTH - EGG_HALF_WIDTH) * PIXEL);
            assert!(egg.flight.y() >= (15 + EGG_HALF_HEIGHT) * PIXEL);
        }
    }
    assert!(round.thrown > 3000);
}

#[test]
fn rule_8_the_hens_own_egg_can_be_reached_with_700_ms_to_spare() {
    for seed in 0..3000 {
        let mut round = Round::new(seed);
        while round.count().is_some() {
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
fn rule_9_the_top_score_is_the_highest_reached() {
    let mut round = started(6);
    for play in [catch, catch, catch, miss, miss, catch] {
        play(&mut round);
    }
    assert_eq!((round.score, round.top_score), (2, 3));
}

#[test]
fn caught_eggs_never_take_the_room_of_a_throw() {
    for height in ENTRY_HEIGHTS {
        Flight::toss(
            height,
            PEAK_HEIGHTS.start.max(height + LEAST_RISE),
            |time| {
                assert!(time > BOUNCE_TIME, "a throw from {height} takes {time:?}");
                0
            },
        );
    }
}

#[test]
fn nothing_moves_during_the_countdown_after_a_pause() {
    let mut round = started(7);
    let before = (round.eggs, round.bar_left());
    round.restart_countdown();
    while round.count().is_some() {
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
