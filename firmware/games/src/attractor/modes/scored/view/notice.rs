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
    rules::{Footing, Intent, Pitfall, Round, chaos::Rule, options::Options},
};

const HEIGHT: i32 = 13;
/// How far the notice keeps from the centre of anything that it avoids.
const CLEARANCE: i32 = 6;
/// For this long after the start of a game, a new player is given lessons.
const LESSON_TIME: Ticks = Ticks::from_seconds(90);
/// For this long after the start of a game, a new player is told what the points do, or how to set weights.
const OPENING: Ticks = Ticks::from_seconds(10);
/// If the box around three attractors has this many square pixels, a fourth attractor can make a large
/// enough solid.
const WELL_SPREAD: i32 = 9000;
/// A hull under this percentage of the growing minimum will soon drain.
const BARELY_ENOUGH: u32 = 106;

impl View {
    pub(super) fn choose_notice(&self, round: &Round, pointer: &Pointer) -> Option<Notice> {
        let (feedback, allowance) = (&self.feedback, &round.allowance);
        let (left, placed) = (allowance.left(), round.attractors.iter().count());
        let is_placing = matches!(self.intent(round), Intent::Place(..));
        let is_stuck = left == 0 && (feedback.refusal > 0 || is_placing || round.is_small());
        Some(if round.is_lost() {
            return None;
        } else if round.awaits_seed_point() {
            Notice::hint(&strings::SEED_HINT)
        } else if is_stuck || allowance.is_low() && feedback.few_placements > 0 {
            let text = match left {
                0 => &strings::WAIT_NOTICE,
                _ => &strings::FEW_NOTICE,
            };
            Notice {
                numbers: [allowance.seconds_until_return(), left as u8],
                ..Notice::alarm(text)
            }
        } else if feedback.first_hit > 0 {
            Notice::alarm(&strings::HIT_NOTICE)
        } else if placed < 3 {
            Notice {
                is_alarm: round.is_draining(),
                ..Notice::hint(match pointer.crosshair {
                    Some(_) => &strings::BUTTONS_HINT,
                    None if round.is_draining() => &strings::PLACE_NOTICE,
                    None => &strings::PLACE_HINT,
                })
            }
        } else if round.is_small() {
            let on_depth = round.is_3d().then(|| self.advice_on_depth(round));
            match (on_depth.flatten(), round.is_draining()) {
                (Some(advice), true) => Notice::alarm(advice),
                (Some(advice), false) => Notice::hint(advice),
                (None, true) => Notice::alarm(&strings::DRAIN_NOTICE),
                (None, false) => Notice::hint(&strings::SPREAD_HINT),
            }
        } else if feedback.speed_up > 0 {
            Notice::alarm(&strings::SPEED_UP_NOTICE)
        } else if feedback.earned_move > 0 && round.has_move() {
            Notice::hint(&strings::MOVE_NOTICE)
        } else if round.percent_of_minimum() < BARELY_ENOUGH {
            Notice::hint(&strings::GROW_HINT)
        } else {
            // A lesson would be about the field as it stands, and not as a stroke previews it.
            let wants_lesson =
                feedback.is_novice && round.time < LESSON_TIME && self.stroke.is_none();
            Notice::hint(self.lesson(round).filter(|_| wants_lesson)?)
        })
    }

    /// What a new player should learn from the field as it stands.
    fn lesson(&self, round: &Round) -> Option<&'static Text<'static>> {
        let pitfalls = || round.hazards.pitfalls.iter();
        let is_threatened = pitfalls().any(|it| it.footing == Footing::OnFractal);
        let is_crowded = !round.is_3d()
            && round.options.rule() == Rule::CLASSIC
            && round.attractors.iter().count() > 3;
        Some(
            if round.attractors.is_any_blinking() && round.allowance.left() > 0 {
                &strings::RENEW_HINT
            } else if self.feedback.trap > 0 && pitfalls().any(Pitfall::is_trapped) {
                &strings::TRAP_NOTICE
            } else if is_crowded && (is_threatened || round.time < OPENING) {
                &strings::CROWD_HINT
            } else if is_threatened {
                &strings::AVOID_HINT
            } else if round.time >= OPENING {
                return None;
            } else if round.options.has(Options::WEIGHTS) {
                &strings::WEIGHT_HINT
            } else {
                &strings::JUMP_HINT
            },
        )
    }

    /// The hint for a 3D hull that is too small only because it is flat. A stroke adds depth only while the
    /// attractors' plane is seen edge on, so the hint says to turn first. Three attractors then need a fourth.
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
        let is_well_spread = |across: i32| across * spread(&|at| at.y.into()) >= WELL_SPREAD;
        if round.attractors.iter().count() > 3 {
            // A solid never lines up. If it looks large from here, it is thin from another side.
            is_well_spread(width).then_some(&strings::DEPTH_HINT)
        } else if 3 * width <= depth {
            is_well_spread(depth).then_some(&strings::ADD_HINT)
        } else {
            is_well_spread(width.max(depth)).then_some(&strings::TURN_HINT)
        }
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
    /// The numbers that replace `^1` and `^2` in the text.
    numbers: [u8; 2],
    is_alarm: bool,
}

impl Notice {
    const fn hint(text: &'static Text<'static>) -> Self {
        Self {
            text,
            numbers: [0; 2],
            is_alarm: false,
        }
    }

    const fn alarm(text: &'static Text<'static>) -> Self {
        Self {
            is_alarm: true,
            ..Self::hint(text)
        }
    }

    pub(super) fn width(self) -> i32 {
        let [first, second] = &self.numbers;
        TextStyle::new(&fonts::STANDARD).width(Template::new(*self.text, &[first, second])) + 5
    }

    pub(super) fn draw(self, area: Rectangle, canvas: &mut Canvas) {
        if !canvas.touches(area) {
            return;
        }
        shapes::plate(canvas, area, gray::BLACK);
        let mut style = TextStyle::new(&fonts::STANDARD);
        if self.is_alarm {
            style = style.gray(gray::WHITE);
        } else {
            canvas.fill(area.offset(-1), gray::WHITE);
        }
        let [first, second] = &self.numbers;
        let corner = area.top_left + Point::new(3, 1);
        canvas.text(Template::new(*self.text, &[first, second]), corner, style);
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
            &PLACE_NOTICE,
            &BUTTONS_HINT,
            &SPREAD_HINT,
            &AVOID_HINT,
            &TURN_HINT,
            &ADD_HINT,
            &HIT_NOTICE,
            &WEIGHT_HINT,
            &FEW_NOTICE,
            &GROW_HINT,
            &RENEW_HINT,
            &TRAP_NOTICE,
            &CROWD_HINT,
            &JUMP_HINT,
            &DEPTH_HINT,
        ];
        for text in
            hints
                .into_iter()
                .chain([&DRAIN_NOTICE, &SPEED_UP_NOTICE, &WAIT_NOTICE, &MOVE_NOTICE])
        {
            let width = Notice {
                numbers: [60, 3],
                ..Notice::alarm(text)
            }
            .width();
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
