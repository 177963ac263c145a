//! Merging another copy of the saved data into ours, and telling how the two differ.

use crate::{
    SaveError, Store,
    format::{self, BLANK, ENTRY_OVERHEAD, Entry, Rule},
    leaderboard::{self, Value},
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
    /// The stored copy cannot be read. Keep it somewhere else and tell the user. Then reconcile again,
    /// with no copy.
    SetAside(SaveError),
    /// The stored copy is newer or larger than the device can hold. Leave it as it is, and tell the user
    /// that nothing new is saved.
    Preserve(SaveError),
}

/// A set of entries, by their offsets in the save. One bit serves `ENTRY_OVERHEAD` offsets, since no two
/// entries start closer together than that.
struct Offsets([u8; Self::SIZE]);

impl Offsets {
    const SIZE: usize = (1 << 16) / ENTRY_OVERHEAD / 8 + 1;

    fn insert(&mut self, offset: usize) {
        let bit = offset / ENTRY_OVERHEAD;
        self.0[bit / 8] |= 1 << (bit % 8);
    }

    fn contains(&self, offset: usize) -> bool {
        let bit = offset / ENTRY_OVERHEAD;
        self.0[bit / 8] & 1 << (bit % 8) != 0
    }
}

impl Store<'_> {
    /// Merges in this device's own stored copy, which another window may have changed. Of each entry the
    /// better or later version stays. A save that fails its checks changes nothing.
    pub fn merge(&mut self, other: &[u8]) -> Result<(), SaveError> {
        format::check(other)?;
        // An entry that did not fit may do so once a later one has cleared something.
        self.take_all(other).or_else(|_| self.take_all(other))
    }

    /// Merges in a backup, or another device's save, whose generations cannot be compared with ours. It
    /// takes nothing away: neither side's clearings count, and our settings stay. Kept states are left out.
    pub fn import(&mut self, other: &[u8]) -> Result<(), SaveError> {
        format::check(other)?;
        let mut outcome = Ok(());
        for theirs in format::entries(other) {
            let taken = match self.log.get(theirs.key) {
                // A kept game that could be copied about would count more than once.
                _ if theirs.rule == Rule::KEPT => Ok(()),
                None => self.take(theirs),
                Some(ours) if both_rank_by_score(ours.rule, theirs.rule) => {
                    if [ours.rule, theirs.rule].contains(&Rule::CONTEST) {
                        self.enter_all(theirs)
                    } else {
                        let generation = ours.generation;
                        self.take(Entry {
                            generation,
                            ..theirs
                        })
                    }
                }
                // An import brings back what we have deleted.
                Some(ours) if ours.is_tombstone() && !theirs.is_tombstone() => {
                    let generation = ours.generation.saturating_add(1);
                    self.take(Entry {
                        generation,
                        ..theirs
                    })
                }
                Some(_) => Ok(()),
            };
            outcome = outcome.and(taken);
        }
        outcome
    }

    /// Merges in a copy that does not fit beside ours, by dropping the entries that only we have, oldest
    /// first. Nothing is dropped for a copy that would not fit even then.
    pub fn give_way_to(&mut self, other: &[u8]) -> Result<(), SaveError> {
        format::check(other)?;
        if other.len() > self.log.capacity()
            || format::entries(other).count() > self.log.max_count()
        {
            return Err(SaveError::Full);
        }
        let (mut bytes, mut entries) = (0, 0);
        for theirs in format::entries(other).filter(|it| !it.is_tombstone()) {
            let (ours, united) = (self.log.get(theirs.key), &mut Value::new());
            let new_size = replacement(ours, theirs, united).map_or(0, |new| new.size());
            let old_size = ours
                .filter(|it| !it.is_tombstone())
                .map_or(0, |it| it.size());
            bytes += new_size.saturating_sub(old_size);
            entries += usize::from(ours.is_none());
        }
        let shared = self.shared_with(other);
        self.log
            .forget_until(&|_, offset| !shared.contains(offset), &|log| {
                log.available() >= bytes && log.count() + entries <= log.max_count()
            });
        self.take_all(other).or_else(|_| {
            self.forget_growth(other);
            self.take_all(other)
        })
    }

    /// Whether merging in a copy would bring anything, or fail for lack of room.
    pub fn gains_from(&self, other: &[u8]) -> bool {
        format::check(other).is_ok()
            && format::entries(other).any(|theirs| {
                replacement(self.log.get(theirs.key), theirs, &mut Value::new())
                    .is_some_and(|new| !new.is_tombstone() || self.log.has_room_for(&new))
            })
    }

    /// What a host must do about its `stored` copy, given how the merge of that copy went.
    pub fn action_for(&self, stored: Option<&[u8]>, merged: Result<(), SaveError>) -> SaveAction {
        match merged {
            Ok(()) if self.adds_to(stored) => SaveAction::Write,
            Ok(()) => SaveAction::UpToDate,
            Err(error @ (SaveError::Damaged | SaveError::Foreign)) => SaveAction::SetAside(error),
            Err(error @ (SaveError::Newer(_) | SaveError::Full)) => SaveAction::Preserve(error),
        }
    }

    /// Whether we have anything that a copy lacks. The copy must have been merged in. Comparing bytes
    /// would not tell, since two copies can hold the same entries in different orders.
    pub(crate) fn adds_to(&self, other: Option<&[u8]>) -> bool {
        let other = other.unwrap_or(&BLANK);
        if format::entries(other)
            .any(|theirs| self.log.get(theirs.key).is_some_and(|it| it != theirs))
        {
            return true;
        }
        let shared = self.shared_with(other);
        // A tombstone that the copy has no room for is no reason to write. Two windows would otherwise
        // keep replacing each other's.
        let room = self.log.capacity().saturating_sub(other.len());
        (0..self.log.count())
            .filter(|&position| {
                self.log
                    .offset(position)
                    .is_some_and(|it| !shared.contains(it))
            })
            .filter_map(|position| self.log.at(position))
            .any(|ours| !ours.is_tombstone() || ours.size() <= room)
    }

    /// Our entries whose keys the other copy has too.
    fn shared_with(&self, other: &[u8]) -> Offsets {
        let mut shared = Offsets([0; Offsets::SIZE]);
        format::entries(other)
            .filter_map(|theirs| self.log.offset(self.log.position(theirs.key).ok()?))
            .for_each(|offset| shared.insert(offset));
        shared
    }

    fn take_all(&mut self, other: &[u8]) -> Result<(), SaveError> {
        // What does not fit must not keep out the rest.
        let mut outcome = Ok(());
        for theirs in format::entries(other) {
            outcome = self.take(theirs).and(outcome);
        }
        outcome
    }

    fn take(&mut self, theirs: Entry) -> Result<(), SaveError> {
        let united = &mut Value::new();
        replacement(self.log.get(theirs.key), theirs, united)
            .map_or(Ok(()), |new| self.log.put(new))
    }

    /// Forgets each entry that a merge would leave larger than the other copy has it.
    fn forget_growth(&mut self, other: &[u8]) {
        for theirs in format::entries(other) {
            let (ours, united) = (self.log.get(theirs.key), &mut Value::new());
            let merged = replacement(ours, theirs, united).or(ours);
            if merged.is_some_and(|merged| merged.size() > theirs.size())
                && let Ok(position) = self.log.position(theirs.key)
            {
                self.log.forget(position);
            }
        }
    }
}

fn both_rank_by_score(one: Rule, other: Rule) -> bool {
    one == other && one.ranks_by_score() || one.is_leaderboard() && other.is_leaderboard()
}

/// What takes the place of our entry when theirs is merged in, if anything does. The value of two
/// leaderboards joined is kept in `united`.
fn replacement<'e>(
    ours: Option<Entry>,
    theirs: Entry<'e>,
    united: &'e mut Value,
) -> Option<Entry<'e>> {
    let new = match ours {
        Some(ours) if ours == theirs => return None,
        Some(ours) if theirs.generation != ours.generation => {
            return theirs.outranks(&ours).then_some(theirs);
        }
        Some(ours) if theirs.rule.is_leaderboard() && ours.rule.is_leaderboard() => {
            leaderboard::unite(ours, theirs, united)
        }
        // If two windows continue one kept game, the window that stored first keeps it.
        Some(_) if theirs.rule == Rule::KEPT => theirs,
        Some(ours) => return theirs.outranks(&ours).then_some(theirs),
        None => theirs,
    };
    (ours != Some(new)).then_some(new)
}
