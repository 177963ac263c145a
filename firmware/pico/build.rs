//! Hands the linker the Pico's memory map, and compiles the benchmark's form.

use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut script = include_str!("memory.x").to_owned();
    if cfg!(feature = "code-in-ram") {
        script += include_str!("code-in-ram.x");
    }
    fs::write(out.join("memory.x"), script)?;
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg-bins=--nmagic");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    #[cfg(feature = "images")]
    palmetto_rc::build("src/bin/bench/reference.rcp");
    Ok(())
}
