//! Fuzzes the resource compiler.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let folder = tempfile::tempdir().expect("a temporary folder");
    palmetto_tests::readers::resources(source, folder.path());
});
