//! A copy of what the panel holds, so that only what really differs crosses the bus.

use palmetto_os::{Changes, Screen};

use super::{Panel, PanelError, Strip};

const WIDTH: usize = Screen::SIDE as usize;
const PAGES: usize = WIDTH / 4;
/// Sending this many unchanged words costs about as much as starting another strip.
const MAX_GAP: usize = 1;

/// A page, with four columns to a word.
type Words = [u32; WIDTH / 4];

pub(crate) struct Shadow {
    pages: [Words; PAGES],
    /// Whether a whole frame has been sent. Until then the panel's contents are unknown.
    is_known: bool,
    /// A bit for each page that has been drawn on since it was last compared.
    drawn_pages: u64,
    is_in_frame: bool,
}

impl Shadow {
    pub(crate) const BEFORE_FIRST_FRAME: Self = Self {
        pages: [[0; WIDTH / 4]; PAGES],
        is_known: false,
        drawn_pages: 0,
        is_in_frame: false,
    };

    pub(crate) fn mark_drawn(&mut self, changes: Changes) {
        for area in changes {
            let (top, pages) = (area.top_left.y as u32 / 4, area.size.height / 4);
            self.drawn_pages |= ((1 << pages) - 1) << top;
        }
    }

    /// Sends what has changed in the next page that was drawn on. Returns `false` if no such page is left.
    pub(crate) fn send_page(
        &mut self,
        screen: &Screen,
        panel: &mut impl Panel,
    ) -> Result<bool, PanelError> {
        let page = self.drawn_pages.trailing_zeros() as usize;
        let Some(held) = self.pages.get_mut(page) else {
            if core::mem::take(&mut self.is_in_frame) {
                self.is_known = true;
                panel.end_frame()?;
            }
            return Ok(false);
        };
        self.drawn_pages &= self.drawn_pages - 1;
        // The screen is made of words, so a page is aligned.
        let drawn: &Words = bytemuck::cast_ref(screen.page(page));
        if !self.is_known {
            // Inverting the copy makes every pixel differ, so that the whole page is sent.
            held.iter_mut()
                .zip(drawn)
                .for_each(|(held, drawn)| *held = !drawn);
        }
        let mut from = 0;
        while let Some(strip) = next_strip(page, held, drawn, &mut from) {
            self.is_in_frame = true;
            panel.show(screen, strip)?;
        }
        Ok(true)
    }
}

/// Finds the next run of differing words at or after `from`, copies it from `drawn` to `held`, and returns
/// the strip that covers the changed pixels.
fn next_strip(page: usize, held: &mut Words, drawn: &Words, from: &mut usize) -> Option<Strip> {
    let first = (*from..drawn.len()).find(|&index| held[index] != drawn[index])?;
    let first_bits = u32::from_le(held[first] ^ drawn[first]);
    let (mut last, mut last_bits, mut all_bits) = (first, first_bits, 0);
    for (index, (held, &drawn)) in held.iter_mut().zip(drawn).enumerate().skip(first) {
        let bits = *held ^ drawn;
        if bits != 0 {
            (*held, last, last_bits, all_bits) =
                (drawn, index, u32::from_le(bits), all_bits | bits);
        } else if index > last + MAX_GAP {
            break;
        }
    }
    *from = last + 1;
    let rows = all_bits
        .to_le_bytes()
        .into_iter()
        .fold(0, |all, byte| all | byte);
    Some(Strip {
        page,
        columns: 4 * first + first_bits.trailing_zeros() as usize / 8
            ..4 * last + 4 - last_bits.leading_zeros() as usize / 8,
        rows: rows.trailing_zeros() as usize / 2..4 - rows.leading_zeros() as usize / 2,
    })
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use embedded_graphics::{prelude::*, primitives::Rectangle};
    use palmetto_os::gray;

    use super::*;

    impl Panel for Vec<Strip> {
        fn show(&mut self, _: &Screen, strip: Strip) -> Result<(), PanelError> {
            self.push(strip);
            Ok(())
        }

        fn set_contrast(&mut self, _: u8) -> Result<(), PanelError> {
            Ok(())
        }
    }

    #[test]
    fn first_frame_is_sent_whole_and_a_later_one_only_where_it_differs() {
        let (mut screen, mut shadow) = (Screen::new(), Shadow::BEFORE_FIRST_FRAME);
        let mut sent = |screen: &mut Screen| {
            let mut strips = Vec::new();
            screen.whole_canvas();
            shadow.mark_drawn(screen.take_changes());
            while shadow.send_page(screen, &mut strips).unwrap() {}
            Vec::from_iter(strips.into_iter().map(|it| (it.page, it.columns, it.rows)))
        };
        assert_eq!(
            sent(&mut screen),
            Vec::from_iter((0..40).map(|page| (page, 0..160, 0..4)))
        );
        for (corner, size) in [((9, 3), (8, 2)), ((159, 158), (1, 1)), ((0, 159), (1, 1))] {
            let Ok(()) =
                screen.fill_solid(&Rectangle::new(corner.into(), size.into()), gray::LIGHT);
        }
        assert_eq!(
            sent(&mut screen),
            [
                (0, 9..17, 3..4),
                (1, 9..17, 0..1),
                (39, 0..1, 3..4),
                (39, 159..160, 2..3)
            ]
        );
        assert_eq!(sent(&mut screen), []);
    }
}
