//! The chaos game that most of the lesson's pages show. Its points are made by the game's own jumps.

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;
use palmetto_os::{Canvas, Template, TextStyle, fonts, gray};

use crate::attractor::{
    field::{
        shapes::{self, Pattern},
        sketch::Sketch,
    },
    geometry::{
        hull,
        screen::ScreenPos,
        space::{FineWorldPos, Turn, WorldPos},
    },
    ids,
    rules::chaos::{Dice, Rule, Target},
};

/// The lesson's attractors: top, right and left.
pub(super) const TRIANGLE: [WorldPos; 3] = [
    WorldPos::new(0, -64, 0),
    WorldPos::new(48, 16, 0),
    WorldPos::new(-48, 16, 0),
];
/// Where the midpoint formula's coordinates start. They count right and up, as at school.
const ORIGIN: WorldPos = TRIANGLE[2];
/// A pitfall's corners, from its centre. It is too large for any hole but the middle one.
const PITFALL: [(i8, i8); 5] = [(-10, -3), (-1, -9), (10, -4), (7, 8), (-6, 8)];

pub(super) struct Walk {
    targets: [Target; 3],
    /// The centre of the pitfall, if there is one.
    pub(super) pitfall: Option<ScreenPos>,
    /// Where the last jump began, if it is to be shown.
    from: Option<FineWorldPos>,
    /// The jumps that the single point has made, or that each point of a crowd makes.
    pub(super) jumps: u32,
    pub(super) hits: u32,
    pub(super) sketch: Sketch,
}

impl Walk {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            targets: TRIANGLE.map(|at| Target { at, weight: 1 }),
            pitfall: None,
            from: None,
            jumps: 0,
            hits: 0,
            sketch: Sketch::new(dice),
        }
    }

    /// Erases the points, and puts the jumping point at `start`.
    pub(super) fn restart(&mut self, start: WorldPos) {
        (self.from, self.jumps, self.hits) = (None, 0, 0);
        self.sketch.restart(start);
    }

    /// Moves an attractor, and starts the points afresh from there. A point that starts on an attractor is on
    /// the fractal from the first.
    pub(super) fn place(&mut self, corner: usize, at: WorldPos) {
        self.targets[corner].at = at;
        self.restart(at);
    }

    /// Makes one jump, and shows its line.
    pub(super) fn step(&mut self) {
        self.from = Some(self.sketch.walker.position);
        self.run(1);
    }

    pub(super) fn run(&mut self, jumps: u32) {
        let pitfall = self.pitfall.map(pitfall_outline);
        for _ in 0..jumps {
            self.sketch
                .trace((&self.targets, Rule::CLASSIC), Turn::NONE, 1, 1);
            let at = self.sketch.walker.position;
            self.hits += u32::from(pitfall.is_some_and(|it| hull::contains(&it, at)));
        }
        self.jumps += jumps;
    }

    /// Plots more points of a crowd. Each starts anywhere in the triangle, and makes [`jumps`](Self::jumps) jumps.
    pub(super) fn scatter(&mut self, points: u32, to_top: bool) {
        let targets = &self.targets[..if to_top { 1 } else { 3 }];
        for _ in 0..points {
            self.sketch.walker.position = random_position(self.sketch.dice.roll());
            self.sketch
                .trace((targets, Rule::CLASSIC), Turn::NONE, self.jumps, 1);
        }
    }

    pub(super) fn corners(&self) -> [ScreenPos; 3] {
        self.targets.map(|target| Turn::NONE.project(target.at))
    }

    /// The pixel of the jumping point.
    pub(super) fn pixel(&self) -> ScreenPos {
        Turn::NONE.project(self.sketch.walker.position.rounded())
    }

    /// Whether the pitfall lies wholly in the middle hole, whose corners are the midpoints of the sides.
    pub(super) fn is_trapped(&self) -> bool {
        let corners = self.corners();
        let hole = hull::of(&[0, 1, 2].map(|side| {
            let [one, other] = [corners[side], corners[(side + 1) % 3]];
            ScreenPos::new(one.x.midpoint(other.x), one.y.midpoint(other.y))
        }));
        let is_in_hole = |corner: ScreenPos| hull::contains(&hole, corner.into());
        let outline = self.pitfall.map(pitfall_outline);
        self.hits == 0 && outline.is_some_and(|it| it.into_iter().all(is_in_hole))
    }

    /// The numbers of the last jump that [`step`](Self::step) has made. For x and then for y, they are the
    /// coordinates of the point before the jump, of the attractor and of the point now.
    pub(super) fn numbers(&self) -> Option<[Decimal; 6]> {
        let places = [
            self.from?,
            self.picked()?.at.into(),
            self.sketch.walker.position,
        ];
        let [from, target, to] = places.map(coordinates);
        Some([from[0], target[0], to[0], from[1], target[1], to[1]])
    }

    /// Draws what goes over the points: the pitfall, the last jump's line, and the attractors. The `held`
    /// attractor is hollow.
    pub(super) fn draw_pieces(&self, held: Option<usize>, canvas: &mut Canvas) {
        if let Some(center) = self.pitfall {
            let (outline, is_trapped) = (pitfall_outline(center), self.is_trapped());
            let (ground, face) = if is_trapped {
                (gray::LIGHT, ids::TRAPPED_BITMAP)
            } else {
                (gray::DARK, ids::FACE_BITMAP)
            };
            shapes::fill(canvas, &outline, ground);
            if is_trapped {
                shapes::hatch(canvas, &outline, gray::BLACK, shapes::BAR_SPACING);
            }
            shapes::outline(canvas, &outline, Pattern::SOLID, gray::BLACK);
            shapes::sprite(canvas, face, center);
        }
        if let Some((from, target)) = self.from.zip(self.picked()) {
            let [from, to] = [from.rounded(), target.at].map(|at| Turn::NONE.project(at));
            shapes::outline(canvas, &[self.pixel(), to], Pattern::DOTTED, gray::DARK);
            shapes::outline(canvas, &[from, self.pixel()], Pattern::SOLID, gray::BLACK);
            canvas.fill(shapes::square(from, 1), gray::BLACK);
        }
        for (corner, &target) in self.targets.iter().enumerate() {
            shapes::attractor(canvas, target, Turn::NONE, held == Some(corner));
        }
    }

    /// Labels the attractors with their coordinates, and draws the axes that those count along.
    pub(super) fn draw_coordinates(&self, canvas: &mut Canvas) {
        let style = TextStyle::new(&fonts::STANDARD);
        let origin = Turn::NONE.project(ORIGIN);
        let ends = [
            ("x", ScreenPos::new(122, origin.y), -12),
            ("y", ScreenPos::new(origin.x, 31), -13),
        ];
        for (name, end, rise) in ends {
            shapes::outline(canvas, &[origin, end], Pattern::SOLID, gray::LIGHT);
            canvas.text(
                name,
                end.point() + Point::new(-2, rise),
                style.gray(gray::DARK),
            );
        }
        for Target { at, .. } in self.targets {
            let [x, y] = coordinates(at.into());
            let (shift, style) = if at == ORIGIN {
                (-5, style.right_aligned())
            } else {
                (4, style)
            };
            let corner = Turn::NONE.project(at).point() + Point::new(shift, -6);
            canvas.text(
                Template::new(ids::strings::COORDINATES, &[&x, &y]),
                corner,
                style,
            );
        }
    }

    fn picked(&self) -> Option<&Target> {
        self.targets
            .get(usize::from(self.sketch.walker.last_target))
    }
}

/// A number of hundredths, shown with no more decimals than it needs.
#[derive(Clone, Copy)]
pub(super) struct Decimal(pub(super) u32);

impl Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (whole, 0) => write!(out, "{whole}"),
            (whole, part) if part % 10 == 0 => write!(out, "{whole}.{}", part / 10),
            (whole, part) => write!(out, "{whole}.{part:02}"),
        }
    }
}

/// The x and y of a position that is neither left of [`ORIGIN`] nor below it.
fn coordinates(FineWorldPos([x, y, _]): FineWorldPos) -> [Decimal; 2] {
    let FineWorldPos([left, bottom, _]) = ORIGIN.into();
    [x - left, bottom - y].map(|way| Decimal((way as u32 * 100) >> FineWorldPos::FRACTION_BITS))
}

fn pitfall_outline(center: ScreenPos) -> [ScreenPos; 5] {
    PITFALL.map(|(x, y)| {
        ScreenPos::new(
            center.x.wrapping_add_signed(x),
            center.y.wrapping_add_signed(y),
        )
    })
}

/// The position inside [`TRIANGLE`] that the random `roll` picks. All positions are equally likely.
fn random_position(roll: u32) -> FineWorldPos {
    // Go a random share of the way, in 1,024ths, along each of the sides that meet at the top. A
    // position beyond the base is reflected back inside.
    let (mut right, mut left) = ((roll >> 22) as i32, (roll >> 12) as i32 & 1023);
    if right + left > 1024 {
        (right, left) = (1024 - right, 1024 - left);
    }
    let [top, corner, _] = TRIANGLE;
    let x = (right - left) * i32::from(corner.x);
    let y = (right + left) * i32::from(corner.y - top.y) + (i32::from(top.y) << 10);
    FineWorldPos([x, y, 0].map(|it| it << (FineWorldPos::FRACTION_BITS - 10)))
}
