//! Saving a try of a contest, and giving it to the player who played it.

use palmetto_os::{Os, RecordId, Word};

use crate::{
    contest::{
        self, EntrantId, MAX_MOVES_SIZE, Player, players,
        results::{self, Origin, SavedResult},
    },
    custom::{CustomGame, KeptWriter, Outcome},
};

/// Saves the try that has just ended with its moves, if there is room.
pub(super) fn enter(
    code: Word,
    outcome: &Outcome,
    game: &dyn CustomGame,
    os: &mut Os,
) -> Option<RecordId> {
    // The player may have been renamed since the try began. A try that an earlier release began has none.
    let player = match outcome.player {
        Some(player) => players::with_id(player.id, os).unwrap_or(player),
        None => Player::new(EntrantId(os.unique_number()), Word::default()),
    };
    let mut buffer = [0; MAX_MOVES_SIZE];
    let mut moves = KeptWriter::new(&mut buffer);
    let length = game
        .write_moves(&mut moves)
        .map_or(0, |()| moves.bytes_written());
    let result = SavedResult {
        code,
        player,
        score: outcome.score,
        detail: outcome.detail,
        origin: Origin::Played,
        moves: &buffer[..length],
    };
    contest::has_place_for(player.id, outcome.board, os).then(|| results::add_try(&result, os))?
}

/// Files a contest's newest try under the player who really played it, whose turn it then is.
pub(super) fn give_newest(code: Word, player: Player, os: &mut Os) {
    let Some((record, giver)) =
        results::newest_try(code, os).map(|(record, it)| (record, it.player))
    else {
        return;
    };
    results::set_player(record, player, os);
    players::set_current(player, os);
    if giver.id != player.id {
        // The giver's next file then replaces any file that has this try.
        players::revise(giver, giver.name, os);
    }
}
