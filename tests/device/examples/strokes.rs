//! Measures handwriting on the silkscreen, into a name: `cargo run --release --example strokes FILE`.
//!
//! A line of the file is a capital or a digit, a tab, and its points as `x,y x,y`, within 36 pixels.

use std::{collections::BTreeMap, env, error::Error, fs};

use palmetto_tests::Handheld;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a file of strokes")?;
    let strokes =
        fs::read_to_string(&path).map_err(|cause| format!("cannot read {path}: {cause}"))?;
    let (mut total, mut misses) = (0, BTreeMap::<String, usize>::new());
    for (number, line) in (1..).zip(strokes.lines()) {
        let (wanted, points) = line
            .split_once('\t')
            .ok_or(format!("line {number} has no tab"))?;
        let mut handheld = Handheld::in_app("attractor", 0);
        handheld.run("tap \"Contest\"");
        let is_digit = wanted.bytes().all(|code| code.is_ascii_digit());
        handheld.write_on_silkscreen(if is_digit { "digits" } else { "letters" }, points);
        let dump = handheld.dump();
        let read = dump["keyboard"]["text"].as_str().unwrap_or("\n");
        total += 1;
        if read != wanted {
            *misses.entry(format!("{wanted} as {read:?}")).or_default() += 1;
        }
    }
    for (miss, count) in &misses {
        println!("{count:5} {miss}");
    }
    let right = total - misses.values().sum::<usize>();
    println!(
        "{right} of {total} read: {:.1}%",
        100.0 * right as f64 / total as f64
    );
    Ok(())
}
