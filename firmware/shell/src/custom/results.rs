//! A custom game's results, records and leaderboards.

use core::fmt;

use palmetto_os::{Leaderboard, Os, Record, Setting, Word, tables::Text};

use super::EarlierRules;
use crate::{
    Unit,
    contest::{Player, rows::ContestRows},
    ranking::{Rows, Standings},
};

/// What a [`CustomGame`](super::CustomGame) has achieved, and where that is saved. Only
/// [`finish`](Self::finish) is required.
pub trait Results {
    /// Ends a game that is over, or that the player has ended early. A game with no leaderboard may then
    /// open a dialog of its own. With no dialog, the title returns. Returns whether the game has a result.
    fn finish(&mut self, os: &mut Os) -> bool;

    /// The result of the game so far, if it has one for a leaderboard. When the game ends, the shell announces
    /// that result, asks for a name, shows the leaderboard and offers a rematch.
    fn outcome(&self) -> Option<Outcome> {
        None
    }

    /// Why the game has ended or does not count, if its numbers do not show that. It starts the alert that gives the
    /// result, and ends with a line break.
    fn ending(&self) -> Text<'static> {
        Text::EMPTY
    }

    /// Whether the player has done anything in the game in progress. A game that was only left to run out
    /// sets no record and takes no place, and a plain alert gives its result.
    fn was_played(&self) -> bool {
        true
    }

    /// Saves the records that the game in progress has already set, such as its highest score so far.
    /// The shell calls this whenever play pauses or goes on, so that a backup has the records that the
    /// player has seen, and before [`finish`](Self::finish).
    fn save_records(&self, _os: &mut Os) {}

    /// Whether the game that has just been [finished](Self::finish) has set a record that no leaderboard shows.
    /// The title then celebrates, on a gadget with the id `BoardConfetti`.
    fn has_set_record(&self) -> bool {
        false
    }

    /// The game's records by name, for `palmetto scores`. The launcher shows the first that has been set.
    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        &[]
    }

    /// The leaderboard of the kind of game chosen last. A game that has one includes leaderboard.rcp,
    /// and has a `ScoresButton` on its title form.
    fn board(&self, os: &Os) -> Option<Board> {
        let _ = os;
        None
    }

    /// Whether the game has several kinds, with a leaderboard for each.
    fn has_many_boards(&self) -> bool {
        false
    }

    /// Writes what tells one of the game's ordinary leaderboards from the others, in up to 95 pixels.
    fn name_board(&self, board: Leaderboard, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let _ = (board, out);
        Ok(())
    }

    /// Clears the records that go with a board which the player has cleared.
    fn clear_records(&mut self, board: Leaderboard, os: &mut Os) {
        let _ = (board, os);
    }

    /// Where the shell saves the name that was confirmed last, which it offers for the next result. Only a game
    /// that has been released with that name in another slot needs to say.
    fn last_name(&self) -> Setting<Word> {
        Setting::new(25)
    }

    /// Says where the results of the game's earlier rules are, if its rules have changed since a release. The
    /// shell shows, lists and clears those results. All other methods deal only with today's slots.
    fn earlier_rules(&self) -> Option<&'static EarlierRules> {
        None
    }
}

/// How a game went.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// The leaderboard that the result belongs on.
    pub board: Board,
    /// What the board ranks by. More is better, and 0 never makes the board.
    pub score: u32,
    /// What the board shows beside it.
    pub detail: u32,
    /// Whether the score falls short of a record that the game keeps itself. Such a record may be older than
    /// the leaderboard, and first place there is then no new record.
    pub short_of_record: bool,
    /// In a contest, the [player](crate::contest::current_player) whose turn it was when the game started.
    pub player: Option<Player>,
}

/// A leaderboard, as a game presents it.
#[derive(Clone, Copy)]
pub struct Board {
    pub(crate) id: Leaderboard,
    pub(crate) columns: &'static [Column; 2],
    /// The contest's code, if the leaderboard is a contest's.
    pub(crate) contest: Option<Word>,
    /// Whether its results were played under [earlier rules](Results::earlier_rules). The boards that a game gives
    /// the shell are today's.
    pub(crate) is_earlier: bool,
    pub(crate) rows: &'static dyn Rows,
}

impl Board {
    /// The leaderboard in this slot of saved data. `columns` say what its score and its detail are.
    pub const fn new(id: Leaderboard, columns: &'static [Column; 2]) -> Self {
        Self {
            id,
            columns,
            contest: None,
            is_earlier: false,
            rows: &Standings,
        }
    }

    /// Makes this the leaderboard of the [contest](crate::contest) with this code, which must be in capitals.
    #[must_use]
    pub const fn of_contest(self, code: Word) -> Self {
        Self {
            contest: Some(code),
            rows: &ContestRows,
            ..self
        }
    }

    /// The leaderboard's slot in saved data.
    pub const fn id(self) -> Leaderboard {
        self.id
    }
}

/// One of a leaderboard's two numbers.
#[derive(Debug)]
pub struct Column {
    /// The column's heading, up to 40 pixels wide.
    pub heading: Text<'static>,
    /// What the alert at a game's end calls the number.
    pub label: Text<'static>,
    /// How the number is shown.
    pub unit: Unit,
}
