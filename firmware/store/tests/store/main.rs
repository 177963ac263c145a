//! The store through its public API: merging records, reading released formats, and recovery.

mod damage;
mod records;
mod released;
mod three_devices;

use palmetto_store::{DatabaseId, SHARED_SAVE_ROOM, Store};

const APP: &str = "todo";
const ITEMS: DatabaseId = DatabaseId::new(0);

fn device(entropy: u64) -> Store<'static> {
    let mut store = Store::new(vec![0; SHARED_SAVE_ROOM]);
    store.set_entropy(entropy);
    store
}

fn opened(save: &[u8], entropy: u64) -> Store<'static> {
    let mut store = device(entropy);
    store.merge(save).unwrap();
    store
}

/// The records as text, in alphabetical order.
fn items(store: &Store) -> Vec<String> {
    let records = store.iter(APP, ITEMS);
    let mut items =
        Vec::from_iter(records.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned()));
    items.sort();
    items
}
