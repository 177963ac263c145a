//! Menu bars and their pulldowns.

use crate::{Bounds, MenuId, MenuItemId, Text};

/// A `MENU`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Menu<'a> {
    /// The menu bar's id.
    pub id: MenuId,
    /// The pulldowns, from left to right.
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
    /// The pulldown's title in the menu bar.
    pub title: Text<'a>,
    /// Where the title stands on the screen.
    pub title_bounds: Bounds,
    /// Where the items stand on the screen, inside their frame.
    pub bounds: Bounds,
    /// The items, from the top.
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
    /// The item's id.
    pub id: MenuItemId,
    /// The item's text. A lone `-` makes the item a separator.
    pub text: Text<'a>,
    /// The item's shortcut key, as the Palm Latin code of its upper-case letter.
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
