//! The results of contests, as records of a database of the game's.
//!
//! An entrant may have several results in one contest, and the [ranking](crate::ranking) shows the best. The
//! device keeps its newest try even if that is not its player's best, so that the try can still be given to
//! the person who really played it.

use palmetto_os::{Database, Os, RecordId, Setting, Word};
use serde::{Deserialize, Serialize};

use super::{EntrantId, MAX_MOVES_SIZE, Player};
use crate::{custom::Board, ranking::Row};

const RESULTS: Database = Database::new(63);
/// The record of the latest try. The order of the records cannot tell, since an import adds other devices' tries.
const NEWEST_TRY: Setting<RecordId> = Setting::new(28);
/// The most bytes that a result takes besides its moves.
pub(crate) const MAX_HEADER_SIZE: usize = 64;

/// How a result came to this device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// It was played here.
    Played,
    /// It came from another device, and its moves were replayed.
    Checked,
    /// It came from another device without moves.
    Unchecked,
    /// This is no result. It marks the entrant's standing from an earlier release as removed.
    Removed,
    /// It came from another device, where it was played under earlier rules.
    Earlier,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SavedResult<'m> {
    /// In capitals.
    pub(crate) code: Word,
    pub(crate) player: Player,
    pub(crate) score: u32,
    pub(crate) detail: u32,
    pub(crate) origin: Origin,
    /// What proves a try that was played here. Other results have none, nor has a try that an earlier release began.
    pub(crate) moves: &'m [u8],
}

impl SavedResult<'_> {
    /// Whether it belongs on its contest's earlier leaderboard.
    pub(crate) fn is_earlier(&self) -> bool {
        match self.origin {
            Origin::Played => self.moves.is_empty(),
            Origin::Checked | Origin::Unchecked => false,
            Origin::Removed | Origin::Earlier => true,
        }
    }

    pub(crate) fn is_on(&self, board: Board) -> bool {
        (Some(self.code), self.is_earlier()) == (board.contest, board.is_earlier)
    }

    fn is_of(&self, code: Word, entrant: EntrantId) -> bool {
        self.player.id == entrant && self.code == code
    }

    pub(crate) fn row(&self) -> Row {
        Row {
            key: self.player.id.0,
            name: self.player.name,
            score: self.score,
            detail: self.detail,
            is_checked: self.origin == Origin::Checked || !self.moves.is_empty(),
        }
    }
}

type Buffer = [u8; MAX_HEADER_SIZE + MAX_MOVES_SIZE];

pub(crate) fn get<'o>(record: RecordId, os: &'o Os) -> Option<SavedResult<'o>> {
    postcard::from_bytes(RESULTS.get(os, record)?).ok()
}

/// Visits the results of all contests, oldest first.
pub(crate) fn for_each<'o>(os: &'o Os, visit: &mut dyn FnMut(RecordId, &SavedResult<'o>)) {
    find(os, &mut |record, result| {
        if result.origin != Origin::Removed {
            visit(record, result);
        }
        false
    });
}

/// An entrant's best result among those that `counts`. Of equal scores, the first is the best.
pub(crate) fn best_of<'o>(
    code: Word,
    entrant: EntrantId,
    counts: &dyn Fn(&SavedResult) -> bool,
    os: &'o Os,
) -> Option<(RecordId, SavedResult<'o>)> {
    let mut best: Option<(RecordId, SavedResult)> = None;
    for_each(os, &mut |record, result| {
        let is_better = best.is_none_or(|(_, best)| result.score > best.score);
        if result.is_of(code, entrant) && is_better && counts(result) {
            best = Some((record, *result));
        }
    });
    best
}

/// The latest try that was played on this device, if it was in this contest.
pub(crate) fn newest_try<'o>(code: Word, os: &'o Os) -> Option<(RecordId, SavedResult<'o>)> {
    newest_try_of_any_contest(os).filter(|(_, result)| result.code == code)
}

fn newest_try_of_any_contest<'o>(os: &'o Os) -> Option<(RecordId, SavedResult<'o>)> {
    let record = os.setting(NEWEST_TRY)?;
    Some((
        record,
        get(record, os).filter(|result| result.origin == Origin::Played)?,
    ))
}

/// Saves a result. With no room for it, the os tells the user.
pub(crate) fn add(result: &SavedResult, os: &mut Os) -> Option<RecordId> {
    let mut buffer: Buffer = [0; _];
    RESULTS.add(os, postcard::to_slice(result, &mut buffer).ok()?)
}

/// Saves a try that has just been played. The previous try's player keeps only their best.
pub(crate) fn add_try(result: &SavedResult, os: &mut Os) -> Option<RecordId> {
    let previous = newest_try_of_any_contest(os).map(|(_, it)| (it.code, it.player.id));
    if let Some((code, entrant)) = previous {
        let is_own =
            |result: &SavedResult| result.origin == Origin::Played && !result.moves.is_empty();
        let best = best_of(code, entrant, &is_own, os).map(|(record, _)| record);
        delete_where(os, &|record, result| {
            result.is_of(code, entrant) && is_own(result) && Some(record) != best
        });
    }
    let record = add(result, os)?;
    os.set_setting(NEWEST_TRY, &record);
    Some(record)
}

/// Files a result under another player, or under its player's new revision.
pub(crate) fn set_player(record: RecordId, player: Player, os: &mut Os) {
    let mut buffer: Buffer = [0; _];
    let changed = get(record, os).map(|result| SavedResult { player, ..result });
    if let Some(Ok(bytes)) = changed.map(|result| postcard::to_slice(&result, &mut buffer)) {
        RESULTS.set(os, record, bytes);
    }
}

/// Gives a player's name and revision to those of their results that have an older revision, in every contest.
pub(crate) fn rename(player: Player, os: &mut Os) {
    let is_stale = |result: &SavedResult| {
        result.player.id == player.id && result.player.revision < player.revision
    };
    let mut done = None;
    while let Some(record) = find(os, &mut |record, result| {
        Some(record) > done && is_stale(result)
    }) {
        set_player(record, player, os);
        done = Some(record);
    }
}

/// Whether the judge has removed an entrant's standing from an earlier release.
pub(crate) fn is_removed(code: Word, entrant: EntrantId, os: &Os) -> bool {
    let is_mark =
        |result: &SavedResult| result.origin == Origin::Removed && result.is_of(code, entrant);
    find(os, &mut |_, result| is_mark(result)).is_some()
}

/// Deletes the results, and the marks of removed standings, that `is_chosen` chooses.
pub(crate) fn delete_where(os: &mut Os, is_chosen: &dyn Fn(RecordId, &SavedResult) -> bool) {
    while let Some(record) = find(os, &mut |record, result| is_chosen(record, result)) {
        RESULTS.delete(os, record);
    }
}

/// The oldest result, or mark of a removed standing, that `is_wanted`.
fn find<'o>(
    os: &'o Os,
    is_wanted: &mut dyn FnMut(RecordId, &SavedResult<'o>) -> bool,
) -> Option<RecordId> {
    for (record, bytes) in RESULTS.iter(os) {
        if postcard::from_bytes(bytes)
            .as_ref()
            .is_ok_and(|result| is_wanted(record, result))
        {
            return Some(record);
        }
    }
    None
}
