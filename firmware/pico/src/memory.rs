//! A small `memmove`. The compiler's own is tuned for speed and takes 1.3 KiB, and the most that is
//! ever moved here is one save, of 4 KB.

/// # Safety
///
/// Both pointers must be valid for `count` bytes. They may overlap.
#[unsafe(no_mangle)]
unsafe extern "aapcs" fn __aeabi_memmove(to: *mut u8, from: *const u8, count: usize) {
    for step in 0..count {
        let at = if to.cast_const() < from {
            step
        } else {
            count - 1 - step
        };
        // SAFETY: `at` is below `count`. Volatile, or this loop would become a call to itself.
        unsafe { to.add(at).write_volatile(from.add(at).read_volatile()) };
    }
}

/// # Safety
///
/// As [`__aeabi_memmove`].
#[unsafe(no_mangle)]
unsafe extern "aapcs" fn __aeabi_memmove4(to: *mut u8, from: *const u8, count: usize) {
    // SAFETY: the caller's promise is the same.
    unsafe { __aeabi_memmove(to, from, count) }
}
