//! Reading and filling the mailbox, through which bytes and text pass between the page and the module.

use core::fmt::{self, Write};

use palmetto_os::tables::Text;

/// Fills the mailbox from its start, and gives the length.
pub(crate) fn send(mailbox: &mut [u8], bytes: impl IntoIterator<Item = u8>) -> usize {
    let mut length = 0;
    for (place, byte) in mailbox.iter_mut().zip(bytes) {
        *place = byte;
        length += 1;
    }
    length
}

/// The text in the first `length` bytes, up to any character that is cut short.
pub(crate) fn text(mailbox: &[u8], length: usize) -> &str {
    let mut chunks = mailbox[..length.min(mailbox.len())].utf8_chunks();
    chunks.next().map_or("", |chunk| chunk.valid())
}

/// The UTF-8 bytes of a text in Palm Latin.
pub(crate) fn utf8(text: Text) -> impl Iterator<Item = u8> {
    text.0.iter().flat_map(|&code| {
        let mut bytes = [0; 4];
        let length = Text::decode(code).encode_utf8(&mut bytes).len();
        bytes.into_iter().take(length)
    })
}

/// Writes text into the start of a buffer.
pub(crate) struct Message<'m> {
    buffer: &'m mut [u8],
    pub(crate) length: usize,
}

impl<'m> Message<'m> {
    pub(crate) fn new(buffer: &'m mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// Adds a line. The mailbox is far larger than any message, so there is room.
    pub(crate) fn line(&mut self, text: fmt::Arguments) {
        _ = writeln!(self, "{text}");
    }
}

impl Write for Message<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let place = self.buffer.get_mut(self.length..self.length + text.len());
        place.ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}
