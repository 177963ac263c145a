//! Turns a description from the core into JSON.

use palmetto_os::{Device, Item};
use serde_json::{Value, json};

/// Calls `describe` with a visitor, and adds each item that the visitor gets to the JSON object `fields`.
pub(crate) fn collect(fields: Value, describe: impl FnOnce(&mut dyn FnMut(&str, Item))) -> Value {
    let mut innermost = fields;
    // The lists and records around `innermost`, each with the name that its open child will have.
    let mut outer: Vec<(Value, String)> = Vec::new();
    describe(&mut |name, item| match item {
        Item::List | Item::Record => {
            let empty = match item {
                Item::List => json!([]),
                _ => json!({}),
            };
            outer.push((std::mem::replace(&mut innermost, empty), name.to_owned()));
        }
        Item::End => {
            if let Some((parent, name)) = outer.pop() {
                let child = std::mem::replace(&mut innermost, parent);
                add(&mut innermost, &name, child);
            }
        }
        _ => add(&mut innermost, name, scalar(item)),
    });
    innermost
}

fn add(container: &mut Value, name: &str, value: Value) {
    match container {
        Value::Array(items) => items.push(value),
        record => record[name] = value,
    }
}

fn scalar(item: Item) -> Value {
    match item {
        Item::Flag(flag) => flag.into(),
        Item::Number {
            value,
            fraction_bits: 0,
        } => value.into(),
        Item::Number {
            value,
            fraction_bits,
        } => (value as f64 / 2f64.powi(fraction_bits.into())).into(),
        Item::Text(text) => text.to_string().into(),
        _ => Value::Null,
    }
}

/// The items of a JSON array. Any other value has none.
pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The first text of this name in the device's description.
pub(crate) fn described_text(device: &Device, wanted: &str) -> String {
    let mut found = String::new();
    device.describe(&mut |name, item| {
        if let (true, Item::Text(text)) = (name == wanted && found.is_empty(), item) {
            found = text.to_string();
        }
    });
    found
}
