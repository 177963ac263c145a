//! Sources that ask for too much, or are damaged, get a refusal and never a panic.

use std::fs;
use std::path::Path;

use palmetto_rc::palm::Database;
use palmetto_rc::{Arena, Options, compile};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{folder, for_palm};

#[track_caller]
fn assert_refused(files: &[(&str, String)], words: &str) {
    let report = for_palm(files).unwrap_err().to_string();
    assert!(
        report.contains(words) && report.matches("error:").count() == 1,
        "{report}"
    );
}

#[test]
fn each_limit_gives_one_clear_refusal() {
    let form = |objects: &str| format!("FORM 1 0 0 9 9 BEGIN\n{objects}END");
    for (source, words) in [
        (" ".repeat((16 << 20) + 1), "larger than 16 MiB"),
        (
            format!("STRING {}1 \"\"", "(".repeat(65)),
            "nests more than 64 deep",
        ),
        (
            "STRING 1 \"\"\n".repeat(10_001),
            "more than 10000 resources",
        ),
        (
            form(&"TITLE \"\"\n".repeat(10_001)),
            "more than 10000 objects",
        ),
        (
            format!("STRINGTABLE 1\n{}", "\"\"\n".repeat(10_001)),
            "more than 10000 strings",
        ),
        (
            form("TABLE 2 0 0 9 9 ROWS 9999 COLUMNS 9999\n"),
            "more than 64 MiB",
        ),
        ("BITMAP 1 \"wide.pbm\"".into(), "more than 2048 pixels"),
        ("DATA \"blob\" 1 \"blob\"\n".repeat(999), "more than 64 MiB"),
    ] {
        let others = [
            ("wide.pbm", "P4 2049 1 ".into()),
            ("blob", "x".repeat(1 << 20)),
        ];
        assert_refused(&[&[("app.rcp", source)], &others[..]].concat(), words);
    }
}

#[test]
fn long_chain_of_includes_is_refused() {
    let names = Vec::from_iter((0..40).map(|depth| format!("{depth}.rcp")));
    let link = |pair: &[String]| format!("#include \"{}\"", pair[1]);
    let files = Vec::from_iter(names.windows(2).map(|pair| (pair[0].as_str(), link(pair))));
    assert_refused(&files, "includes nest more than 32 deep");
}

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

/// What is put in: nothing, a byte, or something that the language gives a meaning.
fn insertion() -> impl Strategy<Value = Vec<u8>> {
    let words = " BEGIN | END |\"|'|\\|/*|(|-|@|\n#if |\n#define |0|99|32767|65535|4294967295|*65536| AUTO |é|Ж|\r";
    prop_oneof![
        Just(Vec::new()),
        any::<u8>().prop_map(|byte| vec![byte]),
        select(Vec::from_iter(words.split('|').map(Vec::from))),
    ]
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(160),
        failure_persistence: None,
        cases: Config::default().cases.max(1000),
        ..Config::default()
    })]

    #[test]
    fn damaged_file_compiles_or_is_explained(
        (sample, source) in select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, insertion()), 1..4),
        strict: bool,
    ) {
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
        let mut bytes = fs::read(cases.join(sample)).unwrap();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        let folder = folder(&[("app.rcp", source.as_bytes()), ("damaged", &bytes), ("damaged.rcp", &bytes)]);
        let mut options = Options::default();
        options.include_folders = vec![cases.join("inc"), cases];
        (options.strict, options.for_palm) = (strict, true);
        match compile(folder.path().join("app.rcp"), &options) {
            Ok(compiled) => {
                let resources = compiled.palm_resources();
                prop_assert!(Database::default().encode(&resources).len() >= 80);
                prop_assert!(compiled.tables(&Arena::default()).forms.len() <= resources.len());
                prop_assert_eq!(compiled.rust().is_some(), strict);
                prop_assert!(!compiled.report().to_string().starts_with("error"));
            }
            Err(report) => prop_assert!(report.to_string().contains("error: ")),
        }
    }
}
