//! The trait that describes a board: which parts it has, and on which pins.

use palmetto_board::{Panel, PanelError, Touch};

use crate::{Buzzer, Chip, Keys};

/// Says what is connected to which pin. Implement it for a board of your own, and name that type in
/// [`run`](crate::run) and [`crash`](crate::crash). `examples/own-board` is a whole example.
pub trait Wiring {
    /// The board's name. The pen's calibration is saved under this name, so do not change it.
    const NAME: &'static str;

    /// The pins and peripherals that the board leaves free. [`start`](crate::start) returns them.
    type Spare;

    /// Sets up the pins and starts the panel. It must return within a second, or the watchdog may
    /// restart the board. After a panic, every pin is reset to an input and `wire` is called again, to
    /// show the crash screen.
    fn wire(
        chip: Chip,
    ) -> Result<Wired<impl Panel, impl Touch, impl Keys, impl Buzzer, Self::Spare>, PanelError>;
}

/// A board's parts, as [`Wiring::wire`] returns them. Use `()` for any part but the panel that the
/// board lacks.
pub struct Wired<P, T, K, B, S> {
    /// The display: a [`Panel`].
    pub panel: P,
    /// The touch controller: a [`Touch`].
    pub touch: T,
    /// The buttons: a [`Keys`].
    pub keys: K,
    /// The sound: a [`Buzzer`].
    pub buzzer: B,
    /// The pins and peripherals that are left for apps: the [`Wiring::Spare`].
    pub spare: S,
}
