//! Chooses a GIF's colours for a picture that has too many.

use std::collections::HashMap;

use color_quant::NeuQuant;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

/// A GIF has 256 colours, of which the encoder takes one.
const SIZE: usize = 255;
/// How many pixels are enough to choose the colours from.
const SAMPLES: usize = 100_000;

type Rgba = [u8; 4];

pub(super) struct Palette {
    pub(super) colors: Vec<Rgb888>,
    quantizer: NeuQuant,
    /// The index of each colour that has been asked for, and of the exact colours.
    indices: HashMap<Rgba, u8>,
}

impl Palette {
    /// A palette with the `exact` colours, and others that suit the pixels of `rgba`.
    pub(super) fn new(exact: &[Rgb888], rgba: &[u8]) -> Self {
        let chosen = SIZE - exact.len();
        let opaque = exact.iter().map(|it| [it.r(), it.g(), it.b(), u8::MAX]);
        let indices: HashMap<_, _> = opaque.zip(chosen as u8..).collect();
        // A flat area needs only one colour, however large it is.
        let mut pixels: Vec<Rgba> = rgba.as_chunks().0.into();
        pixels.dedup();
        // A vivid colour is rare on a gray case, and would otherwise get too few shades.
        let is_vivid = |[red, green, _, _]: &&Rgba| red.abs_diff(*green) > 40;
        let vivid: Vec<_> = pixels.iter().filter(is_vivid).copied().collect();
        pixels.extend(vivid.repeat(8));
        let stride = (pixels.len() / SAMPLES).clamp(1, 30) as i32;
        let quantizer = NeuQuant::new(stride, chosen, pixels.as_flattened());
        let colors = quantizer.color_map_rgb();
        let colors = colors.as_chunks().0.iter();
        let colors = colors.map(|&[r, g, b]| Rgb888::new(r, g, b));
        Self {
            colors: colors.chain(exact.iter().copied()).collect(),
            quantizer,
            indices,
        }
    }

    /// Sets each of `indices` to the colour that is nearest to its pixel in `rgba`.
    pub(super) fn convert(&mut self, rgba: &[u8], indices: &mut [u8]) {
        let mut start = 0;
        for run in rgba.as_chunks().0.chunk_by(Rgba::eq) {
            let nearest = || self.quantizer.index_of(&run[0]) as u8;
            let index = *self.indices.entry(run[0]).or_insert_with(nearest);
            indices[start..][..run.len()].fill(index);
            start += run.len();
        }
    }
}
