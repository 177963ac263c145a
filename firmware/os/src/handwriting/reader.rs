//! What a stroke means after the strokes before it: shifts, punctuation marks and the two-stroke X.

use super::{
    BACKSPACE, COMMAND, COMMANDS, CROSS, DIGITS, Ink, LETTERS, PUNCTUATION, SHIFT, nearest,
};

/// How the next character that is written, or tapped on the keyboard, is changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shift {
    /// The next letter is small.
    #[default]
    Off,
    /// The next letter is a capital.
    Once,
    /// All letters are capitals.
    Lock,
    /// The next stroke is a punctuation mark.
    Punctuation,
}

impl Shift {
    /// The shift's name in a dump: `off`, `once`, `lock` or `punctuation`.
    pub const fn name(self) -> &'static str {
        ["off", "once", "lock", "punctuation"][self as usize]
    }

    /// The shift for the character that follows `before`: each sentence starts with a capital, and so does
    /// each word of a name.
    pub(crate) fn automatic(before: &[u8], is_name: bool) -> Self {
        match before {
            [] | [.., b'\n'] | [.., b'.' | b'?' | b'!', b' '] => Self::Once,
            [.., b' '] if is_name => Self::Once,
            _ => Self::Off,
        }
    }
}

/// The part of a writing area in which a stroke began.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pad {
    Letters,
    Digits,
}

/// What a stroke stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// A character or Backspace, in Palm Latin, with the shift applied.
    Code(u8),
    /// The stroke that starts a menu's shortcut.
    CommandStroke,
    /// The stroke changes only what the next stroke means.
    Prefix,
    /// The stroke is like no character.
    Unread,
}

/// Reads one stroke after another. The keyboard's keys share its shift.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reader {
    /// The shift that the user has chosen. With `None`, the automatic shift applies.
    pub(crate) chosen: Option<Shift>,
    /// The shift that the text before the caret calls for.
    pub(crate) automatic: Shift,
    /// Whether capitals are locked again once the punctuation mark has been written.
    is_lock_waiting: bool,
    /// Whether the last stroke was the first of an X's two.
    is_crossing: bool,
}

impl Reader {
    /// The shift that the next character gets.
    pub(crate) fn shift(&self) -> Shift {
        self.chosen.unwrap_or(self.automatic)
    }

    /// The first press undoes an automatic shift, or else shifts one letter. The second locks capitals.
    pub(crate) fn press_shift(&mut self) {
        self.chosen = Some(match (self.shift(), self.chosen) {
            (Shift::Off, _) if self.automatic == Shift::Once => Shift::Lock,
            (Shift::Off | Shift::Punctuation, _) => Shift::Once,
            (Shift::Once, Some(_)) => Shift::Lock,
            _ => Shift::Off,
        });
    }

    /// Ends a shift that was for one character, now that the character has been entered.
    pub(crate) fn use_up_shift(&mut self) {
        self.chosen = self.chosen.filter(|&shift| shift == Shift::Lock);
    }

    pub(crate) fn read(&mut self, ink: &Ink, pad: Pad) -> Reading {
        let (shift, is_tap) = (self.shift(), ink.is_tap());
        let code = match (shift, pad) {
            _ if is_tap => Some(b'.'),
            (Shift::Punctuation, _) => nearest(ink, &[PUNCTUATION]),
            (_, Pad::Letters) => nearest(ink, &[COMMANDS, LETTERS]),
            (_, Pad::Digits) => nearest(ink, &[COMMANDS, DIGITS]),
        };
        // The second stroke of an X is also the stroke for Return.
        let follows_cross = core::mem::replace(&mut self.is_crossing, code == Some(CROSS));
        let code = match code {
            Some(b'\n') if follows_cross => b'X',
            Some(code) => code,
            None => return Reading::Unread,
        };
        match (code, self.chosen) {
            (_, Some(Shift::Punctuation)) => {
                self.chosen = self.is_lock_waiting.then_some(Shift::Lock);
                if code != BACKSPACE {
                    return Reading::Code(code);
                }
            }
            _ if is_tap => {
                self.is_lock_waiting = shift == Shift::Lock;
                self.chosen = Some(Shift::Punctuation);
            }
            (BACKSPACE, Some(Shift::Once)) => self.chosen = None,
            (CROSS, _) => {}
            (SHIFT, _) => self.press_shift(),
            (COMMAND, _) => return Reading::CommandStroke,
            _ => {
                self.use_up_shift();
                return Reading::Code(match shift {
                    Shift::Off => code.to_ascii_lowercase(),
                    _ => code,
                });
            }
        }
        Reading::Prefix
    }
}
