//! `AT (x y width height)`, in which the keyword and the brackets are each optional.

use super::Parser;
use crate::diagnostic::Diagnostic;
use crate::model::layout::{Extent, Placement, Position};
use crate::source::Span;
use crate::syntax::cursor::Parsed;

impl Parser<'_> {
    /// Reads a rectangle, or just its corner for a thing that is not `sized`.
    pub(super) fn placement(&mut self, sized: bool) -> Parsed<Placement> {
        self.cursor.eat("AT");
        let bracketed = self.cursor.eat("(");
        let (x, y) = (self.position()?, self.position()?);
        let (width, height) = if sized {
            (self.extent()?, self.extent()?)
        } else {
            (Extent::Fit(0), Extent::Fit(0))
        };
        if bracketed {
            self.cursor.expect(")")?;
        }
        Ok(Placement {
            x,
            y,
            width,
            height,
        })
    }

    fn position(&mut self) -> Parsed<Position> {
        Ok(if self.cursor.eat("CENTER") {
            if self.cursor.eat("@") {
                Position::CenterAt(self.coordinate()?)
            } else {
                Position::Center
            }
        } else if self.far_edge() {
            Position::EndAt(self.coordinate()?)
        } else {
            Position::At(self.coordinate()?)
        })
    }

    fn extent(&mut self) -> Parsed<Extent> {
        Ok(if self.cursor.eat("AUTO") {
            Extent::Fit(if self.cursor.eat_any(&[">", ">="]) {
                self.coordinate()?
            } else {
                0
            })
        } else {
            // In the place of a size, `RIGHT@n` and `BOTTOM@n` are just n.
            self.far_edge();
            Extent::Exactly(self.coordinate()?)
        })
    }

    /// Reads `RIGHT@` or `BOTTOM@`, if that comes next. Either word serves on either axis.
    fn far_edge(&mut self) -> bool {
        self.cursor.ahead(1).is("@")
            && self.cursor.eat_any(&["RIGHT", "BOTTOM"])
            && self.cursor.eat("@")
    }

    fn coordinate(&mut self) -> Parsed<i64> {
        self.number::<i16>().map(i64::from)
    }
}

pub(super) fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this reaches past 32,767 pixels")
}
