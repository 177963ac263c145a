//! Saves that earlier builds wrote must open, whole. A fixture is never changed or removed.

use palmetto_games::CONTESTS;
use palmetto_os::{Item, Word};
use palmetto_tests::Handheld;

const EARLIER: &str = "These were played under earlier rules.";

fn opened(save: &[u8], app: &str) -> Handheld {
    let mut handheld = Handheld::new(0);
    handheld.device().merge(save).unwrap();
    // What is checked has been through today's format.
    let migrated = handheld.device().saved_data().to_vec();
    let mut handheld = Handheld::new(0);
    handheld.device().merge(&migrated).unwrap();
    assert!(handheld.device().launch(app));
    handheld
}

fn state(save: &[u8], app: &str) -> serde_json::Value {
    opened(save, app).state()
}

/// The text of each label on the form that Scores opens.
fn labels_of_scores(save: &[u8], app: &str) -> Vec<String> {
    let dump = opened(save, app).run("tap \"Scores\"").dump();
    let objects = dump["form"]["objects"].as_array().unwrap().iter();
    let labels = objects.filter(|it| it["kind"] == "label" && it["text"] != "");
    labels
        .map(|it| it["text"].as_str().unwrap().into())
        .collect()
}

#[test]
fn save_with_no_leaderboards_opens() {
    let save = include_bytes!("../../fixtures/format-1-classic.sav");
    assert_eq!(state(save, "button-madness")["earlier_short_ms"], 13_020);
    assert_eq!(labels_of_scores(save, "egg-toss"), ["Record: 7", EARLIER]);
    assert_eq!(
        labels_of_scores(save, "attractor"),
        ["Classic", "Record: 0:45", "Highest score: 1177", EARLIER]
    );
    assert_eq!(state(save, "prefs")["sound"], false);
}

#[test]
fn save_with_leaderboards_opens() {
    let save = include_bytes!("../../fixtures/format-1-leaderboards.sav");
    let board = &state(save, "attractor")["earlier_leaderboard"];
    assert_eq!(
        (&board[0]["name"], &board[0]["values"][0]),
        (&"Zoë".into(), &9010.into())
    );
    assert_eq!(
        (&board[1]["name"], &board[1]["values"][0]),
        (&"Ann".into(), &5010.into())
    );
}

#[test]
fn full_save_opens_with_every_row_of_every_board_and_can_be_erased_with_no_error() {
    let mut handheld = Handheld::in_app("attractor", 0);
    handheld
        .device()
        .merge(include_bytes!("../../fixtures/format-1-full.sav"))
        .unwrap();
    let rows = |handheld: &mut Handheld| {
        let mut rows = 0;
        handheld.device().describe_records(&mut |name, item| {
            rows += usize::from(name == "values" && matches!(item, Item::List))
        });
        rows
    };
    assert_eq!(rows(&mut handheld), 157);
    handheld.run("tap \"Scores\"\ntap \"Clear\"\ntap \"Erase All\"");
    assert!(handheld.dump()["alert"].is_null());
    assert_eq!(rows(&mut handheld), 0);
}

#[test]
fn save_of_format_2_opens_with_its_contest_and_its_drawing() {
    let mut handheld = Handheld::in_app("attractor", 0);
    handheld
        .device()
        .merge(include_bytes!("../../fixtures/format-2.sav"))
        .unwrap();
    assert_eq!(handheld.state()["contest"], "CLUB 3");
    assert_eq!(handheld.state()["earlier_leaderboard"][0]["name"], "Zoë");
    assert_eq!(
        handheld.run("tap \"Free Draw\"").state()["positions"][1],
        serde_json::json!([96, 135, 73])
    );
}

#[test]
fn save_of_format_3_opens() {
    let save = include_bytes!("../../fixtures/format-3.sav");
    assert_eq!(labels_of_scores(save, "egg-toss"), ["Record: 7", EARLIER]);
    assert_eq!(state(save, "prefs")["sound"], true);
    let board = &state(save, "attractor")["earlier_leaderboard"];
    assert_eq!([&board[0]["name"], &board[2]["name"]], ["Zoë", "Kim"]);
}

#[test]
fn every_row_of_every_released_board_shows_on_the_screen() {
    let mut seen = 0;
    for name in ["1-leaderboards", "1-full", "2"] {
        let path = format!(
            "{}/../fixtures/format-{name}.sav",
            env!("CARGO_MANIFEST_DIR")
        );
        let save = std::fs::read(path).unwrap();
        let mut rows = 0;
        opened(&save, "attractor")
            .device()
            .describe_records(&mut |name, item| {
                rows += usize::from(name == "values" && matches!(item, Item::List))
            });
        let mut shown = rows_shown(opened(&save, "egg-toss").run("tap \"Scores\""));

        let mut handheld = opened(&save, "attractor");
        let mut codes = Vec::new();
        CONTESTS.tally(handheld.device(), &mut |tally| codes.push(tally.code));
        for code in codes {
            CONTESTS.show(handheld.device(), code);
            shown += rows_shown(handheld.run("wait 10"));
        }
        // Each step of a Gray code changes one option.
        let options = ["3D", "Attractors have weights", "Never the same one twice"];
        handheld
            .device()
            .as_app("attractor", |os| CONTESTS.join(Word::default(), os));
        handheld.run("launch egg-toss\nlaunch attractor");
        for jump in ["1/2", "0.618", "2/3"] {
            for toggled in [0, 1, 0, 2, 0, 1, 0, 2].map(|index| options[index]) {
                handheld.run(&format!(
                    "tap \"Options\"\ntap {jump:?}\ntap {toggled:?}\ntap \"OK\""
                ));
                shown += rows_shown(handheld.run("tap \"Scores\""));
                handheld.run("tap \"Done\"");
            }
        }
        assert_eq!(shown, rows, "{name}");
        seen += shown;
    }
    assert!(seen > 157);
}

/// Opens each row of the earlier leaderboard that shows, checks it against `dump`, and returns how many there are.
fn rows_shown(handheld: &mut Handheld) -> usize {
    let rows = handheld.state()["earlier_leaderboard"].take();
    let rows = rows.as_array().unwrap();
    for (index, row) in rows.iter().enumerate() {
        // The table has eight rows, and a tap on the scroll bar's lower arrow brings the next.
        let scroll = if index < 8 { "" } else { "tap 156 135\n" };
        handheld.run(&format!("seen\n{scroll}tap 50 {}", 55 + 11 * index.min(7)));
        let message = handheld.dump()["alert"]["message"].take();
        let message = message.as_str().unwrap();
        let score = row["texts"][0].as_str().unwrap().split('.').next().unwrap();
        for part in [
            row["name"].as_str().unwrap(),
            score,
            row["texts"][1].as_str().unwrap(),
        ] {
            assert!(message.contains(part), "{row} is not in {message:?}");
        }
        handheld.run("tap \"OK\"");
    }
    rows.len()
}

#[test]
fn new_result_competes_with_no_earlier_one_and_each_board_is_renamed_and_cleared_alone() {
    let mut handheld = opened(
        include_bytes!("../../fixtures/format-1-leaderboards.sav"),
        "attractor",
    );
    let names = |handheld: &Handheld| {
        ["leaderboard", "earlier_leaderboard"].map(|board| {
            let rows = handheld.state()[board].take();
            let names = rows
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["name"].as_str().unwrap());
            names.collect::<Vec<_>>().join(" ")
        })
    };
    handheld.run("tap \"Play\"\ntap 80 60\nwait 2000\npress menu\ntap \"End\"");
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    handheld
        .run("tap \"OK\"\ntype \"Kim\\n\"\nwait 3000")
        .assert_golden("leaderboard-with-earlier");
    handheld
        .run("tap \"Earlier\"")
        .assert_golden("leaderboard-earlier");
    handheld.run("tap \"Ann\"\ntap \"Rename\"\ntype \"Annabel Leighton\\n\"");
    assert_eq!(names(&handheld), ["Kim", "Zoë Annabel Leighton"]);

    let mut other = handheld.second_window(1);
    other.run("launch attractor\ntap \"Scores\"\ntap \"Clear\"\ntap \"Erase\"");
    assert_eq!(names(&other), ["", "Zoë Annabel Leighton"]);

    handheld.run("tap \"Clear\"\ntap \"Erase\"\ntap \"Current\"");
    assert_eq!(names(&handheld), ["Kim", ""]);
    assert!(handheld.state()["record_ms"].is_u64());
    assert_eq!(
        handheld.device().locate("Earlier"),
        None,
        "its records have gone too"
    );
}
