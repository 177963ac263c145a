//! The form that shows a leaderboard.

use core::fmt::{Display, Write};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::String;
use palmetto_os::{Canvas, Event, Leaderboard, Os, Standing, TextStyle, Ticks, fonts, gray};

use crate::{
    Board, Game,
    celebration::Celebration,
    ids,
    result::Placing,
    rows::{BoardName, Rows},
};

const VISIBLE_ROWS: usize = Leaderboard::PLACES;
const ROW_HEIGHT: i32 = 11;
/// Where the place ends, the name starts, and the score and the detail end.
const PLACE_RIGHT: i32 = 14;
const NAME_LEFT: i32 = 18;
const COLUMN_RIGHTS: [i32; 2] = [116, 151];

#[derive(Clone, Copy)]
pub(crate) struct BoardForm {
    board: Board,
    /// Whether a game has just led here.
    pub(crate) is_after_game: bool,
    celebration: Celebration,
    /// While the pen drags the rows: its place, in pixels down the whole board.
    held_at: i32,
}

impl BoardForm {
    /// `newest` is the latest result of any of the game's boards.
    pub(crate) fn open(
        game: &dyn Game,
        newest: Option<Placing>,
        is_after_game: bool,
        os: &mut Os,
    ) -> Option<Self> {
        let board = game.board(os)?;
        os.open(ids::BOARD_FORM);
        if let Some(code) = board.contest {
            os.set_title(ids::strings::CONTEST_TITLE);
            os.set_text(ids::BOARD_NAME, code);
        } else {
            let mut name = String::<40>::new();
            let _ = write!(name, "{}", BoardName(game, board.id, os)); // The form has room for less.
            os.set_text(ids::BOARD_NAME, name);
        }
        if is_after_game {
            os.set_text(ids::BOARD_PLAY, ids::strings::PLAY_AGAIN);
        }
        let is_record = is_after_game && newest.is_some_and(|it| it.is_record);
        let form = Self {
            board,
            is_after_game,
            celebration: Celebration::new(is_record, os),
            held_at: 0,
        };
        form.show_newest(newest, os);
        Some(form)
    }

    /// Brings the form up to date, with the newest result in view.
    pub(crate) fn show_newest(&self, newest: Option<Placing>, os: &mut Os) {
        if let Some(row) = self.update(newest, os) {
            os.set_value(
                ids::BOARD_SCROLL,
                row.saturating_sub(VISIBLE_ROWS / 2) as i16,
            );
        }
    }

    pub(crate) fn handle(&mut self, event: Event, newest: Option<Placing>, os: &mut Os) {
        match event {
            Event::SavedDataChanged => _ = self.update(newest, os),
            Event::Changed(ids::BOARD_SCROLL) => os.invalidate_gadget(ids::BOARD_TABLE),
            Event::PenDown(ids::BOARD_TABLE, pen) => {
                self.held_at = pen.y + ROW_HEIGHT * i32::from(os.value(ids::BOARD_SCROLL));
            }
            Event::PenMove(ids::BOARD_TABLE, pen) => {
                let old = os.value(ids::BOARD_SCROLL);
                os.set_value(
                    ids::BOARD_SCROLL,
                    ((self.held_at - pen.y + ROW_HEIGHT / 2) / ROW_HEIGHT) as i16,
                );
                if os.value(ids::BOARD_SCROLL) != old {
                    os.invalidate_gadget(ids::BOARD_TABLE);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Ticks> {
        self.celebration.next_tick()
    }

    pub(crate) fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        self.celebration.advance(elapsed, os);
    }

    pub(crate) fn draw(&self, newest: Option<Placing>, canvas: &mut Canvas, os: &Os) {
        let rows = Rows::of(self.board, os);
        let mut top = canvas.bounding_box().top_left.y;
        let heading = TextStyle::new(&fonts::STANDARD).gray(gray::DARK);
        let [score, detail] = self.board.columns;
        draw_numbers(canvas, top, heading, [&score.heading, &detail.heading]);

        // Rename stands in this heading's place.
        if !rows.standings.iter().any(|it| self.is_of(newest, it)) {
            canvas.text(
                ids::strings::NAME_HEADING,
                Point::new(NAME_LEFT, top),
                heading,
            );
        }

        let first = os.value(ids::BOARD_SCROLL) as usize;
        for row in first..first + VISIBLE_ROWS {
            top += ROW_HEIGHT;
            let area = Rectangle::new(Point::new(1, top), Size::new(151, ROW_HEIGHT as u32));
            if !canvas.touches(area) {
                continue;
            }
            canvas.text(
                row as u32 + 1,
                Point::new(PLACE_RIGHT, top),
                heading.right_aligned(),
            );
            let Some(standing) = rows.standings.get(row) else {
                canvas.fill(
                    Rectangle::new(Point::new(NAME_LEFT, top + 8), Size::new(132, 1)),
                    gray::LIGHT,
                );
                continue;
            };
            let (style, [score, detail]) = (TextStyle::new(&fonts::STANDARD), rows.figures(row));
            canvas.text(standing.name, Point::new(NAME_LEFT, top), style);
            // A very wide name gives way to the numbers.
            let name_right = COLUMN_RIGHTS[0] - style.width(score) - 2;
            canvas.fill(
                Rectangle::new(
                    Point::new(name_right, top),
                    Size::new(30, ROW_HEIGHT as u32),
                ),
                gray::WHITE,
            );
            draw_numbers(canvas, top, style, [&score, &detail]);
            if self.is_of(newest, standing) {
                canvas.invert(area);
            }
        }
        self.celebration.draw(canvas);
    }

    /// Gives the row of the newest result.
    fn update(&self, newest: Option<Placing>, os: &mut Os) -> Option<usize> {
        let standings = Rows::of(self.board, os).standings;
        let row = standings.iter().position(|it| self.is_of(newest, it));
        os.set_maximum(
            ids::BOARD_SCROLL,
            standings.len().saturating_sub(VISIBLE_ROWS) as i16,
        );
        os.set_visible(ids::BOARD_RENAME, row.is_some());
        os.invalidate_gadget(ids::BOARD_TABLE);
        row
    }

    /// Whether a row shows the newest result. In a contest, that may be by a better one of its name.
    fn is_of(&self, newest: Option<Placing>, standing: &Standing) -> bool {
        newest
            .filter(|it| it.board == self.board.id)
            .is_some_and(|newest| match self.board.contest {
                Some(_) => newest.name.capitals() == standing.name.capitals(),
                None => newest.id == standing.id,
            })
    }
}

fn draw_numbers(canvas: &mut Canvas, top: i32, style: TextStyle, numbers: [&dyn Display; 2]) {
    for (number, right) in numbers.into_iter().zip(COLUMN_RIGHTS) {
        canvas.text(number, Point::new(right, top), style.right_aligned());
    }
}

/// Erases the board of the kind of game chosen last, and its records.
pub(crate) fn erase(game: &mut dyn Game, os: &mut Os) {
    if let Some(board) = game.board(os) {
        os.clear_leaderboard(board.id);
        game.clear_records(board.id, os);
    }
}

/// This is the way to be rid of contests whose codes are forgotten.
pub(crate) fn erase_all(game: &mut dyn Game, os: &mut Os) {
    erase(game, os);
    while let Some(board) = { os.leaderboards().next() } {
        os.clear_leaderboard(board);
    }
    for &(_, record, _) in game.records() {
        os.clear_record(record);
    }
}
