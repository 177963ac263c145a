//! Records that two devices change, merged as windows are and by import.

use palmetto_store::{Merged, RecordId, Store};

use crate::{APP, ITEMS, device, items, opened};

/// Two devices that both have the record "Milk".
fn pair() -> (Store<'static>, Store<'static>, RecordId) {
    let mut home = device(1);
    let id = home.add(APP, ITEMS, b"Milk", 0).unwrap();
    let away = opened(home.bytes(), 2);
    (home, away, id)
}

fn import(into: &mut Store, save: &[u8]) -> String {
    let merged = into.import(save, &[APP]).unwrap();
    let after = into.bytes().to_vec();
    assert_eq!(into.import(save, &[APP]), Ok(Merged::default()));
    assert_eq!(into.bytes(), after, "importing twice changes nothing more");
    merged.to_string()
}

#[test]
fn edits_on_one_side_arrive_by_import_and_an_older_backup_undoes_none() {
    let (mut home, mut away, id) = pair();
    let backup = home.bytes().to_vec();
    for text in ["Milk!", "Oat milk"] {
        away.set(APP, ITEMS, id, text.as_bytes()).unwrap();
    }
    away.add(APP, ITEMS, b"Eggs", 0).unwrap();
    assert_eq!(
        import(&mut home, away.bytes()),
        "1 added, 1 changed, 0 brought back."
    );
    assert_eq!(import(&mut home, &backup), "Nothing in it was new.");
    assert_eq!(items(&home), ["Eggs", "Oat milk"]);
}

#[test]
fn record_that_both_sides_changed_becomes_two_whoever_merges_first() {
    let (mut home, mut away, id) = pair();
    home.set(APP, ITEMS, id, b"Oat milk").unwrap();
    away.set(APP, ITEMS, id, b"Soy milk").unwrap();
    let from_home = home.bytes().to_vec();
    assert!(import(&mut home, away.bytes()).contains("1 record changed in both places"));
    assert_eq!(away.merge(&from_home).unwrap().conflicts, 1);
    assert_eq!(home.merge(away.bytes()), Ok(Merged::default()));
    assert_eq!(items(&home), ["Oat milk", "Soy milk"]);
    assert!(home.iter(APP, ITEMS).eq(away.iter(APP, ITEMS)));
}

#[test]
fn one_change_made_on_both_sides_is_no_conflict() {
    let (mut home, mut away, id) = pair();
    for store in [&mut home, &mut away] {
        store.set(APP, ITEMS, id, b"Done").unwrap();
    }
    let merged = home.merge(away.bytes()).unwrap();
    assert_eq!((merged.added, merged.changed, merged.conflicts), (0, 0, 0));
    assert_eq!(items(&home), ["Done"]);
}

#[test]
fn edit_outlasts_a_deletion_that_had_not_seen_it() {
    let (mut home, mut away, id) = pair();
    home.delete(APP, ITEMS, id);
    away.set(APP, ITEMS, id, b"Oat milk").unwrap();
    away.merge(home.bytes()).unwrap();
    home.merge(away.bytes()).unwrap();
    assert_eq!([items(&home), items(&away)], [["Oat milk"]; 2]);
}

#[test]
fn import_takes_nothing_away_and_brings_back_what_was_deleted_in_every_window() {
    let (mut home, mut away, id) = pair();
    let backup = home.bytes().to_vec();
    away.delete(APP, ITEMS, id);
    assert_eq!(import(&mut home, away.bytes()), "Nothing in it was new.");
    assert_eq!(items(&home), ["Milk"]);

    let mut window = opened(away.bytes(), 3);
    assert_eq!(
        import(&mut away, &backup),
        "0 added, 0 changed, 1 brought back."
    );
    window.merge(away.bytes()).unwrap();
    assert_eq!(items(&window), ["Milk"]);
}

#[test]
fn import_leaves_out_other_programs_data() {
    let (home, mut games) = (pair().0, device(3));
    assert_eq!(games.import(home.bytes(), &["darts"]).unwrap().left_out, 1);
    assert_eq!(games.size_of(APP), 0);
}
