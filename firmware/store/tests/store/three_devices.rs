//! Three devices add, edit, delete, fill up, crash and exchange saves, in an order that a seed chooses.
//!
//! Every write has a text of its own, so the test can follow each to the end. A write is accepted once the
//! device has stored it.

use std::collections::BTreeSet;

use oorandom::Rand32;
use palmetto_store::{RecordId, SaveError, Store};

use crate::{APP, ITEMS, items, opened};

const STEPS: usize = 80;
/// Filling up takes about ten of these.
const LARGE: usize = 6000;

#[derive(Clone, Copy, PartialEq)]
enum Exchange {
    Merge,
    Import,
    Either,
}

struct Device {
    store: Store<'static>,
    stored: Vec<u8>,
    /// The texts that have been written since the device last stored, and those that its user has removed.
    written: Vec<String>,
    removed: Vec<String>,
}

struct World {
    random: Rand32,
    devices: [Device; 3],
    /// Every save that has been stored. Any of them may turn up later.
    saves: Vec<Vec<u8>>,
    writes: u32,
    accepted: BTreeSet<String>,
    /// The texts that a user has replaced or deleted, while seeing them.
    removed: BTreeSet<String>,
}

impl World {
    fn new(seed: u64) -> Self {
        let device = |entropy| {
            let store = crate::device(entropy);
            Device {
                stored: store.bytes().to_vec(),
                store,
                written: Vec::new(),
                removed: Vec::new(),
            }
        };
        Self {
            random: Rand32::new(seed),
            devices: [1, 2, 3].map(device),
            saves: Vec::new(),
            writes: 0,
            accepted: BTreeSet::new(),
            removed: BTreeSet::new(),
        }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.random.rand_range(0..count as u32) as usize
    }

    /// Changes a record, or adds one. Returns whether there was room.
    fn write(&mut self, at: usize, old: Option<(RecordId, String)>, length: usize) -> bool {
        self.writes += 1;
        let (text, device) = (format!("{:<length$}", self.writes), &mut self.devices[at]);
        let outcome = match &old {
            Some((id, _)) => device
                .store
                .set(APP, ITEMS, *id, text.as_bytes())
                .map(|_| ()),
            // With a salt that never differs, only the bytes keep ids apart.
            None => device.store.add(APP, ITEMS, text.as_bytes(), 0).map(|_| ()),
        };
        if outcome == Err(SaveError::Full) {
            return false;
        }
        device.written.push(text.trim_end().into());
        device.removed.extend(old.map(|(_, text)| text));
        true
    }

    /// One of a device's first few records, so that devices often choose the same.
    fn record(&mut self, at: usize) -> Option<(RecordId, String)> {
        let index = self.pick(4);
        let (id, bytes) = self.devices[at]
            .store
            .iter(APP, ITEMS)
            .take(index + 1)
            .last()?;
        Some((id, String::from_utf8_lossy(bytes).trim_end().into()))
    }

    fn store(&mut self, at: usize) {
        let is_compacted = self.pick(2) == 0;
        let device = &mut self.devices[at];
        if is_compacted {
            device.store.compact();
        }
        device.stored = device.store.bytes().to_vec();
        self.saves.push(device.stored.clone());
        self.accepted.extend(device.written.drain(..));
        self.removed.extend(device.removed.drain(..));
    }

    fn take(&mut self, at: usize, save: &[u8], is_import: bool) {
        let store = &mut self.devices[at].store;
        if is_import {
            store.import(save, &[APP]).unwrap();
            let once = items(store);
            store.import(save, &[APP]).unwrap();
            assert!(items(store) == once, "a second import changed something");
        } else {
            store.merge(save).unwrap();
            assert!(!store.gains_from(save, &[APP]));
        }
    }

    fn step(&mut self, exchange: Exchange) {
        let at = self.pick(3);
        match self.pick(40) {
            0..5 => _ = self.write(at, None, 0),
            5..15 => {
                let old = self.record(at);
                self.write(at, old, 0);
            }
            15..19 => {
                if let Some((id, text)) = self.record(at) {
                    self.devices[at].store.delete(APP, ITEMS, id);
                    self.devices[at].removed.push(text);
                }
            }
            19 if self.pick(3) == 0 => {
                for length in [LARGE, 500, 50] {
                    while self.write(at, None, length) {}
                }
            }
            19..22 => {
                let (entropy, device) = (self.random.rand_u32(), &mut self.devices[at]);
                device.store = opened(&device.stored, entropy.into());
                device.written.clear();
                device.removed.clear();
            }
            22..30 => self.store(at),
            kind => {
                let from = self.pick(3);
                self.store(from);
                let index = if kind < 32 {
                    self.pick(self.saves.len())
                } else {
                    self.saves.len() - 1
                };
                let is_import = exchange == Exchange::Import
                    || exchange == Exchange::Either && self.pick(2) == 0;
                self.take(at, &self.saves[index].clone(), is_import);
            }
        }
    }

    /// Passes saves round until every device has heard from every other.
    fn settle(&mut self, is_import: bool) {
        for (from, to) in [(0, 1), (1, 2), (2, 0)].into_iter().cycle().take(9) {
            self.store(from);
            self.take(to, &self.devices[from].stored.clone(), is_import);
        }
    }
}

fn check(exchange: Exchange) {
    for seed in 0..150 {
        let mut world = World::new(seed);
        (0..STEPS).for_each(|_| world.step(exchange));
        world.settle(exchange == Exchange::Import);

        let [first, others @ ..] = &world.devices;
        for other in others {
            let records = other.store.iter(APP, ITEMS);
            assert!(
                records.eq(first.store.iter(APP, ITEMS)),
                "seed {seed}: the copies differ"
            );
        }
        let left = Vec::from_iter(
            items(&first.store)
                .iter()
                .map(|text| text.trim_end().to_owned()),
        );
        let due = Vec::from_iter(world.accepted.difference(&world.removed).cloned());
        assert!(
            due.iter().all(|text| left.contains(text)),
            "seed {seed}: {left:?} lacks some of {due:?}"
        );
        if exchange == Exchange::Merge {
            // Only an import brings anything back.
            assert_eq!(
                left.len(),
                due.len(),
                "seed {seed}: {left:?} has more than {due:?}"
            );
        }
    }
}

#[test]
fn windows_end_up_alike_with_just_the_edits_that_nobody_replaced_or_deleted() {
    check(Exchange::Merge);
}

#[test]
fn devices_that_import_end_up_alike_and_lose_no_edit() {
    check(Exchange::Import);
}

#[test]
fn merges_and_imports_together_lose_no_edit() {
    check(Exchange::Either);
}
