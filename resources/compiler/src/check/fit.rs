//! Warns of what the screen would cut off: objects outside their form, and text that is too long.

use std::collections::HashMap;

use palmetto_tables::Bounds;

use crate::assets::metrics::{Fonts, Metrics};
use crate::assets::picture::Picture;
use crate::diagnostic::{Diagnostic, Report};
use crate::model::layout::SCREEN;
use crate::model::{BITMAP, Body, Form, Model, Object, ObjectKind, Resource, Style};
use crate::script::Script;

/// The box of a checkbox, and the gap before its text.
const CHECKBOX_WIDTH: i64 = 15;
/// An alert's frame and margins.
const ALERT_MARGINS: i64 = 8;

pub(crate) fn run(model: &Model, script: Script, report: &mut Report) {
    let mut fitter = Fitter {
        report,
        fonts: Fonts::new(script),
        bitmaps: HashMap::new(),
    };
    for resource in &model.resources {
        match &resource.body {
            Body::Font(number, font) => fitter.fonts.declare(*number, font),
            Body::Picture(family) if resource.kind == BITMAP => {
                fitter.bitmaps.insert(resource.id.number, &family.shown);
            }
            _ => {}
        }
    }
    for resource in &model.resources {
        fitter.resource(resource);
    }
}

struct Fitter<'a> {
    report: &'a mut Report,
    fonts: Fonts,
    bitmaps: HashMap<u16, &'a Picture>,
}

impl Fitter<'_> {
    fn resource(&mut self, resource: &Resource) {
        let screen = i64::from(SCREEN.width);
        let mut check = |what: &str, width: i64, room: i64| {
            if let Some(fault) = too_wide(width, room) {
                let message = format!("{what} of {} {fault}", resource.id);
                self.report
                    .add(Diagnostic::warning(resource.id.span, message));
            }
        };
        match &resource.body {
            Body::Alert(alert) => {
                check(
                    "the title",
                    width(self.fonts.bold(), &alert.title),
                    screen - ALERT_MARGINS,
                );
            }
            Body::Menu(pulldowns) => {
                for pulldown in pulldowns {
                    check("a pulldown", pulldown.bounds.width.into(), screen);
                }
                if let Some(last) = pulldowns.last() {
                    let end = i64::from(last.title_bounds.x) + i64::from(last.title_bounds.width);
                    check("the row of titles", end, screen);
                }
            }
            Body::Form(form) => form
                .objects
                .iter()
                .for_each(|object| self.object(object, form)),
            _ => {}
        }
    }

    fn object(&mut self, object: &Object, form: &Form) {
        let font = self.fonts.or_standard(object.font);
        let outside = self
            .size(object, font)
            .and_then(|size| overhang(object.bounds, size, form.bounds));
        let cut =
            text_and_room(object, form, &self.fonts).and_then(|(text, room)| too_wide(text, room));
        for message in outside
            .into_iter()
            .chain(cut.map(|fault| format!("this text {fault}")))
        {
            self.report.add(Diagnostic::warning(object.span, message));
        }
    }

    /// The size that an object takes on its form, or `None` if the size is unknown or the source
    /// does not decide the object's place.
    fn size(&self, object: &Object, font: &Metrics) -> Option<(i64, i64)> {
        match &object.kind {
            ObjectKind::Title | ObjectKind::PopupList { .. } => None,
            // A list that pops up is moved onto the screen.
            ObjectKind::List(_) if !object.usable => None,
            // A label's width is checked by `text_and_room`, so only its height counts here.
            ObjectKind::Label => {
                let lines = object.text.trim_ascii_end().split(is_line_break).count();
                Some((0, font.height() * lines as i64))
            }
            ObjectKind::Bitmap(id) => {
                let picture = self.bitmaps.get(&id.as_ref()?.number)?;
                Some((picture.width.into(), picture.height.into()))
            }
            _ => Some((object.bounds.width.into(), object.bounds.height.into())),
        }
    }
}

fn overhang(bounds: Bounds, (width, height): (i64, i64), form: Bounds) -> Option<String> {
    let (x, y) = (i64::from(bounds.x), i64::from(bounds.y));
    let edges = [
        ("left", -x),
        ("top", -y),
        ("right", x + width - i64::from(form.width)),
        ("bottom", y + height - i64::from(form.height)),
    ];
    let (edge, excess) = edges.into_iter().find(|edge| edge.1 > 0)?;
    Some(format!(
        "this object is outside its form: it passes the {edge} edge by {excess}"
    ))
}

/// The width of an object's text, and the width that is available for that text.
fn text_and_room(object: &Object, form: &Form, fonts: &Fonts) -> Option<(i64, i64)> {
    let font = fonts.or_standard(object.font);
    let (own, whole) = (i64::from(object.bounds.width), i64::from(form.bounds.width));
    let text = width(font, &object.text);
    match &object.kind {
        ObjectKind::Title => Some((width(fonts.bold(), &object.text), whole)),
        ObjectKind::Label => Some((text, whole - i64::from(object.bounds.x))),
        ObjectKind::List(list) => {
            Some((list.items.iter().map(|item| width(font, item)).max()?, own))
        }
        ObjectKind::Control(control) if !control.graphical && control.bitmap.is_none() => {
            match control.style {
                Style::Checkbox => Some((text, own - CHECKBOX_WIDTH)),
                // A trigger grows to hold its text.
                Style::PopupTrigger | Style::SelectorTrigger => None,
                _ => Some((text, own)),
            }
        }
        _ => None,
    }
}

fn too_wide(width: i64, room: i64) -> Option<String> {
    let room = room.max(0);
    (width > room).then(|| format!("does not fit: it is {width} pixels wide, with room for {room}"))
}

fn is_line_break(code: &u8) -> bool {
    matches!(code, b'\n' | b'\r')
}

/// The width of the widest line, without the gap after its last glyph. Markers such as `^1` count
/// as empty, since their values are not known yet.
fn width(font: &Metrics, text: &[u8]) -> i64 {
    let line = |line: &[u8]| {
        let markers = line
            .windows(2)
            .filter(|pair| matches!(pair, [b'^', b'0'..=b'9']));
        font.width(line.trim_ascii_end())
            - markers.map(|marker| font.width(marker)).sum::<i64>()
            - 1
    };
    text.split(is_line_break).map(line).max().unwrap_or(0)
}
