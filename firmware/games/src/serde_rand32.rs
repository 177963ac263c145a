//! Lets serde keep a random number generator, with `#[serde(with = "crate::serde_rand32")]`.

use oorandom::Rand32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) fn serialize<S: Serializer>(random: &Rand32, out: S) -> Result<S::Ok, S::Error> {
    random.state().serialize(out)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rand32, D::Error> {
    let (state, increment) = Deserialize::deserialize(from)?;
    Ok(from_untrusted(state, increment))
}

/// A real increment is odd. With a forged even one, drawing a number from a range might never end.
pub(crate) fn from_untrusted(state: u64, increment: u64) -> Rand32 {
    Rand32::from_state((state, increment | 1))
}
