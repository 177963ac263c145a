//! `palmetto play --gif`: a script's run as a looping GIF.

mod encoder;

use embedded_graphics::{prelude::*, primitives::Circle};
use palmetto_os::{Input, Screen, Ticks};

use encoder::{Encoder, PEN, Picture, SHORTEST_FRAME, SIDE};

/// The pen is shown for at least this many ticks, or a tap would be too brief to see.
const SHORTEST_TOUCH: u64 = 12;
const PEN_RING: u32 = 9;

/// Watches a device's input and time, and takes a picture whenever one is due.
pub(crate) struct Gif {
    encoder: Encoder,
    /// Ticks since the start.
    now: u64,
    focused: bool,
    touch: Option<Touch>,
    has_picture: bool,
    /// Where the pen's ring is in the latest picture, if it has one.
    pictured_pen: Option<Point>,
}

/// The pen's latest stroke.
struct Touch {
    point: Point,
    is_down: bool,
    shown_until: u64,
}

impl Gif {
    /// `scale` is from 1 to 16.
    pub(crate) fn new(scale: u16) -> Self {
        Self {
            encoder: Encoder::new(scale),
            now: 0,
            focused: true,
            touch: None,
            has_picture: false,
            pictured_pen: None,
        }
    }

    pub(crate) fn input(&mut self, input: Input) {
        if let Input::Focus(focused) = input {
            self.focused = focused;
        }
        match (input, &mut self.touch) {
            (Input::PenDown(point), touch) if self.focused => {
                *touch = Some(Touch {
                    point,
                    is_down: true,
                    shown_until: self.now + SHORTEST_TOUCH,
                });
            }
            (Input::PenMove(point), Some(touch)) if touch.is_down => touch.point = point,
            (Input::PenUp | Input::Focus(false), Some(touch)) => touch.is_down = false,
            _ => {}
        }
    }

    /// Notes that the device shows `screen` for the next `ticks`.
    pub(crate) fn pass(&mut self, screen: &mut Screen, ticks: Ticks) {
        let end = self.now + u64::from(ticks.0);
        let ring_ends = self.touch.as_ref().map(|touch| touch.shown_until);
        let ring_ends = ring_ends.filter(|&time| time > self.now);
        for time in [self.now].into_iter().chain(ring_ends) {
            let time = time.next_multiple_of(SHORTEST_FRAME);
            if time < end {
                self.take_picture(screen, time);
            }
        }
        self.now = end;
    }

    /// The bytes of the GIF file, whose last frame is `screen`.
    pub(crate) fn finish(mut self, screen: &mut Screen) -> Vec<u8> {
        self.take_picture(screen, self.now.next_multiple_of(SHORTEST_FRAME));
        self.encoder.finish(self.now)
    }

    fn take_picture(&mut self, screen: &mut Screen, time: u64) {
        let is_shown = |touch: &&Touch| touch.is_down || time < touch.shown_until;
        let pen = self.touch.as_ref().filter(is_shown).map(|it| it.point);
        let redrawn = screen.take_changes().next().is_some();
        if !self.has_picture || self.pictured_pen != pen || redrawn {
            (self.has_picture, self.pictured_pen) = (true, pen);
            self.encoder.add_picture(picture(screen, pen), time);
        }
    }
}

/// The screen, with a ring around the pen.
fn picture(screen: &Screen, pen: Option<Point>) -> Picture {
    let mut picture: Picture = screen.grays().map(|gray| gray / 85).collect();
    let bounds = screen.bounding_box();
    let in_reach = bounds.offset(PEN_RING.cast_signed());
    if let Some(pen) = pen.filter(|&pen| in_reach.contains(pen)) {
        let disc = Circle::with_center(pen, PEN_RING);
        let hole = disc.offset(-2);
        for point in disc.points() {
            if bounds.contains(point) && (point == pen || !hole.contains(point)) {
                picture[point.y as usize * SIDE + point.x as usize] = PEN;
            }
        }
    }
    picture
}
