//! Learn: a lesson on why random jumps draw a fixed shape, and why its holes are safe.
//!
//! Every picture in it is made by the game's own jumps.

mod pages;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{
    Canvas, Event, Os, Report, Template, TextStyle, Ticks, fonts, gray, tables::ObjectId,
};

use super::describe;
use crate::attractor::{
    field::{
        shapes::{self, Pattern},
        sketch::Sketch,
    },
    geometry::{
        hull,
        screen::ScreenPos,
        space::{FineWorldPos, Turn, WorldPos},
    },
    ids,
    rules::chaos::{Dice, Rule},
};
use pages::{HEIGHT, PAGES, PITFALL, PITFALL_CENTER, Page, Scene, TRIANGLE};

const FRAME: Ticks = Ticks::from_millis(40);
/// A page that plays by itself stops after this many frames.
const FRAMES: u8 = 220;
/// The work that a frame may do, in jumps. Starting and plotting a point costs about as much as two
/// jumps.
const JUMPS_PER_FRAME: u32 = 192;
/// After more jumps than this, a crowd's new holes are smaller than a pixel.
const MAX_CROWD_JUMPS: u32 = 4;
const TEXT: Rectangle = Rectangle::new(Point::new(2, 110), Size::new(157, 34));

pub(crate) struct Learn {
    frames_left: u8,
    /// Where the last jump began, if it is to be shown.
    from: Option<ScreenPos>,
    /// The jumps that the single point has made, or that each point of a crowd makes.
    jumps: u32,
    hits: u32,
    /// An index into [`PAGES`], or `PAGES.len()` once the lesson is over.
    page: usize,
    until_frame: Ticks,
    sketch: Sketch,
}

impl Learn {
    pub(crate) fn new(os: &mut Os) -> Self {
        let dice = Dice(os.seed() as u32);
        Self {
            page: 0,
            from: None,
            jumps: 0,
            hits: 0,
            frames_left: 0,
            until_frame: FRAME,
            sketch: Sketch::new(dice),
        }
    }

    pub(crate) fn show(&self, os: &mut Os) {
        os.open(ids::LEARN_FORM);
        self.show_page_number(os);
    }

    fn show_page_number(&self, os: &mut Os) {
        os.fill_text(ids::PAGE_NUMBER, &[&(self.page + 1), &PAGES.len()]);
    }

    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Selected(ids::LEARN_DONE_BUTTON) => self.page = PAGES.len(),
            Event::Selected(ids::BACK_BUTTON) => self.turn_to(self.page.saturating_sub(1)),
            Event::Selected(ids::NEXT_BUTTON) => self.turn_to(self.page + 1),
            Event::Selected(ids::JUMP_BUTTON) => match self.page().scene {
                Scene::Crowd { .. } => self.restart(if self.jumps < MAX_CROWD_JUMPS {
                    self.jumps + 1
                } else {
                    0
                }),
                _ => {
                    self.frames_left = 0;
                    self.from = Some(self.pixel());
                    self.play(1);
                }
            },
            _ => return,
        }
        self.show_page_number(os);
        os.invalidate_gadget(ids::FIELD);
    }

    pub(crate) fn next_tick(&self) -> Option<Ticks> {
        (self.frames_left > 0).then_some(self.until_frame)
    }

    pub(crate) fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        self.until_frame -= elapsed;
        if self.frames_left > 0 && self.until_frame == Ticks::ZERO {
            self.frames_left -= 1;
            self.until_frame = FRAME;
            self.play(match self.page().scene {
                Scene::Crowd { .. } => JUMPS_PER_FRAME / (self.jumps + 2),
                // Slowly at first, so that the shape is seen to come out of single jumps.
                _ => (1 + self.jumps / 16).min(JUMPS_PER_FRAME / 8),
            });
            // The text is unchanged and slow to draw, so only the picture is invalidated.
            os.invalidate(Rectangle::new(Point::new(0, 15), Size::new(160, 95)));
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.page >= PAGES.len()
    }

    pub(crate) fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Os) {
        let page = self.page();
        self.sketch.draw(canvas);
        let style = TextStyle::new(&fonts::STANDARD);
        let mut count = |text, number: u32, x| {
            canvas.text(Template::new(text, &[&number]), Point::new(x, 17), style);
        };
        count(ids::strings::JUMPS_COUNT, self.jumps, 2);
        if page.scene == Scene::Pitfall {
            count(ids::strings::HITS_COUNT, self.hits, 118);
            shapes::fill(canvas, &PITFALL, gray::DARK);
            shapes::outline(canvas, &PITFALL, Pattern::SOLID, gray::BLACK);
            shapes::sprite(canvas, ids::FACE_BITMAP, PITFALL_CENTER);
        }
        let (targets, at) = (page.targets, self.pixel());
        if let (Some(from), Some(target)) = (
            self.from,
            targets.get(usize::from(self.sketch.walker.last_target)),
        ) {
            let to = Turn::NONE.project(target.at);
            shapes::outline(canvas, &[at, to], Pattern::DOTTED, gray::DARK);
            shapes::outline(canvas, &[from, at], Pattern::SOLID, gray::BLACK);
        }
        for &target in targets {
            shapes::attractor(canvas, target, Turn::NONE, false);
        }
        if !matches!(page.scene, Scene::Crowd { .. }) {
            shapes::sprite(canvas, ids::NEWEST_BITMAP, at);
        }
        canvas.paragraph(page.text, TEXT, &fonts::STANDARD);
    }

    pub(crate) fn describe(&self, report: &mut Report, _: &Os) {
        report.number("page", self.page as u32 + 1);
        report.text("lesson", self.page().text);
        report.list("attractors", |list| {
            for target in self.page().targets {
                describe::screen_pos("", Some(Turn::NONE.project(target.at)), list);
            }
        });
        describe::screen_pos("point", Some(self.pixel()), report);
        report.number("jumps", self.jumps);
        report.number("hits", self.hits);
    }

    fn page(&self) -> &'static Page {
        PAGES.get(self.page).unwrap_or(&PAGES[0])
    }

    /// The pixel of the jumping point.
    fn pixel(&self) -> ScreenPos {
        Turn::NONE.project(self.sketch.walker.position.rounded())
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.restart(match self.page().scene {
            Scene::Crowd { jumps, .. } => jumps.into(),
            _ => 0,
        });
    }

    fn restart(&mut self, jumps: u32) {
        (self.from, self.jumps, self.hits) = (None, jumps, 0);
        // A point that starts on an attractor is on the fractal from the first.
        let (start, frames) = match self.page().scene {
            Scene::Steps => (WorldPos::ORIGIN, 0),
            _ => (TRIANGLE[1].at, FRAMES),
        };
        self.sketch.restart(start);
        self.frames_left = frames;
    }

    /// Plots this many more points.
    fn play(&mut self, points: u32) {
        let page = self.page();
        for _ in 0..points {
            let (targets, jumps) = if let Scene::Crowd { to_top, .. } = page.scene {
                self.sketch.walker.position = random_position(self.sketch.dice.roll());
                (&page.targets[..if to_top { 1 } else { 3 }], self.jumps)
            } else {
                self.jumps += 1;
                (&page.targets[..], 1)
            };
            self.sketch
                .trace((targets, Rule::CLASSIC), Turn::NONE, jumps, 1);
            let at = self.sketch.walker.position;
            self.hits += u32::from(page.scene == Scene::Pitfall && hull::contains(&PITFALL, at));
        }
    }
}

/// The position inside [`TRIANGLE`] that the random `roll` picks. All positions are equally likely.
fn random_position(roll: u32) -> FineWorldPos {
    // Go a random share of the way, in 1,024ths, along each of the sides that meet at the top. A
    // position beyond the base is reflected back inside.
    let (mut right, mut left) = ((roll >> 22) as i32, (roll >> 12) as i32 & 1023);
    if right + left > 1024 {
        (right, left) = (1024 - right, 1024 - left);
    }
    let [top, WorldPos { x: half_width, .. }] = [TRIANGLE[0].at, TRIANGLE[1].at];
    let x = (right - left) * i32::from(half_width);
    let y = (right + left) * HEIGHT + (i32::from(top.y) << 10);
    FineWorldPos([x, y, 0].map(|it| it << (FineWorldPos::FRACTION_BITS - 10)))
}
