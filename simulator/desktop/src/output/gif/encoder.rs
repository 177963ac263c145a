//! Encodes pictures as a GIF, storing only what differs from the picture before.

use std::ops::Range;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use gif::{DisposalMethod, Frame, Repeat};
use palmetto_os::Ticks;

const _: () = assert!(Ticks::MILLIS == 10);

/// Browsers stretch a shorter frame to a tenth of a second.
pub(super) const SHORTEST_FRAME: u64 = 2;
const INFALLIBLE: &str =
    "the palette and frames are well formed, and writing to memory cannot fail";

pub(super) struct Encoder {
    encoder: gif::Encoder<Vec<u8>>,
    /// A picture's width, before it is scaled.
    width: usize,
    scale: u16,
    /// The index of the transparent colour, which follows the palette.
    unchanged: u8,
    /// The latest picture.
    picture: Vec<u8>,
    /// The latest picture's frame and its start time. A frame is written once its length is known.
    open: Option<(Frame<'static>, u64)>,
}

impl Encoder {
    /// An encoder for pictures of `size`, which it enlarges by `scale`. The palette has at most 255 colours.
    pub(super) fn new(size: Size, scale: u16, palette: &[Rgb888]) -> Self {
        let unchanged = palette.len() as u8;
        let palette = palette.iter().chain([&Rgb888::BLACK]);
        let palette: Vec<_> = palette.flat_map(|it| [it.r(), it.g(), it.b()]).collect();
        let [width, height] = [size.width, size.height].map(|side| side as u16 * scale);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).expect(INFALLIBLE);
        encoder.set_repeat(Repeat::Infinite).expect(INFALLIBLE);
        Self {
            encoder,
            width: size.width as usize,
            scale,
            unchanged,
            picture: vec![unchanged; (size.width * size.height) as usize],
            open: None,
        }
    }

    /// Shows `picture` from `time` on. It has a palette index for each pixel, row by row.
    pub(super) fn add_picture(&mut self, picture: &[u8], time: u64) {
        if let Some(frame) = self.difference(picture) {
            self.close_frame(time);
            self.open = Some((frame, time));
            self.picture.copy_from_slice(picture);
        }
    }

    pub(super) fn finish(mut self, time: u64) -> Vec<u8> {
        self.close_frame(time);
        self.encoder.into_inner().expect(INFALLIBLE)
    }

    /// The smallest rectangle that holds every changed pixel. Its unchanged pixels are transparent,
    /// which compresses well.
    fn difference(&self, picture: &[u8]) -> Option<Frame<'static>> {
        let (width, height) = (self.width, picture.len() / self.width);
        let change = |x: usize, y: usize| {
            let index = y * width + x;
            (picture[index] != self.picture[index]).then_some(picture[index])
        };
        let row_differs =
            |y: &usize| picture[y * width..][..width] != self.picture[y * width..][..width];
        let changed_rows: Vec<_> = (0..height).filter(row_differs).collect();
        let rows = *changed_rows.first()?..changed_rows.last()? + 1;
        let columns = span(width, |x| {
            changed_rows.iter().any(|&y| change(x, y).is_some())
        })?;
        let scale = usize::from(self.scale);
        let mut pixels = Vec::new();
        for y in rows.clone() {
            let row = columns
                .clone()
                .map(|x| change(x, y).unwrap_or(self.unchanged));
            let row: Vec<_> = row.flat_map(|it| std::iter::repeat_n(it, scale)).collect();
            pixels.extend(row.repeat(scale));
        }
        Some(Frame {
            left: (columns.start * scale) as u16,
            top: (rows.start * scale) as u16,
            ..self.frame(columns.len() * scale, pixels)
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
            next = self.frame(1, vec![self.unchanged]);
        }
    }

    fn frame(&self, width: usize, pixels: Vec<u8>) -> Frame<'static> {
        Frame {
            width: width as u16,
            height: (pixels.len() / width) as u16,
            buffer: pixels.into(),
            dispose: DisposalMethod::Keep,
            transparent: Some(self.unchanged),
            ..Frame::default()
        }
    }
}

/// From the first of `count` columns that has changed to the last.
fn span(count: usize, has_changed: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let first = (0..count).find(|&column| has_changed(column))?;
    let last = (0..count).rfind(|&column| has_changed(column))?;
    Some(first..last + 1)
}
