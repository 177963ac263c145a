//! How a custom game is kept in saved data.

use palmetto_os::Os;

use super::{KeepError, KeptReader, KeptWriter, RestoreError};

/// How a [`CustomGame`](super::CustomGame) in progress is written to saved data and read back. With an empty
/// `impl`, a game is not kept.
pub trait Keep {
    /// Writes the game in progress to saved data, so that it survives a restart. A game that writes
    /// nothing, as by default, is not kept.
    ///
    /// The shell calls this at each pause, and with `in_full` false every few seconds of play. A board writes
    /// those bytes to flash between two frames, so leave out what is large and only for show: aim for under 1 KB.
    fn keep(&self, out: &mut KeptWriter, in_full: bool) -> Result<(), KeepError> {
        let _ = (out, in_full);
        Ok(())
    }

    /// Makes what [`keep`](Self::keep) wrote the game in progress, paused.
    ///
    /// The bytes may be forged, so check that a real game could have reached the values, and change
    /// nothing on an error. Leave the title's choices alone until [`Event::Resumed`](palmetto_os::Event::Resumed): the shell also
    /// restores a game just to enter its result, before it starts the next.
    fn restore(&mut self, from: &mut KeptReader, os: &mut Os) -> Result<(), RestoreError> {
        let _ = (from, os);
        Err(RestoreError::UnknownVersion)
    }

    /// The version of what [`keep`](Self::keep) writes. Raise it when you add, remove, reorder or
    /// retype a kept field after a release, or the games that players have kept will be misread.
    fn kept_version(&self) -> u8 {
        1
    }

    /// Takes the place of [`restore`](Self::restore) for a game that was kept in a `version` below
    /// [`kept_version`](Self::kept_version). By default such a game cannot be resumed, and the player is told.
    fn restore_older(
        &mut self,
        version: u8,
        from: &mut KeptReader,
        os: &mut Os,
    ) -> Result<(), RestoreError> {
        let _ = (version, from, os);
        Err(RestoreError::UnknownVersion)
    }

    /// Writes all that [`Contests::replay`](crate::contest::Contests::replay) needs to play the contest's try that has just ended again, in at
    /// most [`MAX_MOVES_SIZE`](crate::contest::MAX_MOVES_SIZE) bytes.
    fn write_moves(&self, out: &mut KeptWriter) -> Result<(), KeepError> {
        let _ = out;
        Ok(())
    }
}
