//! What a board is, to this crate.

use palmetto_board::{Panel, PanelError, Touch};

use crate::{Buzzer, Chip, Keys};

/// Says what is connected to which pin. Implement it for a board of your own.
pub trait Wiring {
    /// The pen's calibration is saved under it.
    const NAME: &'static str;

    /// The pins and blocks that are left for apps.
    type Spare;

    /// Sets up the pins, and starts the panel, within a second. After a panic it is called again, with every pin
    /// an input.
    fn wire(
        chip: Chip,
    ) -> Result<Wired<impl Panel, impl Touch, impl Keys, impl Buzzer, Self::Spare>, PanelError>;
}

/// A board's parts. Any but the panel may be `()`.
pub struct Wired<P, T, K, B, S> {
    /// A [`Panel`].
    pub panel: P,
    /// A [`Touch`].
    pub touch: T,
    /// [`Keys`].
    pub keys: K,
    /// A [`Buzzer`].
    pub buzzer: B,
    /// See [`Wiring::Spare`].
    pub spare: S,
}
