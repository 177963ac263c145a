//! Reading and filling the mailbox, through which bytes and text pass between the page and the module.

use core::fmt::{self, Display, Write};

/// Fills the mailbox from its start, and gives the length.
pub(crate) fn send(mailbox: &mut [u8], bytes: &[u8]) -> usize {
    let mut message = Message::new(mailbox);
    message.add(bytes);
    message.length
}

/// Fills the mailbox from its start with UTF-8, and gives the length.
pub(crate) fn send_text(mailbox: &mut [u8], text: &dyn Display) -> usize {
    let mut message = Message::new(mailbox);
    _ = write!(message, "{text}");
    message.length
}

/// The text in the first `length` bytes, up to any character that is cut short.
pub(crate) fn text(mailbox: &[u8], length: usize) -> &str {
    let bytes = &mailbox[..length.min(mailbox.len())];
    let whole = str::from_utf8(bytes).or_else(|cut| str::from_utf8(&bytes[..cut.valid_up_to()]));
    whole.unwrap_or_default()
}

/// Writes bytes and text into the start of a buffer.
pub(crate) struct Message<'m> {
    buffer: &'m mut [u8],
    pub(crate) length: usize,
}

impl<'m> Message<'m> {
    pub(crate) fn new(buffer: &'m mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// Adds bytes. The mailbox holds any save, and is far larger than any other message, so there is room.
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        if let Some(place) = self.buffer.get_mut(self.length..self.length + bytes.len()) {
            place.copy_from_slice(bytes);
            self.length += bytes.len();
        }
    }

    /// Adds a line.
    pub(crate) fn line(&mut self, text: fmt::Arguments) {
        _ = writeln!(self, "{text}");
    }
}

impl Write for Message<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text.as_bytes());
        Ok(())
    }
}
