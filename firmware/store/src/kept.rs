//! Kept states: an unfinished activity, such as a paused game, which only one window may continue.
//!
//! A value is a header and the app's bytes. The header names the activity, such as one game, and
//! stamps each writing of it. It also lists the activities that ended last, so that a window which
//! still has such an activity in its memory learns that it is over.
//!
//! An activity has one line of descent, so its entry needs no history. Its counter is a generation, which
//! counts the writings, and the higher generation wins a merge.

use crate::{
    CRC, SaveError, Store, Urgency,
    entry::{Head, Key, Rule, Stamp},
    log::Source,
};

/// How many ended activities are remembered.
const ENDED: usize = 8;
/// The activity, its stamp, the checksum of the app's bytes, and the ended activities.
const HEADER_SIZE: usize = 4 * (3 + ENDED);
/// Stands for no activity.
const NONE: u32 = 0;

/// Names an app's unfinished activity, such as a paused game, by its slot. Best results,
/// settings and leaderboards share the numbers of slots. `Os::keep` explains its use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KeptState(pub u32);

impl KeptState {
    /// The most bytes that can be kept.
    pub const MAX_SIZE: usize = 7000;
}

/// Identifies one writing of one activity. A window holds on to it, to learn whether another window has
/// continued the activity since.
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

/// An unfinished activity, as it was last kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept<'s> {
    /// The app passes this back to continue the activity, or to drop it.
    pub ticket: Ticket,
    /// The app's bytes, or an empty slice if they are damaged.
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
    /// A value that is too short for a header still counts as an activity, so that the app finds it damaged
    /// and can tell the user.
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
    /// The activity that is kept in a slot, by this window or another.
    pub fn kept(&self, app: &str, slot: KeptState) -> Option<Kept<'_>> {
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

    /// Keeps `state` in place of what was kept, and returns the ticket for the next call. With no `ticket`,
    /// a new activity begins. `salt` should differ between windows, so that their stamps do.
    pub fn keep(
        &mut self,
        app: &str,
        slot: KeptState,
        ticket: Option<Ticket>,
        state: &[u8],
        salt: u32,
    ) -> Result<Ticket, SaveError> {
        let (mut header, _) = self.header(app, slot);
        let generation = self.next_generation(Key::new(app, slot.0));
        let stamp = CRC.checksum([salt, generation].map(u32::to_le_bytes).as_flattened());
        let activity = ticket.map_or(stamp | 1, |ticket| ticket.activity);
        (header.activity, header.stamp) = (activity, stamp);
        self.write_kept(app, slot, header, state)?;
        Ok(Ticket {
            activity,
            stamp,
            is_resumed: ticket.is_some_and(Ticket::is_resumed),
        })
    }

    /// Ends the ticket's activity, if that is still the one that is kept.
    pub fn drop_kept(&mut self, app: &str, slot: KeptState, ticket: Ticket) {
        let (mut header, _) = self.header(app, slot);
        if header.activity == ticket.activity {
            header.end(ticket.activity);
            header.activity = NONE;
            // A bare header is no larger than the value that it replaces, so it fits.
            let _ = self.write_kept(app, slot, header, &[]);
        }
    }

    /// Whether another window has continued the ticket's activity, or has ended it.
    pub fn is_taken(&self, app: &str, slot: KeptState, ticket: Ticket) -> bool {
        let (header, _) = self.header(app, slot);
        if header.activity == ticket.activity {
            header.stamp != ticket.stamp
        } else {
            header.ended.contains(&ticket.activity)
        }
    }

    fn next_generation(&self, key: Key) -> u32 {
        let old = self.log.get(key);
        old.map_or(0, |old| old.stamp.counter).saturating_add(1)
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
    ) -> Result<(), SaveError> {
        if state.len() > KeptState::MAX_SIZE {
            return Err(SaveError::Full);
        }
        let key = Key::new(app, slot.0);
        self.check_capacity(key, HEADER_SIZE + state.len())?;
        let numbers = [header.activity, header.stamp, CRC.checksum(state)].map(u32::to_le_bytes);
        let ended = header.ended.map(u32::to_le_bytes);
        let head = Head::new(key, Rule::KEPT, Stamp::anonymous(self.next_generation(key)));
        self.put(
            head,
            Source::Parts(&[numbers.as_flattened(), ended.as_flattened(), state]),
        )?;
        self.urgency = Urgency::Now;
        Ok(())
    }
}
