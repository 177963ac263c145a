//! Merging another save into ours.
//!
//! Of the writes that only one of the two holds, each is either new to the other, and is taken, or has been
//! [retired](crate::history) there, and goes. Two writes that then share a key are a [conflict].

mod conflict;
mod other;
mod plan;

use core::fmt;

use other::Other;

use crate::{
    IdFilter, RecordId, SaveError, Store, Urgency,
    entry::{Entry, Rule},
    format::BLANK,
    history::Row,
    log::Source,
    reader::{self, Reader},
};

/// What a host must do about its stored copy, once that has been merged in.
///
/// A host that meets an action that it does not know must leave the copy alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum SaveAction {
    /// Do nothing: the stored copy has all that the device has.
    UpToDate,
    /// Replace the stored copy with the device's saved data, in a way that a power cut cannot tear.
    Write,
    /// The stored copy is damaged, or is no save. The device has taken any of its entries that are whole.
    /// Keep the copy somewhere else and tell the user. Then reconcile again, with no copy.
    SetAside(SaveError),
    /// The stored copy is newer or larger than the device can hold. Leave it as it is, and tell the user
    /// that nothing new is saved.
    Preserve(SaveError),
}

/// What a merge or an import brought, counted in entries: records, settings, best results and leaderboards.
/// It displays as sentences for the user.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// Entries that were new here.
    pub added: usize,
    /// Entries that had changed only in the other save, and results that were better there.
    pub changed: usize,
    /// Entries that had been deleted here, and that an import has restored.
    pub brought_back: usize,
    /// Records that both sides had changed. Both versions are now records.
    pub conflicts: usize,
    /// Settings that both sides had changed, and that an import has left as they are here.
    pub settings_kept: usize,
    /// Entries of apps that are not installed, which an import leaves out.
    pub left_out: usize,
    /// Whether the other save was damaged, so that only its whole entries were taken.
    pub was_damaged: bool,
    /// The ids of the records, in any database, that came from the other save.
    pub taken_records: IdFilter,
}

impl fmt::Display for Merged {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.added, self.changed, self.brought_back) {
            (0, 0, 0) if self.conflicts == 0 => out.write_str("Nothing in it was new.")?,
            (added, changed, back) => write!(
                out,
                "{added} added, {changed} changed, {back} brought back."
            )?,
        }
        let notes = [
            (
                self.conflicts,
                "record",
                "changed in both places, and both versions are kept",
            ),
            (
                self.settings_kept,
                "setting",
                "differed, and stayed as set here",
            ),
            (
                self.left_out,
                "item",
                "belonged to other programs, and stayed out",
            ),
        ];
        for (count, noun, note) in notes.into_iter().filter(|note| note.0 > 0) {
            let plural = if count == 1 { "" } else { "s" };
            write!(out, " {count} {noun}{plural} {note}.")?;
        }
        if self.was_damaged {
            out.write_str(" The file is damaged, so only what is whole in it was read.")?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Purpose<'n> {
    /// To catch up with another window on the same storage.
    Share,
    /// To take the data of the apps with these names from a backup or another device.
    Import(&'n [&'n str]),
}

impl Purpose<'_> {
    fn is_import(self) -> bool {
        matches!(self, Self::Import(_))
    }

    fn admits(self, entry: &Entry) -> bool {
        match self {
            Self::Share => true,
            // A kept game that could be copied about would count more than once.
            Self::Import(apps) => entry.rule != Rule::KEPT && reader::is_of(apps, entry.key),
        }
    }
}

impl Store<'_> {
    /// Merges in a save that another window has stored. A change or a deletion on one side wins, and a
    /// record that both sides have changed becomes two. After an error nothing has changed.
    pub fn merge(&mut self, save: &[u8]) -> Result<Merged, SaveError> {
        let reader = Reader::open(save)?;
        self.merge_for(Purpose::Share, Other { save, reader })
    }

    /// Merges as [`merge`](Self::merge) does, but of a damaged save takes the whole entries of the apps
    /// with these names.
    pub fn recover(&mut self, save: &[u8], apps: &[&str]) -> Result<Merged, SaveError> {
        let reader = Reader::open_or_recover(save, apps)?;
        self.merge_for(Purpose::Share, Other { save, reader })
    }

    /// Merges in the data of the apps with these names from a backup or another device's save, even a
    /// damaged one. An import takes nothing away: what either side has deleted is kept or brought back.
    /// Kept states are left out. After an error nothing has changed.
    pub fn import(&mut self, save: &[u8], apps: &[&str]) -> Result<Merged, SaveError> {
        let (reader, purpose) = (Reader::open_or_recover(save, apps)?, Purpose::Import(apps));
        let other = Other { save, reader };
        let mut merged = self.merge_for(purpose, other)?;
        for (number, theirs) in other.entries().filter(|(_, it)| !it.key.is_history()) {
            let ours = self.log.get(theirs.key);
            let is_missing = match ours {
                Some(ours) => conflict::lacks_results_of(&ours, &theirs),
                None => self.id_of(&theirs).is_none(),
            };
            if !is_missing || !other.holds((number, theirs)) {
                continue;
            }
            if purpose.admits(&theirs) {
                match ours {
                    Some(_) => self.add_results(&theirs)?,
                    None => {
                        self.supersede(theirs.key, theirs.rule, Source::Parts(&[theirs.value]))?
                    }
                }
                merged.brought_back += 1;
            } else if theirs.rule != Rule::KEPT {
                merged.left_out += 1;
            }
        }
        self.urgency = self.urgency.max(Urgency::AtNextPause);
        Ok(merged)
    }

    /// Whether [`recover`](Self::recover) would change anything.
    pub fn gains_from(&self, save: &[u8], apps: &[&str]) -> bool {
        Reader::open_or_recover(save, apps).is_ok_and(|reader| match self.log.count() {
            0 => reader.entries(save).next().is_some(),
            _ => self
                .plan(Other { save, reader }, Purpose::Share)
                .is_ok_and(|plan| !plan.is_empty()),
        })
    }

    /// What a host must do about its `stored` copy, given how [`recover`](Self::recover) went with that copy.
    pub fn action_for(
        &self,
        stored: Option<&[u8]>,
        merged: Result<Merged, SaveError>,
    ) -> SaveAction {
        let save = stored.unwrap_or(&BLANK);
        match merged {
            Ok(Merged {
                was_damaged: true, ..
            }) => SaveAction::SetAside(SaveError::Damaged),
            Ok(_) if self.is_same_as(save) => SaveAction::UpToDate,
            Ok(_) => SaveAction::Write,
            Err(error @ (SaveError::Damaged | SaveError::Foreign)) => SaveAction::SetAside(error),
            Err(error @ (SaveError::Newer(_) | SaveError::Full)) => SaveAction::Preserve(error),
        }
    }

    /// Whether a save has just our entries, in any order. It may have more history than we have room for.
    pub(crate) fn is_same_as(&self, save: &[u8]) -> bool {
        Reader::open(save).is_ok_and(|reader| {
            let other = Other { save, reader };
            let shared = self.shared_with(other);
            (0..self.log.count()).all(|position| shared.contains(position))
                && other.entries().all(|(number, theirs)| {
                    theirs.key.is_history()
                        || self.log.get(theirs.key).is_some()
                        || !other.holds((number, theirs))
                })
        })
    }

    fn merge_for(&mut self, purpose: Purpose, other: Other) -> Result<Merged, SaveError> {
        let (save, was_damaged) = (other.save, other.reader.is_damaged());
        if self.log.count() > 0 || purpose.is_import() || was_damaged {
            return Ok(Merged {
                was_damaged,
                ..self.merge_by_plan(purpose, other)?
            });
        }
        // A plan's time grows with the square of what is new, and a device's start needs none.
        let copy = &mut |room: &mut [u8]| {
            if let Some(place) = room.get_mut(..save.len()) {
                place.copy_from_slice(save);
            }
            save.len()
        };
        if other.entries().next().is_some() {
            self.replace_all(copy, &[])?;
        }
        let added = self.log.positions_like(Row::key(0)).start;
        Ok(Merged {
            added,
            ..Merged::default()
        })
    }

    #[inline(never)] // A plan takes kilobytes of stack.
    fn merge_by_plan(&mut self, purpose: Purpose, other: Other) -> Result<Merged, SaveError> {
        let plan = self.plan(other, purpose)?;
        let taken = || {
            other
                .entries()
                .filter(|&(number, _)| plan.take.contains(number))
                .map(|it| it.1)
        };
        taken().for_each(|theirs| self.writer.observe(&theirs));
        for theirs in taken().filter(|theirs| theirs.key.is_history()) {
            self.add_row(Row::of(&theirs));
        }
        // Going backwards keeps the positions that are yet to come. The history's rows are after them all.
        for position in (0..self.log.positions_like(Row::key(0)).start).rev() {
            let is_renewed = plan.renew.contains(position);
            let ours = self
                .log
                .at(position)
                .filter(|_| is_renewed || plan.drop.contains(position));
            match ours.map(|ours| (ours.key, ours.rule, ours.full_stamp())) {
                Some((key, rule, _)) if is_renewed => {
                    self.supersede(key, rule, Source::ValueOf(key))?
                }
                Some((key, _, stamp)) => {
                    self.log.remove(key);
                    if !self.has_retired(stamp) {
                        self.retire(stamp);
                    }
                }
                None => {}
            }
        }
        let mut merged = Merged {
            changed: plan.changed,
            ..Merged::default()
        };
        for theirs in taken().filter(|theirs| !theirs.key.is_history()) {
            if let Some(head) = other.reader.adopt(theirs.head) {
                if theirs.key.is_record() {
                    merged.taken_records.insert(RecordId(theirs.key.slot));
                }
                self.take(Entry { head, ..theirs }, purpose, &mut merged)?;
            }
        }
        merged.added = merged.added.saturating_sub(plan.succeeded);
        Ok(merged)
    }
}
