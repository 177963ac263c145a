//! The volume of a convex hull, found by adding its corners one at a time.

use heapless::Vec;

use super::{hull::MAX_CORNERS, space::WorldPos};

/// A hull of `n` corners has at most `2n - 4` faces, and they have three edges each.
const MAX_FACES: usize = 2 * MAX_CORNERS - 4;
const MAX_EDGES: usize = 3 * MAX_FACES;

type Face = [WorldPos; 3];

/// Six times the volume of the pyramid with base `face` and tip `apex`. It is positive if `apex` is in
/// front of the face.
fn pyramid([corner, second, third]: &Face, apex: WorldPos) -> i32 {
    let from_corner = |to: WorldPos| {
        let way = |from: i8, to: i8| i32::from(to) - i32::from(from);
        [
            way(corner.x, to.x),
            way(corner.y, to.y),
            way(corner.z, to.z),
        ]
    };
    let (a, b, c) = (from_corner(*second), from_corner(*third), from_corner(apex));
    (a[1] * b[2] - a[2] * b[1]) * c[0]
        + (a[2] * b[0] - a[0] * b[2]) * c[1]
        + (a[0] * b[1] - a[1] * b[0]) * c[2]
}

/// Six times the volume of the hull of `corners`, which is always a whole number.
pub(crate) fn sixfold(corners: impl Iterator<Item = WorldPos> + Clone) -> u32 {
    /// These four points are not in one plane. So a triangle has an area exactly when its pyramid to at
    /// least one of them has a volume.
    const PROBES: [WorldPos; 4] = [
        WorldPos::ORIGIN,
        WorldPos::new(1, 0, 0),
        WorldPos::new(0, 1, 0),
        WorldPos::new(0, 0, 1),
    ];

    let (mut faces, mut volume) = (Vec::<Face, MAX_FACES>::new(), 0);
    let mut first: Option<(WorldPos, WorldPos)> = None;
    // While the hull is still a flat triangle, a corner in its plane is passed over. The second pass
    // adds those corners.
    for _ in 0..2 {
        for at in corners.clone() {
            let (one, two) = first.get_or_insert((at, at));
            if one == two {
                *two = at;
            } else if !faces.is_empty() {
                volume += add_corner(at, &mut faces);
            } else if PROBES.iter().any(|&it| pyramid(&[*one, *two, at], it) != 0) {
                // The hull starts as the front and back of one triangle. `MAX_FACES` leaves room for
                // every push.
                let _ = faces.push([*one, *two, at]);
                let _ = faces.push([*two, *one, at]);
            }
        }
    }
    volume
}

/// Adds `apex` to the hull: the faces that it sees are replaced by a cone from their rim to `apex`.
/// Returns six times the volume gained.
fn add_corner(apex: WorldPos, faces: &mut Vec<Face, MAX_FACES>) -> u32 {
    let (mut rim, mut gained) = (Vec::<[WorldPos; 2], MAX_EDGES>::new(), 0);
    for index in (0..faces.len()).rev() {
        let volume = pyramid(&faces[index], apex);
        if volume > 0 {
            gained += volume as u32;
            let face = faces.swap_remove(index);
            let mut from = face[2];
            for to in face {
                // An edge between two of these faces comes once each way, and is no part of the rim.
                match rim.iter().position(|edge| edge[0] == to && edge[1] == from) {
                    Some(inner) => _ = rim.swap_remove(inner),
                    None => _ = rim.push([from, to]),
                }
                from = to;
            }
        }
    }
    for &[from, to] in &rim {
        let _ = faces.push([from, to, apex]);
    }
    gained
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;

    use super::*;

    fn volume(places: &[[i8; 3]]) -> u32 {
        sixfold(places.iter().map(|&[x, y, z]| WorldPos::new(x, y, z)))
    }

    #[test]
    fn what_is_flat_has_no_volume_and_a_pyramid_has_a_third_of_its_box() {
        let base = [
            [0, 0, 0],
            [0, 0, 0],
            [5, 0, 0],
            [10, 0, 0],
            [0, 20, 0],
            [10, 20, 0],
        ];
        assert!((0..=6).all(|count| volume(&base[..count]) == 0));
        assert_eq!(volume(&[&base[..], &[[3, 3, -30]]].concat()), 6 * 2000);
    }

    proptest! {
        #[test]
        fn a_box_has_its_volume_in_any_order_and_whatever_lies_in_it_or_on_it(
            cells in prop::collection::vec([-1..2i8, -1..2i8, -1..2i8], 0..14)
                .prop_map(|mut cells| {
                    cells.extend((0..8).map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -1 } else { 1 })));
                    cells
                })
                .prop_shuffle()
        ) {
            let places: Vec<_> = cells.iter().map(|cell| cell.map(|it| it * 77)).collect();
            prop_assert_eq!(volume(&places), 6 * 154_u32.pow(3));
        }
    }
}
