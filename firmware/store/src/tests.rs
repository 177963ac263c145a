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
    cleared.merge(stale.sealed()).unwrap();
    cleared.clear_record("game", TIME);
    cleared.merge(stale.sealed()).unwrap();
    assert_eq!(records(&cleared), [None, Some(5)]);

    assert_eq!(cleared.submit("game", TIME, 900), Ok(true));
    stale.merge(cleared.sealed()).unwrap();
    assert_eq!(records(&stale), [Some(900), Some(5)]);
}

#[test]
fn import_takes_nothing_away_and_undoes_a_clearing() {
    let (mut ours, mut theirs) = (store_with(100, 5), store_with(200, 3));
    ours.clear_record("game", SCORE);
    ours.set_setting("game", NAME, b"Ann").unwrap();
    theirs.clear_record("game", TIME);
    for name in [b"Bob", b"Zed"] {
        theirs.set_setting("game", NAME, name).unwrap();
    }
    let mut other_tab = small_store();
    other_tab.merge(ours.sealed()).unwrap();
    ours.import(theirs.sealed(), &["game"]).unwrap();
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
    assert!(first.is_same_as(second.sealed()));
}

#[test]
fn entry_of_an_unknown_app_and_rule_is_kept() {
    let mut theirs = small_store();
    theirs
        .change(Key::new("new", 7), Rule(0x23), b"hi")
        .unwrap();
    let entry = theirs.sealed()[6..][..ENTRY_OVERHEAD + 2].to_vec();
    let mut store = store_with(1, 2);
    store.merge(theirs.sealed()).unwrap();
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
    assert_eq!(check(store.sealed()), Ok(()));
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
        .set_setting("game", NAME, &[1; 60 * 1024 - 10 - ENTRY_OVERHEAD])
        .unwrap();
    assert_eq!(store.sealed().len(), SAVE_CAPACITY);
    assert_eq!(store.submit("game", TIME, 1), Err(SaveError::Full));
}

#[test]
fn two_full_windows_keep_all_that_each_has_and_can_then_only_shrink() {
    let (mut ours, mut theirs) = (store_in(SHARED_SAVE_ROOM), store_in(SHARED_SAVE_ROOM));
    fill(&mut ours, 0);
    fill(&mut theirs, 5000);
    let count = ours.settings("fill").count() + theirs.settings("fill").count();
    ours.merge(theirs.sealed()).unwrap();
    assert_eq!(ours.settings("fill").count(), count);
    assert_eq!(ours.set_setting("fill", Setting(0), &[8; 1000]), Ok(()));
    assert_eq!(
        ours.set_setting("fill", Setting(0), &[8; 1001]),
        Err(SaveError::Full)
    );
}

#[test]
fn merge_that_does_not_fit_the_room_changes_nothing() {
    let (mut ours, mut theirs) = (small_store(), small_store());
    fill(&mut ours, 0);
    fill(&mut theirs, 5000);
    let before = ours.sealed().to_vec();
    assert_eq!(ours.merge(theirs.sealed()), Err(SaveError::Full));
    assert_eq!(
        ours.import(theirs.sealed(), &["fill"]),
        Err(SaveError::Full)
    );
    assert_eq!(ours.sealed(), before);
}

#[test]
fn setting_that_both_sides_changed_is_agreed_on_by_windows_and_stays_ours_in_an_import() {
    let changed = || {
        [b"Ann", b"Bob"].map(|name| {
            let mut store = small_store();
            store.set_setting("game", NAME, name).unwrap();
            store
        })
    };
    let [mut one, mut other] = changed();
    let first = one.sealed().to_vec();
    one.merge(other.sealed()).unwrap();
    other.merge(&first).unwrap();
    assert_eq!(one.setting("game", NAME), other.setting("game", NAME));

    for (ours, theirs, name) in [(0, 1, b"Ann"), (1, 0, b"Bob")] {
        let mut stores = changed();
        let save = stores[theirs].sealed().to_vec();
        assert_eq!(
            stores[ours].import(&save, &["game"]).unwrap().settings_kept,
            1
        );
        assert_eq!(stores[ours].setting("game", NAME), Some(&name[..]));
    }
}

#[test]
fn history_is_bounded_and_a_long_untouched_entry_still_stays_deleted() {
    let (mut store, mut window) = (small_store(), small_store());
    store.set_setting("game", NAME, b"Ann").unwrap();
    let mut sizes = vec![];
    for run in 0..200 {
        store.set_entropy(run.into());
        store.submit("game", SCORE, run).unwrap();
        window.merge(store.sealed()).unwrap();
        assert!(window.is_same_as(store.sealed()));
        sizes.push(store.sealed().len());
    }
    assert_eq!(sizes[50], sizes[199]);
    store.remove_setting("game", NAME);
    store.merge(window.sealed()).unwrap();
    assert_eq!(store.setting("game", NAME), None);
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
    ours.import(theirs.sealed(), &["game"]).unwrap();
    assert_eq!(ours.kept("game", GAME), None);
}

proptest! {
    /// A step sets or removes a setting, and may then store the changes as the board does.
    #[test]
    fn log_agrees_with_a_map_and_with_its_patches_whenever_it_is_compacted(
        steps in prop::collection::vec((0..12_u32, 1..120_usize, any::<u8>()), 0..200),
    ) {
        let (mut store, mut patched, mut map) = (store_in(900), store_in(900), BTreeMap::new());
        for (slot, size, byte) in steps {
            if byte % 3 == 0 {
                store.remove_setting("game", Setting(slot));
                map.remove(&slot);
            } else if store.set_setting("game", Setting(slot), &vec![byte; size]).is_ok() {
                map.insert(slot, vec![byte; size]);
            }
            let mut copy = store_in(900);
            copy.merge(store.bytes()).unwrap();
            if byte % 4 == 0 {
                match store.take_changes(&mut [0; 300]) {
                    Some(patch) => patched.load_changes(patch).unwrap(),
                    None => patched.load(&mut |room| {
                        room[..store.bytes().len()].copy_from_slice(store.bytes());
                        store.bytes().len()
                    }, &[]).unwrap(),
                }
                prop_assert!(patched.settings("game").eq(store.settings("game")));
            }
            let expected = || map.iter().map(|(&slot, value)| (Setting(slot), &value[..]));
            prop_assert!(store.settings("game").eq(expected()));
            prop_assert!(copy.settings("game").eq(expected()));
        }
    }
}
