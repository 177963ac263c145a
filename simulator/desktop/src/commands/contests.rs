//! `palmetto result`, which writes an entrant's file, and `palmetto scores FILE…`, which judges such files.

use std::{
    collections::HashSet,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result};
use palmetto_os::{Device, SHARED_SAVE_ROOM};
use palmetto_output::Output;
use palmetto_shell::contest::{ContestResult, Contests};

use crate::host::storage;

/// Writes the current player's best try of the contest that the data in `folder` is in.
pub(crate) fn write_result(
    mut device: Device,
    contests: &Contests,
    folder: &storage::Folder,
    file: &Output,
) -> Result<()> {
    storage::peek(folder, &mut device)?;
    let mut text = String::new();
    let (code, player) = contests
        .write_result(&mut device, &mut text)
        .with_context(|| format!("there is no result in {}", folder.save_path().display()))?;
    file.write(text.as_bytes())?;
    crate::tell(format_args!(
        "wrote the result of {} #{} in contest {code}",
        player.name, player.id
    ));
    Ok(())
}

/// Enters the results in the entrants' files on the device. Whatever is left out is named on standard error.
/// Returns whether nothing was left out.
pub(crate) fn collect(device: &mut Device, contests: &Contests, files: &[PathBuf]) -> bool {
    let (mut results, mut good_files, mut is_whole) = (0, HashSet::new(), true);
    for (file, found) in check_all(contests, files) {
        let entered = found.and_then(|result| {
            let player = result.player;
            let whose = || format!("the result of {} #{} is left out", player.name, player.id);
            contests.enter(device, &result).with_context(whose)
        });
        match entered {
            Ok(_) => {
                results += 1;
                good_files.insert(file);
            }
            Err(cause) => {
                is_whole = false;
                crate::tell(format_args!("cannot use {}: {cause:#}", file.display()));
            }
        }
    }
    crate::tell(format_args!(
        "took {} from {}",
        count(results, "result"),
        count(good_files.len(), "file")
    ));
    contests.tally(device, &mut |tally| {
        let note = match tally.earlier {
            0 => String::new(),
            earlier => format!("; {earlier} played under earlier rules, ranked apart"),
        };
        let entrants = count(tally.entrants, "entrant");
        crate::tell(format_args!("contest {} has {entrants}{note}", tally.code));
    });
    is_whole
}

/// Replays the files on all cores. What they hold comes in the order of the files.
fn check_all<'f>(
    contests: &Contests,
    files: &'f [PathBuf],
) -> Vec<(&'f Path, Result<ContestResult>)> {
    let check_some = |files: &'f [PathBuf]| {
        let (mut room, mut all) = (vec![0; SHARED_SAVE_ROOM], Vec::new());
        for file in files.iter().map(PathBuf::as_path) {
            match storage::read(file) {
                Ok(bytes) => contests.check(&bytes, &mut room, &mut |found| {
                    all.push((file, found.map_err(Into::into)))
                }),
                Err(cause) => all.push((file, Err(cause.into()))),
            }
        }
        all
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares = files.chunks(files.len().div_ceil(cores).max(1));
        let threads: Vec<_> = shares
            .map(|share| scope.spawn(move || check_some(share)))
            .collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("a replay does not panic"))
            .collect()
    })
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
