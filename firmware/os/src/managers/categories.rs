//! An app's categories: the popups that list them, and the form that renames them.

use heapless::{LinearMap, Vec};
use palmetto_tables::{Kind, ObjectId, Text, Texts};

use super::{
    ask,
    category::{Category, MAX_FIRST_NAMES, Names},
};
use crate::{Cell, Database, Event, Os, Prompt, Word, dialogs::window_of, ui::Extras};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/categories.rs"));
}

static EXTRAS: Extras = Extras::of(&ids::RESOURCES);

/// The most categories that are listed. Only a merge adds to those that the app starts with.
const MAX_ROWS: usize = 64;
/// The longest name that fits in a popup beside a form's title.
const MAX_NAME_LENGTH: usize = 10;
/// How many names a filter remembers its answer for, while it goes through the records.
const MAX_ANSWERS: usize = 16;

/// The categories that an app files its records under, as Palm OS has them. A record holds a [`Category`].
///
/// A popup on the main form chooses which category shows. Its last row opens Edit Categories, where the user renames
/// them. If two devices give one category different names, both names stay, each with the records filed under it.
///
/// ```
/// use palmetto_os::{App, Categories, Category, Cell, Database, Event, Os, Selection};
/// use palmetto_os::tables::{FormId, ObjectId, Text};
/// # const MAIN_FORM: FormId = FormId(1);
/// # const FILTER_TRIGGER: ObjectId = ObjectId(2); const EXPENSE_LIST: ObjectId = ObjectId(3);
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Expense {
///     category: Category,
///     cents: u32,
/// }
///
/// const EXPENSES: Database<Expense> = Database::new(0);
/// const KINDS: Categories = Categories::new(&[Text(b"Unfiled"), Text(b"Food")], 1, FILTER_TRIGGER);
///
/// struct Pad {
///     categories: Categories, // It starts as KINDS.
///     rows: Selection<500>,
/// }
///
/// impl App for Pad {
///     fn handle(&mut self, event: Event, os: &mut Os) {
///         if event == Event::Opened {
///             os.open(MAIN_FORM);
///         }
///         if self.categories.handle(event, os) {
///             let mut shows = self.categories.filter();
///             self.rows.update(os, EXPENSES, |it| shows(os, it.category).then_some(it.cents));
///             os.set_rows(EXPENSE_LIST, self.rows.len());
///         }
///     }
///
///     fn cell(&self, object: ObjectId, row: usize, _: usize, cell: &mut Cell, os: &Os) {
///         match object {
///             EXPENSE_LIST => _ = EXPENSES.get(os, self.rows[row]).map(|it| cell.text(it.cents)),
///             _ => self.categories.cell(object, row, cell, os),
///         }
///     }
/// }
/// ```
pub struct Categories {
    names: Names,
    filter_trigger: ObjectId,
    rows: Vec<Category, MAX_ROWS>,
    /// The category whose records show, or `None` to show all records.
    shown: Option<Category>,
    /// The category that the keyboard asks about, and its count of renames. A merge may move its row
    /// or rename it meanwhile.
    renaming: Option<(Category, u8)>,
}

impl Categories {
    /// Categories that start with `first_names`, which a `CATEGORIES` statement of the .rcp file can give. Later
    /// builds may add names at the end, and must not change the others. Renames are saved in the app's database
    /// of the number `database`. `filter_trigger` is the main form's `POPUPTRIGGER`, whose `LIST` has no items.
    ///
    /// # Panics
    ///
    /// If there are more than 16 names, or `database` is 64 or more.
    pub const fn new(first_names: Texts<'static>, database: u8, filter_trigger: ObjectId) -> Self {
        assert!(
            first_names.len() <= MAX_FIRST_NAMES,
            "an app can start with 16 categories"
        );
        Self {
            names: Names {
                first: first_names,
                saved: |_, _| None,
                renames: Database::new(database),
            },
            filter_trigger,
            rows: Vec::new(),
            shown: None,
            renaming: None,
        }
    }

    /// For an app that used to save its categories' names by itself. `saved_name` gives the name that it saved
    /// for a [numbered](Category::nth) category, which then counts as that category's first name.
    #[must_use]
    pub const fn with_saved_names(
        mut self,
        saved_name: for<'o> fn(&'o Os, u8) -> Option<Text<'o>>,
    ) -> Self {
        self.names.saved = saved_name;
        self
    }

    /// Reacts to an event, and returns whether the app should list its records again, as it always should on `Opened`
    /// and `SavedDataChanged`. Pass it every event, after the app has opened its main form on `Opened`.
    pub fn handle(&mut self, event: Event, os: &mut Os) -> bool {
        match event {
            Event::Opened => {
                self.update(os);
                self.resume_renaming(os);
            }
            Event::SavedDataChanged => self.update(os),
            Event::Selected(trigger) if trigger == self.filter_trigger => {
                match os.chosen_row(trigger).and_then(|row| row.checked_sub(1)) {
                    Some(row) if row == self.rows.len() => self.open_form(os, 1),
                    row => self.shown = row.and_then(|row| self.rows.get(row).copied()),
                }
                self.show_filter(os);
            }
            _ => return self.handle_form(event, os),
        }
        true
    }

    /// Runs a popup that chooses a record's `category`. Pass it every event while the form that has `trigger`
    /// is open, and also the event that opens the form.
    pub fn handle_popup(
        &self,
        trigger: ObjectId,
        category: &mut Category,
        event: Event,
        os: &mut Os,
    ) {
        let chosen = os.chosen_row(trigger).and_then(|row| self.rows.get(row));
        match chosen {
            Some(&chosen) if event == Event::Selected(trigger) => *category = chosen,
            Some(_) if event != Event::SavedDataChanged => {}
            _ => show_popup(os, trigger, self.rows.len(), self.row_of(os, *category)),
        }
    }

    /// Fills in a row of a popup's list or of Edit Categories. Call it from [`App::cell`](crate::App::cell) for any
    /// object whose rows the app does not supply itself.
    pub fn cell(&self, object: ObjectId, row: usize, cell: &mut Cell, os: &Os) {
        let is_filter = list_of(os, self.filter_trigger) == Some(object);
        match row
            .checked_sub(is_filter.into())
            .map(|row| self.rows.get(row))
        {
            None => cell.latin_text(ids::strings::ALL),
            Some(Some(&category)) => cell.latin_text(Text(self.names.name(os, category).codes())),
            Some(None) => cell.latin_text(ids::strings::EDIT_CATEGORIES),
        };
    }

    /// A function that tells whether the main form's popup shows the records of a category. Get it afresh each
    /// time that the app lists its records.
    pub fn filter(&self) -> impl FnMut(&Os, Category) -> bool + use<> {
        let (names, shown) = (self.names, self.shown);
        // Following the renames for each of a thousand records would take several frames.
        let mut answers = LinearMap::<Category, bool, MAX_ANSWERS>::new();
        move |os, category| match shown {
            Some(shown) if category.number() != shown.number() => false,
            Some(shown) if category != shown => {
                answers.get(&category).copied().unwrap_or_else(|| {
                    let answer = names.current(os, category) == shown;
                    _ = answers.insert(category, answer);
                    answer
                })
            }
            _ => true,
        }
    }

    /// The category for a new record: the one that shows, or else the first.
    pub fn for_new_record(&self) -> Category {
        self.shown
            .or(self.rows.first().copied())
            .unwrap_or_default()
    }

    /// The name that a record's category has now.
    pub fn name(&self, os: &Os, category: Category) -> Word {
        self.names.name(os, self.names.current(os, category))
    }

    /// Makes the rows, the main form's popup and Edit Categories agree with the saved data.
    fn update(&mut self, os: &mut Os) {
        let chosen = self.chosen_in_form(os);
        self.rows.clear();
        for category in self.names.all(os) {
            if !self.rows.contains(&category) && self.rows.push(category).is_err() {
                log::warn!("Only the first {MAX_ROWS} categories are listed");
                break;
            }
        }
        if let Some(chosen) = chosen {
            os.set_rows(ids::NAME_LIST, self.rows.len());
            os.choose_row(ids::NAME_LIST, Some(self.row_of(os, chosen)));
        }
        self.shown = self.shown.map(|it| self.names.current(os, it));
        self.show_filter(os);
    }

    /// The main form's popup lists All, each category, and Edit Categories.
    fn show_filter(&self, os: &mut Os) {
        let row = self.shown.map_or(0, |it| self.row_of(os, it) + 1);
        show_popup(os, self.filter_trigger, self.rows.len() + 2, row);
    }

    /// The row that lists the records that were filed under `category`.
    fn row_of(&self, os: &Os, category: Category) -> usize {
        let current = self.names.current(os, category);
        self.rows.iter().position(|&it| it == current).unwrap_or(0)
    }
}

/// The Edit Categories form.
impl Categories {
    fn open_form(&self, os: &mut Os, row: usize) {
        let window = window_of(ids::EDIT_FORM, &ids::RESOURCES, &EXTRAS);
        os.dialogs.open_app_form(window, &mut os.ui);
        os.set_rows(ids::NAME_LIST, self.rows.len());
        os.choose_row(
            ids::NAME_LIST,
            Some(row.min(self.rows.len().saturating_sub(1))),
        );
    }

    /// Returns whether a name may have changed.
    fn handle_form(&mut self, event: Event, os: &mut Os) -> bool {
        match (event, self.chosen_in_form(os)) {
            (Event::Selected(ids::OK_BUTTON), _) if os.has_object(ids::NAME_LIST) => os.close(),
            (
                Event::Selected(ids::RENAME_BUTTON) | Event::Answered(ids::NAME_TAKEN_ALERT, _),
                Some(chosen),
            ) => {
                self.ask_name(os, chosen);
            }
            (Event::Entered(name), Some(_)) => {
                match self.renaming.take() {
                    Some((category, _)) if self.is_taken(os, name, category) => {
                        ask(os, &ids::RESOURCES, ids::NAME_TAKEN_ALERT, &[&name]);
                    }
                    Some((category, seen)) => self.names.rename(os, category, name, seen),
                    None => {}
                }
                self.update(os);
                return true;
            }
            _ => {}
        }
        false
    }

    fn chosen_in_form(&self, os: &Os) -> Option<Category> {
        let row = os
            .has_object(ids::NAME_LIST)
            .then(|| os.chosen_row(ids::NAME_LIST))??;
        self.rows.get(row).copied()
    }

    /// Reopens the keyboard, if the device stopped while a name was being typed.
    fn resume_renaming(&mut self, os: &mut Os) {
        if let Some(row) = (self.rows.iter()).position(|&it| os.has_draft(self.prompt(os, it))) {
            self.open_form(os, row);
            self.ask_name(os, self.rows[row]);
        }
    }

    fn ask_name(&mut self, os: &mut Os, category: Category) {
        self.renaming = Some((category, self.names.rename_count(os, category)));
        os.ask(self.prompt(os, category));
    }

    fn prompt(&self, os: &Os, category: Category) -> Prompt<'static> {
        Prompt::new(&ids::strings::RENAME_TITLE)
            .offer(self.names.name(os, category))
            .max_length(MAX_NAME_LENGTH)
    }

    /// Whether a row other than `category` has this name in the main form's popup, capitals aside.
    fn is_taken(&self, os: &Os, name: Word, category: Category) -> bool {
        let own = self.names.current(os, category);
        let others = self.rows.iter().filter(|&&it| it != own);
        (others.map(|&it| self.names.name(os, it)))
            .chain([Word::from_codes(ids::strings::ALL.0)])
            .any(|other| other.capitals() == name.capitals())
    }
}

/// The list that one of the app's popup triggers opens.
fn list_of(os: &Os, trigger: ObjectId) -> Option<ObjectId> {
    let mut objects = os.resources().forms.iter().flat_map(|form| form.objects);
    objects.find_map(|object| match object.kind {
        Kind::Control(control) if object.id == trigger => control.list,
        _ => None,
    })
}

fn show_popup(os: &mut Os, trigger: ObjectId, rows: usize, chosen: usize) {
    match list_of(os, trigger) {
        // An app with several main forms need not have the popup on each.
        Some(_) if !os.has_object(trigger) => {}
        Some(list) => {
            os.set_rows(list, rows);
            os.choose_row(trigger, Some(chosen));
        }
        None => log::warn!("Object {} has no POPUPLIST for the categories", trigger.0),
    }
}
