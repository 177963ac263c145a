//! Saves that earlier builds wrote must open, whole. A fixture is never changed or removed.

use palmetto_os::Item;
use palmetto_tests::Handheld;

fn state(save: &[u8], app: &str) -> serde_json::Value {
    let mut handheld = Handheld::new(0);
    handheld.device().merge(save).unwrap();
    // What is checked has been through today's format.
    let migrated = handheld.device().saved_data().to_vec();
    let mut handheld = Handheld::new(0);
    handheld.device().merge(&migrated).unwrap();
    assert!(handheld.device().launch(app));
    handheld.state()
}

#[test]
fn save_with_no_leaderboards_opens() {
    let save = include_bytes!("../../fixtures/format-1-classic.sav");
    assert_eq!(state(save, "button-madness")["best_short_ms"], 13_020);
    assert_eq!(state(save, "egg-toss")["record"], 7);
    assert_eq!(state(save, "attractor")["record_ms"], 45_070);
    assert_eq!(state(save, "attractor")["record_score"], 1177);
    assert_eq!(state(save, "prefs")["sound"], false);
}

#[test]
fn save_with_leaderboards_opens() {
    let save = include_bytes!("../../fixtures/format-1-leaderboards.sav");
    let board = &state(save, "attractor")["leaderboard"];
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
    assert_eq!(handheld.state()["leaderboard"][0]["name"], "Zoë");
    assert_eq!(
        handheld.run("tap \"Free Draw\"").state()["positions"][1],
        serde_json::json!([96, 135, 73])
    );
}

#[test]
fn save_of_format_3_opens() {
    let save = include_bytes!("../../fixtures/format-3.sav");
    assert_eq!(state(save, "egg-toss")["record"], 7);
    assert_eq!(state(save, "prefs")["sound"], true);
    let board = &state(save, "attractor")["leaderboard"];
    assert_eq!([&board[0]["name"], &board[2]["name"]], ["Zoë", "Kim"]);
}
