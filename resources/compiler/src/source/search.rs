//! Finds files in any letter case. Sources written on Windows and classic Mac OS are careless of it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The file names in a folder, keyed by their lower-case form.
type Listing = HashMap<OsString, OsString>;

/// A cache of folder listings.
#[derive(Debug, Default)]
pub(crate) struct Folders(HashMap<PathBuf, Listing>);

impl Folders {
    pub(super) fn find_in_any_case(&mut self, folder: &Path, name: &Path) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for component in name.components() {
            match component {
                Component::Normal(part) if !path.join(part).exists() => {
                    let listing = self.0.entry(path.clone()).or_insert_with(|| list(&path));
                    path.push(listing.get(&part.to_ascii_lowercase())?);
                }
                _ => path.push(component),
            }
        }
        path.is_file().then_some(path)
    }
}

/// Of names that differ only in case, the first in order is kept.
fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(Path::new(".").join(folder))
        .into_iter()
        .flatten();
    let mut names = Vec::from_iter(entries.flatten().map(|entry| entry.file_name()));
    names.sort();
    let names = names.into_iter().rev();
    names
        .map(|name| (name.to_ascii_lowercase(), name))
        .collect()
}
