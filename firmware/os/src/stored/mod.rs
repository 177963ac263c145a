//! How the values of records and settings become bytes, and back.
//!
//! The format is postcard's, with two differences that concern only the outermost value. A struct may end
//! before its last fields, or go on after them. A single number or text is bare: a number is its
//! little-endian bytes, and a text has no length before it.

mod deserializer;
mod serializer;

use core::marker::PhantomData;

use heapless::VecView;
use postcard::{Error, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use deserializer::Fields;
pub use serializer::write_postcard;

/// A type that a [`Database`](crate::Database) or a [`Setting`](crate::Setting) can read from saved data that
/// is borrowed for `'o`: any type with serde's `Deserialize`, a [`Migrated`] type, or `[u8]` for raw bytes.
#[diagnostic::on_unimplemented(note = "add `#[derive(Serialize, Deserialize)]` to `{Self}`")]
pub trait Decode<'o> {
    /// What reading gives: the type itself, or `&[u8]` for raw bytes.
    type Value;

    /// The value at the start of `bytes`, and the bytes after it, which are fields that a newer build has added.
    #[doc(hidden)]
    fn decode(bytes: &'o [u8]) -> Result<(Self::Value, &'o [u8])>;
}

/// A type that a [`Database`](crate::Database) or a [`Setting`](crate::Setting) can write: any type with serde's
/// `Serialize` and `Deserialize` that borrows nothing, a [`Migrated`] type, or `[u8]` for raw bytes.
#[diagnostic::on_unimplemented(note = "add `#[derive(Serialize, Deserialize)]` to `{Self}`")]
pub trait Encode: for<'o> Decode<'o> {
    /// What writing takes a reference to.
    type Input: ?Sized;

    /// The bytes of `value` followed by `newer_fields`. They are made in `buffer` if need be.
    #[doc(hidden)]
    fn encode<'b>(
        value: &'b Self::Input,
        newer_fields: &[u8],
        buffer: &'b mut VecView<u8>,
    ) -> Result<&'b [u8]>;

    /// How many bytes a saved value would take if it were read and written back. That is more than it has, if
    /// it is raw or lacks an added field.
    #[doc(hidden)]
    fn rewritten_size(saved: &[u8], buffer: &mut VecView<u8>) -> Result<usize>;
}

impl<'o> Decode<'o> for [u8] {
    type Value = &'o [u8];

    fn decode(bytes: &'o [u8]) -> Result<(&'o [u8], &'o [u8])> {
        Ok((bytes, &[]))
    }
}

impl Encode for [u8] {
    type Input = [u8];

    fn encode<'b>(value: &'b [u8], _: &[u8], _: &'b mut VecView<u8>) -> Result<&'b [u8]> {
        Ok(value)
    }

    fn rewritten_size(saved: &[u8], _: &mut VecView<u8>) -> Result<usize> {
        Ok(saved.len())
    }
}

impl<'o, T: Deserialize<'o>> Decode<'o> for T {
    type Value = T;

    fn decode(bytes: &'o [u8]) -> Result<(T, &'o [u8])> {
        deserializer::read(bytes, Fields::MayEndEarly)
    }
}

impl<T: Serialize + DeserializeOwned> Encode for T {
    type Input = T;

    fn encode<'b>(
        value: &'b T,
        newer_fields: &[u8],
        buffer: &'b mut VecView<u8>,
    ) -> Result<&'b [u8]> {
        let start = buffer.len();
        serializer::write(value, buffer)?;
        // Some of serde's attributes, such as `untagged` and `skip_serializing`, make bytes that postcard writes and cannot read.
        if !matches!(
            deserializer::read::<T>(&buffer[start..], Fields::All),
            Ok((_, []))
        ) {
            return Err(Error::DeserializeBadEncoding);
        }
        append(buffer, newer_fields)?;
        Ok(buffer)
    }

    fn rewritten_size(saved: &[u8], buffer: &mut VecView<u8>) -> Result<usize> {
        let (value, newer_fields) = Self::decode(saved)?;
        Ok(Self::encode(&value, newer_fields, buffer)?.len())
    }
}

fn append(buffer: &mut VecView<u8>, bytes: &[u8]) -> Result<()> {
    (buffer.extend_from_slice(bytes)).map_err(|_| Error::SerializeBufferFull)
}

/// Marks a database or a setting that holds `T`, but that earlier builds of the app filled with raw bytes.
///
/// Nothing is converted in bulk. A raw record is read through [`FromRaw`] for as long as it stays unchanged, so
/// it keeps its id, merges as before, and can still come in from an old backup.
///
/// ```
/// use palmetto_os::{Database, FromRaw, Migrated, TextBuf, tables::Text};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Note {
///     is_urgent: bool,
///     text: TextBuf<80>,
/// }
///
/// /// A raw note was a byte of 0 or 1, and then the text.
/// impl FromRaw<'_> for Note {
///     const TAG: &'static [u8] = &[2];
///
///     fn from_raw(bytes: &[u8]) -> Option<Self> {
///         let (&flag, text) = bytes.split_first()?;
///         Some(Self { is_urgent: flag == 1, text: Text(text).into() })
///     }
/// }
///
/// const NOTES: Database<Migrated<Note>> = Database::new(0);
/// ```
#[derive(Debug)]
pub struct Migrated<T>(PhantomData<T>);

/// Reads the raw bytes that earlier builds of an app saved, for a [`Migrated`] database or setting.
pub trait FromRaw<'o>: Deserialize<'o> {
    /// Bytes that none of the raw values starts with. They are written before each typed value, to tell the two
    /// apart, so they must never change.
    const TAG: &'static [u8];

    /// The value that these raw bytes stand for. With `None`, the record stays saved, as one that cannot be read.
    fn from_raw(bytes: &'o [u8]) -> Option<Self>;
}

impl<'o, T: FromRaw<'o>> Decode<'o> for Migrated<T> {
    type Value = T;

    fn decode(bytes: &'o [u8]) -> Result<(T, &'o [u8])> {
        match bytes.strip_prefix(T::TAG) {
            Some(typed) => T::decode(typed),
            None => Ok((
                T::from_raw(bytes).ok_or(Error::DeserializeBadEncoding)?,
                &[],
            )),
        }
    }
}

impl<T: Serialize + for<'o> FromRaw<'o>> Encode for Migrated<T> {
    type Input = T;

    fn encode<'b>(
        value: &'b T,
        newer_fields: &[u8],
        buffer: &'b mut VecView<u8>,
    ) -> Result<&'b [u8]> {
        append(buffer, T::TAG)?;
        T::encode(value, newer_fields, buffer)
    }

    fn rewritten_size(saved: &[u8], buffer: &mut VecView<u8>) -> Result<usize> {
        let (value, newer_fields) = Self::decode(saved)?;
        Ok(Self::encode(&value, newer_fields, buffer)?.len())
    }
}
