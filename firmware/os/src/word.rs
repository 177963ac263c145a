//! A short text that is `Copy`: a player's name, or a code.

use core::{
    cmp::Ordering,
    fmt::{self, Display},
};

use palmetto_tables::Text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text;

/// Up to 16 characters of Palm Latin.
///
/// ```
/// use palmetto_os::Word;
///
/// assert_eq!(Word::new("Zoë \"the\" Greatest").to_string(), "Zoë \"the\" Greate");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Word {
    /// Padded with zeros.
    pub(crate) codes: [u8; Self::MAX_LENGTH],
}

impl Word {
    /// The most characters in a word.
    pub const MAX_LENGTH: usize = 16;

    /// A word of the first characters of `text`. Control characters are left out.
    pub fn new(text: impl Display) -> Self {
        Self::from_codes(&text::encode::<{ Self::MAX_LENGTH }>(&text))
    }

    /// A word of the first bytes of a text in Palm Latin. Control codes are left out.
    pub fn from_codes(codes: &[u8]) -> Self {
        let mut word = Self::default();
        codes.iter().for_each(|&code| word.push(code));
        word
    }

    /// The word's bytes in Palm Latin, for saving it.
    pub fn codes(&self) -> &[u8] {
        let length = self.codes.iter().position(|&code| code == 0);
        &self.codes[..length.unwrap_or(Self::MAX_LENGTH)]
    }

    /// Whether the word has no characters.
    pub fn is_empty(&self) -> bool {
        self.codes[0] == 0
    }

    /// This word in capital letters.
    #[must_use]
    pub fn capitals(self) -> Self {
        Self {
            codes: self.codes.map(text::capital),
        }
    }

    /// A control code, or one that does not fit, is dropped.
    fn push(&mut self, code: u8) {
        let end = self.codes().len();
        if let Some(last) = self.codes.get_mut(end).filter(|_| !code.is_ascii_control()) {
            *last = code;
        }
    }
}

impl Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text(self.codes()).fmt(out)
    }
}

/// Words compare in dictionary order, as [`Text`] does.
impl Ord for Word {
    fn cmp(&self, other: &Self) -> Ordering {
        Text(self.codes()).cmp(&Text(other.codes()))
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A word is saved as its bytes in Palm Latin.
impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.codes())
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(Self::from_codes)
    }
}
