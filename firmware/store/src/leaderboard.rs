//! Leaderboards: the best results, each with a name. Two copies of one unite.
//!
//! A leaderboard has the ten best. Saves of format 2 also have contests' leaderboards, which are kept,
//! merged and read. Such a board shows each name's best, and also holds each name's second and the newest result.

use core::cmp::max_by_key;

use heapless::{Vec, index_map::FnvIndexMap};

use crate::{
    SaveError, Store,
    entry::{Entry, Key, Rule},
};

/// The most characters in a name or a contest's code.
pub const NAME_LENGTH: usize = 16;

/// A name or a contest's code in Palm Latin, padded with zeros.
pub type Name = [u8; NAME_LENGTH];

/// The bytes of one standing: three numbers, a revision and a name.
const SIZE: usize = 13 + NAME_LENGTH;
/// A contest's code comes before its standings.
const CODE_SIZE: usize = 10;
/// The bytes of a standing in a contest or a leaderboard of formats 1 and 2, where a name has ten characters.
const SHORT_SIZE: usize = 23;
/// The most that a leaderboard grows by when its rows take today's size.
pub(crate) const MAX_WIDENING: usize = (SIZE - SHORT_SIZE) * Leaderboard::PLACES;
const ROWS_FOR_A_NAME: u8 = 2;
const MAX_ROWS: usize = ROWS_FOR_A_NAME as usize * Leaderboard::CONTEST_PLACES + 1;
pub(crate) type Value = Vec<u8, { CODE_SIZE + SHORT_SIZE * MAX_ROWS }>;

/// Names a leaderboard by its slot, among those of records and settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leaderboard(pub u32);

impl Leaderboard {
    /// How many results a leaderboard keeps.
    pub const PLACES: usize = 10;
    /// How many names a contest's leaderboard keeps.
    pub const CONTEST_PLACES: usize = 64;
}

/// One result on a leaderboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Tells this result from the others. Of equal scores, the lower id came first and stays first.
    pub id: u32,
    /// Whose it is.
    pub name: Name,
    /// What it is ranked by. More is better.
    pub score: u32,
    /// Another number, to show beside the score.
    pub detail: u32,
    /// Counts renamings, so that the latest name wins a merge.
    revision: u8,
}

impl Standing {
    fn read(row: &Row) -> Self {
        Self {
            id: number(row, 0),
            score: number(row, 1),
            detail: number(row, 2),
            revision: row[12],
            name: name_of(row),
        }
    }

    fn row(&self) -> Row {
        let mut row = [self.revision; SIZE];
        let numbers = [self.id, self.score, self.detail].map(u32::to_le_bytes);
        row[..12].copy_from_slice(numbers.as_flattened());
        row[13..].copy_from_slice(&self.name);
        row
    }
}

/// A standing, as it is stored.
type Row = [u8; SIZE];

fn number(row: &Row, index: usize) -> u32 {
    u32::from_le_bytes(row.as_chunks().0[index])
}

fn name_of(row: &Row) -> Name {
    padded(&row[13..])
}

/// A name in Palm Latin's capitals, since a contest takes names in any letter case for one.
fn capitals(name: Name) -> Name {
    name.map(|code| match code {
        b'a'..=b'z' | 0xE0..=0xF6 | 0xF8..=0xFE => code - 0x20,
        0x9A | 0x9C => code - 0x10, // š and œ.
        0xFF => 0x9F,               // ÿ.
        _ => code,
    })
}

/// The greater stands higher. Copies of one result have the same rank.
fn rank(row: &Row) -> (u32, u32) {
    (number(row, 1), !number(row, 0))
}

/// Counts the rows of the first [`Leaderboard::CONTEST_PLACES`] names, whatever their letter case.
#[derive(Default)]
struct Names(FnvIndexMap<[u8; NAME_LENGTH], u8, { Leaderboard::CONTEST_PLACES }>);

impl Names {
    /// How many rows with this row's name came before it, unless it is a name too many.
    fn count(&mut self, row: &Row) -> Option<u8> {
        let name = capitals(name_of(row));
        let count = self.0.entry(name).or_insert(0).ok()?;
        Some(core::mem::replace(count, count.saturating_add(1)))
    }
}

/// A leaderboard's value, taken apart.
#[derive(Clone, Copy)]
struct Table<'v> {
    /// A contest's code, which may be empty.
    contest: Option<Name>,
    /// From the best down.
    rows: &'v [u8],
    row_size: usize,
}

/// At most `N` bytes, followed by zeros.
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

impl<'v> Table<'v> {
    fn of(entry: Option<Entry<'v>>) -> Self {
        let (contest, rows, most) = match entry {
            Some(Entry { head, value }) if head.rule == Rule::CONTEST => {
                let (code, rows) = value.split_first_chunk().unwrap_or((&[0; CODE_SIZE], &[]));
                (Some(padded(code)), rows, MAX_ROWS)
            }
            Some(entry) => (None, entry.value, Leaderboard::PLACES),
            None => (None, &[][..], 0),
        };
        let row_size = match entry.map(|entry| entry.rule) {
            Some(Rule::LEADERBOARD) => SIZE,
            _ => SHORT_SIZE,
        };
        Self {
            contest,
            rows: &rows[..rows.len().min(most * row_size)],
            row_size,
        }
    }

    fn first(&self) -> Option<Row> {
        self.rows.get(..self.row_size).map(padded)
    }

    fn take_first(&mut self) -> Option<Row> {
        self.rows.split_off(..self.row_size).map(padded)
    }

    fn rows(mut self) -> impl Iterator<Item = Row> + use<'v> {
        core::iter::from_fn(move || self.take_first())
    }

    fn newest_id(self) -> Option<u32> {
        self.rows().map(|row| number(&row, 0)).max()
    }

    /// An id above all of its own. `salt` keeps apart those that two windows give out unknown to each other.
    fn next_id(self, salt: u16) -> u32 {
        let serial = self
            .newest_id()
            .map_or(0, |id| ((id >> 16) + 1).min(0xFFFF));
        serial << 16 | u32::from(salt)
    }

    /// Writes both as one in `value`, and gives its rule. It is a contest's if either is.
    fn unite(mut self, mut other: Self, value: &mut Value) -> Rule {
        let code = self.contest.max(other.contest);
        let (newest, mut names) = (self.newest_id().max(other.newest_id()), Names::default());
        if let Some(code) = &code {
            value.extend(code[..CODE_SIZE].iter().copied());
        }
        let row_size = code.map_or(SIZE, |_| SHORT_SIZE);
        // Of two copies of a result, the one that was renamed more often is the greater.
        let order = |row: &Row| (rank(row), row[12], name_of(row));
        while let Some(best) =
            &max_by_key(self.first(), other.first(), |row| row.as_ref().map(order))
        {
            let stays = match code {
                Some(_) => {
                    names
                        .count(best)
                        .is_some_and(|before| before < ROWS_FOR_A_NAME)
                        || Some(number(best, 0)) == newest
                }
                None => value.len() < SIZE * Leaderboard::PLACES,
            };
            if stays {
                let _ = value.extend_from_slice(&best[..row_size]); // Only forged ids could make too many.
            }
            for table in [&mut self, &mut other] {
                if table.first().as_ref().map(rank) == Some(rank(best)) {
                    table.take_first();
                }
            }
        }
        code.map_or(Rule::LEADERBOARD, |_| Rule::CONTEST)
    }
}

/// What a player sees of a table.
struct Standings<'v> {
    /// The rows that are left.
    table: Table<'v>,
    /// The names so far, if the table is a contest's.
    names: Option<Names>,
}

impl Iterator for Standings<'_> {
    type Item = Standing;

    fn next(&mut self) -> Option<Standing> {
        loop {
            let row = self.table.take_first()?;
            if (self.names.as_mut()).is_none_or(|names| names.count(&row) == Some(0)) {
                return Some(Standing::read(&row));
            }
        }
    }
}

/// Writes the union of two leaderboards in `value`, and returns its rule.
pub(crate) fn unite(ours: &Entry, theirs: &Entry, value: &mut Value) -> Rule {
    Table::of(Some(*ours)).unite(Table::of(Some(*theirs)), value)
}

impl Store<'_> {
    /// A leaderboard's results, from the best down. A contest's leaderboard gives only each name's best.
    pub fn standings(
        &self,
        app: &str,
        board: Leaderboard,
    ) -> impl Iterator<Item = Standing> + use<'_> {
        let table = self.table(Key::new(app, board.0));
        let names = table.contest.map(|_| Names::default());
        Standings { table, names }
    }

    /// The leaderboards of an app that have results.
    pub fn leaderboards<'s>(&'s self, app: &'s str) -> impl Iterator<Item = Leaderboard> {
        let in_use = |entry: &Entry| entry.rule.is_leaderboard();
        let boards = self.log.entries_like(Key::new(app, 0)).filter(in_use);
        boards.map(|entry| Leaderboard(entry.key.slot))
    }

    /// The code of a contest that format 2 held as a leaderboard. Any other leaderboard has none.
    pub fn contest_code(&self, app: &str, board: Leaderboard) -> Option<Name> {
        self.table(Key::new(app, board.0)).contest
    }

    /// Puts a result on a leaderboard, and returns the new standing's id if it is good enough to stay.
    /// `salt` should differ between windows.
    pub fn enter(
        &mut self,
        app: &str,
        board: Leaderboard,
        (name, score, detail): (Name, u32, u32),
        salt: u16,
    ) -> Result<Option<u32>, SaveError> {
        let key = Key::new(app, board.0);
        let id = self.table(key).next_id(salt);
        let standing = Standing {
            id,
            name,
            score,
            detail,
            revision: 0,
        };
        self.add_row_to(key, standing.row())?;
        Ok(self.find(key, id).map(|_| id))
    }

    /// Changes the name of the standing with this id, if the leaderboard still has it.
    pub fn rename(
        &mut self,
        app: &str,
        board: Leaderboard,
        id: u32,
        name: Name,
    ) -> Result<(), SaveError> {
        let key = Key::new(app, board.0);
        let Some(old) = self.find(key, id).filter(|old| old.name != name) else {
            return Ok(());
        };
        let revision = old.revision.saturating_add(1);
        self.add_row_to(
            key,
            Standing {
                name,
                revision,
                ..old
            }
            .row(),
        )
    }

    /// Empties a leaderboard. Merging in a copy from before the clearing does not bring its results back.
    pub fn clear_leaderboard(&mut self, app: &str, board: Leaderboard) {
        self.erase(Key::new(app, board.0));
    }

    fn table(&self, key: Key) -> Table<'_> {
        Table::of(self.log.get(key))
    }

    fn find(&self, key: Key, id: u32) -> Option<Standing> {
        let mut rows = self.table(key).rows();
        rows.find(|row| number(row, 0) == id)
            .map(|row| Standing::read(&row))
    }

    fn add_row_to(&mut self, key: Key, row: Row) -> Result<(), SaveError> {
        let (old, value) = (self.log.get(key), &mut Value::new());
        let added = Table {
            contest: None,
            rows: &row,
            row_size: SIZE,
        };
        let rule = Table::of(old).unite(added, value);
        if old.is_none_or(|old| (old.rule, old.value) != (rule, value)) {
            self.change(key, rule, value)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{format, string::String, vec::Vec};

    use super::*;
    use crate::tests::small_store;

    const BOARD: Leaderboard = Leaderboard(9);

    fn name_from(text: &str) -> Name {
        let mut letters = text.chars().map(|letter| letter as u8);
        core::array::from_fn(|_| letters.next().unwrap_or(0))
    }

    fn text_of(name: Name) -> String {
        name.into_iter()
            .take_while(|&code| code != 0)
            .map(char::from)
            .collect()
    }

    fn enter(store: &mut Store, name: &str, score: u32, salt: u16) -> Option<u32> {
        store
            .enter("game", BOARD, (name_from(name), score, 0), salt)
            .unwrap()
    }

    fn table(store: &Store) -> Vec<String> {
        store
            .standings("game", BOARD)
            .map(|it| format!("{} {}", text_of(it.name), it.score))
            .collect()
    }

    #[test]
    fn ten_best_are_kept_and_a_tie_goes_to_the_earlier() {
        let mut store = small_store();
        for score in [3, 9, 1, 4, 10, 2, 8, 5, 7, 6] {
            assert!(enter(&mut store, "A", score, 900).is_some());
        }
        assert_eq!(enter(&mut store, "B", 1, 0), None);
        assert!(enter(&mut store, "B", 9, 0).is_some());
        assert_eq!(table(&store)[..3], ["A 10", "A 9", "B 9"]);
        assert_eq!(table(&store)[9..], ["A 2"]);
    }

    #[test]
    fn name_has_up_to_16_characters_and_may_be_empty() {
        let mut store = small_store();
        enter(&mut store, "Christopher Wu 2", 2, 0);
        enter(&mut store, "", 1, 0);
        assert_eq!(table(&store), ["Christopher Wu 2 2", " 1"]);
    }

    #[test]
    fn two_windows_unite_and_a_renamed_result_appears_once() {
        let (mut first, mut second) = (small_store(), small_store());
        let id = enter(&mut first, "Zed", 5, 1).unwrap();
        enter(&mut second, "Bo", 7, 2);
        second.merge(first.sealed()).unwrap();
        first.rename("game", BOARD, id, name_from("Amy")).unwrap();
        first.merge(second.sealed()).unwrap();
        second.merge(first.sealed()).unwrap();
        assert_eq!(table(&first), ["Bo 7", "Amy 5"]);
        assert!(first.is_same_as(second.sealed()));
    }

    #[test]
    fn import_unites_boards_whichever_was_once_cleared() {
        let (mut ours, mut theirs) = (small_store(), small_store());
        enter(&mut ours, "Ann", 5, 1);
        theirs.merge(ours.sealed()).unwrap();
        theirs.clear_leaderboard("game", BOARD);
        enter(&mut theirs, "Bo", 7, 2);
        ours.import(theirs.sealed(), &["game"]).unwrap();
        assert_eq!(table(&ours), ["Bo 7", "Ann 5"]);
    }

    /// A store with a contest as format 2 held it. The results must be in order, from the best down.
    fn with_contest(results: &[(&str, u32)]) -> Store<'static> {
        let (mut store, mut value) = (small_store(), name_from("CUP")[..CODE_SIZE].to_vec());
        for &(name, score) in results {
            let standing = Standing {
                id: score,
                name: name_from(name),
                score,
                detail: 0,
                revision: 0,
            };
            value.extend(&standing.row()[..SHORT_SIZE]);
        }
        store
            .change(Key::new("game", BOARD.0), Rule::CONTEST, &value)
            .unwrap();
        store
    }

    #[test]
    fn released_contests_unite_and_show_each_names_best_in_any_letter_case() {
        let mut store = with_contest(&[("ZOË", 7), ("Bo", 1)]);
        store
            .merge(with_contest(&[("Zoë", 9), ("Ann", 5)]).sealed())
            .unwrap();
        assert_eq!(table(&store), ["Zoë 9", "Ann 5", "Bo 1"]);
        assert_eq!(store.contest_code("game", BOARD), Some(name_from("CUP")));
    }

    #[test]
    fn clearing_outranks_an_older_copy() {
        let (mut cleared, mut stale) = (small_store(), small_store());
        enter(&mut stale, "Old", 99, 1);
        cleared.merge(stale.sealed()).unwrap();
        cleared.clear_leaderboard("game", BOARD);
        assert_eq!(cleared.leaderboards("game").count(), 0);
        enter(&mut cleared, "New", 1, 1);
        cleared.merge(stale.sealed()).unwrap();
        stale.merge(cleared.sealed()).unwrap();
        assert_eq!([table(&cleared), table(&stale)], [["New 1"], ["New 1"]]);
    }
}
