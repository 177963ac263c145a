//! Reads an array in a loop, for `#[serde(deserialize_with)]`. serde's own reader takes the same bytes, but
//! has a copy of the code for each item.

use core::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

pub(crate) fn read<'de, D, T, const N: usize>(from: D) -> Result<[T; N], D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default + Copy,
{
    from.deserialize_tuple(N, Filler([T::default(); N]))
}

struct Filler<T, const N: usize>([T; N]);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Filler<T, N> {
    type Value = [T; N];

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<[T; N], S::Error> {
        for place in &mut self.0 {
            let item = items.next_element()?;
            *place = item.ok_or_else(|| Error::custom("the array is too short"))?;
        }
        Ok(self.0)
    }
}
