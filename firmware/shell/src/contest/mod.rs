//! Contests: everyone who enters one code plays the same game, and a judge ranks their results.
//!
//! An entrant is a [`Player`]: an identity that the device makes, with a name as its label. The device
//! saves each player's best try together with its moves. [`Contests::write_result`] puts that try in a text
//! file, and the judge's [`Contests::check`] replays the moves to see what they earn.

mod file;
mod judge;
pub(crate) mod players;
pub(crate) mod released;
pub(crate) mod results;
pub(crate) mod rows;

use palmetto_os::{Manifest, Os, Setting, Word};

pub use file::{NoResult, Refusal};
pub use judge::{ContestResult, Entered, NoRoom, Tally};
pub use players::{EntrantId, Player, current as current_player};
pub use released::Boards as ReleasedBoards;

use crate::{
    custom::{Board, Column, KeptReader},
    ranking,
};

/// The most entrants that one contest ranks.
pub const MAX_ENTRANTS: usize = 640;
/// The most characters in a contest's code.
pub const MAX_CODE_LENGTH: usize = 10;
/// The most bytes that [`Keep::write_moves`](crate::custom::Keep::write_moves) may write.
pub const MAX_MOVES_SIZE: usize = 3000;

/// Describes a game's contests. The game gives it to [`CustomShell::with_contests`](crate::custom::CustomShell::with_contests),
/// and includes `<palmetto/contest.rcp>`. A host calls its methods to send and to judge results.
#[derive(Debug)]
pub struct Contests {
    /// The game's manifest.
    pub manifest: &'static Manifest<'static>,
    /// The version of the game's rules. Raise it whenever the same moves would earn another result, so that
    /// a judge's device refuses a result that it cannot replay, and does not call it false.
    pub rules: u32,
    /// What a result's score and detail are.
    pub columns: &'static [Column; 2],
    /// The setting that holds the code of the contest that the device is in.
    pub code_setting: Setting,
    /// Plays a try of the contest with this code again, from what [`Keep::write_moves`](crate::custom::Keep::write_moves)
    /// wrote. It returns the score and the detail that the moves earn. The moves may be forged.
    pub replay: Replay,
    /// Where earlier releases saved the game's contests.
    pub released: released::Boards,
}

/// The type of [`Contests::replay`].
pub type Replay = fn(Word, &mut KeptReader) -> Result<(u32, u32), Foul>;

/// The moves of a try are not a game that the rules allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Foul;

impl Contests {
    /// The code of the contest that the device is in, if it is in one.
    pub fn code(&self, os: &Os) -> Option<Word> {
        let code = Word::from_codes(os.setting(self.code_setting)?);
        (!code.is_empty()).then_some(code)
    }

    /// Puts the device in the contest with this code, whose letter case does not matter. An empty code leaves
    /// any contest.
    pub fn join(&self, code: Word, os: &mut Os) {
        if code.is_empty() {
            os.remove_setting(self.code_setting);
        } else {
            os.set_setting(self.code_setting, code.capitals().codes());
        }
    }

    /// The leaderboard of the contest with this code, which must be in capitals, under today's rules.
    pub fn board(&self, code: Word, os: &Os) -> Board {
        Board::new(self.released.board_of(code, os), self.columns).of_contest(code)
    }

    /// Every leaderboard of a contest that has results, in the order of their codes. A contest's leaderboard under
    /// today's rules comes before its earlier leaderboard.
    pub(crate) fn boards(&self, os: &Os) -> impl Iterator<Item = Board> {
        let mut previous = None;
        core::iter::from_fn(move || {
            previous = Some(self.board_after(previous, os)?);
            previous
        })
    }

    fn board_after(&self, mut previous: Option<Board>, os: &Os) -> Option<Board> {
        loop {
            let board = match previous {
                Some(board) if !board.is_earlier => Board {
                    is_earlier: true,
                    ..board
                },
                _ => {
                    let code = previous.and_then(|it| it.contest).unwrap_or_default();
                    self.board(self.code_after(code, os)?, os)
                }
            };
            if ranking::has_rows(board, os) {
                return Some(board);
            }
            previous = Some(board);
        }
    }

    /// The next code that saved data has, in the order of their bytes. The empty code comes before all others.
    fn code_after(&self, previous: Word, os: &Os) -> Option<Word> {
        let mut next: Option<Word> = None;
        let mut consider = |code: Word| {
            if code.codes() > previous.codes() && next.is_none_or(|it| code.codes() < it.codes()) {
                next = Some(code);
            }
        };
        results::for_each(os, &mut |_, result| consider(result.code));
        self.released.all(os).for_each(|(_, code)| consider(code));
        next
    }
}

/// How many entrants have a result on a contest's leaderboard.
pub(crate) fn count_entrants(board: Board, os: &Os) -> usize {
    let mut entrants = heapless::Vec::<u32, MAX_ENTRANTS>::new();
    board.rows.for_each(board, os, &mut |_, row| {
        if let Err(position) = entrants.binary_search(&row.key) {
            _ = entrants.insert(position, row.key); // The ranking has no room for more either.
        }
    });
    entrants.len()
}

/// Whether a contest has a row for this entrant, or room for another row.
pub(crate) fn has_place_for(entrant: EntrantId, board: Board, os: &Os) -> bool {
    let mut has_row = false;
    (board.rows).for_each(board, os, &mut |_, row| has_row |= row.key == entrant.0);
    has_row || count_entrants(board, os) < MAX_ENTRANTS
}
