//! Seeded property tests of the readers: .rcp files, scripts and saves.

use std::{fs, path::Path};

use palmetto_store::{Leaderboard, Record, SHARED_SAVE_ROOM, Setting, Standing, Store};
use palmetto_tests::{
    Handheld,
    readers::{self, sealed},
};
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

/// The files to damage, each with a source that reads it as `damaged`.
const SAMPLES: [(&str, &str); 18] = [
    ("alerts.rcp", SOURCE),
    ("app_data.rcp", SOURCE),
    ("autoid.rcp", SOURCE),
    ("bitmap_families.rcp", SOURCE),
    ("controls.rcp", SOURCE),
    ("fields_lists.rcp", SOURCE),
    ("fonts.rcp", SOURCE),
    ("legacy.rcp", SOURCE),
    ("menus.rcp", SOURCE),
    ("positions.rcp", SOURCE),
    ("preprocessor.rcp", SOURCE),
    ("strings.rcp", SOURCE),
    ("translation.rcp", SOURCE),
    ("inc/shed.h", "#include \"damaged\""),
    ("fonts_1x.txt", "FONT 1 FONTID 128 \"damaged\""),
    ("img/grey.bmp", PICTURE),
    ("img/v5.bmp", PICTURE),
    ("img/mono.pbm", PICTURE),
];
const SOURCE: &str = "#include \"damaged.rcp\"";
const PICTURE: &str = "BITMAP 1 \"damaged\"";
const RCP_WORDS: &str = " BEGIN | END |\"|'|\\|/*|(|-|@|\n#if |\n#define |0|99|32767|65535|4294967295|*65536| AUTO |é|Ж|\r";

const SCRIPT: &str = r#"tap "Attractor" # A comment
tap "Contest"
type "a\"3\n"
tap "Play"
pen down 20 40
pen move 100 90
pen up
key down left
wait 300
focus off
focus on
warn "Mind ^1"
merge UExNVAEA0SufOw==
launch "egg-toss"
press action
result {"ms": 1}
dump
"#;
const SCRIPT_WORDS: &str = "\"|\\|#|{|-|\n|\\u0000|\\ud800|2147483647|-2147483648|é|\u{feff}| up";

type Edit = (Index, usize, Vec<u8>);

/// Random edits. Each removes a few bytes, and inserts nothing, a byte, or one of the `words`, which
/// are separated by `|`.
fn edits(words: &'static str) -> impl Strategy<Value = Vec<Edit>> {
    let insertion = prop_oneof![
        Just(Vec::new()),
        any::<u8>().prop_map(|byte| vec![byte]),
        select(Vec::from_iter(words.split('|').map(Vec::from))),
    ];
    vec((any::<Index>(), 0..4_usize, insertion), 1..4)
}

fn damage(mut bytes: Vec<u8>, edits: Vec<Edit>) -> Vec<u8> {
    for (place, removed, inserted) in edits {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), inserted);
    }
    bytes
}

fn entry(app: &str, slot: u32, rule: u8, generation: u32, value: &[u8]) -> Vec<u8> {
    let parts: [&[u8]; 7] = [
        &[app.len() as u8],
        app.as_bytes(),
        &slot.to_le_bytes(),
        &[rule],
        &generation.to_le_bytes(),
        &(value.len() as u16).to_le_bytes(),
        value,
    ];
    parts.concat()
}

/// An entry that is well formed, in a slot that an app uses, with a value that no app would write.
fn odd_entry() -> impl Strategy<Value = Vec<u8>> {
    let app = select(&["prefs", "button-madness", "egg-toss", "attractor"][..]);
    let slot = prop_oneof![0..5_u32, 32..64_u32, any::<u32>()];
    let byte = || prop_oneof![Just(0), Just(255), any::<u8>()];
    let value = prop_oneof![vec(byte(), 4), vec(byte(), 0..16), vec(byte(), 0..300)];
    (app, slot, 0..5_u8, select(&[0, 1, u32::MAX][..]), value)
        .prop_map(|(app, slot, rule, generation, value)| entry(app, slot, rule, generation, &value))
}

/// What one of several windows might have stored. Each slot has the rule of its own number.
fn copy() -> impl Strategy<Value = Vec<u8>> {
    btree_map(0..4_u8, (0..2_u32, 1..40_u32), 0..5).prop_map(|slots| {
        let entries = slots.into_iter().flat_map(|(rule, (generation, number))| {
            let standing = [number, number / 2, 0].map(u32::to_le_bytes);
            let value = match rule {
                3 => [standing.as_flattened(), b"\0Zed\0\0\0\0\0\0\0"].concat(),
                _ => number.to_le_bytes().to_vec(),
            };
            entry("game", rule.into(), rule, generation, &value)
        });
        sealed(&Vec::from_iter(entries))
    })
}

/// The setting, the best results and the leaderboard that result from merging these copies in turn.
fn merged<'c>(
    copies: impl Iterator<Item = &'c Vec<u8>>,
) -> (Option<Vec<u8>>, [Option<u32>; 2], Vec<Standing>) {
    let mut store = Store::new(vec![0; SHARED_SAVE_ROOM]);
    copies.for_each(|copy| _ = store.merge(copy).unwrap());
    (
        store.setting("game", Setting(0)).map(Vec::from),
        [Record::lowest(1), Record::highest(2)].map(|record| store.record("game", record)),
        Vec::from_iter(store.standings("game", Leaderboard(3))),
    )
}

#[test]
fn tour_of_a_blank_save_ends_on_a_leaderboard_with_its_result() {
    let state = Handheld::new(0).run(readers::TOUR).state();
    assert_eq!(state["phase"], "over");
    assert_eq!(state["leaderboard"][0]["texts"][0], "0:01");
}

#[test]
fn tour_works_on_every_released_save() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
    for name in ["1-classic", "1-leaderboards", "1-full", "2", "3"] {
        readers::save(&fs::read(fixtures.join(format!("format-{name}.sav"))).unwrap());
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(160),
        failure_persistence: None,
        cases: Config::default().cases.max(500),
        ..Config::default()
    })]

    #[test]
    fn damaged_source_compiles_or_is_explained(
        (sample, source) in select(&SAMPLES[..]),
        edits in edits(RCP_WORDS),
    ) {
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../resources/compiler/tests/cases");
        let bytes = damage(fs::read(cases.join(sample)).unwrap(), edits);
        let folder = tempfile::tempdir().unwrap();
        for name in ["damaged", "damaged.rcp"] {
            fs::write(folder.path().join(name), &bytes).unwrap();
        }
        readers::resources(source.as_bytes(), folder.path());
    }

    #[test]
    fn damaged_script_is_obeyed_or_refused_line_by_line(edits in edits(SCRIPT_WORDS)) {
        readers::script(&String::from_utf8_lossy(&damage(SCRIPT.into(), edits)));
    }

    #[test]
    fn damaged_save_with_a_true_checksum_opens_or_is_refused(edits in edits("\0|\u{7f}")) {
        let save = include_bytes!("../../fixtures/format-1-leaderboards.sav");
        readers::save(&sealed(&damage(save[6..save.len() - 4].into(), edits)));
    }

    #[test]
    fn damaged_save_of_format_3_is_recovered_or_refused(edits in edits("\0|\u{7f}")) {
        let save = include_bytes!("../../fixtures/format-3.sav");
        let mut forged = damage(save[..save.len() - 4].into(), edits);
        readers::save(&forged);
        forged.extend(crc32fast::hash(&forged).to_le_bytes());
        readers::save(&forged);
    }

    #[test]
    fn every_app_can_show_values_that_it_would_never_write(entries in vec(odd_entry(), 1..30)) {
        readers::save(&sealed(&entries.concat()));
    }

    #[test]
    fn copies_merge_to_the_same_entries_in_any_order_and_however_often(copies in vec(copy(), 2..30)) {
        let backward_twice = copies.iter().rev().chain(&copies);
        prop_assert_eq!(merged(copies.iter()), merged(backward_twice));
    }
}
