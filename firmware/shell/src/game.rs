//! What a game gives the shell.

use core::fmt;

use embedded_graphics::geometry::Point;
use palmetto_os::{
    Canvas, Event, Leaderboard, Os, Record, Report, Ticks, Word,
    tables::{ObjectId, Text},
};

use crate::{
    EarlierRules, KeepError, KeptReader, KeptWriter, RestoreError, Unit,
    contest::{Contests, Player},
};

/// What a game adds to the [`Shell`](crate::Shell).
///
/// Slots 0 and 28 to 31 of a game's saved data, and its databases 62 and 63, are the shell's.
pub trait Game {
    /// Opens the title form, which has the objects of resume.rcp. In a contest, it must be a form with the
    /// objects of players.rcp too.
    fn open_title(&mut self, os: &mut Os);

    /// Puts the records on the title form, and whatever else saved data decides.
    fn update_title(&self, os: &mut Os);

    /// Handles an event of the title form or of its dialogs, and returns whether to start a game.
    fn handle_between_games(&mut self, event: Event, os: &mut Os) -> bool;

    /// Whether [`start`](Self::start) will begin a game with a result, and not a pastime such as a lesson.
    fn will_score(&self) -> bool {
        true
    }

    /// Sets up a new game, of the kind chosen last.
    fn start(&mut self, os: &mut Os);

    /// Writes the game in progress to saved data, so that it survives a restart. A game that writes
    /// nothing, as by default, is not kept.
    ///
    /// The shell calls this at each pause, and with `in_full` false every few seconds of play. A board writes
    /// those bytes to flash between two frames, so leave out what is large and only for show: aim for under 1 KB.
    fn keep(&self, out: &mut KeptWriter, in_full: bool) -> Result<(), KeepError> {
        let _ = (out, in_full);
        Ok(())
    }

    /// Makes what [`keep`](Self::keep) wrote the game in progress, paused.
    ///
    /// The bytes may be forged, so check that a real game could have reached the values, and change
    /// nothing on an error. Leave the title's choices alone until [`Event::Resumed`]: the shell also
    /// restores a game just to enter its result, before it starts the next.
    fn restore(&mut self, from: &mut KeptReader, os: &mut Os) -> Result<(), RestoreError> {
        let _ = (from, os);
        Err(RestoreError::UnknownVersion)
    }

    /// The version of what [`keep`](Self::keep) writes. Raise it when you add, remove, reorder or
    /// retype a kept field after a release, or the games that players have kept will be misread.
    fn kept_version(&self) -> u8 {
        1
    }

    /// Takes the place of [`restore`](Self::restore) for a game that was kept in a `version` below
    /// [`kept_version`](Self::kept_version). By default such a game is dropped, and the player is told.
    fn restore_older(
        &mut self,
        version: u8,
        from: &mut KeptReader,
        os: &mut Os,
    ) -> Result<(), RestoreError> {
        let _ = (version, from, os);
        Err(RestoreError::UnknownVersion)
    }

    /// Opens the form of the game in progress.
    fn show(&self, os: &mut Os);

    /// Handles an event of the game in progress.
    fn handle(&mut self, event: Event, os: &mut Os);

    /// How long until the game in progress next has something to do, as in
    /// [`App::next_tick`](palmetto_os::App::next_tick).
    fn next_tick(&self) -> Option<Ticks>;

    /// Lets time pass in the game in progress. Paused time is left out.
    fn advance(&mut self, elapsed: Ticks, os: &mut Os);

    /// Moves a finger's near miss onto a small target, as in [`App::aim`](palmetto_os::App::aim).
    fn aim(&self, point: Point) -> Point {
        point
    }

    /// Whether the game in progress is waiting to begin, as in a countdown.
    fn is_ready(&self) -> bool {
        false
    }

    /// Whether the game in progress has come to its end.
    fn is_over(&self) -> bool;

    /// Whether the player has done anything in the game in progress. A game that was only left to run out
    /// sets no record and takes no place, and a plain alert gives its result.
    fn was_played(&self) -> bool {
        true
    }

    /// Lets a game with an [`outcome`](Self::outcome) end on its last picture. The result is saved at once, but its
    /// alert waits for a tap on a gadget or a captured button, or for 20 seconds. Meanwhile the game is still
    /// drawn and advanced, which must not change its outcome.
    ///
    /// Returns a gadget beside the picture, of at least 90 by 12 pixels. The shell draws that gadget in the game's
    /// stead, to say how to go on.
    fn ending_caption(&self) -> Option<ObjectId> {
        None
    }

    /// Saves the records that the game in progress has already set, such as its highest score so far.
    /// The shell calls this whenever play pauses or goes on, so that a backup has the records that the
    /// player has seen, and before [`finish`](Self::finish).
    fn save_records(&self, _os: &mut Os) {}

    /// Ends a game that is over, or that the player has ended early. A game with no leaderboard may then
    /// open a dialog of its own. With no dialog, the title returns. Returns whether the game has a result.
    fn finish(&mut self, os: &mut Os) -> bool;

    /// Whether the game that has just been [finished](Self::finish) has set a record that no leaderboard shows.
    /// The title then celebrates, on a gadget with the id `BoardConfetti`.
    fn has_set_record(&self) -> bool {
        false
    }

    /// The result of the game so far, if it has one for a leaderboard. When the game ends, the shell announces
    /// that result, asks for a name, shows the leaderboard and offers a rematch.
    fn outcome(&self) -> Option<Outcome> {
        None
    }

    /// Writes how far the game in progress has got, in two short lines at most, if it has no
    /// [`outcome`](Self::outcome). The player sees this before a new game replaces a kept game.
    fn write_progress(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let _ = out;
        Ok(())
    }

    /// Describes the game's contests, if it has any.
    fn contests(&self) -> Option<&'static Contests> {
        None
    }

    /// Writes all that [`Contests::replay`] needs to play the contest's try that has just ended again, in at
    /// most [`MAX_MOVES_SIZE`](crate::contest::MAX_MOVES_SIZE) bytes.
    fn write_moves(&self, out: &mut KeptWriter) -> Result<(), KeepError> {
        let _ = out;
        Ok(())
    }

    /// The leaderboard of the kind of game chosen last. A game that has one includes leaderboard.rcp,
    /// and has a `ScoresButton` on its title form.
    fn board(&self, os: &Os) -> Option<Board> {
        let _ = os;
        None
    }

    /// Says where the results of the game's earlier rules are, if its rules have changed since a release. The
    /// shell shows, lists and clears those results. All other methods deal only with today's slots.
    fn earlier_rules(&self) -> Option<&'static EarlierRules> {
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

    /// The game's records by name, for `palmetto scores`. The launcher shows the first that has been set.
    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        &[]
    }

    /// Draws a gadget of the game in progress, or of the game that has just ended.
    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os);

    /// Tells scripts and tests about the game. The shell adds `phase` and `leaderboard`.
    fn describe(&self, report: &mut Report, os: &Os);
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
    /// The leaderboard's slot in saved data.
    pub id: Leaderboard,
    /// What its score and its detail are.
    pub columns: &'static [Column; 2],
    /// The contest's code, if the leaderboard is a contest's.
    pub contest: Option<Word>,
    /// Whether its results were played under [earlier rules](Game::earlier_rules). The boards that a game gives
    /// the shell are today's.
    pub is_earlier: bool,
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
