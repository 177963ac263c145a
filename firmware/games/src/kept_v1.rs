//! Reads the values of a kept game of version 1, which release b0415dd wrote: fields back to back,
//! with numbers little-endian at their full width.
//!
//! Each game's own `kept_v1` module lists its fields in their released order, and names each type
//! and each length. So a change to a game's structs never changes how these bytes are read. It fails
//! to compile there, until the old values are converted. No struct is read through its `Deserialize`.

use heapless::Vec;
use palmetto_os::{Random, Ticks};
use palmetto_shell::custom::{KeptReader, RestoreError};

/// Reads a game that was kept in `version`, with the function that lists its fields.
pub(crate) fn read<T>(
    version: u8,
    from: &mut KeptReader,
    fields: fn(&mut Reader) -> T,
) -> Result<T, RestoreError> {
    if version != 1 {
        return Err(RestoreError::UnknownVersion);
    }
    let mut reader = Reader {
        from,
        is_malformed: false,
    };
    let game = fields(&mut reader);
    match reader.is_malformed {
        true => Err(RestoreError::Malformed),
        false => Ok(game),
    }
}

/// Reads a missing or invalid byte as 0, and notes the fault. [`read`] then refuses the whole game.
pub(crate) struct Reader<'r, 'b> {
    from: &'r mut KeptReader<'b>,
    is_malformed: bool,
}

/// Defines a method that reads each of these types of number, named after the type.
macro_rules! numbers {
    ($($number:ident),+) => {$(
        pub(crate) fn $number(&mut self) -> $number {
            self.number(size_of::<$number>()) as $number
        }
    )+};
}

impl Reader<'_, '_> {
    numbers!(u8, i8, u16, i16, u32, i32, u64);

    pub(crate) fn bool(&mut self) -> bool {
        self.byte_below(2) == 1
    }

    pub(crate) fn ticks(&mut self) -> Ticks {
        Ticks(self.u32())
    }

    pub(crate) fn random(&mut self) -> Random {
        Random::from_state((self.u64(), self.u64()))
    }

    /// A byte that is an index into `variants`.
    pub(crate) fn one_of<T: Copy, const N: usize>(&mut self, variants: [T; N]) -> T {
        variants[self.byte_below(N)]
    }

    /// A flag, and then an item if the flag is set.
    pub(crate) fn option<T>(&mut self, item: fn(&mut Self) -> T) -> Option<T> {
        self.bool().then(|| item(self))
    }

    /// `N` items. Callers spell `N` out, so that it cannot follow a game's constant.
    pub(crate) fn array<T, const N: usize>(&mut self, item: fn(&mut Self) -> T) -> [T; N] {
        core::array::from_fn(|_| item(self))
    }

    /// A count in one byte, and then that many items.
    pub(crate) fn list<T, const N: usize>(&mut self, item: fn(&mut Self) -> T) -> Vec<T, N> {
        let mut items = Vec::new();
        for _ in 0..self.byte_below(N + 1) {
            _ = items.push(item(self)); // There are at most `N`.
        }
        items
    }

    fn byte_below(&mut self, limit: usize) -> usize {
        let byte = usize::from(self.u8());
        self.is_malformed |= byte >= limit;
        if byte < limit { byte } else { 0 }
    }

    /// A number of `size` bytes.
    #[inline(never)] // A copy for each field would make every image kilobytes larger.
    fn number(&mut self, size: usize) -> u64 {
        let mut bytes = [0; 8];
        for place in &mut bytes[..size] {
            match self.from.read() {
                Ok(byte) => *place = byte,
                Err(_) => self.is_malformed = true,
            }
        }
        u64::from_le_bytes(bytes)
    }
}
