//! The text file that carries one result, with its moves, from an entrant to the judge.
//! docs/leaderboards.md shows one.

use core::fmt::{self, Display, Write};

use heapless::{String, Vec};
use palmetto_os::{Device, Os, SaveError, Word};

use super::{
    ContestResult, Contests, EntrantId, MAX_CODE_LENGTH, MAX_MOVES_SIZE, Player, players,
    results::{self, SavedResult},
};
use crate::{Figure, Unit, custom::KeptReader, ids};

/// The first line, up to the format's version.
const SIGNATURE: &str = "Palmetto contest result";
const FORMAT: u32 = 1;
/// Short lines survive being pasted into a mail.
const MOVE_BYTES_PER_LINE: usize = 32;

/// Why a device has no result to send.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoResult {
    /// The device is in no contest.
    NoContest,
    /// Nobody has given a name.
    NoPlayer,
    /// The player has not finished a try of the contest with this code.
    NoTry(Word),
    /// The writer failed.
    Unwritten,
}

impl Display for NoResult {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoContest => out.write_str("the device is in no contest, so enter the contest's code first"),
            Self::NoPlayer => out.write_str("nobody has given a name for a contest here; to enter a try from an earlier release, send the whole save"),
            Self::NoTry(code) => write!(out, "the player has finished no try of contest {code}"),
            Self::Unwritten => out.write_str("the result could not be written"),
        }
    }
}

impl core::error::Error for NoResult {}

/// Why a judge leaves a file, or a result in it, out. It displays as a clause that starts with "it" or "its".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The file is neither a result nor a save.
    Foreign,
    /// The file is neither UTF-8 text nor a save.
    NotText,
    /// The file is a save that cannot be read.
    BadSave(SaveError),
    /// The file is a save with no contest's results in it.
    NoResults,
    /// A later release wrote the file, in the format of this version.
    Newer(u32),
    /// The line that should start with this word is missing, or its value is not valid.
    BadLine(&'static str),
    /// The result is of another game.
    OtherGame,
    /// The result was played under this version of the rules, which is not ours.
    OtherRules(u32),
    /// The moves are not a game that the rules allow.
    Foul,
    /// The moves earn this score, and the result claims another score or detail.
    FalseClaim(Figure),
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => {
                out.write_str("it is neither a contest result nor Palmetto's saved data")
            }
            Self::NotText => out.write_str("it is neither text in UTF-8 nor Palmetto's saved data"),
            Self::BadSave(cause) => cause.fmt(out),
            Self::NoResults => out.write_str("it has no contest's results"),
            Self::Newer(format) => write!(out, "it is from a newer Palmetto (format {format})"),
            Self::BadLine(key) => write!(out, "its “{key}” line is missing or damaged"),
            Self::OtherGame => out.write_str("it is a result of another game"),
            Self::OtherRules(rules) => {
                write!(
                    out,
                    "it was played in another release, under version {rules} of the rules"
                )
            }
            Self::Foul => out.write_str("its moves break the rules, or are cut short"),
            Self::FalseClaim(score) => write!(
                out,
                "it claims another result than its moves earn, which is {score}"
            ),
        }
    }
}

impl core::error::Error for Refusal {}

impl Contests {
    /// Whether the game shows its title or a leaderboard, and the current player has a result to send.
    pub fn offers_result(&self, device: &mut Device) -> bool {
        let offers = device.as_app(self.manifest.name(), |os| {
            let is_at_rest = os.has_object(ids::RESUME_BUTTON) || os.has_object(ids::BOARD_TABLE);
            is_at_rest && !os.has_dialog() && self.best_try(os).is_ok()
        });
        offers == Some(true)
    }

    /// Writes the file for the current player's best try of the device's contest, and returns the contest's
    /// code and the player.
    pub fn write_result(
        &self,
        device: &mut Device,
        out: &mut dyn Write,
    ) -> Result<(Word, Player), NoResult> {
        let written = device.as_app(self.manifest.name(), |os| {
            let result = self.best_try(os)?;
            self.write(&result, out).map_err(|_| NoResult::Unwritten)?;
            Ok((result.code, result.player))
        });
        written.unwrap_or(Err(NoResult::NoContest))
    }

    fn best_try<'o>(&self, os: &'o Os) -> Result<SavedResult<'o>, NoResult> {
        let code = self.code(os).ok_or(NoResult::NoContest)?;
        let player = players::current(os).ok_or(NoResult::NoPlayer)?;
        let best = results::best_of(code, player.id, &|result| !result.moves.is_empty(), os);
        let (_, result) = best.ok_or(NoResult::NoTry(code))?;
        Ok(SavedResult { player, ..result })
    }

    fn write(&self, result: &SavedResult, out: &mut dyn Write) -> fmt::Result {
        writeln!(out, "{SIGNATURE} {FORMAT}")?;
        writeln!(out, "game {}", self.manifest.name())?;
        writeln!(out, "rules {}", self.rules)?;
        writeln!(out, "code {}", result.code)?;
        writeln!(out, "entrant {}", result.player.id.0)?;
        writeln!(out, "revision {}", result.player.revision)?;
        writeln!(out, "name {}", result.player.name)?;
        writeln!(out, "result {}", self.claim(result.score, result.detail))?;
        for line in result.moves.chunks(MOVE_BYTES_PER_LINE) {
            out.write_str("moves ")?;
            line.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?;
            out.write_char('\n')?;
        }
        Ok(())
    }

    /// Reads and replays each result in a text. The text may be a mail that quotes the results.
    pub(super) fn check_text(
        &self,
        text: &str,
        found: &mut dyn FnMut(Result<ContestResult, Refusal>),
    ) {
        // `str::match_indices` would add kilobytes to the site.
        let tails = (0..text.len()).filter_map(|start| text.get(start..));
        let mut results = tails.filter(|tail| tail.starts_with(SIGNATURE)).peekable();
        if results.peek().is_none() {
            found(Err(Refusal::Foreign));
        }
        results.for_each(|result| found(self.check_result(result)));
    }

    /// Reads and replays the result at the start of a text.
    fn check_result(&self, text: &str) -> Result<ContestResult, Refusal> {
        let mut lines = Lines(text);
        match lines.number(SIGNATURE)? {
            FORMAT => {}
            format => return Err(Refusal::Newer(format)),
        }
        if lines.value("game")? != self.manifest.name() {
            return Err(Refusal::OtherGame);
        }
        let rules = lines.number("rules")?;
        if rules != self.rules {
            return Err(Refusal::OtherRules(rules));
        }
        let code = lines.word("code", MAX_CODE_LENGTH)?.capitals();
        let player = Player {
            id: EntrantId(lines.number("entrant")?),
            revision: u16::try_from(lines.number("revision")?)
                .map_err(|_| Refusal::BadLine("revision"))?,
            name: lines.word("name", Word::MAX_LENGTH)?,
        };
        let claim = lines.value("result")?;
        let (score, detail) = self.earned_by(code, &lines.moves()?)?;
        if claim != self.claim(score, detail) {
            return Err(Refusal::FalseClaim(self.exact_score(score)));
        }
        Ok(ContestResult {
            code,
            player,
            score,
            detail,
            is_checked: true,
            is_earlier: false,
        })
    }

    /// The score and the detail that some moves earn.
    pub(super) fn earned_by(&self, code: Word, moves: &[u8]) -> Result<(u32, u32), Refusal> {
        (self.replay)(code, &mut KeptReader::new(moves)).map_err(|_| Refusal::Foul)
    }

    pub(super) fn exact_score(&self, score: u32) -> Figure {
        match self.columns[0].unit {
            Unit::Clock => Figure(Unit::FineClock, score),
            unit => Figure(unit, score),
        }
    }

    /// The value of a file's `result` line.
    fn claim(&self, score: u32, detail: u32) -> String<32> {
        let mut claim = String::new();
        // Neither figure can have more than 12 characters.
        _ = write!(
            claim,
            "{} {}",
            self.exact_score(score),
            Figure(self.columns[1].unit, detail)
        );
        claim
    }
}

/// The lines of a file that have yet to be read. Each is a key, a space and a value.
struct Lines<'t>(&'t str);

impl<'t> Lines<'t> {
    /// The next line that is not blank, without the marks of a mail's quoting. At the end, it is empty.
    fn next(&mut self) -> &'t str {
        loop {
            let (line, rest) = self.0.split_once(['\n', '\r']).unwrap_or((self.0, ""));
            let line = line.trim_start_matches(['>', ' ']).trim();
            self.0 = rest;
            if !line.is_empty() || rest.is_empty() {
                return line;
            }
        }
    }

    fn value(&mut self, key: &'static str) -> Result<&'t str, Refusal> {
        let value = (self.next().strip_prefix(key)).and_then(|rest| rest.strip_prefix(' '));
        value.map(str::trim_start).ok_or(Refusal::BadLine(key))
    }

    fn number(&mut self, key: &'static str) -> Result<u32, Refusal> {
        self.value(key)?.parse().map_err(|_| Refusal::BadLine(key))
    }

    /// A text that a device could have taken from its keyboard.
    fn word(&mut self, key: &'static str, max_length: usize) -> Result<Word, Refusal> {
        let text = self.value(key)?;
        let word = Word::new(text);
        let is_whole =
            word.codes().len() == text.chars().count() && word.codes().len() <= max_length;
        is_whole.then_some(word).ok_or(Refusal::BadLine(key))
    }

    /// The bytes of the `moves` lines that come next, which hold them in hexadecimal.
    fn moves(&mut self) -> Result<Vec<u8, MAX_MOVES_SIZE>, Refusal> {
        let (mut moves, damaged) = (Vec::new(), Refusal::BadLine("moves"));
        while let Ok(digits) = self.value("moves") {
            for start in (0..digits.len()).step_by(2) {
                let pair = digits.get(start..start + 2).ok_or(damaged)?;
                let byte = u8::from_str_radix(pair, 16).map_err(|_| damaged)?;
                moves.push(byte).map_err(|_| damaged)?;
            }
        }
        Ok(moves)
    }
}
