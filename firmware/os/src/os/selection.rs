//! A database's records in an order of the app's choosing.

use core::{cmp::Ordering, ops::Deref};

use heapless::Vec;

use super::{Database, Os};
use crate::RecordId;

/// The ids of up to `N` of a database's records, filtered and sorted, for the rows of a list or a table.
/// A selection derefs to a slice of [`RecordId`]s, so `selection[row]` is the record in that row.
#[derive(Debug, Clone, Default)]
pub struct Selection<const N: usize>(Vec<RecordId, N>);

impl<const N: usize> Selection<N> {
    /// An empty selection.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Selects the records for which `rank` returns a number, lowest number first and then by id. This is a
    /// counting sort, so a thousand records take less than a frame on the board. It needs `5 * N` bytes of stack.
    #[inline(never)] // Inlined, each call would add those bytes to the caller's stack frame.
    pub fn update(
        &mut self,
        os: &Os,
        database: Database,
        mut rank: impl FnMut(&[u8]) -> Option<u8>,
    ) {
        // How many records have each rank, and then where the next of that rank goes.
        let mut next_places = [0_u16; 256];
        let (mut ids, mut ranks, mut count) = ([RecordId(0); N], [0; N], 0);
        for (id, bytes) in database.iter(os) {
            if count < N
                && let Some(rank) = rank(bytes)
            {
                (ids[count], ranks[count]) = (id, rank);
                count += 1;
            }
        }
        for &rank in &ranks[..count] {
            next_places[usize::from(rank)] += 1;
        }
        next_places.iter_mut().fold(0, |before, count| {
            before + core::mem::replace(count, before)
        });
        let _ = self.0.resize(count, RecordId(0)); // It has room for `N`.
        let rows = &mut self.0[..];
        for (&id, &rank) in ids[..count].iter().zip(&ranks) {
            let place = &mut next_places[usize::from(rank)];
            rows[usize::from(*place)] = id;
            *place += 1;
        }
    }

    /// Sorts the selected records by comparing their bytes, as for an order by name. Equal records go by id.
    /// Each comparison looks up two records, so on the board this suits dozens of records and not a thousand.
    pub fn sort_by(
        &mut self,
        os: &Os,
        database: Database,
        mut compare: impl FnMut(&[u8], &[u8]) -> Ordering,
    ) {
        let bytes = |id| database.peek(os, id).unwrap_or_default();
        self.0.sort_unstable_by(|&one, &other| {
            compare(bytes(one), bytes(other)).then(one.cmp(&other))
        });
    }

    /// The row of a record, if it is selected.
    pub fn row_of(&self, id: RecordId) -> Option<usize> {
        self.0.iter().position(|&it| it == id)
    }
}

impl<const N: usize> Deref for Selection<N> {
    type Target = [RecordId];

    fn deref(&self) -> &[RecordId] {
        &self.0
    }
}
