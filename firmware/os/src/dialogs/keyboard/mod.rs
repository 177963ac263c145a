//! The keyboard dialog, which takes a word or edits a field: by its keys, by strokes, or from a real keyboard.

mod chart;
mod pads;
mod pages;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/keyboard.rs"));
}

use core::fmt::Display;

use embedded_graphics::geometry::Point;
use palmetto_tables::{MenuItemId, ObjectId};

use super::{Dialog, Owner};
use crate::{
    Canvas, Edit, Event, Key, Manifest, Os, Template, TextStyle, Word,
    fonts::{BOLD, STANDARD},
    gray,
    handwriting::{BACKSPACE, Ink},
    input::Keys,
    sound,
    ui::{Layout, Refusal, Shift, Slot, WidgetEvent, edit_menu},
};
use pages::Page;

/// It serves its own fields.
static MANIFEST: Manifest = {
    let mut manifest = Manifest::new("", &ids::RESOURCES);
    manifest.serve_field = None;
    manifest
};

/// The word of a user whose every letter was refused. An empty one would mean that they gave none.
const UNREADABLE: &[u8] = b"?";

/// The room that the count of characters needs on the status line.
const COUNT_WIDTH: i32 = 36;

#[derive(Default)]
pub(crate) struct Keyboard {
    /// The app's field that it edits. With none, it takes a word.
    source: Option<(ObjectId, Slot)>,
    page: Page,
    /// What the user has chosen, in place of what the page and the text call for.
    shift: Option<Shift>,
    /// Whether capitals are locked again after a punctuation mark.
    is_lock_waiting: bool,
    /// Whether the last stroke was the first of an X.
    is_crossing: bool,
    /// What the status line tells of.
    refusal: Option<Refusal>,
    has_refused_letter: bool,
    /// The stroke being written, or the last if that was not read.
    ink: Ink,
    /// The page of the chart that shows.
    sheet: u16,
}

impl Keyboard {
    fn field(&self) -> ObjectId {
        self.source.map_or(ids::WORD_FIELD, |_| ids::TEXT_FIELD)
    }
}

struct KeyboardDialog;

impl Dialog for KeyboardDialog {
    fn handle(&self, event: Event, os: &mut Os) -> Option<Event> {
        let field = os.ui.find_in_front(os.keyboard.field())?;
        os.as_dialog(|os| {
            let code = match event {
                Event::Selected(ids::DONE) => return Some(close(field, os)),
                Event::Char(character) => return type_char(character, field, os),
                Event::Selected(ids::DELETE) => Some(BACKSPACE),
                Event::Selected(ids::SPACE) => Some(b' '),
                Event::Selected(ids::RETURN) => Some(b'\n'),
                Event::Selected(key) if pages::KEYS.contains(&key.0) => {
                    os.text(key).0.first().copied()
                }
                Event::PenDown(pad, pen) | Event::PenMove(pad, pen)
                    if pads::PADS.contains(&pad) =>
                {
                    pads::follow(pen, matches!(event, Event::PenDown(..)), os);
                    return None;
                }
                Event::PenUp(pad, _) if pads::PADS.contains(&pad) => pads::read(pad, field, os),
                _ => {
                    operate(event, field, os);
                    None
                }
            };
            match code {
                Some(b'\n') if !os.ui.field_rules(field)?.multiple_lines => {
                    return Some(close(field, os));
                }
                Some(code) => {
                    enter(WidgetEvent::Code(code), field, os);
                    pages::use_up_shift(os);
                }
                None => {}
            }
            update(field, os);
            if matches!(
                event,
                Event::Selected(ids::CHART_BUTTON) | Event::Command(edit_menu::CHART)
            ) {
                chart::open(os);
            }
            None
        })
    }

    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        match gadget {
            ids::STATUS => draw_status(canvas, os),
            pad => pads::draw(pad, canvas, os),
        }
    }
}

/// Handles the controls that enter no character.
fn operate(event: Event, field: Slot, os: &mut Os) {
    let arrow = match event {
        Event::KeyDown(arrow) => arrow,
        Event::Selected(ids::LINE_UP) => Key::Up,
        Event::Selected(ids::LINE_DOWN) => Key::Down,
        Event::Selected(ids::SHIFT_KEY) => return pages::press_shift(field, os),
        Event::Selected(button) => return pages::turn(button, os),
        Event::Command(edit_menu::KEYBOARD) => return pages::turn(ids::FIRST_PAGE, os),
        Event::Command(item) => {
            edit_of(item).and_then(|edit| os.ui.edit(edit));
            return;
        }
        _ => return,
    };
    os.ui.send(field, WidgetEvent::Key(arrow));
}

/// Takes a character from a real keyboard.
fn type_char(character: char, field: Slot, os: &mut Os) -> Option<Event> {
    let is_enter = matches!(character, '\n' | '\r');
    // Space and Enter are that keyboard's Action, so they press a key that its arrows have ringed.
    let ringed = os
        .ui
        .ringed()
        .filter(|&key| Some(key) != os.ui.find_in_front(ids::DONE));
    if let Some(key) = ringed.filter(|_| (is_enter || character == ' ') && !os.replays_format_1) {
        let event = os.ui.click(key)?;
        return KeyboardDialog.handle(event, os);
    }
    if is_enter && is_unreadable(field, os) && !os.replays_format_1 {
        // One who types without looking must get to see why there is nothing to accept.
        os.ui.editing.refusal = Some(Refusal::Foreign);
    } else if is_enter {
        return Some(close(field, os));
    } else {
        if !os.replays_format_1 {
            // One who types has no use for the keys, and wants the arrows for the caret.
            os.ui.show_ring(false);
            os.ui.capture_keys(os.ui.windows().len() - 1, Keys::ARROWS);
        }
        enter(WidgetEvent::Char(character), field, os);
    }
    update(field, os);
    None
}

fn enter(event: WidgetEvent, field: Slot, os: &mut Os) {
    let is_on_offer = os.keyboard.source.is_none()
        && os.ui.has_selection(field)
        && os.ui.text_before(field).is_empty();
    // A player who is still tapping the space bar must not wipe the name on offer.
    if is_on_offer && matches!(event, WidgetEvent::Char(' ') | WidgetEvent::Code(b' ')) {
        return;
    }
    os.ui.send(field, event);
    if os.ui.editing.refusal == Some(Refusal::Foreign) && !os.replays_format_1 {
        os.keyboard.has_refused_letter = true;
        // Whoever is typing is not the one whose name is on offer.
        if is_on_offer {
            os.ui.edit(Edit::Delete);
            os.ui.editing.refusal = Some(Refusal::Foreign);
        }
    }
}

fn is_unreadable(field: Slot, os: &Os) -> bool {
    os.keyboard.source.is_none()
        && os.keyboard.has_refused_letter
        && os.ui.text(field).trim_ascii().is_empty()
}

/// Brings the keys, the shift and the status line up to date.
fn update(field: Slot, os: &mut Os) {
    if os.keyboard.refusal == Some(Refusal::Unread) {
        pads::wipe(os);
    }
    os.keyboard.refusal = os.ui.editing.refusal.take();
    if os.keyboard.refusal.is_some() {
        os.play(sound::REFUSAL);
    }
    os.invalidate_gadget(ids::STATUS);
    pages::show(field, os);
}

fn draw_status(canvas: &mut Canvas, os: &Os) {
    let area = canvas.bounds();
    // A letter that is missing from the middle of a text is easily overlooked, so that is told for good.
    let lasting = os.keyboard.has_refused_letter.then_some(Refusal::Foreign);
    let message = match os.keyboard.refusal.or(lasting) {
        Some(Refusal::Foreign) => ids::strings::FOREIGN,
        Some(Refusal::Full) => ids::strings::FULL,
        Some(Refusal::NotANumber) => ids::strings::NOT_A_NUMBER,
        Some(Refusal::Unread) => ids::strings::UNREAD,
        None => palmetto_tables::Text::EMPTY,
    };
    canvas.line(message.0, area.corner(), &BOLD, gray::BLACK);
    if let Some(field) = field_of(os)
        && let Some(limit) = os
            .ui
            .field_rules(field)
            .map(|rules| u32::from(rules.max_characters))
        && limit > 0
        && BOLD.width(message.0) < area.width() - COUNT_WIDTH
    {
        let length = os.ui.text(field).len() as u32;
        let style = TextStyle::new(&STANDARD).gray(gray::DARK).right_aligned();
        canvas.text(
            Template::new(ids::strings::COUNT, &[&length, &limit]),
            Point::new(area.right, area.top),
            style,
        );
    }
}

/// The keyboard's own field, while it is open.
fn field_of(os: &Os) -> Option<Slot> {
    let window = os
        .ui
        .windows()
        .iter()
        .rfind(|window| is_keyboard(window.layout))?;
    window.find(os.keyboard.field())
}

fn is_keyboard(layout: Layout) -> bool {
    ids::RESOURCES
        .form(ids::KEYBOARD_FORM)
        .is_some_and(|form| layout.is(Layout::Form(form)))
}

fn close(field: Slot, os: &mut Os) -> Event {
    let answer = match os.keyboard.source {
        Some((id, source)) => {
            os.ui.copy_selection(field, source);
            Event::Changed(id)
        }
        None if is_unreadable(field, os) => Event::Entered(Word::from_codes(UNREADABLE)),
        None => Event::Entered(Word::from_codes(os.ui.text(field).trim_ascii())),
    };
    os.close_front();
    os.ui.show_shift(Shift::Off);
    if let Some(field) = os.ui.edited_field() {
        os.ui.send(field, WidgetEvent::Changed);
    }
    os.keyboard.page.remember(os);
    answer
}

/// Opens the dialog, and has `fill` give its field some text.
fn open(
    source: Option<(ObjectId, Slot)>,
    os: &mut Os,
    fill: impl FnOnce(Slot, &mut Os),
) -> Option<()> {
    // There is but one state, and the user is in the middle of something.
    if field_of(os).is_some()
        || !os.open_form(
            &MANIFEST,
            ids::KEYBOARD_FORM,
            Owner::Keyboard(&KeyboardDialog),
        )
    {
        return None;
    }
    os.keyboard = Keyboard {
        source,
        page: Page::remembered(os),
        ..Keyboard::default()
    };
    let field = os.ui.find_in_front(os.keyboard.field())?;
    os.as_dialog(|os| {
        os.ui.set_editor(field);
        fill(field, os);
        if os.replays_format_1 {
            os.ui.remove_menu();
        }
        update(field, os);
    });
    Some(())
}

fn edit_of(item: MenuItemId) -> Option<Edit> {
    Some(match item {
        edit_menu::UNDO => Edit::Undo,
        edit_menu::CUT => Edit::Cut,
        edit_menu::COPY => Edit::Copy,
        edit_menu::PASTE => Edit::Paste,
        edit_menu::SELECT_ALL => Edit::SelectAll,
        _ => return None,
    })
}

/// Opens the keyboard for an app's field that has asked for it, or obeys the Edit menu. An image holds
/// this only if an app has fields.
pub(crate) fn serve_field(event: Event, os: &mut Os) -> Option<Event> {
    match event {
        Event::Command(edit_menu::CHART) => chart::open(os),
        Event::Selected(_) | Event::Command(edit_menu::KEYBOARD) => {
            let source = os.ui.edited_field()?;
            open(Some((os.ui.id(source)?, source)), os, |field, os| {
                os.ui.share_text(source, field)
            });
        }
        Event::Command(item) => return os.ui.edit(edit_of(item)?),
        _ => {}
    }
    None
}

impl Os<'_> {
    /// Opens the keyboard under a short title, with a word on offer that typing replaces. It does
    /// not wait: the answer comes as [`Event::Entered`], without spaces at its ends.
    pub fn ask_word(&mut self, title: &dyn Display, offer: Word) {
        open(None, self, |field, os| {
            os.set_title(title);
            os.ui.set_text(field, offer.codes());
            os.ui.edit(Edit::SelectAll);
        });
    }

    /// Reports `keyboard`.
    #[cfg(feature = "describe")]
    pub(crate) fn describe_keyboard(&self, report: &mut crate::Report) {
        let Some(field) = field_of(self) else {
            return report.null("keyboard");
        };
        report.record("keyboard", |report| {
            report.text("text", palmetto_tables::Text(self.ui.text(field)));
            report.text("page", self.keyboard.page.name());
            for (name, pad) in ["letters", "digits"].into_iter().zip(pads::PADS) {
                let pad = self
                    .ui
                    .find_in_front(pad)
                    .filter(|_| self.has_keyboard() && self.keyboard.page == Page::Write);
                if let Some(area) = pad.and_then(|pad| self.ui.area(pad)) {
                    report.numbers(name, [area.left, area.top, area.width(), area.height()]);
                }
            }
        });
    }
}
