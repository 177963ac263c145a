//! Finds the app's crate and its binary.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Error, Metadata, MetadataCommand, Package, Target};

/// The options that say what to build.
#[derive(clap::Args)]
#[command(next_help_heading = "Cargo's options")]
pub(crate) struct Selection {
    /// The crate to build, in a workspace of several
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The binary to build, in a crate of several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Features to turn on, with commas or spaces between them
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Keep the log's messages, and send them to the browser's console or to a Pico's serial line on GP0
    #[arg(long)]
    log: bool,
    /// Make nothing, and run clippy on the code as it is compiled for this host
    #[arg(long)]
    clippy: bool,
    /// Flags for clippy, such as `-D warnings`
    #[arg(last = true, requires = "clippy")]
    lint_flags: Vec<String>,
}

/// One binary of an app's crate.
pub(crate) struct Project {
    pub(crate) package: Package,
    pub(crate) binary: String,
    /// The name for what is built: the binary's if the user chose one, and otherwise the crate's.
    pub(crate) name: String,
    /// The features that the user asked for, and those that the binary requires.
    pub(crate) features: Vec<String>,
    /// The flags for clippy, if it is to run in place of a build.
    pub(crate) clippy: Option<Vec<String>>,
    pub(crate) target_folder: PathBuf,
}

impl Project {
    /// Looks in the current folder and those above it, as Cargo does. `host` is `web`, `pico` or `palm`.
    pub(crate) fn find(selection: Selection, host: &str) -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec().map_err(explain)?;
        let package = choose_package(&metadata, selection.package.as_deref())?;
        let binary = choose_binary(package, selection.bin.as_deref(), host)?;
        let mut features = [&selection.features[..], &binary.required_features].concat();
        if selection.log {
            features.push(logging_feature(package, host)?);
        }
        Ok(Self {
            binary: binary.name.clone(),
            name: selection.bin.unwrap_or_else(|| package.name.to_string()),
            features,
            clippy: selection.clippy.then_some(selection.lint_flags),
            target_folder: metadata.target_directory.clone().into(),
            package: package.clone(),
        })
    }

    pub(crate) fn depends_on(&self, name: &str) -> bool {
        self.package.dependencies.iter().any(|it| it.name == name)
    }

    /// The checkout of Palmetto that the crate depends on by its path, if it does.
    pub(crate) fn palmetto_checkout(&self) -> Option<PathBuf> {
        let ours = (self.package.dependencies.iter()).filter(|it| it.name.starts_with("palmetto-"));
        // Each of Palmetto's crates is two folders down, as firmware/app is.
        let mut checkouts = ours.filter_map(|it| it.path.as_ref()?.ancestors().nth(2));
        checkouts.next().map(PathBuf::from)
    }

    /// The folder of the crate's Cargo.toml.
    pub(crate) fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("").into()
    }

    /// Where a result goes unless the user names a place: `target/palmetto/NAME` and this ending.
    pub(crate) fn output(&self, ending: &str) -> PathBuf {
        let name = format!("{}{ending}", self.name);
        self.target_folder.join("palmetto").join(name)
    }
}

/// The feature `logging` of the crate through which an app reaches this host.
fn logging_feature(package: &Package, host: &str) -> Result<String> {
    ensure!(
        host != "palm",
        "a Palm has nowhere to send a log, so leave out --log"
    );
    let own = format!("palmetto-{host}");
    let through = (package.dependencies.iter())
        .find(|it| it.name == "palmetto-app" || it.name == own)
        .with_context(|| {
            format!(
                "--log needs `{}` to depend on palmetto-app or {own}",
                package.name
            )
        })?;
    let name = through.rename.as_ref().unwrap_or(&through.name);
    Ok(format!("{name}/logging"))
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::CargoMetadata { stderr } if stderr.contains("could not find `Cargo.toml`") => {
            anyhow!(
                "there is no crate here: run this in an app's folder, or make one with `palmetto new`"
            )
        }
        Error::CargoMetadata { stderr } => {
            anyhow!("cargo cannot read the crate\n{}", stderr.trim())
        }
        Error::Io(error) => {
            anyhow!(error).context("cannot run cargo; install Rust from https://rustup.rs")
        }
        other => other.into(),
    }
}

fn uses_palmetto(package: &Package) -> bool {
    let mut names = package.dependencies.iter().map(|it| &it.name);
    names.any(|name| name.starts_with("palmetto-"))
}

fn choose_package<'a>(metadata: &'a Metadata, name: Option<&str>) -> Result<&'a Package> {
    let mut candidates = match name {
        Some(name) => {
            let named = metadata.packages.iter().find(|it| it.name == name);
            vec![named.with_context(|| format!("this workspace has no crate `{name}`"))?]
        }
        None => metadata.workspace_default_packages(),
    };
    if let [only] = candidates[..] {
        ensure!(
            uses_palmetto(only),
            "`{}` is not a Palmetto app: it does not depend on palmetto-app",
            only.name
        );
        return Ok(only);
    }
    candidates
        .retain(|package| package.targets.iter().any(Target::is_bin) && uses_palmetto(package));
    match candidates[..] {
        [] => bail!("no crate of this workspace has a binary and depends on palmetto-app"),
        [only] => Ok(only),
        _ => bail!(
            "this workspace has several apps: run this in the folder of one, or add --package with one of {}",
            list(candidates.iter().map(|it| it.name.as_str()))
        ),
    }
}

/// A binary such as `tally-pico`, which is written for one host, comes before the crate's usual binary.
fn choose_binary<'a>(package: &'a Package, name: Option<&str>, host: &str) -> Result<&'a Target> {
    let binaries = Vec::from_iter(package.targets.iter().filter(|it| it.is_bin()));
    let named = |name: &str| binaries.iter().copied().find(|it| it.name == name);
    let chosen = match (name, &binaries[..]) {
        (_, []) => bail!(
            "`{}` has no binary: add a src/main.rs that calls `palmetto_app::main!`",
            package.name
        ),
        (Some(name), _) => named(name),
        (None, [only]) => Some(*only),
        (None, _) => named(&format!("{}-{host}", package.name))
            .or_else(|| named(package.default_run.as_ref().unwrap_or(&package.name))),
    };
    chosen.with_context(|| {
        let names = list(binaries.iter().map(|it| it.name.as_str()));
        format!("choose a binary of `{}` with --bin: {names}", package.name)
    })
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(names).join(", ")
}
