//! A GIF of the screen alone, with a ring around the pen.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Circle};
use palmetto_os::Screen;

use super::{
    Film, Shot,
    encoder::{Encoder, SHORTEST_FRAME},
};
use crate::output::tints;

const SIDE: u32 = Screen::SIDE.unsigned_abs();
/// The palette has the four tints, and then the pen's colour.
const PEN: u8 = 4;
const PEN_COLOR: Rgb888 = Rgb888::new(0xe0, 0x4a, 0x2f);
const PEN_RING: u32 = 9;

pub(super) struct ScreenFilm(Encoder);

impl ScreenFilm {
    pub(super) fn new(scale: u16) -> Self {
        let palette = [&tints::USUAL[..], &[PEN_COLOR]].concat();
        Self(Encoder::new(Size::new_equal(SIDE), scale, &palette))
    }
}

impl Film for ScreenFilm {
    fn period(&self) -> u64 {
        SHORTEST_FRAME
    }

    fn add(&mut self, Shot { scene, pen }: &Shot, time: u64) {
        let mut picture: Vec<_> = scene.screen.grays().map(|gray| gray / 85).collect();
        let bounds = scene.screen.bounding_box();
        let in_reach = bounds.offset(PEN_RING.cast_signed());
        if let Some(pen) = pen.filter(|&pen| in_reach.contains(pen)) {
            let disc = Circle::with_center(pen, PEN_RING);
            let hole = disc.offset(-2);
            for point in disc.points() {
                if bounds.contains(point) && (point == pen || !hole.contains(point)) {
                    picture[(point.y * Screen::SIDE + point.x) as usize] = PEN;
                }
            }
        }
        self.0.add_picture(&picture, time);
    }

    fn finish(self: Box<Self>, end: u64) -> Vec<u8> {
        self.0.finish(end)
    }
}
