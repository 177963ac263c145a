//! Reads a game of Button Madness that was kept in [version 1](crate::kept_v1).

use super::rules::{Length, Run};
use crate::kept_v1::{Reader, Result};

pub(super) fn run(from: &mut Reader) -> Result<Run> {
    Ok(Run {
        length: from.one_of([Length::Short, Length::Long])?,
        forms_done: from.u8()?,
        form_type: from.u8()?.into(),
        time: from.ticks()?,
        form_shown_at: from.ticks()?,
        remaining: from.u8()?,
        random: from.random()?,
    })
}
