//! The app that runs a custom game.

use embedded_graphics::geometry::{Dimensions, Point};
use heapless::Vec;
use palmetto_os::{
    App, Canvas, Cell, Event, Leaderboard, Os, Report, Ticks, Word, gray, tables::ObjectId,
};

use super::CustomGame;
use crate::{
    contest::{Contests, MAX_ENTRANTS},
    describe, draw_banner, ids,
    ranking::Ranked,
    session::{ContestService, Session, Stage, State},
    status,
};

/// Makes an [`App`] of a [`CustomGame`].
///
/// `ROWS` is the length of the longest leaderboard that it can show.
pub struct CustomShell<G, const ROWS: usize = { Leaderboard::PLACES }> {
    state: State,
    /// The rows of the leaderboard that shows.
    ranking: Vec<Ranked, ROWS>,
    game: G,
    contests: Option<&'static dyn ContestService>,
}

impl<G: CustomGame, const ROWS: usize> CustomShell<G, ROWS> {
    /// Wraps a game, which starts at its title.
    pub const fn new(game: G) -> Self {
        Self {
            state: State::NEW,
            ranking: Vec::new(),
            game,
            contests: None,
        }
    }

    fn session(&mut self) -> Session<'_> {
        Session {
            state: &mut self.state,
            ranking: &mut self.ranking,
            game: &mut self.game,
            contests: self.contests,
        }
    }
}

impl<G: CustomGame> CustomShell<G, MAX_ENTRANTS> {
    /// Wraps a game that has contests.
    pub const fn with_contests(game: G, contests: &'static Contests) -> Self {
        Self {
            state: State::NEW,
            ranking: Vec::new(),
            game,
            contests: Some(contests),
        }
    }
}

impl<G: CustomGame, const ROWS: usize> App for CustomShell<G, ROWS> {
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
        draw(
            &self.state,
            &self.game,
            self.ranking.len(),
            gadget,
            canvas,
            os,
        );
    }

    fn cell(&self, object: ObjectId, row: usize, column: usize, cell: &mut Cell, os: &Os) {
        if let (ids::BOARD_TABLE, Stage::Board(form)) = (object, &self.state.stage) {
            form.fill_cell(&self.ranking, (row, column), cell, os);
        } else if let Some(contests) = self.contests {
            contests.fill_cell(object, row, cell, os);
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
        describe::state(&self.state.stage, &self.game, self.contests, report, os);
    }

    fn describe_records(&self, report: &mut Report, os: &Os) {
        describe::records(&self.game, self.contests, report, os);
    }
}

/// Draws a gadget of any game's shell. `rows` is the length of the leaderboard that shows.
fn draw(
    state: &State,
    game: &dyn CustomGame,
    rows: usize,
    gadget: ObjectId,
    canvas: &mut Canvas,
    os: &Os,
) {
    match &state.stage {
        Stage::Title if gadget == ids::BOARD_CONFETTI => {
            state.title_celebration.draw_on_title(canvas)
        }
        Stage::Title if gadget == ids::RESUME_PLATE => {
            canvas.fill(canvas.bounding_box(), gray::WHITE)
        }
        Stage::Title => game.draw_title(gadget, canvas, os),
        Stage::Board(form) => form.draw(gadget, rows, canvas),
        Stage::Ending(ending) if gadget == ending.caption => ending.draw_caption(canvas),
        Stage::Playing | Stage::Ending(_) | Stage::Over => game.draw(gadget, canvas, os),
    }
    if gadget == ids::FIELD && state.shows_paused_banner(os) {
        let center = Point::new(canvas.bounding_box().center().x, 68);
        draw_banner(canvas, center, ids::strings::PAUSED_TEXT);
    }
}
