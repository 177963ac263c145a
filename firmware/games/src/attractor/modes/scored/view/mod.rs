//! Draws a scored game, and marks as dirty the pixels that each of its changes affects.

pub(crate) mod effects;
mod ending;
mod header;
mod notice;
mod pitfalls;
mod points;
mod trail;

use core::cell::{RefCell, RefMut};

use embedded_graphics::{geometry::Point, primitives::Rectangle};
use palmetto_os::{Canvas, Os, gray};
use serde::{Deserialize, Serialize};

use crate::attractor::{
    field::{
        pointer::Pointer,
        shapes::{self, Pattern},
        silhouette::Silhouette,
    },
    geometry::{
        hull,
        screen::ScreenPos,
        space::{Turn, WorldPos},
    },
    ids,
    rules::{
        Change, Intent, Round, Stroke, Targets,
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
const FEW_PLACEMENTS_FLASH: u8 = 30;
const TRAP_FLASH: u8 = 70;
/// How far from a hit its cost shows.
const NUMBER_RISE: i32 = 13;
/// The spots where the opening hint shows the player to tap, in a flat game and in 3D.
const SPOTS: [ScreenPos; 3] = [
    ScreenPos::new(80, 21),
    ScreenPos::new(5, 154),
    ScreenPos::new(154, 154),
];
const SPOTS_IN_3D: [ScreenPos; 3] = [
    ScreenPos::new(80, 21),
    ScreenPos::new(5, 143),
    ScreenPos::new(154, 143),
];
/// A spot with an attractor within this many pixels is taken.
const SPOT_REACH: i32 = 50;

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
    is_speed_up: bool,
    /// Whether a stroke has changed the field since the last refresh.
    has_placed: bool,
    /// It is brought up to date as it is drawn, so that many strokes or turns in one frame compute it once.
    silhouette: RefCell<Silhouette>,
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
    pub(crate) few_placements: u8,
    pub(crate) trap: u8,
    /// Counts the tallies, so that each shows on the next side of the hull.
    pub(crate) tallies: u8,
    /// The attractor of the latest jump, unless the attractors have changed since.
    pub(crate) picked: Option<WorldPos>,
    /// The last attractors that the player placed with a large enough hull. The game ends on their fractal.
    pub(crate) portrait: Option<Targets>,
    /// Whether the player is new enough to be given lessons.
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
            is_speed_up: false,
            has_placed: false,
            silhouette: RefCell::new(Silhouette::new()),
        }
    }

    pub(super) fn points_shown(&self) -> u32 {
        self.trail.len() as u32
    }

    /// Shows one thing that has happened.
    pub(super) fn show_change(&mut self, change: Change, os: &mut Os) {
        let turn = self.turn;
        match change {
            Change::Beat => {
                self.feedback.effects.beat(os);
                for flash in [
                    &mut self.feedback.hit,
                    &mut self.feedback.refusal,
                    &mut self.feedback.speed_up,
                    &mut self.feedback.earned_move,
                    &mut self.feedback.first_hit,
                    &mut self.feedback.few_placements,
                    &mut self.feedback.trap,
                ] {
                    *flash = flash.saturating_sub(1);
                }
            }
            Change::Point(at, picked) => {
                let before = core::mem::replace(&mut self.feedback.picked, picked);
                points::invalidate_jump(&self.trail, before, turn, os);
                points::push(&mut self.trail, at, turn, os);
                points::invalidate_jump(&self.trail, picked, turn, os);
            }
            Change::Hit(at, cost) => {
                let at = turn.project(at);
                self.feedback.hit = HIT_FLASH;
                if core::mem::take(&mut self.feedback.explains_hit) {
                    self.feedback.first_hit = FIRST_HIT_FLASH;
                }
                self.feedback.effects.mark(MarkKind::Hit, at, os);
                let center = beside(at, NUMBER_RISE);
                self.feedback.effects.number(-(cost as i32), center, os);
            }
            Change::Placed => {
                (self.feedback.picked, self.has_placed) = (None, true);
                os.invalidate_gadget(ids::FIELD);
            }
            Change::FewPlacements => self.feedback.few_placements = FEW_PLACEMENTS_FLASH,
            Change::PlacementReturned => {}
            Change::Refused(at) => {
                self.feedback.refusal = REFUSAL_FLASH;
                self.feedback.effects.mark(MarkKind::Refusal, at, os);
            }
            Change::Blinked(at) => shapes::invalidate(turn.project(at), shapes::SPRITE_RADIUS, os),
            Change::Vanished(at) => {
                self.feedback.picked = None;
                self.feedback
                    .effects
                    .mark(MarkKind::Vanishing, turn.project(at), os);
                os.invalidate_gadget(ids::FIELD);
            }
            // A stroke may be showing the pitfall somewhere else.
            Change::Pitfall(_) if self.stroke.is_some() => os.invalidate_gadget(ids::FIELD),
            Change::Pitfall(pitfall) => {
                os.invalidate(pitfalls::area(pitfall, pitfall.center, turn))
            }
            Change::Trapped => self.feedback.trap = TRAP_FLASH,
            Change::Paid(pitfall, amount) => {
                let center = beside(turn.project(pitfall.center), i32::from(pitfall.radius) + 5);
                self.feedback.effects.pay(amount, center, os);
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
                    Some((from, to)) if from != to => outside(from, to),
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
        if core::mem::take(&mut self.has_placed) && !round.is_small() {
            self.feedback.portrait = Some(round.attractors.targets);
        }
        let is_speed_up = round.hazards.is_speed_up();
        if core::mem::replace(&mut self.is_speed_up, is_speed_up) != is_speed_up {
            points::invalidate_jump(&self.trail, self.feedback.picked, self.turn, os);
        }
        // The meter blinks while its warning lasts.
        let is_meter_flashing = self.feedback.refusal > 0 || self.feedback.few_placements & 2 != 0;
        let header = Header::new(round, is_meter_flashing, self.feedback.hit > 0);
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

    pub(super) fn intent<'a>(&self, round: &'a Round) -> Intent<'a> {
        self.stroke.map_or(Intent::Nothing, |it| round.intent(it))
    }

    pub(super) fn draw_header(&self, canvas: &mut Canvas) {
        self.header.draw(canvas);
    }

    fn silhouette(&self, targets: &Targets, round: &Round) -> RefMut<'_, Silhouette> {
        let mut silhouette = self.silhouette.borrow_mut();
        silhouette.update(targets, round.options.rule(), self.turn);
        silhouette
    }

    /// Draws all that lies under a contest's code: the fractal and the hull that a stroke would leave.
    pub(super) fn draw_ground(&self, round: &Round, canvas: &mut Canvas) {
        let targets = round.targets_after(&self.intent(round));
        self.silhouette(&targets, round).draw(gray::LIGHT, canvas);
        let hull = chaos::outline(&targets, self.turn);
        shapes::outline(canvas, &hull, Pattern::SOLID, gray::LIGHT);
    }

    /// The notice and the numbers are drawn only while the game is `running`, so that no banner or
    /// dialog half covers them.
    pub(super) fn draw_field(&self, round: &Round, running: bool, canvas: &mut Canvas) {
        let (turn, intent) = (self.turn, self.intent(round));
        self.draw_spots(round, canvas);
        // Over a preview, gray points would pass for part of it.
        let has_preview = matches!(intent, Intent::Place(..));
        points::draw(canvas, &self.trail, turn, has_preview);
        pitfalls::draw_all(round, &intent, turn, canvas);
        if let Some(picked) = self.feedback.picked {
            points::draw_jump(canvas, &self.trail, picked, turn, self.is_speed_up);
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
        if let Some(picked) = self.feedback.picked {
            shapes::sprite(canvas, ids::PICKED_BITMAP, turn.project(picked));
        }
        for (target, is_dim) in round.attractors.iter() {
            shapes::attractor(canvas, target, turn, is_dim);
        }
        match intent {
            Intent::Place(_, Target { at, .. }) if round.awaits_seed_point() => {
                shapes::sprite(canvas, ids::NEWEST_BITMAP, turn.project(at));
            }
            Intent::Place(_, Target { at, .. }) => {
                shapes::attractor(canvas, Target { at, weight: 1 }, turn, true);
            }
            _ => {}
        }
        self.feedback.effects.draw_marks(canvas);
    }

    /// While there are under three attractors, rings show where to put the others.
    fn draw_spots(&self, round: &Round, canvas: &mut Canvas) {
        let placed = || round.attractors.iter().map(|it| self.turn.project(it.0.at));
        let missing = 3_usize.saturating_sub(placed().count());
        if missing == 0 || round.awaits_seed_point() {
            return;
        }
        let spots = if round.is_3d() { SPOTS_IN_3D } else { SPOTS };
        if self.feedback.portrait.is_none() {
            shapes::outline(canvas, &spots, Pattern::DASHED, gray::LIGHT);
        }
        let is_free = |spot: &ScreenPos| {
            placed().all(|at| at.distance_squared(*spot) > SPOT_REACH * SPOT_REACH)
        };
        for spot in spots.into_iter().filter(is_free).take(missing) {
            shapes::sprite(canvas, ids::SPOT_BITMAP, spot);
        }
    }
}

/// The point for a number just outside the middle of a hull's side, where it hides none of the fractal.
fn outside(from: ScreenPos, to: ScreenPos) -> Point {
    let Point { x, y } = to.point() - from.point();
    (from.point() + to.point()) / 2 + Point::new(y, -x) * 17 / (x.abs() + y.abs())
}

/// The point `distance` pixels above `at`, or below it near the top of the field.
fn beside(at: ScreenPos, distance: i32) -> Point {
    let has_room = i32::from(at.y) - distance >= FIELD_TOP + 7;
    at.point() + Point::new(0, if has_room { -distance } else { distance })
}
