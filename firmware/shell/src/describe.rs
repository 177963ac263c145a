//! What the shell tells scripts, tests and `palmetto scores`.

use core::fmt::{self, Display};

use heapless::Vec;
use palmetto_os::{Os, Report, Template};

use crate::{
    Board, Figure, Game,
    contest::{EntrantId, MAX_ENTRANTS, players},
    ids,
    ranking::{self, Ranked},
    session::Stage,
};

pub(crate) fn state(stage: &Stage, game: &dyn Game, report: &mut Report, os: &Os) {
    let phase = match stage {
        Stage::Over => "over",
        Stage::Board(form) if form.is_after_game => "over",
        Stage::Title | Stage::Board(_) => "title",
        Stage::Playing if os.is_paused() => "paused",
        Stage::Playing if game.is_ready() => "ready",
        Stage::Playing => "playing",
    };
    report.text("phase", phase);
    if game.contests().is_some() {
        match players::current(os) {
            Some(player) => report.text("player", player.name),
            None => report.null("player"),
        }
    }
    report.list("leaderboard", |list| {
        if let Some(board) = crate::session::chosen_board(game, os) {
            standings(board, list, os);
        }
    });
    game.describe(report, os);
}

pub(crate) fn records(game: &dyn Game, report: &mut Report, os: &Os) {
    report.list("records", |list| {
        for &(name, record, unit) in game.records() {
            let Some(figure) = os.record(record).map(|value| Figure(unit, value)) else {
                continue;
            };
            list.record("", |report| {
                report.text("name", name);
                report.number("value", figure.plain());
                report.text("text", figure);
            });
        }
    });
    report.list("leaderboards", |list| {
        let Some(Board { columns, .. }) = game.board(os) else {
            return;
        };
        let contests = game.contests();
        let ordinary = os
            .leaderboards()
            .filter(|&id| contests.is_none_or(|contests| !contests.owns(id)))
            .map(|id| Board {
                id,
                columns,
                contest: None,
            });
        for board in ordinary.chain(
            contests
                .into_iter()
                .flat_map(|contests| contests.boards(os)),
        ) {
            list.record("", |report| {
                report.text("name", BoardName(game, board));
                if let Some(code) = board.contest {
                    report.text("code", code);
                }
                report.list("columns", |list| {
                    columns
                        .iter()
                        .for_each(|column| list.text("", column.heading));
                });
                report.list("standings", |list| standings(board, list, os));
            });
        }
    });
}

fn standings(board: Board, list: &mut Report, os: &Os) {
    let mut ranking = Vec::<Ranked, MAX_ENTRANTS>::new();
    ranking::rank(board, os, &mut ranking);
    for (index, ranked) in ranking.iter().enumerate() {
        let Some(row) = ranked.row(board, os) else {
            continue;
        };
        let figures = [
            ranking::score_figure(&ranking, index, board),
            Figure(board.columns[1].unit, row.detail),
        ];
        list.record("", |report| {
            report.text("name", row.name);
            if board.contest.is_some() {
                report.text("tag", EntrantId(row.key));
                report.flag("checked", row.is_checked);
            }
            report.list("values", |list| {
                figures.iter().for_each(|it| list.number("", it.plain()))
            });
            report.list("texts", |list| {
                figures.iter().for_each(|it| list.text("", it))
            });
        });
    }
}

/// Shows what tells one of a game's leaderboards from its others.
pub(crate) struct BoardName<'g>(pub(crate) &'g dyn Game, pub(crate) Board);

impl Display for BoardName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1.contest {
            Some(code) => Template::new(ids::strings::CONTEST_NAME, &[&code]).fmt(out),
            None => self.0.name_board(self.1.id, out),
        }
    }
}
