//! What Button Madness draws itself: the progress bar, and the flash that announces a form.

use core::cmp::Ordering;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Ticks, gray};

use super::rules::Run;

/// The progress bar, just under the title. It has a segment for each form.
pub(super) const PROGRESS: Rectangle = Rectangle::new(Point::new(76, 22), Size::new(80, 7));
/// The bar turns black for this long when a form appears, so that the player notices a new form of the
/// same type.
pub(super) const FLASH: Ticks = Ticks::from_millis(150);

pub(super) fn flash_left(run: &Run) -> Ticks {
    run.form_shown_at + FLASH - run.time
}

pub(super) fn draw(run: &Run, paused: bool, canvas: &mut Canvas) {
    if !canvas.touches(PROGRESS) {
        return;
    }
    if flash_left(run) > Ticks::ZERO && !paused {
        canvas.fill(PROGRESS, gray::BLACK);
        return;
    }
    let pitch = if run.length.forms() > 10 { 4 } else { 8 };
    for form in 0..run.length.forms() {
        let corner = PROGRESS.top_left + Point::new(i32::from(form) * pitch, 0);
        let shade = match form.cmp(&run.forms_done) {
            Ordering::Less => gray::BLACK,
            Ordering::Equal => gray::DARK,
            Ordering::Greater => gray::LIGHT,
        };
        canvas.fill(
            Rectangle::new(corner, Size::new(pitch as u32 - 1, PROGRESS.size.height)),
            shade,
        );
    }
}
