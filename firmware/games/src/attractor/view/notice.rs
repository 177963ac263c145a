//! The line at the foot of the field that tells the player what to do.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Lettering, Screen, Template, fonts, gray};

use super::shapes;
use crate::attractor::ids::strings;

pub(super) const TOP: i32 = 147;
const HEIGHT: u32 = 13;
/// It leaves the corners, where attractors like to be, in view.
const WIDEST: u32 = 136;
pub(super) const AREA: Rectangle = area(WIDEST);

const fn area(width: u32) -> Rectangle {
    let left = (Screen::SIDE - width as i32) / 2;
    Rectangle::new(Point::new(left, TOP), Size::new(width, HEIGHT))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Notice {
    ChooseSeed,
    Place,
    PlaceByButtons,
    Spread,
    Avoid,
    Draining,
    SpeedUp,
    /// For this many seconds.
    Wait(u32),
}

impl Notice {
    pub(super) fn draw(self, canvas: &mut Canvas) {
        if !canvas.touches(AREA) {
            return;
        }
        let (hint, alarm) = ((gray::BLACK, gray::LIGHT), (gray::WHITE, gray::BLACK));
        let (text, seconds, (ink, ground)) = match self {
            Self::ChooseSeed => (strings::SEED_HINT, 0, hint),
            Self::Place => (strings::PLACE_HINT, 0, hint),
            Self::PlaceByButtons => (strings::BUTTONS_HINT, 0, hint),
            Self::Spread => (strings::SPREAD_HINT, 0, hint),
            Self::Avoid => (strings::AVOID_HINT, 0, hint),
            Self::Draining => (strings::DRAIN_NOTICE, 0, alarm),
            Self::SpeedUp => (strings::SPEED_UP_NOTICE, 0, alarm),
            Self::Wait(seconds) => (strings::WAIT_NOTICE, seconds, alarm),
        };
        let values = [&seconds as _];
        let text = Template::new(text, &values);
        let lettering = Lettering::new(&fonts::STANDARD).gray(ink);
        let plate = area(lettering.width(text) as u32 + 5);
        shapes::plate(canvas, plate, ground);
        canvas.text(text, plate.top_left + Point::new(3, 1), lettering);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notice_fits_its_area() {
        use strings::*;
        let hints = [SEED_HINT, PLACE_HINT, BUTTONS_HINT, SPREAD_HINT, AVOID_HINT];
        for text in hints
            .into_iter()
            .chain([DRAIN_NOTICE, SPEED_UP_NOTICE, WAIT_NOTICE])
        {
            let text = Template::new(text, &[&60]);
            let width = Lettering::new(&fonts::STANDARD).width(text) as u32 + 5;
            assert!(width <= WIDEST, "{text} takes {width}");
        }
    }
}
