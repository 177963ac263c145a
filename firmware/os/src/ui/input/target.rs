//! What a press would land on. Comparing that before and after a press shows whether the press has put
//! something else under the pen.

use core::hash::Hash;

use embedded_graphics::geometry::Point;
use hash32::{FnvHasher, Hasher};

use super::Capture;
use crate::ui::{Cell, Contents, Overlay, Slot, Ui, Widget};

/// How many pixels apart two taps may land and still be meant for one spot: about 6 mm on a phone.
pub(in crate::ui) const SCATTER: i32 = 16;

/// One of the two ways to select something.
#[derive(Clone, Copy)]
pub(crate) enum Press {
    Pen(Point),
    /// The Action button, or the space bar or Enter while text is being entered.
    Action,
}

impl Press {
    /// Whether both presses are Action, or both are taps on one spot.
    pub(crate) fn repeats(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Pen(this), Self::Pen(earlier)) => {
                let apart = (this - earlier).abs();
                apart.x.max(apart.y) <= SCATTER
            }
            (Self::Action, Self::Action) => true,
            _ => false,
        }
    }
}

/// What lies under the pen or, for Action, what has the focus. A control's text and value are no part
/// of this, so a key that changes its case or a checkbox that toggles is still the same target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) layer: Layer,
    pub(crate) object: Option<Slot>,
    row: Option<Row>,
}

impl Target {
    pub(crate) fn is_in_play(&self) -> bool {
        matches!(self.layer, Layer::Window { in_play: true, .. })
    }
}

/// The window, menu or popup that takes input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Window { serial: u16, in_play: bool },
    Menu { pulldown: usize },
    Picker,
}

/// Identifies a row of a list or a table. Rows have no ids, so a row is known by its index and its text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Row {
    index: usize,
    /// The number of rows in all, which changes when a row gives way to another with an equal text.
    count: usize,
    text_hash: u32,
}

impl Ui<'_> {
    pub(crate) fn target(&self, press: Press, contents: &dyn Contents) -> Target {
        let layer = match self.overlay {
            Overlay::Menu(menu) => Layer::Menu {
                pulldown: menu.open,
            },
            Overlay::Picker(_) => Layer::Picker,
            Overlay::None => Layer::Window {
                serial: self.front().map_or(0, |front| front.serial),
                in_play: self.is_in_play(),
            },
        };
        let object = match press {
            _ if self.has_overlay() => None,
            Press::Pen(point) => self.hit_test(point),
            Press::Action => self.focused().map(|widget| widget.slot),
        };
        let has_rows = |slot: &Slot| self.place(*slot).is_some_and(|it| it.has_rows);
        let row = object
            .filter(has_rows)
            .and_then(|slot| pressed_row(&self.widget(slot)?, press, contents));
        Target { layer, object, row }
    }

    /// The press that is down, or else the pen where it was last.
    pub(crate) fn current_press(&self) -> Press {
        match self.capture {
            Capture::Action(_) => Press::Action,
            _ => Press::Pen(self.pen),
        }
    }
}

fn pressed_row(widget: &Widget, press: Press, contents: &dyn Contents) -> Option<Row> {
    let rows = widget.behaviour.rows(widget)?;
    let index = match press {
        Press::Pen(point) => widget.behaviour.row_at(widget, point)?,
        Press::Action => usize::try_from(widget.state.value).ok()? / rows.columns(),
    };
    let mut hasher = FnvHasher::default();
    if widget.state.rows.is_some() && index < rows.count {
        for column in 0..rows.columns() {
            let cell = &mut Cell::new();
            contents.fill(widget.window, widget.id, (index, column), cell);
            cell.codes().hash(&mut hasher);
        }
    }
    Some(Row {
        index,
        count: rows.count,
        text_hash: hasher.finish32(),
    })
}
