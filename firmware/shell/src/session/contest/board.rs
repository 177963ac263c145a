//! What a contest's leaderboard has besides its rows: the list of codes, removing an entrant, and Not Me.

use palmetto_os::{Cell, Event, Os, Template, Word};

use super::{ContestQuestion, tries};
use crate::{
    Figure,
    contest::{self, Contests, EntrantId, players, results, rows},
    custom::Board,
    ids::{self, strings},
    names::Shown,
    session::{
        BoardForm, Session,
        board::{CHANGE_ROW, ERASE},
    },
};

pub(super) fn handle(
    contests: &Contests,
    session: &mut Session,
    event: Event,
    form: BoardForm,
    os: &mut Os,
) {
    let (board, code) = (form.board, form.board.contest.unwrap_or_default());
    match (event, form.tapped) {
        (Event::Selected(ids::CODE_TRIGGER), _) => show_chosen_code(contests, session, os),
        (Event::Selected(ids::BOARD_TABLE), _) => show_entrant(session, form, os),
        (Event::Answered(ids::ENTRANT_ALERT, CHANGE_ROW), Some(row)) => {
            os.alert(ids::REMOVE_ALERT, &[&Shown(row.name), &EntrantId(row.key)]);
        }
        (Event::Answered(ids::REMOVE_ALERT, ERASE), Some(row)) => {
            rows::remove_entrant(EntrantId(row.key), board, os);
        }
        (Event::Selected(ids::BOARD_RENAME), _) => ask_whose_try(board, code, os),
        (Event::Selected(ids::OWNER_OK), _) => {
            if let Some(player) = players::chosen(os) {
                tries::give_newest(code, player, os);
            }
            os.close();
        }
        (Event::Selected(ids::ADD_PLAYER), _) => {
            os.close();
            session.ask_player_name(
                ContestQuestion::TryOwner(code),
                strings::NEW_PLAYER_PROMPT,
                os,
            );
        }
        (Event::Selected(ids::OWNER_CANCEL), _) => os.close(),
        _ => {}
    }
}

/// Fills the list of codes. If `board` has no results yet, and so no row there, a label names it.
pub(super) fn show_codes(contests: &Contests, board: Board, os: &mut Os) {
    let (mut count, mut row) = (0, None);
    for other in contests.boards(os) {
        if (other.contest, other.is_earlier) == (board.contest, board.is_earlier) {
            row = Some(count);
        }
        count += 1;
    }
    os.set_rows(ids::CODE_LIST, count);
    os.choose(ids::CODE_TRIGGER, row.map(|row| (row, 0)));
    os.set_visible(ids::CODE_TRIGGER, row.is_some());
    os.set_visible(ids::BOARD_NAME, row.is_none());
}

/// A row of the list of contests: a code, and how many entrants it has.
pub(super) fn fill_code_cell(contests: &Contests, row: usize, cell: &mut Cell, os: &Os) {
    let Some(board) = contests.boards(os).nth(row) else {
        return;
    };
    let template = if board.is_earlier {
        strings::EARLIER_CODE_ROW
    } else {
        strings::CODE_ROW
    };
    let (code, count) = (
        board.contest.unwrap_or_default(),
        contest::count_entrants(board, os),
    );
    cell.text(Template::new(template, &[&code, &count]));
}

/// Goes to the contest that the judge has chosen from the list of codes.
fn show_chosen_code(contests: &Contests, session: &mut Session, os: &mut Os) {
    let chosen = os.chosen(ids::CODE_TRIGGER);
    if let Some(board) = chosen.and_then(|(row, _)| contests.boards(os).nth(row)) {
        contests.join(board.contest.unwrap_or_default(), os);
        // The game reads its kind from saved data as its title opens.
        session.show_title(os);
        session.show_board(board, false, os);
    }
}

/// Opens an alert with all that is known of the tapped row.
fn show_entrant(session: &mut Session, form: BoardForm, os: &mut Os) {
    let Some((row, lines)) = session.take_tapped_row(form, os) else {
        return;
    };
    let note = if row.is_checked {
        strings::CHECKED_NOTE
    } else {
        strings::UNCHECKED_NOTE
    };
    let (name, tag) = (Shown(row.name), EntrantId(row.key));
    os.alert(ids::ENTRANT_ALERT, &[&name, &tag, &lines, &note]);
}

/// Opens the dialog that gives the contest's newest try to another player.
fn ask_whose_try(board: Board, code: Word, os: &mut Os) {
    let newest = results::newest_try(code, os);
    if let Some((player, score)) = newest.map(|(_, newest)| (newest.player, newest.score)) {
        os.open(ids::OWNER_FORM);
        os.fill_text(ids::OWNER_LINE, &[&Figure(board.columns[0].unit, score)]);
        players::show_list(Some(player.id), os);
    }
}
