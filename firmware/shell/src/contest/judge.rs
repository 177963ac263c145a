//! The judge's side of a contest: checking entrants' files, and entering their results.

use core::fmt::{self, Display};

use palmetto_os::{App, Device, Event, Os, SaveError, Word};

use super::{
    Contests, MAX_ENTRANTS, Player, Refusal, count_entrants, has_place_for, released,
    results::{self, MAX_HEADER_SIZE, Origin, SavedResult},
};
use crate::{custom::Board, ids};

/// One entrant's result, as a judge has read it from a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContestResult {
    /// The contest's code.
    pub code: Word,
    /// The entrant.
    pub player: Player,
    /// What the contest ranks by.
    pub score: u32,
    /// The number that is shown beside the score.
    pub detail: u32,
    /// Whether its moves were replayed. A save from an earlier release has no moves.
    pub is_checked: bool,
    /// Whether it was played under earlier rules. Such results are ranked apart.
    pub is_earlier: bool,
}

/// How many entrants one contest has, as [`Contests::tally`] tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The contest's code.
    pub code: Word,
    /// The rows of both of the contest's leaderboards.
    pub entrants: usize,
    /// How many of those rows were played under earlier rules.
    pub earlier: usize,
}

/// What [`Contests::enter`] has done with a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entered {
    /// The entrant had no row, or a result that this one replaces.
    New,
    /// The device already had this result, or a better or later one of the entrant's.
    Known,
}

/// Why a result could not be entered. It displays as a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoRoom {
    /// The contest has [`MAX_ENTRANTS`] rows.
    InContest,
    /// The device's saved data is full.
    InSave,
}

impl Display for NoRoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InContest => write!(out, "a contest has room for {MAX_ENTRANTS} entrants"),
            Self::InSave => out.write_str("there is no room for more results"),
        }
    }
}

impl core::error::Error for NoRoom {}

/// Stands in for the game on a device that only holds an entrant's save.
struct Absent;

impl App for Absent {
    fn handle(&mut self, _: Event, _: &mut Os) {}
}

impl Contests {
    /// Reads a file from an entrant, and replays the moves in it. It needs no device, so a host may check
    /// many files at once.
    ///
    /// `found` is called at least once: for each result, and for each reason to leave something out. A whole
    /// save is opened in `room`, which should have
    /// [`SHARED_SAVE_ROOM`](palmetto_os::SHARED_SAVE_ROOM) bytes.
    pub fn check(
        &self,
        file: &[u8],
        room: &mut [u8],
        found: &mut dyn FnMut(Result<ContestResult, Refusal>),
    ) {
        let mut game = Absent;
        let mut device = Device::with_room(0, room);
        match device.merge(file) {
            Ok(()) => {}
            Err(SaveError::Foreign) => {
                return match str::from_utf8(file) {
                    Ok(text) => self.check_text(text, found),
                    Err(_) => found(Err(Refusal::NotText)),
                };
            }
            Err(_) if file.is_empty() => return found(Err(Refusal::Foreign)),
            Err(cause) => return found(Err(Refusal::BadSave(cause))),
        }
        let mut has_results = false;
        if device.install(self.manifest, &mut game).is_ok() {
            device.as_app(self.manifest.name(), |os| {
                self.check_save(os, &mut |result| {
                    has_results = true;
                    found(result);
                });
            });
        }
        if !has_results {
            found(Err(Refusal::NoResults));
        }
    }

    /// Enters a result on the judge's device, in place of any worse or earlier result of its entrant.
    pub fn enter(&self, device: &mut Device, result: &ContestResult) -> Result<Entered, NoRoom> {
        let entered = device.as_app(self.manifest.name(), |os| self.save(result, os));
        entered.unwrap_or(Err(NoRoom::InSave))
    }

    /// Calls `each` for every contest that the device has results of.
    pub fn tally(&self, device: &mut Device, each: &mut dyn FnMut(Tally)) {
        device.as_app(self.manifest.name(), |os| {
            let mut code = Word::default();
            while let Some(next) = self.code_after(code, os) {
                code = next;
                let board = self.board(code, os);
                let earlier = count_entrants(
                    Board {
                        is_earlier: true,
                        ..board
                    },
                    os,
                );
                let entrants = count_entrants(board, os) + earlier;
                if entrants > 0 {
                    each(Tally {
                        code,
                        entrants,
                        earlier,
                    });
                }
            }
        });
    }

    /// Brings the game to the front, showing the leaderboard of this contest. A game in progress is kept.
    pub fn show(&self, device: &mut Device, code: Word) {
        let is_in_front = device.as_app(self.manifest.name(), |os| {
            self.join(code, os);
            os.is_in_front()
        });
        if is_in_front == Some(false) {
            device.launch(self.manifest.name());
        }
        device.pass_command(ids::SCORES_ITEM);
    }

    /// Finds every contest result in an entrant's whole save.
    fn check_save(&self, os: &Os, found: &mut dyn FnMut(Result<ContestResult, Refusal>)) {
        for (board, code) in self.released.all(os) {
            for standing in os.standings(board) {
                let player = Player::new(released::entrant_of(&standing), standing.name);
                if !results::is_removed(code, player.id, os) {
                    found(Ok(ContestResult {
                        code,
                        player,
                        score: standing.score,
                        detail: standing.detail,
                        is_checked: false,
                        is_earlier: true,
                    }));
                }
            }
        }
        results::for_each(os, &mut |_, saved| found(self.check_saved(saved)));
    }

    /// Only a result that comes with its moves counts as checked.
    fn check_saved(&self, saved: &SavedResult) -> Result<ContestResult, Refusal> {
        let is_checked = !saved.moves.is_empty();
        if is_checked {
            let (score, detail) = self.earned_by(saved.code, saved.moves)?;
            if (score, detail) != (saved.score, saved.detail) {
                return Err(Refusal::FalseClaim(self.exact_score(score)));
            }
        }
        Ok(ContestResult {
            code: saved.code,
            player: saved.player,
            score: saved.score,
            detail: saved.detail,
            is_checked,
            is_earlier: saved.is_earlier(),
        })
    }

    fn save(&self, new: &ContestResult, os: &mut Os) -> Result<Entered, NoRoom> {
        let (code, entrant) = (new.code, new.player.id);
        let board = Board {
            is_earlier: new.is_earlier,
            ..self.board(code, os)
        };
        // A result that was checked outranks one that was not. A later revision then outranks any score,
        // because its entrant may have given the earlier try to the person who played it.
        let outranks_new = |old: &SavedResult| {
            let rank = (old.row().is_checked, old.player.revision, old.score);
            old.is_on(board) && rank >= (new.is_checked, new.player.revision, new.score)
        };
        if results::best_of(code, entrant, &outranks_new, os).is_some() {
            return Ok(Entered::Known);
        }
        if !has_place_for(entrant, board, os) {
            return Err(NoRoom::InContest);
        }
        // Asking first spares the user an alert for each result that does not fit.
        if os.room_left() < 2 * MAX_HEADER_SIZE {
            return Err(NoRoom::InSave);
        }
        let result = SavedResult {
            code,
            player: new.player,
            score: new.score,
            detail: new.detail,
            origin: if new.is_checked {
                Origin::Checked
            } else if new.is_earlier {
                Origin::Earlier
            } else {
                Origin::Unchecked
            },
            moves: &[],
        };
        let added = results::add(&result, os).ok_or(NoRoom::InSave)?;
        results::delete_where(os, &|record, old| {
            let is_collected = matches!(
                old.origin,
                Origin::Checked | Origin::Unchecked | Origin::Earlier
            );
            record != added && is_collected && old.is_on(board) && old.player.id == entrant
        });
        Ok(Entered::New)
    }
}
