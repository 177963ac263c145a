//! What the shell does with an event. Each stage has a file of its own.

mod board;
mod contest;
mod ending;
mod play;
mod result;
mod title;

use heapless::VecView;
use palmetto_os::{Event, Os, Prompt, Ticks, Word};

pub(crate) use board::BoardForm;
use contest::ContestQuestion;
pub(crate) use contest::ContestService;

use crate::{
    celebration::Celebration,
    custom::{Board, CustomGame},
    ids,
    keeper::Keeper,
    names::ResultId,
    ranking::Ranked,
};

/// What the game is showing.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Title,
    Playing,
    /// The game has ended and its result is saved, but no dialog covers its last picture yet.
    Ending(ending::Ending),
    /// Dialogs about the result stand over the game's last frame.
    Over,
    Board(BoardForm),
}

/// What the word is for that the keyboard has been opened to take.
#[derive(Clone, Copy)]
enum Question {
    /// The name on a result of an ordinary leaderboard.
    ResultName(ResultId),
    Contest(ContestQuestion),
}

/// What the shell remembers between events.
pub(crate) struct State {
    pub(crate) stage: Stage,
    pub(crate) title_celebration: Celebration,
    keeper: Keeper,
    /// The latest result that made its leaderboard.
    newest: Option<result::Placing>,
    question: Option<Question>,
    /// Whether a game starts as soon as the dialog in front has closed.
    starts_on_resume: bool,
    /// Whether the alert of Game > Pause is open.
    has_paused_alert: bool,
}

impl State {
    pub(crate) const NEW: Self = Self {
        stage: Stage::Title,
        title_celebration: Celebration::new(false),
        keeper: Keeper::NEW,
        newest: None,
        question: None,
        starts_on_resume: false,
        has_paused_alert: false,
    };

    /// Whether the field says that the game is paused. The Paused alert says so itself, and may stand just there.
    pub(crate) fn shows_paused_banner(&self, os: &Os) -> bool {
        matches!(self.stage, Stage::Playing) && os.is_paused() && !self.has_paused_alert
    }

    /// Whether a game is in progress here, and no other window has taken it over.
    pub(crate) fn is_playing(&self, os: &Os) -> bool {
        matches!(self.stage, Stage::Playing) && !self.keeper.is_taken(os)
    }
}

/// The parts of a [`CustomShell`](crate::custom::CustomShell), without its type parameters, so that all games share this code.
pub(crate) struct Session<'s> {
    pub(crate) state: &'s mut State,
    pub(crate) ranking: &'s mut VecView<Ranked>,
    pub(crate) game: &'s mut dyn CustomGame,
    pub(crate) contests: Option<&'static dyn ContestService>,
}

impl Session<'_> {
    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) {
        match (event, self.state.question) {
            (Event::Entered(word), Some(question)) => {
                self.state.question = None;
                return self.take_answer(question, word, os);
            }
            // The keyboard has closed without an answer, so the player has cancelled it.
            (Event::Resumed, Some(question)) => {
                self.state.question = None;
                if let Question::ResultName(result) = question {
                    self.take_answer(Question::ResultName(result), Word::default(), os);
                }
            }
            (Event::Opened, _) => {
                (self.state.question, self.state.starts_on_resume) = (None, false);
                self.state.has_paused_alert = false;
            }
            _ => {}
        }
        match (event, self.state.stage) {
            (Event::Opened | Event::SavedDataChanged, Stage::Playing)
                if self.state.keeper.is_taken(os) =>
            {
                self.state.keeper = Keeper::NEW;
                self.show_title(os);
                os.alert(ids::TAKEN_ALERT, &[]);
            }
            (Event::Opened, Stage::Playing) => self.game.show(os),
            (Event::Opened, _) => {
                self.show_title(os);
                self.ask_waiting_name(os);
            }
            (Event::Command(ids::NEW_ITEM), stage) => {
                // The game that is given up still counts, though no dialog delays the next.
                if matches!(stage, Stage::Playing) {
                    self.conclude(os);
                }
                self.request_start(os);
            }
            (Event::Command(ids::SCORES_ITEM), _) => self.leave_for_board(os),
            (Event::Command(ids::INSTRUCTIONS_ITEM), _) => os.help(ids::INSTRUCTIONS),
            (Event::Command(ids::ABOUT_ITEM), _) => os.about(ids::DESCRIPTION),
            (Event::Answered(ids::REPLACE_ALERT, button), _) => {
                self.take_replace_answer(button, os)
            }
            (_, Stage::Title) => self.handle_on_title(event, os),
            (_, Stage::Playing) => self.handle_in_play(event, os),
            (_, Stage::Ending(ending)) => self.handle_in_ending(event, ending, os),
            (_, Stage::Over) => self.handle_after_game(event, os),
            (_, Stage::Board(form)) => self.handle_on_board(event, form, os),
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        match &mut self.state.stage {
            Stage::Playing => self.advance_play(elapsed, os),
            &mut Stage::Ending(ending) => self.advance_ending(elapsed, ending, os),
            Stage::Board(form) => form.celebration.advance(elapsed, os),
            Stage::Title => self.state.title_celebration.advance(elapsed, os),
            Stage::Over => {}
        }
    }

    fn ask(&mut self, question: Question, prompt: Prompt, os: &mut Os) {
        self.state.question = Some(question);
        os.ask(prompt);
    }

    fn take_answer(&mut self, question: Question, word: Word, os: &mut Os) {
        match (question, self.contests) {
            (Question::ResultName(result), _) => result.set_name(word, self.game.last_name(), os),
            (Question::Contest(question), Some(contests)) => {
                contests.take_answer(self, question, word, os)
            }
            (Question::Contest(_), None) => {}
        }
    }

    /// The game's contests, if `board` is a contest's.
    fn contests_of(&self, board: Board) -> Option<&'static dyn ContestService> {
        board.contest.and(self.contests)
    }
}

/// The leaderboard of the kind of game that was chosen last, under today's rules.
pub(crate) fn chosen_board(
    game: &dyn CustomGame,
    contests: Option<&dyn ContestService>,
    os: &Os,
) -> Option<Board> {
    let board = game.board(os)?;
    let contest = contests.zip(board.contest);
    Some(contest.map_or(board, |(contests, code)| contests.board_of(code, os)))
}
