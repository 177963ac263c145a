//! What a landing leaves behind for a moment: the points won or lost, and a splat.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use heapless::Vec;
use palmetto_os::{Canvas, Lettering, Os, fonts};

use super::{
    ids::bitmaps,
    sprite::Sprite,
    tuning::{CATCH_LINE, FIELD_WIDTH, FLOOR},
};

/// Room for a sign and two digits.
const NOTE_SIZE: Size = Size::new(20, 11);
const NOTE_TICKS: u8 = 64;
/// A note floats up a pixel in this many ticks.
const NOTE_PACE: u8 = 4;
const SPLAT_TICKS: u8 = 200;
const MOST_SPLATS: usize = 4;

/// A `+1` or `-1` that floats up from where it was earned.
struct Note {
    x: i16,
    points: i16,
    age: u8,
}

impl Note {
    fn area(&self) -> Rectangle {
        let left = i32::from(self.x) - NOTE_SIZE.width as i32 / 2;
        let top = CATCH_LINE - 16 - i32::from(self.age / NOTE_PACE);
        Rectangle::new(Point::new(left, top), NOTE_SIZE)
    }
}

pub(super) struct Marks {
    /// No two share a column, so this is as many as fit.
    notes: Vec<Note, { FIELD_WIDTH as usize / NOTE_SIZE.width as usize }>,
    /// Newest first, each with the ticks that it has left.
    splats: [(Sprite, u8); MOST_SPLATS],
}

impl Marks {
    pub(super) const fn new() -> Self {
        Self {
            notes: Vec::new(),
            splats: [(Sprite::HIDDEN, 0); MOST_SPLATS],
        }
    }

    /// A note replaces any that it would run into, and takes over their points if of its own sign.
    pub(super) fn add_note(&mut self, x: i32, points: i32, os: &mut Os) {
        let mut note = Note {
            x: x as i16,
            points: points as i16,
            age: 0,
        };
        self.notes.retain(|old| {
            let is_clear = u32::from(old.x.abs_diff(note.x)) >= NOTE_SIZE.width;
            if !is_clear {
                os.invalidate(old.area());
                if (old.points < 0) == (note.points < 0) {
                    note.points = (note.points + old.points).clamp(-99, 99);
                }
            }
            is_clear
        });
        os.invalidate(note.area());
        let _ = self.notes.push(note); // There is room: see the field.
    }

    /// The oldest splat makes way.
    pub(super) fn add_splat(&mut self, x: i32, os: &mut Os) {
        let mut splat = (Sprite::HIDDEN, SPLAT_TICKS);
        (splat.0).change_to(Sprite::centered(&bitmaps::SPLAT, x, FLOOR - 2), os);
        for place in &mut self.splats {
            core::mem::swap(place, &mut splat);
        }
        splat.0.change_to(Sprite::HIDDEN, os);
    }

    pub(super) fn tick(&mut self, os: &mut Os) {
        self.notes.retain_mut(|note| {
            let before = note.area();
            note.age += 1;
            if note.age % NOTE_PACE == 0 {
                os.invalidate(Rectangle::new(
                    note.area().top_left,
                    before.size + Size::new(0, 1),
                ));
            }
            note.age < NOTE_TICKS
        });
        for (splat, left) in &mut self.splats {
            if *left == 1 {
                splat.change_to(Sprite::HIDDEN, os);
            }
            *left = left.saturating_sub(1);
        }
    }

    pub(super) fn draw_splats(&self, canvas: &mut Canvas) {
        self.splats.iter().for_each(|(splat, _)| splat.draw(canvas));
    }

    pub(super) fn draw_notes(&self, canvas: &mut Canvas) {
        for note in &self.notes {
            let area = note.area();
            if canvas.touches(area) {
                canvas.text(
                    format_args!("{:+}", i32::from(note.points)),
                    Point::new(note.x.into(), area.top_left.y),
                    Lettering::new(&fonts::BOLD).centered(),
                );
            }
        }
    }
}
