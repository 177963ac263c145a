//! The names on ordinary leaderboards. A result is saved without a name, and gets one only when a player
//! confirms it.

use core::fmt::{self, Display};

use palmetto_os::{Leaderboard, Os, Setting, Standing, Word};

use crate::ids;

/// The leaderboard and the id of the result that is waiting for its name.
const WAITING: Setting = Setting(29);

/// Identifies a result on an ordinary leaderboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ResultId {
    pub(crate) board: Leaderboard,
    pub(crate) id: u32,
}

impl ResultId {
    /// The result that is waiting for its name, unless it has been named or has left its leaderboard.
    pub(crate) fn waiting(os: &Os) -> Option<Self> {
        let (&[board, id], []) = os.setting(WAITING)?.as_chunks() else {
            return None;
        };
        let [board, id] = [board, id].map(u32::from_le_bytes);
        let result = Self {
            board: Leaderboard(board),
            id,
        };
        result.standing(os)?.name.is_empty().then_some(result)
    }

    pub(crate) fn standing(self, os: &Os) -> Option<Standing> {
        os.standings(self.board)
            .find(|standing| standing.id == self.id)
    }

    /// Has the shell ask for this result's name whenever the game opens, until a player answers or cancels.
    pub(crate) fn start_waiting(self, os: &mut Os) {
        let numbers = [self.board.0, self.id].map(u32::to_le_bytes);
        os.set_setting(WAITING, numbers.as_flattened());
    }

    pub(crate) fn stop_waiting(self, os: &mut Os) {
        if Self::waiting(os) == Some(self) {
            os.remove_setting(WAITING);
        }
    }

    /// Gives the result a name. An empty name leaves the result as it is.
    pub(crate) fn set_name(self, name: Word, last_name: Setting<Word>, os: &mut Os) {
        self.stop_waiting(os);
        if !name.is_empty() {
            os.rename(self.board, self.id, name);
            os.set_setting(last_name, &name);
        }
    }
}

/// Shows a name, or says that there is none.
pub(crate) struct Shown(pub(crate) Word);

impl Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            ids::strings::NO_NAME.fmt(out)
        } else {
            self.0.fmt(out)
        }
    }
}
