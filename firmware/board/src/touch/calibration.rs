//! An affine map from the touch panel to the screen, which also absorbs swapped and mirrored axes.

use embedded_graphics::geometry::Point;

use super::Raw;

/// The places whose readings define the map.
pub(super) const TARGETS: [Point; 3] =
    [Point::new(16, 16), Point::new(144, 16), Point::new(80, 144)];

const FRACTION_BITS: u32 = 16;
const ONE: i32 = 1 << FRACTION_BITS;
/// The determinant is twice the area of the readings' triangle, and a real panel gives ten times this
/// minimum. The minimum keeps the
/// gains small enough that no 12-bit reading overflows.
const MIN_DETERMINANT: i32 = 500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Calibration {
    /// The reading at the first target.
    origin: Raw,
    /// For each axis of the screen, fixed-point pixels for each unit of raw x and of raw y.
    gains: [[i32; 2]; 2],
}

impl Calibration {
    /// The map that takes these readings to [`TARGETS`], unless they lie nearly in a line.
    pub(super) fn new([origin, second, third]: [Raw; 3]) -> Option<Self> {
        let ([x1, y1], [x2, y2]) = (offset(second, origin), offset(third, origin));
        let determinant = x1 * y2 - x2 * y1;
        if determinant.abs() < MIN_DETERMINANT {
            return None;
        }
        let (to_second, to_third) = (TARGETS[1] - TARGETS[0], TARGETS[2] - TARGETS[0]);
        // Cramer's rule, for one axis of the screen.
        let solve = |first: i32, second: i32| {
            let scaled =
                |sum: i32| ((i64::from(sum) << FRACTION_BITS) / i64::from(determinant)) as i32;
            [
                scaled(first * y2 - second * y1),
                scaled(second * x1 - first * x2),
            ]
        };
        Some(Self {
            origin,
            gains: [
                solve(to_second.x, to_third.x),
                solve(to_second.y, to_third.y),
            ],
        })
    }

    pub(super) fn pixel(&self, raw: Raw) -> Point {
        let [x, y] = self
            .exact(raw)
            .map(|axis| (axis + ONE / 2) >> FRACTION_BITS);
        Point::new(x, y)
    }

    /// The pen's new pixel, if it is at least a whole pixel from `last`. This hides a resting pen's jitter.
    pub(super) fn moved_from(&self, last: Point, raw: Raw) -> Option<Point> {
        let [x, y] = self.exact(raw);
        (x.abs_diff(last.x * ONE).max(y.abs_diff(last.y * ONE)) >= ONE as u32)
            .then(|| self.pixel(raw))
    }

    fn exact(&self, raw: Raw) -> [i32; 2] {
        let [x, y] = offset(raw, self.origin);
        let [along, down] = self.gains.map(|[for_x, for_y]| for_x * x + for_y * y);
        [along + TARGETS[0].x * ONE, down + TARGETS[0].y * ONE]
    }
}

fn offset(raw: Raw, origin: Raw) -> [i32; 2] {
    [
        i32::from(raw.x) - i32::from(origin.x),
        i32::from(raw.y) - i32::from(origin.y),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A panel that is turned a quarter, mirrored, and a little askew.
    fn reading(Point { x, y }: Point) -> Raw {
        Raw {
            x: (3900 - 15 * y + x / 4) as u16,
            y: (200 + 23 * x) as u16,
        }
    }

    #[test]
    fn turned_and_mirrored_panel_maps_back_even_below_the_screen() {
        let calibration = Calibration::new(TARGETS.map(reading)).unwrap();
        for point in [(0, 0), (159, 0), (77, 91), (0, 239), (159, 239)].map(Point::from) {
            assert_eq!(calibration.pixel(reading(point)), point);
        }
    }

    #[test]
    fn three_taps_in_a_line_are_refused() {
        let taps = [(10, 10), (80, 81), (150, 150)].map(Point::from);
        assert_eq!(Calibration::new(taps.map(reading)), None);
    }

    #[test]
    fn jitter_under_a_pixel_is_no_move() {
        let calibration = Calibration::new(TARGETS.map(reading)).unwrap();
        let (point, raw) = (Point::new(40, 40), reading(Point::new(40, 40)));
        assert_eq!(
            calibration.moved_from(
                point,
                Raw {
                    y: raw.y + 20,
                    ..raw
                }
            ),
            None
        );
        assert_eq!(
            calibration.moved_from(
                point,
                Raw {
                    y: raw.y + 25,
                    ..raw
                }
            ),
            Some(Point::new(41, 40))
        );
    }

    #[test]
    fn worst_accepted_readings_do_not_overflow() {
        let taps = [(0, 0), (4095, 3972), (4095, 4095)].map(|(x, y)| Raw { x, y });
        let calibration = Calibration::new(taps).unwrap();
        assert!(calibration.pixel(Raw { x: 0, y: 4095 }).y > 160);
    }
}
