//! The categories as the rows of a list, and the form that renames them.

use palmetto_os::{Event, Os, Word, tables::Text};

use crate::{category::Category, resources::*};

/// The most categories that are listed. Only a merge adds to the six of the .rcp file.
const MAX_ROWS: usize = 64;

#[derive(Default)]
pub(crate) struct Categories {
    rows: heapless::Vec<Category, MAX_ROWS>,
    /// The category that the keyboard asks about, and its count of renames. A merge may move its row
    /// or rename it meanwhile.
    renaming: Option<(Category, u8)>,
}

impl Categories {
    /// Makes the rows, and the form if it is open, agree with the saved data.
    pub(crate) fn update(&mut self, os: &mut Os) {
        let chosen = self.chosen(os);
        self.rows.clear();
        for category in Category::all(os) {
            if !self.rows.contains(&category) && self.rows.push(category).is_err() {
                break;
            }
        }
        if let Some(chosen) = chosen {
            os.set_rows(NAME_LIST, self.len());
            os.choose(NAME_LIST, Some((self.row_of(os, chosen), 0)));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn get(&self, row: usize) -> Option<Category> {
        self.rows.get(row).copied()
    }

    pub(crate) fn name<'o>(&self, os: &'o Os, row: usize) -> Text<'o> {
        self.get(row).map_or(Text::EMPTY, |it| it.name(os))
    }

    /// The row that lists the items that were filed under `category`.
    pub(crate) fn row_of(&self, os: &Os, category: Category) -> usize {
        let current = category.current(os);
        self.rows.iter().position(|&it| it == current).unwrap_or(0)
    }

    pub(crate) fn open(&self, os: &mut Os) {
        os.open(CATEGORIES_FORM);
        os.set_rows(NAME_LIST, self.len());
        os.set_value(NAME_LIST, 1);
    }

    /// Handles an event of the form, and returns whether a name may have changed.
    pub(crate) fn handle(&mut self, event: Event, os: &mut Os) -> bool {
        let Some(chosen) = self.chosen(os) else {
            return false;
        };
        match event {
            Event::Selected(RENAME_BUTTON) => {
                self.renaming = Some((chosen, chosen.rename_count(os)));
                os.ask_word(&strings::RENAME_TITLE, Word::new(chosen.name(os)))
            }
            Event::Entered(word) => {
                if let Some((category, seen)) = self.renaming.take() {
                    category.rename(os, word, seen);
                }
                self.update(os);
                return true;
            }
            Event::Selected(OK_BUTTON) => os.close(),
            _ => {}
        }
        false
    }

    fn chosen(&self, os: &Os) -> Option<Category> {
        self.get(os.chosen(NAME_LIST)?.0)
    }
}
