//! A slider: a thumb that follows the pen along a track.

use palmetto_tables::{self as tables, Bitmap, BitmapId, Kind, Object};

use super::{
    Behaviour, Inputs, WidgetEvent,
    track::{self, Track},
};
use crate::{
    Canvas, Event, Key, gray,
    ui::{Slot, Ui, Widget, Window, state::attributes::State},
};

const THUMB_LENGTH: i32 = 9;

pub(super) struct Slider;

impl Behaviour for Slider {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "slider"
    }

    fn initial_state(&self, object: &Object, _: &Window) -> State {
        match object.kind {
            Kind::Slider(slider) => track::initial_state(object, &slider.range),
            _ => State::new(object, 0),
        }
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        let Some((slider, track)) = parts(widget) else {
            return;
        };
        let canvas = &mut canvas.within(widget.area);
        let thickness = widget.area.width().min(widget.area.height());
        match picture(widget, slider.background) {
            // Each half of the track shows its own end of the picture, so any length keeps both ends.
            Some(background) => {
                let (width, height) = (background.width.into(), background.height.into());
                let (along, half) = (
                    if track.vertical { height } else { width },
                    track.length() / 2,
                );
                for (start, picture_start) in [(0, 0), (half, track.length() - along)] {
                    let corner = track
                        .part(picture_start, along, thickness)
                        .centered(width, height);
                    canvas
                        .within(track.part(start, half + 1, thickness))
                        .bitmap(background, corner);
                }
            }
            None => {
                let groove = track.part(1, track.length() - 2, 2);
                canvas.fill_area(groove, gray::LIGHT);
                canvas.sides(groove, 1, 0, widget.ink());
            }
        }
        let thumb = track.part(
            track.thumb_start(widget.state.value),
            track.thumb_length,
            thickness,
        );
        match picture(widget, slider.thumb) {
            Some(picture) => canvas.bitmap(
                picture,
                thumb.centered(picture.width.into(), picture.height.into()),
            ),
            None => {
                canvas.fill_area(thumb.grown(-1), gray::WHITE);
                canvas.rounded_frame(thumb.grown(-1), widget.ink());
                canvas.fill_area(thumb.grown(-4), widget.ink());
            }
        }
    }

    fn inputs(&self, _: &Widget) -> Inputs {
        Inputs::PenAndKeys
    }

    fn takes_arrow(&self, widget: &Widget, arrow: Key) -> bool {
        parts(widget).is_some_and(|(_, track)| track.direction(arrow) != 0)
    }

    fn react(&self, ui: &mut Ui, slot: Slot, event: WidgetEvent) -> Option<Event> {
        if let WidgetEvent::SetMaximum(maximum) = event {
            ui.update(slot, |state| state.maximum = maximum);
        }
        let widget = ui.widget(slot)?;
        let ((slider, track), id, old) = (parts(&widget)?, widget.id, widget.state.value);
        let (value, outcome) = match event {
            WidgetEvent::PenDown | WidgetEvent::PenMove => (
                track.value_at(ui.pen),
                slider.feedback.then_some(Event::Changed(id)),
            ),
            WidgetEvent::PenUp(_) | WidgetEvent::Key(Key::Action) => {
                return Some(Event::Selected(id));
            }
            WidgetEvent::Key(arrow) => {
                let step = track.direction(arrow) * i32::from(slider.range.page.max(1));
                (
                    track.limit(i32::from(old) + step),
                    Some(Event::Selected(id)),
                )
            }
            WidgetEvent::SetValue(value) => (track.limit(value.into()), None),
            _ => (track.limit(old.into()), None),
        };
        ui.update(slot, |state| state.value = value);
        outcome.filter(|_| value != old)
    }
}

fn picture<'w>(widget: &Widget<'w>, id: Option<BitmapId>) -> Option<&'w Bitmap<'w>> {
    widget.window.resources.bitmap(id?)
}

fn parts(widget: &Widget) -> Option<(tables::Slider, Track)> {
    let Kind::Slider(&slider) = widget.kind else {
        return None;
    };
    let length = |thumb: &Bitmap| {
        if slider.vertical {
            thumb.height
        } else {
            thumb.width
        }
        .into()
    };
    let track = Track {
        area: widget.area,
        vertical: slider.vertical,
        margin: 0,
        thumb_length: picture(widget, slider.thumb).map_or(THUMB_LENGTH, length),
        min: slider.range.min.into(),
        max: widget.state.maximum.into(),
    };
    Some((slider, track))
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
    fn thumb_stands_at_its_value() {
        let slider = tables::Slider::new(ValueRange::new(3, 0, 4, 1));
        let slider = object(Kind::Slider(&slider), "", [0, 0, 33, 12]);
        #[rustfmt::skip]
        assert_picture(&show(&[slider], |_| {}), &[
            "                    #####        ",
            "                   #     #       ",
            "                  #       #      ",
            "                  #       #      ",
            " ##################   #   ###### ",
            "#.................#   #   #.....#",
            "#.................#   #   #.....#",
            " ##################   #   ###### ",
            "                  #       #      ",
            "                  #       #      ",
            "                   #     #       ",
            "                    #####        ",
        ]);
    }
}
