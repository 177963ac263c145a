//! Decides whether a command may write a file, and replaces the file whole or not at all.

use std::{
    collections::{HashMap, HashSet},
    error, fmt,
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use palmetto_atomic_file::{Draft, follow_links};

use crate::Kind;

/// How much of an existing file is read to tell its kind.
const MAX_BYTES_READ: u64 = 4 << 20;

/// The files that a command reads, or otherwise needs, and that no [`Output`] may replace.
#[derive(Debug, Default)]
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    /// The files at these paths, however an output spells or links to them. They need not exist yet.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let resolved = paths.into_iter().flat_map(|path| resolve(path.as_ref()));
        Self(resolved.collect())
    }
}

/// A file that a command may write. Make it before the command's work, so that a refusal comes early.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    resolved: PathBuf,
    kind: Kind,
}

/// What is at an output's path.
enum Existing {
    Nothing,
    /// The start of a file that may be replaced.
    File(Vec<u8>),
    /// A pipe or a device such as /dev/null, which is written in place.
    Stream,
}

impl Output {
    /// Checks that a file of this kind may be written at `path`, and changes nothing there.
    ///
    /// # Errors
    ///
    /// If the file is among `inputs`, holds another kind of thing, is named as a source or as saved
    /// data, or cannot be written.
    pub fn new(path: impl AsRef<Path>, kind: Kind, inputs: &Inputs) -> Result<Self, Error> {
        let path = path.as_ref();
        let check = || {
            let output = Self {
                path: path.to_owned(),
                resolved: resolve(path)?,
                kind,
            };
            if inputs.0.contains(&output.resolved) {
                return refuse("this command needs it for something else; choose another name");
            }
            if let Some(named_as) = kind.clashes_with_name(path) {
                return refuse(format!("it is named as {named_as}"));
            }
            if !matches!(output.inspect()?, Existing::Stream) {
                // A draft that is dropped at once shows that the folder can be written.
                Draft::new(path, b"")?;
            }
            Ok(output)
        };
        check().map_err(|cause| Error::new(path, cause))
    }

    /// The path as the command gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates or replaces the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or has come to hold another kind of thing. It is then unchanged.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        write_all([(self, bytes)])
    }

    fn inspect(&self) -> io::Result<Existing> {
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Existing::Nothing),
            metadata => metadata?,
        };
        if metadata.is_dir() {
            return refuse("it is a folder");
        }
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_block_device(&metadata.file_type()) {
            return refuse("it is a disk");
        }
        if !metadata.is_file() {
            return Ok(Existing::Stream);
        }
        let mut start = Vec::new();
        File::open(&self.path)?
            .take(MAX_BYTES_READ)
            .read_to_end(&mut start)?;
        if !start.is_empty() && !self.kind.matches(&start) {
            let kind = self.kind;
            return refuse(format!(
                "it holds something other than {kind}; choose another name, or delete it first"
            ));
        }
        Ok(Existing::File(start))
    }

    /// Writes a draft of the file, unless the file is a stream or is to keep its date.
    fn draft(&self, bytes: &[u8]) -> io::Result<Option<Draft>> {
        match self.inspect()? {
            Existing::Stream => fs::write(&self.path, bytes).map(|()| None),
            Existing::File(old) if self.kind.keeps_date() && old == bytes => Ok(None),
            _ => Draft::new(&self.path, bytes).map(Some),
        }
    }
}

/// Writes each output's bytes, and replaces no file until all of them are on disk as drafts.
///
/// # Errors
///
/// As [`Output::write`], and if outputs of two kinds are one file.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Output, &'a [u8])>) -> Result<(), Error> {
    let (mut drafts, mut kinds) = (Vec::new(), HashMap::new());
    for (output, bytes) in files {
        let draft = match kinds.insert(&output.resolved, output.kind) {
            Some(other) if other != output.kind && !is_stream(&output.path) => {
                refuse(format!("it is also to hold {other}; choose another name"))
            }
            _ => output.draft(bytes),
        };
        let draft = draft.map_err(|cause| Error::new(&output.path, cause))?;
        drafts.extend(draft.map(|draft| (&output.path, draft)));
    }
    for (path, draft) in drafts {
        draft.commit().map_err(|cause| Error::new(path, cause))?;
    }
    Ok(())
}

fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// The one spelling of a file's path, with no links or dots. The file need not exist, but its folder
/// must.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = follow_links(path)?;
        let parent = path.parent().unwrap_or(&path);
        match Path::new(".").join(parent).canonicalize() {
            Ok(folder) => Ok(folder.join(path.file_name().unwrap_or_default())),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                refuse(format!("there is no folder {}", parent.display()))
            }
            Err(error) => Err(error),
        }
    })
}

fn refuse<T>(reason: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(reason.into()))
}

/// Why a file was not written. Its `Display` names the file and the cause.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    cause: io::Error,
}

impl Error {
    fn new(path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        Self { path, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot write {}: {}", self.path.display(), self.cause)
    }
}

impl error::Error for Error {}
