//! The chaos game itself: a point that jumps toward attractors. It knows nothing of time or score.

use super::{Position, Spot};

/// Makes the points of a fractal.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Walker {
    pub(crate) position: Position,
}

impl Walker {
    pub(crate) fn new(start: Spot) -> Self {
        Self {
            position: start.into(),
        }
    }

    /// Jumps halfway to the attractor that `roll`, a random number, picks. With none, it stays.
    #[inline]
    pub(crate) fn jump(&mut self, attractors: &[Spot], roll: u32) -> Option<Position> {
        // Scaling the high bits needs no division, and suits the weakest of generators.
        let pick = ((roll >> 8) * attractors.len() as u32) >> 24;
        let target = Position::from(*attractors.get(pick as usize)?);
        for (coordinate, target) in self.position.0.iter_mut().zip(target.0) {
            *coordinate = (*coordinate + target) >> 1;
        }
        Some(self.position)
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::{super::geometry::contains, *};

    #[test]
    fn three_attractors_leave_their_middle_triangle_empty() {
        let corners = [Spot::new(80, 20), Spot::new(150, 150), Spot::new(10, 150)];
        let hole = [Spot::new(46, 86), Spot::new(114, 86), Spot::new(80, 149)];
        assert!(contains(&hole, Spot::new(80, 100).into()));
        let (mut walker, mut random) = (Walker::new(corners[0]), Rand32::new(1));
        for _ in 0..10_000 {
            let point = walker.jump(&corners, random.rand_u32()).unwrap();
            assert!(!contains(&hole, point), "{point:?}");
        }
    }
}
