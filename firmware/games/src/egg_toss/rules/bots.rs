//! Bots that check the game's balance. They see whole pixels, a frame at a time, and most work out
//! where an egg will land from where it has been.

use std::{
    collections::{BTreeMap, VecDeque},
    println,
    vec::Vec,
};

use super::*;

const SEEDS: u64 = 51;
const FRAME: u32 = 2;
const SECOND: u32 = Ticks::from_millis(1000).0;
const MAX_GAME: u32 = 15 * 60 * SECOND;

/// The id and the flight of each egg on the screen that is worth catching.
type Sight = Vec<(u32, Flight)>;

fn look(game: &Round) -> Sight {
    let eggs = game
        .eggs
        .iter()
        .flatten()
        .filter(|egg| egg.must_be_caught());
    eggs.map(|egg| (egg.id, egg.flight)).collect()
}

/// The positions at which an egg was seen, one for each frame.
struct Track {
    first_seen: u32,
    places: Vec<(f64, f64)>,
    /// The tick and the column at which it will really land.
    true_landing: (f64, f64),
}

impl Track {
    fn new(first_seen: u32, mut flight: Flight) -> Self {
        let mut tick = first_seen;
        while flight.y() < CATCH_LINE * PIXEL {
            flight.tick();
            tick += 1;
        }
        Self {
            first_seen,
            places: Vec::new(),
            true_landing: (tick.into(), round(flight.x()).into()),
        }
    }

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

/// When a bot asks for extra eggs.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    /// Never throws.
    Single,
    /// Throws when the only egg in the air is past the middle of its flight, until the owl's
    /// volleys keep it busy.
    Juggle,
    /// Presses Action five times a second.
    Hammer,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Eye {
    /// Knows where an egg will land as soon as it sees the egg.
    Knows,
    /// Works out where the next egg will land.
    Predicts,
    /// Heads for where the lowest egg is.
    Chases,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Hand {
    Pen,
    Keys,
    /// Sees even its own bar late, and so overshoots.
    SlowKeys,
}

/// How many pixels a bot's aim is off.
#[derive(Debug, Clone, Copy)]
enum Aim {
    Always(i32),
    /// To one side or the other, at random for each egg.
    EitherWay(i32),
    /// By anything up to this, at random for each egg.
    Within(i32),
}

#[derive(Debug, Clone, Copy)]
struct Bot {
    millis_late: u32,
    aim: Aim,
    eye: Eye,
    hand: Hand,
    style: Style,
}

const PERFECT: Bot = Bot {
    millis_late: 0,
    aim: Aim::Always(0),
    eye: Eye::Predicts,
    hand: Hand::Pen,
    style: Style::Single,
};
const PRACTISED: Bot = Bot {
    millis_late: 280,
    aim: Aim::Within(4),
    ..PERFECT
};
const JUGGLER: Bot = Bot {
    style: Style::Juggle,
    ..PRACTISED
};

impl Bot {
    fn error(&self, seed: u64, egg: u32) -> i32 {
        let mut random = Rand32::new_inc(seed, egg.into());
        match self.aim {
            Aim::Always(pixels) => pixels,
            Aim::EitherWay(pixels) => pixels * (2 * pick(&mut random, 0..2) - 1),
            Aim::Within(pixels) => pick(&mut random, -pixels..pixels + 1),
        }
    }

    /// The egg to go for, and the column at which to meet it.
    fn target(&self, tracks: &BTreeMap<u32, Track>, now: f64, bar: f64) -> Option<(u32, f64)> {
        let speed = f64::from(BAR_SPEED) / f64::from(PIXEL);
        let is_in_reach = |&(tick, x): &(f64, f64)| {
            tick + 2.0 > now && (x - bar).abs() < (tick + 5.0 - now) * speed + 20.0
        };
        let urgency = |track: &Track| match self.eye {
            Eye::Knows => Some(track.true_landing).filter(is_in_reach),
            Eye::Predicts => track.landing().filter(is_in_reach),
            Eye::Chases => track.places.last().map(|&(x, y)| (-y, x)),
        };
        let choices = (tracks.iter()).filter_map(|(&id, track)| Some((id, urgency(track)?)));
        let (id, (_, x)) = choices.min_by(|one, other| one.1.0.total_cmp(&other.1.0))?;
        Some((id, x))
    }

    fn throws(&self, tracks: &BTreeMap<u32, Track>, now: u32, last_throw: u32) -> bool {
        let landings = (tracks.values()).map(|it| (it.first_seen, it.landing()));
        let falling: Vec<_> = landings
            .filter(|(_, landing)| landing.is_none_or(|(tick, _)| tick + 2.0 > now.into()))
            .collect();
        match (self.style, &falling[..]) {
            (Style::Juggle, &[(seen, Some((tick, _)))]) => {
                seen + FRAME >= last_throw && f64::from(now - seen) > 0.6 * (tick - f64::from(seen))
            }
            (Style::Hammer, _) => now >= last_throw + SECOND / 5,
            _ => false,
        }
    }

    /// What the bot's hand makes of a goal, with the bar seen in column `bar`.
    fn steering(&self, goal: i32, bar: i32) -> Option<i32> {
        match (self.hand, goal - bar) {
            (Hand::Pen, _) => Some(goal),
            (_, -3..=3) => None,
            (_, ..0) => Some(0),
            _ => Some(FIELD_WIDTH),
        }
    }

    fn play(&self, seed: u64) -> Outcome {
        let mut game = Round::new(seed);
        game.note_steering();
        let mut outcome = Outcome::default();
        let (mut sights, mut tracks) = (VecDeque::new(), BTreeMap::new());
        let (mut now, mut last_throw, mut first_miss, mut first_rush) = (0, 0, None, None);
        let mut bar_as_seen = FIELD_WIDTH / 2;
        while !game.is_over() {
            assert!(now < MAX_GAME, "{self:?} never loses with seed {seed}");
            let bar = round(game.bar_middle);
            sights.push_back((now, bar, look(&game)));
            if now >= Ticks::from_millis(self.millis_late).0 {
                let (then, bar_then, sight) = sights.pop_front().unwrap();
                bar_as_seen = if self.hand == Hand::SlowKeys {
                    bar_then
                } else {
                    bar
                };
                tracks.retain(|id, _| sight.iter().any(|egg| egg.0 == *id));
                for (id, flight) in sight {
                    let track = tracks.entry(id).or_insert_with(|| Track::new(then, flight));
                    let place = (round(flight.x()).into(), round(flight.y()).into());
                    track.places.push(place);
                    let (tick, x) = track.true_landing;
                    let travel =
                        (x - f64::from(bar)).abs() * f64::from(PIXEL) / f64::from(BAR_SPEED);
                    if track.first_seen == then && f64::from(now) + travel > tick {
                        first_rush.get_or_insert(now);
                    }
                }
            }
            // With no egg to go for, it heads for the middle of the field.
            let target = self.target(&tracks, now.into(), bar.into());
            let goal = target.map_or(85, |(id, x)| x as i32 + self.error(seed, id));
            let has_volleys = self.style == Style::Juggle && game.act() >= Act::Woods;
            if !has_volleys && self.throws(&tracks, now, last_throw) {
                last_throw = now;
                game.throw(&mut |_| {});
            }
            for _ in 0..FRAME {
                game.tick(self.steering(goal, bar_as_seen), &mut |change| {
                    if let Change::Broken { points: ..0, .. } = change {
                        first_miss.get_or_insert(now);
                    }
                });
            }
            now += FRAME;
            if now == 30 * SECOND {
                outcome.score_at_30_seconds = game.score.max(0) as u32;
            }
        }
        Outcome {
            seconds: now / SECOND,
            first_miss_seconds: first_miss.unwrap_or(now) / SECOND,
            first_rush_seconds: first_rush.unwrap_or(now) / SECOND,
            record: game.top_score,
            level: game.level as u32,
            ..outcome
        }
    }

    /// Plays every seed to its end, and prints the medians.
    fn medians(&self) -> Outcome {
        let games: Vec<_> = (0..SEEDS).map(|seed| self.play(seed)).collect();
        let median = |figure: fn(&Outcome) -> u32| {
            let mut figures: Vec<_> = games.iter().map(figure).collect();
            figures.sort_unstable();
            figures[figures.len() / 2]
        };
        let medians = Outcome {
            seconds: median(|game| game.seconds),
            first_miss_seconds: median(|game| game.first_miss_seconds),
            first_rush_seconds: median(|game| game.first_rush_seconds),
            record: median(|game| game.record),
            level: median(|game| game.level),
            score_at_30_seconds: median(|game| game.score_at_30_seconds),
        };
        println!("{self:?}\n    {medians:?}");
        medians
    }
}

#[derive(Debug, Default)]
struct Outcome {
    seconds: u32,
    first_miss_seconds: u32,
    /// When the bot first saw an egg too late to get the bar's middle under it.
    first_rush_seconds: u32,
    record: u32,
    level: u32,
    score_at_30_seconds: u32,
}

#[test]
fn newcomer_600_ms_late_and_8_pixels_off_lasts_30_seconds_however_it_plays() {
    for eye in [Eye::Knows, Eye::Predicts, Eye::Chases] {
        for hand in [Hand::Pen, Hand::Keys, Hand::SlowKeys] {
            for aim in [Aim::Always(8), Aim::Always(-8), Aim::EitherWay(8)] {
                let newcomer = Bot {
                    millis_late: 600,
                    aim,
                    eye,
                    hand,
                    style: Style::Single,
                };
                assert!(newcomer.medians().seconds >= 30, "{newcomer:?}");
            }
        }
    }
}

#[test]
fn practised_player_misses_within_a_minute_and_lasts_two_to_four() {
    for millis_late in [250, 300] {
        for hand in [Hand::Pen, Hand::Keys] {
            let bot = Bot {
                millis_late,
                hand,
                ..PRACTISED
            };
            let game = bot.medians();
            assert!((30..60).contains(&game.first_miss_seconds), "{bot:?}");
            assert!((120..=240).contains(&game.seconds), "{bot:?}");
        }
        // Even with no need to watch the arc, it runs out of time to spare.
        let knowing = Bot {
            millis_late,
            eye: Eye::Knows,
            ..PRACTISED
        };
        let game = knowing.medians();
        assert!(game.first_rush_seconds < 60 && (120..=240).contains(&game.seconds));
    }
}

#[test]
fn quicker_and_truer_play_sets_a_higher_record() {
    let middling = Bot {
        millis_late: 400,
        aim: Aim::Within(12),
        ..PERFECT
    };
    let [low, high, highest] = [middling, PRACTISED, PERFECT].map(|bot| bot.medians());
    assert!(2 * low.record < high.record && high.record < highest.record);
    assert!(low.seconds < Act::Storm.start().0 / SECOND && high.seconds > low.seconds);
    assert!(low.seconds >= 100, "the gull must be no wall");
}

#[test]
fn player_with_no_delay_reaches_the_storm_which_ends_the_game() {
    let seconds = PERFECT.medians().seconds;
    assert!((Act::Storm.start().0 / SECOND..=240).contains(&seconds));
}

#[test]
fn juggling_two_eggs_scores_faster_and_higher_than_catching_one() {
    let (one, two) = (PRACTISED.medians(), JUGGLER.medians());
    assert!(two.score_at_30_seconds > 2 * one.score_at_30_seconds);
    assert!(two.record > one.record);
}

#[test]
fn hammering_action_reaches_a_lower_record_than_juggling() {
    let hammerer = Bot {
        style: Style::Hammer,
        ..PRACTISED
    };
    assert!(hammerer.medians().record < JUGGLER.medians().record);
}
