//! The menu bar and its pulldowns.

use embedded_graphics::geometry::Point;
use palmetto_tables::{MenuItem, Pulldown, Text};

use super::Overlay;
use crate::{
    Canvas, Event, Key,
    fonts::BOLD,
    graphics::Area,
    gray,
    ui::{Ui, Window},
};

/// The menu bar's area, inside its frame.
pub(in crate::ui) const BAR: Area = Area::new(1, 1, 157, 12);
const ITEM_HEIGHT: i32 = 11;
const SEPARATOR_HEIGHT: i32 = 5;
/// How far the frame and shadow reach outside the menu bar or a pulldown.
const SHEET_MARGIN: i32 = 2;

/// An open menu bar. One of its pulldowns is always open.
#[derive(Clone, Copy)]
pub(in crate::ui) struct MenuBar<'a> {
    pub(in crate::ui) pulldowns: &'a [Pulldown<'a>],
    /// An index into `pulldowns`.
    pub(in crate::ui) open: usize,
    /// An index into the open pulldown's items; never that of a separator.
    highlight: Option<usize>,
}

impl<'a> MenuBar<'a> {
    pub(in crate::ui) fn contains(&self, point: Point) -> bool {
        BAR.grown(1).contains(point) || self.sheet().contains(point)
    }

    pub(in crate::ui) fn title_area(pulldown: &Pulldown) -> Area {
        let bounds = Area::from(pulldown.title_bounds);
        Area {
            top: BAR.top,
            bottom: BAR.bottom,
            ..bounds.moved(Point::new(1, 0))
        }
    }

    /// The open pulldown's items, separators too, each with its place.
    pub(in crate::ui) fn items(&self) -> impl Iterator<Item = (&'a MenuItem<'a>, Area)> + use<'a> {
        let sheet = self.sheet();
        self.pulldowns[self.open]
            .items
            .iter()
            .scan(sheet.top, move |bottom, item| {
                let top = *bottom;
                *bottom += if item.is_separator() {
                    SEPARATOR_HEIGHT
                } else {
                    ITEM_HEIGHT
                };
                Some((
                    item,
                    Area {
                        top,
                        bottom: *bottom,
                        ..sheet
                    },
                ))
            })
    }

    /// The open pulldown's area, inside its frame.
    fn sheet(&self) -> Area {
        self.pulldowns[self.open].bounds.into()
    }

    fn highlighted(&self) -> Option<(&'a MenuItem<'a>, Area)> {
        self.items().nth(self.highlight?)
    }

    /// This menu with the pulldown or the item under the pen selected.
    fn tracked(self, pen: Point) -> Self {
        let under_pen = |pulldown| Self::title_area(pulldown).grown(1).contains(pen);
        let highlight = self
            .items()
            .position(|(item, area)| area.contains(pen) && !item.is_separator());
        Self {
            open: self
                .pulldowns
                .iter()
                .position(under_pen)
                .unwrap_or(self.open),
            highlight,
            ..self
        }
    }

    /// This menu after a press of an arrow button.
    fn steered(self, arrow: Key) -> Self {
        let (count, items) = (self.pulldowns.len(), self.pulldowns[self.open].items);
        let mut choices = (0..items.len()).filter(|&index| !items[index].is_separator());
        let (open, highlight) = match arrow {
            Key::Left => (self.open.checked_sub(1).unwrap_or(count - 1), None),
            Key::Right => (
                if self.open + 1 < count {
                    self.open + 1
                } else {
                    0
                },
                None,
            ),
            Key::Up => {
                let above = choices.clone().rfind(|&index| Some(index) < self.highlight);
                (self.open, above.or(choices.next_back()))
            }
            _ => {
                let below = choices.clone().find(|&index| Some(index) > self.highlight);
                (self.open, below.or(choices.next()))
            }
        };
        Self {
            open,
            highlight,
            ..self
        }
    }

    pub(in crate::ui) fn draw(&self, canvas: &mut Canvas) {
        canvas.sheet(BAR);
        for (index, pulldown) in self.pulldowns.iter().enumerate() {
            let area = Self::title_area(pulldown);
            canvas.line(
                pulldown.title.0,
                area.corner() + Point::new(4, 0),
                &BOLD,
                gray::BLACK,
            );
            if index == self.open {
                canvas.invert_area(area);
            }
        }
        canvas.sheet(self.sheet());
        for (index, (item, area)) in self.items().enumerate() {
            if canvas.touches_area(area) {
                draw_item(canvas, item, area);
                if Some(index) == self.highlight {
                    canvas.invert_area(area);
                }
            }
        }
    }
}

fn draw_item(canvas: &mut Canvas, item: &MenuItem, area: Area) {
    if item.is_separator() {
        canvas.fill_area(
            area.moved(Point::new(0, 2)).resized(area.width(), 1),
            gray::LIGHT,
        );
        return;
    }
    canvas.line(
        item.text.0,
        area.corner() + Point::new(3, 0),
        &BOLD,
        gray::BLACK,
    );
    if let Some(key) = item.shortcut {
        // The slash depicts Graffiti's command stroke, as in a Palm's menus.
        let shortcut = [b'/', key];
        let corner = Point::new(area.right - 2 - BOLD.width(&shortcut), area.top);
        canvas.line(&shortcut, corner, &BOLD, gray::DARK);
    }
}

impl<'a> Ui<'a> {
    pub(in crate::ui) fn menu(&self) -> Option<MenuBar<'a>> {
        match self.overlay {
            Overlay::Menu(menu) => Some(menu),
            _ => None,
        }
    }

    /// Opens the front window's menu bar, if it has one.
    pub(in crate::ui) fn open_menu(&mut self) {
        let table = self.front().and_then(Window::menu);
        if let Some(table) = table.filter(|table| !table.pulldowns.is_empty()) {
            self.set_menu(Some(MenuBar {
                pulldowns: table.pulldowns,
                open: 0,
                highlight: None,
            }));
        }
    }

    pub(in crate::ui) fn close_menu(&mut self) {
        if self.menu().is_some() {
            self.set_menu(None);
        }
    }

    pub(in crate::ui) fn track_menu(&mut self, pen: Point) {
        if let Some(menu) = self.menu() {
            self.set_menu(Some(menu.tracked(pen)));
        }
    }

    pub(in crate::ui) fn steer_menu(&mut self, arrow: Key) {
        if let Some(menu) = self.menu() {
            self.set_menu(Some(menu.steered(arrow)));
        }
    }

    /// Chooses the highlighted item. With none, the menu stays open.
    pub(in crate::ui) fn choose_menu_item(&mut self) -> Option<Event> {
        let (item, _) = self.menu()?.highlighted()?;
        self.interrupt();
        Some(Event::Command(item.id))
    }

    /// Chooses an item of the front window's menu, open or not, by its letter.
    pub(crate) fn choose_shortcut(&mut self, character: char) -> Option<Event> {
        let item = self.shortcut_item(Text::encode(character)?)?;
        self.interrupt();
        Some(Event::Command(item.id))
    }

    /// The item of the front window's menu whose shortcut is this letter, in either case.
    pub(in crate::ui) fn shortcut_item(&self, letter: u8) -> Option<&'a MenuItem<'a>> {
        let pulldowns = self.front()?.menu()?.pulldowns;
        let mut items = pulldowns.iter().flat_map(|pulldown| pulldown.items);
        items.find(|item| item.shortcut == Some(letter.to_ascii_uppercase()))
    }

    fn set_menu(&mut self, new: Option<MenuBar<'a>>) {
        let old = self.menu();
        let same_pulldown = old.map(|menu| menu.open) == new.map(|menu| menu.open);
        if same_pulldown && old.map(|menu| menu.highlight) == new.map(|menu| menu.highlight) {
            return;
        }
        for menu in old.iter().chain(&new) {
            if !same_pulldown {
                self.dirty.add(BAR.grown(SHEET_MARGIN));
                self.dirty.add(menu.sheet().grown(SHEET_MARGIN));
            } else if let Some((_, area)) = menu.highlighted() {
                self.dirty.add(area);
            }
        }
        self.overlay = new.map_or(Overlay::None, Overlay::Menu);
    }
}
