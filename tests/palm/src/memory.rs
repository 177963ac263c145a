//! The address space, its chunks, and the caches.

use std::collections::HashSet;

const SIZE: usize = 16 << 20;
const READ: u8 = 1;
const WRITE: u8 = 2;
const EXECUTE: u8 = 4;
/// The largest data cache of any Palm, in lines of the smallest size.
const CACHE_LINE: u32 = 16;
const CACHE_LINES: usize = (32 << 10) / CACHE_LINE as usize;
/// Handles start here, outside the address space, so that using one as a pointer is caught.
const FIRST_HANDLE: u32 = 0x8000_0000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Heap {
    /// The system's own stacks and structures.
    System,
    Dynamic,
    /// The storage heap is write-protected, and a chunk can be reached only while it is locked.
    Storage,
}

#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) address: u32,
    pub(crate) size: u32,
    pub(crate) heap: Heap,
    pub(crate) locks: u32,
}

pub(crate) struct Memory {
    bytes: Vec<u8>,
    /// The access rights of each four bytes.
    rights: Vec<u8>,
    /// The chunks, indexed by handle. No address is used twice, so that a stale pointer is caught.
    chunks: Vec<Option<Chunk>>,
    next_address: u32,
    /// The cache lines read since the last write. It is `Some` while freshly copied code may not yet run.
    lines_read: Option<HashSet<u32>>,
}

impl Memory {
    pub(crate) fn new() -> Self {
        Self {
            bytes: vec![0; SIZE],
            rights: vec![0; SIZE / 4],
            chunks: Vec::new(),
            next_address: 0x1000,
            lines_read: None,
        }
    }

    /// Allocates a chunk filled with junk, and returns its handle. As on a Palm, its address is a multiple of 4 only.
    pub(crate) fn allocate(&mut self, heap: Heap, size: u32) -> u32 {
        let address = self.next_address + 4;
        self.next_address = (address + size + 64).next_multiple_of(8);
        assert!(
            self.next_address as usize <= SIZE,
            "the test has used up the 68000's addresses, so launch the application fewer times"
        );
        self.bytes[address as usize..][..size as usize].fill(0xA5);
        self.chunks.push(Some(Chunk {
            address,
            size,
            heap,
            locks: 0,
        }));
        let handle = FIRST_HANDLE + self.chunks.len() as u32 - 1;
        self.grant(
            handle,
            if heap == Heap::Storage {
                0
            } else {
                READ | WRITE
            },
        );
        handle
    }

    pub(crate) fn store(&mut self, bytes: &[u8]) -> u32 {
        let handle = self.allocate(Heap::Storage, bytes.len() as u32);
        self.contents(handle).copy_from_slice(bytes);
        handle
    }

    pub(crate) fn free(&mut self, handle: u32) {
        self.grant(handle, 0);
        self.chunks[(handle - FIRST_HANDLE) as usize] = None;
    }

    pub(crate) fn lock(&mut self, handle: u32) -> u32 {
        self.grant(handle, READ | EXECUTE);
        self.chunk(handle).locks += 1;
        self.chunk(handle).address
    }

    pub(crate) fn unlock(&mut self, handle: u32) {
        let chunk = self.chunk(handle);
        chunk.locks = chunk
            .locks
            .checked_sub(1)
            .expect("a chunk is unlocked too often");
        if chunk.locks == 0 {
            self.grant(handle, 0);
        }
    }

    pub(crate) fn chunk(&mut self, handle: u32) -> &mut Chunk {
        let chunk = self
            .chunks
            .get_mut(handle.wrapping_sub(FIRST_HANDLE) as usize);
        chunk
            .and_then(Option::as_mut)
            .unwrap_or_else(|| panic!("{handle:#x} is no handle"))
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = (u32, &Chunk)> {
        (FIRST_HANDLE..)
            .zip(&self.chunks)
            .filter_map(|(handle, chunk)| Some((handle, chunk.as_ref()?)))
    }

    /// The handle of the chunk that starts here.
    pub(crate) fn handle_at(&self, address: u32, heap: Heap) -> u32 {
        let found = self
            .chunks()
            .find(|(_, it)| it.address == address && it.heap == heap);
        found
            .unwrap_or_else(|| panic!("no chunk of the {heap:?} heap is at {address:#x}"))
            .0
    }

    /// A chunk's bytes, with no check of access rights, as Palm OS itself reaches them.
    pub(crate) fn contents(&mut self, handle: u32) -> &mut [u8] {
        let Chunk { address, size, .. } = *self.chunk(handle);
        &mut self.bytes[address as usize..][..size as usize]
    }

    pub(crate) fn read<const N: usize>(&mut self, address: u32) -> [u8; N] {
        if let Some(lines) = &mut self.lines_read {
            lines.insert(address / CACHE_LINE);
        }
        self.load(address, READ)
    }

    pub(crate) fn fetch<const N: usize>(&self, address: u32) -> [u8; N] {
        self.load(address, EXECUTE)
    }

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.check(address, WRITE);
            self.rights[address as usize / 4] &= !EXECUTE;
            self.bytes[address as usize] = byte;
        }
        if let Some(lines) = &mut self.lines_read {
            lines.clear();
        }
    }

    pub(crate) fn read_vec(&self, address: u32, length: u32) -> Vec<u8> {
        (address..address + length)
            .map(|at| self.load::<1>(at, READ)[0])
            .collect()
    }

    pub(crate) fn read_text(&self, address: u32) -> String {
        let codes = (address..).map(|at| self.load::<1>(at, READ)[0]);
        codes
            .take_while(|&code| code != 0)
            .map(char::from)
            .collect()
    }

    /// Starts to watch the data cache, in which freshly copied code may still be.
    pub(crate) fn enter_native_code(&mut self) {
        self.lines_read = Some(HashSet::new());
    }

    /// Makes the dynamic heap executable, if all that was written to it has left the data cache.
    pub(crate) fn invalidate_instruction_cache(&mut self) {
        let lines = self.lines_read.take().map_or(0, |lines| lines.len());
        assert!(lines >= CACHE_LINES, "code may still be in the data cache");
        let dynamic = self
            .chunks()
            .filter(|(_, chunk)| chunk.heap == Heap::Dynamic);
        for handle in Vec::from_iter(dynamic.map(|(handle, _)| handle)) {
            self.grant(handle, READ | WRITE | EXECUTE);
        }
    }

    fn load<const N: usize>(&self, address: u32, right: u8) -> [u8; N] {
        self.check(address, right);
        *self.bytes[address as usize..]
            .first_chunk()
            .expect("it was checked")
    }

    fn check(&self, address: u32, right: u8) {
        if self
            .rights
            .get(address as usize / 4)
            .is_none_or(|rights| rights & right == 0)
        {
            let deed = ["read", "written", "run"][usize::from(right / 2)];
            panic!("{address:#x} cannot be {deed}");
        }
    }

    fn grant(&mut self, handle: u32, rights: u8) {
        let Chunk { address, size, .. } = *self.chunk(handle);
        self.rights[address as usize / 4..][..size.div_ceil(4) as usize].fill(rights);
    }
}

impl armv4t_emu::Memory for Memory {
    fn r8(&mut self, address: u32) -> u8 {
        self.read::<1>(address)[0]
    }

    fn r16(&mut self, address: u32) -> u16 {
        u16::from_le_bytes(self.read(even(address)))
    }

    fn r32(&mut self, address: u32) -> u32 {
        u32::from_le_bytes(self.read(address))
    }

    fn w8(&mut self, address: u32, value: u8) {
        self.write(address, &[value]);
    }

    fn w16(&mut self, address: u32, value: u16) {
        self.write(even(address), &value.to_le_bytes());
    }

    fn w32(&mut self, address: u32, value: u32) {
        self.write(address, &value.to_le_bytes());
    }

    fn x16(&mut self, address: u32) -> u16 {
        u16::from_le_bytes(self.fetch(address))
    }

    fn x32(&mut self, address: u32) -> u32 {
        u32::from_le_bytes(self.fetch(address))
    }
}

impl m68000::MemoryAccess for Memory {
    fn get_byte(&mut self, address: u32) -> Option<u8> {
        Some(self.read::<1>(address)[0])
    }

    fn get_word(&mut self, address: u32) -> Option<u16> {
        Some(u16::from_be_bytes(self.read(even(address))))
    }

    fn set_byte(&mut self, address: u32, value: u8) -> Option<()> {
        self.write(address, &[value]);
        Some(())
    }

    fn set_word(&mut self, address: u32, value: u16) -> Option<()> {
        self.write(even(address), &value.to_be_bytes());
        Some(())
    }

    fn reset_instruction(&mut self) {
        panic!("an application may not reset the hardware");
    }
}

pub(crate) fn even(address: u32) -> u32 {
    assert!(
        address.is_multiple_of(2),
        "a word is at the odd address {address:#x}"
    );
    address
}
