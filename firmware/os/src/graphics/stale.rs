//! The parts of the screen that must be drawn again.

use heapless::Vec;

use super::Area;

/// Enough for eight eggs, a bar, a score and some effects to be drawn apart.
const CAPACITY: usize = 16;
/// Drawing an area has a fixed cost, about that of this many pixels.
const OVERHEAD: i32 = 48;

/// A few areas that together cover everything stale, and little else.
pub(crate) struct Stale {
    areas: Vec<Area, CAPACITY>,
}

impl Stale {
    pub(crate) const fn new() -> Self {
        Self { areas: Vec::new() }
    }

    /// Joins `area` to a neighbour when drawing them as one is no dearer, or when there is no room.
    pub(crate) fn add(&mut self, area: Area) {
        let mut area = area.intersection(Area::SCREEN);
        while !area.is_empty() && !self.is_everything() {
            let pixels = |area: Area| area.width() * area.height();
            let waste = |other: &Area| pixels(area.union(*other)) - pixels(area) - pixels(*other);
            match self
                .areas
                .iter()
                .map(waste)
                .enumerate()
                .min_by_key(|&(_, waste)| waste)
            {
                Some((index, waste)) if waste <= OVERHEAD || self.areas.is_full() => {
                    area = area.union(self.areas.swap_remove(index));
                }
                _ => {
                    let _ = self.areas.push(area); // It is not full: see the arm above.
                    return;
                }
            }
        }
    }

    /// Whether the whole screen is stale, as it is when a form has just opened.
    pub(crate) fn is_everything(&self) -> bool {
        self.areas.first() == Some(&Area::SCREEN)
    }

    pub(crate) fn pop(&mut self) -> Option<Area> {
        self.areas.pop()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn distant_areas_stay_apart_and_overlapping_ones_join() {
        let mut stale = Stale::new();
        stale.add(Area::new(0, 0, 10, 10));
        stale.add(Area::new(100, 100, 10, 10));
        stale.add(Area::new(1, 1, 10, 10));
        assert_eq!(
            stale.areas,
            [Area::new(100, 100, 10, 10), Area::new(0, 0, 11, 11)]
        );
    }

    proptest! {
        #[test]
        fn nothing_is_forgotten_when_it_overflows(
            corners in prop::collection::vec((0..157, 0..157), 0..60)
        ) {
            let mut stale = Stale::new();
            let areas = corners.iter().map(|&(x, y)| Area::new(x, y, 3, 3));
            areas.clone().for_each(|area| stale.add(area));
            for area in areas {
                prop_assert!(stale.areas.iter().any(|kept| kept.covers(area)));
            }
        }
    }
}
