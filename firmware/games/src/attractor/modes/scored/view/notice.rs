//! The notice: a line of text that tells the player what to do. It goes in a row where it hides no
//! attractor, no pitfall's centre and not the pen.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Screen, Template, TextStyle, Ticks, fonts, gray, tables::Text};

use super::{FIELD_TOP, View};
use crate::attractor::{
    field::{
        pointer::{Pointer, STRIP},
        shapes,
    },
    geometry::{screen::ScreenPos, space::WorldPos},
    ids::strings,
    rules::{Intent, Round, options::Options, tuning::SECOND},
};

const HEIGHT: i32 = 13;
/// How far the notice keeps from the centre of anything that it avoids.
const CLEARANCE: i32 = 6;
/// For this long after the start of a game with weights, a new player is told how to set them.
const WEIGHT_HINT_TIME: Ticks = Ticks::from_seconds(10);
/// If the box around three attractors has this many square pixels, a fourth attractor can make a large
/// enough solid.
const WELL_SPREAD: i32 = 9000;

impl View {
    pub(super) fn choose_notice(&self, round: &Round, pointer: &Pointer) -> Option<Notice> {
        let (wait, placed) = (round.allowance.wait(), round.attractors.iter().count());
        let is_placing = matches!(self.intent(round), Intent::Place(..));
        let has_pitfalls = !round.hazards.pitfalls.is_empty();
        Some(if round.awaits_seed_point() {
            Notice::hint(&strings::SEED_HINT)
        } else if self.feedback.first_hit > 0 {
            Notice::alarm(&strings::HIT_NOTICE, 0)
        } else if wait > 0 && (self.feedback.refusal > 0 || is_placing || round.is_small()) {
            Notice::alarm(
                &strings::WAIT_NOTICE,
                (wait - 1).div_ceil(SECOND).max(1) as u8,
            )
        } else if self.feedback.speed_up > 0 {
            Notice::alarm(&strings::SPEED_UP_NOTICE, 0)
        } else if placed < 3 {
            Notice::hint(match pointer.crosshair {
                Some(_) => &strings::BUTTONS_HINT,
                None => &strings::PLACE_HINT,
            })
        } else if round.is_small() {
            let on_depth = round.is_3d().then(|| self.advice_on_depth(round));
            match (on_depth.flatten(), round.is_draining()) {
                (Some(advice), true) => Notice::alarm(advice, 0),
                (Some(advice), false) => Notice::hint(advice),
                (None, true) => Notice::alarm(&strings::DRAIN_NOTICE, 0),
                (None, false) => Notice::hint(&strings::SPREAD_HINT),
            }
        } else if self.feedback.earned_move > 0 && round.has_move() {
            Notice::hint(&strings::MOVE_NOTICE)
        } else if self.feedback.is_novice && has_pitfalls {
            Notice::hint(&strings::AVOID_HINT)
        } else if self.feedback.is_novice
            && round.options.has(Options::WEIGHTS)
            && round.time < WEIGHT_HINT_TIME
        {
            Notice::hint(&strings::WEIGHT_HINT)
        } else {
            return None;
        })
    }

    /// The hint for a 3D hull that is too small only because it is flat. A new attractor adds depth
    /// only while the others' plane is seen edge on, so the hint says to turn first, and then to add.
    fn advice_on_depth(&self, round: &Round) -> Option<&'static Text<'static>> {
        let spread = |measure: &dyn Fn(WorldPos) -> i32| {
            let measures = || {
                round
                    .attractors
                    .iter()
                    .map(|(target, _)| measure(target.at))
            };
            measures().max().unwrap_or(0) - measures().min().unwrap_or(0)
        };
        let width = spread(&|at| self.turn.project(at).x.into());
        let depth = spread(&|at| self.turn.depth(at));
        (width.max(depth) * spread(&|at| at.y.into()) >= WELL_SPREAD).then_some(
            if 3 * width <= depth {
                &strings::ADD_HINT
            } else {
                &strings::TURN_HINT
            },
        )
    }

    pub(super) fn find_row(&self, width: i32, round: &Round) -> Rectangle {
        let attractors = round.attractors.iter().map(|(target, _)| target.at);
        let pitfalls = round.hazards.pitfalls.iter().map(|pitfall| pitfall.center);
        let pen = self.stroke.map(|stroke| stroke.at);
        // There is room for more than all the attractors and pitfalls, and the pen.
        let obstacles: heapless::Vec<ScreenPos, 32> = attractors
            .chain(pitfalls)
            .map(|at| self.turn.project(at))
            .chain(pen)
            .collect();
        let end = if round.is_3d() {
            STRIP.top_left.y - 1
        } else {
            Screen::SIDE
        };
        area(width, end, &obstacles)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Notice {
    text: &'static Text<'static>,
    /// The number that replaces `^1` in the text.
    seconds: u8,
    is_alarm: bool,
}

impl Notice {
    const fn hint(text: &'static Text<'static>) -> Self {
        Self {
            text,
            seconds: 0,
            is_alarm: false,
        }
    }

    const fn alarm(text: &'static Text<'static>, seconds: u8) -> Self {
        Self {
            text,
            seconds,
            is_alarm: true,
        }
    }

    pub(super) fn width(self) -> i32 {
        TextStyle::new(&fonts::STANDARD).width(Template::new(*self.text, &[&self.seconds])) + 5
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
            Template::new(*self.text, &[&self.seconds]),
            area.top_left + Point::new(3, 1),
            TextStyle::new(&fonts::STANDARD).gray(ink),
        );
    }
}

/// The area for a notice of this `width`. It goes at the bottom of the field, just above row `end`. If
/// it would cover one of the `obstacles` there, it goes in the highest row where it covers none.
fn area(width: i32, end: i32, obstacles: &[ScreenPos]) -> Rectangle {
    let (left, foot) = ((Screen::SIDE - width) / 2, end - HEIGHT);
    let is_near = |at: u8, start, length| {
        (start - CLEARANCE..start + length + CLEARANCE).contains(&at.into())
    };
    let is_clear = |top| {
        !obstacles
            .iter()
            .any(|it| is_near(it.x, left, width) && is_near(it.y, top, HEIGHT))
    };
    let mut rows = core::iter::once(foot).chain((FIELD_TOP + 1..foot).step_by(4));
    let top = rows.find(|&top| is_clear(top)).unwrap_or(foot);
    Rectangle::new(
        Point::new(left, top),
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
            &ADD_HINT,
            &HIT_NOTICE,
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
        let top = |obstacles: &[ScreenPos]| area(100, 160, obstacles).top_left.y;
        assert_eq!(top(&[ScreenPos::new(3, 156), ScreenPos::new(80, 140)]), 147);
        assert_eq!(top(&[ScreenPos::new(80, 150)]), 16);
        assert_eq!(top(&[ScreenPos::new(80, 150), ScreenPos::new(80, 20)]), 28);
    }
}
