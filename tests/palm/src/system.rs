//! The state of the stand-in, and what a test can do to it.

use std::collections::VecDeque;

use crate::{
    Database, Model,
    memory::{Heap, Memory},
    storage::Storage,
};

/// The screen's width and height.
pub const SIDE: usize = 160;

/// An entry in the event queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// `penDownEvent`, at x and y.
    PenDown(i16, i16),
    /// `penUpEvent`.
    PenUp(i16, i16),
    /// `penMoveEvent`.
    PenMove(i16, i16),
    /// `keyDownEvent`, with its character, key code and modifiers.
    Key(u16, u16, u16),
    /// `keyUpEvent`, with its character, key code and modifiers.
    KeyUp(u16, u16, u16),
    /// `keyHoldEvent`, with its character, key code and modifiers.
    KeyHold(u16, u16, u16),
    /// `winEnterEvent`.
    WindowEnter,
    /// `appStopEvent`.
    Stop,
    /// `frmUpdateEvent`.
    FormUpdate,
}

/// What the speaker was told to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tone {
    /// The system's tick count when the tone began.
    pub start: u64,
    /// The pitch, or 0 for silence.
    pub hertz: u32,
    /// The tone's length.
    pub millis: u16,
    /// The volume, from 0 to 64.
    pub amplitude: u16,
}

/// Palm OS, as far as an application can tell.
pub struct System {
    /// Which Palm this is.
    pub model: Model,
    /// The feature `sysFtrNumProcessorID`, which the oldest Palms lack.
    pub processor: Option<u32>,
    /// The free bytes of the dynamic heap.
    pub free_memory: u32,
    /// The size of the storage heap in bytes, of which [`storage_used`](Self::storage_used) are taken.
    pub storage_size: usize,
    /// What `SysTicksPerSecond` gives.
    pub ticks_per_second: u16,
    /// Ticks since the start. An application sees the low 32 bits.
    pub now: u64,
    /// What `TimGetSeconds` gives.
    pub date: u32,
    /// The preference `prefGameSoundVolume`.
    pub game_volume: u16,
    /// What `KeyCurrentState` gives.
    pub key_state: u32,
    /// What `EvtGetPen` gives: where the pen is, if it is down.
    pub pen: Option<(i16, i16)>,
    /// The device is reset when this many more traps have been called.
    pub traps_until_reset: Option<u32>,

    /// The screen's pixels row by row, from 0 for white to 3 for black.
    pub screen: Vec<u8>,
    /// How many pixels the application has drawn.
    pub pixels_drawn: usize,
    /// How many times the application has been woken with no event, after a wait of some length.
    pub timeouts: u32,
    /// The traps that the application has called.
    pub traps: Vec<u16>,
    /// The messages of the alerts that the application has shown.
    pub alerts: Vec<String>,
    /// The tones that the application has played.
    pub tones: Vec<Tone>,

    /// The screen's bits a pixel.
    pub(crate) depth: u32,
    pub(crate) memory: Memory,
    pub(crate) storage: Storage,
    pub(crate) launch_code: u16,
    pub(crate) events: VecDeque<Event>,
    pub(crate) events_asked: u64,
    /// How far the test has let time go, and when the application's present wait ends.
    pub(crate) horizon: u64,
    pub(crate) wake_at: Option<u64>,
    /// What `SysAppStartup` gave.
    pub(crate) app_info: Option<u32>,
    /// The handles of the resources that the application has asked for and not released.
    pub(crate) resources_held: Vec<u32>,
    /// The address of the application's form, and whether that is the active form.
    pub(crate) form: Option<(u32, bool)>,
}

impl System {
    pub(crate) fn new(model: Model) -> Self {
        const ARM_925T: u32 = 0x0018_0000;
        Self {
            model,
            processor: Some(ARM_925T),
            free_memory: 600 << 10,
            storage_size: 16 << 20,
            ticks_per_second: 100,
            now: 0,
            date: 0xBD00_0000,
            game_volume: 64,
            key_state: 0,
            pen: None,
            traps_until_reset: None,
            screen: vec![0; SIDE * SIDE],
            pixels_drawn: 0,
            timeouts: 0,
            traps: Vec::new(),
            alerts: Vec::new(),
            tones: Vec::new(),
            depth: model.depth,
            memory: Memory::new(),
            storage: Storage::default(),
            launch_code: 0,
            events: VecDeque::new(),
            events_asked: 0,
            horizon: 0,
            wake_at: None,
            app_info: None,
            resources_held: Vec::new(),
            form: None,
        }
    }

    /// The application's database, and then those that it has made.
    pub fn databases(&self) -> &[Database] {
        &self.storage.databases
    }

    /// The bytes of the storage heap that its chunks and the databases' headers take.
    pub fn storage_used(&self) -> usize {
        let chunks = self.memory.chunks().map(|it| it.1);
        let sizes = chunks
            .filter(|it| it.heap == Heap::Storage)
            .map(|it| it.size as usize);
        sizes.sum::<usize>() + Database::HEADER_SIZE * self.storage.databases.len()
    }

    /// Whether this many more bytes fit in the storage heap.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.storage_used() + bytes <= self.storage_size
    }

    /// One of the application's resources.
    pub fn resource(&mut self, kind: &[u8; 4], id: u16) -> Option<Vec<u8>> {
        let handle = self.storage.resource(*kind, id)?;
        Some(self.memory.contents(handle).to_vec())
    }

    /// The records of the databases that the application has made, with those of a spare database last.
    /// The placeholder of one byte, which the host leaves where a save has been, is left out.
    pub fn records(&mut self) -> Vec<Vec<u8>> {
        let mut databases = Vec::from_iter(&self.storage.databases);
        databases.sort_by_key(|it| it.name.contains('+'));
        let handles = databases.into_iter().flat_map(|it| &it.records);
        handles
            .map(|&it| self.memory.contents(it).to_vec())
            .filter(|record| record.len() > 1)
            .collect()
    }

    /// Replaces the first record that the application has made, as restoring a backup would.
    pub fn replace_record(&mut self, bytes: &[u8]) {
        let new = self.memory.store(bytes);
        self.memory.free(std::mem::replace(
            &mut self.storage.databases[1].records[0],
            new,
        ));
    }

    /// Adds a database of the application's with one record, as restoring a backup would.
    pub fn add_database(&mut self, name: &str, record: &[u8]) {
        self.storage.databases.push(Database {
            name: name.into(),
            kind: *b"Save",
            attributes: 0,
            records: vec![self.memory.store(record)],
            ..self.storage.databases[0]
        });
    }

    /// One of the system's features.
    pub(crate) fn feature(&self, number: u16) -> Option<u32> {
        match number {
            2 => self.processor,
            21 => self.model.id.map(u32::from_be_bytes),
            27 => self.model.has_rocker.then_some(1),
            _ => None,
        }
    }

    pub(crate) fn is_arm(&self) -> bool {
        self.processor.is_some_and(|it| it & 0x00F0_0000 != 0)
    }

    pub(crate) fn assert_nothing_is_held(&self) {
        for (handle, chunk) in self.memory.chunks() {
            assert_eq!(chunk.locks, 0, "a chunk is left locked");
            assert!(
                chunk.heap == Heap::System || self.storage.owns(handle),
                "{chunk:?} has leaked"
            );
        }
        assert!(
            self.storage.databases.iter().all(|it| !it.is_open),
            "a database is left open"
        );
        assert_eq!(self.resources_held, [], "resources were not released");
        assert_eq!(self.depth, self.model.depth, "the depth was not restored");
        assert_eq!(self.form, None, "a form was not deleted");
        assert_eq!(self.app_info, None, "SysAppExit was not called");
        let ends = |tone: &Tone| {
            tone.start + u64::from(tone.millis) * u64::from(self.ticks_per_second) / 1000
        };
        assert!(
            self.tones.last().is_none_or(|it| ends(it) <= self.now),
            "a tone is left playing"
        );
    }

    /// A soft reset: only what is in a database stays.
    pub(crate) fn reset(&mut self) {
        if self.model.has_nvfs {
            self.storage.databases.retain(|it| !it.is_dirty);
        }
        for handle in Vec::from_iter(self.memory.chunks().map(|it| it.0)) {
            while self.memory.chunk(handle).locks > 0 {
                self.memory.unlock(handle);
            }
            if !self.storage.owns(handle) {
                self.memory.free(handle);
            }
        }
        self.storage
            .databases
            .iter_mut()
            .for_each(|it| it.is_open = false);
        let (memory, storage) = (
            std::mem::replace(&mut self.memory, Memory::new()),
            std::mem::take(&mut self.storage),
        );
        *self = Self {
            memory,
            storage,
            ..Self::new(self.model)
        };
    }
}
