//! The seven keys that a tall panel shows below the screen, in the screen's own pixels.

use core::ops::Range;

use embedded_graphics::geometry::Point;
use palmetto_os::{Key, Screen};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/keypad.rs"));
}

/// The keypad's pages follow the screen's.
pub(super) const PAGES: Range<usize> = 40..60;

/// A key's pages and columns. They must match keypad.bmp.
pub(super) const fn place(key: Key) -> (Range<usize>, Range<usize>) {
    const UPPER: Range<usize> = 41..49;
    const LOWER: Range<usize> = 51..59;
    match key {
        Key::Home => (UPPER, 4..36),
        Key::Up => (UPPER, 40..72),
        Key::Menu => (UPPER, 76..108),
        Key::Left => (LOWER, 4..36),
        Key::Down => (LOWER, 40..72),
        Key::Right => (LOWER, 76..108),
        Key::Action => (44..56, 114..156),
    }
}

/// The pixels of one of the keypad's [`PAGES`], in the format of `Screen::page`.
pub(super) fn page(page: usize) -> [u8; Screen::SIDE as usize] {
    let mut columns = [0; Screen::SIDE as usize];
    ids::bitmaps::KEYPAD.read_page(page - PAGES.start, &mut columns);
    columns
}

/// Keys reach a little beyond their pictures, since calibration is least exact below the screen.
pub(super) fn key_at(point: Point) -> Option<Key> {
    Key::ALL.into_iter().find(|&key| {
        let (pages, columns) = place(key);
        (pages.start as i32 * 4 - 3..pages.end as i32 * 4 + 4).contains(&point.y)
            && (columns.start as i32 - 2..columns.end as i32 + 2).contains(&point.x)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_is_found_where_the_picture_has_one() {
        for key in Key::ALL {
            let (pages, columns) = place(key);
            let middle = (pages.start + pages.end) / 2;
            let row = page(middle);
            assert_eq!(
                [row[columns.start], row[columns.end - 1]],
                [0xFF; 2],
                "{key:?}'s outline"
            );
            assert_eq!(
                key_at(Point::new(columns.start as i32, middle as i32 * 4)),
                Some(key)
            );
        }
    }

    #[test]
    fn no_key_reaches_onto_the_screen() {
        assert!((0..160).all(|x| key_at(Point::new(x, 159)).is_none()));
    }
}
