//! Button Madness: tap every button on a run of forms, against the clock.

mod kept_v1;
mod rules;
mod view;

use core::fmt::{self, Display};

use palmetto_os::{
    Canvas, Event, Manifest, Os, Record, Report, Template, Ticks, Tone,
    tables::{FormId, ObjectId},
};
use palmetto_shell::{
    FANFARE, Figure, Game, KeepError, KeptReader, KeptWriter, RestoreError, Unit,
};

use crate::kept_v1::Reader;
use rules::{BUTTONS, Length, Run, TapResult};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/button-madness.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("button-madness", &ids::RESOURCES);

/// The form of each type, in the order of [`BUTTONS`].
const FORMS: [FormId; BUTTONS.len()] = [
    ids::GARDEN_FORM,
    ids::FAIR_FORM,
    ids::POND_FORM,
    ids::MOON_FORM,
    ids::GRAVEYARD_FORM,
];

const POP: &[Tone] = &[Tone::new(1175, 25)];
const NEXT_FORM: &[Tone] = &[Tone::new(1175, 25), Tone::new(1760, 45)];

/// The record for a length of game: the fastest time, in ticks.
const fn record(length: Length) -> Record {
    match length {
        Length::Short => Record::lowest(1),
        Length::Long => Record::lowest(2),
    }
}

pub(crate) struct ButtonMadness {
    /// The length that the player chose last.
    length: Length,
    /// The game in progress, or the one just finished.
    run: Option<Run>,
}

impl ButtonMadness {
    pub(crate) const fn new() -> Self {
        Self {
            length: Length::Short,
            run: None,
        }
    }

    fn resume(&mut self, run: Run) -> Result<(), RestoreError> {
        if !run.is_possible() {
            return Err(RestoreError::Impossible);
        }
        self.run = Some(run);
        Ok(())
    }
}

/// Brings the buttons and their count up to date.
fn show_buttons(run: &Run, os: &mut Os) {
    os.fill_text(ids::BUTTONS_LEFT, &[&run.buttons_left()]);
    for button in 0..BUTTONS[run.form_type] {
        let id = ObjectId(ids::FIRST_TARGET.0 + u16::from(button));
        os.set_visible(id, !os.is_paused());
        // A tapped button stays as a disabled puff of smoke. The focus ring then stays on it, so
        // pressing Action alone cannot clear a form.
        if !run.has_button(button) {
            os.set_enabled(id, false);
            os.set_bitmap(id, ids::POOF_BITMAP);
        }
    }
}

impl Game for ButtonMadness {
    fn open_title(&mut self, os: &mut Os) {
        os.open(ids::TITLE_FORM);
    }

    fn update_title(&self, os: &mut Os) {
        for (label, length) in [
            (ids::SHORT_BEST, Length::Short),
            (ids::LONG_BEST, Length::Long),
        ] {
            match os.record(record(length)) {
                Some(best) => os.fill_text(label, &[&Figure(Unit::Seconds, best)]),
                None => os.set_text(label, ids::strings::NO_RECORD),
            }
        }
    }

    fn handle_between_games(&mut self, event: Event, _: &mut Os) -> bool {
        self.length = match event {
            Event::Selected(ids::SHORT_GAME) => Length::Short,
            Event::Selected(ids::LONG_GAME) => Length::Long,
            _ => return false,
        };
        true
    }

    fn start(&mut self, os: &mut Os) {
        self.run = Some(Run::new(self.length, os.seed()));
    }

    fn kept_version(&self) -> u8 {
        2
    }

    fn keep(&self, out: &mut KeptWriter, _: bool) -> Result<(), KeepError> {
        self.run.as_ref().map_or(Ok(()), |run| out.write(run))
    }

    fn restore(&mut self, from: &mut KeptReader, _: &mut Os) -> Result<(), RestoreError> {
        self.resume(from.read()?)
    }

    fn restore_older(
        &mut self,
        version: u8,
        from: &mut KeptReader,
        _: &mut Os,
    ) -> Result<(), RestoreError> {
        self.resume(kept_v1::run(&mut Reader::new(version, from)?)?)
    }

    fn show(&self, os: &mut Os) {
        let Some(run) = &self.run else { return };
        os.open(FORMS[run.form_type]);
        os.set_in_play(true);
        // The field takes no taps, so that a finger that just misses a button is drawn to the button.
        os.set_enabled(ids::FIELD, false);
        os.fill_text(
            ids::FORM_COUNT,
            &[&(run.forms_done + 1), &run.length.forms()],
        );
        show_buttons(run, os);
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        let Some(run) = &mut self.run else { return };
        match event {
            Event::Paused | Event::Resumed => {
                self.length = run.length;
                show_buttons(run, os);
            }
            Event::Selected(ObjectId(id)) => {
                let button = u8::try_from(id.wrapping_sub(ids::FIRST_TARGET.0));
                match button.map_or(TapResult::Nothing, |button| run.tap(button)) {
                    TapResult::Nothing => {}
                    TapResult::ButtonGone | TapResult::Finished => {
                        os.play(POP);
                        show_buttons(run, os);
                    }
                    TapResult::NextForm => {
                        os.play(NEXT_FORM);
                        self.show(os);
                    }
                }
            }
            _ => {}
        }
    }

    fn next_tick(&self) -> Option<Ticks> {
        self.run
            .as_ref()
            .map(view::flash_left)
            .filter(|&left| left > Ticks::ZERO)
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let Some(run) = &mut self.run else { return };
        if view::flash_left(run) == elapsed {
            os.invalidate(view::PROGRESS);
        }
        run.time += elapsed;
    }

    fn is_over(&self) -> bool {
        self.run.as_ref().is_none_or(Run::is_over)
    }

    fn finish(&mut self, os: &mut Os) -> bool {
        self.run.take_if(|run| !run.is_over());
        let Some(run) = &self.run else { return false };
        let (record, time) = (record(run.length), Figure(Unit::Seconds, run.time.0));
        if os.submit(record, run.time.0) {
            os.play(FANFARE);
            os.alert(ids::RECORD_ALERT, &[&time]);
        } else if let Some(best) = os.record(record) {
            os.alert(ids::TIME_ALERT, &[&time, &Figure(Unit::Seconds, best)]);
        } else {
            os.alert(ids::UNSAVED_ALERT, &[&time]);
        }
        true
    }

    fn write_progress(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(run) = &self.run else { return Ok(()) };
        let values: [&dyn Display; 3] = [
            &run.forms_done,
            &run.length.forms(),
            &Figure(Unit::Seconds, run.time.0),
        ];
        Template::new(ids::strings::PROGRESS, &values).fmt(out)
    }

    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        const {
            &[
                ("Short game", record(Length::Short), Unit::Seconds),
                ("Long game", record(Length::Long), Unit::Seconds),
            ]
        }
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, os: &Os) {
        if let Some(run) = &self.run {
            view::draw(run, os.is_paused(), canvas);
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let run = self.run.as_ref();
        let best = |length| {
            os.record(record(length))
                .map(|best| Ticks(best).as_millis() as i64)
        };
        report.number("forms_done", run.map_or(0, |run| run.forms_done));
        report.number("buttons_left", run.map_or(0, Run::buttons_left));
        report.number("time_ms", run.map_or(0, |run| run.time.as_millis() as i64));
        report.optional("best_short_ms", best(Length::Short));
        report.optional("best_long_ms", best(Length::Long));
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use palmetto_os::tables::Kind;

    use super::*;

    #[test]
    fn five_forms_have_their_own_layout_and_pictures_and_two_to_four_buttons() {
        let mut seen = Vec::new();
        for (form, count) in FORMS.into_iter().zip(BUTTONS) {
            let objects = ids::RESOURCES.form(form).unwrap().objects;
            let buttons = objects.iter().filter_map(|object| match object.kind {
                Kind::Control(control) => {
                    Some((object.id.0, object.bounds, control.bitmap.unwrap()))
                }
                _ => None,
            });
            let (numbers, layout, pictures): (Vec<_>, Vec<_>, Vec<_>) = buttons.collect();
            assert!((2..=4).contains(&count));
            assert!(
                numbers
                    .into_iter()
                    .eq((ids::FIRST_TARGET.0..).take(count.into()))
            );
            assert!(
                seen.iter()
                    .all(|(other, picture)| *other != layout && *picture != pictures[0])
            );
            seen.push((layout, pictures[0]));
        }
    }
}
