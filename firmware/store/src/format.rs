//! The outside of a save: a header, entries, and a CRC-32 of both. Numbers are little-endian.
//!
//! The magic, the version's place and the closing checksum hold for every future version, so that
//! a newer save can be told from a damaged one.

use crate::{CRC, SaveError};

const MAGIC: [u8; 4] = *b"PLMT";
pub(crate) const VERSION: u16 = 3;
pub(crate) const HEADER_SIZE: usize = 6;
pub(crate) const CHECKSUM_SIZE: usize = 4;

/// A save with no entries.
pub(crate) const BLANK: [u8; HEADER_SIZE + CHECKSUM_SIZE] = {
    let ([p, l, m, t], [low, high]) = (MAGIC, VERSION.to_le_bytes());
    let [a, b, c, d] = CRC.checksum(&[p, l, m, t, low, high]).to_le_bytes();
    [p, l, m, t, low, high, a, b, c, d]
};

/// Writes the header and the checksum around entries that are already in place.
pub(crate) fn seal(save: &mut [u8]) {
    save[..HEADER_SIZE].copy_from_slice(&BLANK[..HEADER_SIZE]);
    if let Some((body, checksum)) = save.split_last_chunk_mut() {
        *checksum = CRC.checksum(body).to_le_bytes();
    }
}

/// The checksum of a save that had the checksum `old`, once `added` has been put after its entries.
pub(crate) fn extend_checksum(old: [u8; CHECKSUM_SIZE], added: &[u8]) -> [u8; CHECKSUM_SIZE] {
    // CRC-32 inverts its result and reflects its initial value. Undoing both continues the old checksum.
    let mut digest = CRC.digest_with_initial((!u32::from_le_bytes(old)).reverse_bits());
    digest.update(added);
    digest.finalize().to_le_bytes()
}

/// Checks a save's magic and checksum, and returns its version, which is at most ours.
pub(crate) fn version_of(save: &[u8]) -> Result<u16, SaveError> {
    if !save.starts_with(&MAGIC) && !MAGIC.starts_with(save) {
        return Err(SaveError::Foreign);
    }
    let (body, &checksum) = save.split_last_chunk().ok_or(SaveError::Damaged)?;
    let &[.., low, high] = body
        .first_chunk::<HEADER_SIZE>()
        .ok_or(SaveError::Damaged)?;
    if CRC.checksum(body) != u32::from_le_bytes(checksum) {
        return Err(SaveError::Damaged);
    }
    match u16::from_le_bytes([low, high]) {
        version @ ..=VERSION => Ok(version),
        version => Err(SaveError::Newer(version)),
    }
}
