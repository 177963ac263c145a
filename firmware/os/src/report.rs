//! How the device and its apps describe themselves to a script or a test.

use core::fmt::Display;

/// One step of a [`Report`], as the host receives it. The steps nest as JSON does.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Item<'a> {
    /// A value that is not set.
    Null,
    /// True or false.
    Flag(bool),
    /// A fixed-point number, equal to `value / 2^fraction_bits`.
    Number {
        /// The number multiplied by `2^fraction_bits`.
        value: i64,
        /// How many bits of `value` are a fraction: 0 for a whole number.
        fraction_bits: u8,
    },
    /// A string.
    Text(&'a dyn Display),
    /// Opens a list, like a JSON array. The items up to the matching `End` are its elements, and
    /// their names are ignored.
    List,
    /// Opens a record, like a JSON object. The items up to the matching `End` are its named fields.
    Record,
    /// Closes a list or a record.
    End,
}

/// Collects named values that describe an app's state, for scripts and tests to read.
///
/// The os passes a report to [`App::describe`](crate::App::describe), and the script command `dump`
/// prints the values as JSON under `state`. Inside a list, names are ignored, so pass `""`. Without
/// this crate's `describe` feature, as on a board, every method does nothing.
///
/// ```
/// use palmetto_os::Report;
///
/// // The body of an `App::describe`. It gives
/// // {"phase": "playing", "bar": [64, 150, 32, 4], "eggs": [{"caught": false}]}
/// fn describe(report: &mut Report) {
///     report.text("phase", "playing");
///     report.numbers("bar", [64, 150, 32, 4]);
///     report.list("eggs", |eggs| eggs.record("", |egg| egg.flag("caught", false)));
/// }
/// ```
pub struct Report<'a> {
    pub(crate) visitor: &'a mut dyn FnMut(&str, Item),
}

impl Report<'_> {
    fn item(&mut self, name: &str, item: Item) {
        if cfg!(feature = "describe") {
            (self.visitor)(name, item);
        }
    }

    fn nest(&mut self, name: &str, opening: Item, contents: impl FnOnce(&mut Self)) {
        if cfg!(feature = "describe") {
            self.item(name, opening);
            contents(self);
            self.item(name, Item::End);
        }
    }

    /// Reports a value that is not set.
    pub fn null(&mut self, name: &str) {
        self.item(name, Item::Null);
    }

    /// Reports true or false.
    pub fn flag(&mut self, name: &str, value: bool) {
        self.item(name, Item::Flag(value));
    }

    /// Reports a whole number.
    pub fn number(&mut self, name: &str, value: impl Into<i64>) {
        self.fixed(name, value, 0);
    }

    /// Reports a whole number, or null for `None`.
    pub fn optional(&mut self, name: &str, value: Option<impl Into<i64>>) {
        match value {
            Some(value) => self.number(name, value),
            None => self.null(name),
        }
    }

    /// Reports a fixed-point number, equal to `value / 2^fraction_bits`.
    pub fn fixed(&mut self, name: &str, value: impl Into<i64>, fraction_bits: u8) {
        self.item(
            name,
            Item::Number {
                value: value.into(),
                fraction_bits,
            },
        );
    }

    /// Reports a list of whole numbers.
    pub fn numbers(&mut self, name: &str, values: impl IntoIterator<Item = i32>) {
        self.list(name, |list| {
            values.into_iter().for_each(|value| list.number("", value))
        });
    }

    /// Reports a string.
    pub fn text(&mut self, name: &str, value: impl Display) {
        self.item(name, Item::Text(&value));
    }

    /// Reports a list, like a JSON array. Each value that `items` reports is one element.
    pub fn list(&mut self, name: &str, items: impl FnOnce(&mut Self)) {
        self.nest(name, Item::List, items);
    }

    /// Reports a record, like a JSON object. Each value that `fields` reports is one named field.
    pub fn record(&mut self, name: &str, fields: impl FnOnce(&mut Self)) {
        self.nest(name, Item::Record, fields);
    }
}
