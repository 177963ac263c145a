//! `palmetto import`: merges a backup or another device's save into the data folder.

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result, ensure};

use crate::{
    Program,
    host::{
        start::{Apps, Start},
        storage,
    },
};

/// Imports `file`, and prints what came once that has been stored.
pub(super) fn run(
    file: &Path,
    mut start: Start,
    apps: Apps,
    program: &Program,
) -> Result<ExitCode> {
    ensure!(
        start.record.is_none() && start.app.is_none(),
        "`import` runs no app, so it takes no --app or --record"
    );
    start.data_dir = Some(start.data_folder()?);
    let cannot_import = || format!("cannot import {}", file.display());
    let saved = storage::read(file).with_context(cannot_import)?;

    let (mut runner, mut storage) = start.load(apps, program)?;
    let merged = runner.device().import(&saved).with_context(cannot_import)?;
    storage
        .close(&mut runner.machine)
        .with_context(cannot_import)?;
    crate::print(merged)?;
    Ok(ExitCode::SUCCESS)
}
