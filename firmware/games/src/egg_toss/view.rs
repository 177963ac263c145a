//! How Egg Toss looks and sounds: the farm, the hen, the bar and the eggs. Nothing here affects
//! the game.
//!
//! The view remembers what it shows. [`View::follow`] compares that with the game and marks the
//! differences as dirty. Drawing happens once for each dirty area, so it computes nothing afresh.

use core::fmt::Display;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Os, Template, TextStyle, fonts, gray, tables::Text};
use serde::{Deserialize, Serialize};

use super::{
    flight,
    ids::{bitmaps, strings},
    marks::Marks,
    rules::{Change, Egg, EggKind, Round},
    sounds,
    sprite::Sprite,
    tuning::{BAR_HEIGHT, BAR_TOP, FLOOR, GOLDEN_LEVEL, MAX_EGGS, MAX_UNCAUGHT, ROTTEN_LEVEL},
};
use palmetto_shell::draw_banner;

/// The backdrop. The farm picture's bottom row is the floor.
static SCENERY: [Sprite; 3] = [
    Sprite::new(&bitmaps::CLOUD, 44, 44),
    Sprite::new(&bitmaps::CLOUD, 116, 31),
    Sprite::new(&bitmaps::FARM, 0, FLOOR - 31),
];
const GROUND: Rectangle = Rectangle::new(Point::new(0, FLOOR + 1), Size::new(160, 16));
/// Shows the eggs that can still be thrown, or that there are none.
const BASKET: Rectangle = Rectangle::new(Point::new(45, 147), Size::new(51, 11));
/// Shows the record. The view draws it, because the os would lay a label out again for every dirty
/// area.
const RECORD: Rectangle = Rectangle::new(Point::new(102, 147), Size::new(58, 11));
/// Shows the countdown, or a new level.
const BANNER: Rectangle = Rectangle::with_center(BANNER_CENTER, Size::new(68, 22));
const BANNER_CENTER: Point = Point::new(79, 68);
const HINT: Rectangle = Rectangle::new(Point::new(0, 17), Size::new(160, 11));
/// A level's hint goes after this many catches.
const HINT_CATCHES: i32 = 3;

// How long each of these animations lasts, in ticks.
const THROW_POSE: u8 = 24;
const GLAD_FACE: u8 = 30;
const REFUSAL: u8 = 60;
const NEW_LEVEL: u8 = 90;
/// The ticks between flaps. It is a power of two, so that the rhythm holds when `Animation::clock`
/// wraps.
const WING_BEAT: u8 = 16;

pub(super) struct View {
    pub(super) animation: Animation,
    hen: Sprite,
    bar: Sprite,
    /// In the order of [`Round::eggs`].
    eggs: [Sprite; MAX_EGGS],
    record: u32,
    /// The number that the countdown shows.
    count: Option<u32>,
    /// The level whose hint shows.
    hint: Option<i32>,
    /// Whether there has been a sound since the view last followed the game.
    has_sounded: bool,
}

/// The part of the view that cannot be worked out from the [`Round`], and so is kept with it.
#[derive(Serialize, Deserialize)]
pub(super) struct Animation {
    pub(super) marks: Marks,
    /// How many eggs the basket shows.
    pub(super) spare_eggs: u32,
    /// The row at which an egg would leave the hen.
    pub(super) hen_y: i32,
    /// Counts ticks, to flap the wings.
    pub(super) clock: u8,
    // The ticks that each of these animations has left.
    pub(super) throw_pose: u8,
    pub(super) glad_face: u8,
    pub(super) refusal: u8,
    pub(super) new_level: u8,
}

impl Animation {
    pub(super) fn new(hen_y: i32) -> Self {
        Self {
            marks: Marks::new(),
            spare_eggs: 0,
            hen_y,
            clock: 0,
            throw_pose: 0,
            glad_face: 0,
            refusal: 0,
            new_level: 0,
        }
    }

    /// Whether a real game could have reached this state.
    pub(super) fn is_possible(&self) -> bool {
        (0..FLOOR).contains(&self.hen_y) && self.marks.is_possible()
    }
}

impl View {
    pub(super) fn new(round: &Round, animation: Animation, os: &mut Os) -> Self {
        let mut view = Self {
            animation,
            hen: Sprite::HIDDEN,
            bar: Sprite::HIDDEN,
            eggs: [Sprite::HIDDEN; MAX_EGGS],
            record: 0,
            count: None,
            hint: None,
            has_sounded: false,
        };
        view.animation.marks.show_splats(os);
        view.follow(round, os);
        view
    }

    /// Plays the sound and starts the animation for `change`.
    pub(super) fn show(&mut self, change: Change, os: &mut Os) {
        // The hen throws in the tick when the last egg lands. The sound of the landing matters more.
        let gives_way = self.has_sounded && matches!(change, Change::Thrown { .. });
        if let Some(tones) = sounds::of(change).filter(|_| !gives_way) {
            self.has_sounded = true;
            os.play(tones);
        }
        match change {
            Change::Thrown { y } => {
                (self.animation.hen_y, self.animation.throw_pose) = (y, THROW_POSE)
            }
            Change::Refused => {
                self.animation.refusal = REFUSAL;
                os.invalidate(BASKET);
            }
            Change::Caught { x, points, kind } | Change::Broken { x, points, kind } => {
                if points > 0 {
                    self.animation.glad_face = GLAD_FACE;
                } else {
                    self.animation.marks.add_splat(x, kind, os);
                }
                if points != 0 {
                    self.animation.marks.add_popup(x, points, os);
                }
            }
            Change::NextLevel => {
                self.animation.new_level = NEW_LEVEL;
                os.invalidate(BANNER);
            }
        }
    }

    pub(super) fn show_record(&mut self, record: u32, os: &mut Os) {
        if self.record != record {
            self.record = record;
            os.invalidate(RECORD);
        }
    }

    /// Advances the animations by a tick.
    pub(super) fn tick(&mut self, round: &Round, os: &mut Os) {
        self.animation.clock = self.animation.clock.wrapping_add(1);
        self.animation.marks.tick(os);
        if self.animation.throw_pose == 0 {
            self.animation.hen_y += (round.next_entry() - self.animation.hen_y).signum();
        }
        if self.animation.refusal == 1 {
            os.invalidate(BASKET);
        }
        if self.animation.new_level == 1 {
            os.invalidate(BANNER);
        }
        for left in [
            &mut self.animation.throw_pose,
            &mut self.animation.glad_face,
            &mut self.animation.refusal,
            &mut self.animation.new_level,
        ] {
            *left = left.saturating_sub(1);
        }
    }

    /// Updates what the view shows to match `round`, and marks the differences as dirty.
    pub(super) fn follow(&mut self, round: &Round, os: &mut Os) {
        let wings_up = self.animation.clock & WING_BEAT != 0;
        self.hen.change_to(self.hen_sprite(wings_up), os);
        self.bar.change_to(self.bar_sprite(round), os);
        for (sprite, egg) in self.eggs.iter_mut().zip(&round.eggs) {
            match egg {
                Some(egg) => sprite.change_to(egg_sprite(egg, wings_up), os),
                None if sprite.is_shown() => sprite.change_to(Sprite::HIDDEN, os),
                None => {}
            }
        }
        let spare_eggs = MAX_UNCAUGHT - round.uncaught();
        if self.animation.spare_eggs != spare_eggs {
            // With room in the air again, a refusal is no longer true.
            (self.animation.spare_eggs, self.animation.refusal) = (spare_eggs, 0);
            os.invalidate(BASKET);
        }
        if self.count != round.countdown_number() {
            self.count = round.countdown_number();
            os.invalidate(BANNER);
        }
        // The hint waits for the new level's banner to go.
        let hint =
            (round.catches < HINT_CATCHES && self.animation.new_level == 0).then_some(round.level);
        if self.hint != hint {
            self.hint = hint;
            os.invalidate(HINT);
        }
        self.has_sounded = false;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, level: i32, paused: bool) {
        SCENERY.iter().for_each(|sprite| sprite.draw(canvas));
        if canvas.touches(GROUND) {
            canvas.fill(GROUND, gray::LIGHT);
            self.draw_basket(canvas);
            if canvas.touches(RECORD) {
                let values: [&dyn Display; 1] = [&self.record];
                let text = Template::new(strings::RECORD_TEXT, &values);
                canvas.text(text, RECORD.top_left, TextStyle::new(&fonts::STANDARD));
            }
        }
        self.animation.marks.draw_splats(canvas);
        self.hen.draw(canvas);
        self.bar.draw(canvas);
        if let Some(hint) = self.hint.and_then(hint)
            && canvas.touches(HINT)
        {
            let style = TextStyle::new(&fonts::STANDARD).centered();
            canvas.text(hint, Point::new(80, HINT.top_left.y), style);
        }
        if !paused && canvas.touches(BANNER) {
            if let Some(count) = self.count {
                draw_banner(canvas, BANNER_CENTER, count);
            } else if self.animation.new_level > 0 {
                let values: [&dyn Display; 1] = [&level];
                let text = Template::new(strings::LEVEL_BANNER, &values);
                draw_banner(canvas, BANNER_CENTER, text);
            }
        }
        // Eggs go in front of the countdown, whose purpose is to let the player find them after a
        // pause.
        for egg in self.eggs.iter().filter(|egg| egg.is_shown()) {
            egg.draw(canvas);
        }
        self.animation.marks.draw_popups(canvas);
    }

    fn draw_basket(&self, canvas: &mut Canvas) {
        if !canvas.touches(BASKET) {
            return;
        }
        if self.animation.refusal > 0 {
            let style = TextStyle::new(&fonts::BOLD).gray(gray::WHITE).centered();
            let top_middle = Point::new(BASKET.center().x + 1, BASKET.top_left.y);
            canvas.fill(BASKET, gray::BLACK);
            canvas.text(strings::AIR_FULL, top_middle, style);
            return;
        }
        for place in 0..MAX_UNCAUGHT {
            let corner = BASKET.top_left + Point::new(2 + 6 * place as i32, 2);
            if place < self.animation.spare_eggs {
                canvas.bitmap(&bitmaps::SPARE, corner);
            } else {
                let hollow = Rectangle::new(corner + Point::new(1, 6), Size::new(3, 1));
                canvas.fill(hollow, gray::DARK);
            }
        }
    }

    fn hen_sprite(&self, wings_up: bool) -> Sprite {
        let picture = match (self.animation.throw_pose, wings_up) {
            (1.., _) => &bitmaps::HEN_THROW,
            (0, true) => &bitmaps::HEN_UP,
            (0, false) => &bitmaps::HEN_DOWN,
        };
        // The egg starts just over her tail, and clears her head as it rises.
        Sprite::new(picture, 0, self.animation.hen_y)
    }

    fn bar_sprite(&self, round: &Round) -> Sprite {
        // The bar dips under the weight of a catch.
        let (picture, dip) = match self.animation.glad_face {
            0 => (&bitmaps::BAR, 0),
            left => (&bitmaps::BAR_GLAD, i32::from(left / 12)),
        };
        let top = BAR_TOP + BAR_HEIGHT - i32::from(picture.height) + dip;
        Sprite::new(picture, flight::round(round.bar_left()), top)
    }
}

fn egg_sprite(egg: &Egg, wings_up: bool) -> Sprite {
    let picture = match (egg.caught, wings_up) {
        (false, _) => match egg.kind {
            EggKind::Plain => &bitmaps::EGG,
            EggKind::Golden => &bitmaps::GOLDEN,
            EggKind::Rotten => &bitmaps::ROTTEN,
        },
        (true, true) => &bitmaps::SAVED_UP,
        (true, false) => &bitmaps::SAVED_DOWN,
    };
    let (x, y) = (egg.flight.x(), egg.flight.y());
    Sprite::centered(picture, flight::round(x), flight::round(y))
}

/// The hint that tells what is new in `level`.
fn hint(level: i32) -> Option<Text<'static>> {
    match level {
        1 => Some(strings::CATCH_HINT),
        2 => Some(strings::JUGGLE_HINT),
        GOLDEN_LEVEL => Some(strings::GOLDEN_HINT),
        ROTTEN_LEVEL => Some(strings::ROTTEN_HINT),
        _ => None,
    }
}
