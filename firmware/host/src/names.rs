//! The names by which scripts, recordings and the web page refer to inputs.

use palmetto_os::{Boundary, Edit, Key};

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
pub const EDIT_NAMES: [(&str, Edit); 26] = [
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
    ("word-left", Edit::MoveTo(Boundary::WordLeft)),
    ("word-right", Edit::MoveTo(Boundary::WordRight)),
    ("line-start", Edit::MoveTo(Boundary::LineStart)),
    ("line-end", Edit::MoveTo(Boundary::LineEnd)),
    ("text-start", Edit::MoveTo(Boundary::TextStart)),
    ("text-end", Edit::MoveTo(Boundary::TextEnd)),
    ("select-word-left", Edit::ExtendTo(Boundary::WordLeft)),
    ("select-word-right", Edit::ExtendTo(Boundary::WordRight)),
    ("select-line-start", Edit::ExtendTo(Boundary::LineStart)),
    ("select-line-end", Edit::ExtendTo(Boundary::LineEnd)),
    ("select-text-start", Edit::ExtendTo(Boundary::TextStart)),
    ("select-text-end", Edit::ExtendTo(Boundary::TextEnd)),
    ("delete-word-left", Edit::DeleteWordLeft),
    ("delete-word-right", Edit::DeleteWordRight),
    ("accept", Edit::Accept),
];
