//! Encodes pictures as a GIF, storing only what differs from the picture before.
//!
//! Times are in ticks, which are also a GIF's unit: hundredths of a second.

use embedded_graphics::pixelcolor::RgbColor;
use gif::{DisposalMethod, Frame, Repeat};
use palmetto_os::{Screen, Ticks};

use crate::output::tints;

const _: () = assert!(Ticks::MILLIS == 10);

pub(super) const SIDE: usize = Screen::SIDE as usize;
/// Browsers stretch a shorter frame to a tenth of a second.
pub(super) const SHORTEST_FRAME: u64 = 2;
/// The palette has the four tints, then `PEN` and `UNCHANGED`.
pub(super) const PEN: u8 = 4;
const UNCHANGED: u8 = 5;
const PEN_COLOR: [u8; 3] = [0xe0, 0x4a, 0x2f];
const INFALLIBLE: &str =
    "the palette and frames are well formed, and writing to memory cannot fail";

/// A palette index for each pixel of the screen, row by row.
pub(super) type Picture = Vec<u8>;

pub(super) struct Encoder {
    encoder: gif::Encoder<Vec<u8>>,
    scale: u16,
    /// The latest picture.
    picture: Picture,
    /// The latest picture's frame and its start time. A frame is written once its length is known.
    open: Option<(Frame<'static>, u64)>,
}

impl Encoder {
    pub(super) fn new(scale: u16) -> Self {
        let tints = tints::USUAL.map(|tint| [tint.r(), tint.g(), tint.b()]);
        let palette = [tints.as_flattened(), &PEN_COLOR, &[0; 3]].concat();
        let side = SIDE as u16 * scale;
        let mut encoder = gif::Encoder::new(Vec::new(), side, side, &palette).expect(INFALLIBLE);
        encoder.set_repeat(Repeat::Infinite).expect(INFALLIBLE);
        Self {
            encoder,
            scale,
            picture: vec![UNCHANGED; SIDE * SIDE],
            open: None,
        }
    }

    /// Shows `picture` from `time` on.
    pub(super) fn add_picture(&mut self, picture: Picture, time: u64) {
        if let Some(frame) = self.difference(&picture) {
            self.close_frame(time);
            self.open = Some((frame, time));
            self.picture = picture;
        }
    }

    pub(super) fn finish(mut self, time: u64) -> Vec<u8> {
        self.close_frame(time);
        self.encoder.into_inner().expect(INFALLIBLE)
    }

    /// The smallest rectangle that holds every changed pixel. Its unchanged pixels are transparent,
    /// which compresses well.
    fn difference(&self, picture: &Picture) -> Option<Frame<'static>> {
        let change = |x: usize, y: usize| {
            let index = y * SIDE + x;
            (picture[index] != self.picture[index]).then_some(picture[index])
        };
        let rows = span(|y| picture[y * SIDE..][..SIDE] != self.picture[y * SIDE..][..SIDE])?;
        let columns = span(|x| rows.clone().any(|y| change(x, y).is_some()))?;
        let scale = usize::from(self.scale);
        let mut pixels = Vec::new();
        for y in rows.clone() {
            let row = columns.clone().map(|x| change(x, y).unwrap_or(UNCHANGED));
            let row: Vec<_> = row.flat_map(|it| std::iter::repeat_n(it, scale)).collect();
            pixels.extend(row.repeat(scale));
        }
        Some(Frame {
            left: (columns.start * scale) as u16,
            top: (rows.start * scale) as u16,
            ..frame(columns.len() * scale, pixels)
        })
    }

    fn close_frame(&mut self, end: u64) {
        let Some((mut next, start)) = self.open.take() else {
            return;
        };
        let mut remaining = end.saturating_sub(start).max(SHORTEST_FRAME);
        while remaining > 0 {
            // A frame lasts at most 11 minutes. Empty frames make up the rest, and none is below `SHORTEST_FRAME`.
            next.delay = u16::try_from(remaining).unwrap_or(u16::MAX - SHORTEST_FRAME as u16);
            remaining -= u64::from(next.delay);
            self.encoder.write_frame(&next).expect(INFALLIBLE);
            next = frame(1, vec![UNCHANGED]);
        }
    }
}

/// From the first row or column that has changed to the last.
fn span(has_changed: impl Fn(usize) -> bool) -> Option<std::ops::Range<usize>> {
    let first = (0..SIDE).find(|&line| has_changed(line))?;
    let last = (0..SIDE).rfind(|&line| has_changed(line))?;
    Some(first..last + 1)
}

fn frame(width: usize, pixels: Vec<u8>) -> Frame<'static> {
    Frame {
        width: width as u16,
        height: (pixels.len() / width) as u16,
        buffer: pixels.into(),
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        ..Frame::default()
    }
}
