//! The built-in fonts. The four text fonts ([`STANDARD`], [`BOLD`], [`LARGE`] and [`LARGE_BOLD`])
//! cover all of Palm Latin. Fonts 3 to 7 take flash only if an app uses them.

use palmetto_tables::Font;

mod generated {
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
}

/// Font 0: 11 pixels high.
pub static STANDARD: Font = generated::fonts::STANDARD;
/// Font 1: 11 pixels high.
pub static BOLD: Font = generated::fonts::BOLD;
/// Font 2: 14 pixels high.
pub static LARGE: Font = generated::fonts::LARGE;
/// Font 3: small signs, 10 pixels high.
pub static SYMBOL: Font = generated::fonts::SYMBOL;
/// Font 4: checkboxes and arrows, 11 pixels high.
pub static SYMBOL_11: Font = generated::fonts::SYMBOL_ELEVEN;
/// Font 5: scroll arrows, 8 pixels high.
pub static SYMBOL_7: Font = generated::fonts::SYMBOL_SEVEN;
/// Font 6: a calculator's digits, 19 pixels high.
pub static LED: Font = generated::fonts::LED;
/// Font 7: 15 pixels high.
pub static LARGE_BOLD: Font = generated::fonts::LARGE_BOLD;
