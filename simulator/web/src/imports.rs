//! The functions that the module calls in the page: for the browser's storage, and to report a panic.
//! page/core.ts provides them.

use core::{fmt::Write, panic::PanicInfo};

use heapless::String;
use palmetto_host::Medium;
use palmetto_os::SaveError;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Copies the stored copy to `buffer`, and returns its length, or -1 if nothing is stored, or -2 if
    /// storage cannot be read.
    fn read_stored(buffer: *mut u8, capacity: usize) -> isize;
    /// Replaces the stored copy, and returns whether that worked.
    fn write_stored(saved: *const u8, length: usize) -> bool;
    /// Moves the stored copy to another key, and returns whether that worked.
    safe fn set_stored_aside() -> bool;
    /// Throws a JavaScript error with this UTF-8 message.
    fn throw_panic(message: *const u8, length: usize) -> !;
}

/// The browser's storage, which other tabs share.
pub(crate) struct BrowserStorage<'a> {
    /// Room for the stored copy while it is being read.
    pub(crate) buffer: &'a mut [u8],
}

/// The browser refused. The page has caught the exception, and knows the cause.
pub(crate) struct Refused;

impl Medium for BrowserStorage<'_> {
    type Error = Refused;
    const IS_SHARED: bool = true;

    fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Refused> {
        // SAFETY: the page writes at most `capacity` bytes.
        match unsafe { read_stored(self.buffer.as_mut_ptr(), self.buffer.len()) } {
            length @ 0.. => Ok(reader(Some(&self.buffer[..length.cast_unsigned()]))),
            -1 => Ok(reader(None)),
            _ => Err(Refused),
        }
    }

    fn write(&mut self, saved: &[u8]) -> Result<(), Refused> {
        // SAFETY: the page only reads these bytes.
        let is_written = unsafe { write_stored(saved.as_ptr(), saved.len()) };
        is_written.then_some(()).ok_or(Refused)
    }

    fn set_aside(&mut self, _: SaveError) -> Result<(), Refused> {
        set_stored_aside().then_some(()).ok_or(Refused)
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    // The location comes first, so that cutting a long message short does not lose it.
    let mut message = String::<1000>::new();
    if let Some(location) = info.location() {
        let _ = write!(message, "{location}: ");
    }
    let _ = write!(message, "{}", info.message());
    // SAFETY: the page only reads these bytes.
    unsafe { throw_panic(message.as_ptr(), message.len()) }
}
