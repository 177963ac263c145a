//! What contests add to a session.

mod board;
mod title;
mod tries;

use core::fmt::Display;

use palmetto_os::{
    Cell, Event, Leaderboard, Os, Prompt, RecordId, Word,
    tables::{ObjectId, Text},
};

use super::{BoardForm, Question, Session};
use crate::{
    contest::{Contests, Player, players, results},
    custom::{Board, CustomGame, Outcome},
    ids,
    names::Shown,
};

/// What a word is for that the keyboard takes in a contest.
#[derive(Clone, Copy)]
pub(crate) enum ContestQuestion {
    Code,
    /// The name of a player to add. Play then starts if `starts_play`.
    NewPlayer {
        starts_play: bool,
    },
    /// Another name for the current player.
    PlayerName,
    /// The name of a player to add, who played the newest try of this contest.
    TryOwner(Word),
}

/// All that the shell asks of a game's [`Contests`]. The shell calls through this trait's object, so that an image
/// has the code of contests only if one of its games has contests.
pub(crate) trait ContestService: Sync {
    /// Whether the device is in a contest.
    fn is_joined(&self, os: &Os) -> bool;

    /// The player whose turn it is.
    fn player(&self, os: &Os) -> Option<Player>;

    /// The leaderboard of the contest with this code, under today's rules.
    fn board_of(&self, code: Word, os: &Os) -> Board;

    /// Whether one of the os's leaderboards belongs to a contest.
    fn owns(&self, board: Leaderboard) -> bool;

    /// Visits every leaderboard of a contest that has results.
    fn for_each_board(&self, os: &Os, visit: &mut dyn FnMut(Board));

    /// Handles the title's controls for contests, and returns whether the event was for one of them.
    fn handle_on_title(&self, session: &mut Session, event: Event, os: &mut Os) -> bool;

    /// Shows on a contest's title who will play, and how they stand.
    fn update_title(&self, board: Board, os: &mut Os);

    /// Asks for the name of the device's first player, whose try then starts.
    fn ask_first_player(&self, session: &mut Session, os: &mut Os);

    /// Acts on a word from the keyboard.
    fn take_answer(
        &self,
        session: &mut Session,
        question: ContestQuestion,
        word: Word,
        os: &mut Os,
    );

    /// Saves the try that has just ended, if there is room.
    fn enter_try(
        &self,
        code: Word,
        outcome: &Outcome,
        game: &dyn CustomGame,
        os: &mut Os,
    ) -> Option<RecordId>;

    /// Tells the player the result of the newest try, and whom it counts for.
    fn announce_try(&self, code: Word, lines: &dyn Display, os: &mut Os);

    /// Handles the controls that only a contest's leaderboard has.
    fn handle_on_board(&self, session: &mut Session, event: Event, form: BoardForm, os: &mut Os);

    /// Updates the controls that only a contest's leaderboard has.
    fn update_board(&self, board: Board, os: &mut Os);

    /// The key of the row that has this device's newest try.
    fn newest_key(&self, board: Board, os: &Os) -> Option<u32>;

    /// Fills in a row of the list of players or the list of codes.
    fn fill_cell(&self, list: ObjectId, row: usize, cell: &mut Cell, os: &Os);

    /// Erases the results of every contest, and forgets the players.
    fn erase_all(&self, os: &mut Os);
}

impl ContestService for Contests {
    fn is_joined(&self, os: &Os) -> bool {
        self.code(os).is_some()
    }

    fn player(&self, os: &Os) -> Option<Player> {
        players::current(os)
    }

    fn board_of(&self, code: Word, os: &Os) -> Board {
        self.board(code, os)
    }

    fn owns(&self, board: Leaderboard) -> bool {
        board.0 >= self.released.first.0
    }

    fn for_each_board(&self, os: &Os, visit: &mut dyn FnMut(Board)) {
        self.boards(os).for_each(visit);
    }

    fn handle_on_title(&self, session: &mut Session, event: Event, os: &mut Os) -> bool {
        title::handle(self, session, event, os)
    }

    fn update_title(&self, board: Board, os: &mut Os) {
        title::show_player(board, os);
    }

    fn ask_first_player(&self, session: &mut Session, os: &mut Os) {
        let question = ContestQuestion::NewPlayer { starts_play: true };
        session.ask_player_name(question, ids::strings::NAME_PROMPT, os);
    }

    fn take_answer(
        &self,
        session: &mut Session,
        question: ContestQuestion,
        word: Word,
        os: &mut Os,
    ) {
        match question {
            ContestQuestion::Code => self.join(word, os),
            _ if word.is_empty() => {}
            ContestQuestion::NewPlayer { starts_play } => {
                session.state.starts_on_resume = players::add(word, os).is_some() && starts_play;
            }
            ContestQuestion::PlayerName => {
                if let Some(player) = players::current(os).filter(|player| player.name != word) {
                    players::revise(player, word, os);
                }
            }
            ContestQuestion::TryOwner(code) => {
                if let Some(player) = players::add(word, os) {
                    tries::give_newest(code, player, os);
                }
            }
        }
    }

    fn enter_try(
        &self,
        code: Word,
        outcome: &Outcome,
        game: &dyn CustomGame,
        os: &mut Os,
    ) -> Option<RecordId> {
        tries::enter(code, outcome, game, os)
    }

    fn announce_try(&self, code: Word, lines: &dyn Display, os: &mut Os) {
        let name = results::newest_try(code, os).map(|(_, newest)| newest.player.name);
        os.alert(
            ids::CONTEST_ALERT,
            &[lines, &Shown(name.unwrap_or_default())],
        );
    }

    fn handle_on_board(&self, session: &mut Session, event: Event, form: BoardForm, os: &mut Os) {
        board::handle(self, session, event, form, os);
    }

    fn update_board(&self, board: Board, os: &mut Os) {
        board::show_codes(self, board, os);
    }

    fn newest_key(&self, board: Board, os: &Os) -> Option<u32> {
        let (_, newest) = results::newest_try(board.contest?, os)?;
        newest.is_on(board).then_some(newest.player.id.0)
    }

    fn fill_cell(&self, list: ObjectId, row: usize, cell: &mut Cell, os: &Os) {
        match list {
            ids::PLAYER_LIST => players::fill_cell(row, cell, os),
            ids::CODE_LIST => board::fill_code_cell(self, row, cell, os),
            _ => {}
        }
    }

    fn erase_all(&self, os: &mut Os) {
        results::delete_where(os, &|_, _| true);
        players::remove_all(os);
    }
}

impl Session<'_> {
    /// Opens the keyboard for a new player's name.
    fn ask_player_name(&mut self, question: ContestQuestion, title: Text, os: &mut Os) {
        let prompt = Prompt::new(&title).hint(ids::strings::PLAYER_HINT);
        self.ask(Question::Contest(question), prompt, os);
    }
}
