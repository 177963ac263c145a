//! The people who play contests on this device.

use core::fmt::{self, Display, Write};

use palmetto_os::{Cell, Database, Os, RecordId, Setting, Word};
use serde::{Deserialize, Serialize};

use super::results;

const PLAYERS: Database = Database::new(62);
/// The id of the player whose turn it is.
const CURRENT: Setting<u32> = Setting::new(30);
/// The most bytes of a player's record: an id, a revision, and a name with its length.
const RECORD_SIZE: usize = 5 + 3 + 1 + Word::MAX_LENGTH;

/// Identifies an entrant on every device, whatever their name.
///
/// It displays as a tag of three characters, by which people tell two entrants of one name apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantId(pub u32);

impl Display for EntrantId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Crockford's Base32, which has no letter that looks like a digit.
        const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
        let digit = |shift: u32| char::from(ALPHABET[(self.0 >> shift) as usize % 32]);
        [10, 5, 0]
            .into_iter()
            .try_for_each(|shift| out.write_char(digit(shift)))
    }
}

/// An entrant of contests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The identity that the player's device made for them.
    pub id: EntrantId,
    /// Counts the player's renamings, and the tries that they have given away, so that a judge can tell
    /// which of their files is the latest.
    pub(crate) revision: u16,
    /// The name that the player goes by.
    pub name: Word,
}

impl Player {
    /// An entrant who has never been renamed.
    pub(crate) const fn new(id: EntrantId, name: Word) -> Self {
        Self {
            id,
            revision: 0,
            name,
        }
    }

    fn bytes(self, buffer: &mut [u8; RECORD_SIZE]) -> &[u8] {
        postcard::to_slice(&self, buffer)
            .unwrap_or_else(|_| unreachable!("the buffer has room for any player"))
    }
}

/// The player whose turn it is, if the device has one.
pub fn current(os: &Os) -> Option<Player> {
    with_id(EntrantId(os.setting(CURRENT)?), os)
}

pub(crate) fn with_id(id: EntrantId, os: &Os) -> Option<Player> {
    find(os, &mut |_, player| player.id == id).map(|(_, player)| player)
}

pub(crate) fn set_current(player: Player, os: &mut Os) {
    os.set_setting(CURRENT, &player.id.0);
}

/// Adds a player, whose turn it then is. With no room to save them, the os tells the user.
pub(crate) fn add(name: Word, os: &mut Os) -> Option<Player> {
    let player = Player::new(EntrantId(os.unique_number()), name);
    PLAYERS.add(os, player.bytes(&mut [0; RECORD_SIZE]))?;
    set_current(player, os);
    Some(player)
}

/// Gives a player this name and a new revision, on their results too.
pub(crate) fn revise(old: Player, name: Word, os: &mut Os) {
    let player = Player {
        name,
        revision: old.revision.saturating_add(1),
        ..old
    };
    let record = find(os, &mut |_, player| player.id == old.id);
    if let Some((record, _)) = record
        && PLAYERS.set(os, record, player.bytes(&mut [0; RECORD_SIZE]))
    {
        results::rename(player, os);
    }
}

pub(crate) fn remove_all(os: &mut Os) {
    while let Some((record, _)) = { PLAYERS.iter(os).next() } {
        PLAYERS.delete(os, record);
    }
    os.remove_setting(CURRENT);
}

/// Has the open form's list show the device's players, with this one chosen.
pub(crate) fn show_list(chosen: Option<EntrantId>, os: &mut Os) {
    let (mut count, mut row) = (0, None);
    for_each(os, &mut |player| {
        row = row.or((Some(player.id) == chosen).then_some(count));
        count += 1;
    });
    os.set_rows(crate::ids::PLAYER_LIST, count);
    os.choose(crate::ids::PLAYER_LIST, row.map(|row| (row, 0)));
}

/// The player who is chosen in the open form's list.
pub(crate) fn chosen(os: &Os) -> Option<Player> {
    in_row(os.chosen(crate::ids::PLAYER_LIST)?.0, os)
}

/// A row of the list of players. Namesakes show their tags, first, so that no ellipsis hides them.
pub(crate) fn fill_cell(row: usize, cell: &mut Cell, os: &Os) {
    let Some(player) = in_row(row, os) else {
        return;
    };
    let (name, mut namesakes) = (player.name.capitals(), 0);
    for_each(os, &mut |other| {
        namesakes += usize::from(other.name.capitals() == name);
    });
    if namesakes > 1 {
        cell.text(format_args!("#{} ", player.id));
    }
    cell.text(player.name);
}

fn in_row(wanted: usize, os: &Os) -> Option<Player> {
    find(os, &mut |row, _| row == wanted).map(|(_, player)| player)
}

/// Visits the device's players, in the order in which they were added.
fn for_each(os: &Os, visit: &mut dyn FnMut(&Player)) {
    find(os, &mut |_, player| {
        visit(player);
        false
    });
}

/// The first player that `is_wanted`, with their record. `is_wanted` also gets the player's row in the list.
fn find(os: &Os, is_wanted: &mut dyn FnMut(usize, &Player) -> bool) -> Option<(RecordId, Player)> {
    let mut row = 0;
    for (record, bytes) in PLAYERS.iter(os) {
        if let Ok(player) = postcard::from_bytes(bytes) {
            if is_wanted(row, &player) {
                return Some((record, player));
            }
            row += 1;
        }
    }
    None
}
