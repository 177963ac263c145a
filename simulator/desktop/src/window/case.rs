//! The picture of the handheld around the screen. Lengths are in the units of [`layout`].

use embedded_graphics::{geometry::AnchorPoint, prelude::*, primitives::Rectangle};
use palmetto_os::Key;
use resvg::tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Shader, SpreadMode, Stroke, Transform,
};

use super::layout;
use crate::output::tints;

/// A colour at the top of a shape, and one at its bottom.
type Shade = [u32; 2];

const BACKDROP: u32 = 0x0d0f12;
const RIM: Shade = [0x8a939f, 0x23272d];
const BODY: Shade = [0x48505b, 0x2d323a];
const BEZEL: Shade = [0x101215, 0x1a1d22];
const WELL: Shade = [0x14161a, 0x1f2329];
const WELL_RIM: Shade = [0x23272d, 0x505863];
const SILVER: [Shade; 2] = [[0xe4e8ed, 0xa4acb7], [0x69717c, 0x8b939e]];
const GREEN: [Shade; 2] = [[0x8fdc8a, 0x3c9a57], [0x24693a, 0x3f9455]];
const GLYPH: u32 = 0x2a2f37;
const LETTERING: u32 = 0xd5dae1;
const LEAF: u32 = 0x8fdc8a;

type Spot = (f32, f32);

/// The whole handheld with a blank screen, and with every button either up or down.
pub(super) fn paint(scale: u32, pressed: bool) -> Pixmap {
    let size = layout::CASE * scale;
    let mut painter = Painter {
        picture: Pixmap::new(size.width, size.height).expect("the scale is from 1 to 16"),
        transform: Transform::from_scale(scale as f32, scale as f32),
    };
    painter.picture.fill(color(BACKDROP));
    let case = Rectangle::new(Point::zero(), layout::CASE);
    painter.fill(rounded(case, -0.5, 11.0), RIM);
    painter.fill(rounded(case, -1.3, 10.2), BODY);
    painter.fill(rounded(layout::SCREEN, 5.6, 5.6), WELL_RIM);
    painter.fill(rounded(layout::SCREEN, 5.0, 5.0), BEZEL);
    let blank = tints::USUAL[3].into_storage();
    painter.fill(rounded(layout::SCREEN, 2.0, 2.0), [blank; 2]);
    painter.logo();
    // The arrows share one hollow, a cross. Both rims go first, so that neither crosses it.
    let arms = [(Key::Left, Key::Right), (Key::Up, Key::Down)].map(|(first, last)| {
        let (first, last) = (layout::button(first), layout::button(last));
        Rectangle::with_corners(first.top_left, last.anchor_point(AnchorPoint::BottomRight))
    });
    for (margin, shade) in [(0.8, WELL_RIM), (0.2, [WELL[0]; 2])] {
        for arm in arms {
            painter.fill(rounded(arm, margin, 8.0 + margin), shade);
        }
    }
    for key in Key::ALL {
        painter.button(key, pressed);
    }
    painter.picture
}

struct Painter {
    picture: Pixmap,
    transform: Transform,
}

impl Painter {
    fn button(&mut self, key: Key, pressed: bool) {
        let area = layout::button(key);
        let half = area.size.width as f32 / 2.0;
        let is_arrow = matches!(key, Key::Left | Key::Right | Key::Up | Key::Down);
        let inset = if is_arrow { 1.4 } else { 2.6 };
        if !is_arrow {
            self.fill(rounded(area, -0.4, half - 0.4), WELL_RIM);
            self.fill(rounded(area, -1.0, half - 1.0), WELL);
        }
        let shades = if key == Key::Action { GREEN } else { SILVER };
        let [top, bottom] = shades[usize::from(pressed)];
        let rise = if pressed { 0.4 } else { -0.3 };
        let center = (
            area.top_left.x as f32 + half,
            area.top_left.y as f32 + half + rise,
        );
        self.fill(
            PathBuilder::from_circle(center.0, center.1, half - inset),
            [top, bottom],
        );
        // The face is concave, so its gradient is reversed.
        let face = (half - inset) * 0.82;
        self.fill(
            PathBuilder::from_circle(center.0, center.1, face),
            [blend(top, bottom), blend(top, blend(top, bottom))],
        );
        let ink = if key == Key::Action { 0x17472a } else { GLYPH };
        self.lines(center, &glyph(key), 1.15, ink);
    }

    /// A palm tree, and the name in round letters.
    fn logo(&mut self) {
        let tree = [
            arc((-12.0, 3.6), 12.5, -17, 16),
            arc((2.4, 1.9), 3.06, 218, 345),
            arc((-2.4, 1.9), 3.06, 322, 195),
            arc((3.2, 0.4), 3.2, 187, 280),
            arc((-3.2, 0.4), 3.2, 353, 260),
        ];
        self.lines((67.5, 6.8), &tree, 1.0, LEAF);
        let mut x = 76.5;
        for character in "palmetto".chars() {
            let (strokes, width) = letter(character);
            self.lines((x, 9.8), &strokes, 0.9, LETTERING);
            x += width + 2.0;
        }
    }

    fn fill(&mut self, path: Option<Path>, [top, bottom]: Shade) {
        let Some(path) = path else { return };
        let bounds = path.bounds();
        let gradient = LinearGradient::new(
            (0.0, bounds.top()).into(),
            (0.0, bounds.bottom()).into(),
            vec![
                GradientStop::new(0.0, color(top)),
                GradientStop::new(1.0, color(bottom)),
            ],
            SpreadMode::Pad,
            Transform::identity(),
        );
        let paint = Paint {
            shader: gradient.unwrap_or(Shader::SolidColor(color(top))),
            ..Paint::default()
        };
        self.picture
            .fill_path(&path, &paint, FillRule::Winding, self.transform, None);
    }

    fn lines(&mut self, origin: Spot, strokes: &[Vec<Spot>], width: f32, ink: u32) {
        let mut path = PathBuilder::new();
        for stroke in strokes {
            path.move_to(stroke[0].0, stroke[0].1);
            stroke[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        }
        let Some(path) = path.finish() else { return };
        let mut paint = Paint::default();
        paint.set_color(color(ink));
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let transform = self.transform.pre_translate(origin.0, origin.1);
        self.picture
            .stroke_path(&path, &paint, &stroke, transform, None);
    }
}

/// The strokes of a button's symbol, around its centre.
fn glyph(key: Key) -> Vec<Vec<Spot>> {
    let chevron = |(x, y): Spot| {
        let side = |way: f32| (-x + way * y * 2.4, -y + way * x * 2.4);
        vec![vec![side(1.0), (x * 1.4, y * 1.4), side(-1.0)]]
    };
    match key {
        Key::Left => chevron((-1.0, 0.0)),
        Key::Right => chevron((1.0, 0.0)),
        Key::Up => chevron((0.0, -1.0)),
        Key::Down => chevron((0.0, 1.0)),
        Key::Home => vec![
            vec![(-4.0, -0.2), (0.0, -3.9), (4.0, -0.2)],
            vec![(-2.7, -1.2), (-2.7, 3.2), (2.7, 3.2), (2.7, -1.2)],
        ],
        Key::Menu => [-2.6, 0.0, 2.6].map(|y| vec![(-3.2, y), (3.2, y)]).into(),
        Key::Action => vec![arc((0.0, 0.0), 5.0, 0, 360), arc((0.0, 0.0), 0.55, 0, 360)],
    }
}

/// The strokes of a letter of the name, from the middle of its left side, and its width.
fn letter(character: char) -> (Vec<Vec<Spot>>, f32) {
    const RADIUS: f32 = 2.3;
    const WIDTH: f32 = 2.0 * RADIUS;
    let bowl = |end| arc((RADIUS, 0.0), RADIUS, end, 360);
    let stem = |x, top, bottom| vec![(x, top), (x, bottom)];
    let arch = |x: f32| {
        [
            vec![(x, RADIUS)],
            arc((x + 1.6, 1.6 - RADIUS), 1.6, 180, 360),
            vec![(x + 3.2, RADIUS)],
        ]
        .concat()
    };
    match character {
        'p' => (vec![bowl(0), stem(0.0, -RADIUS, 4.6)], WIDTH),
        'a' => (vec![bowl(0), stem(WIDTH, -RADIUS, RADIUS)], WIDTH + 0.2),
        'l' => (vec![stem(0.0, -4.8, RADIUS)], 0.2),
        'm' => (vec![arch(0.0), arch(3.2)], 6.4),
        'e' => (vec![bowl(45), vec![(0.0, 0.0), (WIDTH, 0.0)]], WIDTH - 0.2),
        't' => {
            let hook = [vec![(0.6, -4.0)], arc((2.0, RADIUS - 1.4), 1.4, 180, 75)].concat();
            (vec![hook, vec![(-0.3, -RADIUS), (2.2, -RADIUS)]], 2.0)
        }
        _ => (vec![bowl(0)], WIDTH),
    }
}

/// Points along part of a circle. Angles are degrees, clockwise from the right.
fn arc(center: Spot, radius: f32, start: i16, end: i16) -> Vec<Spot> {
    const STEPS: u8 = 48;
    let point = |step| {
        let share = f32::from(step) / f32::from(STEPS);
        let angle = f32::from(start) + f32::from(end - start) * share;
        let (y, x) = angle.to_radians().sin_cos();
        (center.0 + x * radius, center.1 + y * radius)
    };
    (0..=STEPS).map(point).collect()
}

/// `area`, grown by `margin` on every side, with round corners.
fn rounded(area: Rectangle, margin: f32, radius: f32) -> Option<Path> {
    let inset = radius - margin;
    let (left, top) = (
        area.top_left.x as f32 + inset,
        area.top_left.y as f32 + inset,
    );
    let right = left + area.size.width as f32 - 2.0 * inset;
    let bottom = top + area.size.height as f32 - 2.0 * inset;
    let corners = [(right, bottom), (left, bottom), (left, top), (right, top)];
    let mut path = PathBuilder::new();
    path.move_to(right + radius, bottom);
    for (corner, start) in corners.into_iter().zip([0, 90, 180, 270]) {
        for (x, y) in arc(corner, radius, start, start + 90) {
            path.line_to(x, y);
        }
    }
    path.close();
    path.finish()
}

fn color(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

/// The colour halfway between two.
fn blend(one: u32, other: u32) -> u32 {
    let (one, other) = (one.to_be_bytes(), other.to_be_bytes());
    u32::from_be_bytes(std::array::from_fn(|index| {
        one[index].midpoint(other[index])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The view shows a press by copying only that button's area from the pressed picture.
    #[test]
    fn press_changes_each_button_and_nothing_outside_the_buttons() {
        let (up, down) = (paint(1, false), paint(1, true));
        let case = Rectangle::new(Point::zero(), layout::CASE);
        let pixels = case.points().zip(up.pixels().iter().zip(down.pixels()));
        let mut changed: Vec<_> = pixels
            .filter(|(_, (up, down))| up != down)
            .map(|(point, _)| point)
            .collect();
        for key in Key::ALL {
            let before = changed.len();
            changed.retain(|&point| !layout::button(key).contains(point));
            assert!(before - changed.len() > 100, "{key:?} looks the same");
        }
        assert_eq!(changed, []);
    }
}
