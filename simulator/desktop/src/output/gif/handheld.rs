//! A GIF of the whole handheld, with its pressed buttons, its ink and a stylus.

use std::collections::VecDeque;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use palmetto_os::{Key, Screen, silkscreen::Marks};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{
    Film, Shot,
    encoder::Encoder,
    palette::Palette,
    stylus::{APPROACH, Stylus},
};
use crate::{
    handheld::{self, AppIcons, BACKDROP, Button, Picture, STYLUS_SIDE, Scene, layout::PICTURE},
    output::tints,
};

/// 25 frames a second, which keeps the file small.
const PERIOD: u64 = 4;

pub(super) struct HandheldFilm {
    picture: Picture,
    stylus: Stylus,
    /// The stylus's picture, and its tip in that picture.
    sprite: (Pixmap, Point),
    palette: Palette,
    /// The palette index of each pixel of the latest frame.
    indices: Vec<u8>,
    encoder: Encoder,
    /// The shot that is showing, and those to come, each with its time. The frames lag behind the
    /// shots, so that the stylus can be on its way before it touches.
    shots: VecDeque<(u64, Shot)>,
    next_frame: u64,
}

impl HandheldFilm {
    pub(super) fn new(scale: u32, icons: &AppIcons) -> Self {
        let mut picture = Picture::new(scale, icons);
        let palette = choose_palette(&mut picture);
        let size = PICTURE.size * scale;
        let mut film = Self {
            picture,
            stylus: Stylus::new(),
            sprite: handheld::stylus(STYLUS_SIDE * scale),
            indices: vec![0; (size.width * size.height) as usize],
            encoder: Encoder::new(size, 1, &palette.colors),
            palette,
            shots: VecDeque::new(),
            next_frame: 0,
        };
        film.convert(film.bounds());
        film
    }

    /// Adds the frames that start before `end`.
    fn add_frames(&mut self, end: u64) {
        while self.next_frame < end && !self.shots.is_empty() {
            let time = self.next_frame;
            while self.shots.get(1).is_some_and(|next| next.0 <= time) {
                self.shots.pop_front();
            }
            self.add_frame(time);
            // Until the next shot is near, nothing moves under a pen that is down or put away.
            let is_still = self.stylus.is_put_away() || self.shots[0].1.pen.is_some();
            let next_shot = self.shots.get(1).map_or(end, |next| next.0);
            let wake = if is_still {
                next_shot.saturating_sub(APPROACH)
            } else {
                0
            };
            self.next_frame = (wake / PERIOD * PERIOD).max(time + PERIOD);
        }
    }

    fn add_frame(&mut self, time: u64) {
        let mut changes = self.picture.update(&self.shots[0].1.scene);
        let old_place = self.stylus_place();
        let mut shots = self.shots.iter();
        let touch = shots.find_map(|(start, shot)| Some((*start, shot.pen?)));
        self.stylus.step(time, PERIOD, touch);
        if self.stylus_place() != old_place {
            changes.extend([old_place, self.stylus_place()]);
        }
        for area in changes {
            self.convert(area.intersection(&self.bounds()));
        }
        self.encoder.add_picture(&self.indices, time);
    }

    /// Brings the indices of an area up to date with the picture and the stylus over it.
    fn convert(&mut self, area: Rectangle) {
        if area.is_zero_sized() {
            return;
        }
        let mut part = self.picture.part(area);
        let Point { x, y } = self.stylus_place().top_left - area.top_left;
        let (sprite, paint) = (self.sprite.0.as_ref(), PixmapPaint::default());
        part.draw_pixmap(x, y, sprite, &paint, Transform::identity(), None);
        let (pitch, width) = (self.bounds().size.width as usize, area.size.width as usize);
        for (y, row) in area.rows().zip(part.data().chunks(width * 4)) {
            let start = y as usize * pitch + area.top_left.x as usize;
            self.palette.convert(row, &mut self.indices[start..]);
        }
    }

    fn bounds(&self) -> Rectangle {
        Rectangle::new(Point::zero(), PICTURE.size * self.picture.scale())
    }

    fn stylus_place(&self) -> Rectangle {
        let (sprite, tip) = &self.sprite;
        let scale = self.picture.scale().cast_signed();
        let pixel = (self.stylus.tip - PICTURE.top_left) * scale + Point::new_equal(scale / 2);
        Rectangle::new(pixel - *tip, Size::new(sprite.width(), sprite.height()))
    }
}

impl Film for HandheldFilm {
    fn period(&self) -> u64 {
        PERIOD
    }

    fn add(&mut self, shot: &Shot, time: u64) {
        self.shots.push_back((time, shot.clone()));
        self.add_frames(time.saturating_sub(APPROACH));
    }

    fn finish(mut self: Box<Self>, end: u64) -> Vec<u8> {
        let last_shot = self.shots.back().map_or(0, |last| last.0);
        self.add_frames(end.max(last_shot + 1));
        self.encoder.finish(end)
    }
}

/// Colours for the handheld with its buttons both up and down. The screen's tints are exact.
fn choose_palette(picture: &mut Picture) -> Palette {
    let mut samples = picture.pixmap.data().to_vec();
    let keys = Key::ALL.map(Button::Key).into_iter();
    picture.update(&Scene {
        screen: Screen::new(),
        tints: tints::USUAL,
        marks: Marks::default(),
        held: keys.chain((0..4).map(Button::App)).collect(),
    });
    samples.extend(picture.pixmap.data());
    Palette::new(&[&tints::USUAL[..], &[BACKDROP]].concat(), &samples)
}
