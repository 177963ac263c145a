use std::{collections::BTreeMap, vec};

use proptest::prelude::*;

use super::*;

const TIME: Record = Record::lowest(1);
const SCORE: Record = Record::highest(2);
const NAME: Setting = Setting(3);

impl Store<'_> {
    /// What a host would get.
    pub(crate) fn sealed(&mut self) -> &[u8] {
        self.compact();
        self.bytes()
    }
}

fn store_in(room: usize) -> Store<'static> {
    Store::new(vec![0xA5; room])
}

/// A store that holds 4,500 bytes, and so is quick to fill.
pub(crate) fn small_store() -> Store<'static> {
    store_in(5400)
}

fn store_with(time: u32, score: u32) -> Store<'static> {
    let mut store = small_store();
    store.submit("game", TIME, time).unwrap();
    store.submit("game", SCORE, score).unwrap();
    store
}

fn records(store: &Store) -> [Option<u32>; 2] {
    [TIME, SCORE].map(|record| store.record("game", record))
}

#[test]
fn only_a_better_result_replaces_a_record() {
    let mut store = store_with(300, 300);
    for (record, value, beaten) in [
        (TIME, 300, false),
        (TIME, 512, false),
        (TIME, 255, true),
        (SCORE, 255, false),
        (SCORE, 512, true),
    ] {
        assert_eq!(store.submit("game", record, value), Ok(beaten));
    }
    assert_eq!(records(&store), [Some(255), Some(512)]);
    assert_eq!(store.record("other", TIME), None);
}

#[test]
fn merge_keeps_the_better_of_each_record() {
    let mut ours = store_with(100, 5);
    ours.merge(store_with(200, 9).sealed()).unwrap();
    assert_eq!(records(&ours), [Some(100), Some(9)]);
}

#[test]
fn clearing_outranks_what_came_before_it() {
    let (mut cleared, mut stale) = (store_with(100, 5), store_with(50, 5));
    cleared.clear_record("game", TIME).unwrap();
    cleared.merge(stale.sealed()).unwrap();
    assert_eq!(records(&cleared), [None, Some(5)]);

    assert_eq!(cleared.submit("game", TIME, 900), Ok(true));
    stale.merge(cleared.sealed()).unwrap();
    assert_eq!(records(&stale), [Some(900), Some(5)]);
}

#[test]
fn import_takes_nothing_away_and_undoes_a_clearing() {
    let (mut ours, mut theirs) = (store_with(100, 5), store_with(200, 3));
    ours.clear_record("game", SCORE).unwrap();
    ours.set_setting("game", NAME, b"Ann").unwrap();
    theirs.clear_record("game", TIME).unwrap();
    for name in [b"Bob", b"Zed"] {
        theirs.set_setting("game", NAME, name).unwrap();
    }
    let mut other_tab = small_store();
    other_tab.merge(ours.sealed()).unwrap();
    ours.import(theirs.sealed()).unwrap();
    other_tab.merge(ours.sealed()).unwrap();
    for store in [ours, other_tab] {
        assert_eq!(records(&store), [Some(100), Some(3)]);
        assert_eq!(store.setting("game", NAME), Some(&b"Ann"[..]));
    }
}

#[test]
fn later_setting_wins_either_way_round() {
    let (mut first, mut second) = (small_store(), small_store());
    first.set_setting("game", NAME, b"Zed").unwrap();
    second.merge(first.sealed()).unwrap();
    second.set_setting("game", NAME, b"Amy").unwrap();
    second.merge(first.sealed()).unwrap();
    first.merge(second.sealed()).unwrap();
    assert_eq!(first.setting("game", NAME), Some(&b"Amy"[..]));
    assert_eq!(first.sealed(), second.sealed());
}

#[test]
fn entry_of_an_unknown_app_and_rule_is_kept() {
    let entry = b"\x03new\x07\0\0\0\x63\x02\0\0\0\x02\0hi";
    let mut save = [&b"PLMT\x01\0"[..], entry, &[0; 4]].concat();
    format::seal(&mut save);
    let mut store = small_store();
    store.merge(&save).unwrap();
    store.submit("game", TIME, 1).unwrap();
    assert!(
        store
            .sealed()
            .windows(entry.len())
            .any(|bytes| bytes == entry)
    );
}

#[test]
fn any_damaged_byte_or_cut_is_noticed_and_changes_nothing() {
    let good = store_with(1, 2).sealed().to_vec();
    let mut store = small_store();
    for at in 0..good.len() {
        assert_eq!(store.merge(&good[..at]), Err(SaveError::Damaged));
        for flip in 1..=255 {
            let mut bad = good.clone();
            bad[at] ^= flip;
            assert!(matches!(
                store.merge(&bad),
                Err(SaveError::Damaged | SaveError::Foreign)
            ));
        }
    }
    assert_eq!(store.sealed(), small_store().sealed());
}

#[test]
fn newer_format_is_told_from_damage() {
    let body = b"PLMT\x04\0anything at all";
    let save = [&body[..], &crate::CRC.checksum(body).to_le_bytes()].concat();
    assert_eq!(small_store().merge(&save), Err(SaveError::Newer(4)));
}

#[test]
fn full_store_refuses_a_change_and_keeps_the_old_value() {
    let mut store = store_with(1, 2);
    store.set_setting("game", NAME, b"short").unwrap();
    assert_eq!(
        store.set_setting("game", NAME, &[0; 4500]),
        Err(SaveError::Full)
    );
    assert_eq!(store.setting("game", NAME), Some(&b"short"[..]));
    assert_eq!(format::check(store.sealed()), Ok(()));
}

/// Sets 1,000-byte settings from this slot on, then smaller ones, until nothing more fits.
fn fill(store: &mut Store, first_slot: u32) {
    let mut slots = (first_slot..).map(Setting);
    for size in [1000, 50, 1] {
        let value = vec![7; size];
        while store
            .set_setting("fill", slots.next().unwrap(), &value)
            .is_ok()
        {}
    }
}

#[test]
fn full_room_holds_60_kib() {
    let mut store = store_in(SAVE_ROOM);
    store
        .set_setting("game", NAME, &[1; 60 * 1024 - 26])
        .unwrap();
    assert_eq!(store.sealed().len(), SAVE_CAPACITY);
    assert_eq!(store.submit("game", TIME, 1), Err(SaveError::Full));
}

#[test]
fn clearing_in_a_full_save_is_no_error() {
    let mut store = store_in(SAVE_ROOM);
    fill(&mut store, 0);
    assert_eq!(store.clear_record("game", TIME), Ok(()));
    assert_eq!(store.clear_leaderboard("game", Leaderboard(9)), Ok(()));
}

#[test]
fn two_full_windows_agree_and_a_result_that_needs_no_room_stays() {
    let (mut ours, mut stored) = (store_in(SAVE_ROOM), store_in(SAVE_ROOM));
    for (store, first_slot) in [(&mut ours, 0), (&mut stored, 5000)] {
        store.submit("game", SCORE, 1).unwrap();
        fill(store, first_slot);
    }
    assert_eq!(ours.submit("game", SCORE, 2), Ok(true));
    assert_eq!(ours.merge(stored.sealed()), Err(SaveError::Full));
    assert_eq!(ours.give_way_to(stored.sealed()), Ok(()));
    assert!(ours.adds_to(Some(stored.sealed())));
    assert_eq!(stored.merge(ours.sealed()), Ok(()));
    assert_eq!(stored.record("game", SCORE), Some(2));
    assert!(!ours.adds_to(Some(stored.sealed())));
}

const GAME: KeptState = KeptState(9);

#[test]
fn of_two_windows_that_go_on_from_one_kept_state_the_first_to_store_has_it() {
    let (mut first, mut second) = (small_store(), small_store());
    let ours = first.keep("game", GAME, None, b"paused", 1).ok();
    second.merge(first.sealed()).unwrap();
    let ticket = second.kept("game", GAME).map(|it| it.ticket);
    let early = first.keep("game", GAME, ours, b"playing", 1).unwrap();
    let late = second.keep("game", GAME, ticket, b"playing", 2).unwrap();
    second.merge(first.sealed()).unwrap();
    first.merge(second.sealed()).unwrap();
    assert!(late.is_resumed() && !early.is_resumed());
    assert!(second.is_taken("game", GAME, late) && !first.is_taken("game", GAME, early));
}

#[test]
fn ended_activity_is_taken_but_one_that_another_window_never_saw_is_not() {
    let (mut ours, mut theirs) = (small_store(), small_store());
    let unseen = ours.keep("game", GAME, None, b"a", 1).unwrap();
    let ended = theirs.keep("game", GAME, None, b"b", 2).unwrap();
    theirs.drop_kept("game", GAME, ended);
    ours.merge(theirs.sealed()).unwrap();
    assert!(ours.is_taken("game", GAME, ended) && !ours.is_taken("game", GAME, unseen));
    assert_eq!(ours.kept("game", GAME), None);
}

#[test]
fn import_leaves_a_kept_state_behind() {
    let (mut ours, mut theirs) = (small_store(), small_store());
    theirs.keep("game", GAME, None, b"paused", 1).unwrap();
    ours.import(theirs.sealed()).unwrap();
    assert_eq!(ours.kept("game", GAME), None);
}

proptest! {
    /// A step sets a setting of some size, or stores the changes as the board does.
    #[test]
    fn log_agrees_with_a_map_and_with_its_patches_whenever_it_is_compacted(
        steps in prop::collection::vec((0..12_u32, 1..120_usize, any::<u8>()), 0..200),
    ) {
        let (mut store, mut patched, mut map) = (store_in(900), store_in(900), BTreeMap::new());
        for (slot, size, byte) in steps {
            if store.set_setting("game", Setting(slot), &vec![byte; size]).is_ok() {
                map.insert(slot, vec![byte; size]);
            }
            let mut copy = store_in(900);
            copy.merge(store.bytes()).unwrap();
            if byte % 4 == 0 {
                match store.take_changes(&mut [0; 300]) {
                    Some(patch) => patched.merge(patch).unwrap(),
                    None => patched.load(&mut |room| {
                        room[..store.bytes().len()].copy_from_slice(store.bytes());
                        store.bytes().len()
                    }).unwrap(),
                }
                prop_assert!(!store.adds_to(Some(patched.sealed())));
            }
            for (&slot, value) in &map {
                prop_assert_eq!(store.setting("game", Setting(slot)), Some(&value[..]));
                prop_assert_eq!(copy.setting("game", Setting(slot)), Some(&value[..]));
            }
        }
    }
}
