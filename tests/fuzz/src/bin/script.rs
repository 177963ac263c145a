//! Fuzzes the reader of scripts, and the device behind it.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    palmetto_tests::readers::script(&String::from_utf8_lossy(script));
});
