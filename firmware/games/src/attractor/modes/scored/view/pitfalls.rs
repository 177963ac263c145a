//! Draws the pitfalls. Each looks as its footing is: fierce on the fractal, asleep beside it, and behind bars
//! in a hole. During a stroke they show the footing that the stroke would give them.

use embedded_graphics::primitives::Rectangle;
use palmetto_os::{Canvas, gray};

use crate::attractor::{
    field::shapes::{self, Pattern},
    geometry::space::{Turn, WorldPos},
    ids,
    rules::{Footing, Intent, Pitfall, Round},
};

/// A pitfall of at least this radius shows a whole face. A smaller pitfall shows only eyes.
const FACE_RADIUS: i32 = 8;

/// The area that a pitfall at `center` and its sprite may cover. A turned prism is up to √2 times as wide.
pub(super) fn area(pitfall: &Pitfall, center: WorldPos, turn: Turn) -> Rectangle {
    let radius = if turn == Turn::NONE {
        pitfall.radius
    } else {
        pitfall.radius * 3 / 2
    };
    shapes::square(turn.project(center), radius.max(shapes::SPRITE_RADIUS))
}

pub(super) fn draw_all(round: &Round, intent: &Intent, turn: Turn, canvas: &mut Canvas) {
    // Newest first, so that a warning never hides what is open.
    for pitfall in round.hazards.pitfalls.iter().rev() {
        let center = intent.center_of(pitfall);
        if canvas.touches(area(pitfall, center, turn)) {
            let footing = round.footing_after(pitfall, intent);
            draw(pitfall, center, footing, round, turn, canvas);
        }
    }
}

fn draw(
    pitfall: &Pitfall,
    center: WorldPos,
    footing: Footing,
    round: &Round,
    turn: Turn,
    canvas: &mut Canvas,
) {
    let corners = pitfall.outline(center, turn);
    // In 3D a pitfall is striped, so that the player can see the points behind it.
    let spacing = if round.is_3d() { 2 } else { 1 };
    let sprite = match (footing, pitfall.is_open()) {
        (Footing::Trapped, is_open) => {
            let bars = if is_open { gray::BLACK } else { gray::DARK };
            if is_open && !round.is_3d() {
                shapes::fill(canvas, &corners, gray::LIGHT);
            }
            shapes::hatch(canvas, &corners, bars, shapes::BAR_SPACING);
            is_open.then_some(ids::TRAPPED_BITMAP)
        }
        (Footing::OnFractal, true) => {
            shapes::hatch(canvas, &corners, gray::DARK, spacing);
            // The outline must show the real size, so only the face shrinks with distance.
            let size = i32::from(pitfall.radius) + turn.depth(center).min(0) / 2;
            Some(if size >= FACE_RADIUS {
                ids::FACE_BITMAP
            } else {
                ids::EYES_BITMAP
            })
        }
        (Footing::OnFractal, false) => Some(ids::WARNING_BITMAP),
        (Footing::Clear, is_open) => is_open.then_some(ids::ASLEEP_BITMAP),
    };
    let pattern = if pitfall.is_open() {
        Pattern::SOLID
    } else {
        Pattern::DASHED
    };
    shapes::outline(canvas, &corners, pattern, gray::BLACK);
    // A trapped pitfall can be dragged too, but the arrows must not invite that.
    let invites_drag = round.has_move() && footing != Footing::Trapped;
    if let Some(sprite) = invites_drag.then_some(ids::MOVE_BITMAP).or(sprite) {
        shapes::sprite(canvas, sprite, turn.project(center));
    }
}
