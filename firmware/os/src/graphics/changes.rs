//! Which tiles of the screen have changed since a host last showed it.

use embedded_graphics::primitives::Rectangle;

use super::{
    Area,
    screen::{PAGE_HEIGHT, PAGES},
};

const TILE_WIDTH: i32 = 8;

/// An iterator over the parts of the screen that changed, as rectangles that do not overlap.
/// [`Screen::take_changes`](super::Screen::take_changes) returns it.
///
/// Each rectangle is made of whole tiles, 8 pixels wide and 4 high: the height of one
/// [page](super::Screen::page).
#[doc(alias = "damage")]
#[derive(Debug, Clone)]
pub struct Changes {
    /// For each page, a bit for each changed tile, with the leftmost tile in bit 0.
    pages: [u32; PAGES],
    /// Only the pages in `top..bottom` can have changed tiles, so only those are searched.
    top: usize,
    bottom: usize,
}

impl Changes {
    pub(super) const NONE: Self = Self {
        pages: [0; PAGES],
        top: 0,
        bottom: 0,
    };

    /// Marks the tiles that `area` touches as changed. `area` must lie on the screen.
    pub(super) fn mark(&mut self, area: Area) {
        if area.is_empty() {
            return;
        }
        let (first, last) = (area.left / TILE_WIDTH, (area.right - 1) / TILE_WIDTH);
        let tiles = (2 << last) - (1 << first);
        let pages =
            (area.top / PAGE_HEIGHT) as usize..((area.bottom - 1) / PAGE_HEIGHT) as usize + 1;
        (self.top, self.bottom) = (0, self.bottom.max(pages.end));
        for page in &mut self.pages[pages] {
            *page |= tiles;
        }
    }
}

impl Iterator for Changes {
    type Item = Rectangle;

    /// Takes the first run of tiles, and the same run from as many pages below as have all of it.
    #[inline(never)] // Inlined into a host, it would run from flash.
    fn next(&mut self) -> Option<Rectangle> {
        self.top += self
            .pages
            .get(self.top..self.bottom)?
            .iter()
            .position(|&tiles| tiles != 0)?;
        let top = self.top;
        let first = self.pages[top].trailing_zeros() as i32;
        let length = (self.pages[top] >> first).trailing_ones() as i32;
        let run = ((1 << length) - 1) << first;
        let mut height = 0;
        for page in self.pages[top..]
            .iter_mut()
            .take_while(|tiles| **tiles & run == run)
        {
            *page &= !run;
            height += PAGE_HEIGHT;
        }
        let (x, y) = (first * TILE_WIDTH, top as i32 * PAGE_HEIGHT);
        Some(Area::new(x, y, length * TILE_WIDTH, height).into())
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn changed(areas: &[Area]) -> Vec<Area> {
        let mut changes = Changes::NONE;
        areas.iter().for_each(|&area| changes.mark(area));
        changes.map(Area::from).collect()
    }

    #[test]
    fn opposite_corners_stay_two_tiles() {
        let corners = [Area::new(0, 0, 1, 1), Area::new(159, 159, 1, 1)];
        assert_eq!(
            changed(&corners),
            [Area::new(0, 0, 8, 4), Area::new(152, 156, 8, 4)]
        );
    }

    #[test]
    fn block_is_one_rectangle_of_whole_tiles() {
        assert_eq!(
            changed(&[Area::new(10, 41, 65, 40)]),
            [Area::new(8, 40, 72, 44)]
        );
        assert_eq!(changed(&[Area::SCREEN]), [Area::SCREEN]);
    }
}
