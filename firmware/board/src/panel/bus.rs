//! The four-wire bus that small panels have, on any SPI device.

use embedded_hal::{digital::OutputPin, spi::SpiDevice};

use super::{PanelError, TftBus};

/// A panel's SPI device with its data/command pin.
pub struct PanelBus<'a, Spi, Dc> {
    spi: Spi,
    data_command: Dc,
    buffer: &'a mut [u8],
}

impl<'a, Spi: SpiDevice, Dc: OutputPin> PanelBus<'a, Spi, Dc> {
    /// Makes a bus that gathers pixels in `buffer` before it sends them. A [`Tft`](super::Tft) needs at
    /// least 4 bytes there, and 128 keep a fast bus busy. An [`St75161`](super::St75161) needs no buffer.
    pub fn new(spi: Spi, data_command: Dc, buffer: &'a mut [u8]) -> Self {
        Self {
            spi,
            data_command,
            buffer,
        }
    }

    /// Sends more data for the last command.
    pub(super) fn data(&mut self, bytes: &[u8]) -> Result<(), PanelError> {
        self.spi.write(bytes).map_err(PanelError::new)
    }
}

impl<Spi: SpiDevice, Dc: OutputPin> TftBus for PanelBus<'_, Spi, Dc> {
    fn command(&mut self, command: u8, parameters: &[u8]) -> Result<(), PanelError> {
        self.data_command.set_low().map_err(PanelError::new)?;
        self.data(&[command])?;
        self.data_command.set_high().map_err(PanelError::new)?;
        self.data(parameters)
    }

    fn pixels(&mut self, pairs: impl Iterator<Item = [u16; 2]>) -> Result<(), PanelError> {
        assert!(self.buffer.len() >= 4, "the panel's buffer holds no pixels");
        let mut pairs = pairs.peekable();
        while pairs.peek().is_some() {
            let mut length = 0;
            for (place, pair) in self.buffer.as_chunks_mut().0.iter_mut().zip(&mut pairs) {
                *place = (u32::from(pair[0]) << 16 | u32::from(pair[1])).to_be_bytes();
                length += 4;
            }
            self.spi
                .write(&self.buffer[..length])
                .map_err(PanelError::new)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), PanelError> {
        Ok(())
    }
}
