//! The app that the previewer runs: it opens a page, prints the page's events and outlines its gadgets.

use embedded_graphics::{
    prelude::*,
    primitives::{Line, PrimitiveStyle, Rectangle},
};
use palmetto_os::{
    App, Canvas, Event, Os, TextStyle, fonts, gray,
    tables::{AlertId, Form, FormId, Kind, KindTag, ObjectId},
};

use super::document::{Document, Subject};

pub(super) struct StandIn<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) subject: Subject<'a>,
    /// A blank form, for a dialog, a menu or an alert to lie on.
    pub(super) backdrop: FormId,
}

impl StandIn<'_> {
    /// An event as an app's source would name it, or `None` if the page did not cause the event.
    fn describe(&self, event: Event, os: &Os) -> Option<String> {
        let name = |id| self.document.name(id);
        let pen = |what, gadget: ObjectId, Point { x, y }| {
            format!("{what}({}, {x}, {y})", name(gadget.0))
        };
        Some(match event {
            Event::Opened | Event::Paused | Event::Resumed => return None,
            Event::Selected(id) => format!("Selected({}){}", name(id.0), self.value(id, os)),
            Event::Changed(id) => format!("Changed({}){}", name(id.0), self.value(id, os)),
            Event::Command(item) => format!("Command({})", name(item.0)),
            Event::Answered(alert, button) => format!("Answered({}, {button})", name(alert.0)),
            Event::PenDown(gadget, point) => pen("PenDown", gadget, point),
            Event::PenMove(gadget, point) => pen("PenMove", gadget, point),
            Event::PenUp(gadget, point) => pen("PenUp", gadget, point),
            other => format!("{other:?}"),
        })
    }

    /// What an app would read from an object, to follow the object's event.
    fn value(&self, id: ObjectId, os: &Os) -> String {
        let Subject::Form(form) = self.subject else {
            return String::new();
        };
        let object = form.objects.iter().find(|object| object.id == id);
        let value = match object.map(|object| object.kind.tag()) {
            Some(KindTag::Checkbox | KindTag::PushButton) => {
                Some(format!(" checked {}", os.is_checked(id)))
            }
            Some(KindTag::List | KindTag::PopupTrigger) => {
                os.chosen_row(id).map(|row| format!(" row {row}"))
            }
            Some(KindTag::Table) => os.chosen(id).map(|cell| format!(" cell {cell:?}")),
            Some(KindTag::Slider | KindTag::ScrollBar) => {
                Some(format!(" value {}", os.slider_value(id)))
            }
            Some(KindTag::Field) => Some(format!(" text {:?}", os.text(id).to_string())),
            _ => None,
        };
        value.unwrap_or_default()
    }
}

impl App for StandIn<'_> {
    fn handle(&mut self, event: Event, os: &mut Os) {
        if let Some(line) = self.describe(event, os) {
            let _ = crate::print(line); // A failure to print must not stop the preview.
        }
        match event {
            Event::Opened => {
                os.open(self.backdrop);
                match self.subject {
                    Subject::Form(form) => open_form(form, os),
                    Subject::Alert(alert) => open_alert(alert.id, os),
                    Subject::Menu(_) => {}
                }
            }
            Event::Answered(alert, _) => open_alert(alert, os),
            _ => {}
        }
    }

    /// A crossed box, with the gadget's id if that fits.
    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, _: &Os) {
        let area = canvas.bounding_box();
        let (first, Some(last)) = (area.top_left, area.bottom_right()) else {
            return;
        };
        let stroke = PrimitiveStyle::with_stroke(gray::LIGHT, 1);
        let rising = Line::new(Point::new(first.x, last.y), Point::new(last.x, first.y));
        canvas.draw(&area.into_styled(stroke));
        canvas.draw(&Line::new(first, last).into_styled(stroke));
        canvas.draw(&rising.into_styled(stroke));

        let name = self.document.name(gadget.0);
        let style = TextStyle::new(&fonts::STANDARD).gray(gray::DARK);
        let width = style.width(&name).unsigned_abs();
        let size = Size::new(width, fonts::STANDARD.height.into());
        if size.width + 2 <= area.size.width && size.height + 2 <= area.size.height {
            let label = Rectangle::with_center(area.center(), size);
            canvas.fill(label, gray::WHITE);
            canvas.text(name, label.top_left, style);
        }
    }
}

/// Tables get their grid, so that their empty cells can be seen.
fn open_form(form: &Form, os: &mut Os) {
    os.open(form.id);
    for object in form.objects {
        if matches!(object.kind, Kind::Table(_)) {
            os.set_grid(object.id, true);
        }
    }
}

/// Opens an alert with its placeholders ^1, ^2 and ^3 left visible.
fn open_alert(alert: AlertId, os: &mut Os) {
    os.alert(alert, &[&"^1", &"^2", &"^3"]);
}
