//! Pictures, stored as the screen stores them so that drawing one is little more than a copy.

/// A picture in four grays.
///
/// A *page* is four rows, stored as one byte for each column with the top pixel in bits 1:0.
/// 0 is white and 3 is black. Pages run from the top, and the last is padded with zeros.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap<'a> {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// `width` bytes for each page, unless it is `packed`.
    pub pixels: &'a [u8],
    /// `width` bytes for each page, with 3 where the picture shows and 0 where it is transparent.
    pub mask: Option<&'a [u8]>,
    /// Whether `pixels` is run-length coded, which it is only without a mask.
    ///
    /// Each page is then a byte that counts the rest, and runs. A run is a byte `n` below 128 and
    /// `n + 1` columns, or a byte `n` from 128 up and one column that stands `n - 127` times.
    pub packed: bool,
}

impl<'a> Bitmap<'a> {
    /// An opaque picture that is not packed.
    pub const fn new(width: u16, height: u16, pixels: &'a [u8]) -> Self {
        Self {
            width,
            height,
            pixels,
            mask: None,
            packed: false,
        }
    }

    /// Copies a page's columns from the left into `columns`, as many as it holds. Those that the
    /// picture lacks are left as they are.
    pub fn read_page(&self, page: usize, columns: &mut [u8]) {
        let mut columns = columns.iter_mut();
        if !self.packed {
            let source = self.pixels.iter().skip(page * usize::from(self.width));
            return source
                .take(self.width.into())
                .zip(columns)
                .for_each(|(from, to)| *to = *from);
        }
        let mut runs = self.packed_page(page).unwrap_or_default();
        while let [control, rest @ ..] = runs
            && columns.len() > 0
        {
            let (count, stride) = (usize::from(control & 127) + 1, usize::from(*control < 128));
            let Some((source, after)) = rest.split_at_checked((count - 1) * stride + 1) else {
                break;
            };
            for (index, column) in (0..count).zip(&mut columns) {
                *column = source[index * stride];
            }
            runs = after;
        }
    }

    fn packed_page(&self, page: usize) -> Option<&'a [u8]> {
        let split = |bytes: &'a [u8]| {
            let (&length, rest) = bytes.split_first()?;
            rest.split_at_checked(length.into())
        };
        let rest = (0..page).try_fold(self.pixels, |rest, _| Some(split(rest)?.1))?;
        Some(split(rest)?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_and_plain_pages_read_alike() {
        let plain = Bitmap::new(5, 8, &[9, 9, 9, 9, 9, 1, 2, 7, 7, 7]);
        let packed = Bitmap {
            packed: true,
            ..Bitmap::new(5, 8, &[2, 132, 9, 5, 1, 1, 2, 130, 7])
        };
        for bitmap in [plain, packed] {
            for (page, expected) in [[9, 9, 9, 9, 9, 0], [1, 2, 7, 7, 7, 0], [0; 6]]
                .iter()
                .enumerate()
            {
                let (mut whole, mut part) = ([0; 6], [0; 3]);
                bitmap.read_page(page, &mut whole);
                bitmap.read_page(page, &mut part);
                assert_eq!((&whole, &part[..]), (expected, &expected[..3]));
            }
        }
    }
}
