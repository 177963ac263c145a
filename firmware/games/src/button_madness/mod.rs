//! Button Madness: tap every button on a run of forms, against the clock.
//!
//! The targets are the forms' own buttons. [`rules`] says where they are, and [`form`] moves them there.

mod form;
mod kept_v1;
mod marks;
mod results;
mod rules;
mod scenery;
mod view;

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;
use palmetto_os::{Canvas, Event, Manifest, Os, Record, Report, Template, Ticks, tables::ObjectId};
use palmetto_shell::{
    Figure, Unit,
    custom::{
        CustomGame, EarlierRules, Keep, KeepError, KeptReader, KeptWriter, RestoreError, Results,
        Title,
    },
};

use marks::Marks;
use rules::{Length, Run, TARGET_SIZE, TapResult};
use scenery::{MISS_SOUND, Scenery};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/button-madness.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("button-madness", &ids::RESOURCES);

/// By how many pixels a finger may miss a target: as many as the os allows for a control.
const FINGER_REACH: i32 = 6;

pub(crate) struct ButtonMadness {
    /// The length that the player chose last.
    length: Length,
    /// The game in progress, or the one just finished.
    run: Option<Run>,
    marks: Marks,
    /// Whether a release with still targets began that game. Its time is then no match for today's.
    began_earlier: bool,
    has_set_record: bool,
}

impl ButtonMadness {
    pub(crate) const fn new() -> Self {
        Self {
            length: Length::Short,
            run: None,
            marks: Marks::NONE,
            began_earlier: false,
            has_set_record: false,
        }
    }

    fn resume(&mut self, run: Run, marks: Marks, from: &KeptReader) -> Result<(), RestoreError> {
        if !run.is_possible() {
            return Err(RestoreError::Impossible);
        }
        (self.run, self.marks) = (Some(run), marks);
        self.began_earlier = from.began_under_earlier_rules();
        Ok(())
    }
}

impl CustomGame for ButtonMadness {
    fn start(&mut self, os: &mut Os) {
        let best = results::best(self.length, os);
        (self.run, self.marks) = (Some(Run::new(self.length, os.seed(), best)), Marks::NONE);
        self.began_earlier = false;
    }

    fn show(&self, os: &mut Os) {
        if let Some(run) = &self.run {
            form::open(run, os);
        }
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        let Some(run) = &mut self.run else { return };
        view::invalidate(run, os);
        match event {
            Event::Paused | Event::Resumed => self.length = run.length,
            Event::PenDown(ids::FIELD, point) => {
                run.miss();
                self.marks.add(None, point, os);
                os.play(MISS_SOUND);
            }
            Event::Selected(button) => {
                let (index, scene) = (form::target_of(button), run.cast.scene);
                let Some(&target) = run.cast.targets.get(index) else {
                    return;
                };
                let result = run.tap(index);
                if result == TapResult::Nothing {
                    return;
                }
                self.marks
                    .add(Some(scene), target.place.bounds().center(), os);
                os.play(Scenery::of(scene).hit_sound(result != TapResult::TargetGone));
                if result == TapResult::NextForm {
                    self.marks.leave_form();
                    return form::open(run, os);
                }
            }
            _ => return,
        }
        form::update(run, os);
    }

    fn next_tick(&self) -> Option<Ticks> {
        self.run.as_ref()?.until_frame()
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let Some(run) = &mut self.run else { return };
        view::invalidate(run, os);
        if run.advance(elapsed) {
            view::invalidate(run, os);
            self.marks.step(os);
            form::update(run, os);
        }
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, os: &Os) {
        if let Some(run) = &self.run {
            view::draw(run, &self.marks, self.began_earlier, os.is_paused(), canvas);
        }
    }

    fn is_over(&self) -> bool {
        self.run.as_ref().is_none_or(Run::is_over)
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let run = self.run.as_ref();
        report.number("forms_done", run.map_or(0, |run| run.forms_done));
        report.number("buttons_left", run.map_or(0, |run| run.cast.left()));
        report.number("time_ms", run.map_or(0, |run| run.time.as_millis() as i64));
        report.number(
            "lead_ms",
            run.map_or(0, |run| run.lead() * i64::from(Ticks::MILLIS)),
        );
        results::describe(report, os);
    }

    /// The field takes the pen in order to hear misses, so the os does not aim a finger at the targets.
    fn aim(&self, point: Point) -> Point {
        let targets = self.run.iter().flat_map(|run| &run.cast.targets);
        let nearest_points = targets.filter(|it| it.is_out()).map(|target| {
            let corner = target.place.corner();
            point
                .component_max(corner)
                .component_min(corner + TARGET_SIZE - Point::new(1, 1))
        });
        let distance = |to: &Point| (to.x - point.x).abs().max((to.y - point.y).abs());
        let nearest = nearest_points.min_by_key(distance);
        nearest
            .filter(|to| distance(to) <= FINGER_REACH)
            .unwrap_or(point)
    }
}

impl Title for ButtonMadness {
    fn open_title(&mut self, os: &mut Os) {
        os.open(ids::TITLE_FORM);
    }

    fn update_title(&self, os: &mut Os) {
        results::update_title(self.run.as_ref().filter(|run| run.is_over()), os);
    }

    fn handle_on_title(&mut self, event: Event, _: &mut Os) -> bool {
        self.length = match event {
            Event::Selected(ids::SHORT_GAME) => Length::Short,
            Event::Selected(ids::LONG_GAME) => Length::Long,
            _ => return false,
        };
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
}

impl Keep for ButtonMadness {
    fn keep(&self, out: &mut KeptWriter, _: bool) -> Result<(), KeepError> {
        self.run
            .as_ref()
            .map_or(Ok(()), |run| out.write(&(run, &self.marks)))
    }

    fn restore(&mut self, from: &mut KeptReader, _: &mut Os) -> Result<(), RestoreError> {
        self.resume(from.read()?, from.read()?, from)
    }

    fn kept_version(&self) -> u8 {
        2
    }

    fn restore_older(
        &mut self,
        version: u8,
        from: &mut KeptReader,
        _: &mut Os,
    ) -> Result<(), RestoreError> {
        let run = crate::kept_v1::read(version, from, kept_v1::run).flatten()?;
        self.resume(run, Marks::NONE, from)
    }
}

impl Results for ButtonMadness {
    fn finish(&mut self, os: &mut Os) -> bool {
        self.run.take_if(|run| !run.is_over());
        self.has_set_record = self
            .run
            .as_ref()
            .is_some_and(|run| results::announce(run, self.began_earlier, os));
        self.run.is_some()
    }

    fn has_set_record(&self) -> bool {
        self.has_set_record
    }

    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        results::RECORDS
    }

    fn earlier_rules(&self) -> Option<&'static EarlierRules> {
        Some(&results::EARLIER_RULES)
    }
}
