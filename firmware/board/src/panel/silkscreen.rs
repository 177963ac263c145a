//! The silkscreen as a tall panel shows it: a picture of the print, with the device's marks over it.
//!
//! No copy of its pixels is kept. Each page is composed as it is sent.

use core::ops::Range;

use embedded_graphics::{
    prelude::*,
    primitives::{Line, Rectangle},
};
use palmetto_os::{
    Screen,
    silkscreen::{AREA, Icon, Marks, Shift},
};

use super::Strip;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/silkscreen.rs"));
}

/// The pixels of a page, in the format of [`Screen::page`].
type Page = [u8; Screen::SIDE as usize];

/// The silkscreen's pages follow the screen's.
pub(super) const PAGES: Range<usize> = 40..55;

/// Where ink shows: the writing area as it is printed.
const PAPER: Rectangle = Rectangle::new(Point::new(27, 164), Size::new(106, 55));
/// Where the sign for a shift shows. It covers whole pages.
const SIGN: Rectangle = Rectangle::new(Point::new(121, 168), Size::new(9, 12));
const NIB: Size = Size::new_equal(2);

// Inks, as a page stores them.
const LIGHT: u8 = 1;
const BLACK: u8 = 3;
/// What each ink becomes on a pressed icon or key: black and white swap, and the dark surround stays.
pub(super) const PRESSED: [u8; 4] = [3, 2, 2, 0];

/// One page of the print or of the touch keys under it.
pub(super) fn print(page: usize) -> Page {
    let mut columns = [0; Screen::SIDE as usize];
    ids::bitmaps::PRINT.read_page(page - PAGES.start, &mut columns);
    columns
}

/// The marks that the panel should show, and the part of the silkscreen where it may not show them yet.
#[derive(Default)]
pub(super) struct Silkscreen {
    marks: Marks,
    stale: Option<Rectangle>,
}

impl Silkscreen {
    /// Returns the next strip that the panel needs in order to show `marks`, with its page's pixels.
    pub(super) fn next_strip(&mut self, marks: &Marks) -> Option<(Page, Strip)> {
        // Changes wait until the last have been sent, or a moving pen would keep the lower pages waiting.
        if self.stale.is_none() && self.marks != *marks {
            self.stale = changed_area(&self.marks, marks);
            self.marks.clone_from(marks);
        }
        let stale = self.stale?;
        let (page, left) = (stale.top_left.y as usize / 4, stale.top_left.x as usize);
        let below = Rectangle::new(Point::new(0, 4 * (page as i32 + 1)), AREA.size);
        self.stale = Some(stale.intersection(&below)).filter(|rest| !rest.is_zero_sized());
        let strip = Strip {
            page,
            columns: left..left + stale.size.width as usize,
            rows: 0..4,
        };
        Some((compose(page, &self.marks), strip))
    }
}

/// A rectangle around all that looks different with the `new` marks.
fn changed_area(old: &Marks, new: &Marks) -> Option<Rectangle> {
    let same_points = match old.is_refused == new.is_refused {
        true => (old.ink().iter().zip(new.ink()))
            .take_while(|(old, new)| old == new)
            .count(),
        false => 0,
    };
    let ink = [old, new].into_iter().flat_map(|marks| {
        let changed = marks.ink().iter().skip(same_points.saturating_sub(1));
        changed.map(|&point| Rectangle::new(point, NIB))
    });
    let ink = ink.reduce(union).map(|ink| ink.intersection(&PAPER));
    let pressed = |marks: &Marks| {
        marks
            .pressed
            .filter(|_| old.pressed != new.pressed)
            .map(Icon::bounds)
    };
    let sign = (sign(old) != sign(new)).then_some(SIGN);
    let parts = [ink, pressed(old), pressed(new), sign]
        .into_iter()
        .flatten();
    parts.filter(|part| !part.is_zero_sized()).reduce(union)
}

fn union(one: Rectangle, other: Rectangle) -> Rectangle {
    let end = |area: Rectangle| area.top_left + area.size - Point::new(1, 1);
    Rectangle::with_corners(
        one.top_left.component_min(other.top_left),
        end(one).component_max(end(other)),
    )
}

/// Which of the signs in shifts.bmp shows.
fn sign(marks: &Marks) -> Option<usize> {
    match marks.shift {
        _ if marks.awaits_command => Some(3),
        Shift::Off => None,
        Shift::Once => Some(0),
        Shift::Lock => Some(1),
        Shift::Punctuation => Some(2),
    }
}

fn compose(page: usize, marks: &Marks) -> Page {
    let mut bytes = print(page);
    let rows = Rectangle::new(
        Point::new(0, 4 * page as i32),
        Size::new(AREA.size.width, 4),
    );
    if let Some(sign) = sign(marks).filter(|_| SIGN.rows().contains(&rows.top_left.y)) {
        const WIDTH: usize = SIGN.size.width as usize;
        let mut signs = [[0; WIDTH]; 4];
        ids::bitmaps::SIGNS.read_page(
            page - SIGN.top_left.y as usize / 4,
            signs.as_flattened_mut(),
        );
        bytes[SIGN.top_left.x as usize..][..WIDTH].copy_from_slice(&signs[sign]);
    }
    if let Some(icon) = marks.pressed {
        recolor(&mut bytes, icon.bounds().intersection(&rows), PRESSED);
    }
    let (paper, ink) = (
        PAPER.intersection(&rows),
        if marks.is_refused { LIGHT } else { BLACK },
    );
    let starts = marks.ink().first().into_iter().chain(marks.ink());
    for (&from, &to) in starts.zip(marks.ink()) {
        let reaches_page =
            from.y.min(to.y) < rows.rows().end && from.y.max(to.y) + 1 >= rows.top_left.y;
        if reaches_page {
            for point in Line::new(from, to).points() {
                recolor(
                    &mut bytes,
                    Rectangle::new(point, NIB).intersection(&paper),
                    [ink; 4],
                );
            }
        }
    }
    bytes
}

/// Looks up each pixel of `area`, which must lie within the page, in `inks`.
fn recolor(page: &mut Page, area: Rectangle, inks: [u8; 4]) {
    for Point { x, y } in area.points() {
        let (byte, shift) = (&mut page[x as usize], 2 * (y & 3));
        *byte = *byte & !(3 << shift) | inks[usize::from(*byte >> shift & 3)] << shift;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use palmetto_os::{Device, Input, Ticks};

    use super::*;

    #[test]
    fn strips_keep_the_panel_equal_to_a_full_redraw() {
        let (mut device, mut silkscreen) = (Device::new(0), Silkscreen::default());
        let mut panel: Vec<Page> = PAGES.map(print).collect();
        let scribble = (0..120).map(|step| (20 + step * 37 % 130, 150 + step * 23 % 80));
        let strokes: [Vec<(i32, i32)>; 6] = [
            [(145, 175)].into(),
            [(60, 190)].into(),
            [(60, 190)].into_iter().chain(scribble).collect(),
            [(145, 175), (100, 175), (145, 170)].into(),
            [(35, 212), (75, 172)].into(),
            [(120, 212)].into(),
        ];
        let mut inked = 0;
        for stroke in strokes {
            let moves = stroke.iter().map(|&point| Input::PenMove(point.into()));
            for input in [Input::PenDown(stroke[0].into())]
                .into_iter()
                .chain(moves)
                .chain([Input::PenUp])
            {
                device.input(input);
                device.advance(Ticks::from_millis(250));
                let marks = device.silkscreen();
                while let Some((bytes, Strip { page, columns, .. })) = silkscreen.next_strip(&marks)
                {
                    panel[page - PAGES.start][columns.clone()].copy_from_slice(&bytes[columns]);
                }
                assert!(
                    PAGES
                        .map(|page| compose(page, &marks))
                        .eq(panel.iter().copied()),
                    "{marks:?}"
                );
                inked += usize::from(!PAGES.map(print).eq(panel.iter().copied()));
            }
        }
        assert!(inked > 120, "marks showed only {inked} times");
    }
}
