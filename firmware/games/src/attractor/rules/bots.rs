//! Bots that check the game's balance. They use only what the screen shows, the preview included, and
//! make at most one stroke or turn a second. `--nocapture` prints how long they last.

use std::{println, vec::Vec};

use super::chaos::Dice;
use super::*;

const SEEDS: u64 = 51;
const QUARTER_HOUR: u32 = 15 * 60;
const FRONT: Turn = Turn::NONE;
const SIDE: Turn = Turn::new(64);

/// Where a stroke starts and ends, and how the world is turned meanwhile.
type Drag = (ScreenPos, ScreenPos, Turn);
type Bot = fn(&Round, &mut BotState) -> Option<Drag>;

struct BotState {
    random: Rand32,
    /// The positions of the attractors and pitfalls when the bot last looked for a stroke, and whether
    /// it had a move. It does not look again until these change.
    studied: Option<(Vec<WorldPos>, bool)>,
    /// How the world is turned. The bot judges only from this side.
    turn: Turn,
}

fn stroke(round: &Round, (from, at, turn): Drag) -> Stroke {
    Stroke {
        grab: round.grab(from, turn).unwrap(),
        at,
    }
}

fn idle(_: &Round, _: &mut BotState) -> Option<Drag> {
    None
}

/// Taps anywhere, about as often as is allowed.
fn random(round: &Round, state: &mut BotState) -> Option<Drag> {
    let mut between = |range| state.random.rand_range(range) as u8;
    let at = ScreenPos::new(between(3..157), between(18..146));
    let turn = if round.is_3d() {
        Turn::new(between(0..256))
    } else {
        FRONT
    };
    (round.time < Ticks::from_seconds(4) || between(0..6) == 0).then_some((at, at, turn))
}

/// Renews each corner as it blinks, and ignores the pitfalls.
fn corners(round: &Round, _: &mut BotState) -> Option<Drag> {
    let is_filled = |at| {
        round
            .attractors
            .iter()
            .any(|(it, is_dim)| !is_dim && FRONT.project(it.at) == at)
    };
    let corners = [(3, 18), (156, 18), (156, 156), (3, 156)].map(|(x, y)| ScreenPos::new(x, y));
    let at = corners.into_iter().find(|&at| !is_filled(at))?;
    // With a move earned, a stroke inside a pitfall grabs the pitfall, so drag it to the centre.
    let is_pitfall = matches!(
        round.intent(stroke(round, (at, at, FRONT))),
        Intent::Drag(..)
    );
    Some((
        at,
        if is_pitfall {
            ScreenPos::new(80, 87)
        } else {
            at
        },
        FRONT,
    ))
}

/// For each row of the screen, the first and last column that a pitfall covers.
struct Shadow([(u8, u8); 160]);

impl Shadow {
    fn new(pitfall: &Pitfall, center: WorldPos, turn: Turn) -> Self {
        let mut rows = [(u8::MAX, 0); 160];
        for (from, to) in hull::sides(&pitfall.outline(center, turn)) {
            let (from, to) = (from.point(), to.point());
            for y in from.y.min(to.y)..=from.y.max(to.y) {
                let x = ((to.x - from.x) * (y - from.y)).checked_div(to.y - from.y);
                let (x, span) = ((from.x + x.unwrap_or(0)) as u8, &mut rows[y as usize]);
                *span = (span.0.min(x), span.1.max(x));
            }
        }
        Self(rows)
    }

    fn covers(&self, pixel: ScreenPos) -> bool {
        let (left, right) = self.0[pixel.y as usize];
        (left..=right).contains(&pixel.x)
    }
}

/// Rates the layout that `intent` would leave, in hundredths of a point: what the hull earns in a
/// second, less what the previewed points over a pitfall would cost. Stops early at or below `to_beat`.
fn worth(round: &Round, turn: Turn, shadows: &[Shadow], intent: &Intent, to_beat: i32) -> i32 {
    const POINTS: i32 = 100;
    let (mut targets, mut gone) = (round.attractors.targets, usize::MAX);
    match *intent {
        Intent::Place(slot, target) => targets[slot] = target,
        Intent::Drag(pitfall, _) => {
            gone = round
                .hazards
                .pitfalls
                .iter()
                .position(|it| it.serial == pitfall.serial)
                .unwrap()
        }
        Intent::Nothing => {}
    }
    let size = hull_size(&targets, round.is_3d());
    let mut worth = if score::is_small(size, round.age) {
        -4000
    } else {
        size as i32 / 17
    };
    let start = targets
        .iter()
        .find(|it| it.weight > 0)
        .map_or(WorldPos::ORIGIN, |it| it.at);
    let (jumps, mut walker, mut dice) = (
        JumpTable::new(&targets, round.options.rule()),
        Walker::new(start),
        Dice(0),
    );
    let dragged = match *intent {
        Intent::Drag(pitfall, to) => Some(Shadow::new(pitfall, to, turn)),
        _ => None,
    };
    let others = shadows
        .iter()
        .enumerate()
        .filter(|it| it.0 != gone)
        .map(|it| it.1);
    let shadows: Vec<_> = others.chain(&dragged).collect();
    for _ in 0..POINTS {
        let Some(point) = walker.jump(&jumps, dice.roll()).filter(|_| worth > to_beat) else {
            break;
        };
        let pixel = turn.project(point.rounded());
        if shadows.iter().any(|it| it.covers(pixel)) {
            worth -= 70_000 / POINTS;
        }
    }
    worth
}

/// Keeps a triangle or a tetrahedron, tries each corner and each pitfall all over the field, and
/// makes the best of those strokes if it is worth a placement.
fn careful(round: &Round, state: &mut BotState) -> Option<Drag> {
    /// The bot does not try to improve a layout that is worth this much.
    const GOOD_ENOUGH: i32 = 700;
    const TRIANGLE: &[(u8, u8, Turn)] = &[(80, 18, FRONT), (156, 156, FRONT), (3, 156, FRONT)];
    const TETRAHEDRON: &[(u8, u8, Turn)] = &[
        (4, 18, FRONT),
        (156, 18, FRONT),
        (4, 145, SIDE),
        (156, 145, SIDE),
    ];
    let shape = if round.is_3d() { TETRAHEDRON } else { TRIANGLE };
    let (placed, left) = (round.attractors.iter().count(), round.allowance.left());
    if round.time <= Ticks::from_seconds(shape.len() as u32) && placed < shape.len() {
        let (x, y, turn) = shape[placed];
        let is_facing = std::mem::replace(&mut state.turn, turn) == turn;
        return is_facing.then_some((ScreenPos::new(x, y), ScreenPos::new(x, y), turn));
    }
    let turn = state.turn;
    let blinking = round.attractors.iter().find(|it| it.1).map(|it| it.0.at);
    let mut starts: Vec<ScreenPos> = match blinking {
        _ if placed < shape.len() => std::vec![ScreenPos::new(80, 87)],
        Some(at) => std::vec![turn.project(at)],
        None => round
            .attractors
            .iter()
            .map(|it| turn.project(it.0.at))
            .collect(),
    };
    let movable = round.hazards.pitfalls.iter().filter(|_| round.has_move());
    starts.extend(movable.map(|it| turn.project(it.center)));
    let is_urgent = left > 0 && (blinking.is_some() || placed < shape.len());
    let pitfalls = round.hazards.pitfalls.iter();
    let places = round
        .attractors
        .iter()
        .map(|it| it.0.at)
        .chain(pitfalls.clone().map(|it| it.center));
    let scene = Some((places.collect(), round.has_move()));
    if !is_urgent && (state.studied == scene || left < 2) {
        return None;
    }
    let shadows: Vec<_> = pitfalls
        .map(|it| Shadow::new(it, it.center, turn))
        .collect();
    let mut to_beat = if is_urgent {
        i32::MIN
    } else {
        worth(round, turn, &shadows, &Intent::Nothing, i32::MIN) + 300
    };
    if to_beat > GOOD_ENOUGH {
        state.studied = scene;
        return None;
    }
    let floor = if round.is_3d() { 145 } else { 156 };
    let grid = (0..25).map(|cell| {
        ScreenPos::new(
            4 + cell % 5 * 38,
            (18 + u32::from(cell / 5) * (floor - 18) / 4) as u8,
        )
    });
    let drags = starts
        .iter()
        .flat_map(|&from| grid.clone().chain([from]).map(move |to| (from, to, turn)));
    let mut best = None;
    for drag in drags {
        let worth = worth(
            round,
            turn,
            &shadows,
            &round.intent(stroke(round, drag)),
            to_beat,
        );
        if worth > to_beat {
            (to_beat, best) = (worth, Some(drag));
        }
    }
    state.studied = scene;
    // The bot may find a better stroke from the other side.
    if best.is_none() && round.is_3d() {
        (state.turn, state.studied) = (if turn == FRONT { SIDE } else { FRONT }, None);
    }
    best
}

/// The seconds that a game lasts, which must be under a quarter of an hour.
fn play(bot: Bot, options: Options, seed: u64) -> u32 {
    let mut round = Round::new(options, seed, seed);
    let mut state = BotState {
        random: Rand32::new(!seed),
        studied: None,
        turn: FRONT,
    };
    round.place_seed_point_at_random(&mut |_| {});
    for seconds in 0..QUARTER_HOUR {
        if round.is_lost() {
            return seconds;
        }
        if let Some(drag) = bot(&round, &mut state) {
            round.end_stroke(stroke(&round, drag), &mut |_| {});
        }
        round.advance(Ticks::from_seconds(1), &mut |_| {});
    }
    panic!(
        "with {options}, seed {seed} is not lost, at {}",
        round.score.points()
    );
}

/// The median and the longest game, in seconds.
fn lasts(name: &str, bot: Bot, options: Options) -> (u32, u32) {
    let mut times: Vec<_> = (0..SEEDS).map(|seed| play(bot, options, seed)).collect();
    times.sort_unstable();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{options}, {name}: median {median} s, longest {longest} s");
    (median, longest)
}

#[test]
fn no_input_loses_within_a_minute() {
    for options in [Options::CLASSIC, Options::THREE_D] {
        assert!(lasts("no input", idle, options).1 < 60);
    }
}

#[test]
fn care_lasts_twice_as_long_as_filling_the_corners_or_tapping_at_random() {
    let careful = lasts("careful", careful, Options::CLASSIC).0;
    assert!(careful >= 2 * lasts("corners", corners, Options::CLASSIC).0);
    assert!(careful >= 2 * lasts("random", random, Options::CLASSIC).0);
}

#[test]
fn in_3d_too_care_beats_random_play() {
    let careful = lasts("careful", careful, Options::THREE_D).0;
    assert!(2 * careful >= 3 * lasts("random", random, Options::THREE_D).0);
}

#[test]
fn care_loses_within_a_quarter_of_an_hour_even_under_the_kindest_rule() {
    let kindest = Options::TWO_THIRDS.with(Options::NO_REPEAT);
    assert!(lasts("careful", careful, kindest).1 < QUARTER_HOUR);
}
