//! Alerts: a message and a row of buttons, which the os lays out.

use crate::{AlertId, StringId, Text};

/// An `ALERT`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Alert<'a> {
    /// The alert's id.
    pub id: AlertId,
    /// The kind of alert, which decides its icon.
    pub kind: AlertKind,
    /// The text in the alert's title bar.
    pub title: Text<'a>,
    /// The message. `^1` to `^9` in it are replaced by the values that the app gives when it opens
    /// the alert.
    pub message: Text<'a>,
    /// The buttons' labels, from the left.
    pub buttons: &'a [Text<'a>],
    /// The index in `buttons` of the button that is chosen if the user presses Home.
    pub default_button: u8,
    /// The help text that the (i) button in the title bar shows.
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
    /// `INFORMATION`: the icon is an "i".
    Information,
    /// `CONFIRMATION`: the icon is a question mark.
    Confirmation,
    /// `WARNING`: the icon is an exclamation mark.
    Warning,
    /// `ERROR`: the icon is a stop sign.
    Error,
}
