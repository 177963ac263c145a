//! Menu bars and their pulldowns.

use crate::{Bounds, MenuId, MenuItemId, Text};

/// A `MENU`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Menu<'a> {
    /// Its id.
    pub id: MenuId,
    /// From the left.
    pub pulldowns: &'a [Pulldown<'a>],
}

impl<'a> Menu<'a> {
    /// A menu bar.
    pub const fn new(id: MenuId, pulldowns: &'a [Pulldown<'a>]) -> Self {
        Self { id, pulldowns }
    }
}

/// A `PULLDOWN`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Pulldown<'a> {
    /// The text in the bar.
    pub title: Text<'a>,
    /// Where the title stands on the screen.
    pub title_bounds: Bounds,
    /// Where the items stand on the screen, inside their frame.
    pub bounds: Bounds,
    /// From the top.
    pub items: &'a [MenuItem<'a>],
}

impl<'a> Pulldown<'a> {
    /// A pulldown that has been laid out.
    pub const fn new(
        title: Text<'a>,
        title_bounds: Bounds,
        bounds: Bounds,
        items: &'a [MenuItem<'a>],
    ) -> Self {
        Self {
            title,
            title_bounds,
            bounds,
            items,
        }
    }
}

/// A `MENUITEM`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MenuItem<'a> {
    /// Its id.
    pub id: MenuItemId,
    /// Its text. A lone `-` makes a separator.
    pub text: Text<'a>,
    /// The Palm Latin code of the upper-case key that chooses it.
    pub shortcut: Option<u8>,
}

impl<'a> MenuItem<'a> {
    /// An item with no shortcut.
    pub const fn new(id: MenuItemId, text: Text<'a>) -> Self {
        Self {
            id,
            text,
            shortcut: None,
        }
    }

    /// Whether this is a line between items.
    pub const fn is_separator(&self) -> bool {
        matches!(self.text.0, b"-")
    }
}
