//! What happens to an entry that two saves have each changed, unknown to the other.
//!
//! Each outcome but an import's depends only on the two versions, so all devices come to the same one.

use super::{Merged, Purpose};
use crate::{
    SaveError, Store,
    entry::{Entry, Head, Key, Rule},
    leaderboard::{self, Value},
    log::Source,
    values,
};

/// The better of two best results, or the union of two leaderboards, which is kept in `buffer`. Other
/// entries do not combine.
fn combine<'v>(ours: &Entry, theirs: &Entry, buffer: &'v mut Value) -> Option<(Rule, &'v [u8])> {
    if ours.rule.is_leaderboard() && theirs.rule.is_leaderboard() {
        return Some((leaderboard::unite(ours, theirs, buffer), buffer));
    }
    if ours.rule != theirs.rule || !ours.rule.ranks_by_score() {
        return None;
    }
    let (one, other) = ours.number().zip(theirs.number())?;
    let best = if values::beats(ours.rule, one, other) {
        one
    } else {
        other
    };
    buffer.extend(best.to_le_bytes());
    Some((ours.rule, buffer))
}

/// Whether both entries hold results, and `other` has some that would improve `entry`.
pub(super) fn lacks_results_of(entry: &Entry, other: &Entry) -> bool {
    let (alone, together) = (&mut Value::new(), &mut Value::new());
    // Combining an entry with itself puts it in today's layout.
    combine(entry, other, together).is_some_and(|it| Some(it) != combine(entry, entry, alone))
}

impl Store<'_> {
    /// Takes in a write that is new to us.
    pub(super) fn take(
        &mut self,
        theirs: Entry,
        purpose: Purpose,
        merged: &mut Merged,
    ) -> Result<(), SaveError> {
        let (key, value) = (theirs.key, Source::Parts(&[theirs.value]));
        let Some(ours) = self.log.get(key).filter(|_| theirs.rule != Rule::KEPT) else {
            merged.added += 1;
            return self.put(theirs.head, value);
        };
        let (our_stamp, their_stamp) = (ours.full_stamp(), theirs.full_stamp());
        let differ = ours.value != theirs.value;
        let is_theirs_later = (their_stamp, theirs.value) > (our_stamp, ours.value);
        let takes_theirs = match (
            lacks_results_of(&ours, &theirs),
            lacks_results_of(&theirs, &ours),
        ) {
            (true, true) => {
                self.add_results(&theirs)?;
                self.retire(their_stamp);
                merged.changed += 1;
                return Ok(());
            }
            (true, false) => {
                merged.changed += 1;
                true
            }
            (false, true) => false,
            _ if differ && key.is_record() => {
                merged.conflicts += 1;
                if !is_theirs_later {
                    let head = Head::new(self.free_key_after(key), theirs.rule, their_stamp);
                    return self.put(head, value);
                }
                self.move_aside(key)?;
                true
            }
            _ if differ && purpose.is_import() && !ours.rule.ranks_by_score() => {
                merged.settings_kept += 1;
                self.supersede(key, ours.rule, Source::ValueOf(key))?;
                false
            }
            _ => is_theirs_later,
        };
        if takes_theirs {
            self.put(theirs.head, value)?;
        }
        self.retire(if takes_theirs { our_stamp } else { their_stamp });
        Ok(())
    }

    /// Adds the results of a best result or a leaderboard to our entry with its key, as a new write.
    pub(super) fn add_results(&mut self, theirs: &Entry) -> Result<(), SaveError> {
        let (ours, buffer) = (self.log.get(theirs.key), &mut Value::new());
        match ours.and_then(|ours| combine(&ours, theirs, buffer)) {
            Some((rule, value)) => self.supersede(theirs.key, rule, Source::Parts(&[value])),
            None => Ok(()),
        }
    }

    /// Copies a record to the next free id, so that another version can have its own. The copy keeps the
    /// stamp, and so is still replaced or deleted by a device that knows that write under the old id.
    pub(crate) fn move_aside(&mut self, key: Key) -> Result<(), SaveError> {
        let Some(old) = self.log.get(key) else {
            return Ok(());
        };
        let head = Head::new(self.free_key_after(key), old.rule, old.full_stamp());
        self.put(head, Source::ValueOf(key))
    }

    /// The first key after this one that has no entry.
    pub(crate) fn free_key_after(&self, mut key: Key) -> Key {
        loop {
            key.slot = key.slot.wrapping_add(1);
            if self.log.get(key).is_none() {
                return key;
            }
        }
    }
}
