//! The screen as a PNG.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use palmetto_os::Screen;

/// Saves the screen as a PNG file, for a script's `screenshot` line.
pub(crate) fn save(screen: &Screen, path: &Path) -> Result<()> {
    fs::write(path, to_png(screen)).with_context(|| format!("cannot write {}", path.display()))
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
