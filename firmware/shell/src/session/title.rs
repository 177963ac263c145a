//! The title form, and the steps between asking for a game and its start.

use core::fmt::{self, Display};

use palmetto_os::{Event, Os, Prompt, Template};

use super::{Question, Session, Stage, chosen_board, result::ResultLines};
use crate::{
    Figure,
    celebration::Celebration,
    custom::CustomGame,
    ids,
    keeper::{Keeper, Restored},
    names::ResultId,
};

/// The buttons of the alert that asks whether a new game may replace a kept game.
const PLAY: u8 = 0;
const RESUME: u8 = 1;

impl Session<'_> {
    pub(super) fn show_title(&mut self, os: &mut Os) {
        self.state.stage = Stage::Title;
        self.state.title_celebration = Celebration::new(false);
        self.game.open_title(os);
        if os.has_object(ids::BOARD_CONFETTI) {
            os.set_enabled(ids::BOARD_CONFETTI, false);
        }
        if self.update_title(os) {
            os.set_focus(ids::RESUME_BUTTON);
        }
    }

    pub(super) fn handle_on_title(&mut self, event: Event, os: &mut Os) {
        let contests = self.contests;
        match event {
            Event::Selected(ids::RESUME_BUTTON) => return self.resume(os),
            Event::Selected(ids::SCORES_BUTTON) => return self.show_chosen_board(os),
            Event::Resumed if core::mem::take(&mut self.state.starts_on_resume) => {
                return self.request_start(os);
            }
            Event::Resumed | Event::SavedDataChanged => {}
            _ if contests.is_some_and(|contests| contests.handle_on_title(self, event, os)) => {}
            _ if self.game.handle_on_title(event, os) => return self.request_start(os),
            _ => return,
        }
        // A contest has a title form of its own.
        let is_in_contest = contests.is_some_and(|contests| contests.is_joined(os));
        if is_in_contest == os.has_object(ids::PLAYER_LIST) {
            self.update_title(os);
        } else if !os.has_dialog() {
            self.show_title(os);
        }
    }

    /// Asks for the name of a result whose player left before giving one.
    pub(super) fn ask_waiting_name(&mut self, os: &mut Os) {
        if let Some(result) = ResultId::waiting(os)
            && let Some((standing, board)) = result.standing(os).zip(self.game.board(os))
        {
            // Someone else may hold the device by now, so no name is on offer.
            let score: [&dyn Display; 1] = [&Figure(board.columns[0].unit, standing.score)];
            let title = Template::new(ids::strings::WAITING_PROMPT, &score);
            let prompt = Prompt::new(&title)
                .hint(ids::strings::WAITING_HINT)
                .id(result.id);
            self.ask(Question::ResultName(result), prompt, os);
        }
    }

    /// Starts a game, once the shell knows who is playing and that no kept game will end unasked.
    pub(super) fn request_start(&mut self, os: &mut Os) {
        if !self.game.will_score() {
            return self.start(os);
        }
        let contests = self
            .game
            .board(os)
            .and_then(|board| self.contests_of(board));
        if contests.is_some() && !matches!(self.state.stage, Stage::Title) {
            // The title asks who is playing.
            self.show_title(os);
        } else if let Some(contests) = contests.filter(|it| it.player(os).is_none()) {
            contests.ask_first_player(self, os);
        } else if Keeper::can_resume(os) {
            self.ask_to_replace(os);
        } else {
            self.start(os);
        }
    }

    /// Asks whether a new game may end the kept game.
    fn ask_to_replace(&mut self, os: &mut Os) {
        if self.state.keeper.restore(self.game, os) == Restored::Game {
            self.state.keeper = Keeper::NEW;
            os.alert(ids::REPLACE_ALERT, &[&Progress(self.game)]);
        } else {
            os.alert(ids::REPLACE_ALERT, &[&ids::strings::UNREAD_NOTE]);
        }
    }

    pub(super) fn take_replace_answer(&mut self, button: u8, os: &mut Os) {
        match button {
            PLAY => self.start(os),
            RESUME => self.resume(os),
            _ => {}
        }
    }

    /// Updates the title form, and returns whether it offers Resume.
    fn update_title(&mut self, os: &mut Os) -> bool {
        self.game.update_title(os);
        if let Some(contests) = self.contests
            && os.has_object(ids::PLAYER_LIST)
            && let Some(board) = chosen_board(self.game, self.contests, os)
        {
            contests.update_title(board, os);
        }
        let has_offer = Keeper::can_resume(os);
        os.set_visible(ids::RESUME_PLATE, has_offer);
        os.set_visible(ids::RESUME_BUTTON, has_offer);
        has_offer
    }
}

/// Shows how far the game in progress has got.
struct Progress<'g>(&'g dyn CustomGame);

impl Display for Progress<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.outcome() {
            Some(outcome) => {
                if let Some(player) = outcome.player {
                    Template::new(ids::strings::OWNER_NAME, &[&player.name]).fmt(out)?;
                }
                ResultLines::of(&outcome).fmt(out)
            }
            None => self.0.write_progress(out),
        }
    }
}
