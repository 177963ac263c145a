//! A result's way onto a leaderboard, and the form that shows one.

use core::fmt::{self, Display};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{
    Canvas, Leaderboard, Lettering, Os, Report, Setting, Template, Tone, Word, fonts, gray,
};

use super::{Column, Figure, Game, celebration::FANFARE, ids};

const LAST_NAME: Setting = Setting(0);
const ROW_HEIGHT: i32 = 11;
/// Where the place ends, the name starts, and the score and the detail end.
const PLACE_RIGHT: i32 = 14;
const NAME_LEFT: i32 = 18;
const COLUMN_RIGHTS: [i32; 2] = [120, 157];
const GAME_OVER: &[Tone] = &[
    Tone::new(784, 140),
    Tone::new(659, 140),
    Tone::new(523, 280),
];

/// A result that has made its board.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    board: Leaderboard,
    id: u32,
    pub(super) is_record: bool,
}

impl Placing {
    pub(super) fn ask_name(self, os: &mut Os) {
        os.ask_word(&ids::strings::NAME_PROMPT, last_name(os));
    }

    /// With no name given, the result keeps the one that it was saved under.
    pub(super) fn name(self, name: Word, os: &mut Os) {
        if !name.codes().is_empty() {
            os.set_setting(LAST_NAME, name.codes());
            os.rename(self.board, self.id, name);
        }
    }
}

fn figures(columns: &[Column; 2], score: u32, detail: u32) -> [Figure; 2] {
    [Figure(columns[0].1, score), Figure(columns[1].1, detail)]
}

fn last_name(os: &Os) -> Word {
    Word::from_codes(os.setting(LAST_NAME).unwrap_or(ids::strings::FIRST_NAME.0))
}

/// Saves the result of a finished game under the last name used, and gives its id if it has a place.
pub(super) fn enter(game: &dyn Game, os: &mut Os) -> Option<u32> {
    let (outcome, (board, _)) = (game.outcome(os).filter(|it| it.score > 0)?, game.board(os)?);
    os.enter(board, last_name(os), outcome.score, outcome.detail)
}

/// Saves the result of a finished game, then tells the player of it.
pub(super) fn announce(game: &dyn Game, os: &mut Os) -> Option<Placing> {
    let (outcome, (board, columns @ [score, detail])) = game.outcome(os).zip(game.board(os))?;
    let id = enter(game, os);
    let place = os
        .standings(board)
        .position(|standing| Some(standing.id) == id);
    let is_record = place == Some(0) && !outcome.short_of_record;

    let (alert, tones) = match id {
        Some(_) if is_record => (ids::TOP_ALERT, FANFARE),
        Some(_) => (ids::PLACED_ALERT, GAME_OVER),
        None => (ids::UNPLACED_ALERT, GAME_OVER),
    };
    let figures = figures(columns, outcome.score, outcome.detail);
    let lines: [&dyn Display; 4] = [&score.0, &figures[0], &detail.0, &figures[1]];
    let place = place.unwrap_or(0) as u32 + 1;
    os.play(tones);
    os.alert(
        alert,
        &[&Template::new(ids::strings::RESULT_LINES, &lines), &place],
    );
    id.map(|id| Placing {
        board,
        id,
        is_record,
    })
}

pub(super) fn open(game: &dyn Game, after_a_game: bool, os: &mut Os) {
    os.open(ids::BOARD_FORM);
    if let Some((board, _)) = game.board(os) {
        os.set_text(ids::BOARD_NAME, BoardName(game, board));
    }
    if after_a_game {
        os.set_text(ids::BOARD_PLAY, ids::strings::PLAY_AGAIN);
    }
}

pub(super) fn draw(game: &dyn Game, placing: Option<Placing>, canvas: &mut Canvas, os: &Os) {
    let Some((board, columns)) = game.board(os) else {
        return;
    };
    let mut top = canvas.bounding_box().top_left.y;
    let heading = Lettering::new(&fonts::STANDARD).gray(gray::DARK);
    draw_cells(
        canvas,
        top,
        heading,
        &ids::strings::NAME_HEADING,
        [&columns[0].0, &columns[1].0],
    );

    let mut standings = os.standings(board);
    for place in 1..=Leaderboard::PLACES as u32 {
        top += ROW_HEIGHT;
        canvas.text(place, Point::new(PLACE_RIGHT, top), heading.right_aligned());
        let row = Rectangle::new(Point::new(1, top), Size::new(158, ROW_HEIGHT as u32));
        let Some(standing) = standings.next() else {
            canvas.fill(
                Rectangle::new(Point::new(NAME_LEFT, top + 8), Size::new(138, 1)),
                gray::LIGHT,
            );
            continue;
        };
        let figures = figures(columns, standing.score, standing.detail);
        let lettering = Lettering::new(&fonts::STANDARD);
        draw_cells(
            canvas,
            top,
            lettering,
            &standing.name,
            [&figures[0], &figures[1]],
        );
        if placing.is_some_and(|placing| placing.id == standing.id) {
            canvas.invert(row);
        }
    }
}

fn draw_cells(
    canvas: &mut Canvas,
    top: i32,
    lettering: Lettering,
    name: &dyn Display,
    numbers: [&dyn Display; 2],
) {
    canvas.text(name, Point::new(NAME_LEFT, top), lettering);
    for (number, right) in numbers.into_iter().zip(COLUMN_RIGHTS) {
        canvas.text(number, Point::new(right, top), lettering.right_aligned());
    }
}

struct BoardName<'a>(&'a dyn Game, Leaderboard);

impl Display for BoardName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.name_board(self.1, out)
    }
}

pub(super) fn describe_standings(
    board: Leaderboard,
    columns: &[Column; 2],
    list: &mut Report,
    os: &Os,
) {
    for standing in os.standings(board) {
        let figures = figures(columns, standing.score, standing.detail);
        list.record("", |report| {
            report.text("name", standing.name);
            report.list("values", |list| {
                figures.iter().for_each(|it| list.number("", it.plain()))
            });
            report.list("texts", |list| {
                figures.iter().for_each(|it| list.text("", it))
            });
        });
    }
}

pub(super) fn describe_records(game: &dyn Game, report: &mut Report, os: &Os) {
    report.list("records", |list| {
        for &(name, record, unit) in game.records() {
            let Some(figure) = os.record(record).map(|value| Figure(unit, value)) else {
                continue;
            };
            list.record("", |report| {
                report.text("name", name);
                report.number("value", figure.plain());
                report.text("text", figure);
            });
        }
    });
    report.list("leaderboards", |list| {
        let Some((_, columns)) = game.board(os) else {
            return;
        };
        for board in os.leaderboards() {
            list.record("", |report| {
                report.text("name", BoardName(game, board));
                report.list("columns", |list| {
                    columns.iter().for_each(|it| list.text("", it.0))
                });
                report.list("standings", |list| {
                    describe_standings(board, columns, list, os)
                });
            });
        }
    });
}
