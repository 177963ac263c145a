//! Smooth drawing on a picture, with lengths in the units of the layout.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use resvg::{
    tiny_skia::{
        Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
    },
    usvg::{Options, Resolvers, Tree},
};

pub(super) struct Brush<'a> {
    pub(super) pixmap: &'a mut Pixmap,
    /// From units to the pixmap's pixels.
    pub(super) transform: Transform,
}

impl Brush<'_> {
    /// A brush whose origin is at `point`.
    pub(super) fn at(&mut self, point: Point) -> Brush<'_> {
        Brush {
            pixmap: self.pixmap,
            transform: self.transform.pre_translate(point.x as f32, point.y as f32),
        }
    }

    pub(super) fn svg(&mut self, source: &str) {
        let tree = Tree::from_str(source, &Options::default(), &Resolvers::default());
        let tree = tree.expect("our own SVG is well formed");
        resvg::render(&tree, self.transform, &mut self.pixmap.as_mut());
    }

    /// Fills a path. An empty path is `None`.
    pub(super) fn fill(&mut self, path: Option<Path>, paint: &Paint) {
        if let Some(path) = path {
            (self.pixmap).fill_path(&path, paint, FillRule::Winding, self.transform, None);
        }
    }

    pub(super) fn disc(&mut self, (x, y): (f32, f32), radius: f32, paint: &Paint) {
        self.fill(PathBuilder::from_circle(x, y, radius), paint);
    }

    /// Draws along a path with a round tip.
    pub(super) fn stroke(&mut self, path: Option<Path>, width: f32, paint: &Paint) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            (self.pixmap).stroke_path(&path, paint, &stroke, self.transform, None);
        }
    }

    /// Joins points by straight lines.
    pub(super) fn line(&mut self, points: &[(f32, f32)], width: f32, paint: &Paint) {
        let mut path = PathBuilder::new();
        path.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        self.stroke(path.finish(), width, paint);
    }
}

pub(super) fn color(color: Rgb888, opacity: f32) -> Color {
    Color::from_rgba8(color.r(), color.g(), color.b(), (opacity * 255.0) as u8)
}

pub(super) fn paint(tint: Rgb888, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(tint, opacity));
    paint
}
