use super::*;

const TIME: Record = Record::lowest(1);
const SCORE: Record = Record::highest(2);
const NAME: Setting = Setting(3);

impl Store {
    /// What a host would get.
    pub(super) fn sealed(&mut self) -> &[u8] {
        self.seal();
        self.bytes()
    }
}

fn store_with(time: u32, score: u32) -> Store {
    let mut store = Store::new();
    store.submit("game", TIME, time);
    store.submit("game", SCORE, score);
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
        assert_eq!(store.submit("game", record, value), beaten);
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
    cleared.clear("game", TIME);
    cleared.merge(stale.sealed()).unwrap();
    assert_eq!(records(&cleared), [None, Some(5)]);

    assert!(cleared.submit("game", TIME, 900));
    stale.merge(cleared.sealed()).unwrap();
    assert_eq!(records(&stale), [Some(900), Some(5)]);
}

#[test]
fn import_takes_nothing_away_and_undoes_a_clearing() {
    let (mut ours, mut theirs) = (store_with(100, 5), store_with(200, 3));
    ours.clear("game", SCORE);
    ours.set_setting("game", NAME, b"Ann");
    theirs.clear("game", TIME);
    for name in [b"Bob", b"Zed"] {
        theirs.set_setting("game", NAME, name);
    }
    let mut other_tab = Store::new();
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
    let (mut first, mut second) = (Store::new(), Store::new());
    first.set_setting("game", NAME, b"Zed");
    second.merge(first.sealed()).unwrap();
    second.set_setting("game", NAME, b"Amy");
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
    let mut store = Store::new();
    store.merge(&save).unwrap();
    store.submit("game", TIME, 1);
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
    let mut store = Store::new();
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
    assert_eq!(store.sealed(), Store::new().sealed());
}

#[test]
fn newer_format_is_told_from_damage() {
    let mut save = *b"PLMT\x02\0anything at all....";
    format::seal(&mut save);
    assert_eq!(Store::new().merge(&save), Err(SaveError::Newer(2)));
}

#[test]
fn full_store_refuses_a_change_and_keeps_the_old_value() {
    let mut store = store_with(1, 2);
    store.set_setting("game", NAME, b"short");
    store.set_setting("game", NAME, &[0; SAVE_CAPACITY]);
    assert!(store.overflowed);
    assert_eq!(store.setting("game", NAME), Some(&b"short"[..]));
    assert_eq!(format::check(store.sealed()), Ok(()));
}
