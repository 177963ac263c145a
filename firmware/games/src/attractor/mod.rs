//! Attractor: steer a growing fractal clear of pitfalls, for as long as the score lasts.

mod chaos;
mod controls;
mod describe;
mod pointer;
mod rules;
mod space;
mod view;

use palmetto_os::{Canvas, Event, Manifest, Os, Record, Report, Setting, Ticks, tables::ObjectId};

use crate::shell::Game;
use controls::Controls;
use rules::Round;
use view::{Clock, View};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/attractor.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("attractor", &ids::RESOURCES);

/// In ticks.
const LONGEST_TIME: Record = Record::highest(1);
const HIGHEST_SCORE: Record = Record::highest(2);
/// One byte: 1 if the first tap chooses the seed point.
const CHOOSE_SEED: Setting = Setting(3);

pub(crate) struct Attractor {
    round: Option<Round>,
    controls: Controls,
    view: View,
    /// The record when the game began. The saved one may be this game's own, from a pause.
    time_to_beat: Ticks,
}

impl Attractor {
    pub(crate) const fn new() -> Self {
        Self {
            round: None,
            controls: Controls::IDLE,
            view: View::new(),
            time_to_beat: Ticks::ZERO,
        }
    }
}

fn chooses_seed(os: &Os) -> bool {
    os.setting(CHOOSE_SEED) == Some(&[1])
}

fn submit_records(round: &Round, os: &mut Os) {
    if round.time > Ticks::ZERO {
        os.submit(LONGEST_TIME, round.time.0);
        os.submit(HIGHEST_SCORE, round.score.highest());
    }
}

impl Game for Attractor {
    fn show_title(&self, os: &mut Os) {
        os.open(ids::TITLE_FORM);
        os.set_value(ids::SEED_OPTION, chooses_seed(os).into());
        match os.record(LONGEST_TIME).zip(os.record(HIGHEST_SCORE)) {
            Some((time, score)) => {
                os.set_text(ids::BEST_TIME, Clock(Ticks(time)));
                os.set_text(ids::BEST_SCORE, score);
            }
            None => {
                os.set_text(ids::BEST_TIME, ids::strings::NO_RECORD);
                os.set_text(ids::BEST_SCORE, ids::strings::NO_RECORD);
            }
        }
    }

    fn handle_between_games(&mut self, event: Event, os: &mut Os) -> bool {
        if event == Event::Selected(ids::SEED_OPTION) {
            let is_on = os.value(ids::SEED_OPTION) != 0;
            os.set_setting(CHOOSE_SEED, &[is_on.into()]);
        }
        event == Event::Selected(ids::PLAY_BUTTON)
    }

    fn start(&mut self, os: &mut Os) {
        /// Whoever has lasted this long knows what a pitfall is.
        const EXPERIENCED: Ticks = Ticks::from_seconds(120);

        self.time_to_beat = Ticks(os.record(LONGEST_TIME).unwrap_or(0));
        self.controls = Controls::IDLE;
        self.view.restart(self.time_to_beat < EXPERIENCED);
        let round = self.round.insert(Round::new(os.seed()));
        if !chooses_seed(os) {
            round.sow_at_random(&mut |change| self.view.note(change, os));
        }
        self.view.refresh(round, &self.controls, os);
    }

    fn show(&self, os: &mut Os) {
        os.open(ids::PLAY_FORM);
        os.capture_keys(true);
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        let Some(round) = &mut self.round else { return };
        if event == Event::Paused {
            // The window may be closing, or the power about to go.
            submit_records(round, os);
        }
        if let Some(stroke) = self.controls.handle(event, round, os) {
            round.end_stroke(stroke, &mut |change| self.view.note(change, os));
        }
        self.view.refresh(round, &self.controls, os);
    }

    fn next_tick(&self) -> Option<Ticks> {
        let round = self.round.as_ref()?.next_tick();
        round.into_iter().chain(self.controls.next_tick()).min()
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let Some(round) = &mut self.round else { return };
        self.controls.advance(elapsed, os);
        round.advance(elapsed, &mut |change| self.view.note(change, os));
        self.view.refresh(round, &self.controls, os);
    }

    fn is_ready(&self) -> bool {
        self.round.as_ref().is_some_and(Round::awaits_seed)
    }

    fn is_over(&self) -> bool {
        self.round.as_ref().is_none_or(Round::is_lost)
    }

    fn finish(&mut self, os: &mut Os) {
        let Some(round) = self.round.as_ref().filter(|it| it.time > Ticks::ZERO) else {
            return;
        };
        self.controls = Controls::IDLE;
        self.view.refresh(round, &self.controls, os);
        submit_records(round, os);
        // Another window may have set a better record in the meantime.
        let best = Ticks(os.record(LONGEST_TIME).unwrap_or(0));
        let alert = if round.time > self.time_to_beat && round.time >= best {
            ids::RECORD_ALERT
        } else {
            ids::OVER_ALERT
        };
        os.alert(
            alert,
            &[&Clock(round.time), &round.score.highest(), &Clock(best)],
        );
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        match (&self.round, gadget) {
            (Some(round), ids::FIELD) => {
                self.view
                    .draw_field(round, &self.controls, !os.is_paused(), canvas);
            }
            _ => self.view.draw_header(canvas),
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        describe::round(self.round.as_ref(), report);
        describe::spot("crosshair", self.controls.crosshair, report);
        report.number("points_shown", self.view.points_shown());
        let longest = os.record(LONGEST_TIME).map(Ticks);
        report.optional("record_ms", longest.map(|time| time.as_millis() as i64));
        report.optional("record_score", os.record(HIGHEST_SCORE));
    }
}
