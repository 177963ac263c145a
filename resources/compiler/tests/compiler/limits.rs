//! Sources that ask for too much get one clear refusal.

use crate::for_palm;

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
    let others = [
        ("wide.pbm", "P4 2049 1 ".into()),
        ("blob", "x".repeat(1 << 20)),
        ("none.h", String::new()),
        ("blank.h", " ".repeat(16 << 20)),
    ];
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
        (
            format!("STRING 1 {}\"\"", "\"\"+".repeat(10_000)),
            "more than 10000 strings joined",
        ),
        (
            format!("#define A \"a\"\n{}", "#define A A A\n".repeat(99)),
            "join more than 1000000 strings",
        ),
        ("(".repeat(4_000_001), "more than 4000000 tokens"),
        (
            "#include \"none.h\"\n".repeat(2001),
            "more than 2000 includes",
        ),
        ("#include \"blank.h\"\n".repeat(17), "256 MiB"),
        ("BITMAP 1 \"wide.pbm\"".into(), "more than 2048 pixels"),
        ("DATA \"blob\" 1 \"blob\"\n".repeat(999), "more than 64 MiB"),
    ] {
        let named = others.iter().filter(|(name, _)| source.contains(name));
        let files = Vec::from_iter(
            [("app.rcp", source.clone())]
                .into_iter()
                .chain(named.cloned()),
        );
        assert_refused(&files, words);
    }
}

#[test]
fn long_chain_of_includes_is_refused() {
    let names = Vec::from_iter((0..40).map(|depth| format!("{depth}.rcp")));
    let link = |pair: &[String]| format!("#include \"{}\"", pair[1]);
    let files = Vec::from_iter(names.windows(2).map(|pair| (pair[0].as_str(), link(pair))));
    assert_refused(&files, "includes nest more than 32 deep");
}

#[test]
fn very_long_name_gets_no_suggestion() {
    let name = "A".repeat(65);
    let source = format!("#define {name} 1\nSTRING ({name}B) \"\"");
    let report = for_palm(&[("app.rcp", source)]).unwrap_err().to_string();
    assert!(report.contains("not defined") && !report.contains("did you mean"));
}
