//! Compiles the os's own forms, fonts and handwriting templates, and builds the tables that give
//! the nearest ASCII letter for each Latin letter that Palm Latin lacks.

use std::{env, fs, ops::Range, path::Path};

const SYSTEM: &str = "../../resources/system";

fn main() {
    for name in [
        "system",
        "prefs",
        "fonts",
        "date-picker",
        "keyboard",
        "chart",
        "edit-menu",
    ] {
        palmetto_rc::build(format!("{SYSTEM}/{name}.rcp"));
    }
    pack_strokes();
    list_nearest("latin-extended", '\u{100}'..'\u{2B0}');
    list_nearest("latin-additional", '\u{1E00}'..'\u{1F00}');
}

/// Writes a file for each section of strokes.txt. A template in it is its code, its length and its points.
fn pack_strokes() {
    let path = format!("{SYSTEM}/strokes.txt");
    println!("cargo::rerun-if-changed={path}");
    let source = fs::read_to_string(path).expect("strokes.txt is text");
    for section in source.split("\n[").skip(1) {
        let (name, lines) = section.split_once(']').expect("a heading ends with `]`");
        let mut packed = Vec::new();
        for (symbol, points) in lines.lines().filter_map(|line| line.split_once(' ')) {
            let code = match (symbol, symbol.as_bytes()) {
                (_, &[code]) => code,
                ("space", _) => b' ',
                ("backspace", _) => 0x08,
                ("return", _) => b'\n',
                ("shift", _) => 0x0E,
                ("cross", _) => 0x0F,
                ("command", _) => 0x10,
                _ => panic!("strokes.txt has the unknown symbol {symbol:?}"),
            };
            let point = |point| u8::from_str_radix(point, 16).expect("a point is two hex digits");
            let points: Vec<u8> = points.split_whitespace().map(point).collect();
            packed.extend([code, points.len() as u8]);
            packed.extend(points);
        }
        write(&format!("{name}.strokes"), &packed);
    }
}

/// Writes a byte for each character: its nearest ASCII letter, or 0.
fn list_nearest(name: &str, block: Range<char>) {
    let nearest = |letter| {
        let mut ascii = deunicode::deunicode_char(letter)?.bytes();
        ascii.find(u8::is_ascii_alphabetic)
    };
    let letters: Vec<u8> = block.map(|letter| nearest(letter).unwrap_or(0)).collect();
    write(name, &letters);
}

fn write(name: &str, bytes: &[u8]) {
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), bytes).expect("OUT_DIR can be written");
}
