//! The command-line options that say how a source is read.

use std::path::PathBuf;

use crate::Options;

/// The options that every command which reads an .rcp file takes.
#[derive(Debug, clap::Args)]
pub struct SourceArguments {
    /// Also look in DIR for includes, pictures and fonts
    #[arg(short = 'I', value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// Define a symbol, as 1 if no value is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Apply the TRANSLATION blocks of this language
    #[arg(short = 'L', value_name = "LANGUAGE")]
    languages: Vec<String>,
    /// The sources' encoding, such as windows-1250 or macintosh [default: UTF-8, or the Palm's own]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl SourceArguments {
    /// The default options, with these arguments applied.
    pub fn options(&self) -> Options {
        Options {
            include_folders: self.include_folders.clone(),
            defines: self.defines.clone(),
            languages: self.languages.clone(),
            encoding: self.encoding.clone(),
            ..Options::default()
        }
    }
}
