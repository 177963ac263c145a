//! Flash as records of whole blocks: a header, then bytes that the header's checksum covers.

use core::ops::Range;

use crc::Digest;
use embedded_storage::nor_flash::NorFlash;
use palmetto_os::CRC;

use super::WriteFailed;

pub(super) const SECTOR: u32 = 4096;
/// The size of a header, and what records are aligned and padded to.
pub(super) const BLOCK: u32 = 16;
/// How much is read or written at once. Flash chips program by pages of this size.
const PAGE: u32 = 256;

/// What a record holds, by its first four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind([u8; 4]);

impl Kind {
    pub(super) const LAYOUT_1_COPY: Self = Self(*b"PLMF");
    pub(super) const COPY: Self = Self(*b"PLMC");
    pub(super) const PATCH: Self = Self(*b"PLMP");
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) kind: Kind,
    pub(super) length: u32,
    /// For a copy, the previous copy's serial plus one. The flash wears out long before that could wrap.
    /// For a patch, the checksum of the copy that it applies to.
    pub(super) serial: u32,
    pub(super) checksum: u32,
}

impl Header {
    pub(super) fn new(kind: Kind, serial: u32, data: &[u8]) -> Self {
        let header = Self {
            kind,
            length: data.len() as u32,
            serial,
            checksum: 0,
        };
        let mut digest = header.digest();
        digest.update(data);
        Self {
            checksum: digest.finalize(),
            ..header
        }
    }

    /// The size of the whole record: the header, the data and the padding.
    pub(super) fn size(self) -> u32 {
        BLOCK + self.length.next_multiple_of(BLOCK)
    }

    fn words(self) -> [[u8; 4]; 4] {
        let [length, serial, checksum] =
            [self.length, self.serial, self.checksum].map(u32::to_le_bytes);
        [self.kind.0, length, serial, checksum]
    }

    fn digest(self) -> Digest<'static, u32> {
        let mut digest = CRC.digest();
        digest.update(self.words()[..3].as_flattened());
        digest
    }
}

pub(super) struct Blocks<F>(F);

impl<F: NorFlash> Blocks<F> {
    pub(super) fn new(flash: F) -> Self {
        const {
            assert!((SECTOR as usize).is_multiple_of(F::ERASE_SIZE));
            assert!((BLOCK as usize).is_multiple_of(F::WRITE_SIZE) && F::READ_SIZE == 1);
        }
        Self(flash)
    }

    #[cfg(test)]
    pub(super) fn inner(&self) -> &F {
        &self.0
    }

    #[cfg(test)]
    pub(super) fn inner_mut(&mut self) -> &mut F {
        &mut self.0
    }

    /// The block at `address` as a header, if its record would end by `end`.
    pub(super) fn header(&mut self, address: u32, end: u32) -> Option<Header> {
        let room = end.checked_sub(address + BLOCK)?;
        let mut words = [[0; 4]; 4];
        self.0.read(address, words.as_flattened_mut()).ok()?;
        let [_, length, serial, checksum] = words.map(u32::from_le_bytes);
        (length <= room).then_some(Header {
            kind: Kind(words[0]),
            length,
            serial,
            checksum,
        })
    }

    pub(super) fn is_whole(&mut self, address: u32, header: Header) -> bool {
        let (mut digest, start) = (header.digest(), address + BLOCK);
        let is_read = self.all_pages(start..start + header.length, &mut |page| {
            digest.update(page);
            true
        });
        is_read && digest.finalize() == header.checksum
    }

    /// The bytes of the record at `address`, if they fit in `buffer`.
    pub(super) fn read<'b>(
        &mut self,
        address: u32,
        header: Header,
        buffer: &'b mut [u8],
    ) -> Option<&'b [u8]> {
        let data = buffer.get_mut(..header.length as usize)?;
        self.0.read(address + BLOCK, data).ok()?;
        Some(data)
    }

    pub(super) fn is_blank(&mut self, range: Range<u32>) -> bool {
        self.all_pages(range, &mut |page| page.iter().all(|&byte| byte == 0xFF))
    }

    /// Erases the sector at `address`, unless it is blank.
    pub(super) fn erase(&mut self, address: u32) -> Result<(), WriteFailed> {
        if self.is_blank(address..address + SECTOR) {
            return Ok(());
        }
        self.0
            .erase(address, address + SECTOR)
            .map_err(|_| WriteFailed)
    }

    /// Writes a record on blank flash and reads it back, calling `poll_inputs` after each page. The header
    /// goes last, so a record that a power cut tears has no valid header.
    pub(super) fn write(
        &mut self,
        address: u32,
        header: Header,
        data: &[u8],
        poll_inputs: &mut dyn FnMut(),
    ) -> Result<(), WriteFailed> {
        let (mut at, mut rest) = (address + BLOCK, data);
        while !rest.is_empty() {
            let part;
            (part, rest) = rest.split_at(rest.len().min((PAGE - at % PAGE) as usize));
            let mut page = [0xFF; PAGE as usize];
            page[..part.len()].copy_from_slice(part);
            self.program(at, &page[..part.len().next_multiple_of(BLOCK as usize)])?;
            at += part.len() as u32;
            poll_inputs();
        }
        self.program(address, header.words().as_flattened())
    }

    /// Writes `bytes`, which must lie within one page, and reads them back.
    fn program(&mut self, address: u32, bytes: &[u8]) -> Result<(), WriteFailed> {
        self.0.write(address, bytes).map_err(|_| WriteFailed)?;
        self.all_pages(address..address + bytes.len() as u32, &mut |page| {
            page == bytes
        })
        .then_some(())
        .ok_or(WriteFailed)
    }

    /// Whether all of `range` can be read, and `accepts` each page's worth of it.
    fn all_pages(&mut self, range: Range<u32>, accepts: &mut dyn FnMut(&[u8]) -> bool) -> bool {
        let (mut buffer, end) = ([0; PAGE as usize], range.end);
        range.step_by(PAGE as usize).all(|address| {
            let page = &mut buffer[..(end - address).min(PAGE) as usize];
            self.0.read(address, page).is_ok() && accepts(page)
        })
    }
}
