//! A finished game's result: saving it, announcing it, and finding out whose it is.

use core::fmt::{self, Display};

use palmetto_os::{Event, Os, Prompt, Template, Tone, Word};

use super::{Question, Session, Stage};
use crate::{
    FANFARE, Figure,
    celebration::Celebration,
    custom::{Column, Outcome},
    ids,
    names::ResultId,
    ranking,
};

pub(super) const GAME_OVER: &[Tone] = &[
    Tone::new(784, 140),
    Tone::new(659, 140),
    Tone::new(523, 280),
];
/// The second button of an alert: Play Again, or in a contest Not Me.
const SECOND_BUTTON: u8 = 1;

/// A result that has made its leaderboard.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// Where an ordinary leaderboard has it. A contest's result is that contest's newest try.
    pub(super) result: Option<ResultId>,
    pub(super) is_record: bool,
}

impl Session<'_> {
    /// Puts the result of the game that has just ended on its leaderboard, if it earns a place there.
    pub(super) fn enter_result(&mut self, os: &mut Os) -> Option<Placing> {
        let outcome = self.state.keeper.outcome(self.game, os)?;
        if outcome.score == 0 || !self.game.was_played() {
            return None;
        }
        let (best_before, _) = ranking::best_of(outcome.board, os);
        let result = match outcome.board.contest {
            Some(code) => {
                self.contests?.enter_try(code, &outcome, self.game, os)?;
                None
            }
            None => {
                let board = outcome.board.id;
                let id = os.enter(board, Word::default(), outcome.score, outcome.detail)?;
                ResultId { board, id }.start_waiting(os);
                Some(ResultId { board, id })
            }
        };
        let is_record = outcome.score > best_before && !outcome.short_of_record;
        self.state.newest = Some(Placing { result, is_record });
        self.state.newest
    }

    /// Tells the player of the result that [`enter_result`](Self::enter_result) has dealt with. `tune` plays unless
    /// the result is a record.
    pub(super) fn announce(&mut self, placing: Option<Placing>, tune: &[Tone], os: &mut Os) {
        self.state.stage = Stage::Over;
        let Some(outcome) = self.state.keeper.outcome(self.game, os) else {
            return;
        };
        let lines = format_args!("{}{}", self.game.ending(), ResultLines::of(&outcome));
        let is_record = placing.is_some_and(|it| it.is_record);
        os.play(if is_record { FANFARE } else { tune });
        match (placing, outcome.board.contest) {
            (None, Some(_)) if self.game.was_played() => os.alert(ids::UNENTERED_ALERT, &[&lines]),
            (None, _) => os.alert(ids::UNPLACED_ALERT, &[&lines]),
            (Some(_), Some(code)) => {
                if let Some(contests) = self.contests {
                    contests.announce_try(code, &lines, os);
                }
            }
            (Some(_), None) if is_record => os.alert(ids::TOP_ALERT, &[&lines]),
            (Some(Placing { result, .. }), None) => {
                let is_above = |id| result.is_some_and(|result| result.id != id);
                let above = os
                    .standings(outcome.board.id)
                    .take_while(|it| is_above(it.id))
                    .count();
                os.alert(ids::PLACED_ALERT, &[&lines, &(above + 1)]);
            }
        }
    }

    pub(super) fn handle_after_game(&mut self, event: Event, os: &mut Os) {
        let result = self.state.newest.and_then(|newest| newest.result);
        match (event, result) {
            (Event::Answered(ids::UNPLACED_ALERT, SECOND_BUTTON), _) => self.request_start(os),
            (Event::Answered(ids::TOP_ALERT | ids::PLACED_ALERT, _), Some(result)) => {
                self.show_board_of_result(os);
                let offer = os.setting(self.game.last_name()).unwrap_or_default();
                self.ask_result_name(result, offer, os);
            }
            (Event::Answered(ids::CONTEST_ALERT, button), _) => {
                self.show_board_of_result(os);
                if button == SECOND_BUTTON {
                    // The leaderboard has a Not Me button too.
                    self.handle(Event::Selected(ids::BOARD_RENAME), os);
                }
            }
            (Event::Resumed, _) => {
                self.show_title(os);
                self.state.title_celebration = Celebration::new(self.game.has_set_record());
            }
            _ => {}
        }
    }

    fn show_board_of_result(&mut self, os: &mut Os) {
        if let Some(outcome) = self.state.keeper.outcome(self.game, os) {
            self.show_board(outcome.board, true, os);
        }
    }

    pub(super) fn ask_result_name(&mut self, result: ResultId, offer: Word, os: &mut Os) {
        let prompt = Prompt::new(&ids::strings::NAME_PROMPT)
            .offer(offer)
            .hint(ids::strings::NAME_HINT)
            .id(result.id);
        self.ask(Question::ResultName(result), prompt, os);
    }
}

/// Shows a result's two numbers with their labels, on two lines.
pub(crate) struct ResultLines {
    pub(super) columns: &'static [Column; 2],
    pub(super) score: u32,
    pub(super) detail: u32,
}

impl ResultLines {
    pub(super) fn of(outcome: &Outcome) -> Self {
        Self {
            columns: outcome.board.columns,
            score: outcome.score,
            detail: outcome.detail,
        }
    }
}

impl Display for ResultLines {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [score, detail] = self.columns;
        let values: [&dyn Display; 4] = [
            &score.label,
            &Figure(score.unit, self.score),
            &detail.label,
            &Figure(detail.unit, self.detail),
        ];
        Template::new(ids::strings::RESULT_LINES, &values).fmt(out)
    }
}
