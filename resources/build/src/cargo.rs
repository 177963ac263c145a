//! Runs Cargo. The profile here and each host's [`Target`] are all the settings with which Palmetto's
//! games and a maker's apps are compiled.

use std::{
    env, fs,
    io::BufReader,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use palmetto_output::tell;

use crate::{
    paths,
    project::Project,
    toolchain::{self, Core},
};

/// Cargo's profile `firmware`. It is given on the command line, so no file or variable overrides it.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "overflow-checks=false",
];

/// One of Rust's targets, and the compiler's flags for it.
pub(crate) struct Target {
    pub(crate) triple: &'static str,
    pub(crate) flags: &'static [&'static str],
    /// Whether rustup has a compiled `core` for this target.
    pub(crate) has_prebuilt_core: bool,
}

/// What Cargo made.
pub(crate) struct Built {
    /// The linked binary.
    pub(crate) binary: Vec<u8>,
    /// The variables that the crate's own build script set, in its order.
    pub(crate) variables: Vec<(String, String)>,
}

/// Builds the project's binary, while Cargo shows its progress and any errors. Returns `None` if only
/// clippy was asked for. `board` is for the build script of `palmetto-app`.
pub(crate) fn build(
    project: &Project,
    target: &Target,
    board: Option<&str>,
) -> Result<Option<Built>> {
    let mut cargo = command(project, target)?;
    match board {
        Some(board) => cargo.env("PALMETTO_BOARD", board),
        None => cargo.env_remove("PALMETTO_BOARD"),
    };
    let mut child = cargo.spawn().context("cannot run cargo")?;
    let messages = BufReader::new(child.stdout.take().expect("the output is piped"));
    let (mut path, mut variables) = (None, Vec::new());
    for message in Message::parse_stream(messages) {
        match message? {
            Message::CompilerArtifact(artifact) => path = artifact.executable.or(path),
            Message::BuildScriptExecuted(script) if script.package_id == project.package.id => {
                variables = script.env;
            }
            _ => {}
        }
    }
    ensure!(
        child.wait()?.success(),
        "`{}` did not compile for {}",
        project.binary,
        target.triple
    );
    if project.clippy.is_some() {
        return Ok(None);
    }
    let path = path.context("cargo named no binary")?;
    let binary = fs::read(&path).with_context(|| format!("cannot read {path}"))?;
    Ok(Some(Built { binary, variables }))
}

fn command(project: &Project, target: &Target) -> Result<Command> {
    let mut cargo = Command::new("cargo");
    cargo.arg(project.clippy.as_ref().map_or("build", |_| "clippy"));
    cargo.args(["--manifest-path", project.package.manifest_path.as_str()]);
    cargo.args(["--package", &project.package.id.repr]);
    cargo.args(["--bin", &project.binary, "--target", target.triple]);
    cargo.args(project.features.iter().map(|it| format!("--features={it}")));
    cargo.arg("--profile=firmware");
    cargo.args(PROFILE.map(|setting| format!("--config=profile.firmware.{setting}")));
    cargo.arg("--message-format=json-render-diagnostics");
    cargo.stdout(Stdio::piped());

    // This variable replaces the flags of RUSTFLAGS and of any config.toml, which are usually meant for
    // the desktop. The other way round, they would replace the flags that this host needs.
    if env::var_os("RUSTFLAGS").is_some_and(|flags| !flags.is_empty()) {
        tell(format_args!("RUSTFLAGS is not used for {}.", target.triple));
    }
    let mut flags = paths::remapping_flags(project)?;
    flags.extend(target.flags.iter().map(|&flag| flag.into()));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1F"));

    if toolchain::prepare(target)? == Core::Source {
        // Stable Rust has no other way to build `core`.
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core");
        // Some build scripts run again whenever RUSTC_BOOTSTRAP changes, and all that depends on them is
        // then rebuilt. A folder of its own keeps this build and the other hosts' from undoing each other.
        cargo.env(
            "CARGO_BUILD_BUILD_DIR",
            project.target_folder.join("build-std"),
        );
    }
    if let Some(flags) = &project.clippy {
        cargo.arg("--").args(flags);
    }
    Ok(cargo)
}
