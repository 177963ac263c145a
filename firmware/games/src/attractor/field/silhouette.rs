//! The whole fractal of some attractors, worked out without random jumps, as a bit for each pixel.
//!
//! The fractal is one smaller copy of itself for each attractor. So the picture starts as one pixel, and at
//! each level is replaced by a shifted copy of itself for each attractor, until it has its full size. A
//! projection keeps those copies alike, so this serves in 3D too.

use core::ops::Range;

use embedded_graphics::{geometry::Point, pixelcolor::Gray2, prelude::GrayColor};
use heapless::Vec;
use palmetto_os::{Canvas, Screen, tables::Bitmap};

use crate::attractor::{
    geometry::{
        hull::{MAX_CORNERS, Polygon},
        screen::ScreenPos,
        space::{Turn, round},
    },
    rules::chaos::{self, Rule, Target},
};

const SIDE: usize = Screen::SIDE as usize;
/// After this many levels, even jumps of half the way have shrunk the field to about a pixel.
const MAX_LEVELS: usize = 7;
/// More than three attractors have one level fewer. They then stipple their hull, where they would fill it.
const STIPPLE_LEVELS: usize = MAX_LEVELS - 1;
/// A drag builds the picture in every frame, and each attractor's copies add to that work. With more attractors
/// than this, runs of jumps are plotted instead.
const MAX_COPIED: usize = 5;
/// Runs of jumps are kept short enough that there are at most this many. They then take about as long as the
/// copies of [`MAX_COPIED`] attractors.
const MAX_RUNS: usize = 1600;
/// The bits of fraction in the positions of a run of jumps.
const FINE_BITS: u8 = 6;

/// A column of the screen, with its top pixel in bit 0 of the first word.
type Column = [u32; SIDE / 32];
/// How far each attractor's copy is shifted at one level, right and down.
type Shifts = Vec<[u8; 2], MAX_CORNERS>;

pub(crate) struct Silhouette {
    /// The attractors, as pixels, and the rule that `columns` shows.
    subject: (Polygon, Rule),
    columns: [Column; SIDE],
}

impl Silhouette {
    pub(crate) const fn new() -> Self {
        Self {
            subject: (Polygon::new(), Rule::CLASSIC),
            columns: [[0; _]; SIDE],
        }
    }

    /// Makes this the picture of `targets`, unless it is already. Weights change how often a place is visited,
    /// and not whether it can be.
    pub(crate) fn update(&mut self, targets: &[Target], rule: Rule, turn: Turn) {
        let pixels = chaos::positions(targets).map(|at| turn.project(at));
        let subject = (pixels.take(MAX_CORNERS).collect(), rule);
        if subject != self.subject {
            self.columns.fill([0; _]);
            match &subject.0[..] {
                [] | [_] => {}
                attractors if rule.no_repeat || attractors.len() > MAX_COPIED => {
                    self.build_from_runs(attractors, rule)
                }
                attractors => self.build(attractors, rule),
            }
            self.subject = subject;
        }
    }

    pub(crate) fn contains(&self, ScreenPos { x, y }: ScreenPos) -> bool {
        let column = self.columns.get(usize::from(x));
        let word = column.and_then(|it| it.get(usize::from(y / 32)));
        word.is_some_and(|word| word >> (y % 32) & 1 != 0)
    }

    /// Draws the picture in `gray`, and every other pixel white.
    pub(crate) fn draw(&self, gray: Gray2, canvas: &mut Canvas) {
        /// Four one-bit pixels as a byte of a [`Bitmap`], with the set pixels in light gray.
        const SPREAD: [u8; 16] = [0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85];
        let (clip, darkness) = (canvas.clip(), 3 - gray.luma());
        let (Point { x, y }, mut pages) = (clip.top_left, [0; 2 * SIDE]);
        let columns = &self.columns[x as usize..][..clip.size.width as usize];
        for top in (y as usize & !7..y as usize + clip.size.height as usize).step_by(8) {
            let (upper, lower) = pages.split_at_mut(columns.len());
            for ((upper, lower), column) in upper.iter_mut().zip(lower).zip(columns) {
                let rows = (column[top / 32] >> (top % 32)) as usize;
                *upper = SPREAD[rows & 15] * darkness;
                *lower = SPREAD[rows >> 4 & 15] * darkness;
            }
            let band = Bitmap::new(columns.len() as u16, 8, &pages);
            canvas.bitmap(&band, Point::new(x, top as i32));
        }
    }

    fn build(&mut self, attractors: &[ScreenPos], rule: Rule) {
        let least = |axis: fn(&ScreenPos) -> u8| attractors.iter().map(axis).min().unwrap_or(0);
        let corner = [least(|it| it.x), least(|it| it.y)];
        // Where each attractor lies in a copy of this scale, from the copy's top left corner. A level's
        // shifts are differences of these rounded places, so that the errors of rounding do not add up.
        let places = |scale: i32| -> Shifts {
            let shrink = |way: u8| round(i32::from(way) * scale, Rule::FRACTION_BITS) as u8;
            let place = |at: &ScreenPos| [shrink(at.x - corner[0]), shrink(at.y - corner[1])];
            attractors.iter().map(place).collect()
        };
        let mut levels = Vec::<Shifts, MAX_LEVELS>::new();
        let mut scale = 1 << Rule::FRACTION_BITS;
        let depth = if attractors.len() > 3 {
            STIPPLE_LEVELS
        } else {
            MAX_LEVELS
        };
        for _ in 0..depth {
            let mut shifts = places(scale);
            scale -= ((scale >> 4) * i32::from(rule.fraction)) >> (Rule::FRACTION_BITS - 4);
            for (shift, inner) in shifts.iter_mut().zip(places(scale)) {
                *shift = [shift[0] - inner[0], shift[1] - inner[1]];
            }
            _ = levels.push(shifts); // No depth exceeds `MAX_LEVELS`.
        }
        // The first pixel stands in the middle of the smallest copy.
        let smallest = places(scale);
        let start = [0, 1].map(|axis| {
            let size = smallest.iter().map(|it| it[axis]).max().unwrap_or(0);
            usize::from(corner[axis] + size / 2)
        });
        self.plot(start);
        let mut columns = start[0]..start[0] + 1;
        for shifts in levels.iter().rev() {
            self.replicate(columns.clone(), shifts);
            columns.end += usize::from(shifts.iter().map(|it| it[0]).max().unwrap_or(0));
        }
    }

    fn plot(&mut self, [x, y]: [usize; 2]) {
        if let Some(word) = self.columns.get_mut(x).and_then(|it| it.get_mut(y / 32)) {
            *word |= 1 << (y % 32);
        }
    }

    /// Replaces the picture, which lies in `columns`, by a copy of it for each shift. Copies go right, so
    /// working from right to left reads each column before anything is written to it.
    fn replicate(&mut self, columns: Range<usize>, shifts: &Shifts) {
        for x in (columns.start..columns.end.min(SIDE)).rev() {
            let column = core::mem::take(&mut self.columns[x]);
            for (index, &word) in column.iter().enumerate().filter(|it| *it.1 != 0) {
                for &[right, down] in shifts {
                    let Some(target) = self.columns.get_mut(x + usize::from(right)) else {
                        continue;
                    };
                    let (index, bits) = (index + usize::from(down / 32), down % 32);
                    if let Some(upper) = target.get_mut(index) {
                        *upper |= word << bits;
                    }
                    if let Some(lower) = target.get_mut(index + 1) {
                        *lower |= word >> 1 >> (31 - bits);
                    }
                }
            }
        }
    }

    /// Plots the end of every possible run of jumps from the attractors' middle. This also serves with no repeats,
    /// where the copies differ, since each lacks the part for its own attractor.
    fn build_from_runs(&mut self, attractors: &[ScreenPos], rule: Rule) {
        let places: Vec<Point, MAX_CORNERS> = attractors
            .iter()
            .map(|at| at.point() * (1 << FINE_BITS))
            .collect();
        let middle = places.iter().fold(Point::zero(), |sum, &at| sum + at) / places.len() as i32;
        let jumps = run_length(places.len(), rule);
        self.plot_runs(&places, rule, middle, jumps, usize::MAX);
    }

    fn plot_runs(&mut self, places: &[Point], rule: Rule, from: Point, jumps: usize, last: usize) {
        let fraction = i32::from(rule.fraction);
        for (index, place) in places.iter().enumerate() {
            if rule.no_repeat && index == last {
                continue;
            }
            let x = from.x + (((place.x - from.x) * fraction) >> Rule::FRACTION_BITS);
            let y = from.y + (((place.y - from.y) * fraction) >> Rule::FRACTION_BITS);
            if jumps > 1 {
                self.plot_runs(places, rule, Point { x, y }, jumps - 1, index);
            } else {
                self.plot([round(x, FINE_BITS) as usize, round(y, FINE_BITS) as usize]);
            }
        }
    }
}

/// The most jumps that keep the runs among this many attractors within [`MAX_RUNS`].
fn run_length(attractors: usize, rule: Rule) -> usize {
    let choices = attractors - usize::from(rule.no_repeat);
    let is_last = |&jumps: &usize| attractors * choices.pow(jumps as u32) > MAX_RUNS;
    (1..MAX_LEVELS).find(is_last).unwrap_or(MAX_LEVELS)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use embedded_graphics::{prelude::*, primitives::Rectangle};

    use super::*;
    use crate::attractor::{
        geometry::space::WorldPos,
        rules::chaos::{Dice, JumpTable, Walker},
    };

    /// Whether nine in ten pixels of `these` touch a pixel of `those`, and none is more than three pixels off.
    fn are_near(these: &BTreeSet<ScreenPos>, those: &BTreeSet<ScreenPos>) -> bool {
        let within = |reach: u32| {
            let is_near = |at: &&ScreenPos| {
                let around = Rectangle::with_center(at.point(), Size::new_equal(2 * reach + 1));
                around
                    .points()
                    .any(|it| those.contains(&ScreenPos::new(it.x as u8, it.y as u8)))
            };
            these.iter().filter(is_near).count()
        };
        10 * within(1) >= 9 * these.len() && within(3) == these.len()
    }

    #[test]
    fn a_crowd_of_attractors_is_a_limited_stipple() {
        let mut silhouette = Silhouette::new();
        for (count, no_repeat) in
            (MAX_COPIED + 1..=MAX_CORNERS).flat_map(|it| [(it, false), (it, true)])
        {
            let place = |index: usize| {
                let turn = Turn::new((256 * index / count) as u8);
                let at = WorldPos::new(turn.rotate(65, 0) as i8, turn.rotate(0, 65) as i8, 0);
                Target { at, weight: 1 }
            };
            let targets: std::vec::Vec<_> = (0..count).map(place).collect();
            silhouette.update(
                &targets,
                Rule {
                    no_repeat,
                    ..Rule::CLASSIC
                },
                Turn::NONE,
            );
            let pixels: u32 = silhouette
                .columns
                .iter()
                .flatten()
                .map(|it| it.count_ones())
                .sum();
            assert!(
                (100..=MAX_RUNS as u32).contains(&pixels),
                "{count}: {pixels}"
            );
        }
    }

    #[test]
    fn silhouette_is_where_the_points_land_under_every_rule_and_turn() {
        let places = [(0, -66, 0), (-75, 56, 0), (74, 58, 0), (10, 20, 70)];
        let targets = places.map(|(x, y, z)| Target {
            at: WorldPos::new(x, y, z),
            weight: 1,
        });
        let mut silhouette = Silhouette::new();
        for rule in [Rule::CLASSIC, Rule::GOLDEN, Rule::with_fraction(2, 3)] {
            for (count, angle, no_repeat) in
                [(3, 0, false), (3, 0, true), (4, 40, false), (4, 200, true)]
            {
                let (targets, rule) = (&targets[..count], Rule { no_repeat, ..rule });
                let (jumps, turn) = (JumpTable::new(targets, rule), Turn::new(angle));
                let (mut walker, mut dice) = (Walker::new(WorldPos::ORIGIN), Dice(1));
                let points = core::iter::from_fn(|| walker.jump(&jumps, dice.roll()));
                let pixel = |at: Point| ScreenPos::new(at.x as u8, at.y as u8);
                let landed = points
                    .skip(20)
                    .take(20_000)
                    .map(|it| pixel(turn.locate(it)))
                    .collect();

                silhouette.update(targets, rule, turn);
                let screen = Rectangle::new(Point::zero(), Size::new_equal(SIDE as u32));
                let shown = screen
                    .points()
                    .map(pixel)
                    .filter(|&it| silhouette.contains(it))
                    .collect();
                assert!(are_near(&landed, &shown), "{rule:?} at {angle}");
                assert!(are_near(&shown, &landed), "{rule:?} at {angle}");
            }
        }
    }
}
