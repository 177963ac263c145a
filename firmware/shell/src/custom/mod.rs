//! The shell for a game that a [`Game`](crate::Game) cannot be: one with forms of its own, several modes or
//! leaderboards, contests, or results and kept games from earlier releases. Palmetto's three games are such games.
//!
//! A custom game implements [`CustomGame`] and its three parts, and a [`CustomShell`] makes an app of it. The game's
//! .rcp file has its own title and play forms, and includes what it needs of the shell's:
//!
//! | Include | For |
//! |---|---|
//! | `<palmetto/shell.rcp>` | The menus and alerts of every game |
//! | `<palmetto/resume.rcp>` | The Resume button, as the last objects of the title form |
//! | `<palmetto/leaderboard.rcp>` | A game with a [`board`](Results::board) |
//! | `<palmetto/earlier.rcp>` | A game with a board and [`earlier_rules`](Results::earlier_rules) |
//! | `<palmetto/contest.rcp>`, `<palmetto/players.rcp>` | A game with [contests](crate::contest) |

mod keep;
mod results;
mod shell;
mod title;

use embedded_graphics::geometry::Point;
use palmetto_os::{Canvas, Event, Os, Report, Ticks, tables::ObjectId};

pub use keep::Keep;
pub use results::{Board, Column, Outcome, Results};
pub use shell::CustomShell;
pub use title::Title;

pub use crate::{
    earlier::EarlierRules,
    kept::{KeepError, KeptReader, KeptWriter, RestoreError},
    ranking::best_of,
};

/// A game with forms of its own. Like an [`App`](palmetto_os::App), it lasts from one game to the next, keeps
/// its own time, and marks what must be drawn again. These methods are about the game in progress.
///
/// Slots 25 and 28 to 31 of a game's saved data, and its databases 62 and 63, are the shell's.
pub trait CustomGame: Title + Keep + Results {
    /// Sets up a new game, of the kind chosen last.
    fn start(&mut self, os: &mut Os);

    /// Opens the form of the game in progress.
    fn show(&self, os: &mut Os);

    /// Handles an event of the game in progress.
    fn handle(&mut self, event: Event, os: &mut Os);

    /// How long until the game in progress next has something to do, as in
    /// [`App::next_tick`](palmetto_os::App::next_tick).
    fn next_tick(&self) -> Option<Ticks>;

    /// Lets time pass in the game in progress. Paused time is left out.
    fn advance(&mut self, elapsed: Ticks, os: &mut Os);

    /// Draws a gadget of the game in progress, or of the game that has just ended.
    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os);

    /// Whether the game in progress has come to its end.
    fn is_over(&self) -> bool;

    /// Tells scripts and tests about the game. The shell adds `phase` and `leaderboard`.
    fn describe(&self, report: &mut Report, os: &Os);

    /// Moves a finger's near miss onto a small target, as in [`App::aim`](palmetto_os::App::aim).
    fn aim(&self, point: Point) -> Point {
        point
    }

    /// Whether the game in progress is waiting to begin, as in a countdown.
    fn is_ready(&self) -> bool {
        false
    }

    /// Lets a game with an [`outcome`](Results::outcome) end on its last picture. The result is saved at once, but its
    /// alert waits for a tap on a gadget or a captured button, or for 20 seconds. Meanwhile the game is still
    /// drawn and advanced, which must not change its outcome.
    ///
    /// Returns a gadget beside the picture, of at least 90 by 12 pixels. The shell draws that gadget in the game's
    /// stead, to say how to go on.
    fn ending_caption(&self) -> Option<ObjectId> {
        None
    }
}
