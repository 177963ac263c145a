//! PilRC's rules for where things go and how large they are.

use palmetto_tables::{Bounds, FontId};

use super::{Object, ObjectKind, Pulldown, Style};
use crate::assets::metrics::Metrics;

pub(crate) const SCREEN: Bounds = Bounds::new(0, 0, 160, 160);

/// A left or top edge, as written.
#[derive(Clone, Copy)]
pub(crate) enum Position {
    At(i64),
    Center,
    CenterAt(i64),
    /// `RIGHT@` or `BOTTOM@`.
    EndAt(i64),
}

/// A width or height, as written.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Exactly(i64),
    /// `AUTO`, with its least size.
    Fit(i64),
}

/// The position and size that an `AT (…)` gives.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub x: Position,
    pub y: Position,
    pub width: Extent,
    pub height: Extent,
}

impl Placement {
    /// The bounds within `parent` of an object whose content has the given size, or `None` if they
    /// do not fit in 16 bits.
    pub(crate) fn resolve(self, parent: Bounds, (width, height): (i64, i64)) -> Option<Bounds> {
        let (x, width) = resolve_axis(self.x, self.width, parent.width, width)?;
        let (y, height) = resolve_axis(self.y, self.height, parent.height, height)?;
        Some(Bounds {
            x,
            y,
            width,
            height,
        })
    }
}

fn resolve_axis(position: Position, extent: Extent, room: i16, content: i64) -> Option<(i16, i16)> {
    let size = match extent {
        Extent::Exactly(size) => size,
        Extent::Fit(least) => content.max(least),
    };
    let start = match position {
        Position::At(start) => start,
        Position::Center => (i64::from(room) - size) / 2,
        Position::CenterAt(middle) => (2 * middle - size) / 2,
        Position::EndAt(end) => end - size,
    };
    Some((start.try_into().ok()?, size.try_into().ok()?))
}

pub(crate) fn place_object(
    object: &Object,
    placement: Placement,
    form: Bounds,
    font: &Metrics,
) -> Option<Bounds> {
    let text = font.width(&object.text);
    let line = font.height() + 1;
    let content = match &object.kind {
        ObjectKind::Control(control) => match control.style {
            Style::Button | Style::RepeatButton => (text + 12, line),
            Style::PushButton | Style::SelectorTrigger => (text + 6, line),
            Style::Checkbox | Style::PopupTrigger => (text + 18, line),
        },
        ObjectKind::List(list) => {
            let widest = list.items.iter().map(|item| font.width(item)).max();
            (widest.unwrap_or(0) + 6, line)
        }
        ObjectKind::GraffitiIndicator => (9, 10),
        _ => (text, line),
    };
    let mut bounds = placement.resolve(form, content)?;
    // A list is placed by the height that was written, and only then sized to its rows.
    if let ObjectKind::List(list) = &object.kind
        && (list.visible_items > 0 || bounds.height == 0)
    {
        let rows = if list.visible_items > 0 {
            list.visible_items.into()
        } else {
            list.items.len()
        };
        let row_height = if FontId(object.font) == FontId::LARGE {
            14
        } else {
            11
        };
        bounds.height = (rows * row_height).min(SCREEN.height as usize) as i16;
    }
    Some(bounds)
}

/// Returns the pulldowns of a menu bar with their bounds set, or `None` if those do not fit in 16
/// bits.
pub(crate) fn place_pulldowns(
    mut pulldowns: Vec<Pulldown>,
    bold: &Metrics,
) -> Option<Vec<Pulldown>> {
    let bounds = |x: i64, y, width: i64, height: i64| {
        Some(Bounds::new(
            x.try_into().ok()?,
            y,
            width.try_into().ok()?,
            height.try_into().ok()?,
        ))
    };
    let mut x = 4;
    for pulldown in &mut pulldowns {
        let (mut width, mut height) = (0, 0);
        for item in &pulldown.items {
            let shortcut = item.shortcut.map_or(0, |key| 18 + bold.width(&[key]));
            width = width.max(bold.width(&item.text) + 6 + shortcut);
            height += if item.is_separator() { 5 } else { 11 };
        }
        let title_width = bold.width(&pulldown.title) + 7;
        pulldown.title_bounds = bounds(x, 0, title_width, 12)?;
        pulldown.bounds = bounds((x + 2).min(158 - width), 14, width, height)?;
        x += title_width;
    }
    Some(pulldowns)
}
