//! What a landing leaves on the screen for a moment: a popup with the points won or lost, and a splat.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, TextStyle, fonts, gray};
use serde::{Deserialize, Serialize};

use super::{
    ids::bitmaps,
    rules::EggKind,
    sprite::Sprite,
    tuning::{CATCH_LINE, FIELD_WIDTH, FLOOR},
};

/// Room for a sign and three digits.
const POPUP_SIZE: Size = Size::new(26, 11);
/// Popups never overlap sideways, so this is as many as fit across the field.
const MAX_POPUPS: usize = FIELD_WIDTH as usize / POPUP_SIZE.width as usize;
const POPUP_TICKS: u8 = 64;
/// A popup floats up a pixel in this many ticks.
const POPUP_TICKS_PER_PIXEL: u8 = 4;
const SPLAT_TICKS: u8 = 200;
/// A broken egg shows as cracked for this many ticks, and then as a splat.
const CRACK_TICKS: u8 = 12;
const MAX_SPLATS: usize = 4;

/// A `+1` or `-1` that floats up from where it was earned. A gain is black on white, and a loss
/// white on black.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Popup {
    pub(super) x: i16,
    pub(super) points: i16,
    pub(super) age: u8,
}

impl Popup {
    fn area(&self) -> Rectangle {
        let left = i32::from(self.x) - POPUP_SIZE.width as i32 / 2;
        let top = CATCH_LINE - 16 - i32::from(self.age / POPUP_TICKS_PER_PIXEL);
        Rectangle::new(Point::new(left, top), POPUP_SIZE)
    }

    /// Marks the popup as dirty, with the row below that it has just left.
    fn invalidate(&self, os: &mut Os) {
        os.invalidate(Rectangle::new(
            self.area().top_left,
            POPUP_SIZE + Size::new(0, 1),
        ));
    }
}

/// An egg on the floor.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Splat {
    #[serde(skip)]
    pub(super) sprite: Sprite,
    pub(super) x: i16,
    pub(super) kind: EggKind,
    pub(super) ticks_left: u8,
}

impl Splat {
    const NONE: Self = Self {
        sprite: Sprite::HIDDEN,
        x: 0,
        kind: EggKind::Plain,
        ticks_left: 0,
    };

    fn tick(&mut self, os: &mut Os) {
        let Some(left) = self.ticks_left.checked_sub(1) else {
            return;
        };
        self.ticks_left = left;
        self.show(os);
    }

    fn show(&mut self, os: &mut Os) {
        let left = self.ticks_left;
        let picture = match self.kind {
            EggKind::Rotten => &bitmaps::STAIN,
            _ if SPLAT_TICKS - left <= CRACK_TICKS => &bitmaps::CRACKED,
            _ => &bitmaps::SPLAT,
        };
        let sprite = match left {
            0 => Sprite::HIDDEN,
            _ => Sprite::centered(picture, self.x.into(), FLOOR - 2),
        };
        self.sprite.change_to(sprite, os);
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Marks {
    pub(super) popups: [Option<Popup>; MAX_POPUPS],
    pub(super) splats: [Splat; MAX_SPLATS],
    /// Counts the splats, so that a new splat replaces the oldest.
    pub(super) splat_count: u8,
}

impl Marks {
    pub(super) const fn new() -> Self {
        Self {
            popups: [None; MAX_POPUPS],
            splats: [Splat::NONE; MAX_SPLATS],
            splat_count: 0,
        }
    }

    /// Whether a real game could have left these marks.
    pub(super) fn is_possible(&self) -> bool {
        let is_near = |x: i16| (0..2 * FIELD_WIDTH).contains(&x.into());
        let (mut popups, mut splats) = (self.popups.iter().flatten(), self.splats.iter());
        popups.all(|it| is_near(it.x) && it.points.unsigned_abs() <= 999 && it.age < POPUP_TICKS)
            && splats.all(|it| is_near(it.x) && it.ticks_left <= SPLAT_TICKS)
    }

    /// Gives each splat its sprite, which a kept game leaves out.
    pub(super) fn show_splats(&mut self, os: &mut Os) {
        self.splats.iter_mut().for_each(|splat| splat.show(os));
    }

    /// Adds a popup in place of any that it would overlap. It adds their points to its own, if both are
    /// gains or both are losses.
    pub(super) fn add_popup(&mut self, x: i32, points: i32, os: &mut Os) {
        let mut popup = Popup {
            x: x as i16,
            points: points as i16,
            age: 0,
        };
        let mut free = None;
        for place in &mut self.popups {
            if let Some(old) = place {
                if u32::from(old.x.abs_diff(popup.x)) >= POPUP_SIZE.width {
                    continue;
                }
                old.invalidate(os);
                if (old.points < 0) == (popup.points < 0) {
                    popup.points = (popup.points + old.points).clamp(-999, 999);
                }
            }
            *place = None;
            free = Some(place);
        }
        if let Some(place) = free {
            place.insert(popup).invalidate(os);
        }
    }

    pub(super) fn add_splat(&mut self, x: i32, kind: EggKind, os: &mut Os) {
        self.splat_count = self.splat_count.wrapping_add(1);
        let splat = &mut self.splats[usize::from(self.splat_count) % MAX_SPLATS];
        (splat.x, splat.kind, splat.ticks_left) = (x as i16, kind, SPLAT_TICKS);
        splat.tick(os);
    }

    pub(super) fn tick(&mut self, os: &mut Os) {
        for place in &mut self.popups {
            let Some(popup) = place else { continue };
            popup.age += 1;
            if popup.age % POPUP_TICKS_PER_PIXEL == 0 {
                popup.invalidate(os);
            }
            if popup.age == POPUP_TICKS {
                *place = None;
            }
        }
        self.splats.iter_mut().for_each(|splat| splat.tick(os));
    }

    pub(super) fn draw_splats(&self, canvas: &mut Canvas) {
        for splat in self.splats.iter().filter(|splat| splat.sprite.is_shown()) {
            splat.sprite.draw(canvas);
        }
    }

    pub(super) fn draw_popups(&self, canvas: &mut Canvas) {
        for popup in self.popups.iter().flatten() {
            let area = popup.area();
            if canvas.touches(area) {
                let (ink, paper) = match popup.points {
                    ..0 => (gray::WHITE, gray::BLACK),
                    _ => (gray::BLACK, gray::WHITE),
                };
                let style = TextStyle::new(&fonts::BOLD).centered().gray(ink);
                let digits = popup.points.unsigned_abs().max(1).ilog10() + 1;
                let width = (9 + 6 * digits).min(POPUP_SIZE.width);
                for size in [Size::new(width, 9), Size::new(width - 2, 11)] {
                    canvas.fill(Rectangle::with_center(area.center(), size), paper);
                }
                canvas.text(
                    format_args!("{:+}", popup.points),
                    Point::new(popup.x.into(), area.top_left.y),
                    style,
                );
            }
        }
    }
}
