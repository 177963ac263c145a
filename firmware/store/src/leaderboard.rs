//! Leaderboards: the best results, each with a name. Two copies of one unite.
//!
//! A plain one has the ten best. A contest's shows each name's best. It also holds each name's second
//! and the newest result, so that giving a result the wrong name loses nothing once that is put right.

use heapless::{Vec, index_map::FnvIndexMap};

use super::{
    SaveError, Store,
    format::{self, Entry, Key, Rule},
};
use crate::Word;

/// The bytes of one standing: three numbers, a revision and a name.
const SIZE: usize = 13 + Word::MAX_LENGTH;
/// A contest's code comes before its standings.
const CODE_SIZE: usize = Word::MAX_LENGTH;
const ROWS_FOR_A_NAME: u8 = 2;
const MAX_ROWS: usize = ROWS_FOR_A_NAME as usize * Leaderboard::CONTEST_PLACES + 1;
pub(super) type Value = Vec<u8, { CODE_SIZE + SIZE * MAX_ROWS }>;

/// Names a leaderboard by its slot, among those of records and settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leaderboard(pub u32);

impl Leaderboard {
    /// How many results a leaderboard keeps.
    pub const PLACES: usize = 10;
    /// How many names a [contest's](crate::Manifest::with_contests) leaderboard keeps.
    pub const CONTEST_PLACES: usize = 64;
}

/// One result on a leaderboard.
#[doc(alias = "high score")]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Tells this result from the others. Of equal scores, the lower id came first and stays first.
    pub id: u32,
    /// Whose it is.
    pub name: Word,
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
            name: Word::from_codes(&row[13..]),
        }
    }

    fn row(&self) -> Row {
        let mut row = [self.revision; SIZE];
        let numbers = [self.id, self.score, self.detail].map(u32::to_le_bytes);
        row[..12].copy_from_slice(numbers.as_flattened());
        row[13..].copy_from_slice(&self.name.codes);
        row
    }
}

/// A standing, as it is stored.
type Row = [u8; SIZE];

fn number(row: &Row, index: usize) -> u32 {
    u32::from_le_bytes(row.as_chunks().0[index])
}

/// The greater stands higher. Copies of one result have the same rank.
fn rank(row: &Row) -> (u32, u32) {
    (number(row, 1), !number(row, 0))
}

/// Counts the rows of the first [`Leaderboard::CONTEST_PLACES`] names, whatever their letter case.
#[derive(Default)]
struct Names(FnvIndexMap<[u8; Word::MAX_LENGTH], u8, { Leaderboard::CONTEST_PLACES }>);

impl Names {
    /// How many rows with this row's name came before it, unless it is a name too many.
    fn count(&mut self, row: &Row) -> Option<u8> {
        let name = core::array::from_fn(|index| crate::text::capital(row[13 + index]));
        let count = self.0.entry(name).or_insert(0).ok()?;
        Some(core::mem::replace(count, count.saturating_add(1)))
    }
}

/// A leaderboard's value, taken apart.
#[derive(Clone, Copy, Default)]
struct Table<'v> {
    /// A contest's code, which may be empty.
    contest: Option<Word>,
    /// From the best down.
    rows: &'v [Row],
}

impl<'v> Table<'v> {
    fn of(entry: Option<Entry<'v>>) -> Self {
        let (contest, rows, most) = match entry {
            Some(Entry {
                rule: Rule::CONTEST,
                value,
                ..
            }) => {
                let (code, rows) = value.split_at_checked(CODE_SIZE).unwrap_or_default();
                (Some(Word::from_codes(code)), rows, MAX_ROWS)
            }
            Some(entry) => (None, entry.value, Leaderboard::PLACES),
            None => return Self::default(),
        };
        let rows = rows.as_chunks().0;
        Self {
            contest,
            rows: &rows[..rows.len().min(most)],
        }
    }

    /// What a player sees of it.
    fn standings(self) -> impl Iterator<Item = Standing> + use<'v> {
        let mut names = self.contest.map(|_| Names::default());
        let shows = move |row: &&Row| names.as_mut().is_none_or(|it| it.count(row) == Some(0));
        self.rows.iter().filter(shows).map(Standing::read)
    }

    fn newest_id(self) -> Option<u32> {
        self.rows.iter().map(|row| number(row, 0)).max()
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
        let code = self
            .contest
            .into_iter()
            .chain(other.contest)
            .map(|it| it.codes)
            .max();
        let (newest, mut names) = (self.newest_id().max(other.newest_id()), Names::default());
        value.extend(code.into_iter().flatten());
        // Of two copies of a result, the one that was renamed more often is the greater.
        let order = |row: &&'v Row| (rank(row), &row[12..]);
        while let Some(best) = self
            .rows
            .first()
            .into_iter()
            .chain(other.rows.first())
            .max_by_key(order)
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
                let _ = value.extend_from_slice(best); // Only forged ids could make too many.
            }
            for table in [&mut self, &mut other] {
                if table.rows.first().map(rank) == Some(rank(best)) {
                    table.rows = &table.rows[1..];
                }
            }
        }
        code.map_or(Rule::LEADERBOARD, |_| Rule::CONTEST)
    }
}

/// Merges two leaderboards of one generation. The result's value is kept in `value`.
pub(super) fn unite<'e>(ours: Entry, theirs: Entry<'e>, value: &'e mut Value) -> Entry<'e> {
    let rule = Table::of(Some(ours)).unite(Table::of(Some(theirs)), value);
    Entry {
        rule,
        value,
        ..theirs
    }
}

impl Store<'_> {
    pub(crate) fn standings(
        &self,
        app: &str,
        board: Leaderboard,
    ) -> impl Iterator<Item = Standing> + use<'_> {
        self.table(Key::new(app, board.0)).standings()
    }

    pub(crate) fn leaderboards<'s>(&'s self, app: &'s str) -> impl Iterator<Item = Leaderboard> {
        let in_use = |entry: &Entry| entry.rule.is_leaderboard() && !entry.is_tombstone();
        let boards = self.log.entries_of(app).filter(in_use);
        boards.map(|entry| Leaderboard(entry.key.slot))
    }

    pub(crate) fn contest_code(&self, app: &str, board: Leaderboard) -> Option<Word> {
        let code = self.table(Key::new(app, board.0)).contest;
        code.filter(|code| !code.codes().is_empty())
    }

    /// Gives the new standing's id if it made the board. With a `contest` code, the board is a contest's.
    pub(crate) fn enter(
        &mut self,
        app: &str,
        (board, contest): (Leaderboard, Option<Word>),
        (name, score, detail): (Word, u32, u32),
        salt: u16,
    ) -> Option<u32> {
        let key = Key::new(app, board.0);
        let id = self.table(key).next_id(salt);
        let standing = Standing {
            id,
            name,
            score,
            detail,
            revision: 0,
        };
        self.overflowed |= self.add(key, contest, standing).is_err();
        self.find(key, id).map(|_| id)
    }

    pub(crate) fn rename(&mut self, app: &str, board: Leaderboard, id: u32, name: Word) {
        let key = Key::new(app, board.0);
        if let Some(old) = self.find(key, id).filter(|old| old.name != name) {
            let revision = old.revision.saturating_add(1);
            self.overflowed |= self
                .add(
                    key,
                    None,
                    Standing {
                        name,
                        revision,
                        ..old
                    },
                )
                .is_err();
        }
    }

    pub(crate) fn clear_leaderboard(&mut self, app: &str, board: Leaderboard) {
        self.supersede(Key::new(app, board.0), Rule::LEADERBOARD, &[]);
    }

    /// Makes in `buffer` a save with nothing but this leaderboard, if it has results.
    pub(crate) fn export<'b>(
        &self,
        app: &str,
        board: Leaderboard,
        buffer: &'b mut [u8],
    ) -> Option<&'b [u8]> {
        let entry = self
            .log
            .get(Key::new(app, board.0))
            .filter(|it| !it.is_tombstone())?;
        format::single(
            &Entry {
                generation: 0,
                ..entry
            },
            buffer,
        )
    }

    /// Enters the results of each leaderboard in another device's save that `is_contest`, and tells
    /// `on_board` how many it has, and how many of those were new.
    pub(crate) fn collect(
        &mut self,
        other: &[u8],
        is_contest: &dyn Fn(&[u8], Leaderboard) -> bool,
        mut on_board: impl FnMut(&[u8], Leaderboard, usize, usize),
    ) -> Result<(), SaveError> {
        format::check(other)?;
        for theirs in format::entries(other) {
            let (app, board) = (theirs.key.app, Leaderboard(theirs.key.slot));
            if theirs.rule.is_leaderboard() && !theirs.is_tombstone() && is_contest(app, board) {
                let (results, new) = self.enter_all(theirs)?;
                on_board(app, board, results, new);
            }
        }
        Ok(())
    }

    /// Enters each name's best in another device's contest, unless we have as good. Each gets a new id,
    /// since two devices with one seed give out the same. Gives how many there are, and how many were new.
    pub(super) fn enter_all(&mut self, theirs: Entry) -> Result<(usize, usize), SaveError> {
        let Table { contest, rows } = Table::of(Some(theirs));
        let contest = contest.or(Some(Word::default()));
        let (mut results, mut new) = (0, 0);
        for standing in (Table { contest, rows }).standings() {
            results += 1;
            let (table, name) = (self.table(theirs.key), standing.name.capitals());
            let is_as_good =
                |ours: Standing| ours.score >= standing.score && ours.name.capitals() == name;
            if !table.rows.iter().map(Standing::read).any(is_as_good) {
                let id = table.next_id(standing.id as u16);
                self.add(theirs.key, contest, Standing { id, ..standing })?;
                new += 1;
            }
        }
        Ok((results, new))
    }

    fn table(&self, key: Key) -> Table<'_> {
        Table::of(self.log.get(key))
    }

    fn find(&self, key: Key, id: u32) -> Option<Standing> {
        let mut rows = self.table(key).rows.iter();
        rows.find(|row| number(row, 0) == id).map(Standing::read)
    }

    fn add(
        &mut self,
        key: Key,
        contest: Option<Word>,
        standing: Standing,
    ) -> Result<(), SaveError> {
        let (old, value, rows) = (self.log.get(key), &mut Value::new(), &[standing.row()]);
        let rule = Table::of(old).unite(Table { contest, rows }, value);
        let generation = old.map_or(0, |old| old.generation);
        let new = Entry {
            key,
            rule,
            generation,
            value,
        };
        if old != Some(new) {
            self.log.put(new)?;
            self.unsaved = true;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{format, string::String, vec::Vec};

    use super::*;

    const BOARD: Leaderboard = Leaderboard(9);

    fn enter(store: &mut Store, name: &str, score: u32, salt: u16) -> Option<u32> {
        store.enter("game", (BOARD, None), (Word::new(name), score, 0), salt)
    }

    fn table(store: &Store) -> Vec<String> {
        store
            .standings("game", BOARD)
            .map(|it| format!("{} {}", it.name, it.score))
            .collect()
    }

    #[test]
    fn ten_best_are_kept_and_a_tie_goes_to_the_earlier() {
        let mut store = Store::new();
        for score in [3, 9, 1, 4, 10, 2, 8, 5, 7, 6] {
            assert!(enter(&mut store, "A", score, 900).is_some());
        }
        assert_eq!(enter(&mut store, "B", 1, 0), None);
        assert!(enter(&mut store, "B", 9, 0).is_some());
        assert_eq!(table(&store)[..3], ["A 10", "A 9", "B 9"]);
        assert_eq!(table(&store)[9..], ["A 2"]);
    }

    #[test]
    fn two_windows_unite_and_a_renamed_result_appears_once() {
        let (mut first, mut second) = (Store::new(), Store::new());
        let id = enter(&mut first, "Zed", 5, 1).unwrap();
        enter(&mut second, "Bo", 7, 2);
        second.merge(first.sealed()).unwrap();
        first.rename("game", BOARD, id, Word::new("Amy"));
        first.merge(second.sealed()).unwrap();
        second.merge(first.sealed()).unwrap();
        assert_eq!(table(&first), ["Bo 7", "Amy 5"]);
        assert_eq!(first.sealed(), second.sealed());
    }

    #[test]
    fn cleared_leaderboards_give_way_in_a_full_save() {
        let (mut store, mut stored) = (Store::new(), Store::new());
        for contest in (100..600).map(Leaderboard) {
            assert!(
                store
                    .enter("game", (contest, None), (Word::new("A"), 1, 0), 0)
                    .is_some()
            );
            store.clear_leaderboard("game", contest);
            assert_eq!(store.merge(stored.sealed()), Ok(()));
            assert_eq!(stored.merge(store.sealed()), Ok(()));
        }
        enter(&mut store, "New", 1, 1);
        assert_eq!(store.merge(stored.sealed()), Ok(()));
        assert_eq!(table(&store), ["New 1"]);
        assert!(!store.overflowed);
    }

    #[test]
    fn import_unites_boards_whichever_was_once_cleared() {
        let (mut ours, mut theirs) = (Store::new(), Store::new());
        enter(&mut ours, "Ann", 5, 1);
        theirs.clear_leaderboard("game", BOARD);
        enter(&mut theirs, "Bo", 7, 2);
        ours.import(theirs.sealed()).unwrap();
        assert_eq!(table(&ours), ["Bo 7", "Ann 5"]);
    }

    fn enter_contest(store: &mut Store, name: &str, score: u32) -> u32 {
        let board = (BOARD, Some(Word::new("CUP")));
        store
            .enter("game", board, (Word::new(name), score, 0), 0)
            .unwrap()
    }

    #[test]
    fn contest_shows_each_names_best_in_any_letter_case_for_64_names() {
        let mut store = Store::new();
        enter_contest(&mut store, "Bo", 1);
        for score in 10..40 {
            enter_contest(&mut store, if score < 39 { "ZOË" } else { "Zoë" }, score);
        }
        assert_eq!(table(&store), ["Zoë 39", "Bo 1"]);
        for score in 100..170 {
            enter_contest(&mut store, &format!("N{score}"), score);
        }
        assert_eq!(table(&store)[63..], ["N106 106"]);
    }

    #[test]
    fn result_under_the_wrong_name_costs_nobody_their_best_once_renamed() {
        for score in [1, 6, 99] {
            let mut store = Store::new();
            enter_contest(&mut store, "Ann", 5);
            enter_contest(&mut store, "Ann", 7);
            let id = enter_contest(&mut store, "Ann", score);
            store.rename("game", BOARD, id, Word::new("Bo"));
            let mut rows = table(&store);
            rows.sort();
            assert_eq!(rows, ["Ann 7".into(), format!("Bo {score}")]);
        }
    }

    #[test]
    fn equal_results_of_devices_with_one_seed_are_all_collected_and_only_once() {
        let (mut judge, mut new) = (Store::new(), Vec::new());
        for name in ["Ann", "Bo", "Ann"] {
            let mut entrant = Store::new();
            enter_contest(&mut entrant, name, 5);
            let count = &mut |_: &[u8], _, _, count| new.push(count);
            judge
                .collect(entrant.sealed(), &|_, _| true, count)
                .unwrap();
        }
        assert_eq!(new, [1, 1, 0]);
        assert_eq!(table(&judge), ["Ann 5", "Bo 5"]);
        assert_eq!(judge.contest_code("game", BOARD), Some(Word::new("CUP")));
    }

    #[test]
    fn clearing_outranks_an_older_copy() {
        let (mut cleared, mut stale) = (Store::new(), Store::new());
        enter(&mut stale, "Old", 99, 1);
        cleared.clear_leaderboard("game", BOARD);
        assert_eq!(cleared.leaderboards("game").count(), 0);
        enter(&mut cleared, "New", 1, 1);
        cleared.merge(stale.sealed()).unwrap();
        stale.merge(cleared.sealed()).unwrap();
        assert_eq!([table(&cleared), table(&stale)], [["New 1"], ["New 1"]]);
    }
}
