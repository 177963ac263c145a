//! Warns of text that would come out as other letters than its author typed.

use palmetto_tables::Text;

use crate::Options;
use crate::diagnostic::{Diagnostic, Report};
use crate::model::{Body, Codes, Model, ObjectKind, Resource};
use crate::source::{Encoding, Span};

pub(crate) fn run(model: &Model, options: &Options, report: &mut Report) {
    let files = &report.sources.texts;
    let mut warnings = Vec::new();
    for (file, source) in files.iter().enumerate() {
        if let Encoding::Mixed(start) = source.encoding {
            let end = start
                + source.text[start..]
                    .chars()
                    .next()
                    .map_or(0, char::len_utf8);
            let message = "this byte is not UTF-8, so the whole file is read as Palm Latin";
            let warning = Diagnostic::warning(Span { file, start, end }, message);
            warnings.push(
                warning.help("an `é` in UTF-8 becomes `Ã©`; remove the byte, or type it again"),
            );
        }
    }
    // A Palm may have fonts for another script, but Palmetto has only Palm Latin.
    if !options.for_palm && files.iter().any(|file| file.encoding == Encoding::Codes) {
        let foreign = model.resources.iter().find_map(|resource| {
            let text = texts(resource).into_iter().find(|text| is_foreign(text))?;
            let start = Text(&text[..text.len().min(20)]);
            let message =
                format!("{resource} seems not to be in Latin letters, and shows as `{start}`");
            Some(Diagnostic::warning(resource.id.span, message))
        });
        warnings
            .extend(foreign.map(|warning| warning.help("Palmetto's fonts have only Palm Latin")));
    }
    warnings.into_iter().for_each(|warning| report.add(warning));
}

fn texts(resource: &Resource) -> Vec<&Codes> {
    let mut texts = Vec::new();
    match &resource.body {
        Body::Form(form) => {
            for object in &form.objects {
                texts.push(&object.text);
                if let ObjectKind::List(list) = &object.kind {
                    texts.extend(&list.items);
                }
            }
        }
        Body::Menu(pulldowns) => {
            for pulldown in pulldowns {
                texts.push(&pulldown.title);
                texts.extend(pulldown.items.iter().map(|item| &item.text));
            }
        }
        Body::Alert(alert) => texts.extend(
            [&alert.title, &alert.message]
                .into_iter()
                .chain(&alert.buttons),
        ),
        Body::Text(text) => texts.push(text),
        _ => {}
    }
    texts
}

/// Whether text is probably in another script. No language in Latin letters has words that are
/// nearly all accented letters.
fn is_foreign(text: &[u8]) -> bool {
    let plain = text
        .iter()
        .filter(|code| code.is_ascii_alphabetic())
        .count();
    let upper = text.iter().filter(|code| !code.is_ascii()).count();
    let has_accents = text.iter().any(|&code| code >= 0xC0);
    has_accents && upper >= 3 && upper > 3 * plain
}
