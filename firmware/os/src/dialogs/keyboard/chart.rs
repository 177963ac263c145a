//! The chart of strokes. It draws the recognizer's own templates, so every stroke that it shows can be read.

use embedded_graphics::geometry::Point;
use palmetto_tables::ObjectId;

use super::{EXTRAS, ids};
use crate::{
    Canvas, Event,
    dialogs::{Context, Dialog, Dialogs, Outcome, window_of},
    fonts::STANDARD,
    graphics::Area,
    gray,
    handwriting::{COMMANDS, DIGITS, LETTERS, PUNCTUATION, Template, draw_line},
    text,
    ui::Ui,
};

const CELL: Point = Point::new(25, 24);
const COLUMNS: i32 = 6;

struct Chart {
    /// Which of the three sheets shows: letters, digits or punctuation.
    sheet: u16,
}

impl Dialog for Chart {
    fn handle(&mut self, event: Event, context: &mut Context) -> Outcome {
        match event {
            Event::Selected(ids::CHART_DONE) => return Outcome::Close,
            Event::Selected(button) => {
                self.sheet = button.0 - ids::FIRST_SHEET.0;
                context.invalidate(ids::SHEET);
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Ui) {
        let sheet = canvas.bounds();
        let (alphabet, note) = match self.sheet {
            0 => (LETTERS, &[][..]),
            1 => (DIGITS, ids::strings::DIGITS_NOTE.0),
            _ => (PUNCTUATION, ids::strings::MARKS_NOTE.0),
        };
        let place = |index: i32| {
            sheet.corner() + Point::new(index % COLUMNS, index / COLUMNS).component_mul(CELL)
        };
        for (template, index) in alphabet
            .charted()
            .filter(|it| it.code.is_ascii_graphic())
            .zip(0..)
        {
            let corner = place(index);
            canvas.square_frame(
                Area::new(corner.x + 1, corner.y + 1, CELL.x - 1, CELL.y - 1),
                gray::LIGHT,
            );
            canvas.line(
                &[template.code],
                corner + Point::new(2, 1),
                &STANDARD,
                gray::DARK,
            );
            draw_stroke(canvas, template, corner + Point::new(11, 6));
        }
        if self.sheet == 1 {
            let cells = (2 * COLUMNS..).step_by(3).map(place);
            for ((template, name), corner) in COMMANDS
                .charted()
                .zip(ids::string_tables::COMMAND_NAMES)
                .zip(cells)
            {
                draw_stroke(canvas, template, corner + Point::new(4, 5));
                canvas.line(name.0, corner + Point::new(21, 7), &STANDARD, gray::DARK);
            }
        }
        let foot = Area {
            top: place(4 * COLUMNS).y + 2,
            ..sheet
        };
        canvas
            .within(foot)
            .stacked_lines(text::wrap(note, &STANDARD, foot.width()), &STANDARD);
    }
}

fn draw_stroke(canvas: &mut Canvas, template: Template, corner: Point) {
    let mut last = None;
    for point in template
        .points()
        .map(|Point { x, y }| corner + Point::new(x * 3 / 4, y))
    {
        match last.replace(point) {
            Some(last) => draw_line(canvas, last, point, 1, gray::BLACK),
            None => canvas.fill_area(Area::new(point.x - 1, point.y - 1, 3, 3), gray::BLACK),
        }
    }
}

pub(super) fn open<'a>(dialogs: &mut Dialogs<'a>, context: &mut Context<'_, 'a>) {
    dialogs.open(
        window_of(ids::CHART_FORM, &ids::RESOURCES, &EXTRAS),
        context,
        |context| {
            context.set_value(ids::FIRST_SHEET, 1);
            Chart { sheet: 0 }
        },
    );
}
