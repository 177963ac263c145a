//! What all Palmetto games share: the way from the title to play, to a result and back; the menu; pausing
//! and resuming; names, leaderboards and contests.
//!
//! A game implements [`Game`], and a [`Shell`] makes an [`App`] of it. The game's .rcp file includes
//! resources/common/game.rcp, whose menus and alerts the shell uses.

#![no_std]

mod celebration;
pub mod contest;
mod describe;
mod earlier;
mod figure;
mod game;
mod keeper;
mod kept;
mod names;
mod ranking;
mod session;
mod status;

use core::fmt::Display;

use embedded_graphics::{
    geometry::{Dimensions, Point, Size},
    primitives::Rectangle,
};
use heapless::Vec;
use palmetto_os::{
    App, Canvas, Cell, Event, Leaderboard, Os, Report, TextStyle, Ticks, Word, fonts, gray,
    tables::ObjectId,
};

pub use celebration::FANFARE;
pub use earlier::EarlierRules;
pub use figure::{Figure, Unit};
pub use game::{Board, Column, Game, Outcome};
pub use kept::{KeepError, KeptReader, KeptWriter, RestoreError};
use ranking::Ranked;
pub use ranking::best_of;
use session::{Session, Stage, State};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/shell.rs"));
}

/// Makes an [`App`] of a [`Game`].
///
/// `ROWS` is the length of the longest leaderboard that it can show. A game with contests needs
/// [`contest::MAX_ENTRANTS`].
pub struct Shell<G, const ROWS: usize = { Leaderboard::PLACES }> {
    state: State,
    /// The rows of the leaderboard that shows.
    ranking: Vec<Ranked, ROWS>,
    game: G,
}

impl<G: Game, const ROWS: usize> Shell<G, ROWS> {
    /// Wraps a game, which starts at its title.
    pub const fn new(game: G) -> Self {
        Self {
            state: State::NEW,
            ranking: Vec::new(),
            game,
        }
    }

    fn session(&mut self) -> Session<'_> {
        Session {
            state: &mut self.state,
            ranking: &mut self.ranking,
            game: &mut self.game,
        }
    }
}

impl<G: Game, const ROWS: usize> App for Shell<G, ROWS> {
    fn handle(&mut self, event: Event, os: &mut Os) {
        self.session().handle(event, os);
    }

    fn next_tick(&self) -> Option<Ticks> {
        match &self.state.stage {
            Stage::Playing => self.game.next_tick(),
            Stage::Ending(ending) => {
                let next = ending.next_tick();
                Some(self.game.next_tick().map_or(next, |game| game.min(next)))
            }
            Stage::Board(form) => form.celebration.next_tick(),
            Stage::Title => self.state.title_celebration.next_tick(),
            Stage::Over => None,
        }
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        self.session().advance(elapsed, os);
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        match &self.state.stage {
            Stage::Title if gadget == ids::BOARD_CONFETTI => {
                self.state.title_celebration.draw_on_title(canvas)
            }
            // The title's other gadget sets Resume off from what lies behind it.
            Stage::Title => canvas.fill(canvas.bounding_box(), gray::WHITE),
            Stage::Board(form) => form.draw(gadget, self.ranking.len(), canvas),
            Stage::Ending(ending) if gadget == ending.caption => ending.draw_caption(canvas),
            Stage::Playing | Stage::Ending(_) | Stage::Over => self.game.draw(gadget, canvas, os),
        }
        if gadget == ids::FIELD && matches!(self.state.stage, Stage::Playing) && os.is_paused() {
            let center = Point::new(canvas.bounding_box().center().x, 68);
            draw_banner(canvas, center, ids::strings::PAUSED_TEXT);
        }
    }

    fn cell(&self, object: ObjectId, row: usize, column: usize, cell: &mut Cell, os: &Os) {
        match (object, &self.state.stage) {
            (ids::PLAYER_LIST, _) => contest::players::fill_cell(row, cell, os),
            (ids::BOARD_TABLE, Stage::Board(form)) => {
                form.fill_cell(&self.ranking, (row, column), cell, os);
            }
            (ids::CODE_LIST, _) => session::fill_code_cell(&self.game, row, cell, os),
            _ => {}
        }
    }

    fn aim(&self, point: Point) -> Point {
        match self.state.stage {
            Stage::Playing => self.game.aim(point),
            _ => point,
        }
    }

    fn status(&self, os: &Os) -> Word {
        status::of(&self.state, &self.game, os)
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        describe::state(&self.state.stage, &self.game, report, os);
    }

    fn describe_records(&self, report: &mut Report, os: &Os) {
        describe::records(&self.game, report, os);
    }
}

/// Draws a word in large white letters on a black plate, 20 pixels high.
pub fn draw_banner(canvas: &mut Canvas, center: Point, text: impl Display) {
    let style = TextStyle::new(&fonts::LARGE).gray(gray::WHITE).centered();
    let width = style.width(&text) as u32 + 15;
    for size in [Size::new(width, 18), Size::new(width - 2, 20)] {
        canvas.fill(Rectangle::with_center(center, size), gray::BLACK);
    }
    canvas.text(text, center + Point::new(1, -6), style);
}
