//! Reading and setting what the user can change about an object: on or off, a row, a caret or a number.

use palmetto_tables::{Field, KindTag, ObjectId};

use super::Os;
use crate::DIAGNOSES;

const WITH_CHECK: &[KindTag] = &[KindTag::Checkbox, KindTag::PushButton];
const WITH_CARET: &[KindTag] = &[KindTag::Field];
const WITH_VALUE: &[KindTag] = &[KindTag::Slider, KindTag::ScrollBar];
const WITH_MAXIMUM: &[KindTag] = &[KindTag::Slider, KindTag::ScrollBar, KindTag::Field];

/// The values of objects.
impl Os<'_> {
    /// Whether a `CHECKBOX` or a `PUSHBUTTON` is on.
    #[doc(alias = "value")]
    pub fn is_checked(&self, control: ObjectId) -> bool {
        self.slot_for("is_checked", control, WITH_CHECK)
            .is_some_and(|slot| self.ui.value(slot) != 0)
    }

    /// Turns a `CHECKBOX` or a `PUSHBUTTON` on or off. Turning one on turns off the rest of its `GROUP`.
    #[doc(alias = "set_value")]
    pub fn set_checked(&mut self, control: ObjectId, is_checked: bool) {
        if let Some(slot) = self.slot_for("set_checked", control, WITH_CHECK) {
            self.ui.set_value(slot, is_checked.into());
        }
    }

    /// The row that is chosen in a `LIST`, a `POPUPTRIGGER` or a `TABLE`, counting from 0.
    #[doc(alias = "value")]
    pub fn chosen_row(&self, object: ObjectId) -> Option<usize> {
        self.chosen_cell("chosen_row", object).map(|(row, _)| row)
    }

    /// Chooses a row of a `LIST`, a `POPUPTRIGGER` or a `TABLE` and scrolls it into view, or with `None`
    /// chooses no row.
    #[doc(alias = "set_value")]
    pub fn choose_row(&mut self, object: ObjectId, row: Option<usize>) {
        self.choose_cell("choose_row", object, row.map(|row| (row, 0)));
    }

    /// How many characters of a `FIELD` come before its caret.
    #[doc(alias = "value")]
    pub fn caret(&self, field: ObjectId) -> usize {
        self.slot_for("caret", field, WITH_CARET)
            .map_or(0, |slot| self.ui.value(slot) as usize)
    }

    /// Puts a `FIELD`'s caret after this many characters, or at the end of a text that has fewer.
    #[doc(alias = "set_value")]
    pub fn set_caret(&mut self, field: ObjectId, index: usize) {
        if let Some(slot) = self.slot_for("set_caret", field, WITH_CARET) {
            self.ui
                .set_value(slot, index.try_into().unwrap_or(i16::MAX));
        }
    }

    /// The number at which a `SLIDER` or a `SCROLLBAR` stands.
    #[doc(alias = "value")]
    pub fn slider_value(&self, object: ObjectId) -> i16 {
        self.slot_for("slider_value", object, WITH_VALUE)
            .map_or(0, |slot| self.ui.value(slot))
    }

    /// Moves a `SLIDER` or a `SCROLLBAR` to a number, or to the nearer end of its range.
    #[doc(alias = "set_value")]
    pub fn set_slider_value(&mut self, object: ObjectId, value: i16) {
        if let Some(slot) = self.slot_for("set_slider_value", object, WITH_VALUE) {
            self.ui.set_value(slot, value);
        }
    }

    /// Changes the greatest value of a scroll bar or a slider. A scroll bar hides while that is no
    /// more than its least value. For a field, it replaces `MAXCHARS`.
    pub fn set_maximum(&mut self, object: ObjectId, maximum: i16) {
        if let Some(slot) = self.slot_for("set_maximum", object, WITH_MAXIMUM) {
            self.ui.set_maximum(slot, maximum);
            let most = Field::MAX_CHARACTERS as i16;
            if DIAGNOSES && maximum > most && self.ui.kind(slot) == Some(KindTag::Field) {
                self.refuse(
                    "set_maximum",
                    object,
                    format_args!("a field holds {most} characters"),
                );
            }
        }
    }
}
