//! Writes all of a run's files, or leaves all of the earlier ones as they were.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use palmetto_atomic_file::Draft;

pub(crate) struct Output {
    pub path: PathBuf,
    bytes: Vec<u8>,
    /// Whether a file that is already right keeps its date, so that `make` rebuilds no code.
    keeps_date: bool,
    is_database: bool,
}

impl Output {
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            keeps_date: false,
            is_database: false,
        }
    }

    pub(crate) fn code(path: &Path, text: String) -> Self {
        Self {
            keeps_date: true,
            ..Self::new(path, text)
        }
    }

    pub(crate) fn database(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self {
            is_database: true,
            ..Self::new(path, bytes)
        }
    }

    /// Why the path looks like a mistake, if it does. For instance, the shell expands `-ro *.rcp` so
    /// that the second source is taken as the output.
    fn objection(&self) -> Option<&'static str> {
        let extension = self
            .path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if extension == "rcp" {
            return Some("which is named as a source; give one .rcp file at a time");
        }
        let is_foreign = self.is_database
            && extension != "prc"
            && extension != "ro"
            && holds_other_data(&self.path);
        is_foreign.then_some("which holds something other than a resource database")
    }

    fn is_current(&self) -> bool {
        self.keeps_date
            && self.path.is_file()
            && fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }
}

/// Whether `path` is a file that is neither empty nor a resource database. A resource database starts
/// with a name of 32 bytes that ends in a zero, and then 16 bits of flags of which the lowest is set.
fn holds_other_data(path: &Path) -> bool {
    let mut start = Vec::new();
    if path.is_file() {
        _ = fs::File::open(path).and_then(|file| file.take(34).read_to_end(&mut start));
    }
    !start.is_empty() && !matches!(start.get(31..), Some([0, _, flags]) if flags & 1 == 1)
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
    for output in outputs {
        let Output { path, bytes, .. } = output;
        let target = path.canonicalize().unwrap_or_else(|_| path.clone());
        let is_source = sources
            .contains(&target)
            .then_some("which is one of the sources");
        if let Some(reason) = is_source.or_else(|| output.objection()) {
            return Err(format!(
                "error: will not overwrite {}, {reason}",
                path.display()
            ));
        }
        if output.is_current() {
            continue;
        }
        if path.exists() && !path.is_file() {
            // A device or a pipe cannot be replaced, so it is written in place.
            fs::write(path, bytes).map_err(|error| failure(path, error))?;
        } else {
            let draft = Draft::new(path, bytes).map_err(|error| failure(path, error))?;
            drafts.push((path, draft));
        }
    }
    drafts
        .into_iter()
        .try_for_each(|(path, draft)| draft.commit().map_err(|error| failure(path, error)))
}
