//! Egg Toss: catch what the hen throws. This file joins the rules and the view to the forms.

mod flight;
mod marks;
mod rules;
mod sprite;
mod tuning;
mod view;

use palmetto_os::{Canvas, Event, Key, Manifest, Os, Record, Report, Ticks, tables::ObjectId};

use crate::shell::Game;
use flight::{FRACTION_BITS, PIXEL};
use rules::Round;
use tuning::{BAR_HEIGHT, BAR_TOP, BAR_WIDTH, FIELD_WIDTH};
use view::View;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/egg-toss.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("egg-toss", &ids::RESOURCES);

const RECORD: Record = Record::highest(1);

fn saved_record(os: &Os) -> u32 {
    os.record(RECORD).unwrap_or(0)
}

pub(crate) struct EggToss {
    play: Option<Play>,
}

impl EggToss {
    pub(crate) const fn new() -> Self {
        Self { play: None }
    }
}

/// The game in progress, or the last one.
struct Play {
    round: Round,
    view: View,
    /// The column that the pen touched last. It outlasts the stroke, so that the bar goes on while
    /// the pen is away tapping Throw.
    pen_goal: Option<i32>,
    /// Whether the saved record is this game's doing. A pause may have saved it long before the end.
    has_set_record: bool,
}

impl Play {
    /// Where the player wants the bar.
    fn goal(&self, os: &Os) -> Option<i32> {
        match (os.is_held(Key::Left), os.is_held(Key::Right)) {
            (true, false) => Some(0),
            (false, true) => Some(FIELD_WIDTH),
            (true, true) => None,
            (false, false) => self.pen_goal,
        }
    }

    fn record(&self, os: &Os) -> u32 {
        saved_record(os).max(self.round.top_score)
    }

    fn save_record(&mut self, os: &mut Os) {
        if self.round.top_score > 0 {
            self.has_set_record |= os.submit(RECORD, self.round.top_score);
        }
    }

    fn show_score(&self, os: &mut Os) {
        os.fill_text(ids::SCORE_LABEL, &[&self.round.score]);
    }

    fn show_record(&self, os: &mut Os) {
        os.fill_text(ids::RECORD_LABEL, &[&self.record(os)]);
    }
}

impl Game for EggToss {
    fn show_title(&self, os: &mut Os) {
        os.open(ids::TITLE_FORM);
    }

    fn handle_between_games(&mut self, event: Event, _: &mut Os) -> bool {
        event == Event::Selected(ids::PLAY_BUTTON)
    }

    fn start(&mut self, os: &mut Os) {
        let round = Round::new(os.seed());
        let mut view = View::new(&round);
        view.follow(&round, os);
        self.play = Some(Play {
            round,
            view,
            pen_goal: None,
            has_set_record: false,
        });
    }

    fn show(&self, os: &mut Os) {
        let Some(play) = &self.play else { return };
        os.open(ids::PLAY_FORM);
        os.capture_keys(true);
        play.show_score(os);
        play.show_record(os);
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        let Some(play) = &mut self.play else { return };
        match event {
            Event::PenDown(_, pen) | Event::PenMove(_, pen) => play.pen_goal = Some(pen.x),
            Event::KeyDown(Key::Left | Key::Right) => play.pen_goal = None,
            Event::KeyDown(Key::Action) | Event::Selected(ids::THROW_BUTTON) => {
                play.round.throw(&mut |news| play.view.show(news, os));
            }
            Event::Paused => {
                play.pen_goal = None;
                // The player may never come back.
                play.save_record(os);
            }
            Event::Resumed => play.round.restart_countdown(),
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
        let (score, top_score) = (play.round.score, play.round.top_score);
        let goal = play.goal(os);
        for _ in 0..elapsed.0 {
            play.view.tick(&play.round, os);
            play.round.tick(goal, &mut |news| play.view.show(news, os));
        }
        play.view.follow(&play.round, os);
        if play.round.score != score {
            play.show_score(os);
        }
        if play.round.top_score != top_score {
            play.show_record(os);
        }
    }

    fn is_ready(&self) -> bool {
        (self.play.as_ref()).is_some_and(|play| play.round.count().is_some())
    }

    fn is_over(&self) -> bool {
        self.play.as_ref().is_none_or(|play| play.round.is_over())
    }

    fn finish(&mut self, os: &mut Os) {
        let Some(play) = &mut self.play else { return };
        play.save_record(os);
        let (top_score, record) = (play.round.top_score, play.record(os));
        if play.has_set_record && top_score == record {
            os.alert(ids::RECORD_ALERT, &[&top_score]);
        } else if play.round.is_over() || top_score > 0 {
            os.alert(ids::OVER_ALERT, &[&top_score, &record]);
        }
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        if gadget == ids::TITLE_RECORD {
            view::draw_record(saved_record(os), canvas);
        } else if let Some(play) = &self.play {
            play.view.draw(canvas, os.is_paused());
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let play = self.play.as_ref();
        let round = play.map(|play| &play.round);
        report.number("score", round.map_or(0, |round| round.score));
        report.list("bar", |bar| {
            let at_rest = (FIELD_WIDTH - BAR_WIDTH) / 2 * PIXEL;
            bar.fixed("", round.map_or(at_rest, Round::bar_left), FRACTION_BITS);
            for number in [BAR_TOP, BAR_WIDTH, BAR_HEIGHT] {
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
                });
            }
        });
        let record = play.map_or(saved_record(os), |play| play.record(os));
        report.number("record", record);
    }
}
