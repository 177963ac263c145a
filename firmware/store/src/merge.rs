//! Bringing another copy's entries in, and telling how it differs from ours.

use super::{
    SaveError, Store,
    format::{self, BLANK, ENTRY_OVERHEAD, Entry, Rule},
    leaderboard::{self, Value},
};

/// A set of entries, by their offsets in the save. No two are closer than an entry's overhead.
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
    /// Takes from another copy whatever outranks ours. A copy that fails its checks changes nothing.
    pub(crate) fn merge(&mut self, other: &[u8]) -> Result<(), SaveError> {
        format::check(other)?;
        // An entry that did not fit may do so once a later one has cleared something.
        self.take_all(other).or_else(|_| self.take_all(other))
    }

    /// Merges in a copy whose generations say nothing about ours.
    pub(crate) fn import(&mut self, other: &[u8]) -> Result<(), SaveError> {
        format::check(other)?;
        let mut outcome = Ok(());
        for theirs in format::entries(other) {
            let taken = match self.log.get(theirs.key) {
                // A kept game that could be copied about would count more than once.
                _ if theirs.rule == Rule::KEPT => Ok(()),
                None => self.take(theirs),
                Some(ours) if have_merit_in_common(ours.rule, theirs.rule) => {
                    if [ours.rule, theirs.rule].contains(&Rule::CONTEST) {
                        self.enter_all(theirs).map(|_| ())
                    } else {
                        let generation = ours.generation;
                        self.take(Entry {
                            generation,
                            ..theirs
                        })
                    }
                }
                // It brings back what we have deleted.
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

    /// Merges in a copy that does not fit beside ours, by giving up what only we have, oldest first.
    /// Nothing is given up for a copy that would not fit even then. It must have passed its checks.
    pub(crate) fn give_way_to(&mut self, other: &[u8]) -> Result<(), SaveError> {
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
        self.overflowed = true;
        self.take_all(other).or_else(|_| {
            self.forget_growth(other);
            self.take_all(other)
        })
    }

    /// Whether merging in a copy would bring anything, or fail for lack of room.
    pub(crate) fn gains_from(&self, other: &[u8]) -> bool {
        format::check(other).is_ok()
            && format::entries(other).any(|theirs| {
                replacement(self.log.get(theirs.key), theirs, &mut Value::new())
                    .is_some_and(|new| !new.is_tombstone() || self.log.has_room_for(&new))
            })
    }

    /// Whether it has anything that a copy lacks. The copy must have been merged in. Comparing bytes
    /// would not tell, since two copies can hold the same entries in different orders.
    pub(crate) fn adds_to(&self, other: Option<&[u8]>) -> bool {
        let other = other.unwrap_or(&BLANK);
        if format::entries(other)
            .any(|theirs| self.log.get(theirs.key).is_some_and(|it| it != theirs))
        {
            return true;
        }
        let shared = self.shared_with(other);
        // Two windows would for ever replace a tombstone that does not fit by another.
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

fn have_merit_in_common(one: Rule, other: Rule) -> bool {
    one == other && one.has_merit() || one.is_leaderboard() && other.is_leaderboard()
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
        // Of two windows that go on from one kept state, the first to store has it.
        Some(_) if theirs.rule == Rule::KEPT => theirs,
        Some(ours) => return theirs.outranks(&ours).then_some(theirs),
        None => theirs,
    };
    (ours != Some(new)).then_some(new)
}
