//! Draws a scored game, and marks as dirty the pixels that each of its changes affects.

pub(crate) mod effects;
mod header;
mod notice;
mod points;
mod trail;

use embedded_graphics::{geometry::Point, primitives::Rectangle};
use palmetto_os::{Canvas, Os, gray};
use serde::{Deserialize, Serialize};

use crate::attractor::{
    field::{
        pointer::Pointer,
        shapes::{self, Pattern},
    },
    geometry::{hull, space::Turn},
    ids,
    rules::{
        Change, Intent, Pitfall, Round, Stroke,
        chaos::{self, Target},
    },
};
use effects::{Effects, MarkKind};
use header::Header;
use notice::Notice;
use trail::Trail;

const FIELD_TOP: i32 = 15;
/// How long, in beats, the header or the notice shows each of these events.
const HIT_FLASH: u8 = 4;
const REFUSAL_FLASH: u8 = 15;
const SPEED_UP_FLASH: u8 = 25;
const MOVE_FLASH: u8 = 40;
const FIRST_HIT_FLASH: u8 = 40;
/// A pitfall of at least this radius shows a whole face. A smaller pitfall shows only eyes.
const FACE_RADIUS: i32 = 10;

/// What is on the screen beyond what the [`Round`] holds.
pub(super) struct View {
    pub(super) trail: Trail,
    pub(super) feedback: Feedback,
    header: Header,
    notice: Option<Notice>,
    notice_area: Rectangle,
    /// The stroke as it was last shown.
    stroke: Option<Stroke>,
    turn: Turn,
}

/// What the view is telling the player about recent events. It cannot be worked out from the
/// [`Round`], and so is kept with it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Feedback {
    pub(crate) effects: Effects,
    // The beats for which each of these events still shows in the header or the notice.
    pub(crate) hit: u8,
    pub(crate) refusal: u8,
    pub(crate) speed_up: u8,
    pub(crate) earned_move: u8,
    pub(crate) first_hit: u8,
    /// Counts the tallies, so that each shows on the next side of the hull.
    pub(crate) tallies: u8,
    /// Whether the player has yet to be told what a pitfall is.
    pub(crate) is_novice: bool,
    /// Whether the player has yet to be told what a hit is.
    pub(crate) explains_hit: bool,
}

impl Feedback {
    pub(crate) fn new(is_novice: bool) -> Self {
        Self {
            is_novice,
            explains_hit: is_novice,
            ..Self::default()
        }
    }
}

impl View {
    pub(super) const fn new(feedback: Feedback) -> Self {
        Self {
            trail: Trail::new(),
            feedback,
            header: Header::BLANK,
            notice: None,
            notice_area: Rectangle::zero(),
            stroke: None,
            turn: Turn::NONE,
        }
    }

    pub(super) fn points_shown(&self) -> u32 {
        self.trail.len() as u32
    }

    /// Shows one thing that has happened.
    pub(super) fn show_change(&mut self, change: Change, os: &mut Os) {
        let turn = self.turn;
        if self.stroke.is_some() && !matches!(change, Change::Beat) {
            // During a stroke, each dirty area would compute the whole preview again, so one large area
            // is quicker.
            os.invalidate_gadget(ids::FIELD);
        }
        match change {
            Change::Beat => {
                self.feedback.effects.beat(os);
                for flash in [
                    &mut self.feedback.hit,
                    &mut self.feedback.refusal,
                    &mut self.feedback.speed_up,
                    &mut self.feedback.earned_move,
                    &mut self.feedback.first_hit,
                ] {
                    *flash = flash.saturating_sub(1);
                }
            }
            Change::Point(at) => points::push(&mut self.trail, at, turn, os),
            Change::Hit(at, cost) => {
                let at = turn.project(at);
                self.feedback.hit = HIT_FLASH;
                if core::mem::take(&mut self.feedback.explains_hit) {
                    self.feedback.first_hit = FIRST_HIT_FLASH;
                }
                self.feedback.effects.mark(MarkKind::Hit, at, os);
                // The cost shows above the hit, or below a hit near the top of the field.
                let rise = if i32::from(at.y) < FIELD_TOP + 20 {
                    13
                } else {
                    -13
                };
                let center = at.point() + Point::new(0, rise);
                self.feedback.effects.number(-(cost as i32), center, os);
            }
            Change::Placed => os.invalidate_gadget(ids::FIELD),
            Change::Refused(at) => {
                self.feedback.refusal = REFUSAL_FLASH;
                self.feedback.effects.mark(MarkKind::Refusal, at, os);
            }
            Change::Blinked(at) => shapes::invalidate(turn.project(at), shapes::SPRITE_RADIUS, os),
            Change::Vanished(at) => {
                self.feedback
                    .effects
                    .mark(MarkKind::Vanishing, turn.project(at), os);
                os.invalidate_gadget(ids::FIELD);
            }
            Change::Pitfall(pitfall) => {
                self.feedback.is_novice &= !pitfall.is_open();
                os.invalidate(pitfall_area(pitfall, turn));
            }
            Change::SpedUp => self.feedback.speed_up = SPEED_UP_FLASH,
            Change::EarnedMove => {
                self.feedback.earned_move = MOVE_FLASH;
                os.invalidate_gadget(ids::FIELD);
            }
            Change::Tally(targets, amount) => {
                let hull = chaos::outline(targets, turn);
                self.feedback.tallies = self.feedback.tallies.wrapping_add(1);
                let side = usize::from(self.feedback.tallies) % hull.len().max(1);
                let center = match hull::sides(&hull).nth(side) {
                    Some((from, to)) if from != to => (from.point() + to.point()) / 2,
                    // A hull with no sides has its tally at the top right, under the score.
                    _ => Point::new(i32::from(u8::MAX), 0),
                };
                self.feedback.effects.number(amount, center, os);
            }
        }
    }

    /// Updates what no [`Change`] reports: the stroke, the turn, the header and the notice.
    pub(super) fn refresh(
        &mut self,
        round: &Round,
        pointer: &Pointer,
        stroke: Option<Stroke>,
        os: &mut Os,
    ) {
        (self.stroke, self.turn) = (stroke, pointer.turn);
        let header = Header::new(round, self.feedback.refusal > 0, self.feedback.hit > 0);
        self.header.update(header, os);

        let notice = self.choose_notice(round, pointer);
        let area = match notice {
            Some(_) if notice == self.notice => {
                self.find_row(self.notice_area.size.width as i32, round)
            }
            Some(new) => self.find_row(new.width(), round),
            None => Rectangle::zero(),
        };
        if (notice, area) != (self.notice, self.notice_area) {
            os.invalidate(self.notice_area);
            os.invalidate(area);
            self.feedback.effects.invalidate_numbers(os);
            (self.notice, self.notice_area) = (notice, area);
        }
    }

    fn intent<'a>(&self, round: &'a Round) -> Intent<'a> {
        self.stroke.map_or(Intent::Nothing, |it| round.intent(it))
    }

    pub(super) fn draw_header(&self, canvas: &mut Canvas) {
        self.header.draw(canvas);
    }

    /// The notice and the numbers are drawn only while the game is `running`, so that no banner or
    /// dialog half covers them.
    pub(super) fn draw_field(&self, round: &Round, running: bool, canvas: &mut Canvas) {
        let (turn, intent) = (self.turn, self.intent(round));
        let mut targets = round.attractors.targets;
        shapes::outline(
            canvas,
            &chaos::outline(&targets, turn),
            Pattern::SOLID,
            gray::LIGHT,
        );
        if let Intent::Place(slot, target) = intent {
            targets[slot] = target;
            points::draw_preview(canvas, &targets, target.at, round.options.rule(), turn);
        }
        let has_preview = matches!(intent, Intent::Place(..));
        points::draw(canvas, &self.trail, turn, has_preview);
        // In a preview and in 3D, pitfalls are hatched, so that the player can see the points behind
        // them.
        let spacing = if has_preview || round.is_3d() { 4 } else { 1 };
        // Newest first, so that a warning never hides what is open.
        for pitfall in round.hazards.pitfalls.iter().rev() {
            draw_pitfall(canvas, pitfall, turn, spacing, round.has_move());
        }
        points::draw_newest(canvas, &self.trail, turn);
        // Text goes under the attractors, which the player must always be able to find.
        if running {
            if let Some(notice) = self.notice {
                notice.draw(self.notice_area, canvas);
            }
            self.feedback
                .effects
                .draw_numbers(canvas, &self.notice_area);
        }
        for (target, is_dim) in round.attractors.iter() {
            shapes::attractor(canvas, target, turn, is_dim);
        }
        match intent {
            Intent::Place(_, Target { at, .. }) if round.awaits_seed_point() => {
                shapes::sprite(canvas, ids::NEWEST_BITMAP, turn.project(at));
            }
            Intent::Place(_, target) => shapes::attractor(
                canvas,
                Target {
                    weight: 1,
                    ..target
                },
                turn,
                true,
            ),
            Intent::Drag(pitfall, to) => {
                shapes::outline(
                    canvas,
                    &pitfall.outline(to, turn),
                    Pattern::DOTTED,
                    gray::BLACK,
                );
                shapes::sprite(canvas, ids::MOVE_BITMAP, turn.project(to));
            }
            Intent::Nothing => {}
        }
        self.feedback.effects.draw_marks(canvas);
    }
}

/// The area that a pitfall and its sprite may cover. A turned prism is up to √2 times as wide.
fn pitfall_area(pitfall: &Pitfall, turn: Turn) -> Rectangle {
    let radius = if turn == Turn::NONE {
        pitfall.radius
    } else {
        pitfall.radius * 3 / 2
    };
    shapes::square(
        turn.project(pitfall.center),
        radius.max(shapes::SPRITE_RADIUS),
    )
}

fn draw_pitfall(canvas: &mut Canvas, pitfall: &Pitfall, turn: Turn, spacing: i32, can_move: bool) {
    if !canvas.touches(pitfall_area(pitfall, turn)) {
        return;
    }
    let corners = pitfall.outline(pitfall.center, turn);
    let (pattern, sprite) = if pitfall.is_open() {
        shapes::hatch(canvas, &corners, gray::DARK, spacing);
        // The outline must show the real size, so only the face shrinks with distance.
        let has_face =
            i32::from(pitfall.radius) + turn.depth(pitfall.center).min(0) / 2 >= FACE_RADIUS;
        (
            Pattern::SOLID,
            if has_face {
                ids::FACE_BITMAP
            } else {
                ids::EYES_BITMAP
            },
        )
    } else {
        (Pattern::DASHED, ids::WARNING_BITMAP)
    };
    shapes::outline(canvas, &corners, pattern, gray::BLACK);
    let sprite = if can_move { ids::MOVE_BITMAP } else { sprite };
    shapes::sprite(canvas, sprite, turn.project(pitfall.center));
}
