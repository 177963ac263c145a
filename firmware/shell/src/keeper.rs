//! Keeps a paused game in saved data, so that it survives a restart, and sees that it counts once.
//!
//! When play goes on, the kept game is marked as spent. A spent game cannot be resumed, so neither a
//! crash nor a second window gives another try from that moment. Its result so far still counts.

use core::cmp::Ordering;

use palmetto_os::{KeptState, Os, Ticket};

use crate::{Game, KeepError, KeptReader, KeptWriter, RestoreError, ids};

const SLOT: KeptState = KeptState(31);
/// Two bytes come before the game's own: its [`Game::kept_version`], then [`SPENT`] or [`RESUMABLE`].
pub(crate) const HEADER_SIZE: usize = 2;
const SPENT: u8 = 0;
const RESUMABLE: u8 = 1;

/// What [`Keeper::restore`] found in saved data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restored {
    /// No game was kept.
    Nothing,
    /// A kept game, which has become the game in progress.
    Game,
    /// A kept game that could not be read, and has been dropped.
    Unreadable,
}

pub(crate) struct Keeper {
    /// Identifies the game in progress in saved data, once that game has been kept.
    ticket: Option<Ticket>,
    /// Whether the player has been told that the game in progress cannot be kept.
    has_warned: bool,
}

impl Keeper {
    pub(crate) const NEW: Self = Self {
        ticket: None,
        has_warned: false,
    };

    /// Whether saved data holds a game that can be resumed. A kept game that is damaged, or is of a
    /// newer version, is dropped with an alert.
    pub(crate) fn has_offer(game: &dyn Game, os: &mut Os) -> bool {
        let Some(kept) = os.kept(SLOT) else {
            return false;
        };
        match *kept.state {
            [version, mark, ..] if version <= game.kept_version() => mark == RESUMABLE,
            _ => {
                os.drop_kept(SLOT, kept.ticket);
                os.alert(ids::UNREAD_ALERT, &[]);
                false
            }
        }
    }

    /// Makes the kept game, resumable or spent, the game in progress.
    pub(crate) fn restore(&mut self, game: &mut dyn Game, os: &mut Os) -> Restored {
        let Some(kept) = os.kept(SLOT) else {
            return Restored::Nothing;
        };
        // The bytes are copied because they borrow the os, which the game needs while it reads them.
        let (ticket, mut buffer) = (kept.ticket, [0; KeptState::MAX_SIZE]);
        let copy = buffer.get_mut(..kept.state.len()).unwrap_or_default();
        copy.copy_from_slice(&kept.state[..copy.len()]);
        let result = match *copy {
            [version, _, ref bytes @ ..] => {
                let from = &mut KeptReader::new(bytes);
                match version.cmp(&game.kept_version()) {
                    Ordering::Equal => game.restore(from, os),
                    Ordering::Less => game.restore_older(version, from, os),
                    Ordering::Greater => Err(RestoreError::UnknownVersion),
                }
            }
            _ => Err(RestoreError::Malformed),
        };
        if result.is_err() {
            os.drop_kept(SLOT, ticket);
            return Restored::Unreadable;
        }
        *self = Self {
            ticket: Some(ticket),
            ..Self::NEW
        };
        Restored::Game
    }

    /// Keeps the game in progress so that it can be resumed.
    pub(crate) fn pause(&mut self, game: &dyn Game, os: &mut Os) {
        self.keep_or_warn(game, RESUMABLE, os);
    }

    /// Marks the kept game as spent, because play goes on.
    pub(crate) fn go_on(&mut self, game: &dyn Game, os: &mut Os) {
        if self.ticket.is_some() {
            self.keep_or_warn(game, SPENT, os);
        }
    }

    /// Drops the kept copy of a game that has ended.
    pub(crate) fn finish(&mut self, os: &mut Os) {
        if let Some(ticket) = core::mem::replace(self, Self::NEW).ticket {
            os.drop_kept(SLOT, ticket);
        }
    }

    /// Whether another window has gone on with the game in progress, or has ended it.
    pub(crate) fn is_taken(&self, os: &Os) -> bool {
        self.ticket.is_some_and(|ticket| os.is_taken(SLOT, ticket))
    }

    /// Whether the game in progress came out of saved data.
    pub(crate) fn is_resumed(&self) -> bool {
        self.ticket.is_some_and(Ticket::is_resumed)
    }

    /// Whether the game in progress could not be kept.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_warned
    }

    fn keep_or_warn(&mut self, game: &dyn Game, mark: u8, os: &mut Os) {
        if self.keep(game, mark, os).is_err() && !self.has_warned {
            self.has_warned = true;
            os.alert(ids::UNKEPT_ALERT, &[]);
        }
    }

    fn keep(&mut self, game: &dyn Game, mark: u8, os: &mut Os) -> Result<(), KeepError> {
        let mut buffer = [0; KeptState::MAX_SIZE];
        let (header, body) = buffer.split_at_mut(HEADER_SIZE);
        header.copy_from_slice(&[game.kept_version(), mark]);
        let mut out = KeptWriter::new(body);
        game.keep(&mut out, mark == RESUMABLE)?;
        let length = out.bytes_written();
        if length > 0 {
            let ticket = os.keep(SLOT, self.ticket, &buffer[..HEADER_SIZE + length]);
            self.ticket = Some(ticket.ok_or(KeepError::TooLarge)?);
            game.save_records(os);
        }
        Ok(())
    }
}
