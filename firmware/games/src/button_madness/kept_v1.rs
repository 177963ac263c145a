//! Reads a game of Button Madness that was kept in [version 1](crate::kept_v1), when targets stood still.

use palmetto_shell::custom::RestoreError;

use super::rules::{Cast, Length, Run, Scene};
use crate::kept_v1::Reader;

pub(super) fn run(from: &mut Reader) -> Result<Run, RestoreError> {
    let length = from.one_of([Length::Short, Length::Long]);
    let forms_done = from.u8();
    let scene = from.one_of([
        Scene::Garden,
        Scene::Fair,
        Scene::Pond,
        Scene::Moon,
        Scene::Graveyard,
    ]);
    let time = from.ticks();
    let _form_shown_at = from.ticks();
    // It has a bit for each button that has yet to be tapped.
    let remaining = from.u8();
    let mut random = from.random();

    if remaining >> scene.targets() != 0 {
        return Err(RestoreError::Impossible);
    }
    let seed = random.rand_u32().into();
    let mut cast = Cast::new(scene, random);
    for tapped in (0..scene.targets()).filter(|button| remaining >> button & 1 == 0) {
        cast.remove(tapped);
    }
    Ok(Run::from_earlier_rules(
        length, forms_done, cast, time, seed,
    ))
}
