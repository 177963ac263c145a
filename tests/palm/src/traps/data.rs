//! The Data Manager.

use super::{Arguments, OK, Outcome, word};
use crate::{Database, System, memory::Heap};

/// A database's id, and its reference while it is open, are its index plus one of these offsets.
const FIRST_ID: u32 = 0x0001_1000;
const FIRST_REFERENCE: u32 = 0x0002_2000;
const NOT_ENOUGH_SPACE: u16 = 0x0102;
const ALREADY_EXISTS: u16 = 0x0219;

impl System {
    pub(super) fn data_trap(&mut self, trap: u16, arguments: &mut Arguments) -> Option<Outcome> {
        Some(match trap {
            // SysCurAppDatabase
            0xA0AC => {
                let [card, id] = arguments.longs(self);
                self.put(card, &[0, 0]);
                self.put(id, &FIRST_ID.to_be_bytes());
                OK
            }
            // DmGet1Resource
            0xA060 => {
                let (kind, id) = (arguments.long(self).to_be_bytes(), arguments.word(self));
                let handle = self.storage.resource(kind, id);
                self.resources_held.extend(handle);
                Outcome::Pointer(handle.unwrap_or(0))
            }
            // DmReleaseResource
            0xA061 => {
                let handle = arguments.long(self);
                assert_eq!(
                    self.memory.chunk(handle).locks,
                    0,
                    "a locked resource was released"
                );
                let index = self.resources_held.iter().position(|&it| it == handle);
                self.resources_held.remove(index.expect("it was not held"));
                OK
            }
            // DmCreateDatabase
            0xA041 => self.create(arguments),
            // DmDeleteDatabase
            0xA042 => {
                let index = self.by_id(arguments);
                // The later databases get other ids, which is safe while none is open.
                assert!(self.storage.databases.iter().all(|it| !it.is_open));
                for record in self.storage.databases.remove(index).records {
                    self.memory.free(record);
                }
                OK
            }
            // DmFindDatabase
            0xA045 => {
                let name = self.name(arguments);
                let index = self.storage.databases.iter().position(|it| it.name == name);
                Outcome::Number(index.map_or(0, |index| FIRST_ID + index as u32))
            }
            // DmDatabaseInfo and DmSetDatabaseInfo
            0xA046 | 0xA047 => self.info(trap == 0xA047, arguments),
            // DmOpenDatabase
            0xA049 => {
                let index = self.by_id(arguments);
                assert_eq!(
                    arguments.word(self),
                    3,
                    "the stand-in opens only for reading and writing"
                );
                let was_open = std::mem::replace(&mut self.storage.databases[index].is_open, true);
                Outcome::Pointer(if was_open {
                    0
                } else {
                    FIRST_REFERENCE + index as u32
                })
            }
            // DmCloseDatabase
            0xA04A => {
                let database = self.open(arguments);
                (database.is_open, database.is_dirty) = (false, false);
                for record in database.records.clone() {
                    assert_eq!(
                        self.memory.chunk(record).locks,
                        0,
                        "a record is left locked"
                    );
                }
                OK
            }
            // DmNumRecords
            0xA04F => word(self.open(arguments).records.len() as u16),
            // DmAttachRecord
            0xA052 => self.attach(arguments),
            // DmNewHandle
            0xA059 => {
                self.open(arguments).is_dirty = true;
                let size = arguments.long(self);
                let fits = self.has_room_for(size as usize) && (1..=65_505).contains(&size);
                Outcome::Pointer(if fits {
                    self.memory.allocate(Heap::Storage, size)
                } else {
                    0
                })
            }
            // DmQueryRecord
            0xA05B => {
                let records = self.open(arguments).records.clone();
                Outcome::Pointer(records[usize::from(arguments.word(self))])
            }
            // DmWrite
            0xA076 => {
                let [start, offset, from, length] = arguments.longs(self);
                let handle = self.memory.handle_at(start, Heap::Storage);
                assert!(self.memory.chunk(handle).locks > 0, "it must be locked");
                let mut bytes = self.memory.read_vec(from, length);
                // If a reset is due next, only half of the bytes are written.
                if self.traps_until_reset == Some(0) {
                    bytes.truncate(bytes.len() / 2);
                }
                self.memory.contents(handle)[offset as usize..][..bytes.len()]
                    .copy_from_slice(&bytes);
                OK
            }
            _ => return None,
        })
    }

    fn create(&mut self, arguments: &mut Arguments) -> Outcome {
        let name = self.name(arguments);
        let [creator, kind] = arguments.longs(self).map(u32::to_be_bytes);
        assert_eq!(
            arguments.byte(self),
            0,
            "the stand-in makes only databases of records"
        );
        if self.storage.databases.iter().any(|it| it.name == name) {
            return word(ALREADY_EXISTS);
        }
        if !self.has_room_for(Database::HEADER_SIZE) {
            return word(NOT_ENOUGH_SPACE);
        }
        self.storage.databases.push(Database {
            name,
            kind,
            creator,
            attributes: 0,
            records: Vec::new(),
            is_open: false,
            is_dirty: false,
        });
        OK
    }

    fn info(&mut self, sets: bool, arguments: &mut Arguments) -> Outcome {
        let index = self.by_id(arguments);
        let [name, attributes, others @ .., creator] = arguments.longs::<11>(self);
        assert!(
            name == 0 && others == [0; 8] && !(sets && creator != 0),
            "the stand-in lacks that field"
        );
        let database = self.storage.databases[index].clone();
        if creator != 0 {
            self.put(creator, &database.creator);
        }
        if attributes != 0 && sets {
            [self.storage.databases[index].attributes] = self.words(attributes);
        } else if attributes != 0 {
            self.put(attributes, &database.attributes.to_be_bytes());
        }
        OK
    }

    fn attach(&mut self, arguments: &mut Arguments) -> Outcome {
        let [reference, at, new, old] = arguments.longs(self);
        assert!(self.memory.chunk(new).heap == Heap::Storage && !self.storage.owns(new));
        let index = usize::from(self.words::<1>(at)[0]);
        let records = &mut self.by_reference(reference).records;
        if old == 0 {
            records.insert(index, new);
        } else {
            let replaced = std::mem::replace(&mut records[index], new);
            self.put(old, &replaced.to_be_bytes());
        }
        OK
    }

    /// Reads a card number and a database name from the arguments.
    fn name(&mut self, arguments: &mut Arguments) -> String {
        assert_eq!(arguments.word(self), 0, "there is one card");
        let pointer = arguments.long(self);
        let name = self.memory.read_text(pointer);
        assert!(
            (1..32).contains(&name.len()),
            "{name:?} cannot name a database"
        );
        name
    }

    /// Reads a card number and a database id from the arguments.
    fn by_id(&mut self, arguments: &mut Arguments) -> usize {
        assert_eq!(arguments.word(self), 0, "there is one card");
        (arguments.long(self) - FIRST_ID) as usize
    }

    /// Reads an open database's reference from the arguments.
    fn open(&mut self, arguments: &mut Arguments) -> &mut Database {
        let reference = arguments.long(self);
        self.by_reference(reference)
    }

    fn by_reference(&mut self, reference: u32) -> &mut Database {
        let database = &mut self.storage.databases[(reference - FIRST_REFERENCE) as usize];
        assert!(database.is_open, "the database is not open");
        database
    }
}
