//! The picture that a game ends on: its last large fractal in full strength, with nothing over it.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Canvas, TextStyle, fonts, gray};
use palmetto_shell::{Figure, Unit};

use super::View;
use crate::attractor::{
    field::shapes,
    geometry::screen::ScreenPos,
    rules::{Round, Targets, tuning::POINTS_KEPT},
};

/// Where the game's time may stand: in each corner of the field.
const CORNERS: [Point; 4] = [
    Point::new(1, 17),
    Point::new(117, 17),
    Point::new(1, 144),
    Point::new(117, 144),
];
const TIME_SIZE: Size = Size::new(42, 15);

impl View {
    /// The attractors whose fractal is on the screen. Once the game is lost, they may have vanished since.
    pub(in super::super) fn pictured(&self, round: &Round) -> Targets {
        let portrait = self.feedback.portrait.filter(|_| round.is_lost());
        portrait.unwrap_or(round.attractors.targets)
    }

    pub(in super::super) fn draw_ending(&self, round: &Round, canvas: &mut Canvas) {
        let targets = self.pictured(round);
        let silhouette = self.silhouette(&targets, round);
        silhouette.draw(gray::DARK, canvas);
        // The points of earlier fractals stay as dust behind it.
        for &place in self.trail.aged(0..POINTS_KEPT).into_iter().flatten() {
            let at = self.turn.project(place);
            let gray = if silhouette.contains(at) {
                gray::BLACK
            } else {
                gray::LIGHT
            };
            canvas.pixel(at.point(), gray);
        }
        let is_clear = |area: &Rectangle| {
            !area
                .points()
                .any(|it| silhouette.contains(ScreenPos::nearest(it)))
        };
        let areas = CORNERS.map(|corner| Rectangle::new(corner, TIME_SIZE));
        if let Some(area) = areas.into_iter().find(is_clear) {
            let style = TextStyle::new(&fonts::BOLD).centered();
            let top = Point::new(area.center().x, area.top_left.y + 2);
            canvas.text(Figure(Unit::Clock, round.time.0), top, style);
        }
        for target in targets.into_iter().filter(|it| it.weight > 0) {
            shapes::attractor(canvas, target, self.turn, false);
        }
    }
}
