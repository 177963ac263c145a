//! The Rust constant that each of a source's names becomes.

use std::collections::HashMap;

use heck::ToShoutySnakeCase;

use crate::diagnostic::{Diagnostic, Report};
use crate::model::{BITMAP, Body, CATEGORIES, Id, Model, STRING};

/// The name of the generated table, which no id may take.
pub(crate) const TABLE: &str = "RESOURCES";

/// What a name is the id of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum IdKind {
    Form,
    Object,
    Menu,
    MenuItem,
    Alert,
    String,
    StringTable,
    Categories,
    Bitmap,
    Font,
}

impl IdKind {
    /// Whether an id of this kind silently gets no constant when its name is already taken, so that
    /// a source which never uses the constant still builds.
    fn is_optional(self) -> bool {
        matches!(self, Self::StringTable | Self::Categories)
    }

    /// The name of this kind's id type in `palmetto_tables`, such as `FormId`.
    pub(crate) fn type_name(self) -> String {
        format!("{self:?}Id")
    }
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub name: String,
    pub kind: IdKind,
    pub number: u16,
}

pub(crate) fn constants(model: &Model, report: &mut Report) -> Vec<Constant> {
    let mut constants = Vec::new();
    let mut taken = HashMap::<String, (&Id, IdKind, u16)>::new();
    let mut definitions = definitions(model);
    definitions.sort_by_key(|&(_, kind, _)| kind.is_optional());
    for (id, kind, number) in definitions {
        let Some(symbol) = &id.name else { continue };
        let mut name = symbol.to_shouty_snake_case();
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        if name.is_empty() || name == TABLE {
            let error =
                Diagnostic::error(id.span, format!("{id} cannot be the name of a constant"));
            report.add(error.help(format!(
                "a name needs a letter or digit, and `{TABLE}` is taken"
            )));
        } else if let Some(&(first, first_kind, first_number)) = taken.get(&name) {
            let message = if kind.is_optional() {
                continue;
            } else if first.name != id.name {
                format!("{first} and {id} would both be the constant `{name}`")
            } else if first_kind != kind {
                format!(
                    "{id} cannot have both the types `{}` and `{}`",
                    first_kind.type_name(),
                    kind.type_name()
                )
            } else if first_number != number {
                format!("{id} cannot be both {first_number} and {number}")
            } else {
                continue;
            };
            report.add(
                Diagnostic::error(id.span, message)
                    .related(first.span, "first used here")
                    .help("rename one of them"),
            );
        } else {
            taken.insert(name.clone(), (id, kind, number));
            constants.push(Constant { name, kind, number });
        }
    }
    constants
}

/// Every id that is given to something, with the number by which the tables know that thing.
fn definitions<'a>(model: &'a Model) -> Vec<(&'a Id, IdKind, u16)> {
    let mut found = Vec::new();
    for resource in &model.resources {
        let mut add = |id: &'a Id, kind| found.push((id, kind, id.number));
        match &resource.body {
            Body::Form(form) => {
                add(&resource.id, IdKind::Form);
                let ids = form.objects.iter().filter_map(|object| object.id.as_ref());
                ids.for_each(|id| add(id, IdKind::Object));
            }
            Body::Menu(pulldowns) => {
                add(&resource.id, IdKind::Menu);
                let items = pulldowns.iter().flat_map(|pulldown| &pulldown.items);
                items.for_each(|item| add(&item.id, IdKind::MenuItem));
            }
            Body::Alert(_) => add(&resource.id, IdKind::Alert),
            Body::Text(_) if resource.kind == STRING => add(&resource.id, IdKind::String),
            Body::Texts(_) if resource.kind == CATEGORIES => add(&resource.id, IdKind::Categories),
            Body::Texts(_) => add(&resource.id, IdKind::StringTable),
            Body::Picture(_) if resource.kind == BITMAP => add(&resource.id, IdKind::Bitmap),
            Body::Font(number, _) => found.push((&resource.id, IdKind::Font, u16::from(*number))),
            _ => {}
        }
    }
    found
}
