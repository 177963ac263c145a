//! What the window lays over the handheld: the cards of keys, a message, and the sign of a GIF in progress.
//!
//! Each panel is written on a `Screen` of its own, in the device's fonts, and is then tinted and enlarged.

use embedded_graphics::{
    geometry::AnchorPoint, image::GetPixel, pixelcolor::Rgb888, prelude::*, primitives::Rectangle,
};
use palmetto_os::{Screen, TextStyle, fonts, gray};

use super::placement::{Placement, times_in};
use crate::{
    handheld::{self, layout},
    output::tints::Tints,
};

/// A heading, and under it some keys with what they do.
type Section = (&'static str, &'static [(&'static str, &'static str)]);

const KEYS: Section = (
    "Keys",
    &[
        ("Arrows", "Five-way pad"),
        ("Space, Enter", "Its centre, Action"),
        ("Esc", "Back, or pause"),
        ("Home", "All the apps"),
        ("F1, Tab", "Menu"),
        ("F5 to F8", "App buttons"),
        ("F9", "Start or stop a GIF"),
        ("F11", "Full screen"),
        ("F12", "Save a picture"),
        ("Ctrl+Q", "Quit"),
    ],
);
const TEXT: Section = (
    "Text",
    &[
        ("Mouse", "Write above “abc”"),
        ("Wheel, PgDn", "Scroll"),
        ("Ctrl+X, C, V", "Cut, copy, paste"),
        ("Ctrl+Z, A", "Undo, select all"),
        ("Ctrl+Enter", "Done"),
    ],
);
const GAMEPAD: Section = (
    "Gamepad",
    &[
        ("A, B, X, Y", "Action"),
        ("L, R", "Back, or pause"),
        ("Select, Start", "Home, Menu"),
    ],
);
const CARDS: [&[Section]; 2] = [&[KEYS], &[TEXT, GAMEPAD]];
const CARD_TEXT: Rectangle = Rectangle::new(Point::zero(), Size::new(160, 138));
const CARD_PADDING: Size = Size::new(9, 7);
const CARD: Size = CARD_TEXT
    .size
    .saturating_add(CARD_PADDING)
    .saturating_add(CARD_PADDING);
/// The least room around a card, in its own pixels.
const CARD_MARGIN: Size = Size::new(8, 2);

/// Text, accents, lesser text and the ground.
const DARK: Tints = [
    Rgb888::new(0xf1, 0xf3, 0xf5),
    Rgb888::new(0x8f, 0xdc, 0x8a),
    Rgb888::new(0xb3, 0xbb, 0xc6),
    Rgb888::new(0x25, 0x2b, 0x34),
];
const WHITE_ON_GREEN: Tints = [
    Rgb888::WHITE,
    DARK[1],
    DARK[2],
    Rgb888::new(0x1f, 0x6b, 0x3a),
];
const WHITE_ON_RED: Tints = [
    Rgb888::WHITE,
    DARK[1],
    DARK[2],
    Rgb888::new(0xbd, 0x30, 0x22),
];

/// Which panels show.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Panels {
    pub(super) has_cards: bool,
    pub(super) is_recording: bool,
    /// What has been saved, or why it could not be.
    pub(super) message: Option<Result<String, String>>,
}

/// A picture with rounded corners, and the pixels of the window that it covers.
pub(super) struct Panel {
    pub(super) rgba: Vec<u8>,
    pub(super) place: Rectangle,
}

impl Panels {
    /// The panels from back to front.
    pub(super) fn paint(&self, placement: &Placement) -> Vec<Panel> {
        let mut panels = Vec::new();
        let glass = placement.pixels_of(layout::GLASS);
        if self.is_recording {
            let scale = (placement.scale * 2 / 3).max(1);
            let mut sign = Panel::with_text("• GIF", Size::new(5, 3), &WHITE_ON_RED, scale);
            let bezel = placement.pixels_of(layout::KEYS_HINT).center().y;
            let top = (bezel - sign.place.center().y).max(0);
            sign.place.top_left = Point::new(glass.top_left.x, top);
            panels.push(sign);
        }
        if self.has_cards {
            let (scale, places) = place_cards(placement);
            for (sections, place) in CARDS.into_iter().zip(places) {
                let panel = Panel::new(&card(sections), CARD_TEXT, CARD_PADDING, &DARK, scale);
                panels.push(Panel { place, ..panel });
            }
        }
        if let Some(message) = &self.message {
            let (text, tints) = match message {
                Ok(text) => (text, &WHITE_ON_GREEN),
                Err(text) => (text, &WHITE_ON_RED),
            };
            let scale = text_scale(placement);
            let mut note = Panel::with_text(text, Size::new(8, 5), tints, scale);
            // It lies over the silkscreen, where it hides neither the screen nor a button.
            let lift = Point::new(0, 20 * placement.scale.cast_signed());
            let foot = glass.anchor_point(AnchorPoint::BottomCenter) - lift;
            note.place.top_left = foot - note.place.anchor_point(AnchorPoint::BottomCenter);
            panels.push(note);
        }
        panels
    }
}

impl Panel {
    /// Wrapped text, in a panel that fits it.
    fn with_text(text: &str, padding: Size, tints: &Tints, scale: u32) -> Self {
        let mut sheet = Screen::new();
        let bounds = sheet.bounding_box();
        sheet.whole_canvas().paragraph(text, bounds, &fonts::BOLD);
        let inked = bounds
            .points()
            .filter(|&it| sheet.pixel(it) != Some(gray::WHITE));
        let (first, last) = inked.fold((Point::zero() + bounds.size, Point::zero()), |ends, it| {
            (ends.0.component_min(it), ends.1.component_max(it))
        });
        Self::new(
            &sheet,
            Rectangle::with_corners(first, last),
            padding,
            tints,
            scale,
        )
    }

    fn new(sheet: &Screen, area: Rectangle, padding: Size, tints: &Tints, scale: u32) -> Self {
        let padded = area.resized(area.size + padding * 2, AnchorPoint::Center);
        let size = padded.size * scale;
        let mut rgba = handheld::enlarge(sheet, padded, tints, scale);
        round_corners(&mut rgba, size, (padding.height + 1) * scale);
        Self {
            rgba,
            place: Rectangle::new(Point::zero(), size),
        }
    }
}

/// The width of a window in which the cards lie beside the case.
pub(super) fn width_for_cards(placement: &Placement) -> u32 {
    let side = (CARD + CARD_MARGIN * 2) * text_scale(placement);
    layout::CASE.size.width * placement.scale + 2 * side.width
}

/// The cards' scale and places: at each side of the case if there is room, and otherwise over it.
pub(super) fn place_cards(placement: &Placement) -> (u32, [Rectangle; 2]) {
    let (window, cell) = (placement.window, CARD + CARD_MARGIN * 2);
    let case = placement.pixels_of(layout::CASE).size.width;
    let side = Size::new(window.width.saturating_sub(case) / 2, window.height);
    let half = Size::new(window.width, window.height / 2);
    let beside = times_in(side, cell).min(text_scale(placement));
    let over = times_in(half, CARD).clamp(1, placement.scale);
    // Over the case, the two cards overlap by their padding, and look like one.
    let step = CARD.height - CARD_PADDING.height;
    let (scale, offset) = match beside {
        0 => (over, Size::new(0, step * over / 2)),
        _ => (beside, Size::new((case + cell.width * beside) / 2, 0)),
    };
    let center = placement.bounds().center();
    let places = [center - offset, center + offset];
    (
        scale,
        places.map(|it| Rectangle::with_center(it, CARD * scale)),
    )
}

/// Text is a little smaller than the screen's, unless that would be hard to read.
fn text_scale(placement: &Placement) -> u32 {
    (placement.scale * 2 / 3).max(placement.scale.min(2))
}

fn card(sections: &[Section]) -> Screen {
    const SECOND_COLUMN: i32 = 74;

    let mut sheet = Screen::new();
    let mut canvas = sheet.whole_canvas();
    let mut y = 0;
    for (heading, rows) in sections {
        let style = TextStyle::new(&fonts::LARGE_BOLD).gray(gray::DARK);
        canvas.text(heading, Point::new(0, y), style);
        y += 17;
        for (keys, effect) in *rows {
            canvas.text(keys, Point::new(0, y), TextStyle::new(&fonts::BOLD));
            let style = TextStyle::new(&fonts::STANDARD).gray(gray::LIGHT);
            canvas.text(effect, Point::new(SECOND_COLUMN, y), style);
            y += 12;
        }
        y += 7;
    }
    sheet
}

/// Makes the pixels outside a quarter circle at each corner transparent.
fn round_corners(rgba: &mut [u8], Size { width, height }: Size, radius: u32) {
    for Point { x, y } in Rectangle::new(Point::zero(), Size::new_equal(radius)).points() {
        let [x, y] = [x, y].map(i32::unsigned_abs);
        let distance = ((radius - x) as f32 - 0.5).hypot((radius - y) as f32 - 0.5);
        let opacity = ((radius as f32 + 0.5 - distance) * 255.0) as u8;
        for (x, y) in [
            (x, y),
            (width - 1 - x, y),
            (x, height - 1 - y),
            (width - 1 - x, height - 1 - y),
        ] {
            rgba[(y * width + x) as usize * 4 + 3] = opacity;
        }
    }
}
