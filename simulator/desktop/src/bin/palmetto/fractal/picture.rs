//! Turns counts into colours: the more points a pixel took, the brighter it is.

use anyhow::Result;
use palmetto_games::fractal::Fractal;
use rayon::prelude::*;

use super::density::{Density, Frame};

/// The palette is this many shades of [`CLEAR`], as many of [`PITFALL`], and then [`RIM`].
const SHADES: u8 = 127;
/// From no points to the most.
const CLEAR: Ramp = [
    [10, 14, 30],
    [30, 62, 130],
    [28, 150, 178],
    [150, 226, 190],
    [255, 250, 220],
];
const PITFALL: Ramp = [
    [62, 16, 34],
    [150, 30, 50],
    [232, 70, 48],
    [255, 160, 70],
    [255, 236, 170],
];
const RIM: [u8; 3] = [255, 96, 96];

type Ramp = [[u8; 3]; 5];

/// The bytes of a PNG file.
pub(super) fn to_png(fractal: &Fractal, frame: Frame, density: &Density) -> Result<Vec<u8>> {
    let size = frame.size;
    let exposure = Exposure::new(&density.counts);
    let rim = size.div_ceil(600);
    let is_pitfall = |x, y| fractal.shows_pitfall_at(frame.place(x, y));
    let mut pixels = vec![0; size * size];
    let rows = pixels
        .par_chunks_mut(size)
        .zip(density.counts.par_chunks(size));
    rows.enumerate().for_each(|(y, (row, counts))| {
        for (x, (pixel, &count)) in row.iter_mut().zip(counts).enumerate() {
            let (left, above) = (x.saturating_sub(rim), y.saturating_sub(rim));
            let around = [(left, y), (x + rim, y), (x, above), (x, y + rim)];
            *pixel = if !is_pitfall(x, y) {
                exposure.shade(count)
            } else if around.iter().all(|&(x, y)| is_pitfall(x, y)) {
                SHADES + exposure.shade(count)
            } else {
                2 * SHADES
            };
        }
    });

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size as u32, size as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        shades(CLEAR)
            .chain(shades(PITFALL))
            .chain(RIM)
            .collect::<Vec<_>>(),
    );
    // Compression runs on one core, so it must be quick.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

/// The red, green and blue of each shade of a ramp.
fn shades(ramp: Ramp) -> impl Iterator<Item = u8> {
    (0..SHADES).flat_map(move |shade| {
        let along = f32::from(shade) / f32::from(SHADES) * (ramp.len() - 1) as f32;
        let (from, to) = (ramp[along as usize], ramp[along as usize + 1]);
        (0..3).map(move |channel| {
            let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
            (from + (to - from) * along.fract()).round() as u8
        })
    })
}

/// A logarithmic scale of counts, since weights make some parts thousands of times as dense as others.
struct Exposure {
    /// The count of a typical lit pixel.
    median: f32,
    /// The logarithm that gets the brightest shade.
    brightest: f32,
}

impl Exposure {
    fn new(counts: &[u32]) -> Self {
        let mut lit: Vec<u32> = counts.par_iter().copied().filter(|&it| it > 0).collect();
        let mut percentile = |percent: usize| {
            let rank = lit.len() * percent / 100;
            *lit.select_nth_unstable(rank).1 as f32
        };
        let median = percentile(50);
        // A few pixels beside the attractors may be far denser than all others, so the top 1% are ignored.
        let brightest = (percentile(99) / median).max(1.5).ln_1p();
        Self { median, brightest }
    }

    fn shade(&self, count: u32) -> u8 {
        if count == 0 {
            return 0;
        }
        let share = ((count as f32 / self.median).ln_1p() / self.brightest).min(1.0);
        // Even a single point shows.
        ((0.1 + 0.9 * share.powf(0.75)) * f32::from(SHADES - 1)) as u8
    }
}
