//! Saves of formats 1 and 2, which do not say who wrote what, and the fixture of format 3.

use palmetto_store::{CRC, RecordId, SAVE_CAPACITY, SAVE_ROOM, Setting, Store};

use crate::{APP, ITEMS, device, items, opened};

const RECORD: u8 = 0x80;
const DELETED: u8 = 0xC0;

/// A save of format 2 with these entries, each as its slot, rule, generation and value.
pub(crate) fn format_2<'v>(entries: impl IntoIterator<Item = (u32, u8, u32, &'v str)>) -> Vec<u8> {
    let mut save = b"PLMT\x02\0".to_vec();
    for (slot, rule, generation, value) in entries {
        save.extend([APP.len() as u8].iter().chain(APP.as_bytes()));
        save.extend(slot.to_le_bytes().iter().chain(&[rule]));
        save.extend(generation.to_le_bytes());
        save.extend(
            (value.len() as u16)
                .to_le_bytes()
                .iter()
                .chain(value.as_bytes()),
        );
    }
    save.extend(CRC.checksum(&save).to_le_bytes());
    save
}

#[test]
fn fullest_saves_open_whole_in_a_boards_room() {
    for value in ["", "x", "Thing number 1000 that must be done"] {
        let count = (SAVE_CAPACITY - 10) / (12 + APP.len() + value.len());
        let save = format_2((0..count as u32).map(|slot| (slot, RECORD, u32::MAX, value)));
        let mut store = Store::new(vec![0; SAVE_ROOM]);
        store.merge(&save).unwrap();
        assert_eq!(items(&store), vec![value; count]);
        assert_eq!(items(&opened(store.bytes(), 1)), items(&store));
    }
}

#[test]
fn later_entries_and_deletions_count() {
    let save = format_2([
        (1, RECORD, 1, "Milk"),
        (2, RECORD, 1, "Eggs"),
        (3, 0, 1, "on"),
        (4, 0, 1, ""),
        (1, RECORD, 2, "Oat milk"),
        (2, DELETED, 0xF_FFFF, ""),
        (3, 6, 2, ""),
    ]);
    let store = opened(&save, 1);
    assert_eq!(items(&store), ["Oat milk"]);
    assert!(store.settings(APP).eq([(Setting(4), &b""[..])]));
}

#[test]
fn edit_replaces_the_record_as_it_was_added_and_two_edits_both_stay() {
    let home = format_2([(1, RECORD, 1, "Milk"), (5, RECORD, 2, "Rye bread")]);
    let away = format_2([(1, RECORD, 4, "Oat milk"), (5, RECORD, 3, "Brown bread")]);
    for (ours, theirs) in [(&home, &away), (&away, &home)] {
        let mut store = opened(ours, 1);
        store.import(theirs, &[APP]).unwrap();
        assert_eq!(items(&store), ["Brown bread", "Oat milk", "Rye bread"]);
    }
}

#[test]
fn devices_that_migrate_one_save_apart_know_each_others_changes() {
    let save = format_2([
        (1, RECORD, 3, "Milk"),
        (5, RECORD, 2, "Bread"),
        (9, RECORD, 1, "Eggs"),
    ]);
    let (mut home, mut away) = (opened(&save, 1), opened(&save, 2));
    away.set(APP, ITEMS, RecordId(1), b"Oat milk").unwrap();
    away.delete(APP, ITEMS, RecordId(5));
    for other in [away.bytes(), &save] {
        home.merge(other).unwrap();
        assert_eq!(items(&home), ["Eggs", "Oat milk"]);
    }
}

#[test]
fn save_of_format_3_opens_with_its_history() {
    let mut store = opened(
        include_bytes!("../../../../tests/fixtures/format-3-records.sav"),
        1,
    );
    let expected = ["Eggs", "Oat milk", "Soy milk"];
    assert_eq!(items(&store), expected);
    assert_eq!(store.setting(APP, Setting(1)), Some(&b"Work"[..]));
    // The save was made from this one, by changing Milk in two windows and deleting Bread.
    let earlier = format_2([
        (1, RECORD, 2, "Milk"),
        (5, RECORD, 2, "Bread"),
        (9, RECORD, 1, "Eggs"),
    ]);
    store.merge(&earlier).unwrap();
    assert_eq!(items(&store), expected);
    assert_eq!(device(2).import(store.bytes(), &[APP]).unwrap().added, 4);
}
