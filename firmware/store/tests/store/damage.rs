//! Recovering the whole entries of a damaged save.

use palmetto_store::{SaveError, Store};

use crate::{APP, ITEMS, device, items, opened, released::format_2};

const COUNT: u32 = 12;

fn list() -> Store<'static> {
    let mut store = device(1);
    for number in 0..COUNT {
        let id = store.add(APP, ITEMS, b"Draft", 0).unwrap();
        store
            .set(APP, ITEMS, id, format!("Item {number}").as_bytes())
            .unwrap();
    }
    store.compact();
    store
}

fn each_flip(save: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..8 * save.len()).map(|bit| {
        let mut damaged = save.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        damaged
    })
}

fn recovered(damaged: &[u8]) -> Store<'static> {
    let mut store = Store::new(vec![0; 8000]);
    assert!(store.recover(damaged, &[APP]).unwrap().was_damaged);
    store
}

#[test]
fn flipped_bit_costs_at_most_its_own_entry_and_nothing_that_a_window_still_has() {
    let whole = list();
    let all = items(&whole);
    for damaged in each_flip(whole.bytes()) {
        let store = recovered(&damaged);
        let left = items(&store);
        assert!(left.len() + 1 >= all.len() && left.iter().all(|it| all.contains(it)));

        let mut window = Store::new(vec![0; 8000]);
        window.merge(whole.bytes()).unwrap();
        window.recover(&damaged, &[APP]).unwrap();
        window.merge(store.bytes()).unwrap();
        assert_eq!(items(&window), all);

        let mut board = Store::new(vec![0; 8000]);
        let read = &mut |room: &mut [u8]| {
            room[..damaged.len()].copy_from_slice(&damaged);
            damaged.len()
        };
        assert_eq!(board.load(read, &[APP]), Err(SaveError::Damaged));
        assert_eq!(items(&board), left);
    }
}

#[test]
fn flipped_bit_in_format_2_spares_the_other_entries() {
    let texts = Vec::from_iter((0..COUNT).map(|number| format!("Item {number}")));
    let save = format_2(
        (0..)
            .zip(&texts)
            .map(|(id, text)| (id * 0x1_0101 + 0x700, 0x80, 1, text.as_str())),
    );
    for damaged in each_flip(&save) {
        let left = items(&recovered(&damaged));
        assert!(
            texts.iter().filter(|text| !left.contains(text)).count() <= 1,
            "{left:?}"
        );
    }
}

#[test]
fn save_that_is_cut_short_or_has_lost_its_start_gives_what_is_left() {
    let save = list().bytes().to_vec();
    let (start, end) = save.split_at(save.len() / 2);
    let count = |part| items(&recovered(part)).len() as u32;
    assert!(count(start) + count(end) >= COUNT - 1);
    assert_eq!(
        device(2).recover(b"A shopping list", &[APP]),
        Err(SaveError::Foreign)
    );
}

#[test]
fn damaged_file_imports_once() {
    let (mut home, mut away) = (list(), opened(list().bytes(), 2));
    let id = home.iter(APP, ITEMS).next().unwrap().0;
    away.set(APP, ITEMS, id, b"Theirs").unwrap();
    for _ in 0..3 {
        home.add(APP, ITEMS, b"More", 0).unwrap();
    }
    home.set(APP, ITEMS, id, b"Ours").unwrap();
    for _ in 0..2 {
        let cut = &away.bytes()[..away.bytes().len() - 1];
        assert!(home.import(cut, &[APP]).unwrap().was_damaged);
        assert_eq!(items(&home).len() as u32, COUNT + 4);
    }
}
