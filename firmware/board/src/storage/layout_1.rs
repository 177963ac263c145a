//! Reads flash layout 1: a ring of whole copies, each within one sector, of which the newest counts.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::block::{BLOCK, Blocks, Header, Kind, SECTOR};

/// The address and the header of the newest whole copy.
pub(super) fn newest(
    flash: &mut Blocks<impl NorFlash>,
    range: Range<u32>,
) -> Option<(u32, Header)> {
    // Every block is tried as a header, so that a damaged copy hides none after it.
    let copies = range.step_by(BLOCK as usize).filter_map(|address| {
        let header = flash.header(address, (address + 1).next_multiple_of(SECTOR))?;
        (header.kind == Kind::LAYOUT_1_COPY && flash.is_whole(address, header))
            .then_some((address, header))
    });
    copies.max_by_key(|(_, header)| header.serial)
}
