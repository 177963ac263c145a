//! Changing a field's text: typing, the clipboard, and undoing.

use core::ops::Range;

use palmetto_tables::Text;

use super::Lines;
use crate::{
    Boundary, Edit, text,
    ui::{
        Refusal, Slot, Ui,
        state::editing::{Change, Codes},
    },
};

/// Each of these methods returns the new caret, or `None` if the text has not changed.
impl Ui<'_> {
    pub(super) fn type_in(&mut self, slot: Slot, character: char) -> Option<usize> {
        let Some(code) = text::nearest(character) else {
            self.editing.refusal = Some(Refusal::Foreign);
            return None;
        };
        self.put_in(slot, code)
    }

    pub(super) fn put_in(&mut self, slot: Slot, code: u8) -> Option<usize> {
        let Range { start, end } = Lines::of(&self.widget(slot)?)?.selection();
        match Text::decode(code) {
            text::BACKSPACE if start == end => {
                self.replace(slot, start.checked_sub(1)?..end, &[], Change::Deleting)
            }
            text::BACKSPACE => self.replace(slot, start..end, &[], Change::Deleting),
            '\t' => self.put_in(slot, b' '),
            character if character.is_control() && character != '\n' => None,
            _ => self.replace(slot, start..end, &[code], Change::Typing),
        }
    }

    pub(super) fn obey(&mut self, slot: Slot, edit: Edit) -> Option<usize> {
        let widget = self.widget(slot)?;
        let lines = Lines::of(&widget)?;
        let selection = lines.selection();
        match edit {
            Edit::Undo => self.undo(slot),
            Edit::Cut | Edit::Copy if !selection.is_empty() => {
                let codes = Codes::from_slice(&widget.text[selection.clone()]).ok()?;
                let clipboard = &mut self.editing.clipboard;
                (clipboard.codes, clipboard.loss, clipboard.has_copied) = (codes, None, true);
                (edit == Edit::Cut).then(|| self.replace(slot, selection, &[], Change::Single))?
            }
            Edit::Paste => self.paste(slot, selection),
            Edit::DeleteWordLeft | Edit::DeleteWordRight => {
                let range = match edit {
                    _ if !selection.is_empty() => selection,
                    Edit::DeleteWordLeft => lines.index_of(Boundary::WordLeft)..selection.end,
                    _ => selection.start..lines.index_of(Boundary::WordRight),
                };
                (!range.is_empty()).then(|| self.replace(slot, range, &[], Change::Single))?
            }
            Edit::Delete if selection.start < widget.text.len() => {
                let end = selection.end.max(selection.start + 1);
                self.replace(slot, selection.start..end, &[], Change::Deleting)
            }
            Edit::LineBreak => self.put_in(slot, b'\n'),
            _ => None,
        }
    }

    fn paste(&mut self, slot: Slot, selection: Range<usize>) -> Option<usize> {
        let codes = self.editing.clipboard.codes.clone();
        let caret =
            (!codes.is_empty()).then(|| self.replace(slot, selection, &codes, Change::Single));
        let (refusal, loss) = (self.editing.refusal, self.editing.clipboard.loss);
        self.editing.refusal = refusal.map(|refusal| refusal.and(loss)).or(loss);
        caret?
    }

    /// Puts as much of `codes` in place of `range` as the field takes. If it takes none, the text stays.
    fn replace(
        &mut self,
        slot: Slot,
        range: Range<usize>,
        codes: &[u8],
        change: Change,
    ) -> Option<usize> {
        let (rules, old) = (self.field_rules(slot)?, self.text(slot));
        let (before, after) = (old.get(..range.start)?, old.get(range.end..)?);
        let most = match rules.max_characters {
            0 => text::MAX_LENGTH,
            most => text::MAX_LENGTH.min(most.into()),
        };
        let room = most.min(self.text_room(slot)).saturating_sub(after.len());
        let (mut new, mut refusal) = (Codes::from_slice(before).ok()?, None);
        for &code in codes {
            let code = if text::is_break(&code) && !rules.multiple_lines {
                b' '
            } else {
                code
            };
            let is_numeric = match code {
                b'.' => !new.contains(&code) && !after.contains(&code),
                _ => matches!(code, b'0'..=b'9' | b'-' | b'+' | b','),
            };
            if rules.numeric && !is_numeric {
                refusal = Some(Refusal::NotANumber);
            } else if new.len() >= room || new.push(code).is_err() {
                refusal = Some(Refusal::Full);
            }
        }
        let caret = new.len();
        new.extend_from_slice(after).ok()?;
        self.editing.refusal = refusal;
        if refusal.is_some() && caret == range.start {
            return None;
        }
        let goes_on = self.editing.run == change && change != Change::Single;
        if !goes_on || self.undo_caret(slot).is_none() {
            self.remember(slot);
        }
        self.editing.run = change;
        self.replace_text(slot, &new);
        Some(caret)
    }

    fn undo(&mut self, slot: Slot) -> Option<usize> {
        let (caret, text) = (self.undo_caret(slot)?, self.editing.undo_text.clone());
        if text.len() > self.text_room(slot) {
            self.editing.refusal = Some(Refusal::Full);
            return None;
        }
        self.remember(slot);
        self.editing.run = Change::Single;
        self.replace_text(slot, &text);
        Some(caret)
    }

    /// Where the caret was before the last change, if that was to this field.
    fn undo_caret(&self, slot: Slot) -> Option<usize> {
        let (field, caret) = self.editing.undo?;
        (field == slot).then_some(caret)
    }

    fn remember(&mut self, slot: Slot) {
        self.editing.undo_text = self
            .text(slot)
            .iter()
            .take(text::MAX_LENGTH)
            .copied()
            .collect();
        self.editing.undo = Some((slot, self.value(slot) as usize));
    }
}
