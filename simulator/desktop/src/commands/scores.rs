//! `palmetto scores`: every app's records and leaderboards, as tables or as JSON.

use anyhow::Result;
use palmetto_os::Device;
use serde_json::{Value, json};

use crate::{
    host::storage,
    output::json::{collect, list},
};

/// Shown in place of a best score that is not set.
const BLANK: &str = "-";

/// Prints the scores that are saved in `folder`, of all apps or of only one.
pub(crate) fn print(
    mut device: Device,
    folder: &storage::Folder,
    only: Option<&str>,
    as_json: bool,
) -> Result<()> {
    let is_saved = storage::peek(folder, &mut device)?;
    if !is_saved {
        crate::tell(format_args!(
            "no scores are saved in {}",
            folder.save_path().display()
        ));
    }
    if is_saved || as_json {
        show(device, only, as_json)?;
    }
    Ok(())
}

/// Prints the scores that a device holds.
pub(crate) fn show(mut device: Device, only: Option<&str>, as_json: bool) -> Result<()> {
    let mut scores = collect(json!({}), |visitor| device.describe_records(visitor));
    if let (Some(only), Some(apps)) = (only, scores["apps"].as_array_mut()) {
        apps.retain(|app| app["app"] == only);
    }
    if as_json {
        crate::print(scores)
    } else {
        crate::print(tables(&scores))
    }
}

fn tables(scores: &Value) -> String {
    let apps: Vec<_> = list(&scores["apps"]).filter_map(app_tables).collect();
    if apps.is_empty() {
        return "There are no records.".into();
    }
    apps.join("\n\n")
}

fn app_tables(app: &Value) -> Option<String> {
    let records: Vec<_> = list(&app["records"])
        .map(|record| vec![name(record), text(&record["text"])])
        .collect();
    let mut parts: Vec<_> = list(&app["leaderboards"]).map(leaderboard).collect();
    if !records.is_empty() {
        parts.insert(0, align(&records, 0));
    }
    (!parts.is_empty()).then(|| format!("{}\n{}", text(&app["title"]), parts.join("\n\n")))
}

/// What a record or a leaderboard is called. A game that has one board need not name it.
pub(crate) fn name(score: &Value) -> String {
    let name = score["name"].as_str().filter(|name| !name.is_empty());
    let rules = if score["earlier"] == true {
        " (earlier rules)"
    } else {
        ""
    };
    format!("{}{rules}", name.unwrap_or("Leaderboard"))
}

fn leaderboard(board: &Value) -> String {
    let name = name(board);
    let row = |place, name, cells| -> Vec<_> {
        [place, name]
            .into_iter()
            .chain(list(cells).map(text))
            .collect()
    };
    let mut rows = vec![row("#".into(), "Name".into(), &board["columns"])];
    for (place, standing) in (1..).zip(list(&board["standings"])) {
        rows.push(row(
            place.to_string(),
            if standing["name"] == "" {
                "(no name)".into()
            } else {
                text(&standing["name"])
            },
            &standing["texts"],
        ));
    }
    if board["code"].is_string() {
        // The tag tells entrants of one name apart.
        rows[0].push("Tag".into());
        for (row, standing) in rows[1..].iter_mut().zip(list(&board["standings"])) {
            row.push(text(&standing["tag"]));
            row.extend((standing["checked"] == false).then(|| "not checked".into()));
        }
    }
    match rows.len() {
        1 => format!("  {name}: nobody yet"),
        _ => format!("  {name}\n{}", align(&rows, 1)),
    }
}

/// Indented lines, with one column of names set to the left and the others to the right. All text
/// is Palm Latin, so each character is one cell wide.
fn align(rows: &[Vec<String>], names: usize) -> String {
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            let width = cells.map(|cell| cell.chars().count()).max().unwrap_or(0);
            if column == names {
                format!("  {cell:<width$}")
            } else {
                format!("  {cell:>width$}")
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A save may come from anywhere, so control characters are replaced before they reach the terminal.
fn text(value: &Value) -> String {
    match value {
        Value::Null => BLANK.into(),
        Value::String(text) => text.replace(char::is_control, "\u{fffd}"),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_aligned_and_names_stay_as_they_were_typed() {
        let scores = json!({"apps": [
            {"title": "Sketch"},
            {"title": "Darts",
             "records": [{"name": "Best", "text": "1200"}, {"name": "Quickest", "text": null}],
             "leaderboards": [
                {"name": "", "columns": ["Score", "Time"], "standings": [
                    {"name": "\"Zoë\"\\", "texts": ["1200", "10:05"]},
                    {"name": "A\u{1b}", "texts": ["7", "0:09"]}]},
                {"name": "Hard", "columns": ["Score"], "standings": []}]}]});
        let expected = r#"Darts
  Best      1200
  Quickest     -

  Leaderboard
  #  Name    Score   Time
  1  "Zoë"\   1200  10:05
  2  A�          7   0:09

  Hard: nobody yet"#;
        assert_eq!(tables(&scores), expected);
    }
}
