//! A picture on a form.

use palmetto_tables::{BitmapId, Kind, Object};

use super::Behaviour;
use crate::{Canvas, ui::Widget};

pub(super) struct FormBitmap;

impl Behaviour for FormBitmap {
    #[cfg(any(test, feature = "describe"))]
    fn keyword(&self) -> &'static str {
        "formbitmap"
    }

    fn picture(&self, object: &Object, _: bool) -> Option<BitmapId> {
        match object.kind {
            Kind::Bitmap(id) => Some(id),
            _ => None,
        }
    }

    fn lay_out(&self, widget: &mut Widget, _: &Object) {
        let (width, height) = widget.picture.map_or((0, 0), |it| (it.width, it.height));
        widget.area = widget.area.resized(width.into(), height.into());
    }

    fn draw(&self, widget: &Widget, canvas: &mut Canvas) {
        if let Some(picture) = widget.picture {
            canvas.bitmap(picture, widget.area.corner());
        }
    }
}

#[cfg(test)]
mod tests {
    use palmetto_tables::{Bitmap, BitmapId};

    use super::{
        super::sample::{object, show},
        *,
    };
    use crate::{graphics::assert_picture, ui::Slot};

    #[test]
    fn picture_stands_at_the_corner_whatever_the_bounds() {
        static STEPS: Bitmap = Bitmap::new(3, 2, &[0b00_11, 0b10_10, 0b01_00]);
        let picture = object(Kind::Bitmap(BitmapId(1)), "", [1, 1, 0, 0]);
        #[rustfmt::skip]
        assert_picture(&show(&[picture], |ui| ui.set_picture(Slot(0), &STEPS)), &[
            "     ",
            " #+  ",
            "  +. ",
            "     ",
        ]);
    }
}
