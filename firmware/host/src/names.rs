//! The names by which scripts, recordings and the web page refer to inputs.

use palmetto_os::{Edit, Key};

/// Each button, with its name.
pub const KEY_NAMES: [(&str, Key); 7] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("action", Key::Action),
    ("home", Key::Home),
    ("menu", Key::Menu),
];

/// Each command for editing text, with its name.
pub const EDIT_NAMES: [(&str, Edit); 11] = [
    ("undo", Edit::Undo),
    ("cut", Edit::Cut),
    ("copy", Edit::Copy),
    ("paste", Edit::Paste),
    ("select-all", Edit::SelectAll),
    ("select-left", Edit::Extend(Key::Left)),
    ("select-right", Edit::Extend(Key::Right)),
    ("select-up", Edit::Extend(Key::Up)),
    ("select-down", Edit::Extend(Key::Down)),
    ("delete", Edit::Delete),
    ("line-break", Edit::LineBreak),
];
