//! How each TFT controller is started. The values are those of TFT_eSPI and of Waveshare's demo.

/// Each command with its parameters.
type Commands = &'static [(u8, &'static [u8])];

pub(super) const INVERSION_OFF: u8 = 0x20;
pub(super) const INVERSION_ON: u8 = 0x21;

/// The controller of a 320x480 panel, with the settings that suit its glass.
#[derive(Clone, Copy)]
pub struct Controller {
    pub(super) settings: Commands,
    pub(super) is_inverted: bool,
}

impl Controller {
    /// The ST7796, as on the MSP4021 module.
    pub const ST7796: Self = Self {
        is_inverted: false,
        settings: &[
            (0xF0, &[0xC3]), // Unlock the maker's commands, in two steps.
            (0xF0, &[0x96]),
            (0x36, &[0x48]), // Mirrored, with blue first.
            (0x3A, &[0x55]), // 16 bits a pixel.
            (0xB4, &[0x01]), // Alternate the drive from dot to dot.
            (0xE8, &[0x40, 0x8A, 0x00, 0x00, 0x29, 0x19, 0xA5, 0x33]), // The outputs' timing.
            (0xC1, &[0x06]), // The drive voltage,
            (0xC2, &[0xA7]), // its current,
            (0xC5, &[0x18]), // and the common electrode's voltage.
            // Gamma, for each polarity.
            (
                0xE0,
                b"\xF0\x09\x0B\x06\x04\x15\x2F\x54\x42\x3C\x17\x14\x18\x1B",
            ),
            (
                0xE1,
                b"\xE0\x09\x0B\x06\x04\x03\x2B\x43\x42\x3B\x16\x14\x17\x1B",
            ),
            (0xF0, &[0x3C]), // Lock again.
            (0xF0, &[0x69]),
        ],
    };

    /// The ILI9488, as on Waveshare's Pico-ResTouch-LCD-3.5. It takes 16 bits a pixel only on a parallel bus, such as the
    /// shift registers there give it.
    pub const ILI9488: Self = Self {
        is_inverted: true,
        settings: &[
            (0xC2, &[0x33]),             // The charge pumps' clocks.
            (0xC5, &[0x00, 0x1E, 0x80]), // The common electrode's voltage.
            (0xB1, &[0xB0]),             // The frame rate.
            // Gamma, for each polarity.
            (
                0xE0,
                b"\x00\x13\x18\x04\x0F\x06\x3A\x56\x4D\x03\x0A\x06\x30\x3E\x0F",
            ),
            (
                0xE1,
                b"\x00\x13\x18\x01\x11\x06\x38\x34\x4D\x06\x0D\x0B\x31\x37\x0F",
            ),
            (0x3A, &[0x55]),       // 16 bits a pixel.
            (0xB6, &[0x00, 0x22]), // Scan the columns in reverse.
            (0x36, &[0x08]),       // Blue first.
        ],
    };

    /// Sets whether the controller inverts its colors. Change it if your panel shows a negative image.
    #[must_use]
    pub const fn inverted(self, is_inverted: bool) -> Self {
        Self {
            is_inverted,
            ..self
        }
    }
}
