//! Reads the contests that saves of formats 1 and 2 hold: leaderboards of the os, with names and no moves.

use palmetto_os::{CRC, Leaderboard, Os, Standing, Word};

use super::EntrantId;

/// Where earlier releases saved a game's contests. For a game that had none, use [`NONE`](Self::NONE).
#[derive(Debug)]
pub struct Boards {
    /// The game's leaderboards from this slot on are contests'.
    pub first: Leaderboard,
    /// The leaderboard that a code had.
    pub of_code: fn(Word) -> Leaderboard,
    /// The code of a leaderboard, if its slot alone tells that.
    pub code_in_slot: fn(Leaderboard) -> Option<Word>,
}

impl Boards {
    /// No earlier release saved a contest of this game.
    pub const NONE: Self = Self {
        first: Leaderboard(u32::MAX),
        of_code: |_| Leaderboard(u32::MAX),
        code_in_slot: |_| None,
    };

    /// Each contest that has standings, with its code. Format 1 did not save a long code, so the number of
    /// such a contest's slot stands in for it.
    pub(crate) fn all(&self, os: &Os) -> impl Iterator<Item = (Leaderboard, Word)> {
        let boards = os.leaderboards().filter(|board| board.0 >= self.first.0);
        boards.map(|board| {
            let (store, app) = os.store();
            let saved = store
                .contest_code(app, board)
                .map(|code| Word::from_codes(&code));
            let code = saved
                .filter(|code| !code.is_empty())
                .or((self.code_in_slot)(board));
            (board, code.unwrap_or_else(|| Word::new(board.0)))
        })
    }

    pub(crate) fn board_of(&self, code: Word, os: &Os) -> Leaderboard {
        let saved = self.all(os).find(|&(_, other)| other == code);
        saved.map_or_else(|| (self.of_code)(code), |(board, _)| board)
    }
}

/// Those releases gave an entrant no identity, so each standing counts as an entrant of its own. The id is the
/// same on every device that has the standing: collecting it changed only the high half of the standing's id.
pub(crate) fn entrant_of(standing: &Standing) -> EntrantId {
    let mut digest = CRC.digest();
    digest.update(standing.name.codes());
    for number in [standing.id & 0xFFFF, standing.score, standing.detail] {
        digest.update(&number.to_le_bytes());
    }
    EntrantId(digest.finalize())
}
