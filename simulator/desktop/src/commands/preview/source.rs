//! The file under preview: its last good version, and whether it has been saved since.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, ensure};
use palmetto_rc::{Compiled, Options, compile};

/// How often the files are polled. A change must last for two polls, so that no half-saved file is read.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How often a source with errors is compiled again, since a missing include cannot be polled.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// Each file's size and modification time, if it exists. The key is the path, so a save by renaming is noticed.
type Stamps = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

pub(super) struct Source {
    path: PathBuf,
    options: Options,
    /// The last version that compiled. It is shared so that it can be shown while the next version compiles.
    last_good: Option<Rc<Compiled>>,
    /// The diagnostics of the latest version, if it failed.
    failure: Option<String>,
    /// The files' stamps just before the latest version was read.
    compiled: Stamps,
    /// The files' stamps at the last poll.
    seen: Stamps,
    tried: Instant,
}

impl Source {
    /// Compiles the file and prints its diagnostics. This fails only if the file cannot be read.
    pub(super) fn open(path: PathBuf, options: Options) -> Result<Self> {
        let name = path.display();
        let metadata = fs::metadata(&path).with_context(|| format!("cannot read {name}"))?;
        ensure!(metadata.is_file(), "{name} is not a file");
        let mut source = Self {
            compiled: Stamps::new(),
            seen: Stamps::new(),
            last_good: None,
            failure: None,
            tried: Instant::now(),
            path,
            options,
        };
        source.compile();
        Ok(source)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn last_good(&self) -> Option<Rc<Compiled>> {
        self.last_good.clone()
    }

    /// The latest version's first error and its place, in a form that suits an alert.
    pub(super) fn first_error(&self) -> Option<String> {
        let mut lines = self.failure.as_ref()?.lines();
        let message = lines.find_map(|line| line.strip_prefix("error: "));
        let message = message.unwrap_or("the file has errors");
        let place = lines.next().and_then(|it| it.trim().strip_prefix("--> "));
        let place = place.and_then(|place| Path::new(place).file_name());
        Some(match place {
            Some(place) => format!("{}\n{message}", place.display()),
            None => message.to_owned(),
        })
    }

    /// Whether it is time to [`compile`](Self::compile) again. Ask every [`POLL_INTERVAL`].
    pub(super) fn is_due(&mut self) -> bool {
        let now = stamps(self.compiled.keys().cloned());
        let at_rest = now == self.seen;
        self.seen = now;
        let retry = self.failure.is_some() && self.tried.elapsed() >= RETRY_INTERVAL;
        at_rest && (retry || self.seen != self.compiled)
    }

    /// Compiles the files again. If there is a new version or a new error, prints the diagnostics and returns true.
    pub(super) fn compile(&mut self) -> bool {
        // A file is stamped before it is read, or a save between the two would be missed. So if
        // the compiler reads a different set of files than was stamped, it runs again.
        let (outcome, stamped) = loop {
            let before = stamps(self.compiled.keys().cloned());
            let outcome = compile(&self.path, &self.options);
            let report = outcome.as_ref().map_or_else(|it| it, Compiled::report);
            let read = stamps(report.files().chain([self.path()]).map(Path::to_owned));
            if read.keys().eq(before.keys()) {
                break (outcome, before);
            }
            self.compiled = read;
        };
        let saved = stamped != self.compiled;
        (self.compiled, self.tried) = (stamped, Instant::now());
        match outcome {
            Ok(compiled) => {
                print(&compiled.report().to_string());
                (self.last_good, self.failure) = (Some(Rc::new(compiled)), None);
                true
            }
            Err(report) => {
                let diagnostics = report.to_string();
                let is_news = saved || self.failure.as_ref() != Some(&diagnostics);
                if is_news {
                    print(&diagnostics);
                }
                self.failure = Some(diagnostics);
                is_news
            }
        }
    }
}

fn stamps(files: impl Iterator<Item = PathBuf>) -> Stamps {
    let stamp = |file: &Path| {
        let metadata = fs::metadata(file).ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    files.map(|file| (file.clone(), stamp(&file))).collect()
}

fn print(diagnostics: &str) {
    if !diagnostics.is_empty() {
        palmetto_output::tell(format_args!("{diagnostics}\n"));
    }
}

#[cfg(test)]
mod tests {
    use palmetto_rc::Arena;

    use super::*;

    fn open(folder: &Path, text: &str) -> Source {
        fs::write(folder.join("main.rcp"), text).unwrap();
        Source::open(folder.join("main.rcp"), Options::default()).unwrap()
    }

    fn version(source: &Source) -> String {
        let compiled = source.last_good().unwrap();
        compiled.tables(&Arena::default()).version.to_string()
    }

    #[test]
    fn save_of_an_include_is_taken_once_it_has_come_to_rest() {
        let folder = tempfile::tempdir().unwrap();
        let part = folder.path().join("part.rcp");
        fs::write(&part, "VERSION \"1\"").unwrap();
        let mut source = open(folder.path(), "#include \"part.rcp\"\n");
        assert!(!source.is_due() && !source.is_due());

        fs::remove_file(&part).unwrap();
        assert!(!source.is_due(), "an editor is midway through its save");
        fs::write(&part, "VERSION \"22\"").unwrap();
        assert_eq!([source.is_due(), source.is_due()], [false, true]);
        assert!(source.compile());
        assert_eq!(version(&source), "22");
        assert!(!source.is_due());
    }

    #[test]
    fn missing_include_is_told_once_and_taken_when_it_appears() {
        let folder = tempfile::tempdir().unwrap();
        let mut source = open(folder.path(), "\n#include \"part.rcp\"\n");
        let error = source.first_error().unwrap();
        assert!(error.starts_with("main.rcp:2:"), "{error}");
        assert!(error.ends_with("\ncannot find `part.rcp`"), "{error}");
        assert!(!source.compile());

        fs::write(folder.path().join("part.rcp"), "VERSION \"1\"").unwrap();
        source.tried -= RETRY_INTERVAL;
        source.is_due();
        assert!(source.is_due() && source.compile());
        assert_eq!((version(&source), source.first_error()), ("1".into(), None));
    }
}
