//! Turns a device's description of itself into JSON.

use palmetto_os::{Device, Item};
use serde_json::{Value, json};

pub(super) fn dump(device: &Device, millis: u64, checksum: u32) -> Value {
    // `app` is named here only to give it its place; the device fills it in.
    let mut innermost = json!({"ms": millis, "app": null, "screen": format!("{checksum:08x}")});
    // The lists and records around `innermost`, each with the name that its open child will have.
    let mut outer: Vec<(Value, String)> = Vec::new();
    device.describe(&mut |name, item| match item {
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
