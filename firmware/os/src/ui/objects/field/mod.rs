//! A field: text that is edited at a caret or a selection, on one line or wrapped on several.

mod edit;
mod lines;

use embedded_graphics::geometry::Point;
use palmetto_tables::Kind;

use super::{Behaviour, Inputs, ScrollRange, WidgetEvent};
use crate::{
    Canvas, Edit, Event, Key, gray,
    handwriting::{Reader, Shift},
    ui::{
        Slot, Ui, Widget,
        input::{Capture, Gesture},
        state::editing::Change,
    },
};
use lines::Lines;

pub(super) struct Field;

impl Behaviour for Field {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "field"
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        let Some(lines) = Lines::of(widget) else {
            return;
        };
        let (area, canvas) = (widget.area, &mut canvas.within(widget.area));
        if lines.field.underlined {
            for row in 1..=lines.showing() as i32 {
                for x in (area.left..area.right).step_by(2) {
                    canvas.pixel(
                        Point::new(x, area.top + row * lines.height() - 1),
                        gray::DARK,
                    );
                }
            }
        }
        for (line, codes, corner) in lines.visible() {
            canvas.line(codes, corner, widget.font, widget.ink());
            if widget.state.selected != 0 {
                canvas.invert_area(lines.selected_area(&line, codes, corner));
            }
        }
    }

    fn inputs(&self, widget: &Widget) -> Inputs {
        match widget.kind {
            _ if widget.state.always_has_caret => Inputs::Pen,
            Kind::Field(field) if !field.read_only => Inputs::PenAndKeys,
            _ => Inputs::None,
        }
    }

    fn takes_arrow(&self, widget: &Widget, arrow: Key) -> bool {
        Lines::of(widget).is_some_and(|lines| after_arrow(&lines, arrow).is_some())
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn scroll_range(&self, widget: &Widget) -> Option<ScrollRange> {
        let lines = Lines::of(widget).filter(|lines| lines.field.multiple_lines)?;
        Some(ScrollRange {
            top: widget.state.scroll.into(),
            last_top: lines.last_top(),
            page: lines.showing(),
        })
    }

    fn react(&self, ui: &mut Ui, slot: Slot, event: WidgetEvent) -> Option<Event> {
        let widget = ui.widget(slot)?;
        let (lines, id) = (Lines::of(&widget)?, widget.id);
        let (caret, anchor) = (lines.caret(), lines.anchor());
        let new_caret = match event {
            WidgetEvent::PenDown | WidgetEvent::PenMove => {
                let index = lines.index_at(ui.pen);
                let takes_focus = widget.takes_focus();
                // A tap on the caret itself asks for the on-screen keyboard, as Action does.
                if !has_caret(&widget) || index != caret || anchor != caret {
                    ui.set_capture(Capture::Pen(slot, Gesture::Drag));
                }
                if takes_focus {
                    ui.move_focus(slot);
                }
                return select(
                    ui,
                    slot,
                    if event == WidgetEvent::PenDown {
                        index
                    } else {
                        anchor
                    },
                    index,
                );
            }
            WidgetEvent::PenUp(Gesture::Tap) | WidgetEvent::Key(Key::Action) => {
                return Some(Event::Selected(id));
            }
            WidgetEvent::PenUp(_)
            | WidgetEvent::Released
            | WidgetEvent::Repeat
            | WidgetEvent::Activate
            | WidgetEvent::SetRows(_) => return None,
            WidgetEvent::Key(arrow) => {
                let index = after_arrow(&lines, arrow)?;
                return select(ui, slot, index, index);
            }
            WidgetEvent::Edit(Edit::Extend(arrow)) => {
                let index = beside(&lines, arrow)?;
                return select(ui, slot, anchor, index);
            }
            WidgetEvent::Edit(Edit::MoveTo(boundary)) => {
                let index = lines.index_of(boundary);
                return select(ui, slot, index, index);
            }
            WidgetEvent::Edit(Edit::ExtendTo(boundary)) => {
                let index = lines.index_of(boundary);
                return select(ui, slot, anchor, index);
            }
            WidgetEvent::Edit(Edit::Accept) => {
                return ui.send(widget.window.default_button()?, WidgetEvent::Activate);
            }
            WidgetEvent::Edit(Edit::SelectAll) => {
                let end = widget.text.len();
                return select(ui, slot, 0, end);
            }
            WidgetEvent::SetValue(index) => {
                return select(ui, slot, index.max(0) as usize, index.max(0) as usize);
            }
            WidgetEvent::SetMaximum(length) => {
                ui.update(slot, |state| state.maximum = length);
                return None;
            }
            WidgetEvent::ScrollTo(line) => {
                ui.update(slot, |state| state.scroll = line);
                return show_caret(ui, slot);
            }
            WidgetEvent::Changed => {
                if widget.window.focus == Some(slot) {
                    ui.show_keyboard_button(slot, widget.takes_focus());
                }
                return follow_caret(ui, slot);
            }
            WidgetEvent::Blurred => {
                ui.show_keyboard_button(slot, false);
                ui.update(slot, |state| state.selected = 0);
                ui.set_caret(slot, None);
                ui.change_reader_of(slot, |reader| *reader = Reader::default());
                return None;
            }
            WidgetEvent::Char('\n' | '\r') if !lines.field.multiple_lines => {
                return ui.send(widget.window.default_button()?, WidgetEvent::Activate);
            }
            WidgetEvent::Char(character) => ui.type_in(slot, character)?,
            WidgetEvent::Code(code) => ui.put_in(slot, code)?,
            WidgetEvent::Edit(edit) => ui.obey(slot, edit)?,
        };
        ui.update(slot, |state| {
            (state.value, state.selected) = (new_caret as i16, 0)
        });
        follow_caret(ui, slot);
        ui.editing.unsaved = Some(ui.editing.unsaved.map_or(slot, |other| other.min(slot)));
        Some(Event::Changed(id))
    }
}

fn has_caret(widget: &Widget) -> bool {
    widget.state.always_has_caret || widget.window.focus == Some(widget.slot)
}

/// Moves the caret, which ends a run of typing, and selects from `anchor` to there.
fn select(ui: &mut Ui, slot: Slot, anchor: usize, caret: usize) -> Option<Event> {
    if anchor != caret || caret as i16 != ui.value(slot) {
        ui.editing.run = Change::Single;
    }
    ui.update(slot, |state| {
        (state.value, state.selected) = (caret as i16, anchor as i16 - caret as i16)
    });
    follow_caret(ui, slot)
}

/// Where an arrow takes the caret. With a selection, Left and Right go to its ends.
fn after_arrow(lines: &Lines, arrow: Key) -> Option<usize> {
    match (lines.selection(), arrow) {
        (selection, Key::Left) if !selection.is_empty() => Some(selection.start),
        (selection, Key::Right) if !selection.is_empty() => Some(selection.end),
        _ => beside(lines, arrow),
    }
}

impl Ui<'_> {
    /// Whether a field has more lines than it shows.
    pub(crate) fn can_scroll(&self, field: Slot) -> bool {
        let widget = self.widget(field);
        widget
            .as_ref()
            .and_then(Lines::of)
            .is_some_and(|lines| lines.last_top() > 0)
    }
}

pub(super) fn has_scroll_bar(kind: Kind) -> bool {
    matches!(kind, Kind::Field(field) if field.has_scroll_bar && field.multiple_lines)
}

/// Where an arrow takes the caret, unless it is at that end of the text.
fn beside(lines: &Lines, arrow: Key) -> Option<usize> {
    let (caret, line) = (lines.caret(), lines.caret_line());
    let rows_on = |rows: i32| {
        Some(lines.index_at(lines.caret_area()?.corner() + Point::new(0, rows * lines.height())))
    };
    match arrow {
        Key::Left => caret.checked_sub(1),
        Key::Right if caret < lines.widget.text.len() => Some(caret + 1),
        Key::Up if line > 0 => rows_on(-1),
        Key::Down if line + 1 < lines.all().count() => rows_on(1),
        _ => None,
    }
}

/// Scrolls the field to its caret, and its scroll bar with it.
fn follow_caret(ui: &mut Ui, slot: Slot) -> Option<Event> {
    let widget = ui.widget(slot)?;
    let lines = Lines::of(&widget)?;
    let (caret, top, last_top) = (lines.caret(), lines.top_showing_caret(), lines.last_top());
    let selected = lines.anchor() as i16 - caret as i16;
    let bar = ui
        .sibling(slot, |kind| matches!(kind, Kind::ScrollBar(_)))
        .filter(|_| has_scroll_bar(widget.kind));
    ui.update(slot, |state| {
        (state.value, state.selected, state.scroll) = (caret as i16, selected, top as u16)
    });
    if let Some(bar) = bar
        && let Kind::ScrollBar(range) = ui.widget(bar)?.kind
    {
        let [value, maximum] = [top, last_top].map(|line| range.min.saturating_add(line as i16));
        ui.set_maximum(bar, maximum);
        ui.set_value(bar, value);
    }
    show_caret(ui, slot)
}

fn show_caret(ui: &mut Ui, slot: Slot) -> Option<Event> {
    let widget = ui.widget(slot).filter(has_caret)?;
    let lines = Lines::of(&widget)?;
    let (selection, is_editable) = (
        lines.selection(),
        widget.is_live() && !lines.field.read_only,
    );
    let area = lines
        .caret_area()
        .filter(|_| is_editable && selection.is_empty());
    // A field that is entered without the focus gets its shift from whatever enters it.
    if !widget.state.always_has_caret {
        let shift = match is_editable {
            true => ui.automatic_shift(slot, false),
            false => Shift::Off,
        };
        ui.change_reader_of(slot, |reader| reader.automatic = shift);
    }
    ui.set_caret(slot, area);
    None
}

#[cfg(test)]
mod tests {
    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::graphics::assert_picture;

    #[test]
    fn text_wraps_over_dotted_rules_and_a_tap_places_the_caret() {
        let mut field = palmetto_tables::Field::new();
        (field.underlined, field.multiple_lines) = (true, true);
        let field = object(Kind::Field(&field), "one two", [0, 0, 26, 22]);
        let screen = show(&[field], |ui| {
            assert_eq!(ui.pen_down(Point::new(25, 15)), None)
        });
        #[rustfmt::skip]
        assert_picture(&screen, &[
            "                          ",
            "                          ",
            "                          ",
            "                          ",
            " ##  ###   ##             ",
            "#  # #  # #  #            ",
            "#  # #  # ####            ",
            "#  # #  # #               ",
            " ##  #  #  ###            ",
            "                          ",
            "+ + + + + + + + + + + + + ",
            "               ##         ",
            "               ##         ",
            " #             ##         ",
            " #             ##         ",
            "### #   #  ##  ##         ",
            " #  # # # #  # ##         ",
            " #  # # # #  # ##         ",
            " #  # # # #  # ##         ",
            "  #  # #   ##  ##         ",
            "               ##         ",
            "+ + + + + + + +## + + + + ",
        ]);
    }
}
