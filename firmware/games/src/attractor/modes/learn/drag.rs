//! Moving the attractors of the lesson's last page, with the pen or with the arrows.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Event, Key, Os};

use super::{PICTURE, walk::Walk};
use crate::attractor::{
    field::pointer::direction,
    geometry::{screen::ScreenPos, space::FineWorldPos},
    ids,
};

/// How far an arrow moves an attractor, as it is pressed and in each frame while it is held.
const STEP: i32 = 2;
/// An attractor stays this far inside the picture, so that it shows whole.
const MARGIN: i32 = 4;

pub(super) struct Drag {
    /// The attractor that is held, or that was held last.
    corner: usize,
    holder: Option<Holder>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Pen,
    Arrows,
}

impl Drag {
    /// The first Grab takes the attractor after the last, which is the top.
    pub(super) const NEW: Self = Self {
        corner: 2,
        holder: None,
    };

    pub(super) fn held(&self) -> Option<usize> {
        self.holder.map(|_| self.corner)
    }

    pub(super) fn is_by_arrows(&self) -> bool {
        self.holder == Some(Holder::Arrows)
    }

    /// Returns whether the event was for the drag.
    pub(super) fn handle(&mut self, event: Event, walk: &mut Walk, os: &mut Os) -> bool {
        match (event, self.holder) {
            (Event::Selected(ids::JUMP_BUTTON), _) => {
                self.corner = (self.corner + 1) % 3;
                self.hold(Some(Holder::Arrows), os);
                self.move_to(walk.corners()[self.corner].point(), walk);
            }
            // The pen takes the nearest attractor however far that is, so a finger cannot miss.
            (Event::PenDown(_, pen), _) if PICTURE.contains(pen) => {
                let distances = walk
                    .corners()
                    .map(|it| it.distance_squared(ScreenPos::nearest(pen)));
                self.corner = (0..3).min_by_key(|&corner| distances[corner]).unwrap_or(0);
                self.hold(Some(Holder::Pen), os);
                self.move_to(pen, walk);
            }
            (Event::PenMove(_, pen), Some(Holder::Pen)) => self.move_to(pen, walk),
            (Event::KeyDown(_), Some(Holder::Arrows)) => self.steer(walk, os),
            (Event::PenUp(..) | Event::KeyUp(Key::Action) | Event::Paused, Some(_)) => {
                self.hold(None, os)
            }
            _ => return false,
        }
        true
    }

    /// Moves the held attractor a step in the direction of the arrows that are down.
    pub(super) fn steer(&self, walk: &mut Walk, os: &Os) {
        self.move_to(
            walk.corners()[self.corner].point() + direction(os) * STEP,
            walk,
        );
    }

    /// Whether an arrow is keeping the attractor moving.
    pub(super) fn is_steered(&self, os: &Os) -> bool {
        self.is_by_arrows() && direction(os) != Point::zero()
    }

    pub(super) fn let_go(&mut self, os: &mut Os) {
        self.hold(None, os);
    }

    fn hold(&mut self, holder: Option<Holder>, os: &mut Os) {
        self.holder = holder;
        os.capture_keys(self.is_by_arrows());
    }

    fn move_to(&self, to: Point, walk: &mut Walk) {
        let Rectangle { top_left, size } = PICTURE.offset(-MARGIN);
        let to = ScreenPos::nearest(to.component_max(top_left).component_min(top_left + size));
        walk.place(self.corner, FineWorldPos::from(to).rounded());
    }
}
