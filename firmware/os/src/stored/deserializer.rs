//! Reads the outermost value of a record or a setting, and leaves all that is inside that value to postcard.

use postcard::{Error, Result, de_flavors::Slice};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};

/// Which of its fields the outermost struct must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fields {
    All,
    /// It may lack its last fields, as a struct that an older build has saved does.
    MayEndEarly,
}

/// The value at the start of `bytes`, and the bytes after it.
pub(super) fn read<'de, T: Deserialize<'de>>(
    mut bytes: &'de [u8],
    fields: Fields,
) -> Result<(T, &'de [u8])> {
    let unread = &mut bytes;
    let value = T::deserialize(Outermost { unread, fields })?;
    Ok((value, bytes))
}

/// Takes a value from the front of the bytes.
struct Outermost<'r, 'de> {
    unread: &'r mut &'de [u8],
    fields: Fields,
}

impl<'de> Outermost<'_, 'de> {
    #[inline(always)] // A call for each field would double the time that a long list takes to open.
    fn with_postcard<T>(
        &mut self,
        read: impl FnOnce(&mut postcard::Deserializer<'de, Slice<'de>>) -> Result<T>,
    ) -> Result<T> {
        let mut postcard = postcard::Deserializer::from_bytes(self.unread);
        let value = read(&mut postcard)?;
        *self.unread = postcard.finalize()?;
        Ok(value)
    }

    fn take_all(self) -> &'de [u8] {
        core::mem::take(self.unread)
    }
}

macro_rules! bare_numbers {
    ($($method:ident $visit:ident $number:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let bytes = self.take_all().try_into().map_err(|_| Error::DeserializeBadEncoding)?;
            visitor.$visit(<$number>::from_le_bytes(bytes))
        }
    )*};
}

macro_rules! forward_to_postcard {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(mut self, $($name: $type,)* visitor: V) -> Result<V::Value> {
            let value = self.with_postcard(|postcard| postcard.$method($($name,)* visitor))?;
            // Only a struct gains fields. After any other value, more bytes mean that they are of another type.
            self.unread.is_empty().then_some(value).ok_or(Error::DeserializeBadEncoding)
        }
    )*};
}

impl<'de> Deserializer<'de> for Outermost<'_, 'de> {
    type Error = Error;

    bare_numbers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
    }

    forward_to_postcard! {
        deserialize_any() deserialize_bool() deserialize_f32() deserialize_f64() deserialize_char()
        deserialize_str() deserialize_string() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str)
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_bytes(self.take_all())
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_seq(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A struct's fields end where the bytes do. serde gives the rest their `#[serde(default)]`, or else fails.
impl<'de> SeqAccess<'de> for Outermost<'_, 'de> {
    type Error = Error;

    #[inline(always)] // A call for each field would double the time that a long list takes to open.
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.with_postcard(|postcard| seed.deserialize(postcard)) {
            Ok(field) => Ok(Some(field)),
            Err(_) if self.unread.is_empty() && self.fields == Fields::MayEndEarly => Ok(None),
            Err(error) => Err(error),
        }
    }
}
