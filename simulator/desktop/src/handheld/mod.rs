//! The picture of the whole handheld, which the window and a GIF show.
//!
//! resvg draws the case from handheld.svg, and embedded-graphics-simulator enlarges the screen.

mod brush;
mod buttons;
pub(crate) mod layout;
mod marks;
mod touches;

use embedded_graphics::{image::GetPixel, pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};
use palmetto_os::{
    Screen, gray,
    silkscreen::{self, Marks},
};
use resvg::tiny_skia::{self, IntRect, Pixmap};

use crate::output::tints::Tints;
use brush::Brush;
pub(crate) use buttons::{AppIcons, Button};
use layout::{BUTTON_ROW, GLASS, PICTURE};
pub(crate) use touches::Touches;

const CASE_SVG: &str = include_str!("../../../../resources/handheld/handheld.svg");
const STYLUS_SVG: &str = include_str!("../../../../resources/handheld/stylus.svg");
/// The width and the height of stylus.svg.
pub(crate) const STYLUS_SIDE: u32 = 48;
/// The colour around the case.
pub(crate) const BACKDROP: Rgb888 = Rgb888::new(0x14, 0x17, 0x1c);

/// All that can change in the picture.
#[derive(Clone, PartialEq)]
pub(crate) struct Scene {
    pub(crate) screen: Screen,
    pub(crate) tints: Tints,
    pub(crate) marks: Marks,
    pub(crate) held: Vec<Button>,
}

/// The handheld at one scale, which is brought up to date by painting only what has changed.
pub(crate) struct Picture {
    scale: u32,
    /// The handheld with a blank screen, no marks, and no button pressed.
    blank: Pixmap,
    /// Every pixel is opaque.
    pub(crate) pixmap: Pixmap,
    scene: Option<Scene>,
}

impl Picture {
    /// `scale` is the number of pixels for each pixel of the screen.
    pub(crate) fn new(scale: u32, icons: &AppIcons) -> Self {
        let mut blank = pixmap(PICTURE.size * scale);
        blank.fill(brush::color(BACKDROP, 1.0));
        let mut brush = brush_for(&mut blank, PICTURE, scale);
        brush.svg(CASE_SVG);
        icons.print(&mut brush);
        Self {
            scale,
            pixmap: blank.clone(),
            blank,
            scene: None,
        }
    }

    pub(crate) fn scale(&self) -> u32 {
        self.scale
    }

    /// Shows `scene`, and returns the rectangles of pixels that were painted.
    pub(crate) fn update(&mut self, scene: &Scene) -> Vec<Rectangle> {
        let old = self.scene.replace(scene.clone());
        let old_screen = old.as_ref().filter(|old| old.tints == scene.tints);
        let changes = match old_screen {
            Some(old) => differences(&old.screen, &scene.screen).collect(),
            None => vec![scene.screen.bounding_box()],
        };
        let mut painted = Vec::new();
        for area in changes {
            let place = self.pixels_of(area.translate(GLASS.top_left));
            let part = enlarge(&scene.screen, area, &scene.tints, self.scale);
            painted.push(self.paste(&part, place));
        }
        let has_other_buttons = old.as_ref().is_none_or(|old| old.held != scene.held);
        if has_other_buttons {
            painted.push(self.repaint(BUTTON_ROW, |brush| {
                (scene.held.iter()).for_each(|&button| buttons::press(brush, button));
            }));
        }
        if has_other_buttons || old.is_none_or(|old| old.marks != scene.marks) {
            let area = silkscreen::AREA.translate(GLASS.top_left);
            painted.push(self.repaint(area, |brush| {
                marks::draw(&mut brush.at(GLASS.top_left), &scene.marks, &scene.held);
            }));
        }
        painted
    }

    /// A copy of a rectangle of pixels, which must lie in the picture.
    pub(crate) fn part(&self, place: Rectangle) -> Pixmap {
        crop(&self.pixmap, place)
    }

    /// Paints an area of the layout afresh, with what `draw` puts over the blank handheld.
    fn repaint(&mut self, area: Rectangle, draw: impl FnOnce(&mut Brush)) -> Rectangle {
        let place = self.pixels_of(area);
        let mut part = crop(&self.blank, place);
        draw(&mut brush_for(&mut part, area, self.scale));
        self.paste(part.data(), place)
    }

    fn paste(&mut self, rgba: &[u8], place: Rectangle) -> Rectangle {
        let (pitch, left) = (self.pixmap.width() as usize, place.top_left.x as usize);
        for (y, row) in place.rows().zip(rgba.chunks(place.size.width as usize * 4)) {
            let start = (y as usize * pitch + left) * 4;
            self.pixmap.data_mut()[start..][..row.len()].copy_from_slice(row);
        }
        place
    }

    fn pixels_of(&self, area: Rectangle) -> Rectangle {
        let corner = (area.top_left - PICTURE.top_left) * self.scale.cast_signed();
        Rectangle::new(corner, area.size * self.scale)
    }
}

/// Part of a screen, tinted and scaled, as opaque RGBA. What lies beyond the screen is white.
pub(crate) fn enlarge(screen: &Screen, area: Rectangle, tints: &Tints, scale: u32) -> Vec<u8> {
    let grays = area
        .points()
        .map(|point| screen.pixel(point).unwrap_or(gray::WHITE));
    let mut display = SimulatorDisplay::<Rgb888>::new(area.size);
    let colors = grays.map(|gray| tints[usize::from(gray.luma())]);
    let Ok(()) = display.fill_contiguous(&display.bounding_box(), colors);
    let settings = OutputSettingsBuilder::new().scale(scale).build();
    let image = display.to_rgb_output_image(&settings);
    let image = image.as_image_buffer();
    let pixels = image.as_raw().as_chunks().0.iter();
    let pixels: Vec<_> = pixels.map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    pixels.into_flattened()
}

/// The stylus in a square of `side` pixels, and the pixel of its tip.
pub(crate) fn stylus(side: u32) -> (Pixmap, Point) {
    let scale = side as f32 / STYLUS_SIDE as f32;
    let mut picture = pixmap(Size::new_equal(side));
    let mut brush = Brush {
        pixmap: &mut picture,
        transform: tiny_skia::Transform::from_scale(scale, scale),
    };
    brush.svg(STYLUS_SVG);
    (picture, Point::new_equal(scale.round() as i32))
}

/// For each page of four rows in which two screens differ, the part from the first difference to the last.
fn differences(old: &Screen, new: &Screen) -> impl Iterator<Item = Rectangle> {
    let pages = (0..Screen::SIDE as usize / 4).map(|page| (page, old.page(page), new.page(page)));
    pages
        .filter(|(_, old, new)| old != new)
        .filter_map(|(page, old, new)| {
            let differs = |x: &usize| old[*x] != new[*x];
            let (left, right) = (
                (0..old.len()).find(differs)?,
                (0..old.len()).rfind(differs)?,
            );
            let corner = Point::new(left as i32, page as i32 * 4);
            Some(Rectangle::new(
                corner,
                Size::new((right - left) as u32 + 1, 4),
            ))
        })
}

/// A brush for a pixmap that shows `area` of the layout.
fn brush_for(pixmap: &mut Pixmap, area: Rectangle, scale: u32) -> Brush<'_> {
    let Point { x, y } = -area.top_left;
    let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    Brush {
        pixmap,
        transform: transform.pre_translate(x as f32, y as f32),
    }
}

fn pixmap(size: Size) -> Pixmap {
    Pixmap::new(size.width, size.height).expect("a scale is at least 1")
}

fn crop(pixmap: &Pixmap, Rectangle { top_left, size }: Rectangle) -> Pixmap {
    let place = IntRect::from_xywh(top_left.x, top_left.y, size.width, size.height);
    (place.and_then(|place| pixmap.clone_rect(place))).expect("the part lies in the picture")
}

#[cfg(test)]
mod tests {
    use palmetto_os::{Device, Input, Key, silkscreen::Icon};

    use super::*;
    use crate::output::tints;

    fn scene(device: &Device, held: &[Button]) -> Scene {
        let mut screen = Screen::new();
        device.redraw(&mut screen);
        Scene {
            screen,
            tints: tints::USUAL,
            marks: device.silkscreen(),
            held: held.into(),
        }
    }

    fn painted(scene: &Scene) -> Picture {
        let mut picture = Picture::new(1, &AppIcons::default());
        picture.update(scene);
        picture
    }

    /// The middle of the pixels that differ, in the units of the layout.
    fn middle_of_change(old: &Scene, new: &Scene) -> Point {
        let (old, new) = (painted(old).pixmap, painted(new).pixmap);
        let pixels = PICTURE.points().zip(old.pixels().iter().zip(new.pixels()));
        let changed = pixels.filter(|(_, (old, new))| old != new);
        let points: Vec<_> = changed.map(|(point, _)| point).collect();
        assert!(!points.is_empty(), "nothing has changed");
        points.iter().fold(Point::zero(), |sum, &it| sum + it) / points.len() as i32
    }

    #[test]
    fn each_button_looks_pressed_where_it_is_clicked() {
        let device = Device::new(0);
        let pad = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Action].map(Button::Key);
        for button in pad.into_iter().chain((0..4).map(Button::App)) {
            let middle = middle_of_change(&scene(&device, &[]), &scene(&device, &[button]));
            assert_eq!(layout::button_at(middle), Some(button));
        }
    }

    #[test]
    fn each_icon_looks_pressed_where_it_is_tapped() {
        for icon in Icon::ALL {
            let mut device = Device::new(0);
            let before = scene(&device, &[]);
            device.input(Input::PenDown(icon.bounds().center()));
            let middle = middle_of_change(&before, &scene(&device, &[]));
            assert_eq!(Icon::at(middle - GLASS.top_left), Some(icon));
        }
    }

    #[test]
    fn updated_picture_equals_a_new_one() {
        let mut device = Device::new(0);
        let mut picture = painted(&scene(&device, &[Button::App(1)]));
        for input in [
            Input::AppButton(0),
            Input::PenDown(Point::new(50, 170)),
            Input::PenMove(Point::new(900, -900)),
            Input::PenUp,
            Input::KeyDown(Key::Home),
        ] {
            device.input(input);
            let scene = scene(&device, &[]);
            picture.update(&scene);
            assert!(picture.pixmap == painted(&scene).pixmap, "after {input:?}");
            assert_eq!(picture.update(&scene), []);
        }
    }
}
