//! Finding and reading the files that a source names, however they were saved.

mod encoding;
mod search;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::script::Script;
pub(crate) use encoding::{Encoding, TRAILING_BACKSLASH, decode};
use search::Folders;

const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most bytes that one run reads. A file that is named twice counts twice.
const MAX_TOTAL_BYTES: usize = 256 << 20;

/// A run of bytes in one of the [`Sources`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`, if that follows it in the same file.
    pub(crate) fn to(self, last: Self) -> Self {
        if self.file == last.file && self.start <= last.end {
            Self {
                end: last.end,
                ..self
            }
        } else {
            self
        }
    }
}

/// A file name as the source spells it.
#[derive(Debug, Clone)]
pub(crate) struct FileName {
    pub name: String,
    pub span: Span,
}

impl FileName {
    /// The name as a path. Both `/` and `\` separate folders.
    pub(crate) fn path(&self) -> PathBuf {
        self.name.replace("\\\\", "/").replace('\\', "/").into()
    }
}

#[derive(Debug)]
pub(crate) struct TextFile {
    pub path: PathBuf,
    pub text: String,
    pub encoding: Encoding,
}

/// The files of one run. Text files are kept, for diagnostics to quote.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub include_folders: Vec<PathBuf>,
    pub texts: Vec<TextFile>,
    pub opened: BTreeSet<PathBuf>,
    pub bytes_read: usize,
    pub script: Script,
    pub folders: Folders,
}

impl Sources {
    /// Decodes and keeps a text file, and returns its index, which is the `file` of a [`Span`].
    pub(crate) fn add(&mut self, path: PathBuf, bytes: &[u8]) -> usize {
        let (text, encoding) = decode(bytes, self.script);
        self.texts.push(TextFile {
            path,
            text,
            encoding,
        });
        self.texts.len() - 1
    }

    pub(crate) fn quote(&self, span: Span) -> &str {
        &self.texts[span.file].text[span.start..span.end]
    }

    /// The script in which to encode this file's strings. A file that is not Unicode was decoded
    /// byte for byte as Palm Latin, so encoding it as Palm Latin restores its bytes.
    pub(crate) fn script_of(&self, file: usize) -> Script {
        match self.texts[file].encoding {
            Encoding::Unicode => self.script,
            _ => Script::Latin,
        }
    }

    /// Finds a file. It looks beside the file that names it, then in the working folder and the
    /// include folders as PilRC does, then beside the main file.
    pub(crate) fn find(&mut self, file: &FileName) -> Result<PathBuf, Diagnostic> {
        let name = file.path();
        let folder_of = |file: usize| self.texts[file].path.parent();
        [folder_of(file.span.file), Some(Path::new(""))]
            .into_iter()
            .flatten()
            .chain(self.include_folders.iter().map(PathBuf::as_path))
            .chain(folder_of(0))
            .find_map(|folder| self.folders.find_in_any_case(folder, &name))
            .ok_or_else(|| Diagnostic::error(file.span, format!("cannot find `{}`", file.name)))
    }

    pub(crate) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.opened.insert(path.to_owned());
        if self.bytes_read > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(io::Error::other(format!(
                "more than {limit} MiB have been read"
            )));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        self.bytes_read += bytes.len();
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!("it is larger than {limit} MiB")));
        }
        Ok(bytes)
    }

    /// Finds and reads a file.
    pub(crate) fn bytes(&mut self, file: &FileName) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        let path = self.find(file)?;
        let bytes = self.read(&path).map_err(|error| {
            Diagnostic::error(
                file.span,
                format!("cannot read {}: {error}", path.display()),
            )
        })?;
        Ok((path, bytes))
    }

    /// Finds, reads and keeps a text file, and returns its number.
    pub(crate) fn text(&mut self, file: &FileName) -> Result<usize, Diagnostic> {
        let (path, bytes) = self.bytes(file)?;
        Ok(self.add(path, &bytes))
    }
}
