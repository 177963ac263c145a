//! Any embedded-graphics target as a panel.

use embedded_graphics::{pixelcolor::Gray2, prelude::*, primitives::Rectangle};
use palmetto_os::{Screen, gray};

use super::{Panel, PanelError, Strip};

/// Shows the screen on a [`DrawTarget`], such as a driver crate's display.
///
/// Where the target has no color of its own for a gray, as on a display of one bit, that gray is dithered.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
/// use palmetto_board::Adapter;
///
/// let display = MockDisplay::<Rgb565>::new();
/// let panel = Adapter::new(display).at(Point::new(0, 80)).scaled(2);
/// ```
pub struct Adapter<D: DrawTarget> {
    target: D,
    /// White, light, dark and black.
    colors: [D::Color; 4],
    corner: Point,
    scale: u8,
    flush: fn(&mut D) -> Result<(), PanelError>,
    set_contrast: fn(&mut D, u8) -> Result<(), PanelError>,
}

impl<D: DrawTarget> Adapter<D> {
    /// Puts the screen at the target's top left corner, pixel for pixel, in gray.
    pub fn new(target: D) -> Self
    where
        D::Color: From<Gray2>,
    {
        Self::with_colors(
            target,
            [gray::WHITE, gray::LIGHT, gray::DARK, gray::BLACK].map(Into::into),
        )
    }

    /// Puts the screen at the target's top left corner, with `colors` for white, light gray, dark gray and
    /// black. A gray whose color equals that of white or black is dithered.
    pub fn with_colors(target: D, colors: [D::Color; 4]) -> Self {
        Self {
            target,
            colors,
            corner: Point::zero(),
            scale: 1,
            flush: |_| Ok(()),
            set_contrast: |_, _| Ok(()),
        }
    }

    /// Puts the screen's top left corner at `corner` on the target. What falls off the target is not drawn.
    #[must_use]
    pub fn at(self, corner: Point) -> Self {
        Self { corner, ..self }
    }

    /// Draws each pixel of the screen as a square of `scale` by `scale` on the target.
    ///
    /// # Panics
    ///
    /// If `scale` is 0.
    #[must_use]
    pub fn scaled(self, scale: u8) -> Self {
        assert!(scale > 0, "the scale must be 1 or more");
        Self { scale, ..self }
    }

    /// Has `flush` called after each frame, for a driver that draws into a buffer of its own.
    #[must_use]
    pub fn flushed_by(self, flush: fn(&mut D) -> Result<(), PanelError>) -> Self {
        Self { flush, ..self }
    }

    /// Has `set_contrast` called with the level of each [`Panel::set_contrast`].
    #[must_use]
    pub fn dimmed_by(self, set_contrast: fn(&mut D, u8) -> Result<(), PanelError>) -> Self {
        Self {
            set_contrast,
            ..self
        }
    }

    /// The display that the adapter draws on.
    pub fn target(&mut self) -> &mut D {
        &mut self.target
    }
}

impl<D: DrawTarget> Panel for Adapter<D> {
    fn show(
        &mut self,
        screen: &Screen,
        Strip {
            page,
            columns,
            rows,
        }: Strip,
    ) -> Result<(), PanelError> {
        let (bytes, colors, scale) = (screen.page(page), self.colors, usize::from(self.scale));
        let corner = Point::new(
            (columns.start * scale) as i32,
            ((page * 4 + rows.start) * scale) as i32,
        );
        let size = Size::new(columns.len() as u32, rows.len() as u32) * scale as u32;
        let area =
            Rectangle::new(self.corner + corner, size).intersection(&self.target.bounding_box());
        if area.is_zero_sized() {
            return Ok(());
        }
        let pixels = area.points().map(|point| {
            let Point { x, y } = point - self.corner;
            let (x, y) = (x as usize, y as usize);
            color(&colors, bytes[x / scale] >> (y / scale % 4 * 2) & 3, x, y)
        });
        self.target
            .fill_contiguous(&area, pixels)
            .map_err(PanelError::new)
    }

    fn end_frame(&mut self) -> Result<(), PanelError> {
        (self.flush)(&mut self.target)
    }

    fn set_contrast(&mut self, level: u8) -> Result<(), PanelError> {
        (self.set_contrast)(&mut self.target, level)
    }
}

/// The color of a pixel whose `ink` is from 0 for white to 3 for black. Dithered light gray is half black,
/// since any sparser pattern would lose whole lines of a disabled control.
fn color<C: PixelColor>(colors: &[C; 4], ink: u8, x: usize, y: usize) -> C {
    let ([white, .., black], own) = (*colors, colors[usize::from(ink)]);
    let is_black = match ink {
        _ if own != white && own != black => return own,
        1 => (x + y).is_multiple_of(2),
        2 => x.is_multiple_of(2) || y.is_multiple_of(2),
        _ => return own,
    };
    if is_black { black } else { white }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};

    use super::*;
    use crate::show_changes;

    /// A tile with two columns of each gray.
    fn shown<C: PixelColor + From<Gray2>>(corner: Point, scale: u8) -> MockDisplay<C> {
        let mut screen = Screen::new();
        for luma in 0..4 {
            let area = Rectangle::new(Point::new(2 * i32::from(luma), 0), Size::new(2, 4));
            let Ok(()) = screen.fill_solid(&area, Gray2::new(luma));
        }
        let mut panel = Adapter::new(MockDisplay::new()).at(corner).scaled(scale);
        show_changes(&mut panel, &mut screen).unwrap();
        panel.target
    }

    #[test]
    fn screen_is_moved_scaled_and_cut_to_the_target() {
        shown::<Gray2>(Point::new(1, -5), 2).assert_pattern(&[" 0000111122223333"; 3]);
    }

    #[test]
    fn grays_are_dithered_on_one_bit() {
        shown::<BinaryColor>(Point::zero(), 1)
            .assert_pattern(&[".....###", "...##.##", ".....###", "...##.##"]);
    }

    #[test]
    fn buffered_driver_is_flushed_after_a_frame() {
        let mut panel = Adapter::new(MockDisplay::<Gray2>::new()).flushed_by(|_| Err(PanelError));
        assert_eq!(
            show_changes(&mut panel, &mut Screen::new()),
            Err(PanelError)
        );
    }
}
