//! A leaderboard as people read it, on the screen or through `palmetto scores`.

use core::fmt::{self, Display};

use heapless::Vec;
use palmetto_os::{Leaderboard, Os, Report, Standing, Ticks};

use crate::{Board, Figure, Game, Unit};

pub(crate) struct Rows {
    board: Board,
    pub(crate) standings: Vec<Standing, { Leaderboard::CONTEST_PLACES }>,
}

impl Rows {
    pub(crate) fn of(board: Board, os: &Os) -> Self {
        Self {
            board,
            standings: os
                .standings(board.id)
                .take(Leaderboard::CONTEST_PLACES)
                .collect(),
        }
    }

    /// A row's two numbers. A time has its hundredths if they are all that tells it from a neighbour.
    pub(crate) fn figures(&self, row: usize) -> [Figure; 2] {
        let ([score, detail], standing) = (self.board.columns, &self.standings[row]);
        let seconds = |standing: &Standing| standing.score / Ticks::PER_SECOND;
        let neighbours = [row.wrapping_sub(1), row + 1].map(|row| self.standings.get(row));
        let unit = match score.unit {
            Unit::Clock
                if neighbours
                    .iter()
                    .flatten()
                    .any(|it| seconds(it) == seconds(standing)) =>
            {
                Unit::FineClock
            }
            unit => unit,
        };
        [
            Figure(unit, standing.score),
            Figure(detail.unit, standing.detail),
        ]
    }

    pub(crate) fn describe(&self, list: &mut Report) {
        for (row, standing) in self.standings.iter().enumerate() {
            let figures = self.figures(row);
            list.record("", |report| {
                report.text("name", standing.name);
                report.list("values", |list| {
                    figures.iter().for_each(|it| list.number("", it.plain()))
                });
                report.list("texts", |list| {
                    figures.iter().for_each(|it| list.text("", it))
                });
            });
        }
    }
}

/// Shows what a game calls one of its boards.
pub(crate) struct BoardName<'a, 'os>(
    pub(crate) &'a dyn Game,
    pub(crate) Leaderboard,
    pub(crate) &'a Os<'os>,
);

impl Display for BoardName<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.name_board(self.1, self.2, out)
    }
}

pub(crate) fn describe_records(game: &dyn Game, report: &mut Report, os: &Os) {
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
        let Some(board) = game.board(os) else { return };
        for id in os.leaderboards() {
            list.record("", |report| {
                report.text("name", BoardName(game, id, os));
                report.list("columns", |list| {
                    board
                        .columns
                        .iter()
                        .for_each(|it| list.text("", it.heading))
                });
                report.list("standings", |list| {
                    Rows::of(Board { id, ..board }, os).describe(list)
                });
            });
        }
    });
}
