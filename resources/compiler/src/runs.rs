//! Run-length coding of large pictures, as [`palmetto_tables::Bitmap::packed`] describes it.

use crate::picture::Picture;

/// Smaller pictures are sprites, which are drawn too often to be worth unpacking.
const SMALLEST: usize = 512;
/// The os unpacks a page into a buffer as wide as the screen.
const WIDEST: u16 = 160;
const LONGEST_RUN: usize = 128;

/// The picture's pixels packed, if that is allowed and saves a quarter of them.
pub(crate) fn pack(picture: &Picture) -> Option<Vec<u8>> {
    if picture.mask.is_some() || picture.width > WIDEST || picture.pixels.len() < SMALLEST {
        return None;
    }
    let mut packed = Vec::new();
    for page in picture.pixels.chunks(picture.width.into()) {
        let runs = pack_page(page);
        packed.push(u8::try_from(runs.len()).ok()?);
        packed.extend(runs);
    }
    (packed.len() * 4 <= picture.pixels.len() * 3).then_some(packed)
}

fn pack_page(mut columns: &[u8]) -> Vec<u8> {
    let mut runs = Vec::new();
    while let Some(&first) = columns.first() {
        let near = &columns[..columns.len().min(LONGEST_RUN)];
        let mut count = near.iter().take_while(|&&column| column == first).count();
        if count > 1 {
            runs.extend([count as u8 + 127, first]);
        } else {
            // Fewer than three equal columns are not worth ending a plain run for.
            let repeat = near.windows(3).position(|three| three[..2] == three[1..]);
            count = repeat.unwrap_or(near.len());
            runs.push(count as u8 - 1);
            runs.extend(&near[..count]);
        }
        columns = &columns[count..];
    }
    runs
}

#[cfg(test)]
mod tests {
    use palmetto_tables::Bitmap;

    use super::*;

    fn picture(column: impl Fn(usize) -> u8) -> Picture {
        Picture {
            width: 160,
            height: 40,
            pixels: (0..1600).map(column).collect(),
            mask: None,
        }
    }

    #[test]
    fn packed_picture_reads_back_the_same() {
        let picture = picture(|at| {
            if at < 160 {
                at as u8
            } else {
                (at * at / 20_000) as u8
            }
        });
        let pixels = pack(&picture).unwrap();
        let mut bitmap = Bitmap::new(160, 40, &pixels);
        bitmap.packed = true;
        for (page, expected) in picture.pixels.chunks(160).enumerate() {
            let mut columns = [0xEE; 160];
            bitmap.read_page(page, &mut columns);
            assert_eq!(columns, expected);
        }
    }

    #[test]
    fn busy_picture_stays_plain() {
        assert_eq!(pack(&picture(|at| at as u8)), None);
    }
}
