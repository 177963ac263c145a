//! A result's way onto a leaderboard: saving it, announcing it and naming it.

use core::fmt::Display;

use palmetto_os::{Leaderboard, Os, Setting, Template, Tone, Word};

use crate::{Figure, Outcome, celebration::FANFARE, contest, ids};

const LAST_NAME: Setting = Setting(0);
const GAME_OVER: &[Tone] = &[
    Tone::new(784, 140),
    Tone::new(659, 140),
    Tone::new(523, 280),
];

/// A result that has made its board.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub(crate) board: Leaderboard,
    pub(crate) id: u32,
    pub(crate) name: Word,
    pub(crate) is_record: bool,
}

impl Placing {
    /// Saves a result under the last name used, if it has a place.
    pub(crate) fn enter(outcome: Outcome, os: &mut Os) -> Option<Self> {
        let Outcome {
            board,
            score,
            detail,
            ..
        } = outcome;
        if score == 0 {
            return None;
        }
        if let Some(code) = board.contest {
            contest::make_contest(board.id, code, os).ok()?;
        }
        let name = last_name(os);
        let id = os.enter(board.id, name, score, detail)?;
        let is_first = os
            .standings(board.id)
            .next()
            .is_some_and(|first| first.id == id);
        Some(Self {
            board: board.id,
            id,
            name,
            is_record: is_first && !outcome.short_of_record,
        })
    }

    pub(crate) fn ask_name(self, os: &mut Os) {
        os.ask_word(&ids::strings::NAME_PROMPT, self.name);
    }

    /// With no name given, the result keeps the one that it was saved under.
    pub(crate) fn rename(&mut self, name: Word, os: &mut Os) {
        if !name.codes().is_empty() {
            self.name = name;
            os.set_setting(LAST_NAME, name.codes());
            os.rename(self.board, self.id, name);
        }
    }
}

pub(crate) fn last_name(os: &Os) -> Word {
    Word::from_codes(os.setting(LAST_NAME).unwrap_or(ids::strings::FIRST_NAME.0))
}

/// Tells the player of a result that has been entered.
pub(crate) fn announce(outcome: Outcome, placing: Option<Placing>, os: &mut Os) {
    let (alert, tones) = match placing {
        Some(placing) if placing.is_record => (ids::TOP_ALERT, FANFARE),
        // Its place depends on whose it turns out to be.
        Some(_) if outcome.board.contest.is_some() => (ids::CONTEST_ALERT, GAME_OVER),
        Some(_) => (ids::PLACED_ALERT, GAME_OVER),
        None => (ids::UNPLACED_ALERT, GAME_OVER),
    };
    let is_it = |id| placing.is_some_and(|placing| placing.id == id);
    let place = os
        .standings(outcome.board.id)
        .take_while(|it| !is_it(it.id))
        .count() as u32
        + 1;
    let [score, detail] = outcome.board.columns;
    let lines: [&dyn Display; 4] = [
        &score.label,
        &Figure(score.unit, outcome.score),
        &detail.label,
        &Figure(detail.unit, outcome.detail),
    ];
    os.play(tones);
    os.alert(
        alert,
        &[&Template::new(ids::strings::RESULT_LINES, &lines), &place],
    );
}
