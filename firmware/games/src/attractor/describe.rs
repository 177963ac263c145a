//! What a game tells scripts and bots of itself.

use palmetto_os::Report;

use super::rules::{Position, Round, Spot};

/// Before the first game, `round` is `None` and the fields are empty.
#[inline]
pub(super) fn round(round: Option<&Round>, report: &mut Report) {
    let number = |read: fn(&Round) -> u32| round.map_or(0, read);
    report.number("score", number(|round| round.score.points()));
    report.number("highest_score", number(|round| round.score.highest()));
    report.number("time_ms", round.map_or(0, |it| it.time.as_millis() as i64));
    report.list("attractors", |list| {
        for attractor in round.iter().flat_map(|round| round.attractors.iter()) {
            spot("", Some(attractor.at), list);
        }
    });
    report.list("dim_attractors", |list| {
        for attractor in round.iter().flat_map(|round| round.attractors.iter()) {
            if attractor.is_dim() {
                spot("", Some(attractor.at), list);
            }
        }
    });
    report.number("placements_left", number(|round| round.allowance.left()));
    report.fixed("area", number(Round::double_area), 1);
    match round.and_then(|round| round.walker) {
        Some(walker) => report.list("point", |list| {
            for coordinate in walker.position.0 {
                list.fixed("", coordinate, Position::FRACTION_BITS);
            }
        }),
        None => report.null("point"),
    }
    report.number("points", number(|round| round.points));
    for (name, open) in [("pitfalls", true), ("warnings", false)] {
        report.list(name, |list| {
            let pitfalls = round.iter().flat_map(|round| &round.hazards.pitfalls);
            for pitfall in pitfalls.filter(|pitfall| pitfall.is_open() == open) {
                list.list("", |corners| {
                    for &corner in &pitfall.corners {
                        spot("", Some(corner), corners);
                    }
                });
            }
        });
    }
    report.number("hits", number(|round| round.hits));
    report.flag("speed_up", round.is_some_and(|it| it.hazards.is_speed_up()));
}

#[inline]
pub(super) fn spot(name: &str, spot: Option<Spot>, report: &mut Report) {
    match spot {
        Some(Spot { x, y }) => report.numbers(name, [x.into(), y.into()]),
        None => report.null(name),
    }
}
