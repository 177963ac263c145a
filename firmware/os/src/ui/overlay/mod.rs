//! Overlays: a menu bar or a list of choices that lies over the front window and takes all input.

pub(super) mod menu;
mod picker;

use menu::MenuBar;
use picker::Picker;

#[derive(Clone, Copy)]
pub(super) enum Overlay<'a> {
    None,
    Menu(MenuBar<'a>),
    Picker(Picker),
}
