//! What all games share: the way from title to play to result and back, the menu, and pausing.

use core::fmt::Display;

use embedded_graphics::{
    geometry::{Dimensions, Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{
    App, Canvas, Event, Lettering, Os, Report, Ticks, fonts, gray, tables::ObjectId,
};

pub(crate) mod ids {
    include!(concat!(env!("OUT_DIR"), "/shell.rs"));
}

/// What a game adds to the [`Shell`].
pub(crate) trait Game {
    /// Opens the title form, with the records on it.
    fn show_title(&self, os: &mut Os);

    /// Handles an event of the title form, of its dialogs, or of those about a result. Says
    /// whether to start a game.
    fn handle_between_games(&mut self, event: Event, os: &mut Os) -> bool;

    /// Sets up a new game, of the kind chosen last.
    fn start(&mut self, os: &mut Os);

    /// Opens the form of the game in progress.
    fn show(&self, os: &mut Os);

    /// Handles an event of the game in progress.
    fn handle(&mut self, event: Event, os: &mut Os);

    /// As [`App::next_tick`], for the game in progress.
    fn next_tick(&self) -> Option<Ticks>;

    /// As [`App::advance`], for the game in progress.
    fn advance(&mut self, elapsed: Ticks, os: &mut Os);

    /// Whether the game in progress is waiting to begin, as in a countdown.
    fn is_ready(&self) -> bool {
        false
    }

    /// Whether the game in progress has come to its end.
    fn is_over(&self) -> bool;

    /// Saves the result, then opens a dialog about it. It is also called when the player ends a
    /// game early, and need open nothing then. The title returns once no dialog is open.
    fn finish(&mut self, os: &mut Os);

    /// As [`App::draw`].
    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os);

    /// As [`App::describe`]. The shell reports `phase`.
    fn describe(&self, report: &mut Report, os: &Os);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Title,
    Playing,
    Over,
}

/// Makes an [`App`] of a [`Game`].
pub(crate) struct Shell<G> {
    game: G,
    stage: Stage,
}

impl<G: Game> Shell<G> {
    pub(crate) const fn new(game: G) -> Self {
        Self {
            game,
            stage: Stage::Title,
        }
    }

    fn show_title(&mut self, os: &mut Os) {
        self.stage = Stage::Title;
        self.game.show_title(os);
    }

    fn start(&mut self, os: &mut Os) {
        self.stage = Stage::Playing;
        self.game.start(os);
        self.game.show(os);
    }

    fn finish(&mut self, os: &mut Os) {
        self.stage = Stage::Over;
        os.invalidate_gadget(ids::FIELD);
        self.game.finish(os);
    }

    fn finish_if_over(&mut self, os: &mut Os) {
        if self.game.is_over() {
            self.finish(os);
        }
    }
}

impl<G: Game> App for Shell<G> {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match (event, self.stage) {
            (Event::Opened, Stage::Playing) => self.game.show(os),
            (Event::Opened, _) | (Event::Resumed, Stage::Over) => self.show_title(os),
            (Event::SavedDataChanged, Stage::Title) if !os.has_dialog() => self.show_title(os),
            (Event::Command(ids::NEW_ITEM), _) => self.start(os),
            (Event::Command(ids::PAUSE_ITEM), Stage::Playing) => os.alert(ids::PAUSED_ALERT, &[]),
            (Event::Command(ids::END_ITEM), Stage::Playing) => self.finish(os),
            (Event::Command(ids::INSTRUCTIONS_ITEM), _) => os.help(ids::INSTRUCTIONS),
            (Event::Command(ids::ABOUT_ITEM), _) => os.about(ids::DESCRIPTION),
            (_, Stage::Playing) => {
                if matches!(event, Event::Paused | Event::Resumed) {
                    os.invalidate_gadget(ids::FIELD);
                }
                self.game.handle(event, os);
                self.finish_if_over(os);
            }
            _ => {
                if self.game.handle_between_games(event, os) {
                    self.start(os);
                }
            }
        }
    }

    fn next_tick(&self) -> Option<Ticks> {
        self.game
            .next_tick()
            .filter(|_| self.stage == Stage::Playing)
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        if self.stage == Stage::Playing {
            self.game.advance(elapsed, os);
            self.finish_if_over(os);
        }
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        self.game.draw(gadget, canvas, os);
        if gadget == ids::FIELD && self.stage == Stage::Playing && os.is_paused() {
            let center = Point::new(canvas.bounding_box().center().x, 68);
            draw_banner(canvas, center, ids::strings::PAUSED_TEXT);
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let phase = match self.stage {
            Stage::Title => "title",
            Stage::Over => "over",
            Stage::Playing if os.is_paused() => "paused",
            Stage::Playing if self.game.is_ready() => "ready",
            Stage::Playing => "playing",
        };
        report.text("phase", phase);
        self.game.describe(report, os);
    }
}

/// Draws a word in large white letters on a black plate, 20 pixels high.
pub(crate) fn draw_banner(canvas: &mut Canvas, center: Point, text: impl Display) {
    let lettering = Lettering::new(&fonts::LARGE).gray(gray::WHITE).centered();
    let width = lettering.width(&text) as u32 + 15;
    canvas.fill(
        Rectangle::with_center(center, Size::new(width, 18)),
        gray::BLACK,
    );
    canvas.fill(
        Rectangle::with_center(center, Size::new(width - 2, 20)),
        gray::BLACK,
    );
    canvas.text(text, center + Point::new(1, -6), lettering);
}
