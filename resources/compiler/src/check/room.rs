//! Refuses a form that declares more than the os can hold. Palm OS has no such limits, so this check
//! is only for an app's build.

use palmetto_tables as tables;

use crate::diagnostic::{Diagnostic, Report};
use crate::model::{Body, Form, Id, Model, ObjectKind};

pub(crate) fn run(model: &Model, report: &mut Report) {
    for resource in &model.resources {
        if let Body::Form(form) = &resource.body {
            count_objects(&resource.id, form, report);
            count_characters(&resource.id, form, report);
        }
    }
}

fn count_objects(id: &Id, form: &Form, report: &mut Report) {
    let objects =
        (form.objects.iter()).filter(|object| !matches!(object.kind, ObjectKind::PopupList { .. }));
    let help_button = usize::from(form.modal && form.help.is_some());
    let (count, most) = (objects.count() + help_button, tables::Form::MAX_OBJECTS);
    if count > most {
        let message = format!("form {id} has {count} objects, and the os holds {most}");
        report.add(Diagnostic::error(id.span, message).help("a `TABLE` or a `GADGET` counts once"));
    }
}

fn count_characters(id: &Id, form: &Form, report: &mut Report) {
    let mut total = 0;
    for object in &form.objects {
        let ObjectKind::Field(field) = &object.kind else {
            continue;
        };
        let (length, most) = (field.max_characters.into(), tables::Field::MAX_CHARACTERS);
        if length > most {
            let message = format!("this field has `MAXCHARS {length}`, and a field holds {most}");
            let help = format!("write `MAXCHARS {most}`");
            report.add(Diagnostic::error(object.span, message).help(help));
        }
        total += match length {
            0 if !field.read_only => most,
            _ => most.min(length),
        };
    }
    let most = tables::Form::MAX_FIELD_CHARACTERS;
    if total > most {
        let message =
            format!("the `MAXCHARS` of form {id} add up to {total}, and a form holds {most}");
        let help = format!(
            "lower them, or move some fields to another form. A field with no `MAXCHARS` holds {}",
            tables::Field::MAX_CHARACTERS
        );
        report.add(Diagnostic::error(id.span, message).help(help));
    }
}
