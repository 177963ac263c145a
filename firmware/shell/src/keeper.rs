//! Keeps the game in progress in saved data, so that it survives a restart or a crash, and sees that it
//! counts once.
//!
//! A game is kept at each pause, as play goes on, and at each autosave in play. Every keeping gives a new
//! [`Ticket`], so a window learns from its own ticket that another window has taken the game over. The
//! change that enters a game's result also drops the kept game.

use core::cmp::Ordering;

use palmetto_os::{KeptState, Os, Ticket};

use crate::{
    custom::{CustomGame, KeepError, KeptReader, KeptWriter, Outcome, RestoreError},
    earlier, ids,
};

const SLOT: KeptState = KeptState(31);
/// Two bytes come before the game's own: its [`Keep::kept_version`](crate::custom::Keep::kept_version), then [`RESUMABLE`] or [`BEGAN_EARLIER`].
pub(crate) const HEADER_SIZE: usize = 2;
/// Only release b0415dd wrote this mark. Such a game is not offered, but its result counts.
const SPENT: u8 = 0;
const RESUMABLE: u8 = 1;
/// The game can be resumed, and began under [earlier rules](crate::custom::Results::earlier_rules).
const BEGAN_EARLIER: u8 = 2;
/// Autosaves stop after this many, a minute's worth, with no input and nothing moving. The device can then sleep.
const MAX_IDLE_AUTOSAVES: u8 = 15;

/// What [`Keeper::restore`] found in saved data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restored {
    /// No game was kept.
    Nothing,
    /// A kept game, which has become the game in progress.
    Game,
    /// A kept game that this build cannot read. Another build may, so it stays until a new game replaces it.
    Unreadable,
}

pub(crate) struct Keeper {
    /// Identifies the game in progress in saved data, once that game has been kept.
    ticket: Option<Ticket>,
    /// Whether the player has been told that the game in progress cannot be kept.
    has_warned: bool,
    /// How many autosaves there have been since the game last had input or moved.
    idle_autosaves: u8,
    /// Whether the game in progress, or the game that has just ended, began under earlier rules.
    began_earlier: bool,
}

impl Keeper {
    pub(crate) const NEW: Self = Self {
        ticket: None,
        has_warned: false,
        idle_autosaves: 0,
        began_earlier: false,
    };

    /// Whether saved data holds a game to offer. Only [`restore`](Self::restore) can tell whether it can be read.
    pub(crate) fn can_resume(os: &Os) -> bool {
        (os.kept(SLOT)).is_some_and(|kept| !matches!(kept.state, [_, SPENT, ..]))
    }

    /// Drops the kept game, for a new game that replaces one which cannot be read.
    pub(crate) fn drop_unreadable(os: &mut Os) {
        if let Some(kept) = os.kept(SLOT) {
            os.drop_kept(SLOT, kept.ticket);
        }
    }

    /// Makes the kept game, resumable or spent, the game in progress.
    pub(crate) fn restore(&mut self, game: &mut dyn CustomGame, os: &mut Os) -> Restored {
        let Some(kept) = os.kept(SLOT) else {
            return Restored::Nothing;
        };
        // The bytes are copied because they borrow the os, which the game needs while it reads them.
        let (ticket, mut buffer) = (kept.ticket, [0; KeptState::MAX_SIZE]);
        let copy = buffer.get_mut(..kept.state.len()).unwrap_or_default();
        copy.copy_from_slice(&kept.state[..copy.len()]);
        let began_earlier = game.earlier_rules().is_some_and(|rules| {
            matches!(*copy, [version, mark, ..] if version <= rules.kept_version || mark == BEGAN_EARLIER)
        });
        let result = match *copy {
            [version, _, ref bytes @ ..] => {
                let from = &mut KeptReader::new(bytes);
                from.began_earlier = began_earlier;
                match version.cmp(&game.kept_version()) {
                    Ordering::Equal => game.restore(from, os),
                    Ordering::Less => game.restore_older(version, from, os),
                    Ordering::Greater => Err(RestoreError::UnknownVersion),
                }
            }
            _ => Err(RestoreError::Malformed),
        };
        if result.is_err() {
            return Restored::Unreadable;
        }
        *self = Self {
            ticket: Some(ticket),
            began_earlier,
            ..Self::NEW
        };
        Restored::Game
    }

    /// Keeps the game in progress in full, with the records that it has set.
    pub(crate) fn pause(&mut self, game: &dyn CustomGame, os: &mut Os) {
        self.keep_or_warn(game, true, os);
    }

    /// Keeps the game again as play goes on, which takes it from any other window.
    pub(crate) fn go_on(&mut self, game: &dyn CustomGame, os: &mut Os) {
        if self.ticket.is_some() {
            self.keep_or_warn(game, false, os);
        }
    }

    /// Starts or prolongs the autosaves, because something has happened to the game.
    pub(crate) fn note_activity(&mut self, game: &dyn CustomGame, os: &mut Os) {
        if game.will_score() && !os.is_paused() {
            self.idle_autosaves = 0;
            os.request_autosave();
        }
    }

    /// Keeps the game in mid-play.
    pub(crate) fn autosave(&mut self, game: &dyn CustomGame, os: &mut Os) {
        if os.is_paused() {
            return;
        }
        // An alert would interrupt play, so it is the next pause that reports a failure.
        let is_kept = self.keep(game, false, os) == Ok(true);
        self.idle_autosaves = match game.next_tick() {
            Some(_) => 0,
            None => self.idle_autosaves.saturating_add(1),
        };
        if is_kept && self.idle_autosaves < MAX_IDLE_AUTOSAVES {
            os.request_autosave();
        }
    }

    /// Drops the kept copy of a game that has ended.
    pub(crate) fn finish(&mut self, os: &mut Os) {
        if let Some(ticket) = self.ticket.take() {
            os.drop_kept(SLOT, ticket);
        }
    }

    /// The game's outcome, with the leaderboard of the rules that the game began under.
    pub(crate) fn outcome(&self, game: &dyn CustomGame, os: &Os) -> Option<Outcome> {
        if self.began_earlier {
            earlier::outcome(game, os)
        } else {
            game.outcome()
        }
    }

    /// Saves the records that the game has set, as records of the rules that it began under.
    pub(crate) fn save_records(&self, game: &dyn CustomGame, os: &mut Os) {
        match (game.was_played(), self.began_earlier) {
            (false, _) => {}
            (true, false) => game.save_records(os),
            (true, true) => earlier::save_records(game, os),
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

    fn keep_or_warn(&mut self, game: &dyn CustomGame, in_full: bool, os: &mut Os) {
        match self.keep(game, in_full, os) {
            Ok(true) => self.save_records(game, os),
            Err(cause) if !self.has_warned => {
                log::warn!("the game cannot be kept: {cause}");
                self.has_warned = true;
                os.alert(ids::UNKEPT_ALERT, &[]);
            }
            Ok(false) | Err(_) => {}
        }
    }

    /// Returns whether the game had anything to keep.
    fn keep(
        &mut self,
        game: &dyn CustomGame,
        in_full: bool,
        os: &mut Os,
    ) -> Result<bool, KeepError> {
        let mut buffer = [0; KeptState::MAX_SIZE];
        let (header, body) = buffer.split_at_mut(HEADER_SIZE);
        let mark = if self.began_earlier {
            BEGAN_EARLIER
        } else {
            RESUMABLE
        };
        header.copy_from_slice(&[game.kept_version(), mark]);
        let mut out = KeptWriter::new(body);
        game.keep(&mut out, in_full)?;
        let length = out.bytes_written();
        if length > 0 {
            let ticket = os.keep(SLOT, self.ticket, &buffer[..HEADER_SIZE + length]);
            self.ticket = Some(ticket.ok_or(KeepError::TooLarge)?);
        }
        Ok(length > 0)
    }
}
