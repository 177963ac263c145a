//! The rows of a contest's leaderboard: its entrants' [results](super::results). Its earlier leaderboard also has
//! any standings that an earlier release saved.

use palmetto_os::{Os, Standing, Word};

use super::{
    EntrantId, Player, released,
    results::{self, Origin, SavedResult},
};
use crate::{
    custom::Board,
    ranking::{Row, Rows, Source},
};

pub(crate) struct ContestRows;

impl Rows for ContestRows {
    fn for_each(&self, board: Board, os: &Os, visit: &mut dyn FnMut(Source, Row)) {
        let code = board.contest.unwrap_or_default();
        for (position, row) in (0..).zip(standings(board, os).map(row_of)) {
            if !results::is_removed(code, EntrantId(row.key), os) {
                visit(Source::Standing(position), row);
            }
        }
        results::for_each(os, &mut |record, result| {
            if result.is_on(board) {
                visit(Source::Result(record), result.row());
            }
        });
    }

    fn get(&self, board: Board, source: Source, os: &Os) -> Option<Row> {
        match source {
            Source::Standing(position) => standings(board, os).nth(position.into()).map(row_of),
            Source::Result(record) => Some(results::get(record, os)?.row()),
        }
    }

    fn erase(&self, board: Board, os: &mut Os) {
        if standings(board, os).next().is_some() {
            os.clear_leaderboard(board.id);
        }
        results::delete_where(os, &|_, result| result.is_on(board));
    }
}

/// Erases an entrant's results from a contest's leaderboard.
pub(crate) fn remove_entrant(entrant: EntrantId, board: Board, os: &mut Os) {
    results::delete_where(os, &|_, result| {
        result.is_on(board) && result.player.id == entrant
    });
    // The os cannot remove one standing, so a record marks it as removed.
    if standings(board, os).any(|standing| released::entrant_of(&standing) == entrant) {
        let mark = SavedResult {
            code: board.contest.unwrap_or_default(),
            player: Player::new(entrant, Word::default()),
            score: 0,
            detail: 0,
            origin: Origin::Removed,
            moves: &[],
        };
        results::add(&mark, os);
    }
}

/// The standings that an earlier release saved. Under today's rules, a contest has none.
fn standings(board: Board, os: &Os) -> impl Iterator<Item = Standing> {
    os.standings(board.id).filter(move |_| board.is_earlier)
}

fn row_of(standing: Standing) -> Row {
    Row {
        key: released::entrant_of(&standing).0,
        ..standing.into()
    }
}
