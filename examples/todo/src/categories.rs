//! The categories' names, and the form that renames them.

use palmetto_os::{Event, Os, Setting, Word, tables::Text};

use crate::resources::*;

pub(crate) const COUNT: usize = categories::CATEGORIES.len();

/// A category's name: the setting with the category's number if the user has renamed it, and
/// otherwise the name in the .rcp file.
pub(crate) fn name<'o>(os: &'o Os, category: usize) -> Text<'o> {
    os.setting(Setting(category as u32))
        .map_or(categories::CATEGORIES[category], Text)
}

pub(crate) fn open(os: &mut Os) {
    os.open(CATEGORIES_FORM);
    os.set_rows(NAME_LIST, COUNT);
    os.set_value(NAME_LIST, 1);
}

pub(crate) fn handle(event: Event, os: &mut Os) {
    let Some((category, _)) = os.chosen(NAME_LIST) else {
        return;
    };
    match event {
        Event::Selected(RENAME_BUTTON) => {
            os.ask_word(&strings::RENAME_TITLE, Word::new(name(os, category)))
        }
        Event::Entered(word) if !word.codes().is_empty() => {
            os.set_setting(Setting(category as u32), word.codes());
            os.set_rows(NAME_LIST, COUNT);
            os.set_rows(FILTER_LIST, crate::FILTERS);
        }
        Event::Selected(OK_BUTTON) => os.close(),
        _ => {}
    }
}
