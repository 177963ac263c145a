//! The title's controls for contests: entering one, and saying who is playing.

use palmetto_os::{Event, Os, Prompt, Template, Word, tables::ObjectId};

use super::ContestQuestion;
use crate::{
    Figure,
    contest::{Contests, MAX_CODE_LENGTH, players, results},
    custom::Board,
    ids::{self, strings},
    session::{Question, Session},
};

/// Returns whether the event was for one of those controls.
pub(super) fn handle(
    contests: &Contests,
    session: &mut Session,
    event: Event,
    os: &mut Os,
) -> bool {
    match event {
        Event::Selected(ids::CONTEST_BUTTON) => {
            let prompt = Prompt::new(&strings::CODE_PROMPT)
                .offer(contests.code(os).unwrap_or_default())
                .hint(strings::CODE_HINT)
                .max_length(MAX_CODE_LENGTH)
                .exact();
            session.ask(Question::Contest(ContestQuestion::Code), prompt, os);
        }
        Event::Argument(code) => contests.join(code, os),
        Event::Selected(ids::LEAVE_CONTEST) => contests.join(Word::default(), os),
        Event::Selected(ids::PLAYER_LIST) => {
            if let Some(player) = players::chosen(os) {
                players::set_current(player, os);
            }
        }
        Event::Selected(ids::ADD_PLAYER) => {
            let question = ContestQuestion::NewPlayer { starts_play: false };
            session.ask_player_name(question, strings::NEW_PLAYER_PROMPT, os);
        }
        Event::Selected(ids::RENAME_PLAYER) => {
            let name = players::current(os).map(|player| player.name);
            let prompt = Prompt::new(&strings::RENAME_PROMPT)
                .offer(name.unwrap_or_default())
                .hint(strings::RENAME_HINT);
            session.ask(Question::Contest(ContestQuestion::PlayerName), prompt, os);
        }
        _ => return false,
    }
    true
}

/// Shows who will play the contest of this leaderboard, and how they stand.
pub(super) fn show_player(board: Board, os: &mut Os) {
    let Some(code) = board.contest else { return };
    let player = players::current(os);
    os.fill_text(ObjectId::TITLE, &[&code]);
    players::show_list(player.map(|player| player.id), os);
    os.set_enabled(ids::RENAME_PLAYER, player.is_some());
    os.set_visible(ids::PLAYER_LINE, player.is_some());
    let Some(player) = player else {
        return os.set_text(ids::STANDING_LINE, strings::NO_PLAYER);
    };
    os.fill_text(ids::PLAYER_LINE, &[&player.name]);
    match results::best_of(code, player.id, &|it| !it.is_earlier(), os).map(|(_, best)| best.score)
    {
        Some(best) => os.fill_text(
            ids::STANDING_LINE,
            &[&player.id, &Figure(board.columns[0].unit, best)],
        ),
        None => os.set_text(
            ids::STANDING_LINE,
            Template::new(strings::NO_TRY, &[&player.id]),
        ),
    }
}
