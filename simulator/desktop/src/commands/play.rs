//! `palmetto play`: runs a script or a recording as fast as possible, with no window.

use std::process::ExitCode;

use anyhow::Result;
use palmetto_output::Output;

use crate::{
    output::gif::Gif,
    playback::{Playback, Step},
};

/// Runs the script, and stores any unsaved data however the script ends.
///
/// A GIF is written to its file only if the script has no bad line.
pub(crate) fn play(playback: &mut dyn Playback, gif: Option<(Output, Gif)>) -> Result<ExitCode> {
    let outcome = run(playback, gif);
    // This comes last because closing pauses the game, which the verdict and the GIF must not see.
    let closed = playback.close();
    outcome.and_then(|status| closed.map(|()| status))
}

fn run(playback: &mut dyn Playback, gif: Option<(Output, Gif)>) -> Result<ExitCode> {
    let (file, gif) = gif.unzip();
    if let Some(gif) = gif {
        playback.start_gif(gif)?;
    }
    loop {
        match playback.step()? {
            Step::Wait { millis } => playback.wait(millis)?,
            Step::Input(_) | Step::Other => {}
            Step::End => break,
        }
    }
    let status = playback.verdict()?;
    if let Some((file, bytes)) = file.zip(playback.finish_gif()?) {
        file.write(&bytes)?;
    }
    Ok(status)
}
