//! The parts of the screen that must be drawn again.

use heapless::Vec;

use super::Area;

/// The most areas that are kept apart: enough for Egg Toss's eight eggs, bar, score and effects.
const CAPACITY: usize = 24;
/// Drawing an area has a fixed cost, about that of this many pixels.
const OVERHEAD: i32 = 160;
/// Areas that are further apart than this many pixels are not considered for merging.
const NEAR: i32 = 8;
/// An area of this many pixels is likely to cover some that are dirty already.
const LARGE: i32 = 1024;

/// A few areas that together cover everything dirty, and little else.
pub(crate) struct DirtyRegions {
    areas: Vec<Area, CAPACITY>,
}

impl DirtyRegions {
    pub(crate) const fn new() -> Self {
        Self { areas: Vec::new() }
    }

    /// Marks `area` as dirty. It is merged with a neighbour if drawing their union costs no more
    /// than drawing both. If there is no such neighbour and the list is full, it is merged with the
    /// area whose union with it adds the fewest pixels.
    pub(crate) fn add(&mut self, area: Area) {
        let area = area.intersection(Area::SCREEN);
        if area.is_empty() || self.is_everything() {
            return;
        }
        if area.width() * area.height() >= LARGE {
            self.areas.retain(|other| !area.covers(*other));
        }
        // The newest come first, since a sprite's new place usually follows its old one.
        let near = area.grown(NEAR);
        let cheap = |other: &Area| other.touches(near) && waste(other, &area) <= OVERHEAD;
        let neighbour = match self.areas.iter().rposition(cheap) {
            Some(index) => self.areas.get_mut(index),
            None if self.areas.push(area).is_ok() => None,
            None => self
                .areas
                .iter_mut()
                .min_by_key(|other| waste(other, &area)),
        };
        if let Some(neighbour) = neighbour {
            *neighbour = neighbour.union(area);
        }
    }

    /// Whether the whole screen is dirty, as it is when a form has just opened.
    pub(crate) fn is_everything(&self) -> bool {
        self.areas.first() == Some(&Area::SCREEN)
    }

    pub(crate) fn pop(&mut self) -> Option<Area> {
        self.areas.pop()
    }
}

/// How many more pixels the union of two areas has than the two areas together.
fn waste(one: &Area, other: &Area) -> i32 {
    let pixels = |area: &Area| area.width() * area.height();
    pixels(&one.union(*other)) - pixels(one) - pixels(other)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn distant_areas_stay_apart_and_overlapping_ones_join() {
        let mut dirty = DirtyRegions::new();
        dirty.add(Area::new(0, 0, 10, 10));
        dirty.add(Area::new(100, 100, 10, 10));
        dirty.add(Area::new(1, 1, 10, 10));
        assert_eq!(
            dirty.areas,
            [Area::new(0, 0, 11, 11), Area::new(100, 100, 10, 10)]
        );
    }

    #[test]
    fn large_area_swallows_all_that_it_covers() {
        let (mut dirty, field) = (DirtyRegions::new(), Area::new(0, 15, 160, 145));
        for area in [Area::new(5, 20, 3, 3), Area::new(90, 90, 3, 3), field] {
            dirty.add(area);
        }
        assert_eq!(dirty.areas, [field]);
    }

    proptest! {
        #[test]
        fn nothing_is_forgotten_when_it_overflows(
            corners in prop::collection::vec((0..157, 0..157), 0..60)
        ) {
            let mut dirty = DirtyRegions::new();
            let areas = corners.iter().map(|&(x, y)| Area::new(x, y, 3, 3));
            areas.clone().for_each(|area| dirty.add(area));
            for area in areas {
                prop_assert!(dirty.areas.iter().any(|kept| kept.covers(area)));
            }
        }
    }
}
