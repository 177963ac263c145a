//! How a game looks, and which pixels each of its changes makes stale.

mod effects;
mod header;
mod notice;
mod points;
pub(super) mod shapes;

use embedded_graphics::geometry::Point;
use palmetto_os::{Canvas, Os, gray};

use super::{
    controls::Controls,
    ids,
    rules::{Change, Pitfall, Round, Spot, Trail, geometry, tuning::SECOND},
};
use effects::Effects;
pub(super) use header::Clock;
use header::Header;
use notice::Notice;
use shapes::Pattern;

const FIELD_TOP: i32 = 15;
/// How long, in beats, the header and the notice dwell on each of these.
const HIT_FLASH: u8 = 4;
const REFUSAL_FLASH: u8 = 15;
const SPEED_UP_FLASH: u8 = 25;
/// A pitfall of this radius has room for a whole face, and a smaller one for its eyes.
const FACE_RADIUS: u8 = 10;

/// What is on the screen beyond what the [`Round`] holds.
pub(super) struct View {
    trail: Trail,
    effects: Effects,
    header: Header,
    notice: Option<Notice>,
    /// The pen of a stroke, and the crosshair, as last shown.
    pen: Option<Spot>,
    crosshair: Option<Spot>,
    /// Beats left of each flash.
    hit: u8,
    refusal: u8,
    speed_up: u8,
    /// Counts the tallies, which go round the hull a side at a time.
    tallies: u8,
    /// Whether the player has yet to be told what a pitfall is.
    is_novice: bool,
}

impl View {
    pub(super) const fn new() -> Self {
        Self {
            trail: Trail::EMPTY,
            effects: Effects::new(),
            header: Header::BLANK,
            notice: None,
            pen: None,
            crosshair: None,
            hit: 0,
            refusal: 0,
            speed_up: 0,
            tallies: 0,
            is_novice: false,
        }
    }

    /// Clears it for a new game, in place, since it is too large for the stack.
    pub(super) fn restart(&mut self, is_novice: bool) {
        self.trail.clear();
        self.effects = Effects::new();
        (self.hit, self.refusal, self.speed_up, self.tallies) = (0, 0, 0, 0);
        self.is_novice = is_novice;
    }

    pub(super) fn points_shown(&self) -> u32 {
        self.trail.len() as u32
    }

    /// Shows one thing that has happened.
    pub(super) fn note(&mut self, change: Change, os: &mut Os) {
        match change {
            Change::Beat => {
                self.effects.beat(os);
                for flash in [&mut self.hit, &mut self.refusal, &mut self.speed_up] {
                    *flash = flash.saturating_sub(1);
                }
            }
            Change::Point(at) => points::push(&mut self.trail, at, os),
            Change::Hit(at, cost) => {
                self.hit = HIT_FLASH;
                self.effects.mark(ids::BURST_BITMAP, at, os);
                // Above the burst, unless that is off the field.
                let rise = if i32::from(at.y) < FIELD_TOP + 20 {
                    13
                } else {
                    -13
                };
                let center = at.point() + Point::new(0, rise);
                self.effects.number(-(cost as i32), center, os);
            }
            Change::Placed => os.invalidate_gadget(ids::FIELD),
            Change::Refused(at) => {
                self.refusal = REFUSAL_FLASH;
                self.effects.mark(ids::REFUSAL_BITMAP, at, os);
            }
            Change::Blinked(at) => os.invalidate(shapes::sprite_area(at)),
            Change::Vanished(at) => {
                self.effects.mark(ids::PUFF_BITMAP, at, os);
                os.invalidate_gadget(ids::FIELD);
            }
            Change::Pitfall(pitfall) => {
                self.is_novice &= !pitfall.is_open();
                os.invalidate(shapes::square(pitfall.center, pitfall.radius));
            }
            Change::SpedUp => self.speed_up = SPEED_UP_FLASH,
            Change::Tally(hull, amount) => {
                self.tallies = self.tallies.wrapping_add(1);
                let side = usize::from(self.tallies) % hull.len().max(1);
                let center = match geometry::sides(hull).nth(side) {
                    Some((from, to)) if from != to => (from + to) / 2,
                    // With no side to stand on, it goes under the score.
                    _ => Point::new(i32::from(u8::MAX), 0),
                };
                self.effects.number(amount, center, os);
            }
        }
    }

    /// Catches up with whatever no [`Change`] tells of.
    pub(super) fn refresh(&mut self, round: &Round, controls: &Controls, os: &mut Os) {
        let header = Header::new(round, self.refusal > 0, self.hit > 0);
        self.header.update(header, os);

        let notice = self.choose_notice(round, controls);
        if core::mem::replace(&mut self.notice, notice) != notice {
            os.invalidate(notice::AREA);
        }
        let pen = controls.stroke.map(|stroke| stroke.at);
        if core::mem::replace(&mut self.pen, pen) != pen {
            // Every point of the preview moves with the pen.
            os.invalidate_gadget(ids::FIELD);
        }
        let old = core::mem::replace(&mut self.crosshair, controls.crosshair);
        if old != self.crosshair {
            for at in old.into_iter().chain(self.crosshair) {
                os.invalidate(shapes::sprite_area(at));
            }
        }
    }

    fn choose_notice(&self, round: &Round, controls: &Controls) -> Option<Notice> {
        let wait = round.allowance.wait();
        let wants_to_place = self.refusal > 0 || controls.stroke.is_some() || round.is_small();
        Some(if round.awaits_seed() {
            Notice::ChooseSeed
        } else if wait > 0 && wants_to_place {
            Notice::Wait((wait - 1).div_ceil(SECOND).max(1))
        } else if self.speed_up > 0 {
            Notice::SpeedUp
        } else if round.attractors.iter().count() < 3 {
            match controls.crosshair {
                Some(_) => Notice::PlaceByButtons,
                None => Notice::Place,
            }
        } else if round.is_draining() {
            Notice::Draining
        } else if round.is_small() {
            Notice::Spread
        } else if self.is_novice && !round.hazards.pitfalls.is_empty() {
            Notice::Avoid
        } else {
            return None;
        })
    }

    pub(super) fn draw_header(&self, canvas: &mut Canvas) {
        self.header.draw(canvas);
    }

    /// Words are left out unless the game is `running`, so that no banner or dialog cuts into them.
    pub(super) fn draw_field(
        &self,
        round: &Round,
        controls: &Controls,
        running: bool,
        canvas: &mut Canvas,
    ) {
        shapes::outline(canvas, &round.hull, Pattern::SOLID, gray::LIGHT);
        if controls.stroke.is_some() && !round.awaits_seed() {
            points::draw_preview(canvas, &round.attractors.spots(controls.stroke));
        }
        points::draw(canvas, &self.trail);
        // Newest first, so that a warning never hides what is open.
        for pitfall in round.hazards.pitfalls.iter().rev() {
            draw_pitfall(canvas, pitfall);
        }
        points::draw_newest(canvas, &self.trail);
        // Under the attractors, which the player must always be able to find.
        if let Some(notice) = self.notice.filter(|_| running) {
            notice.draw(canvas);
        }
        for attractor in round.attractors.iter() {
            let sprite = if attractor.is_dim() {
                ids::GHOST_BITMAP
            } else {
                ids::BALL_BITMAP
            };
            shapes::sprite(canvas, sprite, attractor.at);
        }
        if let Some(at) = self.pen {
            let sprite = if round.awaits_seed() {
                ids::NEWEST_BITMAP
            } else {
                ids::GHOST_BITMAP
            };
            shapes::sprite(canvas, sprite, at);
        }
        if running {
            self.effects.draw_numbers(canvas);
        }
        self.effects.draw_marks(canvas);
        if let Some(at) = self.crosshair {
            shapes::sprite(canvas, ids::CROSSHAIR_BITMAP, at);
        }
    }
}

fn draw_pitfall(canvas: &mut Canvas, pitfall: &Pitfall) {
    if !canvas.touches(shapes::square(pitfall.center, pitfall.radius)) {
        return;
    }
    let (pattern, sprite) = if pitfall.is_open() {
        shapes::fill(canvas, &pitfall.corners, gray::DARK);
        let has_face = pitfall.radius >= FACE_RADIUS;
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
    shapes::outline(canvas, &pitfall.corners, pattern, gray::BLACK);
    shapes::sprite(canvas, sprite, pitfall.center);
}
