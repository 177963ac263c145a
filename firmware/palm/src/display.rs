//! Sends the parts of the screen that have changed to Palm OS.

use palmetto_os::{Device, Screen, embedded_graphics::primitives::Rectangle};

use crate::sys::{self, Aligned, BITMAP_HEADER};

const SIDE: usize = Screen::SIDE as usize;

pub(crate) struct Display {
    screen: Screen,
    bitmap: Aligned<[u8; BITMAP_HEADER + SIDE * SIDE / 4]>,
}

impl Display {
    pub(crate) fn new() -> Self {
        Self {
            screen: Screen::new(),
            bitmap: Aligned([0; BITMAP_HEADER + SIDE * SIDE / 4]),
        }
    }

    /// Makes the next update send the whole screen, for when Palm OS may have drawn over it.
    pub(crate) fn invalidate(&mut self) {
        self.screen.whole_canvas();
    }

    pub(crate) fn update(&mut self, device: &mut Device) {
        device.draw(&mut self.screen);
        for area in self.screen.take_changes() {
            self.show(area);
        }
    }

    /// Converts `area` to a Palm bitmap and draws it. A byte of the `Screen` is four pixels of a column,
    /// whereas a byte of the bitmap is four pixels of a row. The area's width is a multiple of 8.
    fn show(&mut self, area: Rectangle) {
        let (left, top) = (area.top_left.x as usize, area.top_left.y as usize);
        let (width, height) = (area.size.width as usize, area.size.height as usize);
        let rows = self.bitmap.0[BITMAP_HEADER..].chunks_exact_mut(width / 4);
        for (y, row) in (top..top + height).zip(rows) {
            let (columns, _) = self.screen.page(y / 4)[left..left + width].as_chunks();
            for (byte, &[a, b, c, d]) in row.iter_mut().zip(columns) {
                let pixel = |column: u8| column >> (y % 4 * 2) & 3;
                *byte = pixel(a) << 6 | pixel(b) << 4 | pixel(c) << 2 | pixel(d);
            }
        }
        sys::draw_bitmap(&mut self.bitmap, area.top_left, area.size);
    }
}
