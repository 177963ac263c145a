//! What all Palmetto games share: the way from the title to play, to a result and back; the menu; pausing
//! and resuming; names, leaderboards and contests.
//!
//! A game implements [`Game`], and a [`Shell`] makes an [`App`] of it. The game's .rcp file includes
//! resources/common/game.rcp, whose menus and alerts the shell uses.

#![no_std]

mod celebration;
mod contest;
mod game;
mod keeper;
mod kept;
mod leaderboard;
mod result;
mod rows;

use core::fmt::Display;

use embedded_graphics::{
    geometry::{Dimensions, Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{
    App, Canvas, Event, Os, Report, TextStyle, Ticks, fonts, gray, tables::ObjectId,
};

pub use celebration::FANFARE;
pub use contest::{Collected, ContestEntry, Contests, contest_code};
pub use game::{Board, Column, Figure, Game, Outcome, Unit};
use keeper::{Keeper, Restored};
pub use kept::{KeepError, KeptReader, KeptWriter, RestoreError};
use leaderboard::BoardForm;
use result::Placing;
use rows::Rows;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/shell.rs"));
}

#[derive(Clone, Copy)]
enum Stage {
    Title,
    Playing,
    /// Dialogs about the result stand over the last frame.
    Over,
    Board(BoardForm),
}

/// Makes an [`App`] of a [`Game`].
///
/// The shell's work is done on a `Shell<dyn Game>`, so that all games share one copy of its code.
pub struct Shell<G: ?Sized> {
    stage: Stage,
    keeper: Keeper,
    /// The latest result that made its board, which can still be renamed.
    newest: Option<Placing>,
    game: G,
}

impl<G: Game + 'static> Shell<G> {
    /// Wraps a game, which starts at its title.
    pub const fn new(game: G) -> Self {
        Self {
            stage: Stage::Title,
            keeper: Keeper::NEW,
            newest: None,
            game,
        }
    }
}

impl Shell<dyn Game> {
    fn on_event(&mut self, event: Event, os: &mut Os) {
        match (event, self.stage) {
            (Event::Opened | Event::SavedDataChanged, Stage::Playing)
                if self.keeper.is_taken(os) =>
            {
                self.keeper = Keeper::NEW;
                self.show_title(os);
                os.alert(ids::TAKEN_ALERT, &[]);
            }
            (Event::Opened, Stage::Playing) => self.game.show(os),
            (Event::Opened, _) | (Event::Resumed, Stage::Over) => self.show_title(os),
            (Event::Command(ids::NEW_ITEM), stage) => {
                // The game that is given up still counts, though no dialog delays the next.
                if matches!(stage, Stage::Playing) {
                    self.conclude(os);
                }
                self.start(os);
            }
            (Event::Command(ids::INSTRUCTIONS_ITEM), _) => os.help(ids::INSTRUCTIONS),
            (Event::Command(ids::ABOUT_ITEM), _) => os.about(ids::DESCRIPTION),
            (_, Stage::Playing) => self.on_play_event(event, os),
            (Event::Command(ids::SCORES_ITEM), _) => {
                self.show_title(os);
                self.show_board(false, os);
            }
            (_, Stage::Over) => self.on_result_event(event, os),
            (_, Stage::Board(form)) => self.on_board_event(event, form, os),
            (_, Stage::Title) => self.on_title_event(event, os),
        }
    }

    fn on_title_event(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Selected(ids::RESUME_BUTTON) => self.resume(os),
            Event::Selected(ids::SCORES_BUTTON) => self.show_board(false, os),
            Event::SavedDataChanged => _ = self.update_title(os),
            _ if self.game.handle_between_games(event, os) => self.start(os),
            _ => {}
        }
    }

    fn on_play_event(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Command(ids::PAUSE_ITEM) => return os.alert(ids::PAUSED_ALERT, &[]),
            Event::Command(ids::END_ITEM) => return self.finish(os),
            Event::Paused | Event::Resumed => os.invalidate_gadget(ids::FIELD),
            _ => {}
        }
        self.game.handle(event, os);
        match event {
            _ if self.game.is_over() => self.finish(os),
            Event::Paused => self.keeper.pause(&self.game, os),
            Event::Resumed => self.keeper.go_on(&self.game, os),
            _ => {}
        }
    }

    fn on_result_event(&mut self, event: Event, os: &mut Os) {
        match (event, &mut self.newest) {
            (Event::Answered(ids::UNPLACED_ALERT, 1), _) => self.start(os),
            (
                Event::Answered(ids::TOP_ALERT | ids::PLACED_ALERT | ids::CONTEST_ALERT, _),
                Some(newest),
            ) => {
                newest.ask_name(os);
            }
            (Event::Entered(name), Some(newest)) => {
                newest.rename(name, os);
                self.show_board(true, os);
            }
            _ => {}
        }
    }

    fn on_board_event(&mut self, event: Event, mut form: BoardForm, os: &mut Os) {
        match (event, &mut self.newest) {
            (Event::Selected(ids::BOARD_PLAY), _) => self.start(os),
            (Event::Selected(ids::BOARD_DONE), _) => self.show_title(os),
            (Event::Selected(ids::BOARD_RENAME), Some(newest)) => newest.ask_name(os),
            (Event::Entered(name), Some(newest)) => {
                newest.rename(name, os);
                form.show_newest(self.newest, os);
            }
            (Event::Selected(ids::BOARD_CLEAR), _) if self.game.has_many_boards() => {
                os.alert(ids::CLEAR_ANY_ALERT, &[]);
            }
            (Event::Selected(ids::BOARD_CLEAR), _) => os.alert(ids::CLEAR_ALERT, &[]),
            (Event::Answered(ids::CLEAR_ALERT | ids::CLEAR_ANY_ALERT, 0), _) => {
                leaderboard::erase(&mut self.game, os);
                self.show_board(false, os);
            }
            (Event::Answered(ids::CLEAR_ANY_ALERT, 2), _) => {
                leaderboard::erase_all(&mut self.game, os);
                self.show_board(false, os);
            }
            _ => {
                form.handle(event, self.newest, os);
                self.stage = Stage::Board(form);
            }
        }
    }

    fn on_time(&mut self, elapsed: Ticks, os: &mut Os) {
        match &mut self.stage {
            Stage::Playing => {
                self.game.advance(elapsed, os);
                if self.game.is_over() {
                    self.finish(os);
                }
            }
            Stage::Board(form) => form.advance(elapsed, os),
            _ => {}
        }
    }

    fn paint(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        match self.stage {
            // The title's one gadget sets Resume off from the picture.
            Stage::Title => canvas.fill(canvas.bounding_box(), gray::WHITE),
            Stage::Board(form) => form.draw(self.newest, canvas, os),
            Stage::Playing | Stage::Over => self.game.draw(gadget, canvas, os),
        }
        if gadget == ids::FIELD && matches!(self.stage, Stage::Playing) && os.is_paused() {
            let center = Point::new(canvas.bounding_box().center().x, 68);
            draw_banner(canvas, center, ids::strings::PAUSED_TEXT);
        }
    }

    fn show_title(&mut self, os: &mut Os) {
        self.stage = Stage::Title;
        self.game.open_title(os);
        if self.update_title(os) {
            os.set_focus(ids::RESUME_BUTTON);
        }
    }

    /// Updates the title form, and returns whether it offers Resume.
    fn update_title(&self, os: &mut Os) -> bool {
        self.game.update_title(os);
        let has_offer = Keeper::has_offer(&self.game, os);
        os.set_visible(ids::RESUME_PLATE, has_offer);
        os.set_visible(ids::RESUME_BUTTON, has_offer);
        has_offer
    }

    fn show_board(&mut self, is_after_game: bool, os: &mut Os) {
        if let Some(form) = BoardForm::open(&self.game, self.newest, is_after_game, os) {
            self.stage = Stage::Board(form);
        }
    }

    /// Starts a game. A kept game that it replaces first has its result so far entered.
    fn start(&mut self, os: &mut Os) {
        let restored = if self.game.will_score() {
            self.keeper.restore(&mut self.game, os)
        } else {
            Restored::Nothing
        };
        if restored == Restored::Game && self.end_game(os) {
            self.enter_result(os);
        }
        self.stage = Stage::Playing;
        self.game.start(os);
        self.game.show(os);
        if restored == Restored::Unreadable {
            os.alert(ids::UNREAD_ALERT, &[]);
        }
    }

    fn resume(&mut self, os: &mut Os) {
        if self.keeper.restore(&mut self.game, os) == Restored::Game {
            self.stage = Stage::Playing;
            self.game.show(os);
            self.on_play_event(Event::Resumed, os);
        } else {
            self.show_title(os);
            os.alert(ids::UNREAD_ALERT, &[]);
        }
    }

    fn finish(&mut self, os: &mut Os) {
        os.invalidate_gadget(ids::FIELD);
        let placing = self.conclude(os);
        if let Some(outcome) = self.game.outcome() {
            result::announce(outcome, placing, os);
        }
        self.stage = Stage::Over;
        // From the menu, the app is still paused, and the title returns as it resumes.
        if !os.has_dialog() && !os.is_paused() {
            self.show_title(os);
        }
    }

    /// Saves the result of the game in progress, and reports it to any recording.
    fn conclude(&mut self, os: &mut Os) -> Option<Placing> {
        let is_resumed = self.keeper.is_resumed();
        if !self.end_game(os) {
            return None;
        }
        let placing = self.enter_result(os);
        os.report_game(|report, os| {
            if is_resumed {
                report.flag("resumed", true);
            }
            self.game.describe(report, os);
        });
        placing
    }

    /// Lets the game save its records, and returns whether the game has a result.
    fn end_game(&mut self, os: &mut Os) -> bool {
        // The kept copy goes first, since the result may need the room that it frees.
        self.keeper.finish(os);
        self.game.finish(os)
    }

    /// Puts the result of the game that has just ended on its leaderboard, if it earns a place there.
    fn enter_result(&mut self, os: &mut Os) -> Option<Placing> {
        let placing = Placing::enter(self.game.outcome()?, os);
        self.newest = placing.or(self.newest);
        placing
    }
}

impl<G: Game + 'static> App for Shell<G> {
    fn handle(&mut self, event: Event, os: &mut Os) {
        Shell::<dyn Game>::on_event(self, event, os);
    }

    fn next_tick(&self) -> Option<Ticks> {
        match &self.stage {
            Stage::Playing => self.game.next_tick(),
            Stage::Board(form) => form.next_tick(),
            _ => None,
        }
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        Shell::<dyn Game>::on_time(self, elapsed, os);
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        Shell::<dyn Game>::paint(self, gadget, canvas, os);
    }

    fn aim(&self, point: Point) -> Point {
        match self.stage {
            Stage::Playing => self.game.aim(point),
            _ => point,
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let phase = match self.stage {
            Stage::Over
            | Stage::Board(BoardForm {
                is_after_game: true,
                ..
            }) => "over",
            Stage::Title | Stage::Board(_) => "title",
            Stage::Playing if os.is_paused() => "paused",
            Stage::Playing if self.game.is_ready() => "ready",
            Stage::Playing => "playing",
        };
        report.text("phase", phase);
        report.list("leaderboard", |list| {
            if let Some(board) = self.game.board(os) {
                Rows::of(board, os).describe(list);
            }
        });
        self.game.describe(report, os);
    }

    fn describe_records(&self, report: &mut Report, os: &Os) {
        rows::describe_records(&self.game, report, os);
    }
}

/// Draws a word in large white letters on a black plate, 20 pixels high.
pub fn draw_banner(canvas: &mut Canvas, center: Point, text: impl Display) {
    fn draw(canvas: &mut Canvas, center: Point, text: &dyn Display) {
        let style = TextStyle::new(&fonts::LARGE).gray(gray::WHITE).centered();
        let width = style.width(text) as u32 + 15;
        for size in [Size::new(width, 18), Size::new(width - 2, 20)] {
            canvas.fill(Rectangle::with_center(center, size), gray::BLACK);
        }
        canvas.text(text, center + Point::new(1, -6), style);
    }
    draw(canvas, center, &text);
}
