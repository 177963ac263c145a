//! Snake: eat the apples, and keep clear of the walls and your own tail.

#![no_std]

use palmetto_app::{
    Canvas, Event, Key, Manifest, Os, Random, Report, SpriteSheet, TextStyle, Ticks, Tone,
    embedded_graphics::{prelude::*, primitives::Rectangle},
    fonts,
    heapless::{Deque, Vec},
    shell::{FIELD, Game},
};
use serde::{Deserialize, Serialize};

palmetto_app::resources!("snake");

pub static MANIFEST: Manifest = Manifest::new("snake", &RESOURCES);

/// The lawn, counted in tiles, and where its first tile is on the screen.
const LAWN: Rectangle = Rectangle::new(Point::zero(), Size::new(15, 13));
const ORIGIN: Point = Point::new(5, 23);
const TILE: i32 = 10;

const SHEET: SpriteSheet = SpriteSheet::new(&bitmaps::SPRITES, TILE as u16, TILE as u16);
const HEAD: u32 = 0;
const DAZED_HEAD: u32 = 2;
const BODY: u32 = 4;
const TAIL: u32 = 6;
const BEND: u32 = 8;
const APPLE: u32 = 9;

/// A tile or a direction, as x and y. Unlike a `Point`, serde can save it.
type Pair = (i32, i32);

#[derive(Serialize, Deserialize)]
pub struct Snake {
    /// From the head to the tail.
    body: Vec<Pair, { (LAWN.size.width * LAWN.size.height) as usize }>,
    heading: Pair,
    /// The turns that wait for their step, so that two quick turns both count.
    turns: Deque<Pair, 2>,
    /// There is none once the snake fills the lawn.
    apple: Option<Pair>,
    random: Random,
    is_moving: bool,
    has_crashed: bool,
}

impl Snake {
    fn last_heading(&self) -> Pair {
        *self.turns.back().unwrap_or(&self.heading)
    }

    fn steer(&mut self, to: Pair) {
        let (x, y) = self.last_heading();
        if to != (x, y) && to != (-x, -y) {
            _ = self.turns.push_back(to); // A third turn within one step is ignored.
        }
        self.is_moving |= to != (-x, -y);
    }

    /// Turns toward the pen. A tap in line with the head goes straight on.
    fn steer_to(&mut self, pen: Point) {
        let offset = (pen - ORIGIN - Point::from(self.body[0]) * TILE - Point::new(5, 5)) / 6;
        self.steer(match self.last_heading() {
            (_, 0) if offset.y != 0 => (0, offset.y.signum()),
            (0, _) if offset.x != 0 => (offset.x.signum(), 0),
            ahead => ahead,
        });
    }

    fn place_apple(&mut self) {
        let free = self.body.capacity() - self.body.len();
        let index = self.random.rand_range(0..free.max(1) as u32);
        let tiles = LAWN.points().map(Pair::from);
        self.apple = tiles
            .filter(|it| !self.body.contains(it))
            .nth(index as usize);
    }
}

impl Game for Snake {
    fn new(os: &mut Os) -> Self {
        Self {
            body: Vec::from_array([(4, 6), (3, 6), (2, 6)]),
            heading: (1, 0),
            turns: Deque::new(),
            apple: Some((10, 6)),
            random: os.random(),
            is_moving: false,
            has_crashed: false,
        }
    }

    fn handle(&mut self, event: Event, _: &mut Os) {
        match event {
            Event::KeyDown(Key::Left) => self.steer((-1, 0)),
            Event::KeyDown(Key::Right) => self.steer((1, 0)),
            Event::KeyDown(Key::Up) => self.steer((0, -1)),
            Event::KeyDown(Key::Down) => self.steer((0, 1)),
            Event::PenDown(_, pen) => self.steer_to(pen),
            Event::Resumed => self.is_moving = false,
            _ => {}
        }
    }

    fn step_time(&self) -> Option<Ticks> {
        let millis = 200 - 3 * self.score().min(40);
        self.is_moving.then_some(Ticks::from_millis(millis))
    }

    fn step(&mut self, os: &mut Os) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let head = Pair::from(Point::from(self.body[0]) + Point::from(self.heading));
        let eats = self.apple == Some(head);
        // The tail makes way, unless the snake grows.
        let length = self.body.len() - usize::from(!eats);
        self.has_crashed = !LAWN.contains(head.into()) || self.body[..length].contains(&head);
        if !self.has_crashed {
            self.body.truncate(length);
            _ = self.body.insert(0, head); // The body has room for the whole lawn.
        }
        if eats {
            let pitch = 600 + 25 * self.score().min(80) as u16;
            os.play(&[Tone::new(pitch, 30), Tone::new(pitch * 3 / 2, 50)]);
            self.place_apple();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.bitmap(&bitmaps::GARDEN, FIELD.top_left);
        if let Some(apple) = self.apple {
            canvas.sprite(SHEET.frame(APPLE), ORIGIN + Point::from(apple) * TILE);
        }
        for (index, &tile) in self.body.iter().enumerate() {
            let way_to = |other| Some(Point::from(*self.body.get(other)?) - Point::from(tile));
            let (frame, way) = match (index.checked_sub(1).and_then(way_to), way_to(index + 1)) {
                (None, _) if self.has_crashed => (DAZED_HEAD, self.heading.into()),
                (None, _) => (HEAD, self.heading.into()),
                (Some(ahead), None) => (TAIL, ahead),
                (Some(ahead), Some(behind)) if ahead == -behind => (BODY, ahead),
                (Some(ahead), Some(behind)) => (BEND, ahead + behind),
            };
            let sprite = SHEET.frame(frame + u32::from(way.x == 0));
            let corner = ORIGIN + Point::from(tile) * TILE;
            canvas.sprite(sprite.flip_x(way.x < 0).flip_y(way.y < 0), corner);
        }
        if !self.is_moving {
            let style = TextStyle::new(&fonts::BOLD).centered();
            let y = if self.body[0].1 > 6 { 40 } else { 130 }; // Clear of the head.
            canvas.text(strings::HINT, Point::new(80, y), style);
        }
    }

    fn score(&self) -> u32 {
        self.body.len() as u32 - 3
    }

    fn is_over(&self) -> bool {
        self.has_crashed || self.apple.is_none()
    }

    fn is_valid(&self) -> bool {
        self.body.len() >= 3
    }

    fn describe(&self, report: &mut Report) {
        report.numbers("head", [self.body[0].0, self.body[0].1]);
        report.numbers("apple", self.apple.iter().flat_map(|&(x, y)| [x, y]));
    }
}
