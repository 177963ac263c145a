//! Counts the points that land on each pixel.
//!
//! The work is cut into chunks of a fixed length, each with a random stream of its own. Counts add
//! up in any order, so it does not matter which thread takes which chunk.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::ProgressBar;
use palmetto_games::fractal::{Fractal, PIXEL};
use rayon::prelude::*;

/// The points in a chunk. Another length would change every picture.
const CHUNK: u64 = 1 << 20;
/// Each worker has counts of its own. The workers are limited so that all their counts fit in this many bytes.
const MAX_MEMORY: usize = 1 << 30;

/// The square of the game's screen that a picture shows.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// In the picture's pixels.
    pub(super) size: usize,
    corner: [i32; 2],
    /// The picture's pixels to one of the game's steps, with 32 bits of fraction.
    scale: i64,
}

impl Frame {
    /// The frame that holds the attractors and the pitfalls, with a margin.
    pub(super) fn around(fractal: &Fractal, size: u32) -> Self {
        let [[left, top], [right, bottom]] = fractal.bounds();
        let extent = (right - left).max(bottom - top);
        let side = extent + extent / 12 + 2 * PIXEL;
        Self {
            size: size as usize,
            corner: [(left + right - side) / 2, (top + bottom - side) / 2],
            scale: (i64::from(size) << 32) / i64::from(side),
        }
    }

    /// The index of the pixel that shows a place.
    fn pixel(self, place: [i32; 2]) -> usize {
        let along = |axis: usize| {
            let pixel = (i64::from(place[axis] - self.corner[axis]) * self.scale) >> 32;
            (pixel as usize).min(self.size - 1)
        };
        along(1) * self.size + along(0)
    }

    /// The place in the middle of a pixel.
    pub(super) fn place(self, x: usize, y: usize) -> [i32; 2] {
        let offset = |pixel: usize| (((2 * pixel as i64 + 1) << 31) / self.scale) as i32;
        [self.corner[0] + offset(x), self.corner[1] + offset(y)]
    }
}

/// How many threads of the current pool will count points.
pub(super) fn workers(frame: Frame, points: u64) -> usize {
    rayon::current_num_threads()
        .min(MAX_MEMORY / (frame.size * frame.size * size_of::<u32>()))
        .min(points.div_ceil(CHUNK) as usize)
}

/// Where the points of a run went.
pub(super) struct Density {
    /// How many points landed on each pixel, row by row.
    pub(super) counts: Vec<u32>,
    /// How many landed in a pitfall.
    pub(super) hits: u64,
}

impl Density {
    /// Makes `points` points, on the threads of the current pool.
    pub(super) fn gather(
        fractal: &Fractal,
        frame: Frame,
        points: u64,
        seed: u64,
        progress: &ProgressBar,
    ) -> Self {
        let (pixels, chunks) = (frame.size * frame.size, points.div_ceil(CHUNK));
        let next_chunk = AtomicU64::new(0);
        let work = |_| {
            let (mut counts, mut hits) = (vec![0u32; pixels], 0);
            loop {
                let chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
                if chunk >= chunks {
                    return Self { counts, hits };
                }
                let length = CHUNK.min(points - chunk * CHUNK);
                for point in fractal.points(seed, chunk).take(length as usize) {
                    let count = &mut counts[frame.pixel(point.place)];
                    *count = count.saturating_add(1);
                    hits += u64::from(point.is_hit);
                }
                progress.inc(length);
            }
        };
        let shares = (0..workers(frame, points)).into_par_iter().map(work);
        shares.reduce_with(Self::merge).expect("there is a worker")
    }

    fn merge(mut self, other: Self) -> Self {
        let pairs = self.counts.par_iter_mut().zip(&other.counts);
        pairs.for_each(|(count, &more)| *count = count.saturating_add(more));
        self.hits += other.hits;
        self
    }
}
