//! Logging why a call cannot do its job.
//!
//! A call behaves the same with the feature `diagnostics` and without it. Without it, an image has neither the
//! messages nor the checks that only report.

use core::fmt::{self, Arguments, Display};

use palmetto_tables::{KindTag, ObjectId};

use super::Os;
use crate::{
    DIAGNOSES, Template,
    ui::{MAX_WINDOWS, Slot},
};

/// Logs a mistake of the app that `os` is serving. The other arguments are those of `format_args!`.
macro_rules! mistake {
    ($os:expr, $($message:tt)+) => {
        if $crate::DIAGNOSES {
            $os.log_mistake(format_args!($($message)+));
        }
    };
}
pub(crate) use mistake;

/// For a call that takes an object of any kind.
pub(super) const ANY_KIND: &[KindTag] = &[];

/// The mistakes that have been logged lately.
#[cfg(feature = "diagnostics")]
#[derive(Default)]
pub(crate) struct Mistakes {
    /// Checksums of the latest messages. An app may make a mistake at every tick, and it is logged once.
    recent: heapless::HistoryBuf<u32, 8>,
    /// The first message that the host has yet to take.
    pub(crate) unread: Option<heapless::String<256>>,
}

impl Os<'_> {
    /// Logs a warning about the app, unless it is one of the latest, and returns its line.
    #[cfg(feature = "diagnostics")]
    pub(super) fn warn_once(&self, message: Arguments) -> heapless::String<256> {
        use fmt::Write;

        let mut line = heapless::String::new();
        let _ = write!(line, "{}: {message}", self.app_name()); // A longer line is cut short.
        let checksum = crate::CRC.checksum(line.as_bytes());
        let recent = &mut self.mistakes.borrow_mut().recent;
        if !recent.contains(&checksum) {
            recent.write(checksum);
            log::warn!(target: "palmetto_os", "{line}");
        }
        line
    }

    #[cfg(not(feature = "diagnostics"))]
    pub(super) fn warn_once(&self, _: Arguments) {}

    /// Logs a warning, and keeps it for the host, so that a test fails.
    #[cfg(feature = "diagnostics")]
    pub(crate) fn log_mistake(&self, message: Arguments) {
        let line = self.warn_once(message);
        self.mistakes.borrow_mut().unread.get_or_insert(line);
    }

    #[cfg(not(feature = "diagnostics"))]
    pub(crate) fn log_mistake(&self, _: Arguments) {}

    /// Finds the object that `call` names. It is a mistake, and gives `None`, if no open form has that object,
    /// or if the object is not of one of these kinds.
    pub(super) fn slot_for(&self, call: &str, object: ObjectId, kinds: &[KindTag]) -> Option<Slot> {
        let Some(slot) = self.slot(object) else {
            if DIAGNOSES {
                self.log_absence(call, object);
            }
            return None;
        };
        let kind = self.ui.kind(slot)?;
        let is_right_kind = kinds.is_empty() || kinds.contains(&kind);
        if DIAGNOSES && !is_right_kind {
            let (kind, kinds) = (kind.keyword(), either(kinds));
            self.refuse(call, object, format_args!("it is a {kind}, not a {kinds}"));
        }
        is_right_kind.then_some(slot)
    }

    /// Logs why `call` cannot do its job on an object.
    pub(super) fn refuse(&self, call: &str, object: ObjectId, reason: Arguments) {
        mistake!(self, "{call}({}): {reason}", self.object_name(object));
    }

    /// Whether the app is in front. If not, `call` is a mistake.
    pub(super) fn require_front(&self, call: impl Display) -> bool {
        if self.is_behind {
            mistake!(self, "{call}: {BEHIND}");
        }
        !self.is_behind
    }

    /// Whether the app is in front. It is a mistake to make `call` if not, or before a form is open.
    pub(super) fn require_form(&self, call: &str) -> bool {
        if self.ui.windows().is_empty() {
            mistake!(self, "{call}: no form is open yet");
        }
        self.require_front(call)
    }

    /// Logs that `call` has found no room for another window.
    pub(super) fn log_no_room(&self, call: impl Display) {
        if self.ui.windows().len() == MAX_WINDOWS {
            mistake!(self, "{call}: {MAX_WINDOWS} windows are open already");
        } else {
            let most = palmetto_tables::Form::MAX_OBJECTS;
            mistake!(
                self,
                "{call}: the open windows would have over {most} objects"
            );
        }
    }

    /// It is a mistake if `template` has a marker such as `^2` for which it has no value.
    pub(super) fn require_values(&self, call: impl Display, template: &Template) {
        if DIAGNOSES && let Some(number) = template.missing_value() {
            mistake!(self, "{call}: there is no value for ^{number}");
        }
    }

    fn log_absence(&self, call: &str, object: ObjectId) {
        match self.form_of(object) {
            _ if self.is_behind => self.refuse(call, object, format_args!("{BEHIND}")),
            Some(form) => {
                let form = self.form_name(form);
                self.refuse(call, object, format_args!("its form {form} is not open"));
            }
            None => self.refuse(call, object, format_args!("{UNKNOWN}")),
        }
    }
}

const BEHIND: &str = "the app is behind another, and has no forms";
pub(super) const UNKNOWN: &str = "the app's resources do not have it";

/// Lists kinds of object as `LIST, POPUPTRIGGER or TABLE`.
fn either(kinds: &[KindTag]) -> impl Display {
    fmt::from_fn(move |out| {
        kinds.iter().enumerate().try_for_each(|(index, kind)| {
            let separator = match index {
                0 => "",
                _ if index + 1 == kinds.len() => " or ",
                _ => ", ",
            };
            write!(out, "{separator}{}", kind.keyword())
        })
    })
}
