//! The JSON of a recording's `result` and `end` lines, and how to print and compare it.

use palmetto_os::Ticks;
use serde_json::{Map, Value, json};

use crate::{
    commands::scores::name,
    host::machine::Machine,
    output::json::{collect, list},
};

/// The device's state as a `result` or `end` line holds it.
pub(crate) fn summary(machine: &mut Machine) -> Value {
    let mut device = collect(json!({}), |visitor| machine.device.describe(visitor));
    let scores = collect(json!({}), |it| machine.device.describe_records(it));
    if let Some(state) = device["state"].as_object_mut() {
        // Lists hold positions, which the screen's checksum covers.
        state.retain(|_, value| !(value.is_array() || value.is_object() || value.is_null()));
    }
    let records: Map<_, _> = list(&scores["apps"]).filter_map(records).collect();
    let hex = |checksum: u32| format!("{checksum:08x}");
    // A save ends with its own CRC. That is cut off, or every save would have the same checksum here.
    let mut saved = machine.compact_save().to_vec();
    saved.truncate(saved.len() - 4);
    let mut summary = json!({
        "games": machine.games_ended(),
        "ms": machine.device.uptime() * u64::from(Ticks::MILLIS),
        "app": device["app"],
        "state": device["state"],
        "alert": device["alert"]["message"],
        "records": records,
        "screen": hex(machine.screen().checksum()),
        "saved": hex(crc32fast::hash(&saved)),
        "input": hex(machine.input_checksum()),
    });
    if let Some(report) = machine.games().and_then(|games| games.last_report.clone()) {
        summary["game"] = report;
    }
    summary
}

/// An app's name, with its records and the first place of each leaderboard, if it has any.
fn records(app: &Value) -> Option<(String, Value)> {
    let records = list(&app["records"]).map(|record| (record, record["text"].clone()));
    let leaders = list(&app["leaderboards"]).filter_map(|board| {
        let first = list(&board["standings"]).next()?;
        let row = [&first["name"]].into_iter().chain(list(&first["texts"]));
        Some((board, row.cloned().collect()))
    });
    let all = records
        .chain(leaders)
        .map(|(it, value)| (name(it).to_owned(), value));
    let all: Map<_, _> = all.collect();
    (!all.is_empty()).then_some((app["app"].as_str()?.to_owned(), all.into()))
}

/// Describes in one line a game that has just ended, as its app reported it. A resumed game's result is withheld.
pub(super) fn game_in_words(summary: &Value) -> String {
    match &summary["game"] {
        game if game["resumed"] == true => {
            "not verified, since it was resumed from saved data".into()
        }
        game => words(summary, game),
    }
}

/// Describes in one line the app, the time, the state and the alert. Best scores are left out,
/// because they may have come with the recording's saved data and not from its play.
pub(super) fn in_words(summary: &Value) -> String {
    words(summary, &summary["state"])
}

fn words(summary: &Value, state: &Value) -> String {
    let fields = state.as_object().into_iter().flatten();
    let mut parts: Vec<_> = fields.map(|(name, it)| format!("{name} {it}")).collect();
    if summary["alert"].is_string() {
        parts.push(format!("alert {}", summary["alert"]));
    }
    let app = summary["app"].as_str().unwrap_or_default();
    parts.insert(0, format!("{app} at {} ms", summary["ms"]));
    parts.push(format!("screen {}", summary["screen"]));
    parts.join(", ")
}

/// Each field in which two summaries differ, in words.
pub(super) fn differences(recorded: &Value, reached: &Value) -> Vec<String> {
    // `recorded` has been through the JSON parser, which may round a fraction, so `reached` goes through it too.
    let reread = serde_json::from_str(&reached.to_string());
    let mut found = Vec::new();
    compare("", recorded, reread.as_ref().unwrap_or(reached), &mut found);
    found
}

fn compare(path: &str, recorded: &Value, reached: &Value, found: &mut Vec<String>) {
    if let (Some(theirs), Some(ours)) = (recorded.as_object(), reached.as_object()) {
        let only_theirs = theirs.keys().filter(|&name| !ours.contains_key(name));
        for name in ours.keys().chain(only_theirs) {
            let path = format!("{path}.{name}");
            compare(&path, &recorded[name], &reached[name], found);
        }
    } else if recorded != reached {
        let path = path.trim_start_matches('.');
        found.push(format!(
            "{path} is {recorded} in the recording, but {reached} in the replay"
        ));
    }
}
