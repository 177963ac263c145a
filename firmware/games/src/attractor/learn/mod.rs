//! Learn: a lesson on why random jumps draw a fixed shape, and why its holes are safe.
//!
//! Every picture in it is made by the game's own jumps.

mod pages;

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{
    Canvas, Event, Lettering, Os, Report, Template, Ticks, fonts, gray, tables::ObjectId,
};

use super::{
    chaos::{Dice, Jumps, Rule, Walker},
    free_draw::plane::Plane,
    ids,
    rules::Spot,
    space::{Place, Position, Turn},
    view::shapes::{self, Pattern},
};
use pages::{HEIGHT, PAGES, PITFALL, PITFALL_CENTER, Page, Scene, TRIANGLE};

const FRAME: Ticks = Ticks::from_millis(40);
/// A page that plays by itself rests after this many frames.
const FRAMES: u8 = 100;
/// The most jumps in one frame.
const BUDGET: u32 = 400;
/// After more jumps than this, a crowd's new holes are smaller than a pixel.
const DEEPEST: u32 = 4;
const TEXT: Rectangle = Rectangle::new(Point::new(2, 110), Size::new(157, 34));

pub(crate) struct Learn {
    /// An index into [`PAGES`].
    page: usize,
    is_over: bool,
    dice: Dice,
    walker: Walker,
    /// Where the last jump began, if it is to be shown.
    from: Option<Spot>,
    /// Those of the one point, or of each point in a crowd.
    jumps: u32,
    hits: u32,
    frames_left: u8,
    until_frame: Ticks,
    plane: Plane,
}

impl Learn {
    #[inline(always)] // It is too large for the stack, and must be built where it will stay.
    pub(crate) fn new(os: &mut Os) -> Self {
        Self {
            page: 0,
            is_over: false,
            dice: Dice(os.seed() as u32),
            walker: Walker::new(pages::START),
            from: None,
            jumps: 0,
            hits: 0,
            frames_left: 0,
            until_frame: FRAME,
            plane: Plane::BLANK,
        }
    }

    pub(crate) fn show(&self, os: &mut Os) {
        os.open(ids::LEARN_FORM);
        self.show_page(os);
    }

    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Selected(ids::LEARN_DONE_BUTTON) => self.is_over = true,
            Event::Selected(ids::BACK_BUTTON) => self.turn_to(self.page.wrapping_sub(1)),
            Event::Selected(ids::NEXT_BUTTON) => self.turn_to(self.page + 1),
            Event::Selected(ids::JUMP_BUTTON) => match self.page().scene {
                Scene::Crowd { .. } => self.restart((self.jumps + 1) % (DEEPEST + 1)),
                _ => {
                    self.frames_left = 0;
                    self.from = Some(spot(self.walker.position));
                    self.play(1);
                }
            },
            _ => return,
        }
        self.show_page(os);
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
                Scene::Crowd { .. } => BUDGET / (self.jumps + 1),
                // Slowly at first, so that the shape is seen to come out of single jumps.
                _ => (1 + self.jumps / 12).min(BUDGET / 4),
            });
            // The words stay as they are, and are dear to draw.
            os.invalidate(Rectangle::new(Point::new(0, 15), Size::new(160, 95)));
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Os) {
        let page = self.page();
        self.plane.draw(
            canvas,
            if page.scene == Scene::Steps {
                gray::BLACK
            } else {
                gray::DARK
            },
        );
        let lettering = Lettering::new(&fonts::STANDARD);
        let mut count = |text, number: u32, x| {
            canvas.text(
                Template::new(text, &[&number]),
                Point::new(x, 17),
                lettering,
            );
        };
        count(ids::strings::JUMPS_COUNT, self.jumps, 2);
        if page.scene == Scene::Pitfall {
            count(ids::strings::HITS_COUNT, self.hits, 118);
            shapes::fill(canvas, &PITFALL, gray::DARK);
            shapes::outline(canvas, &PITFALL, Pattern::SOLID, gray::BLACK);
            shapes::sprite(canvas, ids::FACE_BITMAP, PITFALL_CENTER);
        }
        let (targets, at) = (page.targets, spot(self.walker.position));
        if let (Some(from), Some(target)) = (self.from, targets.get(usize::from(self.walker.last)))
        {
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

    #[inline]
    pub(crate) fn describe(&self, report: &mut Report, _: &Os) {
        report.number("page", self.page as u32 + 1);
        report.text("lesson", self.page().text);
        report.list("attractors", |list| {
            for target in self.page().targets {
                let Spot { x, y } = Turn::NONE.project(target.at);
                list.numbers("", [x.into(), y.into()]);
            }
        });
        let Spot { x, y } = spot(self.walker.position);
        report.numbers("point", [x.into(), y.into()]);
        report.number("jumps", self.jumps);
        report.number("hits", self.hits);
    }

    fn page(&self) -> &'static Page {
        PAGES.get(self.page).unwrap_or(&PAGES[0])
    }

    fn show_page(&self, os: &mut Os) {
        os.set_enabled(ids::BACK_BUTTON, self.page > 0);
        os.set_enabled(ids::NEXT_BUTTON, self.page + 1 < PAGES.len());
        os.invalidate_gadget(ids::FIELD);
    }

    fn turn_to(&mut self, index: usize) {
        if let Some(page) = PAGES.get(index) {
            self.page = index;
            self.restart(match page.scene {
                Scene::Crowd { jumps, .. } => jumps.into(),
                _ => 0,
            });
        }
    }

    fn restart(&mut self, jumps: u32) {
        let page = self.page();
        self.plane.clear();
        (self.from, self.jumps, self.hits) = (None, jumps, 0);
        // A point that starts on an attractor is on the fractal from the first.
        let (start, frames) = match page.scene {
            Scene::Steps => (pages::START, 0),
            _ => (TRIANGLE[1].at, FRAMES),
        };
        (self.walker, self.frames_left) = (Walker::new(start), frames);
    }

    /// Plots this many more points.
    fn play(&mut self, points: u32) {
        let page = self.page();
        let (targets, crowd_jumps) = match page.scene {
            Scene::Crowd { to_top: true, .. } => (&TRIANGLE[..1], Some(self.jumps)),
            Scene::Crowd { .. } => (&page.targets[..], Some(self.jumps)),
            _ => (&page.targets[..], None),
        };
        let jumps = Jumps::new(targets, Rule::CLASSIC);
        for _ in 0..points {
            match crowd_jumps {
                Some(_) => self.walker.position = anywhere(self.dice.roll()),
                None => self.jumps += 1,
            }
            for _ in 0..crowd_jumps.unwrap_or(1) {
                self.walker.jump(&jumps, self.dice.roll());
            }
            let at = spot(self.walker.position);
            self.plane.plot(at.point());
            self.hits += u32::from(page.scene == Scene::Pitfall && pages::is_in_pitfall(at));
        }
    }
}

fn spot(position: Position) -> Spot {
    Turn::NONE.project(position.place())
}

/// The place in [`TRIANGLE`] that `roll` picks, each as likely as any other.
fn anywhere(roll: u32) -> Position {
    // Two shares of the way down its sides, in 1,024ths. Those that pass its base fold back.
    let (mut right, mut left) = ((roll >> 22) as i32, (roll >> 12) as i32 & 1023);
    if right + left > 1024 {
        (right, left) = (1024 - right, 1024 - left);
    }
    let [top, Place { x: half_width, .. }] = [TRIANGLE[0].at, TRIANGLE[1].at];
    let x = (right - left) * i32::from(half_width);
    let y = (right + left) * HEIGHT + (i32::from(top.y) << 10);
    Position([x, y, 0].map(|it| it << (Position::FRACTION_BITS - 10)))
}
