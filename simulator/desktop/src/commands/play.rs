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
/// `gif` is a file and a scale. The GIF is written only if the script has no bad line.
pub(crate) fn play(playback: &mut dyn Playback, gif: Option<(Output, u16)>) -> Result<ExitCode> {
    let outcome = run(playback, gif);
    // This comes last because closing pauses the game, which the verdict and the GIF must not see.
    let closed = playback.close();
    outcome.and_then(|status| closed.map(|()| status))
}

fn run(playback: &mut dyn Playback, gif: Option<(Output, u16)>) -> Result<ExitCode> {
    if let Some((_, scale)) = gif {
        playback.start_gif(Gif::new(scale))?;
    }
    loop {
        match playback.step()? {
            Step::Wait { millis } => playback.wait(millis)?,
            Step::Input(_) | Step::Other => {}
            Step::End => break,
        }
    }
    let status = playback.verdict()?;
    if let Some(((file, _), bytes)) = gif.zip(playback.finish_gif()?) {
        file.write(&bytes)?;
    }
    Ok(status)
}
