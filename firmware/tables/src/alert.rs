//! Alerts: a message and a row of buttons, which the os lays out.

use crate::{AlertId, StringId, Text};

/// An `ALERT`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Alert<'a> {
    /// Its id.
    pub id: AlertId,
    /// Chooses the icon.
    pub kind: AlertKind,
    /// The text in the black band.
    pub title: Text<'a>,
    /// `^1` to `^9` stand for the caller's strings.
    pub message: Text<'a>,
    /// The buttons' labels, from the left.
    pub buttons: &'a [Text<'a>],
    /// The index of the button that Home answers with.
    pub default_button: u8,
    /// What the (i) in the title shows.
    pub help: Option<StringId>,
}

impl<'a> Alert<'a> {
    /// An information alert whose first button is the default.
    pub const fn new(
        id: AlertId,
        title: Text<'a>,
        message: Text<'a>,
        buttons: &'a [Text<'a>],
    ) -> Self {
        let kind = AlertKind::Information;
        Self {
            id,
            kind,
            title,
            message,
            buttons,
            default_button: 0,
            help: None,
        }
    }
}

/// What an alert is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AlertKind {
    /// An "i".
    Information,
    /// A question mark.
    Confirmation,
    /// An exclamation mark.
    Warning,
    /// A stop sign.
    Error,
}
