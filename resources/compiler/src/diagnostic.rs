//! Errors and warnings, and how they are shown.

use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Options;
use crate::source::{Sources, Span};

/// The most errors, warnings or losses that are shown in full, counted separately for each of the
/// three.
const MAX_SHOWN: usize = 50;
/// A loss is a warning that a resource is reduced or left out. After `MAX_SHOWN` losses, further
/// losses are shown without their source line, up to this many in all.
const MAX_LOSSES_NAMED: usize = 10_000;
/// The longest word for which a spelling is suggested. Comparing two words takes time in proportion
/// to the product of their lengths.
const MAX_MISSPELT_LENGTH: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    /// The severity of a fault that PilRC accepts but that would break an app: an error if
    /// `strict`, and otherwise a warning.
    pub(crate) fn by_strictness(strict: bool) -> Self {
        if strict { Self::Error } else { Self::Warning }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Diagnostic {
    severity: Severity,
    message: String,
    span: Option<Span>,
    related: Option<(Span, &'static str)>,
    help: Option<Box<str>>,
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            message: message.into(),
            span: span.into(),
            related: None,
            help: None,
        }
    }

    pub(crate) fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    /// Points at a second place in the source, with a label.
    pub(crate) fn related(mut self, span: Span, label: &'static str) -> Self {
        self.related = Some((span, label));
        self
    }

    pub(crate) fn help(mut self, help: impl Into<Box<str>>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate that `word` is most likely a misspelling of, if any is near.
    pub(crate) fn suggest<'a>(
        self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let most = (word.len() / 3).max(1);
        let is_near = |other: &str| {
            word.len() <= MAX_MISSPELT_LENGTH && other.len().abs_diff(word.len()) <= most
        };
        let upper = word.to_ascii_uppercase();
        let distance = |other: &str| strsim::osa_distance(&upper, &other.to_ascii_uppercase());
        let nearest = candidates
            .into_iter()
            .filter(|&candidate| candidate != word && is_near(candidate))
            .map(|candidate| (distance(candidate), candidate))
            .min();
        match nearest {
            Some((distance, name)) if distance <= most => {
                self.help(format!("did you mean `{name}`?"))
            }
            _ => self,
        }
    }

    fn render(&self, sources: &Sources) -> String {
        let snippet = |span: Span| {
            let file = &sources.texts[span.file];
            Snippet::source(&file.text).path(file.path.to_string_lossy())
        };
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut snippets = Vec::new();
        if let Some(span) = self.span {
            let mark = AnnotationKind::Primary.span(span.start..span.end);
            snippets.push(snippet(span).annotation(mark));
        }
        if let Some((span, label)) = self.related {
            let mark = AnnotationKind::Context
                .span(span.start..span.end)
                .label(label);
            let shared = self
                .span
                .filter(|main| main.file == span.file)
                .and_then(|_| snippets.pop());
            snippets.push(shared.unwrap_or_else(|| snippet(span)).annotation(mark));
        }
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(self.help.as_deref().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group])
    }
}

/// The errors and warnings from compiling a source, and the list of files that were read.
///
/// Its `Display` prints each error and warning with its source line marked.
///
/// ```
/// use palmetto_rc::{Options, compile};
///
/// let report = compile("missing.rcp", &Options::default()).unwrap_err();
/// assert!(report.to_string().starts_with("error: cannot read missing.rcp"));
/// ```
pub struct Report {
    pub(crate) sources: Box<Sources>,
    shown: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    losses: usize,
}

impl Report {
    pub(crate) fn new(options: &Options) -> Self {
        let include_folders = options.include_folders.clone();
        let sources = Sources {
            include_folders,
            script: options.script,
            ..Sources::default()
        };
        Self {
            sources: Box::new(sources),
            shown: Vec::new(),
            errors: 0,
            warnings: 0,
            losses: 0,
        }
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        // Errors and warnings are limited separately, so that warnings cannot crowd out an error.
        let count = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= MAX_SHOWN {
            self.shown.push(diagnostic);
        }
    }

    /// Warns that a resource is reduced or left out. These warnings do not count toward the limit
    /// on other warnings.
    pub(crate) fn add_loss(&mut self, span: Span, message: String) {
        self.losses += 1;
        if self.losses <= MAX_SHOWN {
            self.shown.push(Diagnostic::warning(span, message));
        } else if self.losses <= MAX_LOSSES_NAMED {
            self.shown
                .push(Diagnostic::new(Severity::Warning, None, message));
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether it is still worth looking for faults of this severity: false once more have been
    /// found than will be shown.
    pub(crate) fn has_room(&self, severity: Severity) -> bool {
        MAX_SHOWN
            >= match severity {
                Severity::Error => self.errors,
                Severity::Warning => self.warnings,
            }
    }

    /// Whether there are no errors and no warnings.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Every file that was read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.opened.iter().map(PathBuf::as_path)
    }

    /// Every file that was read, and the pictures that the source names but this run had no use for.
    #[doc(hidden)]
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let pictures = self.sources.pictures.iter().map(PathBuf::as_path);
        self.files().chain(pictures)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let render = |diagnostic: &Diagnostic| diagnostic.render(&self.sources);
        let mut parts: Vec<String> = self.shown.iter().map(render).collect();
        if self.errors + self.warnings + self.losses > self.shown.len() {
            parts.push("note: there are more, which are not shown".into());
        }
        // A terminal would obey a control character in a file's name or in quoted text.
        let is_command = |character: char| character.is_control() && character != '\n';
        out.write_str(&parts.join("\n\n").replace(is_command, "\u{FFFD}"))
    }
}

/// Prints what `Display` prints, so that `unwrap` and a `main` that returns a report are readable.
impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Report {}
