//! Bots that check the game's balance. They see whole pixels, a frame at a time, and work out where an
//! egg will land from where it has been.

use std::{
    collections::{BTreeMap, VecDeque},
    println,
    vec::Vec,
};

use super::*;

const SEEDS: u64 = 51;
const FRAME: u32 = 2;
const SECOND: u32 = Ticks::from_millis(1000).0;
const LATE: u32 = Ticks::from_millis(300).0;
const MAX_GAME: u32 = 15 * 60 * SECOND;

/// The id, x and y of each egg on the screen that is worth catching.
type Sight = Vec<(u32, i32, i32)>;

fn look(game: &Round) -> Sight {
    let eggs = game
        .eggs
        .iter()
        .flatten()
        .filter(|egg| egg.must_be_caught());
    eggs.map(|egg| (egg.id, round(egg.flight.x()), round(egg.flight.y())))
        .collect()
}

/// The positions at which an egg was seen, one for each frame.
struct Track {
    first_seen: u32,
    places: Vec<(f64, f64)>,
}

impl Track {
    /// Predicts the tick and the column of the egg's landing, from the parabola through its first,
    /// middle and last positions. There is no prediction until the path has visibly bent.
    fn landing(&self) -> Option<(f64, f64)> {
        let half = (self.places.len() - 1) / 2;
        let [first, middle, last] = [0, half, 2 * half].map(|frame| self.places[frame]);
        let bend = (first.1 + last.1) / 2.0 - middle.1;
        if bend < 1.5 {
            return None;
        }
        let (slope, drop) = ((last.1 - first.1) / 2.0, f64::from(CATCH_LINE) - middle.1);
        let halves = 1.0 + ((slope * slope + 4.0 * bend * drop).sqrt() - slope) / (2.0 * bend);
        let tick = f64::from(self.first_seen) + halves * half as f64 * f64::from(FRAME);
        Some((tick, first.0 + (last.0 - first.0) / 2.0 * halves))
    }
}

#[derive(Clone, Copy)]
enum Style {
    /// Never throws.
    Single,
    /// Throws when the only egg in the air is past the middle of its flight.
    Juggle,
    /// Presses Action five times a second.
    Hammer,
}

#[derive(Default)]
struct Outcome {
    seconds: u32,
    record: u32,
    level: u32,
    score_at_30_seconds: u32,
    catches_before_a_miss: u32,
}

fn play(seed: u64, style: Style, delay: u32, ticks: u32) -> Outcome {
    let mut game = Round::new(seed);
    let mut outcome = Outcome::default();
    let (mut sights, mut tracks) = (VecDeque::new(), BTreeMap::new());
    let (mut now, mut last_throw, mut has_missed) = (0, 0, false);
    while now < ticks && !game.is_over() {
        sights.push_back((now, look(&game)));
        if now >= delay {
            let (then, sight) = sights.pop_front().unwrap();
            tracks.retain(|id, _| sight.iter().any(|egg| egg.0 == *id));
            for (id, x, y) in sight {
                let track = tracks.entry(id).or_insert(Track {
                    first_seen: then,
                    places: Vec::new(),
                });
                track.places.push((x.into(), y.into()));
            }
        }
        // Head for the next egg to land that the bar can still reach, or else for the middle of the
        // field.
        let (time, bar) = (f64::from(now), f64::from(round(game.bar_middle)));
        let speed = f64::from(BAR_SPEED) / f64::from(PIXEL);
        let landings: Vec<_> = (tracks.values())
            .filter_map(|track| Some((track.first_seen, track.landing()?)))
            .filter(|(_, (tick, _))| tick + 2.0 > time)
            .collect();
        let next = (landings.iter().map(|(_, landing)| landing))
            .filter(|(tick, x)| (x - bar).abs() < (tick + 5.0 - time) * speed + 20.0)
            .min_by(|one, other| one.0.total_cmp(&other.0));
        let goal = next.map_or(85, |(_, x)| *x as i32);
        let throws = match (style, &landings[..]) {
            (Style::Juggle, &[(seen, (tick, _))]) => {
                let is_newest = seen + FRAME >= last_throw
                    && tracks.values().all(|track| track.first_seen <= seen);
                is_newest && time > f64::from(seen) + 0.6 * (tick - f64::from(seen))
            }
            (Style::Hammer, _) => now >= last_throw + SECOND / 5,
            _ => false,
        };
        if throws {
            last_throw = now;
            game.throw(&mut |_| {});
        }
        for _ in 0..FRAME {
            game.tick(Some(goal), &mut |change| match change {
                Change::Caught { points: 1.., .. } if !has_missed => {
                    outcome.catches_before_a_miss += 1
                }
                Change::Broken { points: ..0, .. } => has_missed = true,
                _ => {}
            });
        }
        now += FRAME;
        if now == 30 * SECOND {
            outcome.score_at_30_seconds = game.score.max(0) as u32;
        }
    }
    Outcome {
        seconds: now / SECOND,
        record: game.top_score,
        level: game.level as u32,
        ..outcome
    }
}

/// Plays every seed to its end, and prints the medians.
fn medians(name: &str, style: Style) -> Outcome {
    let games: Vec<_> = (0..SEEDS)
        .map(|seed| play(seed, style, LATE, MAX_GAME))
        .collect();
    let median = |figure: fn(&Outcome) -> u32| {
        let mut figures: Vec<_> = games.iter().map(figure).collect();
        figures.sort_unstable();
        figures[figures.len() / 2]
    };
    let medians = Outcome {
        seconds: median(|game| game.seconds),
        record: median(|game| game.record),
        level: median(|game| game.level),
        score_at_30_seconds: median(|game| game.score_at_30_seconds),
        catches_before_a_miss: median(|game| game.catches_before_a_miss),
    };
    println!(
        "{name}: score {} at 30 s, record {}, lost after {} s at level {}",
        medians.score_at_30_seconds, medians.record, medians.seconds, medians.level
    );
    assert!(games.iter().all(|game| game.seconds < MAX_GAME / SECOND));
    medians
}

#[test]
fn bot_with_no_delay_catches_the_first_30_eggs_on_every_seed() {
    for seed in 0..SEEDS {
        let catches = play(seed, Style::Single, 0, 90 * SECOND).catches_before_a_miss;
        assert!(catches >= 30, "seed {seed}: {catches}");
    }
}

#[test]
fn bot_300_ms_late_loses_within_2_to_8_minutes() {
    assert!((120..=480).contains(&medians("one egg", Style::Single).seconds));
}

#[test]
fn juggling_two_eggs_scores_faster_than_catching_one() {
    let (one, two) = (
        medians("one egg", Style::Single),
        medians("two eggs", Style::Juggle),
    );
    assert!(two.score_at_30_seconds > 2 * one.score_at_30_seconds);
}

#[test]
fn hammering_action_reaches_a_lower_record_than_juggling() {
    assert!(medians("hammering", Style::Hammer).record < medians("two eggs", Style::Juggle).record);
}
