//! The objects of the form in play: its targets, its counts and its clock.

use palmetto_os::{Os, Template, Ticks, tables::ObjectId};
use palmetto_shell::{Figure, Unit};

use super::{ids, results::MedalLook, rules::Run, scenery::Scenery};

/// The index of the target that a button stands for.
pub(super) fn target_of(button: ObjectId) -> usize {
    button.0.wrapping_sub(ids::FIRST_TARGET.0).into()
}

fn button_of(target: usize) -> ObjectId {
    ObjectId(ids::FIRST_TARGET.0 + target as u16)
}

pub(super) fn open(run: &Run, os: &mut Os) {
    os.open(Scenery::of(run.cast.scene).form);
    os.set_in_play(true);
    os.fill_text(
        ids::FORM_COUNT,
        &[&(run.forms_done + 1), &run.length.forms()],
    );
    os.set_bitmap(
        ObjectId(ids::BRONZE_SMALL.0),
        MedalLook::of(run.goal()).small,
    );
    os.fill_text(ids::GOAL_TIME, &[&run.goal().seconds(run.length)]);
    for target in 0..run.cast.scene.targets() {
        os.set_selects_on_press(button_of(target), true);
    }
    // Left to itself, the focus would jump to whichever button shows first.
    if let Some(first) = run.cast.targets.iter().position(|it| it.is_out()) {
        os.set_focus(button_of(first));
    }
    update(run, os);
}

/// Brings the objects up to date. The os redraws only those that change.
pub(super) fn update(run: &Run, os: &mut Os) {
    let pose = Scenery::of(run.cast.scene).pose;
    for (index, target) in run.cast.targets[..run.cast.scene.targets()]
        .iter()
        .enumerate()
    {
        let button = button_of(index);
        os.set_visible(button, target.is_out() && !os.is_paused());
        os.move_object(button, target.place.corner());
        os.set_bitmap(button, pose(target));
    }
    os.fill_text(ids::BUTTONS_LEFT, &[&run.cast.left()]);
    if run.is_dozing() {
        os.set_text(ids::CLOCK, ids::strings::DOZING);
        return os.set_text(ids::PACE, "");
    }
    os.set_text(ids::CLOCK, Figure(Unit::Seconds, run.clock().0));
    let lead = run.lead();
    let text = if lead < 0 {
        ids::strings::BEHIND
    } else {
        ids::strings::AHEAD
    };
    let tenths = (lead.unsigned_abs() as u32 / (Ticks::PER_SECOND / 10)).min(999);
    os.set_text(
        ids::PACE,
        Template::new(text, &[&(tenths / 10), &(tenths % 10)]),
    );
}
