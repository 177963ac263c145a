//! Each source in `tests/cases` must come out as the .json beside it, which records what PilRC
//! makes of it. This looks at the model, because the tables hold only some kinds of object.

use std::fs;
use std::path::Path;

use palmetto_tables::{Bounds, Text};
use serde_json::{Value, json};

use crate::model::{Body, Codes, MenuItem, Model, Object, ObjectKind, Pulldown, Resource, STRING};
use crate::{Options, compile};

macro_rules! cases {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

mod matches_pilrc {
    use super::check;

    cases! {
        alerts app_data autoid autoid_flag bitmap_densities bitmap_families bitmaps controls
        fields_lists fonts legacy menus positions preprocessor strings translation
    }
}

fn check(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let path = folder.join(name);
    let expected: Value =
        serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
    let model = compile(
        path.with_extension("rcp"),
        &options(&expected["flags"], &folder),
    )
    .unwrap()
    .model;
    for section in ["forms", "menus", "alerts", "strings"] {
        assert_eq!(describe(&model, section), expected[section], "{section}");
    }

    let mut records = expected["bytes"].as_object().unwrap().clone();
    for resource in &model.resources {
        let key = format!("{} {}", Text(&resource.kind), resource.id.number);
        let hex = records
            .remove(&key)
            .unwrap_or_else(|| panic!("PilRC makes no {key}"));
        check_record(resource, &unhex(hex.as_str().unwrap()), &key);
    }
    records.retain(|key, _| !key.starts_with("fnav"));
    assert!(
        records.is_empty(),
        "missing: {:?}",
        Vec::from_iter(records.keys())
    );
}

fn options(flags: &Value, folder: &Path) -> Options {
    let mut options = Options::default();
    let flags: Vec<String> = serde_json::from_value(flags.clone()).unwrap();
    for pair in flags.windows(2) {
        match pair[0].as_str() {
            "-I" => options.include_folders.push(folder.join(&pair[1])),
            "-D" => options.defines.push(pair[1].clone()),
            "-L" => options.languages.push(pair[1].clone()),
            "-H" => options.automatic_ids = true,
            _ => {}
        }
    }
    options
}

fn unhex(hex: &str) -> Vec<u8> {
    (0..hex.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
        .collect()
}

/// Compares what the descriptions leave out with PilRC's own bytes.
fn check_record(resource: &Resource, record: &[u8], key: &str) {
    let word = |at: usize| i16::from_be_bytes([record[at], record[at + 1]]);
    let rectangle = |at| Bounds::new(word(at), word(at + 2), word(at + 4), word(at + 6));
    match &resource.body {
        Body::Data(bytes) => assert_eq!(bytes, record, "{key}"),
        Body::Text(codes) => assert_eq!(
            Some(&codes[..]),
            record.split(|&byte| byte == 0).next(),
            "{key}"
        ),
        Body::Menu(pulldowns) => {
            for (index, pulldown) in pulldowns.iter().enumerate() {
                let at = 32 + 34 * index;
                assert_eq!(pulldown.bounds, rectangle(at + 4), "{key}");
                assert_eq!(pulldown.title_bounds, rectangle(at + 16), "{key}");
            }
        }
        _ => {}
    }
}

fn describe(model: &Model, section: &str) -> Value {
    let mut resources = Vec::from_iter(&model.resources);
    resources.sort_by_key(|resource| resource.id.number);
    let described = resources.into_iter().filter_map(|resource| {
        let id = resource.id.number;
        Some(match (section, &resource.body) {
            ("forms", Body::Form(form)) => {
                json!({"id": id, "bounds": edges(form.bounds), "objects": each(&form.objects, object)})
            }
            ("menus", Body::Menu(pulldowns)) => json!({"id": id, "pulldowns": each(pulldowns, pulldown)}),
            ("alerts", Body::Alert(alert)) => json!({
                "id": id,
                "kind": format!("{:?}", alert.kind).to_lowercase(),
                "title": text(&alert.title),
                "message": text(&alert.message),
                "buttons": each(&alert.buttons, text),
            }),
            ("strings", Body::Text(codes)) if resource.kind == STRING => json!({"id": id, "text": text(codes)}),
            _ => return None,
        })
    });
    described.collect()
}

fn each<T>(items: &[T], describe: fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}

fn text(codes: &Codes) -> Value {
    Text(codes).to_string().into()
}

fn edges(bounds: Bounds) -> Value {
    json!([bounds.x, bounds.y, bounds.width, bounds.height])
}

fn object(object: &Object) -> Value {
    let id = object.id.as_ref().map(|id| id.number);
    let corner = [object.bounds.x, object.bounds.y];
    let boxed = |kind: &str| json!({"kind": kind, "id": id, "bounds": edges(object.bounds)});
    let with = |mut described: Value, key: &str, value: Value| {
        described[key] = value;
        described
    };
    match &object.kind {
        ObjectKind::Title => json!({"kind": "title", "text": text(&object.text)}),
        ObjectKind::Label => {
            json!({"kind": "label", "id": id, "bounds": corner, "text": text(&object.text)})
        }
        ObjectKind::Control(control) => {
            let described = boxed(&format!("{:?}", control.style).to_lowercase());
            if control.graphical {
                described
            } else {
                with(described, "text", text(&object.text))
            }
        }
        ObjectKind::List(list) => with(boxed("list"), "items", each(&list.items, text)),
        ObjectKind::PopupList { trigger, list } => {
            json!({"kind": "popuplist", "id": trigger.number, "list": list.number})
        }
        ObjectKind::Bitmap(bitmap) => {
            json!({"kind": "formbitmap", "id": bitmap.as_ref().unwrap().number, "bounds": corner})
        }
        ObjectKind::Gadget { .. } => boxed("gadget"),
        ObjectKind::Field(_) => boxed("field"),
        ObjectKind::Table(_) => boxed("table"),
        ObjectKind::ScrollBar(_) => boxed("scrollbar"),
        ObjectKind::Slider(_) => boxed("slider"),
        ObjectKind::GraffitiIndicator => {
            json!({"kind": "graffitistateindicator", "bounds": corner})
        }
    }
}

fn pulldown(pulldown: &Pulldown) -> Value {
    json!({"title": text(&pulldown.title), "items": each(&pulldown.items, menu_item)})
}

fn menu_item(item: &MenuItem) -> Value {
    let mut described = json!({"id": item.id.number, "text": text(&item.text)});
    if let Some(key) = item.shortcut {
        described["key"] = text(&vec![key]);
    }
    described
}
