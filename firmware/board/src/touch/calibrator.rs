//! The calibration screen: three targets, then a fourth to confirm that the result is good.

use core::cell::Cell;

use embedded_graphics::prelude::*;
use palmetto_os::{App, Canvas, Device, Event, Manifest, Os, Setting, tables::ObjectId};

use super::{
    Raw,
    calibration::{Calibration, TARGETS},
};
use crate::ids;

/// It lies outside the targets' triangle, where a careless tap shows most.
const CONFIRMATION: Point = Point::new(128, 120);
const TOLERANCE: i32 = 6;
/// The three readings as little-endian x and y, or nothing if calibration was skipped.
const READINGS: Setting = Setting(1);

/// How the raw reading gets past the os, whose events carry only pixels.
#[derive(Default)]
pub(crate) struct SharedReading {
    wanted: Cell<bool>,
    raw: Cell<Raw>,
}

impl SharedReading {
    pub(super) fn is_wanted(&self) -> bool {
        self.wanted.get()
    }

    pub(super) fn set(&self, raw: Raw) {
        self.raw.set(raw);
    }
}

pub(crate) struct Calibrator<'a> {
    shared: &'a SharedReading,
    readings: [Raw; TARGETS.len()],
    /// How many of them have been taken.
    taken: usize,
}

impl<'a> Calibrator<'a> {
    pub(crate) const MANIFEST: Manifest<'static> =
        Manifest::new("calibration", &ids::RESOURCES).unlisted();
    /// Any point on the screen's one gadget.
    pub(super) const PAD: Point = Point::new(80, 80);

    pub(crate) fn new(shared: &'a SharedReading) -> Self {
        Self {
            shared,
            readings: Default::default(),
            taken: 0,
        }
    }

    /// Whether the user has ever finished or skipped calibration.
    pub(crate) fn has_been_offered(device: &Device) -> bool {
        device.setting(Self::MANIFEST.name(), READINGS).is_some()
    }

    pub(super) fn saved(device: &Device) -> Option<Calibration> {
        let bytes: [u8; 12] = device
            .setting(Self::MANIFEST.name(), READINGS)?
            .try_into()
            .ok()?;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]) & 0xFFF;
        Calibration::new([0, 4, 8].map(|at| Raw {
            x: word(at),
            y: word(at + 2),
        }))
    }

    fn tap(&mut self, raw: Raw, os: &mut Os) {
        if let Some(reading) = self.readings.get_mut(self.taken) {
            *reading = raw;
            self.taken += 1;
            let confirming = self.taken == TARGETS.len();
            os.set_text(
                ids::PROMPT,
                if confirming {
                    ids::strings::CONFIRM
                } else {
                    ids::strings::NEXT
                },
            );
        } else if self.is_confirmed_by(raw) {
            let words = self
                .readings
                .map(|raw| [raw.x, raw.y].map(u16::to_le_bytes));
            os.set_setting(READINGS, words.as_flattened().as_flattened());
            os.launch("launcher");
        } else {
            self.taken = 0;
            os.set_text(ids::PROMPT, ids::strings::AGAIN);
        }
        os.invalidate_gadget(ids::PAD);
    }

    fn is_confirmed_by(&self, raw: Raw) -> bool {
        let miss = Calibration::new(self.readings).map(|it| (it.pixel(raw) - CONFIRMATION).abs());
        miss.is_some_and(|miss| miss.x.max(miss.y) <= TOLERANCE)
    }
}

impl App for Calibrator<'_> {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Opened => {
                self.taken = 0;
                os.open(ids::CALIBRATION_FORM);
                os.capture_keys(true);
            }
            Event::Resumed => self.shared.wanted.set(true),
            Event::Paused => {
                self.shared.wanted.set(false);
                if os.setting(READINGS).is_none() {
                    os.set_setting(READINGS, &[]);
                }
            }
            Event::PenUp(..) => self.tap(self.shared.raw.get(), os),
            Event::KeyDown(_) => {
                os.launch("launcher");
            }
            _ => {}
        }
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Os) {
        let (center, target) = (
            TARGETS.get(self.taken).unwrap_or(&CONFIRMATION),
            &ids::bitmaps::TARGET,
        );
        canvas.bitmap(
            target,
            *center - Size::new(target.width.into(), target.height.into()) / 2,
        );
    }
}
