//! Reads the attractors, the rule and the open pitfalls from a `dump` of Attractor.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use palmetto_games::fractal::Fractal;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

/// Reads a file of dumps, and gives the layout in the last dump that has attractors.
pub(super) fn read(path: &Path) -> Result<Fractal> {
    // Windows PowerShell writes UTF-16, with a byte order mark.
    let text = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(File::open(path)?);
    parse(text)
}

fn parse(text: impl Read) -> Result<Fractal> {
    let (mut last, mut has_state) = (None, false);
    for dump in serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter() {
        let mut dump: Value = match dump {
            Ok(dump) => dump,
            Err(error) if error.is_io() => return Err(error.into()),
            Err(error) => bail!("it is not the JSON that `dump` prints: {error}"),
        };
        has_state |= dump["state"].is_object();
        if dump["state"]["attractors"]
            .as_array()
            .is_some_and(|it| !it.is_empty())
        {
            last = Some(dump["state"].take());
        }
    }
    ensure!(
        has_state,
        r#"it has no `state`; a layout is {{"state": {{"attractors": […]}}}}"#
    );
    build(&last.context("it has no dump of Attractor with an attractor on the field")?)
}

fn build(state: &Value) -> Result<Fractal> {
    let mut fractal = Fractal::new(
        field(state, "fraction")?.unwrap_or(0.5),
        field(state, "no_repeat")?.unwrap_or(false),
        field(state, "turn")?.unwrap_or(0.0),
    )?;

    // A dump with no depths is a flat layout.
    let positions: Vec<[i32; 3]> = match field(state, "positions")? {
        Some(positions) => positions,
        None => {
            let flat: Vec<[i32; 2]> = field(state, "attractors")?.unwrap_or_default();
            flat.into_iter().map(|[x, y]| [x, y, 0]).collect()
        }
    };
    ensure!(!positions.is_empty(), "`positions` is empty");
    let weights = field(state, "weights")?.unwrap_or_else(|| vec![1; positions.len()]);
    ensure!(
        weights.len() == positions.len(),
        "it has {} weights for {} attractors",
        weights.len(),
        positions.len()
    );
    for (number, (at, weight)) in (1..).zip(positions.into_iter().zip(weights)) {
        (fractal.add_attractor(at, weight)).with_context(|| format!("attractor {number}"))?;
    }

    let pitfalls: Vec<Vec<[i32; 3]>> = match field(state, "pitfall_positions")? {
        Some(prisms) => prisms,
        None => {
            let flat: Vec<Vec<[i32; 2]>> = field(state, "pitfalls")?.unwrap_or_default();
            let ends = |[x, y]: [i32; 2]| [[x, y, -1], [x, y, 1]];
            let prism = |corners: Vec<_>| corners.into_iter().flat_map(ends).collect();
            flat.into_iter().map(prism).collect()
        }
    };
    for (number, corners) in (1..).zip(pitfalls) {
        (fractal.add_pitfall(&corners)).with_context(|| format!("pitfall {number}"))?;
        if let Some([x, y, _]) = concave_corner(&corners) {
            bail!("pitfall {number}: it is concave at [{x}, {y}]; make it of several convex ones");
        }
    }
    Ok(fractal)
}

/// A corner that lies within the outline of the others, by more than rounding could have put it.
fn concave_corner(corners: &[[i32; 3]]) -> Option<[i32; 3]> {
    let inset = |[from, to]: [&[i32; 3]; 2], corner: &[i32; 3]| {
        let from_start = |point: &[i32; 3]| [0, 1].map(|axis| f64::from(point[axis] - from[axis]));
        let ([across, down], [x, y]) = (from_start(to), from_start(corner));
        (across * y - down * x) / across.hypot(down)
    };
    let pairs = corners
        .iter()
        .flat_map(|from| corners.iter().map(move |to| [from, to]));
    let edges = Vec::from_iter(pairs.filter(|&pair| {
        pair[0][..2] != pair[1][..2] && corners.iter().all(|corner| inset(pair, corner) >= 0.0)
    }));
    let is_inside = |corner: &&[i32; 3]| edges.iter().all(|&edge| inset(edge, corner) > 1.5);
    corners.iter().find(is_inside).copied()
}

fn field<T: DeserializeOwned>(state: &Value, name: &str) -> Result<Option<T>> {
    Option::deserialize(&state[name]).with_context(|| format!("`{name}` is not as `dump` has it"))
}
