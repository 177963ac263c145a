//! The file that a recording goes to. Nothing is buffered, so a crash loses no line.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use palmetto_output::{Inputs, Kind, Output};

use crate::host::storage::keep_aside;

pub(super) struct RecordingFile {
    name: PathBuf,
    /// `None` once a write has failed, since a recording with a gap would mislead.
    file: Option<File>,
    /// Whether this is a regular file, in which a line can be overwritten, and not a pipe.
    is_regular_file: bool,
    /// Where the last line starts and ends.
    last_line: (u64, u64),
}

impl RecordingFile {
    /// Creates the file. An earlier recording of that name is renamed, and any other existing file is an error.
    pub(super) fn create(name: &Path) -> Result<Self> {
        // A recording grows a line at a time, so the `Output` only decides whether it may start.
        Output::new(name, Kind::Recording, &Inputs::default())?;
        let create = || -> Result<_> {
            ensure!(
                name != Path::new("-"),
                "standard output is for dumps; name a file"
            );
            if fs::metadata(name).is_ok_and(|old| old.is_file() && old.len() > 0) {
                let kept = keep_aside(&fs::canonicalize(name)?, "old")?;
                let (name, kept) = (name.display(), kept.display());
                crate::tell(format_args!("the earlier {name} is kept as {kept}"));
            }
            let mut options = File::options();
            let file = options
                .create(true)
                .write(true)
                .truncate(false)
                .open(name)?;
            Ok(Self {
                name: name.into(),
                is_regular_file: file.metadata()?.is_file(),
                file: Some(file),
                last_line: (0, 0),
            })
        };
        create().with_context(|| format!("cannot record in {}", name.display()))
    }

    pub(super) fn can_rewrite(&self) -> bool {
        self.is_regular_file
    }

    pub(super) fn append(&mut self, line: &str) {
        self.write_at(self.last_line.1, line);
    }

    /// Replaces the last line with one that is no shorter.
    pub(super) fn rewrite(&mut self, line: &str) {
        self.write_at(self.last_line.0, line);
    }

    /// Syncs the file, since a full disk may be reported only then.
    pub(super) fn close(mut self) {
        if let Some(file) = self.file.as_ref().filter(|_| self.is_regular_file)
            && let Err(cause) = file.sync_all()
        {
            self.give_up(&cause);
        }
    }

    fn write_at(&mut self, start: u64, line: &str) {
        let Some(file) = &mut self.file else { return };
        let line = format!("{line}\n");
        let mut write = || {
            if start != self.last_line.1 {
                file.seek(SeekFrom::Start(start))?;
            }
            file.write_all(line.as_bytes())
        };
        match write() {
            Ok(()) => self.last_line = (start, start + line.len() as u64),
            Err(cause) => {
                // Cut off the partial line, so that the rest still plays. `give_up` reports the failure.
                let _ = file.set_len(start);
                self.give_up(&cause);
            }
        }
    }

    fn give_up(&mut self, cause: &io::Error) {
        self.file = None;
        crate::tell(format_args!(
            "cannot write {}: {cause}; the recording stops here, and play goes on",
            self.name.display()
        ));
    }
}
