//! A device's run as a looping GIF, of its screen or of the whole handheld.
//!
//! Times are in ticks, which are also a GIF's unit: hundredths of a second.

mod encoder;
mod handheld;
mod palette;
mod screen;
mod stylus;

use embedded_graphics::prelude::*;
use palmetto_os::{Input, Screen, Ticks, silkscreen::Marks};

use crate::{
    handheld::{AppIcons, Scene, Touches},
    output::tints,
};
use handheld::HandheldFilm;
use screen::ScreenFilm;

/// Watches a device's input and time, and takes a shot whenever one is due.
pub(crate) struct Gif {
    film: Box<dyn Film>,
    /// Ticks since the start.
    now: u64,
    touches: Touches,
    latest: Option<Shot>,
}

/// What there is to see at one time.
#[derive(Clone, PartialEq)]
struct Shot {
    scene: Scene,
    pen: Option<Point>,
}

/// Turns shots into the frames of a GIF.
trait Film {
    /// The time between frames. Every shot's time is a multiple of it.
    fn period(&self) -> u64;

    /// Shows `shot` from `time` on.
    fn add(&mut self, shot: &Shot, time: u64);

    /// The bytes of the file, which lasts until `end`.
    fn finish(self: Box<Self>, end: u64) -> Vec<u8>;
}

impl Gif {
    /// A GIF of the screen alone. `scale` is from 1 to 16.
    pub(crate) fn of_screen(scale: u16) -> Self {
        Self::new(Box::new(ScreenFilm::new(scale)))
    }

    /// A GIF of the whole handheld. `scale` is from 1 to 16.
    pub(crate) fn of_handheld(scale: u16, icons: &AppIcons) -> Self {
        Self::new(Box::new(HandheldFilm::new(scale.into(), icons)))
    }

    fn new(film: Box<dyn Film>) -> Self {
        Self {
            film,
            now: 0,
            touches: Touches::default(),
            latest: None,
        }
    }

    pub(crate) fn input(&mut self, input: Input) {
        self.touches.follow(input, self.now);
    }

    /// Notes that the device shows `screen` and `marks` for the next `ticks`.
    pub(crate) fn pass(&mut self, screen: &Screen, marks: &Marks, ticks: Ticks) {
        let (end, period) = (self.now + u64::from(ticks.0), self.film.period());
        let due = |time: u64| Some(time.next_multiple_of(period)).filter(|&time| time < end);
        let mut next = due(self.now);
        while let Some(time) = next {
            self.shoot(screen, marks, time);
            next = self.touches.next_end(time).and_then(due);
        }
        self.now = end;
    }

    /// The bytes of the GIF file, whose last frame has `screen` and `marks`.
    pub(crate) fn finish(mut self, screen: &Screen, marks: &Marks) -> Vec<u8> {
        self.shoot(screen, marks, self.now.next_multiple_of(self.film.period()));
        self.film.finish(self.now)
    }

    fn shoot(&mut self, screen: &Screen, marks: &Marks, time: u64) {
        let scene = Scene {
            screen: screen.clone(),
            tints: tints::USUAL,
            marks: marks.clone(),
            held: self.touches.buttons_at(time),
        };
        let pen = self.touches.pen_at(time);
        let shot = Shot { scene, pen };
        if self.latest.as_ref() != Some(&shot) {
            self.film.add(&shot, time);
            self.latest = Some(shot);
        }
    }
}
