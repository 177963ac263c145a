//! The backdrop and the bird of each place, and the wipe from one backdrop to the next.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{
    Canvas, Os, Ticks,
    tables::{Bitmap, Text},
};

use super::{
    acts::{Act, Place},
    ids::{bitmaps, strings},
    tuning::{FIELD_WIDTH, FLOOR, SKY_TOP},
};

/// A backdrop's bottom row is the floor.
const HEIGHT: u32 = (FLOOR + 1 - SKY_TOP) as u32;

/// How a place looks.
pub(super) struct Look {
    pub(super) name: Text<'static>,
    backdrop: &'static Bitmap<'static>,
    /// The bird with its wings up, with its wings down, and throwing.
    pub(super) bird: [&'static Bitmap<'static>; 3],
}

impl Look {
    pub(super) fn of(place: Place) -> Self {
        use bitmaps::*;
        let (name, backdrop, bird) = match place {
            Place::Farm => (strings::FARM_NAME, &FARM, [&HEN_UP, &HEN_DOWN, &HEN_THROW]),
            Place::Pond => (
                strings::POND_NAME,
                &POND,
                [&DUCK_UP, &DUCK_DOWN, &DUCK_THROW],
            ),
            Place::Seaside => (
                strings::SEASIDE_NAME,
                &SEASIDE,
                [&GULL_UP, &GULL_DOWN, &GULL_THROW],
            ),
            Place::Woods => (
                strings::WOODS_NAME,
                &WOODS,
                [&OWL_UP, &OWL_DOWN, &OWL_THROW],
            ),
            Place::Snow => (
                strings::SNOW_NAME,
                &SNOW,
                [&PENGUIN_UP, &PENGUIN_DOWN, &PENGUIN_THROW],
            ),
            Place::Moon => (
                strings::MOON_NAME,
                &MOON,
                [&ASTRO_UP, &ASTRO_DOWN, &ASTRO_THROW],
            ),
        };
        Self {
            name,
            backdrop,
            bird,
        }
    }
}

/// The backdrop at one moment. A new one comes down over the old one a row each tick, because
/// repainting it all at once would stall the eggs on a slow display.
#[derive(Clone, Copy)]
pub(super) struct Scenery {
    old: Place,
    new: Place,
    /// How many rows of the new backdrop show.
    rows: u32,
}

impl Scenery {
    pub(super) fn at(time: Ticks) -> Self {
        let act = Act::at(time);
        let old = Act::at(Ticks(act.start().0.saturating_sub(1))).place();
        let rows = match old == act.place() {
            true => HEIGHT,
            false => (time.0 - act.start().0).min(HEIGHT),
        };
        Self {
            old,
            new: act.place(),
            rows,
        }
    }

    /// The place that shows in row `y` of the screen.
    pub(super) fn place_at(&self, y: i32) -> Place {
        match y < SKY_TOP + self.rows as i32 {
            true => self.new,
            false => self.old,
        }
    }

    pub(super) fn change_to(&mut self, later: Self, os: &mut Os) {
        let shown = if later.new == self.new { self.rows } else { 0 };
        if later.rows > shown {
            os.invalidate(Rectangle::new(
                Point::new(0, SKY_TOP + shown as i32),
                Size::new(FIELD_WIDTH as u32, later.rows - shown),
            ));
        }
        *self = later;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let corner = Point::new(0, SKY_TOP);
        if self.rows < HEIGHT {
            canvas.bitmap(Look::of(self.old).backdrop, corner);
        }
        let Bitmap { width, pixels, .. } = *Look::of(self.new).backdrop;
        canvas.bitmap(&Bitmap::new(width, self.rows as u16, pixels), corner);
    }
}
