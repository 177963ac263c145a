//! The screen as a PNG.

use std::path::Path;

use anyhow::Result;
use palmetto_os::Screen;
use palmetto_output::{Inputs, Kind, Output};

/// Saves the screen as a PNG file, for a script's `screenshot` line.
pub(crate) fn save(screen: &Screen, path: &Path) -> Result<()> {
    // The script, the save and the recording are no pictures, so their kind protects them.
    Ok(Output::new(path, Kind::Png, &Inputs::default())?.write(&to_png(screen))?)
}

/// The bytes of a 160x160 PNG file in the grays 0, 85, 170 and 255.
pub fn to_png(screen: &Screen) -> Vec<u8> {
    let side = Screen::SIDE.unsigned_abs();
    let grays: Vec<u8> = screen.grays().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Grayscale);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&grays))
        .expect("a screen has a byte for each pixel, and writing to memory cannot fail");
    file
}
