//! The command line, which is PilRC's with a few options of our own.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::{ArgAction, CommandFactory, Parser};
use palmetto_output::exit_with_usage;
use palmetto_rc::palm::Database;
use palmetto_rc::{Options, Script, SourceArguments};

/// PilRC's options that would change the bytes in ways that we do not, and what each asks for.
const REFUSED: [(&str, &str); 4] = [
    ("-LE32", "resources for ARM"),
    ("-amdc", "resources for ARM"),
    ("-PalmRez", "PalmRez's defaults"),
    ("-rtl", "right-to-left text"),
];

/// What may follow `-F`. PilRC names `g`, for GB2312, but has no widths for it.
const SCRIPTS: [(&str, Option<Script>); 7] = [
    ("c", Some(Script::Cyrillic)),
    ("h", Some(Script::Hebrew)),
    ("j", Some(Script::Japanese)),
    ("5", Some(Script::Chinese)),
    ("km", Some(Script::KoreanHanme)),
    ("kt", Some(Script::KoreanHantip)),
    ("g", None),
];

/// Compiles a PilRC resource file to Palm OS resources, or to Rust tables for Palmetto.
#[derive(Parser)]
#[command(version, disable_version_flag = true, args_override_self = true)]
#[command(
    after_help = "As in PilRC, a long option may have one dash and any letter case: -ro, -name."
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    reading: SourceArguments,
    /// Give unknown names automatic ids, and write those to a C header
    #[arg(short = 'H', value_name = "FILE")]
    pub header: Option<PathBuf>,
    /// Print only errors and warnings
    #[arg(short)]
    pub quiet: bool,
    /// Write one resource database, and not a .bin file for each resource
    #[arg(long = "ro")]
    pub database: bool,
    /// The same as OUTPUT
    #[arg(short = 'o', value_name = "OUTPUT")]
    output_option: Option<PathBuf>,
    /// The database's name [default: its file's]
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    /// The database's type
    #[arg(long = "type", value_name = "CODE", value_parser = four_letters)]
    kind: Option<[u8; 4]>,
    /// The database's creator
    #[arg(long, value_name = "CODE", value_parser = four_letters)]
    creator: Option<[u8; 4]>,
    /// Date the database now, and not in 1996
    #[arg(long = "ts")]
    timestamp: bool,
    /// Also take the resources of this LOCALE
    #[arg(long = "Loc", value_name = "CODE")]
    locale: Option<String>,
    /// Take no resource that lacks a LOCALE
    #[arg(long = "StripLoc")]
    localized_only: bool,
    /// Count automatic ids up from N + 1
    #[arg(long = "idStart", value_name = "N")]
    ids_after: Option<u16>,
    /// Keep a final ... as three dots
    #[arg(long = "noEllipsis")]
    keep_dots: bool,
    /// Ignore the includes in headers
    #[arg(long = "noIFIH")]
    shallow_headers: bool,
    /// Do not warn of a resource that is too large for HotSync
    #[arg(long = "allowLargeRes")]
    pub allow_large: bool,
    /// Also list the .bin files for the PilA assembler
    #[arg(short = 'R', value_name = "FILE")]
    pub listing: Option<PathBuf>,
    /// Also write FILE.d, which tells make what was read
    #[arg(long = "MD")]
    pub dependencies: bool,
    /// Write only FILE.d
    #[arg(short = 'M')]
    pub only_dependencies: bool,
    /// Write nothing
    #[arg(long)]
    pub check: bool,
    /// Check as a build does, and write the Rust tables
    #[arg(long, value_name = "FILE.rs")]
    pub rust: Option<PathBuf>,
    /// Print the version
    #[arg(long, action = ArgAction::Version)]
    version: (),
    /// Text is Cyrillic (c), Hebrew (h), Japanese (j), Big5 (5) or Korean (km, kt)
    #[arg(
        short = 'F',
        value_name = "SCRIPT",
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = SCRIPTS.map(|row| row.0))]
    script: Option<String>,
    /// These concern warnings that we do not give, PilRC's own messages, or ARM resources
    #[arg(long = "allowEditID", aliases = ["allowBadSize", "AppIcon68K", "V"], hide = true)]
    _idle: bool,
    /// The resource file
    #[arg(value_name = "FILE.rcp")]
    pub source: PathBuf,
    /// The folder for the .bin files, or the database's file
    #[arg(conflicts_with = "output_option")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn read() -> Result<Self, String> {
        let command = Self::command();
        let names = command.get_arguments().flat_map(|argument| {
            argument
                .get_all_aliases()
                .into_iter()
                .flatten()
                .chain(argument.get_long())
        });
        let names = Vec::from_iter(names);
        let mut words = Vec::new();
        for word in env::args_os() {
            let is = |option: &str| word.eq_ignore_ascii_case(option);
            if let Some((option, what)) = REFUSED.iter().find(|row| is(row.0)) {
                return Err(format!(
                    "error: `{option}` asks for {what}, which palmetto-rc does not write"
                ));
            }
            // No option starts with `-f`, which PilRC takes for `-F`.
            if let Some(script) = word.to_str().and_then(|word| word.strip_prefix("-f"))
                && SCRIPTS.iter().any(|row| row.0.eq_ignore_ascii_case(script))
            {
                words.push(format!("-F{script}").into());
                continue;
            }
            let long = names.iter().find(|name| is(&format!("-{name}")));
            words.push(long.map_or(word, |name| OsString::from(format!("--{name}"))));
        }
        Ok(Self::try_parse_from(words).unwrap_or_else(|error| exit_with_usage(error)))
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = self.reading.options();
        options.locale = self.locale.clone();
        options.localized_only = self.localized_only;
        options.ids_after = self.ids_after;
        options.keep_dots = self.keep_dots;
        options.shallow_headers = self.shallow_headers;
        options.script = self.script().unwrap_or_default();
        options.automatic_ids = self.header.is_some();
        options.strict = self.rust.is_some();
        options.for_palm = self.wants_resources();
        options
    }

    /// `None` for a script whose widths are not known.
    pub(crate) fn script(&self) -> Option<Script> {
        let Some(name) = &self.script else {
            return Some(Script::Latin);
        };
        SCRIPTS
            .iter()
            .find(|row| name.eq_ignore_ascii_case(row.0))?
            .1
    }

    /// Whether to write resources in Palm's format. With `--rust`, they are written only if `-ro`
    /// or an output path is given too.
    pub(crate) fn wants_resources(&self) -> bool {
        self.rust.is_none() || self.database || self.output().is_some()
    }

    pub(crate) fn output(&self) -> Option<&Path> {
        self.output_option.as_deref().or(self.output.as_deref())
    }

    pub(crate) fn database_path(&self) -> PathBuf {
        match self.output() {
            Some(path) if path.extension().is_none() && !path.exists() => path.with_extension("ro"),
            Some(path) if !path.is_dir() => path.to_owned(),
            Some(folder) => folder.join(self.beside_source("ro").file_name().unwrap_or_default()),
            None => self.beside_source("ro"),
        }
    }

    /// The source's path, with `extension` in place of `.rcp`.
    pub(crate) fn beside_source(&self, extension: &str) -> PathBuf {
        let mut path = self.source.clone();
        if path
            .extension()
            .is_some_and(|old| old.eq_ignore_ascii_case("rcp"))
        {
            path.set_extension("");
        }
        path.as_mut_os_string().push(format!(".{extension}"));
        path
    }

    pub(crate) fn database(&self) -> Database {
        let path = self.database_path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut database = Database::default();
        database.name = self.name.clone().unwrap_or_else(|| file_name.into());
        database.kind = self.kind.unwrap_or(database.kind);
        database.creator = self.creator.unwrap_or(database.creator);
        database.created = self.timestamp.then(SystemTime::now);
        database
    }
}

fn four_letters(code: &str) -> Result<[u8; 4], &'static str> {
    let letters = code.as_bytes().try_into().ok().filter(|_| code.is_ascii());
    letters.ok_or("it must be four ASCII characters, without quotes")
}
