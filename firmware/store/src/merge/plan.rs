//! Works out all that a merge will do before it does anything, so that a merge is whole or does not happen.

use super::{Purpose, conflict, other::Other};
use crate::{
    SaveError, Store,
    entry::{ENTRY_OVERHEAD, Entry, Rule},
    format_2::is_original_of,
    history::Row,
    leaderboard,
    log::{INDEX_COST, MAX_ENTRIES},
};

/// A set of entries: of ours by position, or of the other save's by number.
pub(super) struct EntrySet([u8; MAX_ENTRIES / 8]);

impl EntrySet {
    const EMPTY: Self = Self([0; MAX_ENTRIES / 8]);

    fn set(&mut self, member: usize, is_in: bool) {
        let byte = &mut self.0[member / 8];
        *byte = *byte & !(1 << (member % 8)) | u8::from(is_in) << (member % 8);
    }

    pub(super) fn contains(&self, member: usize) -> bool {
        self.0[member / 8] & 1 << (member % 8) != 0
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&byte| byte == 0)
    }
}

pub(super) struct Plan {
    /// The other save's entries that are new to us.
    pub(super) take: EntrySet,
    /// Our entries that the other save has replaced, deleted or given another id.
    pub(super) drop: EntrySet,
    /// Our entries that the other save has deleted, and that an import keeps by writing them afresh.
    pub(super) renew: EntrySet,
    /// How many of the dropped entries have a successor among those that are taken.
    pub(super) succeeded: usize,
    /// How many of those successors have another value.
    pub(super) changed: usize,
}

impl Plan {
    pub(super) fn is_empty(&self) -> bool {
        self.take.is_empty() && self.drop.is_empty() && self.renew.is_empty()
    }
}

impl Store<'_> {
    pub(super) fn plan(&self, other: Other, purpose: Purpose) -> Result<Plan, SaveError> {
        if other.entries().count() > MAX_ENTRIES {
            return Err(SaveError::Full);
        }
        let mut plan = Plan {
            take: EntrySet::EMPTY,
            drop: EntrySet::EMPTY,
            renew: EntrySet::EMPTY,
            succeeded: 0,
            changed: 0,
        };
        let at_risk = self.row_at_risk();
        for (number, theirs) in other.entries() {
            let is_new = match theirs.key.is_history() {
                true => {
                    !other.reader.is_damaged() && self.gains_from_row(Row::of(&theirs), at_risk)
                }
                false => {
                    let adopted = other
                        .reader
                        .adopt(theirs.head)
                        .map(|head| Entry { head, ..theirs });
                    // A damaged save's entry may be here already, either as it was written or as it was recovered.
                    purpose.admits(&theirs)
                        && self.is_new(&theirs)
                        && adopted.is_some_and(|it| it == theirs || self.is_new(&it))
                }
            };
            plan.take
                .set(number, is_new && other.holds((number, theirs)));
        }
        let shared = self.shared_with(other);
        for (position, ours) in self.log.entries().enumerate() {
            if !shared.contains(position) && !ours.key.is_history() && ours.rule != Rule::KEPT {
                plan.decide(position, &ours, other, purpose);
            }
        }
        match self.has_room_for(&plan, other, purpose) {
            true => Ok(plan),
            false => Err(SaveError::Full),
        }
    }

    /// Our entries that the other save holds just as we do.
    pub(super) fn shared_with(&self, other: Other) -> EntrySet {
        let mut shared = EntrySet::EMPTY;
        for (_, theirs) in other.entries() {
            if let Ok(position) = self.log.position(theirs.key) {
                shared.set(position, self.log.at(position) == Some(theirs));
            }
        }
        shared
    }

    /// The id under which we hold this write to a database.
    pub(super) fn id_of(&self, write: &Entry) -> Option<u32> {
        let mut records = self.log.entries_like(write.key);
        let found = records.find(|ours| ours.is_same_record_write(write));
        found.map(|ours| ours.key.slot)
    }

    fn is_new(&self, theirs: &Entry) -> bool {
        let ours = self.log.get(theirs.key);
        if theirs.is_removal || ours == Some(*theirs) {
            false
        } else if theirs.rule == Rule::KEPT {
            // If two windows continue one kept game, the window that stored first keeps it.
            ours.is_none_or(|ours| theirs.stamp.counter >= ours.stamp.counter)
        } else if let Some(id) = self.id_of(theirs) {
            // A conflict only ever raises a record's id, so the higher id is the later.
            theirs.key.slot > id
        } else {
            !self.has_retired(theirs.full_stamp())
                && !ours.is_some_and(|ours| is_original_of(theirs, &ours))
        }
    }

    /// Whether the merge is sure to fit. The history gives way if it must.
    fn has_room_for(&self, plan: &Plan, other: Other, purpose: Purpose) -> bool {
        let most_for = |entry: &Entry| {
            let widening = if entry.rule.is_leaderboard() {
                leaderboard::MAX_WIDENING
            } else {
                0
            };
            ENTRY_OVERHEAD + entry.value.len() + widening + INDEX_COST
        };
        let (mut needed, mut count) = (0, self.log.count());
        let mut free = self.log.spare() + self.log.history_size();
        for (number, theirs) in other.entries().filter(|(_, it)| !it.key.is_history()) {
            let ours = self.log.get(theirs.key);
            let may_come_back =
                purpose.is_import() && purpose.admits(&theirs) && ours != Some(theirs);
            if plan.take.contains(number) || may_come_back {
                (needed, count) = (needed + most_for(&theirs), count + 1);
                match ours {
                    Some(ours) if ours.rule == Rule::KEPT => free += ours.size(),
                    // In a conflict, ours is copied.
                    Some(ours) => needed += most_for(&ours),
                    None => {}
                }
            }
        }
        for (position, ours) in self.log.entries().enumerate() {
            if plan.drop.contains(position) {
                // With a successor, it was counted above as though it were in a conflict.
                let has_successor = other
                    .last(ours.key)
                    .is_some_and(|(it, _)| plan.take.contains(it));
                free += ours.size() + if has_successor { most_for(&ours) } else { 0 };
            } else if plan.renew.contains(position) {
                needed += most_for(&ours);
            }
        }
        let rows = self.log.positions_like(Row::key(0)).len();
        needed <= free && count - rows + self.max_rows() <= MAX_ENTRIES
    }
}

impl Plan {
    /// Decides about an entry of ours that the other save does not hold under its key.
    fn decide(&mut self, position: usize, ours: &Entry, other: Other, purpose: Purpose) {
        if let Some(id) = other.id_of(ours) {
            self.drop.set(position, id > ours.key.slot);
            self.succeeded += usize::from(id > ours.key.slot);
            return;
        }
        let theirs = other.last(ours.key);
        if !other.has_retired(ours.full_stamp())
            && !theirs.is_some_and(|(_, theirs)| is_original_of(ours, &theirs))
        {
            return;
        }
        let successor = theirs
            .filter(|&(number, _)| self.take.contains(number))
            .filter(|(_, theirs)| {
                !purpose.is_import() || !conflict::lacks_results_of(theirs, ours)
            });
        match successor {
            Some((_, theirs)) => {
                self.drop.set(position, true);
                self.succeeded += 1;
                self.changed += usize::from(theirs.value != ours.value);
            }
            // What a damaged save lacks may have been lost, and not deleted.
            None if other.reader.is_damaged() => {}
            None if purpose.is_import() => self.renew.set(position, true),
            None => self.drop.set(position, true),
        }
    }
}
