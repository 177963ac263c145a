//! The built-in fonts. Each covers all of Palm Latin.

use palmetto_tables::{Font, FontId, Resources};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
}

/// Font 0: 11 pixels high.
pub static STANDARD: Font = generated::fonts::STANDARD;
/// Font 1: 11 pixels high.
pub static BOLD: Font = generated::fonts::BOLD;
/// Font 2: 14 pixels high.
pub static LARGE: Font = generated::fonts::LARGE;

/// The font that `id` means in `resources`, or else the standard one.
pub(crate) fn resolve<'a>(id: FontId, resources: &Resources<'a>) -> &'a Font<'a> {
    match id {
        FontId::STANDARD => &STANDARD,
        FontId::BOLD => &BOLD,
        FontId::LARGE => &LARGE,
        _ => resources.font(id).unwrap_or(&STANDARD),
    }
}
