//! The panel's SPI bus, kept full.
//!
//! The HAL's own `write` waits for each byte to come back before it sends the next, which nearly
//! halves a fast bus. A panel says nothing, so this only feeds the transmit queue.

use core::convert::Infallible;

use embedded_hal::spi::{ErrorType, SpiBus};
use embedded_hal_bus::spi::{ExclusiveDevice, NoDelay};
use embedded_hal_nb::{nb, spi::FullDuplex};
use palmetto_board::PanelBus;

use crate::wiring::{Output, PanelSpi};

/// Pixels are gathered in a buffer of this many bytes.
pub(crate) const BUFFER_SIZE: usize = 128;

pub(crate) type Bus<'a> = PanelBus<'a, ExclusiveDevice<Transmitter, Output, NoDelay>, Output>;

pub(crate) fn new(
    spi: PanelSpi,
    select: Output,
    data_command: Output,
    buffer: &mut [u8],
) -> Bus<'_> {
    let Ok(device) = ExclusiveDevice::new_no_delay(Transmitter(spi), select);
    PanelBus::new(device, data_command, buffer)
}

pub(crate) struct Transmitter(PanelSpi);

impl ErrorType for Transmitter {
    type Error = Infallible;
}

impl SpiBus for Transmitter {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        bytes
            .iter()
            .try_for_each(|&byte| nb::block!(FullDuplex::write(&mut self.0, byte)))
    }

    /// Also empties the receive queue, which `write` has let overflow.
    fn flush(&mut self) -> Result<(), Infallible> {
        SpiBus::flush(&mut self.0)?;
        while FullDuplex::read(&mut self.0).is_ok() {}
        Ok(())
    }

    fn read(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.transfer(bytes, &[])
    }

    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Infallible> {
        self.flush()?;
        self.0.transfer(read, write)
    }

    fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.flush()?;
        self.0.transfer_in_place(bytes)
    }
}
