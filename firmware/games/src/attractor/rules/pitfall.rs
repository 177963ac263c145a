//! A pitfall: a pentagon, extruded along z into a prism. A flat game shows only the pentagon.

use embedded_graphics::geometry::Point;
use heapless::Vec;
use oorandom::Rand32;
use serde::{Deserialize, Serialize};

use super::{Change, Footing, Notify, tuning::*};
use crate::attractor::geometry::{
    hull::{self, Polygon},
    screen::{BOTTOM_RIGHT, ScreenPos, TOP_LEFT},
    space::{CENTER, FLOOR, FineWorldPos, Turn, WorldPos},
};

const CORNERS: usize = 5;
/// The prism's sides and its two ends.
pub(super) const FACES: usize = CORNERS + 2;
/// The largest radius in a game that an earlier release kept.
const MAX_RADIUS: u8 = 40;
/// In 3D, pitfalls keep within this of the origin in x and z: the widest box that can be turned.
const HALF_BOX: i32 = 53;

#[derive(Serialize, Deserialize)]
pub(crate) struct Pitfall {
    /// Identifies the pitfall while a stroke drags it, since its index can change.
    pub(crate) serial: u8,
    pub(crate) center: WorldPos,
    /// The pentagon's radius, which is also half the prism's length.
    pub(crate) radius: u8,
    /// The pentagon's corners, as if it were centred on [`CENTER`].
    pub(crate) shape: Vec<ScreenPos, CORNERS>,
    /// Beats until the pitfall opens. Until then it is only a warning.
    pub(crate) warning: u16,
    /// Beats for which the pitfall stays open.
    pub(crate) life: u16,
    /// Where the pitfall stands in the fractal. It follows from the attractors, so it is not kept.
    #[serde(skip)]
    pub(crate) footing: Footing,
}

/// The least and the greatest x, y and z at which something of this radius is wholly on the field.
fn bounds(radius: u8, is_3d: bool) -> [(i32, i32); 3] {
    let radius = i32::from(radius);
    let (first, last) = (
        TOP_LEFT.point() - CENTER.point(),
        BOTTOM_RIGHT.point() - CENTER.point(),
    );
    let (across, floor) = (
        (radius - HALF_BOX, HALF_BOX - radius),
        i32::from(FLOOR - CENTER.y),
    );
    if is_3d {
        [across, (first.y + radius, floor - radius), across]
    } else {
        [
            (first.x + radius, last.x - radius),
            (first.y + radius, last.y - radius),
            (0, 0),
        ]
    }
}

/// A random place at which something of this radius is wholly on the field.
pub(super) fn random_position(radius: u8, is_3d: bool, random: &mut Rand32) -> WorldPos {
    random_within(bounds(radius, is_3d), random)
}

/// A random place near [`BAIT`].
pub(super) fn bait_position(is_3d: bool, random: &mut Rand32) -> WorldPos {
    let near = |at: i8, scatter: i32| (i32::from(at) - scatter, i32::from(at) + scatter);
    let bounds = [
        near(BAIT.x, BAIT_SCATTER),
        near(BAIT.y, BAIT_SCATTER),
        near(BAIT.z, if is_3d { BAIT_SCATTER } else { 0 }),
    ];
    random_within(bounds, random)
}

fn random_within(bounds: [(i32, i32); 3], random: &mut Rand32) -> WorldPos {
    let pick = |(low, high)| (low + random.rand_range(0..(high - low) as u32 + 1) as i32) as i8;
    let [x, y, z] = bounds.map(pick);
    WorldPos::new(x, y, z)
}

impl Pitfall {
    pub(crate) fn new(serial: u8, center: WorldPos, radius: u8, random: &mut Rand32) -> Self {
        let (mut corners, mut angle) = ([CENTER; CORNERS], random.rand_u32() as u8);
        for corner in &mut corners {
            angle = angle.wrapping_add(51);
            let turn = Turn::new(angle.wrapping_add(random.rand_range(0..16) as u8));
            let way = Point::new(turn.rotate(radius.into(), 0), turn.rotate(0, radius.into()));
            *corner = ScreenPos::nearest(CENTER.point() + way);
        }
        Self {
            serial,
            center,
            radius,
            shape: hull::of(&corners).iter().copied().take(CORNERS).collect(),
            warning: PITFALL_WARNING as u16,
            life: random.rand_range(PITFALL_LIFE) as u16,
            footing: Footing::Clear,
        }
    }

    pub(super) fn is_possible(&self, is_3d: bool) -> bool {
        let (WorldPos { x, y, z }, reach) = (self.center, i32::from(self.radius) + 2);
        let mut axes = [x, y, z].into_iter().zip(bounds(self.radius, is_3d));
        (1..=MAX_RADIUS).contains(&self.radius)
            && axes.all(|(at, (low, high))| (low..=high).contains(&at.into()))
            && self
                .shape
                .iter()
                .all(|it| it.distance_squared(CENTER) <= reach * reach)
            && self.life > 0
    }

    /// Whether the warning is over, so that a point inside the pitfall is a hit.
    pub(crate) fn is_open(&self) -> bool {
        self.warning == 0
    }

    pub(crate) fn is_trapped(&self) -> bool {
        self.footing == Footing::Trapped
    }

    /// Whether the pitfall pays in this beat.
    pub(super) fn is_paying(&self) -> bool {
        self.is_open() && self.is_trapped() && u32::from(self.life).is_multiple_of(PAY_INTERVAL)
    }

    /// How far `place` would lie beyond each face of the prism at `center`, in a unit of that face's own. All
    /// are negative inside the prism.
    pub(super) fn distances(&self, center: WorldPos, place: WorldPos) -> [i32; FACES] {
        let way = |from: i8, to: i8| i32::from(to) - i32::from(from);
        let at = CENTER.point() + Point::new(way(center.x, place.x), way(center.y, place.y));
        let (depth, radius) = (way(center.z, place.z), i32::from(self.radius));
        let mut distances = [depth - radius; FACES];
        distances[FACES - 1] = -depth - radius;
        for (distance, (from, to)) in distances.iter_mut().zip(hull::sides(&self.shape)) {
            let (side, offset) = (to.point() - from.point(), at - from.point());
            *distance = side.y * offset.x - side.x * offset.y;
        }
        distances
    }

    /// Whether `point` is inside the pitfall, open or not.
    pub(crate) fn contains(&self, FineWorldPos([x, y, z]): FineWorldPos) -> bool {
        let FineWorldPos(center) = self.center.into();
        let within = FineWorldPos([x - center[0], y - center[1], 0]);
        (z - center[2]).abs() < i32::from(self.radius) << FineWorldPos::FRACTION_BITS
            && hull::contains(&self.shape, within)
    }

    /// The corners that the prism would have at `center`: those of its far end, then its near end.
    pub(crate) fn corners(&self, center: WorldPos) -> impl Iterator<Item = WorldPos> {
        let ends = [center.z - self.radius as i8, center.z + self.radius as i8];
        ends.into_iter().flat_map(move |z| {
            self.shape.iter().map(move |corner| {
                let Point { x, y } = corner.point() - CENTER.point();
                WorldPos::new(center.x + x as i8, center.y + y as i8, z)
            })
        })
    }

    /// The outline that the pitfall would have on the screen at `center`.
    pub(crate) fn outline(&self, center: WorldPos, turn: Turn) -> Polygon {
        let pixels: Polygon = self.corners(center).map(|at| turn.project(at)).collect();
        hull::of(&pixels)
    }

    /// Where the pitfall's centre would be after a drag of `way` across the screen, at the same depth.
    pub(crate) fn dragged(&self, way: Point, turn: Turn, is_3d: bool) -> WorldPos {
        let bounds = bounds(self.radius, is_3d);
        let shift = |axis: usize, from: i8, by: i32| {
            (i32::from(from) + by).clamp(bounds[axis].0, bounds[axis].1) as i8
        };
        let WorldPos { x, y, z } = self.center;
        WorldPos::new(
            shift(0, x, turn.rotate(way.x, 0)),
            shift(1, y, way.y),
            shift(2, z, turn.rotate(0, way.x)),
        )
    }

    /// Ages the pitfall by a beat, and returns whether it is still there.
    pub(super) fn beat(&mut self, notify: Notify) -> bool {
        let left = if self.is_open() {
            &mut self.life
        } else {
            &mut self.warning
        };
        *left -= 1;
        if *left == 0 {
            notify(Change::Pitfall(self));
        }
        self.life > 0
    }
}
