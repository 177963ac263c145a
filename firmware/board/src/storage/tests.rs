use std::{vec, vec::Vec};

use embedded_storage::nor_flash::{ErrorType, NorFlashErrorKind, ReadNorFlash};
use palmetto_os::{App, Event, Manifest, Os, Setting, tables::Resources};

use super::*;

const SECTOR: usize = super::SECTOR as usize;
const SECTORS: usize = 3;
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

struct Writer(u8);

impl App for Writer {
    fn handle(&mut self, _: Event, os: &mut Os) {
        os.set_setting(NOTE, &[self.0; 961]);
    }
}

/// A save, of which four fit a sector, that holds this number.
fn save(number: u8) -> Vec<u8> {
    let (resources, mut writer) = (Resources::new(), Writer(number));
    let manifest = Manifest::new("writer", &resources);
    let mut device = Device::new(0);
    device.install(&manifest, &mut writer).unwrap();
    device.launch("writer");
    device.saved_data().to_vec()
}

fn storage(flash: &mut Flash) -> Storage<&mut Flash> {
    let mut storage = unloaded(flash);
    storage.load(&mut Device::new(0)).unwrap();
    storage
}

fn unloaded(flash: &mut Flash) -> Storage<&mut Flash> {
    Storage::new(flash, 0..(SECTOR * SECTORS) as u32)
}

/// Powers up, and gives the number in the save that opens.
fn boot(flash: &mut Flash) -> Option<u8> {
    flash.steps_left = usize::MAX;
    let mut device = Device::new(0);
    unloaded(flash).load(&mut device).unwrap();
    device.setting("writer", NOTE).map(|note| note[0])
}

#[test]
fn newest_save_opens_and_the_wear_is_level() {
    let mut flash = Flash::blank();
    assert_eq!(boot(&mut flash), None);
    for number in 0..132 {
        storage(&mut flash).save(&save(number)).unwrap();
        assert_eq!(boot(&mut flash), Some(number));
    }
    assert_eq!(flash.erases, [11; SECTORS]);
}

#[test]
fn cut_at_any_step_leaves_the_old_data_or_the_new_and_saving_goes_on() {
    let (mut before, next) = (Flash::blank(), save(200));
    // Far enough to go round the ring and erase a sector that was in use.
    for number in 0..14_u8 {
        let data = save(number);
        let mut whole = before.clone();
        whole.steps_left = usize::MAX;
        storage(&mut whole).save(&data).unwrap();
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
                assert_eq!(storage(&mut flash).save(&data), Err(WriteFailed));
                let opened = boot(&mut flash);
                let place = std::format!("save {number}, step {cut}, bits {torn_bits:#x}");
                assert!(
                    [number.checked_sub(1), Some(number)].contains(&opened),
                    "{place}: {opened:?}"
                );
                storage(&mut flash).save(&next).unwrap();
                assert_eq!(boot(&mut flash), Some(200), "{place}");
            }
        }
        before = whole;
    }
}

#[test]
fn what_other_firmware_left_does_not_stop_saving() {
    for filler in [0x00, 0x5A, 0xF0] {
        let mut flash = Flash {
            bytes: vec![filler; SECTOR * SECTORS],
            ..Flash::blank()
        };
        assert_eq!(boot(&mut flash), None);
        storage(&mut flash).save(&save(7)).unwrap();
        assert_eq!(boot(&mut flash), Some(7));
    }
}

#[test]
fn save_of_a_later_release_is_left_untouched() {
    let mut flash = Flash::blank();
    storage(&mut flash)
        .save(b"PLMT\x02\0\x12\x78\xB2\x10")
        .unwrap();
    let before = flash.bytes.clone();
    let mut storage = unloaded(&mut flash);
    assert_eq!(storage.load(&mut Device::new(0)), Err(SaveError::Newer(2)));
    storage.save(&save(1)).unwrap();
    assert_eq!(flash.bytes, before);
}

#[test]
fn damaged_copy_gives_way_to_the_one_before_and_hides_none_after() {
    let mut flash = Flash::blank();
    for number in 0..3 {
        storage(&mut flash).save(&save(number)).unwrap();
    }
    flash.bytes[5] ^= 1;
    assert_eq!(boot(&mut flash), Some(2));
    flash.bytes[2500] ^= 1;
    assert_eq!(boot(&mut flash), Some(1));
}

#[test]
fn flash_of_layout_1_still_opens() {
    let mut flash = Flash::blank();
    let copy = include_bytes!("../../../../tests/fixtures/flash-1.bin");
    flash.bytes[SECTOR + 32..][..copy.len()].copy_from_slice(copy);
    let mut device = Device::new(0);
    unloaded(&mut flash).load(&mut device).unwrap();
    assert_eq!(device.preferences().contrast, 17);
}
