//! The lesson's pages: what each says and shows.

use palmetto_os::tables::Text;

use crate::attractor::ids::strings::*;

/// The picture above a page's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scene {
    /// One point, which jumps when asked to.
    Steps,
    /// One point, which jumps when asked to. The page's text has the numbers of its last jump.
    Midpoint,
    /// One point, which jumps by itself.
    Walk,
    /// Many points that start all over the triangle. Each makes `jumps` jumps, until the Jump button
    /// changes that number. With `to_top`, every jump goes toward the top attractor.
    Crowd { jumps: u8, to_top: bool },
    /// Each of the fractal's three copies in turn grows into the whole.
    Zoom,
    /// A line, a square and the fractal, each cut into smaller copies of itself.
    Copies,
    /// Those three shapes with their powers of 2, and guesses at the fractal's.
    Dimension,
    /// One point, which jumps by itself around a pitfall in the middle hole.
    Trap,
    /// A pitfall outside the holes, and attractors that the player can move.
    Drag,
}

impl Scene {
    /// The label of the button that works the scene.
    pub(super) fn action(self) -> Text<'static> {
        match self {
            Self::Zoom => ZOOM_ACTION,
            Self::Copies => HALVE_ACTION,
            Self::Dimension => GUESS_ACTION,
            Self::Drag => GRAB_ACTION,
            _ => JUMP_ACTION,
        }
    }
}

pub(super) struct Page {
    pub(super) title: Text<'static>,
    pub(super) text: Text<'static>,
    pub(super) scene: Scene,
}

pub(super) static PAGES: [Page; 11] = [
    page(JUMP_TITLE, JUMP_LESSON, Scene::Steps),
    page(MIDPOINT_TITLE, MIDPOINT_LESSON, Scene::Midpoint),
    page(SHAPE_TITLE, SHAPE_LESSON, Scene::Walk),
    page(COPY_TITLE, COPY_LESSON, crowd(0, true)),
    page(HOLE_TITLE, HOLE_LESSON, crowd(1, false)),
    page(FRACTAL_TITLE, FRACTAL_LESSON, crowd(2, false)),
    page(ZOOM_TITLE, ZOOM_LESSON, Scene::Zoom),
    page(COPIES_TITLE, COPIES_LESSON, Scene::Copies),
    page(DIMENSION_TITLE, DIMENSION_LESSON, Scene::Dimension),
    page(SAFE_TITLE, SAFE_LESSON, Scene::Trap),
    page(DRAG_TITLE, DRAG_LESSON, Scene::Drag),
];

const fn page(title: Text<'static>, text: Text<'static>, scene: Scene) -> Page {
    Page { title, text, scene }
}

const fn crowd(jumps: u8, to_top: bool) -> Scene {
    Scene::Crowd { jumps, to_top }
}
