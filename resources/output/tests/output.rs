//! Which files an output replaces, and which it refuses.

use std::{fs, path::Path};

use palmetto_output::{Inputs, Kind, Output, write_all};
use tempfile::tempdir;

fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), String> {
    let written = Output::new(path, kind, &Inputs::default()).and_then(|it| it.write(bytes));
    written.map_err(|error| error.to_string())
}

/// A database with one resource of one byte.
fn database() -> Vec<u8> {
    let mut header = [0; 78];
    (header[0], header[33], header[77]) = (b'A', 1, 1);
    [&header[..], b"tSTR\0\x01\0\0\0\x5A\0\0\0"].concat()
}

#[test]
fn each_kind_replaces_only_its_own_kind_or_an_empty_file() {
    let database = database();
    let utf16 = "\u{FEFF}recording 2\r\n".encode_utf16();
    let utf16 = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
    let own: [(Kind, &[u8]); 13] = [
        (Kind::Png, b"\x89PNG\r\n\x1A\n\0"),
        (Kind::Gif, b"GIF89a\0"),
        (Kind::Recording, b"# Mine\n\nrecording 3 # !\nseed 1\n"),
        (Kind::Recording, &utf16),
        (Kind::ContestResult, b"Palmetto contest result 1\nAnna\n"),
        (Kind::Database, &database),
        (Kind::Header, b"/* Written by palmetto-rc. */\n"),
        (
            Kind::Header,
            b"/* pilrc generated file.  Do not edit!*/\r\n",
        ),
        (Kind::Rust, b"// Written by palmetto-rc.\n"),
        (Kind::Listing, b"\tres 'tSTR', 1, \"tSTR0001.bin\"\n"),
        (Kind::MakeRule, b"a.ro: a.rcp a.h\n"),
        (Kind::MakeRule, b"a.ro : \\\n\ta.rcp \\\n\ta.h\n"),
        (Kind::MakeRule, b"a.ro: a.rcp\n\na.h:\n"),
    ];
    let foreign: [&[u8]; 6] = [
        b"#define Mine 1\n",
        b"wait 10\n",
        b"recording studio\n",
        b"import std.stdio : writeln;\n",
        b"PLMT\x02\0",
        &[[0; 33], [1; 33], [1; 33]].concat(),
    ];
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    for (kind, _) in own {
        let samples = own.iter().map(|&(other, old)| (old, other == kind));
        let samples = samples.chain(foreign.map(|old| (old, false)));
        for (old, is_replaced) in samples.chain([(&b""[..], true)]) {
            fs::write(&path, old).unwrap();
            let outcome = write(&path, kind, b"new");
            let case = format!("{kind} over {}", old.escape_ascii());
            assert_eq!(outcome.is_ok(), is_replaced, "{case}");
            let expected = if is_replaced { b"new" } else { old };
            assert_eq!(fs::read(&path).unwrap(), expected, "{case}");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn input_is_refused_by_any_path_even_before_it_exists() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    std::os::unix::fs::symlink("in.gif", path("link")).unwrap();
    for _ in 0..2 {
        let inputs = Inputs::new([path("in.gif")]);
        for name in ["in.gif", "sub/../in.gif", "link"] {
            let refusal = Output::new(path(name), Kind::Gif, &inputs).unwrap_err();
            assert!(refusal.to_string().contains("needs it"), "{refusal}");
        }
        fs::write(path("in.gif"), "GIF89a").unwrap();
    }
}

#[test]
fn file_that_appears_during_the_work_is_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    let output = Output::new(&path, Kind::Gif, &Inputs::default()).unwrap();
    fs::write(&path, "notes").unwrap();
    assert!(output.write(b"GIF89a").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"notes");
}

#[test]
fn outputs_of_two_kinds_cannot_share_a_file() {
    let folder = tempdir().unwrap();
    let output = |kind| Output::new(folder.path().join("out"), kind, &Inputs::default()).unwrap();
    let outputs = [Kind::Header, Kind::Rust].map(output);
    assert!(write_all(outputs.iter().map(|it| (it, &b"new"[..]))).is_err());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn device_is_written_in_place() {
    assert_eq!(write("/dev/null".as_ref(), Kind::Header, b"new"), Ok(()));
    assert!(!Path::new("/dev/null").is_file());
}
