//! Kept states: where an app has got to in something unfinished, which only one window may go on with.
//!
//! A value is a header and the app's bytes. The header names the activity, such as one game, and
//! stamps each writing of it. It also lists the activities that ended last, so that a window which
//! still has one in its memory can tell.

use super::{
    Store,
    format::{Entry, Key, Rule},
};
use crate::CRC;

/// How many ended activities are remembered.
const ENDED: usize = 8;
/// The activity, its stamp, the checksum of the app's bytes, and the ended ones.
const HEADER_SIZE: usize = 4 * (3 + ENDED);
/// Stands for no activity.
const NONE: u32 = 0;

/// Names an app's unfinished activity, such as a paused game, by its slot among those of records and
/// settings. See [`Os::keep`](crate::Os::keep).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KeptState(pub u32);

impl KeptState {
    /// The most bytes that can be kept.
    pub const MAX_SIZE: usize = 3968;
}

/// Shows which activity a window has kept, and how far it had got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    activity: u32,
    stamp: u32,
    is_resumed: bool,
}

impl Ticket {
    /// Whether the activity came out of saved data, which can be forged, and did not begin here.
    pub fn is_resumed(self) -> bool {
        self.is_resumed
    }
}

/// What is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept<'s> {
    /// What the app needs in order to go on with it, or to drop it.
    pub ticket: Ticket,
    /// The app's bytes, or none if they are damaged.
    pub state: &'s [u8],
}

#[derive(Clone, Copy, Default)]
struct Header {
    activity: u32,
    stamp: u32,
    checksum: u32,
    /// The latest first.
    ended: [u32; ENDED],
}

impl Header {
    /// A value that is cut short is of an activity all the same, which the app will find damaged.
    fn read(value: &[u8]) -> (Self, &[u8]) {
        let Some((header, state)) = value.split_at_checked(HEADER_SIZE) else {
            let activity = u32::MAX;
            return (
                Self {
                    activity,
                    ..Self::default()
                },
                &[],
            );
        };
        let number = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        let header = Self {
            activity: number(0),
            stamp: number(1),
            checksum: number(2),
            ended: core::array::from_fn(|index| number(3 + index)),
        };
        (header, state)
    }

    fn end(&mut self, activity: u32) {
        if activity != NONE && !self.ended.contains(&activity) {
            self.ended.copy_within(..ENDED - 1, 1);
            self.ended[0] = activity;
        }
    }
}

impl Store<'_> {
    pub(crate) fn kept(&self, app: &str, slot: KeptState) -> Option<Kept<'_>> {
        let (
            Header {
                activity,
                stamp,
                checksum,
                ..
            },
            state,
        ) = self.header(app, slot);
        (activity != NONE).then(|| Kept {
            ticket: Ticket {
                activity,
                stamp,
                is_resumed: true,
            },
            state: if CRC.checksum(state) == checksum {
                state
            } else {
                &[]
            },
        })
    }

    /// `salt` keeps apart what two windows write unknown to each other.
    pub(crate) fn keep(
        &mut self,
        app: &str,
        slot: KeptState,
        ticket: Option<Ticket>,
        state: &[u8],
        salt: u32,
    ) -> Option<Ticket> {
        let (mut header, _) = self.header(app, slot);
        let generation = self.next_generation(Key::new(app, slot.0));
        let stamp = CRC.checksum([salt, generation].map(u32::to_le_bytes).as_flattened());
        let activity = ticket.map_or(stamp | 1, |ticket| ticket.activity);
        (header.activity, header.stamp) = (activity, stamp);
        self.write_kept(app, slot, header, state)?;
        Some(Ticket {
            activity,
            stamp,
            is_resumed: ticket.is_some_and(Ticket::is_resumed),
        })
    }

    pub(crate) fn drop_kept(&mut self, app: &str, slot: KeptState, ticket: Ticket) {
        let (mut header, _) = self.header(app, slot);
        if header.activity == ticket.activity {
            header.end(ticket.activity);
            header.activity = NONE;
            self.write_kept(app, slot, header, &[]);
        }
    }

    pub(crate) fn is_taken(&self, app: &str, slot: KeptState, ticket: Ticket) -> bool {
        let (header, _) = self.header(app, slot);
        if header.activity == ticket.activity {
            header.stamp != ticket.stamp
        } else {
            header.ended.contains(&ticket.activity)
        }
    }

    fn header(&self, app: &str, slot: KeptState) -> (Header, &[u8]) {
        let entry = self.log.get(Key::new(app, slot.0));
        entry.map_or((Header::default(), &[]), |entry| Header::read(entry.value))
    }

    fn write_kept(
        &mut self,
        app: &str,
        slot: KeptState,
        header: Header,
        state: &[u8],
    ) -> Option<()> {
        let mut buffer = [0; HEADER_SIZE + KeptState::MAX_SIZE];
        let value = buffer.get_mut(..HEADER_SIZE + state.len())?;
        let numbers = [header.activity, header.stamp, CRC.checksum(state)];
        for (place, number) in value
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(numbers.iter().chain(&header.ended))
        {
            *place = number.to_le_bytes();
        }
        value[HEADER_SIZE..].copy_from_slice(state);
        let key = Key::new(app, slot.0);
        let entry = Entry {
            key,
            rule: Rule::KEPT,
            generation: self.next_generation(key),
            value,
        };
        self.log.put(entry).ok()?;
        (self.unsaved, self.is_urgent) = (true, true);
        Some(())
    }
}
