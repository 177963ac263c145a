//! A stand-in for a display. It is updated incrementally, as a host's display is, and checks that
//! no change is missed.

use embedded_graphics::{image::GetPixel, prelude::*};
use palmetto_os::{Device, Screen};

use crate::golden::keep_for_inspection;

#[derive(Default)]
pub(crate) struct Panel {
    screen: Screen,
}

impl Panel {
    /// Draws what is dirty. Returns an error if the result differs from a full redraw, or if a
    /// changed pixel was not reported.
    pub(crate) fn update(&mut self, device: &mut Device) -> Result<(), String> {
        let before = self.screen.clone();
        device.draw(&mut self.screen);
        let changes: Vec<_> = self.screen.take_changes().collect();

        let mut whole = Screen::new();
        device.redraw(&mut whole);
        if let Some(point) = differences(&self.screen, &whole).next() {
            let stem = format!("dirty-{:08x}", self.screen.checksum());
            return Err(format!(
                "the pixel at ({point}) differs from a full redraw; compare {} with {}",
                keep_for_inspection(&stem, &self.screen).display(),
                keep_for_inspection(&format!("{stem}-redrawn"), &whole).display(),
            ));
        }
        let unreported = differences(&before, &self.screen)
            .find(|&point| !changes.iter().any(|change| change.contains(point)));
        unreported.map_or(Ok(()), |point| {
            Err(format!(
                "the pixel at ({point}) changed, but `take_changes` left it out"
            ))
        })
    }
}

/// The pixels at which two screens differ. Whole pages are compared first for speed, since this
/// runs after every line of a long game.
fn differences<'a>(one: &'a Screen, other: &'a Screen) -> impl Iterator<Item = Point> + 'a {
    let same_page = |y: i32| one.page(y as usize / 4) == other.page(y as usize / 4);
    (0..Screen::SIDE)
        .filter(move |&y| !same_page(y))
        .flat_map(|y| (0..Screen::SIDE).map(move |x| Point::new(x, y)))
        .filter(|&point| one.pixel(point) != other.pixel(point))
}

#[cfg(test)]
mod tests {
    use palmetto_os::gray;

    use super::*;

    #[test]
    fn one_stale_pixel_is_found() {
        let (mut panel, mut device) = (Panel::default(), Device::new(0));
        assert_eq!(panel.update(&mut device), Ok(()));
        let Ok(()) = Pixel(Point::new(159, 159), gray::LIGHT).draw(&mut panel.screen);
        let fault = panel.update(&mut device).unwrap_err();
        assert!(fault.contains("(159, 159) differs"), "{fault}");
    }
}
