//! A game in progress: starting, pausing, resuming and ending it.

use palmetto_os::{Event, Os, Ticks};

use super::{
    Session, Stage,
    result::{GAME_OVER, Placing},
};
use crate::{
    ids,
    keeper::{Keeper, Restored},
};

impl Session<'_> {
    /// Starts a game. A kept game that it replaces first has its result so far entered.
    pub(super) fn start(&mut self, os: &mut Os) {
        let restored = if self.game.will_score() {
            self.state.keeper.restore(self.game, os)
        } else {
            Restored::Nothing
        };
        if restored == Restored::Unreadable {
            Keeper::drop_unreadable(os);
        } else if restored == Restored::Game && self.end_game(os) {
            self.enter_result(os);
        }
        (self.state.stage, self.state.keeper) = (Stage::Playing, Keeper::NEW);
        self.game.start(os);
        self.game.show(os);
        self.state.keeper.note_activity(self.game, os);
    }

    pub(super) fn resume(&mut self, os: &mut Os) {
        let refusal = match self.state.keeper.restore(self.game, os) {
            Restored::Game => None,
            Restored::Unreadable => Some(ids::UNREAD_ALERT),
            // Another window has ended the game since it was offered.
            Restored::Nothing => Some(ids::TAKEN_ALERT),
        };
        if let Some(alert) = refusal {
            self.show_title(os);
            return os.alert(alert, &[]);
        }
        self.state.stage = Stage::Playing;
        self.game.show(os);
        // After a dialog, the os sends this event itself.
        if !os.is_paused() {
            self.handle_in_play(Event::Resumed, os);
        }
    }

    pub(super) fn handle_in_play(&mut self, event: Event, os: &mut Os) {
        match event {
            // A pastime, such as a lesson, has nothing to pause, and gets the event.
            Event::Back if !self.game.will_score() => {}
            Event::Command(ids::PAUSE_ITEM) | Event::Back => {
                self.state.has_paused_alert = true;
                os.invalidate_gadget(ids::FIELD);
                return os.alert(ids::PAUSED_ALERT, &[]);
            }
            Event::Command(ids::END_ITEM) => return self.finish(os),
            Event::Paused => invalidate_banner(os),
            Event::Answered(ids::PAUSED_ALERT, _) | Event::Resumed => {
                self.state.has_paused_alert = false;
                invalidate_banner(os);
            }
            _ => {}
        }
        self.game.handle(event, os);
        match event {
            _ if self.game.is_over() => return self.finish(os),
            Event::Autosave => return self.state.keeper.autosave(self.game, os),
            Event::Paused => self.state.keeper.pause(self.game, os),
            Event::Resumed => self.state.keeper.go_on(self.game, os),
            _ => {}
        }
        // Two windows must not keep each other awake with their autosaves.
        if event != Event::SavedDataChanged {
            self.state.keeper.note_activity(self.game, os);
        }
    }

    pub(super) fn advance_play(&mut self, elapsed: Ticks, os: &mut Os) {
        self.game.advance(elapsed, os);
        if self.game.is_over() {
            self.finish(os);
        }
    }

    /// Shows the leaderboard at the host's request. A game in progress is kept, for the title to offer.
    pub(super) fn leave_for_board(&mut self, os: &mut Os) {
        if matches!(self.state.stage, Stage::Playing) {
            self.handle_in_play(Event::Paused, os);
            if self.state.keeper.has_failed() {
                return;
            }
            self.state.keeper = Keeper::NEW;
        }
        self.show_title(os);
        self.show_chosen_board(os);
    }

    /// Saves the result of the game in progress, and reports it to any recording.
    pub(super) fn conclude(&mut self, os: &mut Os) -> Option<Placing> {
        let is_resumed = self.state.keeper.is_resumed();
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

    fn finish(&mut self, os: &mut Os) {
        os.invalidate_gadget(ids::FIELD);
        let placing = self.conclude(os);
        // A player who chooses Game > End has seen enough.
        let has_picture =
            self.game.is_over() && self.game.was_played() && self.game.outcome().is_some();
        match self.game.ending_caption().filter(|_| has_picture) {
            Some(caption) => return self.show_ending(caption, placing, os),
            None => self.announce(placing, GAME_OVER, os),
        }
        // After Game > End the app is still paused, and the title returns when it resumes.
        if !os.has_dialog() && !os.is_paused() {
            self.show_title(os);
        }
    }

    /// Lets the game save its records, and returns whether the game has a result.
    fn end_game(&mut self, os: &mut Os) -> bool {
        // The kept copy goes first, since the result may need the room that it frees.
        self.state.keeper.finish(os);
        self.state.keeper.save_records(self.game, os);
        self.game.finish(os)
    }
}

/// Has the field drawn again, with or without its Paused banner. A pastime's form may have no field.
fn invalidate_banner(os: &mut Os) {
    if os.has_object(ids::FIELD) {
        os.invalidate_gadget(ids::FIELD);
    }
}
