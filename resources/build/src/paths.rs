//! Keeps this computer's folders out of what is built.
//!
//! A panic's message has the path of its source file. For a dependency that path is absolute, so a site or an image
//! would publish the user's home folder, and its size would depend on that folder's name.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};

use crate::{project::Project, toolchain};

/// The compiler's flags that shorten those paths, as to `heapless-0.9.4/src/vec/mod.rs`.
pub(crate) fn remapping_flags(project: &Project) -> Result<Vec<String>> {
    let home = env::home_dir().context("cannot find your home folder")?;
    let cargo = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let registries = fs::read_dir(cargo.join("registry/src"))
        .into_iter()
        .flatten();
    let mut sources = Vec::from_iter(registries.flatten().map(|registry| registry.path()));
    sources.sort();
    sources.push(cargo.join("git/checkouts"));
    sources.push(toolchain::sysroot()?.join("lib/rustlib/src/rust/library"));
    sources.extend(project.palmetto_checkout());

    // Of the flags that match a path, the last counts.
    let mut flags = vec![format!("--remap-path-prefix={}=~", home.display())];
    flags.extend((sources.iter()).map(|it| format!("--remap-path-prefix={}=", it.display())));
    Ok(flags)
}
