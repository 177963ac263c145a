//! Writes all of a run's files, or leaves all of the earlier ones as they were.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

pub(crate) struct Output {
    pub path: PathBuf,
    bytes: Vec<u8>,
    /// Whether a file that is already right keeps its date, so that `make` rebuilds no code.
    keeps_date: bool,
}

impl Output {
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            keeps_date: false,
        }
    }

    pub(crate) fn code(path: &Path, text: String) -> Self {
        Self {
            keeps_date: true,
            ..Self::new(path, text)
        }
    }

    fn is_current(&self) -> bool {
        self.keeps_date
            && self.path.is_file()
            && fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }
}

/// A file written beside its target, and removed unless it has taken the target's place.
struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

pub(crate) fn write_all<'a>(
    outputs: &[Output],
    sources: impl Iterator<Item = &'a Path>,
) -> Result<(), String> {
    let failure =
        |path: &Path, error: io::Error| format!("error: cannot write {}: {error}", path.display());
    let sources: HashSet<PathBuf> = sources
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let mut drafts = Vec::new();
    for (index, output) in outputs.iter().enumerate() {
        let Output { path, bytes, .. } = output;
        let target = path.canonicalize().unwrap_or_else(|_| path.clone());
        if sources.contains(&target) {
            return Err(format!(
                "error: will not overwrite {}, which is one of the sources",
                path.display()
            ));
        }
        if output.is_current() {
            continue;
        }
        // A device or pipe cannot be replaced.
        let written = if path.exists() && !path.is_file() {
            fs::write(path, bytes)
        } else {
            let draft = target.with_file_name(format!(".palmetto-rc-{}-{index}", process::id()));
            drafts.push(Draft {
                path: draft.clone(),
                target,
            });
            fs::write(draft, bytes)
        };
        written.map_err(|error| failure(path, error))?;
    }
    drafts.iter().try_for_each(|draft| {
        fs::rename(&draft.path, &draft.target).map_err(|error| failure(&draft.target, error))
    })
}
