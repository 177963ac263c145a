//! Attractor: steer a growing fractal clear of pitfalls, for as long as the score lasts.

mod contest;
mod field;
pub mod fractal;
mod geometry;
mod kept_v1;
mod modes;
mod rules;
mod title;

use core::fmt;

use embedded_graphics::geometry::Point;
use palmetto_os::{
    Canvas, Event, Leaderboard, Manifest, Os, Record, Report, Setting, Ticks, Word,
    tables::ObjectId,
};
use palmetto_shell::{
    Unit,
    contest::current_player,
    custom::{
        Board, Column, CustomGame, EarlierRules, Keep, KeepError, KeptReader, KeptWriter, Outcome,
        RestoreError, Results, Title,
    },
};

pub use contest::CONTESTS;
use modes::{
    free_draw::FreeDraw,
    learn::Learn,
    scored::{
        Attempt, Kept, KeptAttempt, Scored, describe,
        kind::{self, Kind},
        records::{self, HIGHEST_SCORE, LONGEST_TIME},
        view::Feedback,
    },
};
use rules::{Round, moves::SHORTEST_GAME};

mod ids {
    include!(concat!(env!("OUT_DIR"), "/attractor.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("attractor", &ids::RESOURCES);

static COLUMNS: [Column; 2] = [
    Column {
        heading: ids::strings::TIME_HEADING,
        label: ids::strings::TIME_HEADING,
        unit: Unit::Clock,
    },
    Column {
        heading: ids::strings::SCORE_HEADING,
        label: ids::strings::SCORE_LABEL,
        unit: Unit::Number,
    },
];

fn board_of(kind: Kind) -> Board {
    let board = Board::new(kind.board, &COLUMNS);
    kind.contest.map_or(board, |code| board.of_contest(code))
}

/// The mode that is being played, or was played last.
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
enum Mode {
    Idle,
    Scored(Scored),
    FreeDraw(FreeDraw),
    Learn(Learn),
}

/// Runs `$action` on the current mode, or gives `$idle` if there is none.
macro_rules! in_any_mode {
    ($mode:expr, $it:ident => $action:expr, $idle:expr) => {
        match $mode {
            Mode::Idle => $idle,
            Mode::Scored($it) => $action,
            Mode::FreeDraw($it) => $action,
            Mode::Learn($it) => $action,
        }
    };
}

pub(crate) struct Attractor {
    mode: Mode,
    /// The title's button for the mode to start next.
    choice: ObjectId,
    /// The kind of the game in progress and of its rematches. It is `None` on the title, where saved
    /// data decides the kind.
    kind: Option<Kind>,
    /// Whether the last game was shorter than the record of its kind.
    fell_short: bool,
}

impl Attractor {
    pub(crate) const fn new() -> Self {
        Self {
            mode: Mode::Idle,
            choice: ids::PLAY_BUTTON,
            kind: None,
            fell_short: false,
        }
    }

    fn kind(&self, os: &Os) -> Kind {
        self.kind.unwrap_or_else(|| title::saved_kind(os))
    }

    fn scored(&self) -> Option<&Scored> {
        match &self.mode {
            Mode::Scored(scored) => Some(scored),
            _ => None,
        }
    }

    /// Makes a scored game the current mode, and returns it so that the caller can complete it in place.
    #[inline(never)] // Building the game takes 13 KB of stack, which must be free again before it is completed.
    fn set_scored(&mut self, kind: Kind, round: Round, feedback: Feedback) -> &mut Scored {
        self.mode = Mode::Scored(Scored::new(kind, round, feedback));
        match &mut self.mode {
            Mode::Scored(scored) => scored,
            _ => unreachable!("the mode has just been set"),
        }
    }

    /// Makes a kept game the current mode, as yet without its attempt and its points.
    fn resume(&mut self, mut kept: Kept) -> Result<&mut Scored, RestoreError> {
        if !kept.is_possible() {
            return Err(RestoreError::Impossible);
        }
        kept.round.restore();
        let scored = self.set_scored(kept.kind(), kept.round, kept.feedback);
        scored.pointer = kept.pointer;
        Ok(scored)
    }

    fn start_scored(&mut self, os: &mut Os) {
        /// Whoever has lasted this long knows what a pitfall is.
        const EXPERIENCED: Ticks = Ticks::from_seconds(120);

        let kind = self.kind(os);
        self.kind = Some(kind);
        let seed = os.seed();
        let round = Round::new(kind.options, seed, kind.hazard_seed().unwrap_or(seed));
        let feedback = Feedback::new(records::best(&kind, os).0 < EXPERIENCED);
        let scored = self.set_scored(kind, round, feedback);
        let player = current_player(os).filter(|_| kind.contest.is_some());
        scored.attempt = player.map(|player| Attempt::new(player, seed));
        scored.begin(kind.contest.is_none() && title::chooses_seed(os), os);
    }
}

impl CustomGame for Attractor {
    fn start(&mut self, os: &mut Os) {
        match self.choice {
            ids::FREE_DRAW_BUTTON => self.mode = Mode::FreeDraw(FreeDraw::new(os)),
            ids::LEARN_BUTTON => self.mode = Mode::Learn(Learn::new(os)),
            _ => self.start_scored(os),
        }
    }

    fn show(&self, os: &mut Os) {
        in_any_mode!(&self.mode, it => it.show(os), ());
    }

    fn handle(&mut self, event: Event, os: &mut Os) {
        if event == Event::Resumed {
            self.kind = self.scored().map(|it| it.kind);
        }
        in_any_mode!(&mut self.mode, it => it.handle(event, os), ());
    }

    fn next_tick(&self) -> Option<Ticks> {
        in_any_mode!(&self.mode, it => it.next_tick(), None)
    }

    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        in_any_mode!(&mut self.mode, it => it.advance(elapsed, os), ());
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        in_any_mode!(&self.mode, it => it.draw(gadget, canvas, os), ());
    }

    fn is_over(&self) -> bool {
        in_any_mode!(&self.mode, it => it.is_over(), true)
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        let mode = match &self.mode {
            Mode::FreeDraw(free_draw) => {
                free_draw.describe(report, os);
                "free-draw"
            }
            Mode::Learn(learn) => {
                learn.describe(report, os);
                "learn"
            }
            _ => {
                let kind = self.kind(os);
                describe::scored(
                    self.scored().filter(|it| it.kind == kind),
                    &kind,
                    report,
                    os,
                );
                "game"
            }
        };
        report.text("mode", mode);
    }

    fn aim(&self, point: Point) -> Point {
        match &self.mode {
            Mode::Scored(scored) => scored.pointer.aim(point),
            Mode::FreeDraw(free_draw) => free_draw.pointer.aim(point),
            _ => point,
        }
    }

    fn is_ready(&self) -> bool {
        self.scored().is_some_and(|it| it.round.awaits_seed_point())
    }

    fn ending_caption(&self) -> Option<ObjectId> {
        Some(ids::HEADER)
    }
}

impl Title for Attractor {
    fn open_title(&mut self, os: &mut Os) {
        (self.kind, self.choice) = (None, ids::PLAY_BUTTON);
        os.open(
            CONTESTS
                .code(os)
                .map_or(ids::TITLE_FORM, |_| ids::CONTEST_FORM),
        );
    }

    fn update_title(&self, os: &mut Os) {
        title::update(&self.kind(os), os);
    }

    fn handle_on_title(&mut self, event: Event, os: &mut Os) -> bool {
        match event {
            Event::Selected(
                button @ (ids::PLAY_BUTTON | ids::FREE_DRAW_BUTTON | ids::LEARN_BUTTON),
            ) => {
                self.choice = button;
                return true;
            }
            Event::Selected(ids::OPTIONS_BUTTON) => title::open_options(os),
            Event::Selected(ids::OPTIONS_CANCEL) => os.close(),
            Event::Selected(ids::OPTIONS_OK) => {
                title::save_options(os);
                os.close();
            }
            _ => {}
        }
        false
    }

    fn will_score(&self) -> bool {
        self.choice == ids::PLAY_BUTTON
    }
}

impl Keep for Attractor {
    fn keep(&self, out: &mut KeptWriter, in_full: bool) -> Result<(), KeepError> {
        self.scored()
            .map_or(Ok(()), |scored| scored.keep(out, in_full))
    }

    fn restore(&mut self, from: &mut KeptReader, os: &mut Os) -> Result<(), RestoreError> {
        let (kept, attempt) = (Kept::read(from)?, KeptAttempt::read(from)?);
        let scored = self.resume(kept)?;
        if let Some(attempt) = attempt {
            scored.restore_attempt(attempt);
        }
        scored.restore_points(from, os);
        Ok(())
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
        let kept = crate::kept_v1::read(version, from, kept_v1::game)?;
        self.resume(kept)?.restore_points(from, os);
        Ok(())
    }

    fn write_moves(&self, out: &mut KeptWriter) -> Result<(), KeepError> {
        self.scored()
            .map_or(Ok(()), |scored| scored.write_moves(out))
    }
}

impl Results for Attractor {
    fn finish(&mut self, os: &mut Os) -> bool {
        // Pausing drops any stroke that is under way.
        self.handle(Event::Paused, os);
        if self.scored().is_none() {
            self.mode = Mode::Idle;
        }
        self.choice = ids::PLAY_BUTTON;
        let Some((outcome, kind)) = self.outcome().zip(self.scored().map(|it| it.kind)) else {
            return false;
        };
        self.fell_short = outcome.score < records::best(&kind, os).0.0;
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        let Scored {
            kind,
            round,
            attempt,
            ..
        } = self.scored()?;
        (round.time >= SHORTEST_GAME).then(|| Outcome {
            board: board_of(*kind),
            score: round.time.0,
            detail: round.score.highest(),
            short_of_record: self.fell_short,
            player: attempt.as_ref().map(|attempt| attempt.player),
        })
    }

    fn was_played(&self) -> bool {
        // Points are made only while there is an attractor.
        self.scored().is_some_and(|it| it.round.points > 0)
    }

    fn save_records(&self, os: &mut Os) {
        if let Some(outcome) = self
            .outcome()
            .filter(|it| it.board.id() == Kind::CLASSIC.board)
        {
            os.submit(LONGEST_TIME, outcome.score);
            os.submit(HIGHEST_SCORE, outcome.detail);
        }
    }

    fn records(&self) -> &'static [(&'static str, Record, Unit)] {
        const {
            &[
                ("Longest game", LONGEST_TIME, Unit::Clock),
                ("Highest score", HIGHEST_SCORE, Unit::Number),
            ]
        }
    }

    fn board(&self, os: &Os) -> Option<Board> {
        Some(board_of(self.kind(os)))
    }

    fn has_many_boards(&self) -> bool {
        true
    }

    fn name_board(&self, board: Leaderboard, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        kind::name_board(board, out)
    }

    fn clear_records(&mut self, board: Leaderboard, os: &mut Os) {
        if board == Kind::CLASSIC.board {
            os.clear_record(LONGEST_TIME);
            os.clear_record(HIGHEST_SCORE);
        }
    }

    fn last_name(&self) -> Setting<Word> {
        Setting::new(0)
    }

    fn earlier_rules(&self) -> Option<&'static EarlierRules> {
        Some(&records::EARLIER_RULES)
    }
}
