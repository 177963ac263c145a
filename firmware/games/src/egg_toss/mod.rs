//! Egg Toss: catch what the birds throw. This file joins the rules and the view to the forms.

mod acts;
mod bar;
mod flight;
mod kept_v1;
mod marks;
mod news;
mod rules;
mod scenery;
mod sounds;
mod sprite;
mod tuning;
mod view;

use palmetto_os::{
    Canvas, Event, Key, Leaderboard, Manifest, Os, Record, Report, Setting, Ticks, Word,
    tables::{ObjectId, Text},
};
use palmetto_shell::{
    Unit,
    custom::{
        Board, Column, CustomGame, EarlierRules, Keep, KeepError, KeptReader, KeptWriter, Outcome,
        RestoreError, Results, Title,
    },
};

use acts::Place;
use flight::{FRACTION_BITS, PIXEL};
use rules::{Effort, EggKind, Round};
use tuning::{BAR_HEIGHT, BAR_TOP, FIELD_WIDTH, FIRST_BAR_WIDTH};
use view::{Animation, View};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/egg-toss.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("egg-toss", &ids::RESOURCES);

static EARLIER_RULES: EarlierRules = EarlierRules {
    boards: 2..3,
    records: &[("Top score", Record::highest(1), Unit::Number)],
    kept_version: 1,
};
const RECORD: Record = Record::highest(4);
const BOARD: Board = Board::new(
    Leaderboard(3),
    &[
        Column {
            heading: ids::strings::SCORE_HEADING,
            label: ids::strings::SCORE_HEADING,
            unit: Unit::Number,
        },
        Column {
            heading: ids::strings::LEVEL_HEADING,
            label: ids::strings::LEVEL_HEADING,
            unit: Unit::Number,
        },
    ],
);

const _: () = assert!(KeptWriter::max_size_of::<(Round, Animation)>() <= KeptWriter::CAPACITY);

fn saved_record(os: &Os) -> u32 {
    os.record(RECORD).unwrap_or(0)
}

pub(crate) struct EggToss {
    play: Option<Play>,
    /// Whether the title is showing. `dump` then leaves out the last game.
    at_title: bool,
}

impl EggToss {
    pub(crate) const fn new() -> Self {
        Self {
            play: None,
            at_title: true,
        }
    }

    fn resume(
        &mut self,
        (round, animation): (Round, Animation),
        os: &mut Os,
    ) -> Result<(), RestoreError> {
        if !(round.is_possible() && animation.is_possible()) {
            return Err(RestoreError::Impossible);
        }
        let view = View::new(&round, animation, os);
        self.begin(round, view);
        Ok(())
    }

    fn begin(&mut self, round: Round, view: View) {
        self.at_title = false;
        self.play = Some(Play {
            round,
            view,
            pen_goal: None,
            fell_short: false,
        });
    }
}

/// The game in progress, or the last one.
struct Play {
    round: Round,
    view: View,
    /// The column that the pen touched last. The bar keeps heading there after the pen lifts, so the
    /// player can tap Throw meanwhile.
    pen_goal: Option<i32>,
    /// Whether the game has ended below the record.
    fell_short: bool,
}

impl Play {
    /// The column that the player is steering the bar toward.
    fn goal(&self, os: &Os) -> Option<i32> {
        match (os.is_held(Key::Left), os.is_held(Key::Right)) {
            (true, false) => Some(0),
            (false, true) => Some(FIELD_WIDTH),
            (true, true) => None,
            (false, false) => self.pen_goal,
        }
    }

    /// Takes the player's steering: by the pen toward a column, or else by the buttons.
    fn steer(&mut self, pen_goal: Option<i32>) {
        self.pen_goal = pen_goal;
        self.round.note_steering();
    }

    fn record(&self, os: &Os) -> u32 {
        match self.round.effort {
            Effort::Played => saved_record(os).max(self.round.top_score),
            _ => saved_record(os),
        }
    }

    /// Updates the score and level labels. The os redraws a label only if its text changes.
    fn show_numbers(&self, os: &mut Os) {
        os.fill_text(ids::SCORE_LABEL, &[&self.round.score]);
        os.fill_text(ids::LEVEL_LABEL, &[&self.round.level]);
    }

    fn show_record(&mut self, os: &mut Os) {
        self.view.show_record(self.record(os), os);
    }
}

impl CustomGame for EggToss {
    fn start(&mut self, os: &mut Os) {
        let round = Round::new(os.seed());
        let mut view = View::new(&round, Animation::new(round.next_entry()), os);
        view.show_record(saved_record(os), os);
        self.begin(round, view);
    }

    fn show(&self, os: &mut Os) {
        let Some(play) = &self.play else { return };
        os.open(ids::PLAY_FORM);
        os.capture_keys(true);
        play.show_numbers(os);
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        let Some(play) = &mut self.play else { return };
        match event {
            Event::PenDown(_, pen) | Event::PenMove(_, pen) => play.steer(Some(pen.x)),
            Event::KeyDown(Key::Left | Key::Right) => play.steer(None),
            Event::KeyDown(Key::Action) | Event::Selected(ids::THROW_BUTTON) => {
                play.round.throw(&mut |change| play.view.show(change, os));
            }
            Event::Paused => play.pen_goal = None,
            Event::Resumed => {
                play.round.restart_countdown();
                play.show_record(os);
            }
            Event::SavedDataChanged => play.show_record(os),
            _ => {}
        }
        play.view.follow(&play.round, os);
    }

    fn next_tick(&self) -> Option<Ticks> {
        Some(Ticks::ONE)
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let Some(play) = &mut self.play else { return };
        let before = (play.round.score, play.round.level);
        let goal = play.goal(os);
        for _ in 0..elapsed.0 {
            play.view.tick(&play.round, os);
            play.round
                .tick(goal, &mut |change| play.view.show(change, os));
        }
        play.view.follow(&play.round, os);
        if (play.round.score, play.round.level) != before {
            play.show_numbers(os);
            play.show_record(os);
        }
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, _: &Os) {
        if let Some(play) = &self.play {
            play.view.draw(canvas);
        }
    }

    fn is_over(&self) -> bool {
        self.play.as_ref().is_none_or(|play| play.round.is_over())
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let play = self.play.as_ref().filter(|_| !self.at_title);
        let round = play.map(|play| &play.round);
        report.number("score", round.map_or(0, |round| round.score));
        report.number("top_score", round.map_or(0, |round| round.top_score));
        report.number("level", round.map_or(1, |round| round.level));
        report.list("bar", |bar| {
            let at_rest = (FIELD_WIDTH - FIRST_BAR_WIDTH) / 2 * PIXEL;
            bar.fixed("", round.map_or(at_rest, Round::bar_left), FRACTION_BITS);
            let width = round.map_or(FIRST_BAR_WIDTH, Round::bar_width);
            for number in [BAR_TOP, width, BAR_HEIGHT] {
                bar.number("", number);
            }
        });
        report.list("eggs", |eggs| {
            for egg in round.iter().flat_map(|round| &round.eggs).flatten() {
                eggs.record("", |fields| {
                    fields.number("id", egg.id);
                    fields.fixed("x", egg.flight.x(), FRACTION_BITS);
                    fields.fixed("y", egg.flight.y(), FRACTION_BITS);
                    fields.flag("caught", egg.caught);
                    let kind = match egg.kind {
                        EggKind::Plain => "plain",
                        EggKind::Golden => "golden",
                        EggKind::Rotten => "rotten",
                        EggKind::Spotted => "spotted",
                    };
                    fields.text("kind", kind);
                });
            }
        });
        let place = match round.map_or(Place::Farm, |round| round.act().place()) {
            Place::Farm => "farm",
            Place::Pond => "pond",
            Place::Seaside => "seaside",
            Place::Woods => "woods",
            Place::Snow => "snow",
            Place::Moon => "moon",
        };
        report.text("place", place);
        match play {
            Some(play) => play.view.news.with_text(|text| report.text("news", text)),
            None => report.text("news", ""),
        }
        // Until a game has been saved, its top score may be ahead of the saved record.
        let unsaved = play.filter(|play| !play.round.is_over());
        let record = unsaved.map_or(saved_record(os), |play| play.record(os));
        report.number("record", record);
    }

    fn is_ready(&self) -> bool {
        (self.play.as_ref()).is_some_and(|play| play.round.countdown_number().is_some())
    }
}

impl Title for EggToss {
    fn open_title(&mut self, os: &mut Os) {
        self.at_title = true;
        os.open(ids::TITLE_FORM);
    }

    fn update_title(&self, os: &mut Os) {
        match saved_record(os) {
            0 => os.fill_text(ids::TITLE_RECORD, &[&ids::strings::NO_RECORD]),
            record => os.fill_text(ids::TITLE_RECORD, &[&record]),
        }
    }

    fn handle_on_title(&mut self, event: Event, _: &mut Os) -> bool {
        event == Event::Selected(ids::PLAY_BUTTON)
    }
}

impl Keep for EggToss {
    fn keep(&self, out: &mut KeptWriter, _: bool) -> Result<(), KeepError> {
        match &self.play {
            Some(play) => out.write(&(&play.round, &play.view.animation)),
            None => Ok(()),
        }
    }

    fn restore(&mut self, from: &mut KeptReader, os: &mut Os) -> Result<(), RestoreError> {
        self.resume(from.read()?, os)
    }

    fn kept_version(&self) -> u8 {
        2
    }

    fn restore_older(
        &mut self,
        version: u8,
        from: &mut KeptReader,
        os: &mut Os,
    ) -> Result<(), RestoreError> {
        self.resume(crate::kept_v1::read(version, from, kept_v1::game)?, os)
    }
}

impl Results for EggToss {
    fn finish(&mut self, os: &mut Os) -> bool {
        if let Some(play) = &mut self.play {
            play.fell_short = play.round.top_score < saved_record(os);
        }
        self.outcome().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        let play = self.play.as_ref()?;
        let score = play.round.top_score;
        // A game that the player ends before scoring has no result to announce.
        (play.round.is_over() || score > 0).then_some(Outcome {
            board: BOARD,
            score,
            detail: play.round.level as u32,
            short_of_record: play.fell_short,
            player: None,
        })
    }

    fn ending(&self) -> Text<'static> {
        match &self.play {
            Some(_) if !self.was_played() => ids::strings::NOT_PLAYED,
            Some(play) if play.round.is_over() => ids::strings::BELOW_ZERO,
            _ => Text::EMPTY,
        }
    }

    fn was_played(&self) -> bool {
        (self.play.as_ref()).is_some_and(|play| play.round.effort == Effort::Played)
    }

    fn save_records(&self, os: &mut Os) {
        if let Some(play) = self.play.as_ref().filter(|play| play.round.top_score > 0) {
            os.submit(RECORD, play.round.top_score);
        }
    }

    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        &[("Top score", RECORD, Unit::Number)]
    }

    fn board(&self, _: &Os) -> Option<Board> {
        Some(BOARD)
    }

    fn clear_records(&mut self, _: Leaderboard, os: &mut Os) {
        os.clear_record(RECORD);
    }

    fn last_name(&self) -> Setting<Word> {
        Setting::new(0)
    }

    fn earlier_rules(&self) -> Option<&'static EarlierRules> {
        Some(&EARLIER_RULES)
    }
}
