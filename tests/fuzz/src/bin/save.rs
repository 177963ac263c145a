//! Fuzzes the reader of saves, and the apps behind it.

#![no_main]

use palmetto_tests::readers;

libfuzzer_sys::fuzz_target!(|save: &[u8]| {
    readers::save(save);
    // Almost no input has a true checksum, so each is also tried with one.
    if let Some(entries) = save.get(6..save.len().saturating_sub(4)) {
        readers::save(&readers::sealed(entries));
    }
});
