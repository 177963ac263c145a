//! The bytes of a kept game: its fields back to back, little-endian, with no names.
//!
//! They are saved data, so each list that is given to [`fields!`] or [`variants!`] is a released format.
//! To change one, give `shell::keeper::VERSION` a new number, and go on reading the old.
//!
//! With serde and postcard in its place, a board's image would be over its budget of flash.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;
use oorandom::Rand32;
use palmetto_os::{Ticks, Word};

/// Something that can be kept. A failure does not stop either side, and is noted for the end.
pub(crate) trait Wire {
    fn write(&self, out: &mut Writer);
    fn read(from: &mut Reader) -> Self;
}

pub(crate) struct Writer<'b> {
    buffer: &'b mut [u8],
    length: usize,
}

impl<'b> Writer<'b> {
    pub(crate) fn new(buffer: &'b mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    pub(crate) fn put(&mut self, bytes: &[u8]) {
        if let Some(place) = self.reserve(bytes.len()) {
            place.copy_from_slice(bytes);
        }
    }

    /// The next bytes, for the caller to fill.
    pub(crate) fn reserve(&mut self, length: usize) -> Option<&mut [u8]> {
        self.length += length;
        self.buffer.get_mut(self.length - length..self.length)
    }

    /// All that has been written, if it fitted.
    pub(crate) fn finish(self) -> Option<&'b [u8]> {
        self.buffer.get(..self.length)
    }
}

pub(crate) struct Reader<'b> {
    /// With `None`, the bytes have run out or made no sense.
    rest: Option<&'b [u8]>,
}

impl<'b> Reader<'b> {
    pub(crate) fn new(bytes: &'b [u8]) -> Self {
        Self { rest: Some(bytes) }
    }

    pub(crate) fn get<T: Wire>(&mut self) -> T {
        T::read(self)
    }

    /// The bytes that are left, if all that has been read is sound.
    pub(crate) fn finish(self) -> Option<&'b [u8]> {
        self.rest
    }

    pub(crate) fn fail(&mut self) {
        self.rest = None;
    }

    fn take<const N: usize>(&mut self) -> [u8; N] {
        let parts = self.rest.and_then(<[u8]>::split_first_chunk);
        self.rest = parts.map(|(_, rest)| rest);
        parts.map_or([0; N], |(bytes, _)| *bytes)
    }
}

/// Implements [`Wire`] for a struct, by the fields that are kept, in order. Any others come from the
/// value after `..`.
macro_rules! fields {
    ($name:ty { $($field:tt),+ } $(.. $others:expr)?) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Writer) {
                $($crate::wire::Wire::write(&self.$field, out);)+
            }

            fn read(from: &mut $crate::wire::Reader) -> Self {
                Self { $($field: from.get(),)+ $(..$others)? }
            }
        }
    };
}

/// Implements [`Wire`] for an enum with no fields, as a byte.
macro_rules! variants {
    ($name:ty { $($variant:ident = $byte:literal),+ }) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Writer) {
                out.put(&[match self { $(Self::$variant => $byte),+ }]);
            }

            fn read(from: &mut $crate::wire::Reader) -> Self {
                match from.get::<u8>() {
                    $($byte => Self::$variant,)+
                    _ => {
                        from.fail();
                        [$(Self::$variant),+][0]
                    }
                }
            }
        }
    };
}

pub(crate) use {fields, variants};

macro_rules! numbers {
    ($($name:ty),+) => {$(
        impl Wire for $name {
            #[inline(never)] // A copy for each field would cost kilobytes of flash.
            fn write(&self, out: &mut Writer) {
                out.put(&self.to_le_bytes());
            }

            #[inline(never)] // As above.
            fn read(from: &mut Reader) -> Self {
                Self::from_le_bytes(from.take())
            }
        }
    )+};
}

numbers!(u8, i8, u16, i16, u32, i32, u64);
fields!(Ticks { 0 });

impl Wire for bool {
    fn write(&self, out: &mut Writer) {
        u8::from(*self).write(out);
    }

    fn read(from: &mut Reader) -> Self {
        from.get::<u8>() != 0
    }
}

/// An index, which must be less than 256.
impl Wire for usize {
    fn write(&self, out: &mut Writer) {
        (*self as u8).write(out);
    }

    fn read(from: &mut Reader) -> Self {
        from.get::<u8>().into()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, out: &mut Writer) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader) -> Self {
        from.get::<bool>().then(|| from.get())
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn write(&self, out: &mut Writer) {
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader) -> Self {
        core::array::from_fn(|_| from.get())
    }
}

/// `N` must be less than 256.
impl<T: Wire, const N: usize> Wire for Vec<T, N> {
    fn write(&self, out: &mut Writer) {
        self.len().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader) -> Self {
        let mut values = Self::new();
        for _ in 0..from.get::<usize>() {
            if values.push(from.get()).is_err() {
                from.fail();
            }
        }
        values
    }
}

impl Wire for Word {
    fn write(&self, out: &mut Writer) {
        out.put(self.codes());
        out.put(&[0; Self::MAX_LENGTH][self.codes().len()..]);
    }

    fn read(from: &mut Reader) -> Self {
        Self::from_codes(&from.take::<{ Self::MAX_LENGTH }>())
    }
}

impl Wire for Rand32 {
    fn write(&self, out: &mut Writer) {
        <[u64; 2]>::from(self.state()).write(out);
    }

    fn read(from: &mut Reader) -> Self {
        // A true increment is odd. With an even one, drawing from a range might never end.
        Self::from_state((from.get(), from.get::<u64>() | 1))
    }
}

/// One that lies on the screen.
impl Wire for Rectangle {
    fn write(&self, out: &mut Writer) {
        let Self { top_left, size } = self;
        out.put(&[
            top_left.x as u8,
            top_left.y as u8,
            size.width as u8,
            size.height as u8,
        ]);
    }

    fn read(from: &mut Reader) -> Self {
        let [x, y, width, height] = from.take();
        Self::new(
            Point::new(x.into(), y.into()),
            Size::new(width.into(), height.into()),
        )
    }
}
