//! A clipped view of the screen, with the fills that all other drawing rests on.

use core::{convert::Infallible, ops::Range};

use embedded_graphics::{pixelcolor::Gray2, prelude::*, primitives::Rectangle};

use super::{
    Area, ink,
    screen::{Line, PAGES, WIDTH, Words},
};

/// The surface on which [`App::draw`](crate::App::draw) draws a gadget or a table.
///
/// Coordinates are the screen's, with (0, 0) at its top left corner. `bounding_box` gives the
/// gadget's place on the screen. All drawing is clipped to the part of the gadget that needs
/// redrawing, so an app can simply draw its whole gadget each time.
///
/// A canvas is a [`DrawTarget`] for any embedded-graphics primitive. Prefer its own methods for
/// rectangles, text and pictures, since they write several pixels at once. To draw outside an app,
/// get a canvas from [`Screen::whole_canvas`](crate::Screen::whole_canvas).
///
/// ```
/// use embedded_graphics::{prelude::*, primitives::{Circle, PrimitiveStyle}};
/// use palmetto_os::{Canvas, TextStyle, fonts, gray};
///
/// // The body of an `App::draw`: a dot and a caption on light gray.
/// fn draw(canvas: &mut Canvas) {
///     let gadget = canvas.bounding_box();
///     canvas.fill(gadget, gray::LIGHT);
///     let dot = Circle::with_center(gadget.center(), 20);
///     canvas.draw(&dot.into_styled(PrimitiveStyle::with_fill(gray::BLACK)));
///     canvas.text("Target", gadget.top_left, TextStyle::new(&fonts::BOLD));
/// }
/// # let mut screen = palmetto_os::Screen::new();
/// # draw(&mut screen.whole_canvas());
/// # let pixel = |x, y| embedded_graphics::image::GetPixel::pixel(&screen, Point::new(x, y));
/// # assert_eq!([pixel(80, 80), pixel(159, 159)], [Some(gray::BLACK), Some(gray::LIGHT)]);
/// ```
pub struct Canvas<'a> {
    pub(super) words: &'a mut Words,
    pub(super) line: &'a mut Line,
    /// Empty, or else wholly on the screen. Every write is checked against it.
    pub(super) clip: Area,
    pub(super) bounds: Area,
}

impl Canvas<'_> {
    /// The part of the screen that is being redrawn. Drawing outside it has no effect, so an app
    /// may skip that work.
    pub fn clip(&self) -> Rectangle {
        self.clip.into()
    }

    /// Whether `area` overlaps the [`clip`](Self::clip) rectangle, so that drawing there would
    /// show.
    pub fn touches(&self, area: Rectangle) -> bool {
        self.clip.touches(area.into())
    }

    /// Sets one pixel.
    #[inline(always)] // Games call it a thousand times a frame.
    pub fn pixel(&mut self, point: Point, gray: Gray2) {
        if self.clip.contains(point) {
            let (x, y) = (point.x as usize, point.y as usize);
            let byte = &mut self.bytes()[y / 4 * WIDTH + x];
            *byte ^= (*byte ^ ink(gray)) & 3 << (y % 4 * 2);
        }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rectangle, gray: Gray2) {
        let area = Area::from(area);
        match area.width() {
            1 => self.fill_column(area.left, [area.top, area.bottom], gray),
            _ => self.fill_area(area, gray),
        }
    }

    /// Inverts a rectangle: black swaps with white, and dark gray with light gray.
    pub fn invert(&mut self, area: Rectangle) {
        self.invert_area(area.into());
    }

    /// Draws an embedded-graphics shape, text or image.
    pub fn draw(&mut self, drawable: &impl Drawable<Color = Gray2>) {
        let Ok(_) = drawable.draw(self);
    }

    /// A canvas for something that occupies `bounds` and must stay inside them.
    pub(crate) fn within(&mut self, bounds: Area) -> Canvas<'_> {
        Canvas {
            words: self.words,
            line: self.line,
            clip: self.clip.intersection(bounds),
            bounds,
        }
    }

    pub(crate) fn clip_area(&self) -> Area {
        self.clip
    }

    pub(crate) fn bounds(&self) -> Area {
        self.bounds
    }

    /// Turns black and dark gray pixels to light gray, which is how a disabled picture looks.
    pub(crate) fn fade(&mut self, area: Area) {
        let area = area.intersection(self.clip);
        if area.is_empty() {
            return;
        }
        for (page, rows) in pages(area) {
            for byte in &mut self.bytes()[page * WIDTH..][area.left as usize..area.right as usize] {
                *byte ^= (*byte ^ (*byte | *byte >> 1) & 0x55) & rows;
            }
        }
    }

    pub(crate) fn touches_area(&self, area: Area) -> bool {
        self.clip.touches(area)
    }

    pub(crate) fn fill_area(&mut self, area: Area, gray: Gray2) {
        self.blend(area, u32::MAX, u32::from(ink(gray)) * 0x0101_0101);
    }

    /// Sets two pixels of row `y`.
    pub(super) fn pixel_pair(&mut self, [left, right]: [i32; 2], y: i32, gray: Gray2) {
        let (clip, bits) = (self.clip, row_bits(y as usize, y as usize));
        if (clip.top..clip.bottom).contains(&y) {
            let page = &mut self.bytes()[y as usize / 4 * WIDTH..][..WIDTH];
            let mut set = |x: i32| {
                if (clip.left..clip.right).contains(&x) {
                    page[x as usize] ^= (page[x as usize] ^ ink(gray)) & bits;
                }
            };
            set(left);
            set(right);
        }
    }

    /// Fills column `x` from `top` to just above `bottom`. It is faster than the general fill.
    pub(super) fn fill_column(&mut self, x: i32, [top, bottom]: [i32; 2], gray: Gray2) {
        let (top, bottom) = (top.max(self.clip.top), bottom.min(self.clip.bottom));
        if top >= bottom || x < self.clip.left || x >= self.clip.right {
            return;
        }
        let (x, top, bottom, ink) = (x as usize, top as usize, bottom as usize - 1, ink(gray));
        let pages: &mut [[u8; WIDTH]; PAGES] = bytemuck::must_cast_mut(self.words);
        let paint = |byte: &mut u8, rows: u8| *byte ^= (*byte ^ ink) & rows;
        match &mut pages[top / 4..bottom / 4 + 1] {
            [] => {}
            [page] => paint(&mut page[x], row_bits(top, bottom)),
            [highest, between @ .., lowest] => {
                paint(&mut highest[x], row_bits(top, 3));
                between.iter_mut().for_each(|page| page[x] = ink);
                paint(&mut lowest[x], row_bits(0, bottom));
            }
        }
    }

    pub(crate) fn invert_area(&mut self, area: Area) {
        self.blend(area, 0, u32::MAX);
    }

    pub(super) fn bytes(&mut self) -> &mut [u8; WIDTH * PAGES] {
        bytemuck::must_cast_mut(self.words)
    }

    /// Within `area`, clears the bits of `erase`, which are all or none, and then flips those of `flip`.
    fn blend(&mut self, area: Area, erase: u32, flip: u32) {
        let area = area.intersection(self.clip);
        if area.is_empty() {
            return;
        }
        let (left, right) = (area.left as usize, area.right as usize - 1);
        let (top, bottom) = (area.top as usize, area.bottom as usize - 1);
        // Columns are bytes, so their order within a word is that of memory.
        let left_mask = (u32::MAX << (left % 4 * 8)).to_le();
        let right_mask = (u32::MAX >> (24 - right % 4 * 8)).to_le();
        let (first, last) = (left / 4, right / 4);

        let pages = &mut self.words[top / 4..bottom / 4 + 1];
        let widened = |rows: u8| u32::from(rows) * 0x0101_0101;
        let ends = [widened(row_bits(top, 3)), widened(row_bits(0, bottom))];
        if right - left == WIDTH - 1 && ends[0] & ends[1] & erase == u32::MAX {
            return fill_pages(pages, flip);
        }
        if first == last {
            return blend_column(pages, first, left_mask & right_mask, ends, [erase, flip]);
        }
        let (mut pages, indices, sides) = (pages, first..last + 1, [left_mask, right_mask]);
        let blend_rows = |page: &mut [u32; WIDTH / 4], rows: u32| {
            blend_run(
                &mut page[indices.clone()],
                sides,
                [erase & rows, flip & rows],
            );
        };
        if let [page] = pages {
            return blend_rows(page, ends[0] & ends[1]);
        }
        if ends[0] != u32::MAX
            && let Some(page) = pages.split_off_first_mut()
        {
            blend_rows(page, ends[0]);
        }
        if ends[1] != u32::MAX
            && let Some(page) = pages.split_off_last_mut()
        {
            blend_rows(page, ends[1]);
        }
        match erase {
            0 => map_block(pages, indices, sides, move |word| word ^ flip),
            _ => map_block(pages, indices, sides, move |_| flip),
        }
    }
}

// These inner loops are not inlined, so that each has all eight of the Cortex-M0+'s low
// registers to itself.

/// Blends the `columns` of one word in each page. `ends` are the rows of the first and last pages.
#[inline(never)]
fn blend_column(
    pages: &mut [[u32; WIDTH / 4]],
    index: usize,
    columns: u32,
    ends: [u32; 2],
    [erase, flip]: [u32; 2],
) {
    let blend = |word: &mut u32, mask: u32| *word ^= (*word & erase ^ flip) & mask;
    if let ([upper @ .., lowest], true) = (pages, index < WIDTH / 4) {
        let mut mask = columns & ends[0];
        for page in upper {
            blend(&mut page[index], mask);
            mask = columns;
        }
        blend(&mut lowest[index], mask & ends[1]);
    }
}

/// Blends two or more words of a page that an area covers only in part. `sides` are the columns of the first and last words.
#[inline(never)]
fn blend_run(words: &mut [u32], sides: [u32; 2], [erase, flip]: [u32; 2]) {
    let map = |word: u32| word & !erase ^ flip;
    for word in map_sides(words, sides, map) {
        *word = map(*word);
    }
}

/// Fills whole pages. The loop is unrolled by hand, since the firmware is optimized for size.
#[inline(never)]
fn fill_pages(pages: &mut [[u32; WIDTH / 4]], ink: u32) {
    let (blocks, rest) = pages.as_flattened_mut().as_chunks_mut();
    for [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] in blocks {
        (*a, *b, *c, *d, *e, *f, *g, *h) = (ink, ink, ink, ink, ink, ink, ink, ink);
        (*i, *j, *k, *l, *m, *n, *o, *p) = (ink, ink, ink, ink, ink, ink, ink, ink);
    }
    rest.fill(ink);
}

/// Replaces the two or more words at `indices` of each page, four at a time where it can. `sides` are the
/// columns of the first and last words.
#[inline(never)]
fn map_block(
    pages: &mut [[u32; WIDTH / 4]],
    indices: Range<usize>,
    sides: [u32; 2],
    map: impl Fn(u32) -> u32,
) {
    for page in pages {
        let mut words = map_sides(&mut page[indices.clone()], sides, &map);
        while let [a, b, c, d, rest @ ..] = words {
            (*a, *b, *c, *d) = (map(*a), map(*b), map(*c), map(*d));
            words = rest;
        }
        words.iter_mut().for_each(|word| *word = map(*word));
    }
}

/// Replaces the columns `left` of the first word and `right` of the last, and returns the words between.
fn map_sides(words: &mut [u32], [left, right]: [u32; 2], map: impl Fn(u32) -> u32) -> &mut [u32] {
    let [first, between @ .., last] = words else {
        return &mut [];
    };
    *first ^= (*first ^ map(*first)) & left;
    *last ^= (*last ^ map(*last)) & right;
    between
}

/// A mask for one byte of the screen: the bits of rows `top % 4` to `bottom % 4`, inclusive.
fn row_bits(top: usize, bottom: usize) -> u8 {
    0xFF << (top % 4 * 2) & 0xFF >> (6 - bottom % 4 * 2)
}

/// The pages that `area` crosses, each with the bits of a byte that lie inside it. `area` must be
/// on the screen and not empty.
pub(super) fn pages(area: Area) -> impl Iterator<Item = (usize, u8)> {
    let (top, bottom) = (area.top as usize, area.bottom as usize - 1);
    let rows = move |page: usize| row_bits(top.max(page * 4), bottom.min(page * 4 + 3));
    (top / 4..bottom / 4 + 1).map(move |page| (page, rows(page)))
}

impl Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.bounds.into()
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Gray2;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray2>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels
            .into_iter()
            .for_each(|Pixel(point, gray)| self.pixel(point, gray));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, gray: Gray2) -> Result<(), Infallible> {
        self.fill(*area, gray);
        Ok(())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use embedded_graphics::image::GetPixel;
    use proptest::prelude::*;

    use super::*;
    use crate::{Screen, gray};

    pub(in crate::graphics) fn any_area() -> impl Strategy<Value = Area> {
        (-20..170, -20..170, 0..190, 0..190).prop_map(|(x, y, w, h)| Area::new(x, y, w, h))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn fill_and_invert_reach_exactly_their_pixels(
            clip in any_area(), filled in any_area(), inverted in any_area()
        ) {
            let mut screen = Screen::new();
            let mut canvas = screen.canvas(clip);
            canvas.fill_area(filled, gray::DARK);
            canvas.invert_area(inverted);
            for point in screen.bounding_box().points() {
                let inside = |area: Area| area.contains(point) && clip.contains(point);
                let expected = match (inside(filled), inside(inverted)) {
                    (false, false) => gray::WHITE,
                    (true, false) => gray::DARK,
                    (false, true) => gray::BLACK,
                    (true, true) => gray::LIGHT,
                };
                prop_assert_eq!(screen.pixel(point), Some(expected));
            }
        }
    }
}
