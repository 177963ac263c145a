//! The buttons of the case: the apps' icons on them, and how they look when pressed.

use embedded_graphics::{image::GetPixel, pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use palmetto_os::{Device, Key, Screen, gray};
use resvg::tiny_skia::{
    GradientStop, LinearGradient, Paint, PathBuilder, Rect, SpreadMode, Transform,
};

use super::{
    brush::{Brush, color, paint},
    layout::{APP_BUTTONS, PAD_CENTER},
};

const SHADOW: Rgb888 = Rgb888::new(0x16, 0x1b, 0x22);
const PRINT: Rgb888 = Rgb888::new(0x2b, 0x31, 0x3a);
const LIT: Rgb888 = Rgb888::new(0xb4, 0xf5, 0xa8);
/// The launcher's icons are this many pixels wide and high. A larger icon is printed smaller.
const USUAL_ICON_SIDE: u32 = 22;
/// At this size, a pixel of an icon is whole pixels of the picture at scales 3, 6 and 9.
const PRINTED_ICON_SIDE: f32 = USUAL_ICON_SIDE as f32 * 2.0 / 3.0;

/// Something that can be held down. The Home and Menu keys have icons on the silkscreen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Button {
    Key(Key),
    /// An application button, counting from 0.
    App(u8),
}

/// The icons of the apps that the application buttons start. The default is blank buttons.
#[derive(Clone, Default)]
pub(crate) struct AppIcons(Vec<(Screen, Size)>);

impl AppIcons {
    pub(crate) fn of(device: &Device) -> Self {
        let apps = (0..APP_BUTTONS.len() as u8).map_while(|index| device.app_button(index));
        let icons = apps.map(|app| {
            let mut sheet = Screen::new();
            sheet.whole_canvas().bitmap(app.icon, Point::zero());
            let size = Size::new(app.icon.width.into(), app.icon.height.into());
            (sheet, size)
        });
        Self(icons.collect())
    }

    pub(super) fn print(&self, brush: &mut Brush) {
        for ((sheet, size), center) in self.0.iter().zip(APP_BUTTONS) {
            let pixel = PRINTED_ICON_SIDE / size.height.max(USUAL_ICON_SIDE) as f32;
            let mut brush = brush.at(center);
            brush.transform = (brush.transform.pre_scale(pixel, pixel))
                .pre_translate(size.width as f32 / -2.0, size.height as f32 / -2.0);
            // The pixels of one gray are one path, so that no seam shows between them.
            for (shade, opacity) in [(gray::BLACK, 1.0), (gray::DARK, 0.66), (gray::LIGHT, 0.3)] {
                let mut path = PathBuilder::new();
                let points = Rectangle::new(Point::zero(), *size).points();
                points
                    .filter(|&point| sheet.pixel(point) == Some(shade))
                    .filter_map(|point| Rect::from_xywh(point.x as f32, point.y as f32, 1.0, 1.0))
                    .for_each(|square| path.push_rect(square));
                brush.fill(path.finish(), &paint(PRINT, opacity));
            }
        }
    }
}

/// Shades a button of the case, so that it looks sunk in.
pub(super) fn press(brush: &mut Brush, button: Button) {
    let sink = |brush: &mut Brush, radius: f32| {
        let shadow = shadow([(0.0, -radius), (0.0, radius)], [0.6, 0.2]);
        brush.disc((0.0, 0.0), radius, &shadow);
    };
    match button {
        Button::App(index) => {
            if let Some(&center) = APP_BUTTONS.get(usize::from(index)) {
                sink(&mut brush.at(center), 11.8);
            }
        }
        Button::Key(Key::Action) => sink(&mut brush.at(PAD_CENTER), 9.3),
        Button::Key(Key::Left) => tilt_pad(brush, (-1.0, 0.0), 19.0),
        Button::Key(Key::Right) => tilt_pad(brush, (1.0, 0.0), 19.0),
        Button::Key(Key::Up) => tilt_pad(brush, (0.0, -1.0), 15.8),
        Button::Key(Key::Down) => tilt_pad(brush, (0.0, 1.0), 15.8),
        Button::Key(Key::Home | Key::Menu) => {}
    }
}

/// Shades the pad's side that is in the direction (`x`, `y`), and lights the arrow that ends at `reach`.
fn tilt_pad(brush: &mut Brush, (x, y): (f32, f32), reach: f32) {
    let mut brush = brush.at(PAD_CENTER);
    let spot = |along: f32, across: f32| (x * along + y * across, y * along + x * across);
    let shadow = shadow([spot(5.0, 0.0), spot(reach, 0.0)], [0.0, 0.62]);
    brush.line(&[(-4.5, 0.0), (4.5, 0.0)], 41.8, &shadow);
    let back = reach - 2.6;
    let arrow = [spot(back, -2.6), spot(reach, 0.0), spot(back, 2.6)];
    brush.line(&arrow, 1.6, &paint(LIT, 1.0));
}

/// A shadow that has one opacity at the first point and another at the second.
fn shadow([from, to]: [(f32, f32); 2], [first, last]: [f32; 2]) -> Paint<'static> {
    let stop = |place, opacity| GradientStop::new(place, color(SHADOW, opacity));
    let stops = vec![stop(0.0, first), stop(1.0, last)];
    let shader = LinearGradient::new(
        from.into(),
        to.into(),
        stops,
        SpreadMode::Pad,
        Transform::identity(),
    );
    Paint {
        shader: shader.expect("the two points differ"),
        ..Paint::default()
    }
}
