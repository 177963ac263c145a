//! How a game writes itself into saved data and reads itself back: as serde values in postcard's format.

use core::fmt;

use serde::{Deserialize, Serialize};

/// Takes the values that make up a game in progress. See [`Keep::keep`](crate::custom::Keep::keep).
///
/// There is room for [`KeptWriter::CAPACITY`] bytes. postcard stores no field names, so the values
/// must be read back in the same order and as the same types.
pub struct KeptWriter<'b> {
    buffer: &'b mut [u8],
    length: usize,
}

impl<'b> KeptWriter<'b> {
    /// The most bytes that a kept game can take.
    pub const CAPACITY: usize = palmetto_os::KeptState::MAX_SIZE - crate::keeper::HEADER_SIZE;

    /// An upper bound on the bytes that a `T` takes, if `T` holds no references. Compare it with
    /// [`CAPACITY`](Self::CAPACITY) in a `const` assertion.
    pub const fn max_size_of<T>() -> usize {
        // postcard's numbers vary in length. The worst case is a `u16`, which can take 3 bytes.
        size_of::<T>() * 3 / 2
    }

    pub(crate) fn new(buffer: &'b mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// Appends `value`.
    pub fn write(&mut self, value: &impl Serialize) -> Result<(), KeepError> {
        match palmetto_os::write_postcard(value, &mut self.buffer[self.length..]) {
            Ok(bytes) => self.length += bytes.len(),
            Err(postcard::Error::SerializeBufferFull) => return Err(KeepError::TooLarge),
            Err(_) => return Err(KeepError::Unsupported),
        }
        Ok(())
    }

    /// Appends `value` as CBOR, which has the names of its fields and variants and the types of its values.
    pub(crate) fn write_named(&mut self, value: &impl Serialize) -> Result<(), KeepError> {
        let capacity = self.buffer.len();
        let mut out = minicbor_serde::Serializer::new(&mut self.buffer[self.length..]);
        match value.serialize(&mut out) {
            Ok(()) => self.length = capacity - out.encoder().writer().len(),
            Err(error) if error.as_write().is_some() => return Err(KeepError::TooLarge),
            Err(_) => return Err(KeepError::Unsupported),
        }
        Ok(())
    }

    pub(crate) fn bytes_written(&self) -> usize {
        self.length
    }
}

/// Gives back the values that a [`KeptWriter`] took. See [`Keep::restore`](crate::custom::Keep::restore).
#[derive(Clone)]
pub struct KeptReader<'b> {
    unread: &'b [u8],
    pub(crate) began_earlier: bool,
}

impl<'b> KeptReader<'b> {
    pub(crate) fn new(bytes: &'b [u8]) -> Self {
        Self {
            unread: bytes,
            began_earlier: false,
        }
    }

    /// Whether the kept game began under [earlier rules](crate::custom::Results::earlier_rules), however often
    /// it has been kept since.
    pub fn began_under_earlier_rules(&self) -> bool {
        self.began_earlier
    }

    /// Reads the next value.
    pub fn read<T: Deserialize<'b>>(&mut self) -> Result<T, RestoreError> {
        let (value, unread) =
            postcard::take_from_bytes(self.unread).map_err(|_| RestoreError::Malformed)?;
        self.unread = unread;
        Ok(value)
    }

    /// Reads what [`KeptWriter::write_named`] wrote last.
    pub(crate) fn read_named<T: Deserialize<'b>>(&self) -> Result<T, RestoreError> {
        // Without an allocator, the error does not name the field.
        minicbor_serde::from_slice(self.unread).map_err(|_| {
            log::warn!(
                "the kept game cannot be read, since a field is new, renamed or of another type; \
                 give a new field #[serde(default)] to let a kept game go on"
            );
            RestoreError::Malformed
        })
    }
}

/// Why a game in progress could not be kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeepError {
    /// The values take more than [`KeptWriter::CAPACITY`] bytes, or saved data is full.
    TooLarge,
    /// The format has no way to write one of the values, such as a sequence of unknown length, or a struct
    /// that leaves out a field with `skip_serializing_if`.
    Unsupported,
}

impl fmt::Display for KeepError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::TooLarge => "it is too large, or saved data is full",
            Self::Unsupported => {
                "one of its values cannot be written; check their serde attributes"
            }
        })
    }
}

/// Why a kept game could not be restored. The shell tells the player, and the game stays saved until a new
/// game replaces it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RestoreError {
    /// The game has no reader for the version that the bytes were written in.
    UnknownVersion,
    /// The bytes end too soon, or are not a value of the type that was asked for.
    Malformed,
    /// The values were read, but no real game could have reached them.
    Impossible,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn value_that_leaves_out_a_field_is_not_written() {
        #[derive(Serialize)]
        struct Hand {
            #[serde(skip_serializing_if = "Option::is_none")]
            card: Option<u8>,
        }
        let mut buffer = [0; 8];
        let mut out = KeptWriter::new(&mut buffer);
        assert_eq!(out.write(&Hand { card: Some(7) }), Ok(()));
        assert_eq!(out.write(&Hand { card: None }), Err(KeepError::Unsupported));
        assert_eq!(out.bytes_written(), 2);
    }
}
