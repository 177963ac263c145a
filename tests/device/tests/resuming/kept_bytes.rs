//! The bytes of a kept game: those of earlier releases, and those that are damaged or forged.

use super::*;

#[test]
fn games_that_format_2_has_kept_go_on_to_a_result() {
    for (app, field, result) in [
        ("button-madness", "earlier_short_ms", 4690),
        ("egg-toss", "top_score", 18),
        ("attractor", "time_ms", 81_900),
    ] {
        let mut handheld = Handheld::new(0);
        handheld
            .device()
            .merge(include_bytes!("../../../fixtures/format-2.sav"))
            .unwrap();
        resume(handheld.run(&format!("launch {app}")));
        for moves in 20.. {
            if !is_in_game(&handheld) {
                break;
            }
            handheld.run(&next_move(&handheld.dump(), moves));
        }
        assert_eq!(handheld.state()[field], result, "{app}");
    }
}

/// The game that a save has kept, as an entry of format 2, which is simple to forge.
fn kept_entry(app: &str, save: &[u8]) -> Vec<u8> {
    entry_with_state(app, &kept_state(app, save))
}

fn kept_state(app: &str, save: &[u8]) -> Vec<u8> {
    let mut store = Store::new(vec![0; SAVE_ROOM]);
    store.merge(save).unwrap();
    store.kept(app, KeptState(31)).unwrap().state.into()
}

fn entry_with_state(app: &str, state: &[u8]) -> Vec<u8> {
    // The kept state's header has an activity, a stamp and a checksum, and then no ended activities.
    let header = [1, 1, crc32fast::hash(state), 0, 0, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let length = (44 + state.len() as u16).to_le_bytes();
    let slot_rule_and_generation = [31, 0, 0, 0, 5, 1, 0, 0, 0];
    [
        &[app.len() as u8],
        app.as_bytes(),
        &slot_rule_and_generation,
        &length,
        header.as_flattened(),
        state,
    ]
    .concat()
}

/// Games that release b0415dd kept, in version 1: the app, and the name in `tests/fixtures/kept-1`.
const RELEASED: [(&str, &str); 5] = [
    ("button-madness", "button-madness"),
    ("egg-toss", "egg-toss"),
    ("attractor", "attractor"),
    ("attractor", "attractor-3d"),
    ("attractor", "attractor-contest"),
];

fn fixture(file: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/kept-1");
    std::fs::read(format!("{folder}/{file}")).unwrap()
}

fn with_released_save(name: &str) -> Handheld {
    let mut handheld = Handheld::new(0);
    handheld
        .device()
        .merge(&fixture(&format!("{name}.sav")))
        .unwrap();
    handheld
}

/// Plays a fixture's script on its save, and compares each `dump` with the release's answer.
fn assert_goes_on_as_released(name: &str) {
    let mut handheld = with_released_save(name);
    let script = String::from_utf8(fixture(&format!("{name}.script"))).unwrap();
    assert!(script.contains("\"state\""), "{name} checks no result");
    for (number, line) in (1..).zip(script.lines()) {
        let Some(answer) = line.strip_prefix("dump # ") else {
            handheld.run(line);
            continue;
        };
        // Both go through the parser, which may round a fraction's last digit.
        let [dump, answer] = [&handheld.dump().to_string(), answer]
            .map(|json| serde_json::from_str::<Value>(json).unwrap());
        assert_has(&dump, &answer, &format!("{name}.script:{number}"));
    }
}

/// The results on the leaderboard of today's rules, and on that of the earlier rules.
fn both_boards(handheld: &Handheld) -> [Vec<Value>; 2] {
    ["leaderboard", "earlier_leaderboard"].map(|board| {
        let rows = handheld.state()[board].take();
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| row["values"].clone())
            .collect()
    })
}

/// Checks that `actual` equals `expected`, except that its objects may have more fields.
fn assert_has(actual: &Value, expected: &Value, place: &str) {
    match (actual, expected) {
        (_, Value::Object(fields)) => {
            for (name, field) in fields {
                assert_has(&actual[name], field, &format!("{place}: {name}"));
            }
        }
        (Value::Array(items), Value::Array(expected)) if items.len() == expected.len() => {
            for (item, expected) in items.iter().zip(expected) {
                assert_has(item, expected, place);
            }
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

#[test]
fn button_madness_kept_in_version_1_goes_on_where_it_was_and_sets_only_an_earlier_record() {
    let mut handheld = with_released_save("button-madness");
    resume(handheld.run("launch button-madness"));
    let as_released = serde_json::json!({"forms_done": 14, "buttons_left": 2, "time_ms": 6250});
    assert_has(&handheld.state(), &as_released, "the resumed game");
    assert_eq!(handheld.dump()["form"]["title"], "Graveyard");
    // The game is kept again in today's version, and must not forget where it began.
    resume(
        handheld
            .run("focus off")
            .restart(1)
            .run("launch button-madness"),
    );
    while is_in_game(&handheld) {
        handheld.run(&next_move(&handheld.dump(), 0));
    }
    let state = handheld.state();
    assert!(state["forms_done"] == 20 && state["best_long_ms"].is_null());
    assert_eq!(state["earlier_long_ms"], state["time_ms"]);
    handheld.assert_golden("button-madness-finished-earlier");
}

#[test]
fn game_that_began_under_earlier_rules_goes_on_and_counts_on_their_board_alone() {
    for (app, name) in &RELEASED[1..] {
        let mut handheld = with_released_save(name);
        resume(handheld.run(&format!("launch {app}")));
        let field = if *app == "egg-toss" {
            "top_score"
        } else {
            "time_ms"
        };
        let at_first = handheld.state()[field].as_u64();
        assert!(at_first > Some(0), "{name}");
        // The game is kept again in today's version, and must not forget where it began.
        handheld.run("wait 500\nfocus off").restart(1);
        resume(handheld.run(&format!("launch {app}")));
        while is_in_game(&handheld) {
            handheld.run("wait 1000");
        }
        let result = handheld.state()[field].take();
        assert!(result.as_u64() >= at_first, "{name}");
        let [today, earlier] = both_boards(&handheld);
        assert!(
            today.is_empty() && earlier.iter().any(|row| row[0] == result),
            "{name}"
        );
        let state = handheld.state();
        assert!(state["record"] == 0 || *app == "attractor" && state["record_ms"].is_null());
        if handheld.run("wait 20000\ntap \"OK\"").device().wants_text() {
            handheld.run("tap \"Cancel\"");
        }
        assert_eq!(handheld.dump()["form"]["title"], "Earlier", "{name}");
    }
}

#[test]
fn spent_games_of_version_1_count_as_they_did_in_their_release() {
    let mut handheld = with_released_save("button-madness-spent");
    assert!(!offers_resume(handheld.run("launch button-madness")));
    let state = handheld.run("tap \"Short Game\"").state();
    assert!(
        state["phase"] == "playing"
            && state["earlier_long_ms"].is_null()
            && state["earlier_short_ms"].is_null()
    );
    for (_, name) in &RELEASED[1..] {
        let mut handheld = with_released_save(&format!("{name}-spent"));
        let script = String::from_utf8(fixture(&format!("{name}-spent.script"))).unwrap();
        let (_, answer) = script.rsplit_once("dump # ").unwrap();
        let answer: Value = serde_json::from_str(answer).unwrap();
        let rows = handheld.run(&script).state()["earlier_leaderboard"].take();
        assert_has(&rows, &answer["state"]["leaderboard"], name);
    }
}

#[test]
fn free_draw_opens_the_layout_that_the_release_saved() {
    assert_goes_on_as_released("free-draw");
}

/// If this fails, a kept struct has changed. Once its version has been released, raise the game's
/// `kept_version` and read the old bytes in `restore_older`. Then update the checksum.
#[test]
fn layout_of_each_kept_game_is_the_one_that_its_version_names() {
    let version_and_checksum = RELEASED.map(|(app, name)| {
        let mut handheld = with_released_save(name);
        resume(handheld.run(&format!("launch {app}")));
        let entry = kept_entry(app, handheld.run("focus off").device().saved_data());
        // The entry's header takes 12 bytes and the app's name, and the kept state's header 44.
        let state = &entry[12 + app.len() + 44..];
        (state[0], crc32fast::hash(state))
    });
    assert_eq!(
        version_and_checksum,
        [
            (2, 2_611_457_079),
            (2, 3_697_511_597),
            (2, 2_127_676_411),
            (2, 1_237_784_006),
            (2, 2_922_932_227)
        ]
    );
}

#[test]
fn kept_game_of_an_unknown_version_is_refused_and_stays_saved() {
    let entry = kept_entry("egg-toss", &fixture("egg-toss.sav"));
    for version in [0, 255] {
        let mut handheld = Handheld::new(0);
        let save = resealed(&entry, |state| state[0] = version);
        handheld.device().merge(&save).unwrap();
        handheld.run("launch egg-toss\ntap \"Resume\"");
        assert_eq!(handheld.dump()["alert"]["title"], "Cannot Resume");
        let kept = kept_entry("egg-toss", handheld.device().saved_data());
        assert_eq!(kept, kept_entry("egg-toss", &save));
    }
}

#[test]
fn game_of_version_1_that_lacks_its_last_byte_is_refused() {
    // Attractor's fields are followed by any number of points.
    for (app, name) in &RELEASED[..2] {
        let state = kept_state(app, &fixture(&format!("{name}.sav")));
        for (missing, goes_on) in [(0, true), (1, false)] {
            let entry = entry_with_state(app, &state[..state.len() - missing]);
            let mut handheld = Handheld::new(0);
            handheld.device().merge(&resealed(&entry, |_| {})).unwrap();
            resume(handheld.run(&format!("launch {app}")));
            assert_eq!(is_in_game(&handheld), goes_on, "{name}");
        }
    }
}

/// Each game's kept entry from well into its play, in today's version and in version 1.
fn kept_entries() -> Vec<(&'static str, Vec<u8>)> {
    let entry_of = |(app, start)| {
        let mut handheld = Handheld::in_app(app, 3);
        handheld.run(start);
        for moves in 0..if app == "egg-toss" { 70 } else { 15 } {
            handheld.run(&next_move(&handheld.dump(), moves));
        }
        (
            app,
            kept_entry(app, handheld.run("focus off").device().saved_data()),
        )
    };
    let released =
        RELEASED.map(|(app, name)| (app, kept_entry(app, &fixture(&format!("{name}.sav")))));
    GAMES.into_iter().map(entry_of).chain(released).collect()
}

static KEPT: std::sync::LazyLock<Vec<(&str, Vec<u8>)>> = std::sync::LazyLock::new(kept_entries);

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(160),
        failure_persistence: None,
        cases: ProptestConfig::default().cases.max(600),
        ..ProptestConfig::default()
    })]

    #[test]
    fn forged_kept_game_is_refused_or_can_be_played(
        game in 0..KEPT.len(),
        edits in prop::collection::vec((0..420_usize, prop_oneof![any::<u8>(), Just(0), Just(127), Just(255)]), 1..4),
    ) {
        let (app, entry) = &KEPT[game];
        let mut handheld = Handheld::new(0);
        handheld.device().merge(&resealed(entry, |state| {
            for &(at, byte) in &edits {
                state[2 + at % (state.len() - 2)] = byte;
            }
        })).unwrap();
        resume(handheld.run(&format!("launch {app}")));
        handheld.run("tap 80 90\npress action\nwait 2500\npen down 30 100\npen move 90 60\npen up\nwait 4000");
        handheld.run("focus off").restart(1).run(&format!("launch {app}"));
        prop_assert!(handheld.dump()["alert"].is_null(), "what was played must be kept too");
    }
}
