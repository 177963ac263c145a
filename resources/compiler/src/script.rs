//! The writing systems that Palms were sold with, which PilRC's `-F` options choose among.

use encoding_rs::{BIG5, EUC_KR, Encoding, SHIFT_JIS, WINDOWS_1251, WINDOWS_1255};

/// A writing system, which decides how text is encoded and measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Script {
    /// Palm Latin.
    #[default]
    Latin,
    /// Windows-1251.
    Cyrillic,
    /// Windows-1255.
    Hebrew,
    /// Shift JIS.
    Japanese,
    /// Big5.
    Chinese,
    /// EUC-KR, in the Hanme font.
    KoreanHanme,
    /// EUC-KR, in the Hantip font.
    KoreanHantip,
}

impl Script {
    /// The standard encoding of this writing system, or `None` for Palm Latin, which is not a
    /// standard encoding.
    pub(crate) fn encoding(self) -> Option<&'static Encoding> {
        Some(match self {
            Self::Latin => return None,
            Self::Cyrillic => WINDOWS_1251,
            Self::Hebrew => WINDOWS_1255,
            Self::Japanese => SHIFT_JIS,
            Self::Chinese => BIG5,
            Self::KoreanHanme | Self::KoreanHantip => EUC_KR,
        })
    }

    /// Splits encoded text into its characters, each of one byte or two.
    pub(crate) fn characters(self, mut codes: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || {
            let is_pair = matches!(
                (self, codes),
                (Self::Japanese, [0x81..=0x9F | 0xE0..=0xEF, 0x40..=0x7E | 0x80..=0xFC, ..])
                    | (Self::Chinese, [0x81..=0xFE, 0x40..=0x7E | 0xA1..=0xFE, ..])
                    | (Self::KoreanHanme | Self::KoreanHantip, [0xB0..=0xC8, 0xA1..=0xFE, ..])
            );
            codes.split_off(..1 + usize::from(is_pair))
        })
    }
}
