//! Writes a value in postcard's format, and refuses one that leaves out a field.
//!
//! postcard saves no names, so after a field that `skip_serializing_if` has left out, the next field's bytes
//! would be read in its place.

use core::fmt::Display;

use heapless::VecView;
use postcard::{
    Error, Result,
    ser_flavors::{Flavor, Slice},
};
use serde::{Serialize, Serializer, ser};

use super::append;

/// Appends the value of a record or a setting to `buffer`.
pub(super) fn write(value: &impl Serialize, buffer: &mut VecView<u8>) -> Result<()> {
    let output = Output(buffer);
    value.serialize(Writer::<_, true>(&mut postcard::Serializer { output }))
}

/// Does what `postcard::to_slice` does, but fails if the value leaves out a field.
#[doc(hidden)] // For the game shell's kept games. It may change.
pub fn write_postcard<'b>(value: &impl Serialize, buffer: &'b mut [u8]) -> Result<&'b mut [u8]> {
    let output = Slice::new(buffer);
    let mut postcard = postcard::Serializer { output };
    value.serialize(Writer::<_, false>(&mut postcard))?;
    postcard.output.finalize()
}

struct Output<'b>(&'b mut VecView<u8>);

impl Flavor for Output<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> Result<()> {
        append(self.0, &[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> Result<()> {
        append(self.0, bytes)
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}

/// Leaves the bytes to postcard, but goes into each compound value itself. With `IS_BARE`, which is for the
/// outermost value of a record or a setting, a number or a text is only its own bytes.
struct Writer<'s, F: Flavor, const IS_BARE: bool>(&'s mut postcard::Serializer<F>);

type Inner<'s, F> = Writer<'s, F, false>;
type Name = &'static str;

macro_rules! numbers {
    ($($method:ident $number:ty,)*) => {$(
        fn $method(self, number: $number) -> Result<()> {
            match IS_BARE {
                true => self.serialize_bytes(&number.to_le_bytes()),
                false => self.0.$method(number),
            }
        }
    )*};
}

macro_rules! simple_values {
    ($($method:ident$(<$value:ident: $bound:ident>)?($($name:ident: $type:ty),*))*) => {$(
        fn $method$(<$value: $bound + ?Sized>)?(self, $($name: $type),*) -> Result<()> {
            self.0.$method($($name),*)
        }
    )*};
}

/// postcard writes any length or variant, and the parts follow.
macro_rules! compound_values {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method(self, $($name: $type),*) -> Result<Inner<'s, F>> {
            self.0.$method($($name),*).map(Writer)
        }
    )*};
}

impl<'s, F: Flavor, const IS_BARE: bool> Serializer for Writer<'s, F, IS_BARE> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Inner<'s, F>;
    type SerializeTuple = Inner<'s, F>;
    type SerializeTupleStruct = Inner<'s, F>;
    type SerializeTupleVariant = Inner<'s, F>;
    type SerializeMap = Inner<'s, F>;
    type SerializeStruct = Inner<'s, F>;
    type SerializeStructVariant = Inner<'s, F>;

    numbers! {
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
    }

    simple_values! {
        serialize_bool(value: bool)
        serialize_f32(value: f32)
        serialize_f64(value: f64)
        serialize_char(value: char)
        serialize_str(value: &str)
        collect_str<T: Display>(value: &T)
        serialize_none()
        serialize_unit()
        serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    compound_values! {
        serialize_seq(length: Option<usize>)
        serialize_map(length: Option<usize>)
        serialize_tuple(length: usize)
        serialize_tuple_struct(name: Name, length: usize)
        serialize_struct(name: Name, length: usize)
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize)
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        match IS_BARE {
            true => self.0.output.try_extend(bytes),
            false => self.0.serialize_bytes(bytes),
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.0.serialize_some(&())?;
        value.serialize(Writer::<_, false>(self.0))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<()> {
        self.0.serialize_unit_variant(name, index, variant)?;
        value.serialize(Writer::<_, false>(self.0))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements the traits that write the parts of a compound value.
macro_rules! parts {
    ($($trait:ident: $($method:ident($($name:ty)?))+ $(, refusing $skip:ident)?;)*) => {$(
        impl<F: Flavor> ser::$trait for Inner<'_, F> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Result<()> {
                part.serialize(Writer::<_, false>(self.0))
            })+

            $(fn $skip(&mut self, _: Name) -> Result<()> {
                Err(Error::WontImplement)
            })?

            fn end(self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name), refusing skip_field;
    SerializeStructVariant: serialize_field(Name), refusing skip_field;
}
