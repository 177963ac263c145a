//! Pictures, stored as the screen stores them so that drawing one is little more than a copy.

/// A picture in four grays.
///
/// A *page* is four rows, stored as one byte for each column with the top pixel in bits 1:0.
/// 0 is white and 3 is black. Pages run from the top, and the last is padded with zeros.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap<'a> {
    /// The width, in pixels.
    pub width: u16,
    /// The height, in pixels.
    pub height: u16,
    /// `width` bytes for each page, unless the compiler packed them. See [`read_page`](Self::read_page).
    pub pixels: &'a [u8],
    /// `width` bytes for each page, with 3 where the picture shows and 0 where it is transparent.
    pub mask: Option<&'a [u8]>,
    /// Whether `pixels` is compressed, which it is only without a mask.
    ///
    /// Each page is then a byte that counts the rest, and runs. The low six bits of a run's first
    /// byte are its columns less one. The top two say what they are: 0, the bytes that follow;
    /// 1, white; 2, the next byte each; 3, a copy from as many columns back as the next byte says.
    #[doc(hidden)]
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
        if self.packed {
            // Runs that are cut short just end the page.
            self.packed_page(page)
                .and_then(|runs| unpack(runs, columns));
        } else {
            let source = self.pixels.iter().skip(page * usize::from(self.width));
            source
                .take(self.width.into())
                .zip(columns)
                .for_each(|(from, to)| *to = *from);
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

fn unpack(mut runs: &[u8], columns: &mut [u8]) -> Option<()> {
    let mut x = 0_usize;
    loop {
        let control = *runs.split_off_first()?;
        let operand = if control >= 0x80 {
            *runs.split_off_first()?
        } else {
            0
        };
        let count = usize::from(control & 0x3F) + 1;
        let end = columns.len().min(x + count);
        match control >> 6 {
            0 => columns[x..end]
                .iter_mut()
                .zip(runs.split_off(..count)?)
                .for_each(|(to, from)| *to = *from),
            3 => (x..end).try_for_each(|x| {
                columns[x] = *columns.get(x.wrapping_sub(operand.into()))?;
                Some(())
            })?,
            _ => columns[x..end].fill(operand),
        }
        x = end;
        if x == columns.len() {
            return Some(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_and_plain_pages_read_alike() {
        let plain = Bitmap::new(5, 8, &[9, 9, 9, 0, 0, 1, 2, 1, 2, 1]);
        let packed = Bitmap {
            packed: true,
            ..Bitmap::new(5, 8, &[3, 0x82, 9, 0x41, 5, 0x01, 1, 2, 0xC2, 2])
        };
        for bitmap in [plain, packed] {
            for (page, expected) in [[9, 9, 9, 0, 0, 0], [1, 2, 1, 2, 1, 0], [0; 6]]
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
