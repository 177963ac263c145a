//! The arrows and Action, which a tall panel shows as touch keys under its silkscreen.

use core::ops::Range;

use embedded_graphics::geometry::Point;
use palmetto_os::Key;

/// The keys' pages follow the silkscreen's.
pub(super) const PAGES: Range<usize> = 55..60;

/// The first row on which a touch presses a key. Above it is a gap, for a stroke that starts a little low.
const FIRST_ROW: i32 = 222;

/// Each key with its columns, which must match silkscreen.bmp. Action is not under the writing area, so a
/// stroke that starts too low cannot answer a dialog.
const KEYS: [(Key, Range<usize>); 5] = [
    (Key::Left, 0..34),
    (Key::Up, 34..67),
    (Key::Down, 67..100),
    (Key::Right, 100..134),
    (Key::Action, 134..160),
];

pub(super) fn columns(key: Key) -> Option<Range<usize>> {
    KEYS.into_iter().find(|it| it.0 == key).map(|it| it.1)
}

/// The keys reach beyond the panel's edges, since calibration is least exact there.
pub(super) fn key_at(point: Point) -> Option<Key> {
    let column = point.x.clamp(0, 159) as usize;
    let (key, _) = KEYS.into_iter().find(|it| it.1.contains(&column))?;
    (point.y >= FIRST_ROW).then_some(key)
}

#[cfg(test)]
mod tests {
    use palmetto_os::silkscreen::{AREA, DIGITS};

    use super::{super::silkscreen::print, *};

    #[test]
    fn each_key_is_found_where_the_picture_has_one() {
        let row = print(PAGES.start + 2);
        for (key, columns) in KEYS {
            let (first, last) = (columns.start, columns.end - 1);
            assert_eq!(
                [row[first], row[last]],
                [0xAA; 2],
                "the gaps beside {key:?}"
            );
            assert_eq!(
                [row[first + 3], row[last - 3]],
                [0; 2],
                "the face of {key:?}"
            );
            assert_eq!(key_at(Point::new(first as i32, 230)), Some(key));
        }
    }

    #[test]
    fn no_key_reaches_the_silkscreen_and_action_is_not_under_the_writing_area() {
        let (foot, right) = (
            AREA.bottom_right().unwrap().y,
            DIGITS.bottom_right().unwrap().x,
        );
        assert!((0..160).all(|x| key_at(Point::new(x, foot)).is_none()));
        assert!((0..=right).all(|x| key_at(Point::new(x, 230)) != Some(Key::Action)));
    }
}
