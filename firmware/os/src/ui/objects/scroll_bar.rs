//! A scroll bar: two arrows, and between them a track with a draggable thumb, which Palm OS calls
//! the car. The bar hides while there is nothing to scroll.

use palmetto_tables::{Kind, Object};

use super::{
    Behaviour, Inputs, ScrollRange, WidgetEvent, field, rows,
    track::{self, Track},
};
use crate::{
    Canvas, Event, Key, gray,
    ui::{
        Slot, Ui, Widget, Window,
        input::{Capture, Gesture, REPEAT_DELAY},
        state::attributes::State,
    },
};

const ARROW_LENGTH: i32 = 6;
const MIN_CAR_LENGTH: i32 = 6;

pub(super) struct ScrollBar;

impl Behaviour for ScrollBar {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "scrollbar"
    }

    fn initial_state(&self, object: &Object, _: &Window) -> State {
        match object.kind {
            Kind::ScrollBar(range) => track::initial_state(object, range),
            _ => State::new(object, 0),
        }
    }

    fn lay_out(&self, widget: &mut Widget, _: &Object) {
        if let Kind::ScrollBar(range) = widget.kind {
            widget.visible &= widget.state.maximum > range.min;
        }
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        let Some((_, track)) = parts(widget) else {
            return;
        };
        let canvas = &mut canvas.within(widget.area);
        for row in 0..4 {
            for start in [row, track.length() - 1 - row] {
                canvas.fill_area(track.part(start, 1, 2 * row + 1), widget.ink());
            }
        }
        canvas.fill_area(
            track.part(ARROW_LENGTH, track.length() - 2 * ARROW_LENGTH, 3),
            gray::LIGHT,
        );
        let car = track.part(track.thumb_start(widget.state.value), track.thumb_length, 3);
        canvas.fill_area(car, widget.ink());
    }

    fn inputs(&self, _: &Widget) -> Inputs {
        Inputs::PenAndKeys
    }

    /// The bar takes an arrow only if it can move that way, so at either end the arrow moves the
    /// focus.
    fn takes_arrow(&self, widget: &Widget, arrow: Key) -> bool {
        let value = widget.state.value;
        parts(widget).is_some_and(|(_, track)| {
            track.limit(i32::from(value) + track.direction(arrow)) != value
        })
    }

    fn scroll_range(&self, widget: &Widget) -> Option<ScrollRange> {
        let (page, track) = parts(widget).filter(|(_, track)| track.vertical)?;
        Some(ScrollRange {
            top: (i32::from(widget.state.value) - track.min).max(0) as usize,
            last_top: (track.max - track.min).max(0) as usize,
            page: page as usize,
        })
    }

    fn react(&self, ui: &mut Ui, slot: Slot, event: WidgetEvent) -> Option<Event> {
        if let WidgetEvent::SetMaximum(maximum) = event {
            ui.update(slot, |state| state.maximum = maximum);
        }
        let widget = ui.widget(slot)?;
        let ((page, track), id, old) = (parts(&widget)?, widget.id, i32::from(widget.state.value));
        let (pen, car) = (track.along(ui.pen), track.thumb_start(widget.state.value));
        let step = match pen {
            _ if pen < ARROW_LENGTH => -1,
            _ if pen >= track.length() - ARROW_LENGTH => 1,
            _ if pen < car => -page,
            _ if pen >= car + track.thumb_length => page,
            _ => 0,
        };
        // A stroke that began on the car drags it. A stroke that began anywhere else repeats its
        // step while the pen is held.
        let dragging = ui.capture == Capture::Pen(slot, Gesture::Drag);
        let value = track.limit(match event {
            WidgetEvent::PenDown if step != 0 => {
                ui.set_capture(Capture::Pen(slot, Gesture::Hold));
                ui.repeat = Some(REPEAT_DELAY);
                old + step
            }
            WidgetEvent::PenDown => {
                ui.set_capture(Capture::Pen(slot, Gesture::Drag));
                old
            }
            WidgetEvent::Repeat if track.area.grown(4).contains(ui.pen) => old + step,
            WidgetEvent::PenMove if dragging => track.value_at(ui.pen).into(),
            WidgetEvent::Key(arrow) => old + track.direction(arrow),
            WidgetEvent::SetValue(value) => value.into(),
            WidgetEvent::ScrollTo(first) => track.min + i32::from(first),
            _ => old,
        });
        ui.update(slot, |state| state.value = value);
        if i32::from(value) == old
            || matches!(
                event,
                WidgetEvent::SetValue(_) | WidgetEvent::SetMaximum(_) | WidgetEvent::Changed
            )
        {
            return None;
        }
        let first = (i32::from(value) - track.min) as u16;
        let scrolled =
            rows::scrolled_by(ui, slot).or_else(|| ui.sibling(slot, field::has_scroll_bar));
        if let Some(scrolled) = scrolled {
            ui.send(scrolled, WidgetEvent::ScrollTo(first));
        }
        Some(Event::Changed(id))
    }
}

/// The scroll bar's page size and its track.
fn parts(widget: &Widget) -> Option<(i32, Track)> {
    let Kind::ScrollBar(range) = widget.kind else {
        return None;
    };
    let (area, page) = (widget.area, i32::from(range.page.max(1)));
    let (min, max) = (i32::from(range.min), i32::from(widget.state.maximum));
    let room = area.width().max(area.height()) - 2 * ARROW_LENGTH;
    let thumb_length = (room * page / (max - min + page).max(1))
        .max(MIN_CAR_LENGTH)
        .min(room);
    let vertical = area.height() > area.width();
    Some((
        page,
        Track {
            area,
            vertical,
            margin: ARROW_LENGTH,
            thumb_length,
            min,
            max,
        },
    ))
}

#[cfg(test)]
mod tests {
    use palmetto_tables::ValueRange;

    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::graphics::assert_picture;

    #[test]
    fn car_shows_the_page_and_a_bar_with_nothing_to_scroll_hides() {
        let (some, none) = (ValueRange::new(1, 0, 4, 2), ValueRange::new(0, 0, 0, 2));
        let bars = [(&some, 0), (&none, 7)]
            .map(|(range, y)| object(Kind::ScrollBar(range), "", [0, y, 36, 7]));
        #[rustfmt::skip]
        assert_picture(&show(&bars, |_| {}), &[
            "   #                            #   ",
            "  ##                            ##  ",
            " ###  ....########............  ### ",
            "####  ....########............  ####",
            " ###  ....########............  ### ",
            "  ##                            ##  ",
            "   #                            #   ",
            "                                    ",
            "                                    ",
            "                                    ",
            "                                    ",
        ]);
    }
}
