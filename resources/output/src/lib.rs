//! The files and messages that Palmetto's commands write.
//!
//! [`Output`] decides, for every command, whether a file may be written. It refuses a file that the
//! command reads, and a file that holds another [`Kind`] of thing than the command writes.
//!
//! ```
//! use palmetto_output::{Inputs, Kind, Output};
//!
//! # let folder = tempfile::tempdir()?;
//! # let [script, movie] = ["run.script", "run.gif"].map(|name| folder.path().join(name));
//! let inputs = Inputs::new([&script]);
//! assert!(Output::new(&script, Kind::Gif, &inputs).is_err());
//!
//! let output = Output::new(&movie, Kind::Gif, &inputs)?;
//! output.write(b"GIF89a")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod kind;
mod message;

pub use file::{Error, Inputs, Output, write_all};
pub use kind::Kind;
pub use message::{exit_with_usage, printable, tell};
