//! The line that tells the player what to do. It finds a row where it covers nothing that matters.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Lettering, Screen, Template, fonts, gray, tables::Text};

use super::{FIELD_TOP, shapes};
use crate::attractor::rules::Spot;

const HEIGHT: i32 = 13;
/// How far it keeps from the middle of an attractor.
const CLEARANCE: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Notice {
    text: &'static Text<'static>,
    /// What stands for `^1`.
    seconds: u8,
    is_alarm: bool,
}

impl Notice {
    pub(super) const fn hint(text: &'static Text<'static>) -> Self {
        Self {
            text,
            seconds: 0,
            is_alarm: false,
        }
    }

    pub(super) const fn alarm(text: &'static Text<'static>, seconds: u8) -> Self {
        Self {
            text,
            seconds,
            is_alarm: true,
        }
    }

    pub(super) fn width(self) -> i32 {
        Lettering::new(&fonts::STANDARD)
            .width(Template::new(*self.text, &[&u32::from(self.seconds)]))
            + 5
    }

    pub(super) fn draw(self, area: Rectangle, canvas: &mut Canvas) {
        if !canvas.touches(area) {
            return;
        }
        let (ink, ground) = if self.is_alarm {
            (gray::WHITE, gray::BLACK)
        } else {
            (gray::BLACK, gray::LIGHT)
        };
        shapes::plate(canvas, area, ground);
        canvas.text(
            Template::new(*self.text, &[&u32::from(self.seconds)]),
            area.top_left + Point::new(3, 1),
            Lettering::new(&fonts::STANDARD).gray(ink),
        );
    }
}

/// Where a notice of this width goes: at the foot of the field, which ends above the row `end`, or
/// else as high as it can while clear of `obstacles`.
pub(super) fn area(width: i32, end: i32, obstacles: &[Spot]) -> Rectangle {
    let (left, foot) = ((Screen::SIDE - width) / 2, end - HEIGHT);
    let is_near = |at: u8, start, length| {
        (start - CLEARANCE..start + length + CLEARANCE).contains(&at.into())
    };
    let is_clear = |top| {
        !obstacles
            .iter()
            .any(|it| is_near(it.x, left, width) && is_near(it.y, top, HEIGHT))
    };
    let mut top = foot;
    if !is_clear(foot) {
        top = FIELD_TOP + 1;
        while top < foot && !is_clear(top) {
            top += 4;
        }
    }
    Rectangle::new(
        Point::new(left, top.min(foot)),
        Size::new(width as u32, HEIGHT as u32),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attractor::ids::strings::*;

    #[test]
    fn every_notice_leaves_the_corners_in_view() {
        let hints = [
            &SEED_HINT,
            &PLACE_HINT,
            &BUTTONS_HINT,
            &SPREAD_HINT,
            &AVOID_HINT,
            &TURN_HINT,
            &WEIGHT_HINT,
        ];
        for text in
            hints
                .into_iter()
                .chain([&DRAIN_NOTICE, &SPEED_UP_NOTICE, &WAIT_NOTICE, &MOVE_NOTICE])
        {
            let width = Notice::alarm(text, 60).width();
            assert!(width <= 136, "{text} takes {width}");
        }
    }

    #[test]
    fn a_notice_leaves_the_foot_only_for_what_it_would_cover() {
        let top = |obstacles: &[Spot]| area(100, 160, obstacles).top_left.y;
        assert_eq!(top(&[Spot::new(3, 156), Spot::new(80, 140)]), 147);
        assert_eq!(top(&[Spot::new(80, 150)]), 16);
        assert_eq!(top(&[Spot::new(80, 150), Spot::new(80, 20)]), 28);
    }
}
