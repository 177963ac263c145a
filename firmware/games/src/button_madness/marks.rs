//! What a tap leaves on the field for a moment: a target's remains and flying debris, or the cross of a miss.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use heapless::Vec;
use palmetto_os::{Canvas, Os, tables::Bitmap};
use serde::{Deserialize, Serialize};

use super::{
    ids::bitmaps,
    rules::{Place, Scene},
    scenery::Scenery,
};

/// The frames for which a hit's debris flies.
const HIT_FRAMES: u8 = 22;
/// The ages at which the first and the second picture of the remains go.
const REMAINS_UNTIL: [u8; 2] = [7, 15];
const MISS_FRAMES: u8 = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    /// The scene whose target was hit, or `None` for a miss.
    scene: Option<Scene>,
    center: Place,
    /// In frames.
    age: u8,
    has_remains: bool,
}

/// The latest marks, from the oldest.
#[derive(Serialize, Deserialize)]
pub(super) struct Marks(Vec<Mark, 4>);

impl Marks {
    pub(super) const NONE: Self = Self(Vec::new());

    /// Adds the mark of a hit on a target of `scene`, or with `None` of a miss.
    pub(super) fn add(&mut self, scene: Option<Scene>, center: Point, os: &mut Os) {
        if self.0.is_full() {
            self.0.remove(0).invalidate(os);
        }
        let mark = Mark {
            scene,
            center: Place(center.x as u8, center.y as u8),
            age: 0,
            has_remains: true,
        };
        mark.invalidate(os);
        let _ = self.0.push(mark); // It is not full: see above.
    }

    /// Clears the field for a new form. Only the debris of the last hit flies on, since its remains could be
    /// taken for a target.
    pub(super) fn leave_form(&mut self) {
        let last = self.0.pop().map(|mark| Mark {
            has_remains: false,
            ..mark
        });
        self.0.clear();
        self.0.extend(last);
    }

    /// Ages the marks by a frame.
    pub(super) fn step(&mut self, os: &mut Os) {
        self.0.retain_mut(|mark| {
            mark.invalidate(os);
            mark.age = mark.age.saturating_add(1);
            mark.invalidate(os);
            mark.age < mark.scene.map_or(MISS_FRAMES, |_| HIT_FRAMES)
        });
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for mark in &self.0 {
            mark.for_each_picture(&mut |picture, area| canvas.bitmap(picture, area.top_left));
        }
    }
}

impl Mark {
    /// Marks one area that covers all the pictures, since drawing each area has a fixed cost.
    fn invalidate(&self, os: &mut Os) {
        let (mut least, mut most) = (self.center.corner(), self.center.corner());
        self.for_each_picture(&mut |_, area| {
            least = least.component_min(area.top_left);
            most = most.component_max(area.top_left + area.size);
        });
        os.invalidate(Rectangle::with_corners(least, most));
    }

    fn for_each_picture(&self, visit: &mut dyn FnMut(&Bitmap, Rectangle)) {
        let mut show = |picture: &Bitmap, offset: Point| {
            let size = Size::new(picture.width.into(), picture.height.into());
            visit(
                picture,
                Rectangle::with_center(self.center.corner() + offset, size),
            );
        };
        let Some(Scenery {
            remains, debris, ..
        }) = self.scene.map(Scenery::of)
        else {
            return show(&bitmaps::MISS, Point::zero());
        };
        let stage = REMAINS_UNTIL.iter().position(|&until| self.age < until);
        if let Some(stage) = stage.filter(|_| self.has_remains) {
            show(remains[stage], Point::zero());
        }
        // The debris starts a little way out, so that it does not cover the remains.
        let (flown, flight) = (i32::from(self.age) + 10, 32);
        let fall = i32::from(debris.fall) * flown / flight;
        for &(right, down) in debris.throws {
            let way = Point::new(right.into(), i32::from(down) + fall);
            show(debris.picture, way * flown / flight);
        }
    }
}
