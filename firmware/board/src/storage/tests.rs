use std::{vec, vec::Vec};

use embedded_storage::nor_flash::{ErrorType, NorFlashErrorKind, ReadNorFlash};
use palmetto_os::{App, Event, Manifest, Os, SAVE_ROOM, Setting, Word, tables::Resources};

use super::*;

const SECTOR: usize = block::SECTOR as usize;
const SECTORS: usize = 4;
const NOTE: Setting = Setting(1);

/// NOR flash whose power fails after a number of steps. A step is a byte written or 512 erased.
#[derive(Clone)]
struct Flash {
    bytes: Vec<u8>,
    erases: [u32; SECTORS],
    steps_left: usize,
    /// The bits that the step under way still manages to change as the power goes.
    torn_bits: u8,
}

impl Flash {
    fn blank() -> Self {
        Self {
            bytes: vec![0xFF; SECTOR * SECTORS],
            erases: [0; SECTORS],
            steps_left: usize::MAX,
            torn_bits: 0,
        }
    }

    /// The bits that the next step reaches, and whether the power holds.
    fn step(&mut self) -> (u8, Result<(), NorFlashErrorKind>) {
        match self.steps_left.checked_sub(1) {
            Some(left) => {
                self.steps_left = left;
                (0xFF, Ok(()))
            }
            None => (
                core::mem::take(&mut self.torn_bits),
                Err(NorFlashErrorKind::Other),
            ),
        }
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.erases[from as usize / SECTOR] += 1;
        for start in (from as usize..to as usize).step_by(512) {
            let (bits, power) = self.step();
            self.bytes[start..start + 512]
                .iter_mut()
                .for_each(|byte| *byte |= bits);
            power?;
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        for (at, byte) in (offset as usize..).zip(bytes) {
            let (bits, power) = self.step();
            self.bytes[at] &= byte | !bits;
            power?;
        }
        Ok(())
    }
}

static RESOURCES: Resources = Resources::new();
static MANIFEST: Manifest = Manifest::new("writer", &RESOURCES);

/// Saves a note of 940 bytes, each its argument's number. Four such saves fit a sector.
struct Writer;

impl App for Writer {
    fn handle(&mut self, event: Event, os: &mut Os) {
        if let Event::Argument(word) = event {
            os.set_setting(NOTE, &[std::format!("{word}").parse().unwrap(); 940]);
        }
    }
}

/// Powers up, loads the flash, and calls `work` with the storage and the device.
fn powered<T>(
    flash: &mut Flash,
    work: impl FnOnce(&mut Storage<&mut Flash>, &mut Device) -> T,
) -> T {
    let (mut room, mut writer) = (vec![0; SAVE_ROOM / 8], Writer);
    let mut device = Device::with_room(0, &mut room);
    device.install(&MANIFEST, &mut writer).unwrap();
    let mut storage = unloaded(flash);
    storage.load(&mut device).unwrap();
    device.launch("writer");
    work(&mut storage, &mut device)
}

fn unloaded(flash: &mut Flash) -> Storage<&mut Flash> {
    Storage::new(flash, 0..(SECTOR * SECTORS) as u32)
}

fn save(flash: &mut Flash, number: u8) -> Result<(), WriteFailed> {
    powered(flash, |storage, device| {
        device.pass_argument(Word::new(number));
        storage.save(device, &mut || {})
    })
}

/// Powers up, and gives the number in the save that opens.
fn boot(flash: &mut Flash) -> Option<u8> {
    flash.steps_left = usize::MAX;
    powered(flash, |_, device| {
        device.setting("writer", NOTE).map(|note| note[0])
    })
}

fn contrast(flash: &mut Flash) -> u8 {
    powered(flash, |_, device| device.preferences().contrast)
}

/// Flash as the first release left it, with a contrast of 17.
fn of_layout_1(sector: usize) -> Flash {
    let mut flash = Flash::blank();
    let copy = include_bytes!("../../../../tests/fixtures/flash-1.bin");
    flash.bytes[sector * SECTOR + 32..][..copy.len()].copy_from_slice(copy);
    flash
}

#[test]
fn newest_save_opens_and_the_wear_is_level() {
    let mut flash = Flash::blank();
    assert_eq!(boot(&mut flash), None);
    for number in 0..176 {
        save(&mut flash, number).unwrap();
        assert_eq!(boot(&mut flash), Some(number));
    }
    assert_eq!(flash.erases, [12, 12, 11, 11]);
}

#[test]
fn after_erasing_ahead_a_whole_bank_of_saves_needs_no_erase() {
    let mut flash = Flash::blank();
    (0..21).for_each(|number| save(&mut flash, number).unwrap());
    powered(&mut flash, |storage, _| storage.erase_ahead(|| true));
    assert_eq!(boot(&mut flash), Some(20));
    let erases = flash.erases;
    (0..8).for_each(|number| save(&mut flash, number).unwrap());
    assert_eq!(flash.erases, erases);
}

/// Cuts the power at each step of saving `number`, and gives the flash after a whole save.
fn cut_at_each_step(before: &Flash, number: u8) -> Flash {
    let (old, old_contrast) = (boot(&mut before.clone()), contrast(&mut before.clone()));
    let mut whole = Flash {
        steps_left: usize::MAX,
        ..before.clone()
    };
    save(&mut whole, number).unwrap();
    let steps = usize::MAX - whole.steps_left;
    for cut in 0..steps {
        // The steps in the middle are all alike, so one kind of tear serves for them.
        let is_plain = cut > 16 && steps - cut > 32;
        for &torn_bits in &[0x55, 0x00, 0xFE][..if is_plain { 1 } else { 3 }] {
            let mut flash = Flash {
                steps_left: cut,
                torn_bits,
                ..before.clone()
            };
            assert_eq!(save(&mut flash, number), Err(WriteFailed));
            let opened = boot(&mut flash);
            let place = std::format!("save {number}, step {cut}, bits {torn_bits:#x}");
            assert!([old, Some(number)].contains(&opened), "{place}: {opened:?}");
            save(&mut flash, 200).unwrap();
            assert_eq!(
                (boot(&mut flash), contrast(&mut flash)),
                (Some(200), old_contrast),
                "{place}"
            );
        }
    }
    whole
}

#[test]
fn cut_at_any_step_leaves_the_old_data_or_the_new_and_saving_goes_on() {
    // Far enough to come back to the first bank, and erase it.
    (0..18).fold(Flash::blank(), |before, number| {
        cut_at_each_step(&before, number)
    });
}

#[test]
fn flash_of_layout_1_opens_and_outlasts_a_cut_at_any_step_of_its_migration() {
    for sector in 0..SECTORS {
        let mut flash = of_layout_1(sector);
        powered(&mut flash, |storage, _| storage.erase_ahead(|| true));
        assert_eq!(contrast(&mut flash), 17);
        let mut migrated = cut_at_each_step(&flash, 1);
        powered(&mut migrated, |storage, _| storage.erase_ahead(|| true));
        assert_eq!(
            (boot(&mut migrated), contrast(&mut migrated)),
            (Some(1), 17)
        );
    }
}

#[test]
fn flash_of_layout_2_opens() {
    let mut flash = Flash::blank();
    let records = include_bytes!("../../../../tests/fixtures/flash-2.bin");
    flash.bytes[..records.len()].copy_from_slice(records);
    assert_eq!((boot(&mut flash), contrast(&mut flash)), (Some(2), 17));
}

#[test]
fn what_other_firmware_left_does_not_stop_saving() {
    for filler in [0x00, 0x5A, 0xF0] {
        let mut flash = Flash {
            bytes: vec![filler; SECTOR * SECTORS],
            ..Flash::blank()
        };
        assert_eq!(boot(&mut flash), None);
        save(&mut flash, 7).unwrap();
        assert_eq!(boot(&mut flash), Some(7));
    }
}

#[test]
fn save_of_a_later_release_or_too_large_for_the_room_is_left_untouched() {
    let mut newer = b"PLMT\xFF\0".to_vec();
    newer.extend(palmetto_os::CRC.checksum(&newer).to_le_bytes());
    for (stored, error) in [
        (newer, SaveError::Newer(255)),
        (vec![0; 5000], SaveError::Full),
    ] {
        let mut flash = Flash::blank();
        unloaded(&mut flash)
            .write_copy(&stored, &mut || {})
            .unwrap();
        let before = flash.bytes.clone();
        let mut room = [0; 4800];
        let (mut storage, mut device) = (unloaded(&mut flash), Device::with_room(0, &mut room));
        assert_eq!(storage.load(&mut device), Err(error));
        storage.erase_ahead(|| true);
        storage.save(&mut device, &mut || {}).unwrap();
        assert_eq!(flash.bytes, before);
    }
}

#[test]
fn damaged_patch_gives_way_to_the_one_before_and_hides_none_after() {
    let mut flash = Flash::blank();
    for number in 0..4 {
        save(&mut flash, number).unwrap();
    }
    flash.bytes[1500] ^= 1;
    assert_eq!(boot(&mut flash), Some(3));
    flash.bytes[3500] ^= 1;
    assert_eq!(boot(&mut flash), Some(2));
}

#[test]
fn damaged_copy_gives_its_whole_entries_and_its_patches_and_is_then_replaced() {
    let mut flash = of_layout_1(0);
    save(&mut flash, 1).unwrap();
    save(&mut flash, 2).unwrap();
    // This is within the note of the first copy, which has gone to the second bank.
    flash.bytes[SECTORS / 2 * SECTOR + 500] ^= 1;
    let mut writer = Writer;
    let mut device = Device::new(0);
    device.install(&MANIFEST, &mut writer).unwrap();
    let mut storage = unloaded(&mut flash);
    assert_eq!(storage.load(&mut device), Err(SaveError::Damaged));
    storage.save(&mut device, &mut || {}).unwrap();
    assert_eq!((boot(&mut flash), contrast(&mut flash)), (Some(2), 17));
}

#[test]
fn flash_of_layout_2_outlasts_a_cut_at_any_step_of_its_first_saves_in_format_3() {
    let mut flash = Flash::blank();
    let records = include_bytes!("../../../../tests/fixtures/flash-2.bin");
    flash.bytes[..records.len()].copy_from_slice(records);
    // Far enough for a patch after the old copy, and for a new copy.
    let mut migrated = (3..11).fold(flash, |before, number| cut_at_each_step(&before, number));
    assert_eq!(
        (boot(&mut migrated), contrast(&mut migrated)),
        (Some(10), 17)
    );
}

#[test]
fn save_after_a_failed_write_stores_what_that_write_could_not() {
    const OTHER: Setting = Setting(2);
    let mut flash = Flash::blank();
    save(&mut flash, 1).unwrap();
    powered(&mut flash, |storage, device| {
        storage.flash.inner_mut().steps_left = 0;
        device.pass_argument(Word::new(2));
        assert_eq!(storage.save(device, &mut || {}), Err(WriteFailed));
        assert_eq!(storage.save(device, &mut || {}), Ok(()), "told only once");
        assert!(storage.is_prepared(), "a lull must not retry without end");

        storage.flash.inner_mut().steps_left = usize::MAX;
        device.as_app("writer", |os| os.set_setting(OTHER, b"later"));
        storage.save(device, &mut || {}).unwrap();
    });
    assert_eq!(boot(&mut flash), Some(2));
    assert!(powered(&mut flash, |_, device| device
        .setting("writer", OTHER)
        .is_some()));
}
