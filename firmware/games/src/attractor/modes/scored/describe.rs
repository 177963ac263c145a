//! Reports a scored game's state for `dump`, which scripts, bots and `palmetto fractal` read.
//!
//! Pairs are pixels of the screen, as the world is turned at the moment. Triples are positions in the
//! world, which turning does not change: x and y as on the unturned screen, and z toward the player.

use palmetto_os::{Os, Report};

use super::{Scored, kind::Kind, records};
use crate::attractor::{
    geometry::{
        hull,
        space::{CENTER, FineWorldPos, Turn},
    },
    modes::describe::{screen_pos, world_pos},
    rules::{
        Footing, Intent, Pitfall, Round,
        chaos::{self, Rule},
        options::Options,
        tuning::{BEAT, VOLUME_PER_AREA},
    },
};

/// Before the first game, `game` is `None` and the lists are empty.
pub(crate) fn scored(game: Option<&Scored>, kind: &Kind, report: &mut Report, os: &Os) {
    let round = game.map(|game| &game.round);
    let turn = game.map_or(Turn::NONE, |game| game.pointer.turn);
    let number = |read: fn(&Round) -> u32| round.map_or(0, read);

    report.flag("is_3d", kind.options.has(Options::THREE_D));
    report.flag("weighted", kind.options.has(Options::WEIGHTS));
    report.fixed(
        "fraction",
        kind.options.rule().fraction,
        Rule::FRACTION_BITS,
    );
    report.flag("no_repeat", kind.options.rule().no_repeat);
    match kind.contest {
        Some(code) => report.text("contest", code),
        None => report.null("contest"),
    }
    let (time, score) = records::best(kind, os);
    report.optional("record_ms", (score > 0).then(|| time.as_millis() as i64));
    report.optional("record_score", (score > 0).then_some(score));

    report.number("score", number(|round| round.score.points()));
    report.number("highest_score", number(|round| round.score.highest()));
    report.number("time_ms", round.map_or(0, |it| it.time.as_millis() as i64));
    report.number("placements_left", number(|round| round.allowance.left()));
    let until_return = number(|round| round.allowance.until_return());
    report.number(
        "next_placement_ms",
        i64::from(until_return) * BEAT.as_millis() as i64,
    );
    report.number("moves", number(|round| round.has_move().into()));
    report.number("points", number(|round| round.points));
    report.number("points_shown", game.map_or(0, |it| it.view.points_shown()));
    report.number("hits", number(|round| round.hits));
    report.flag("speed_up", round.is_some_and(|it| it.hazards.is_speed_up()));
    // In degrees.
    report.fixed("turn", 360 * i32::from(turn.angle()), 8);
    screen_pos(
        "crosshair",
        game.and_then(|it| it.pointer.crosshair),
        report,
    );

    attractors(game, turn, report);
    match round.and_then(|round| round.walker) {
        Some(walker) => report.list("point", |list| {
            let FineWorldPos([x, y, z]) = walker.position;
            let pixel = [(CENTER.x, turn.rotate(x >> 8, z >> 8)), (CENTER.y, y >> 8)];
            for (origin, offset) in pixel {
                list.fixed("", (i32::from(origin) << 8) + offset, 8);
            }
        }),
        None => report.null("point"),
    }
    let picked = game.and_then(|it| it.view.feedback.picked);
    screen_pos("picked", picked.map(|at| turn.project(at)), report);
    let intent = game.map_or(Intent::Nothing, |it| it.view.intent(&it.round));
    // The picture that a game ends on has no pitfalls.
    pitfalls(round.filter(|it| !it.is_lost()), &intent, turn, report);
}

fn attractors(game: Option<&Scored>, turn: Turn, report: &mut Report) {
    let round = game.map(|game| &game.round);
    let targets = game.map(|it| it.view.pictured(&it.round));
    let targets = targets.as_ref().map_or(&[][..], |it| it);
    let all = || targets.iter().filter(|it| it.weight > 0);
    report.list("attractors", |list| {
        all().for_each(|it| screen_pos("", Some(turn.project(it.at)), list));
    });
    report.list("dim_attractors", |list| {
        let living = round
            .filter(|it| !it.is_lost())
            .into_iter()
            .flat_map(|it| it.attractors.iter());
        let dim = living.filter(|&(_, is_dim)| is_dim);
        dim.for_each(|(it, _)| screen_pos("", Some(turn.project(it.at)), list));
    });
    report.list("positions", |list| {
        all().for_each(|it| world_pos(it.at, list))
    });
    report.numbers("weights", all().map(|it| it.weight.into()));
    report.fixed("area", hull::double_area(&chaos::outline(targets, turn)), 1);
    report.number("volume", chaos::sixfold_volume(targets) / 6);
    let least_area = round.map_or(0, |it| it.minimum().div_ceil(2));
    report.number("least_area", least_area);
    report.number("least_volume", least_area * VOLUME_PER_AREA);
}

fn pitfalls(round: Option<&Round>, intent: &Intent, turn: Turn, report: &mut Report) {
    let names = [
        ("pitfalls", "pitfall_positions", "pitfall_footings", true),
        ("warnings", "warning_positions", "warning_footings", false),
    ];
    for (outlines, solids, footings, open) in names {
        let all = || {
            let pitfalls = round.into_iter().flat_map(|round| &round.hazards.pitfalls);
            pitfalls.filter(|it: &&Pitfall| it.is_open() == open)
        };
        report.list(outlines, |list| {
            for outline in all().map(|it| it.outline(it.center, turn)) {
                list.list("", |list| {
                    outline
                        .iter()
                        .for_each(|&at| screen_pos("", Some(at), list))
                });
            }
        });
        // During a stroke, these are the footings that its preview shows.
        report.list(footings, |list| {
            for (pitfall, round) in all().zip(round.into_iter().cycle()) {
                let name = match round.footing_after(pitfall, intent) {
                    Footing::Clear => "clear",
                    Footing::OnFractal => "on-fractal",
                    Footing::Trapped => "trapped",
                };
                list.text("", name);
            }
        });
        // Each is a prism along z: the corners of its far end, then those of its near end.
        report.list(solids, |list| {
            for pitfall in all() {
                list.list("", |list| {
                    pitfall
                        .corners(pitfall.center)
                        .for_each(|at| world_pos(at, list))
                });
            }
        });
    }
}
