//! The lesson's pages: what each says and shows.

use palmetto_os::tables::Text;

use crate::attractor::{
    geometry::{screen::ScreenPos, space::WorldPos},
    ids::strings,
    rules::chaos::Target,
};

/// The animation above a page's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scene {
    /// One point, which jumps when asked to.
    Steps,
    /// One point, which jumps by itself.
    Walk,
    /// One point, which jumps by itself and can hit [`PITFALL`].
    Pitfall,
    /// Many points that start all over [`TRIANGLE`]. Each makes `jumps` jumps, until the Jump button
    /// changes that number. With `to_top`, every jump goes toward the top attractor.
    Crowd { jumps: u8, to_top: bool },
}

pub(super) struct Page {
    pub(super) text: Text<'static>,
    pub(super) scene: Scene,
    pub(super) targets: &'static [Target; 3],
}

pub(super) static PAGES: [Page; 7] = [
    page(strings::JUMP_LESSON, Scene::Steps),
    page(strings::SHAPE_LESSON, Scene::Walk),
    page(strings::COPY_LESSON, crowd(0, true)),
    page(strings::HOLE_LESSON, crowd(1, false)),
    page(strings::FRACTAL_LESSON, crowd(2, false)),
    page(strings::SAFE_LESSON, Scene::Pitfall),
    Page {
        targets: &[TRIANGLE[0], TRIANGLE[1], target(-72, -40)],
        ..page(strings::DRAG_LESSON, Scene::Pitfall)
    },
];

/// The height of [`TRIANGLE`].
pub(super) const HEIGHT: i32 = 80;
/// The lesson's attractors: top, right and left.
pub(super) const TRIANGLE: [Target; 3] = [target(0, -64), target(56, 16), target(-56, 16)];

/// A pitfall that just fits in the middle hole of [`TRIANGLE`]'s fractal.
pub(super) const PITFALL: [ScreenPos; 5] = [
    ScreenPos::new(67, 72),
    ScreenPos::new(78, 66),
    ScreenPos::new(92, 70),
    ScreenPos::new(89, 85),
    ScreenPos::new(73, 86),
];
pub(super) const PITFALL_CENTER: ScreenPos = ScreenPos::new(80, 76);

const fn page(text: Text<'static>, scene: Scene) -> Page {
    Page {
        text,
        scene,
        targets: &TRIANGLE,
    }
}

const fn crowd(jumps: u8, to_top: bool) -> Scene {
    Scene::Crowd { jumps, to_top }
}

const fn target(x: i8, y: i8) -> Target {
    Target {
        at: WorldPos::new(x, y, 0),
        weight: 1,
    }
}
