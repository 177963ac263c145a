//! Compares a replay with the results that its recording claims.

use std::process::ExitCode;

use serde_json::Value;

use super::{FORMAT, Header, summary};
use crate::host::machine::Machine;

// Exit statuses. 1 and 2 are for errors and bad flags.
const DIFFERS: u8 = 3;
const OTHER_RULES: u8 = 4;
const UNFINISHED: u8 = 5;
const RESUMED: u8 = 6;

pub(crate) struct Verifier {
    seed: u64,
    /// Why the recording's results need not hold here, if it has other rules or an earlier format.
    other_rules: Option<String>,
    /// How many `result` lines there have been.
    games: u64,
    /// The file and line of the first result that the replay did not reach, and the differences.
    /// Later results are not reported, since they differ as a consequence.
    first_mismatch: Option<(String, Vec<String>)>,
    /// The machine's uptime and input checksum at the `end` line.
    ended: Option<(u64, u32)>,
}

impl Verifier {
    pub(crate) fn new(header: &Header, rules: &str) -> Self {
        let other_rules = if header.rules != rules {
            let theirs = &header.rules;
            Some(format!(
                "it was made under the rules {theirs:?}, and these are {rules:?}"
            ))
        } else if header.format != FORMAT {
            let format = header.format;
            Some(format!(
                "it is in format {format}, so an earlier Palmetto made it, whose os behaved differently"
            ))
        } else {
            None
        };
        Self {
            seed: header.seed,
            other_rules,
            games: 0,
            first_mismatch: None,
            ended: None,
        }
    }

    /// Checks a `result` line. `place` is its file and line number.
    pub(crate) fn result(&mut self, place: &str, claimed: &Value, machine: &mut Machine) {
        self.games += 1;
        self.check(place, claimed, machine);
    }

    /// Checks the `end` line.
    pub(crate) fn end(&mut self, place: &str, claimed: &Value, machine: &mut Machine) {
        self.check(place, claimed, machine);
        self.ended.get_or_insert(position(machine));
    }

    /// Explains the outcome on standard error, and gives its exit status.
    pub(crate) fn verdict(self, name: &str, machine: &mut Machine) -> ExitCode {
        // This draws the screen, so that a crash in drawing is also reproduced.
        let end = summary::in_words(&summary(machine));
        let reached = vec![format!("the replay reached {end}")];
        let games = |start: &str| -> Vec<_> {
            let all = (1..).zip(machine.games().into_iter().flat_map(|it| &it.summaries));
            all.map(|(number, game)| format!("{start} {number}: {}", summary::game_in_words(game)))
                .collect()
        };
        let (status, headline, details) = if let Some(why) = self.other_rules {
            let headline = format!("{name} cannot be verified: {why}");
            (
                OTHER_RULES,
                headline,
                [games("under these rules, result"), reached].concat(),
            )
        } else if let Some((place, differences)) = self.first_mismatch {
            let headline = format!("{place}: the replay reaches another result");
            (DIFFERS, headline, differences)
        } else if self.ended == Some(position(machine)) && machine.device.has_resumed() {
            let why = "a game goes on from its saved data, which can be forged";
            (
                RESUMED,
                format!("{name} cannot be verified in full: {why}"),
                games("game"),
            )
        } else if self.ended == Some(position(machine)) {
            let headline = format!("verified {name}, with seed {}", self.seed);
            (
                0,
                headline,
                [games("game"), vec![format!("end: {end}")]].concat(),
            )
        } else {
            let why = match self.ended {
                Some(_) => "play goes on after its `end` line",
                None => "the replay stopped before any `end` line, as it does after a crash",
            };
            let headline = format!("{name} cannot be verified: {why}");
            (UNFINISHED, headline, reached)
        };
        // A recording may come from anywhere, so control characters are replaced before they reach the terminal.
        let lines = [headline].into_iter().chain(details);
        let lines = lines.map(|line| line.replace(char::is_control, "\u{fffd}"));
        crate::tell(lines.collect::<Vec<_>>().join("\n  "));
        status.into()
    }

    fn check(&mut self, place: &str, claimed: &Value, machine: &mut Machine) {
        let reached = summary(machine);
        let mut differences = summary::differences(claimed, &reached);
        if differences.is_empty() && self.games != machine.games_ended() {
            let (results, ended) = (self.games, machine.games_ended());
            differences.push(format!(
                "there are {results} `result` lines, but games is {ended}"
            ));
        }
        if !differences.is_empty() {
            self.first_mismatch
                .get_or_insert((place.into(), differences));
        }
    }
}

fn position(machine: &Machine) -> (u64, u32) {
    (machine.device.uptime(), machine.input_checksum())
}
