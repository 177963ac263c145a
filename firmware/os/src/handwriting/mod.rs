//! Reads one stroke of the pen as a character, by finding the nearest template. It works in integers,
//! so every host reads alike. The templates are in `resources/system/strokes.txt`.

mod ink;
mod outline;
mod reader;

use embedded_graphics::geometry::Point;
use heapless::Vec;

pub(crate) use ink::{Ink, draw_line};
use outline::Outline;
pub use reader::Shift;
pub(crate) use reader::{Pad, Reader, Reading};

// The codes that `nearest` returns for command strokes. Space and return use their ASCII codes.
pub(crate) const SHIFT: u8 = 0x0E;
/// The first of the two strokes of an X. The second has the same shape as the return stroke.
pub(crate) const CROSS: u8 = 0x0F;
/// The stroke that starts a menu's shortcut.
pub(crate) const COMMAND: u8 = 0x10;
pub(crate) const BACKSPACE: u8 = 0x08;

/// The most points in a template.
const MAX_TEMPLATE: usize = 16;
/// A stroke that is farther than this from every template is no character.
const MAX_DISTANCE: i32 = 32_000;

/// The templates of one section of strokes.txt, as the build script has packed them.
#[derive(Clone, Copy)]
pub(crate) struct Templates(&'static [u8]);

pub(crate) const LETTERS: Templates =
    Templates(include_bytes!(concat!(env!("OUT_DIR"), "/letters.strokes")));
pub(crate) const DIGITS: Templates =
    Templates(include_bytes!(concat!(env!("OUT_DIR"), "/digits.strokes")));
pub(crate) const COMMANDS: Templates = Templates(include_bytes!(concat!(
    env!("OUT_DIR"),
    "/commands.strokes"
)));
pub(crate) const PUNCTUATION: Templates = Templates(include_bytes!(concat!(
    env!("OUT_DIR"),
    "/punctuation.strokes"
)));

/// One way to write a character.
#[derive(Clone, Copy)]
pub(crate) struct Template {
    pub(crate) code: u8,
    /// A byte for each point, with x in the high four bits and y in the low four.
    points: &'static [u8],
}

impl Template {
    /// The template's points, with x and y from 0 to 15.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        self.points
            .iter()
            .map(|&point| Point::new((point >> 4).into(), (point & 0xF).into()))
    }
}

impl Iterator for Templates {
    type Item = Template;

    fn next(&mut self) -> Option<Template> {
        let (&[code, length], rest) = self.0.split_first_chunk()?;
        let (points, rest) = rest.split_at_checked(length.into())?;
        self.0 = rest;
        Some(Template { code, points })
    }
}

impl Templates {
    /// The first template of each character, which is the stroke that the chart shows.
    pub(crate) fn charted(self) -> impl Iterator<Item = Template> {
        let mut last = None;
        self.filter(move |template| last.replace(template.code) != Some(template.code))
    }
}

/// The code of the template that is nearest to the stroke, or `None` if no template is near enough.
fn nearest(ink: &Ink, alphabets: &[Templates]) -> Option<u8> {
    let stroke = Outline::of(ink.points());
    let (mut least, mut code) = (MAX_DISTANCE, None);
    for &alphabet in alphabets {
        for template in alphabet {
            let points: Vec<Point, MAX_TEMPLATE> = template.points().collect();
            if let Some(distance) = stroke.distance_below(least, &Outline::of(&points)) {
                (least, code) = (distance, Some(template.code));
            }
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_template_hides_behind_another_character() {
        for alphabets in [
            &[LETTERS, COMMANDS][..],
            &[DIGITS, COMMANDS],
            &[PUNCTUATION],
        ] {
            for template in alphabets.iter().copied().flatten() {
                let mut ink = Ink::default();
                template
                    .points()
                    .for_each(|point| _ = ink.extend(point * 3));
                assert_eq!(
                    nearest(&ink, alphabets),
                    Some(template.code),
                    "{:02X?}",
                    template.points
                );
            }
        }
    }
}
