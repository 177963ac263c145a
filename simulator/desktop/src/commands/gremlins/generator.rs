//! Chooses what the gremlins do next. They favour enabled controls, and stay in an app long enough to
//! reach its inner screens.

use std::collections::VecDeque;

use embedded_graphics::geometry::Point;
use oorandom::Rand32;
use palmetto_os::{Device, Edit, Input, Item, Key, Scroll, silkscreen::Icon};

use crate::script::Command;

const CHARACTERS: [char; 18] = [
    'a', 'N', 'p', 'E', 'i', 'W', '3', '.', ' ', ' ', '\n', '\u{8}', '"', '\\', 'é', 'Ж', 'Ł', '/',
];
const EDITS: [Edit; 8] = [
    Edit::Undo,
    Edit::Cut,
    Edit::Copy,
    Edit::Paste,
    Edit::SelectAll,
    Edit::Delete,
    Edit::Extend(Key::Left),
    Edit::LineBreak,
];
const GAME_KEYS: [Key; 6] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::Action,
    Key::Action,
];

/// Strokes within 36 pixels: A, E, I, N, P, S, a space, Backspace, Return, Shift, a tap and a scribble.
const STROKES: [&[(i32, i32)]; 12] = [
    &[(4, 36), (17, 0), (30, 35)],
    &[(28, 2), (9, 5), (20, 17), (7, 30), (29, 34)],
    &[(18, 0), (17, 36)],
    &[(5, 36), (6, 0), (29, 36), (30, 0)],
    &[(6, 36), (6, 2), (27, 6), (26, 15), (8, 19)],
    &[(29, 3), (8, 5), (9, 13), (28, 26), (18, 36), (6, 32)],
    &[(2, 18), (34, 18)],
    &[(34, 18), (2, 18)],
    &[(32, 4), (4, 32)],
    &[(18, 34), (18, 2)],
    &[(18, 18)],
    &[(0, 0), (36, 4), (0, 10), (36, 16), (0, 22), (36, 28)],
];
const COMMAND_STROKE: &[(i32, i32)] = &[(4, 32), (32, 4)];

pub(super) struct Generator {
    random: Rand32,
    /// The rest of the gesture under way.
    queue: VecDeque<Command>,
    /// One gesture in this many is aimed at a control. It changes at each press of Home: a low value
    /// explores dialogs, and a high value lets a game run.
    gestures_per_control: u32,
    may_restart: bool,
    /// Whether to cut the power once the queue is empty.
    is_ending: bool,
}

impl Generator {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            random: Rand32::new(seed),
            queue: VecDeque::new(),
            gestures_per_control: 2,
            may_restart: false,
            is_ending: false,
        }
    }

    /// Starts over for a new device, which gets the `first` commands before any random ones.
    pub(super) fn start(&mut self, first: impl Iterator<Item = Command>, may_restart: bool) {
        (self.queue, self.may_restart, self.is_ending) = (first.collect(), may_restart, false);
    }

    /// The next command, or `None` to cut the power.
    pub(super) fn next(&mut self, device: &Device) -> Option<Command> {
        loop {
            match self.queue.pop_front() {
                Some(command) => return Some(command),
                None if self.is_ending => return None,
                None => self.plan(device),
            }
        }
    }

    /// Whether to draw after this event. Hosts differ in how often they draw, and the pixels must not.
    pub(super) fn is_time_to_draw(&mut self) -> bool {
        self.one_in(4)
    }

    fn plan(&mut self, device: &Device) {
        use Input::{Char, Focus, KeyDown, KeyUp, PenDown, PenMove, PenUp, Seen};

        if self.one_in(self.gestures_per_control) {
            let places = tappable_points(device);
            let place = if places.is_empty() {
                self.random_point()
            } else {
                self.pick(&places)
            };
            match self.random.rand_range(0..10) {
                0 => {
                    self.input([PenDown(place), PenUp]);
                    self.wait(20);
                }
                // A second finger, or a key, comes down before the first finger lifts.
                1 => {
                    let (other, key) = (self.random_point(), self.pick(&GAME_KEYS));
                    let second = self.pick(&[PenDown(other), KeyDown(key)]);
                    self.input([PenDown(place), second, KeyUp(key)]);
                }
                2 => {}
                // Hammering, which goes on into whatever comes in front.
                3 if self.one_in(4) => {
                    let press = self.pick(&[
                        [PenDown(place), PenUp],
                        [KeyDown(Key::Action), KeyUp(Key::Action)],
                    ]);
                    for _ in 0..8 {
                        self.input(press);
                        self.wait(40);
                    }
                }
                _ => self.input([Seen]),
            }
            return self.input([PenDown(place), PenUp]);
        }
        let (here, there, key) = (
            self.random_point(),
            self.random_point(),
            self.pick(&GAME_KEYS),
        );
        match self.random.rand_range(0..1000) {
            0..3 => {
                self.gestures_per_control = self.pick(&[2, 4, 12, 60]);
                self.input([Focus(true), KeyUp(Key::Home), KeyDown(Key::Home)]);
                self.input([KeyDown(key), KeyUp(key), KeyUp(Key::Home)]);
            }
            3..8 => self.input([KeyDown(Key::Menu), KeyUp(Key::Menu)]),
            8..18 => {
                self.input([Focus(false), KeyDown(key)]);
                self.wait(500);
                self.input([Focus(true)]);
            }
            18 if self.may_restart => {
                // Usually lose the focus first, as a closing window does. Otherwise give no warning.
                if !self.one_in(4) {
                    self.input([Focus(false)]);
                }
                self.is_ending = true;
            }
            18..28 => {
                let edit = self.pick(&EDITS);
                self.input([Input::Edit(edit)]);
            }
            28..60 => {
                let character = self.pick(&CHARACTERS);
                self.input([Char(character)]);
            }
            60..80 => {
                if self.one_in(4) {
                    self.write(COMMAND_STROKE);
                }
                let stroke = self.pick(&STROKES);
                self.write(stroke);
            }
            80..83 => {
                let icon = self.pick(&Icon::ALL).bounds().center();
                self.input([PenDown(icon), PenUp]);
            }
            83..84 => {
                let index = self.pick(&[0, 1, 2, 3]);
                self.input([Input::AppButton(index)]);
            }
            84..88 => self.input([Input::Back]),
            88..96 => {
                let (unit, count) = (
                    self.pick(&[Scroll::Lines, Scroll::Pages]),
                    self.pick(&[-128, -1, 1, 3, 127]),
                );
                self.input([Input::Scroll(unit(count))]);
            }
            96..160 => self.input([PenDown(here), PenUp]),
            160..220 => self.input([PenDown(here), PenMove(there), PenUp]),
            // A press without its release leaves the pen or a button down through whatever comes next.
            220..250 => self.input([PenDown(here)]),
            250..330 => self.input([PenMove(there)]),
            330..360 => self.input([PenUp]),
            360..420 => self.input([KeyDown(key)]),
            420..480 => self.input([KeyUp(key)]),
            480..600 => self.input([KeyDown(key), KeyUp(key)]),
            600..640 => {
                let other = self.pick(&GAME_KEYS);
                self.input([KeyDown(key), KeyDown(other), KeyUp(key), KeyUp(other)]);
            }
            640..960 => self.wait(10),
            960..998 => self.wait(100),
            _ => self.wait(3000),
        }
    }

    fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.queue.extend(inputs.into_iter().map(Command::Input));
    }

    /// Writes a stroke somewhere in the silkscreen's writing area, and sometimes leaves the pen down.
    fn write(&mut self, stroke: &[(i32, i32)]) {
        let corner = Point::new(self.pick(&[30, 40, 50, 94]), self.pick(&[162, 172, 182]));
        let mut points = stroke.iter().map(|&point| corner + Point::from(point));
        self.input(points.next().map(Input::PenDown));
        self.input(points.map(Input::PenMove));
        if !self.one_in(10) {
            self.input([Input::PenUp]);
        }
    }

    fn wait(&mut self, most_ticks: u32) {
        let millis = u64::from(self.random.rand_range(1..most_ticks + 1)) * 10;
        self.queue.push_back(Command::Wait { millis });
    }

    /// A random point, which is sometimes far off the screen, as a dragged mouse can be.
    fn random_point(&mut self) -> Point {
        let margin = if self.one_in(20) { 2000 } else { 0 };
        let mut coordinate = || self.random.rand_range(0..160 + 2 * margin) as i32 - margin as i32;
        Point::new(coordinate(), coordinate())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.rand_range(0..choices.len() as u32) as usize]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.rand_range(0..count) == 0
    }
}

/// The centres of the frontmost controls, rows and menu items that have a text and can be tapped.
fn tappable_points(device: &Device) -> Vec<Point> {
    let mut texts = Vec::new();
    device.describe(&mut |name, item| {
        // The entries of lists, such as a menu's items and an alert's buttons, have no name.
        if let ("text" | "", Item::Text(text)) = (name, item) {
            texts.push(text.to_string());
        }
    });
    texts
        .iter()
        .filter_map(|text| device.locate(text))
        .collect()
}
