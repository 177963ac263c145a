//! Every number that decides how the game plays.

use core::ops::Range;

use palmetto_os::Ticks;

/// The step in which the game advances, so that a host can sleep in between. Only the points keep finer
/// time.
pub(crate) const BEAT: Ticks = Ticks::from_millis(100);
/// A second, in beats. Times in this file are in beats unless they say otherwise.
pub(crate) const SECOND: u32 = Ticks::PER_SECOND / BEAT.0;

/// A stroke that starts within this many pixels of an attractor moves it.
pub(crate) const GRAB_RADIUS: i32 = 6;
/// The player may place or move this many attractors in any [`PLACEMENT_WINDOW`].
pub(crate) const PLACEMENTS: usize = 10;
pub(crate) const PLACEMENT_WINDOW: u32 = 60 * SECOND;
pub(crate) const ATTRACTOR_LIFE: Range<u32> = 45 * SECOND..75 * SECOND;
pub(crate) const ATTRACTOR_BLINKING: u32 = 5 * SECOND;

/// The time between points, in ticks.
pub(crate) const POINT_INTERVAL: Range<u32> = 10..51;
pub(crate) const POINTS_KEPT: usize = 1000;

pub(crate) const FIRST_SCORE: u32 = 750;
pub(crate) const HIGHEST_SCORE: u32 = 999_999;
/// What a hull as large as the field earns in a second, just after a hit.
pub(crate) const FULL_FIELD_GAIN: u32 = 5;
/// The gain rises to this many times itself over [`CALM_TIME`] without a hit.
pub(crate) const CALM_FACTOR: u32 = 5;
pub(crate) const CALM_TIME: u32 = 20 * SECOND;
/// A hull smaller than the field divided by this drains the score.
pub(crate) const SMALL_HULL_DIVISOR: u32 = 10;
/// From this time on, the minimum size of the hull grows by its starting value in each
/// [`MINIMUM_GROWTH`], until no hull is large enough. So even a flawless game ends.
pub(crate) const MINIMUM_GROWS_FROM: u32 = 9 * 60 * SECOND;
pub(crate) const MINIMUM_GROWTH: u32 = 20 * SECOND;
/// The score that too small a hull drains in a second.
pub(crate) const DRAIN: u32 = 25;
/// At the start of a game, a small hull drains nothing for this long.
pub(crate) const GRACE: u32 = 10 * SECOND;
/// The grace is longer in 3D, because a solid takes one more placement than a triangle, and a turn.
pub(crate) const GRACE_IN_3D: u32 = 20 * SECOND;
/// In 3D, a hull of this many cubic pixels counts as one pixel of area. The largest tetrahedron
/// then earns about what the largest triangle does.
pub(crate) const VOLUME_PER_AREA: u32 = 42;
pub(crate) const HIT_COST: u32 = 150;
/// The drain and the cost of a hit grow by their starting values in this time, until they are
/// [`MAX_COST_FACTOR`] times those values.
pub(crate) const COST_GROWTH: u32 = 400 * SECOND;
pub(crate) const MAX_COST_FACTOR: u32 = 100;
/// How often the player is shown what the hull has earned or drained.
pub(crate) const TALLY_INTERVAL: u32 = 2 * SECOND;

pub(crate) const PITFALL_INTERVAL: Range<u32> = 10 * SECOND..20 * SECOND;
pub(crate) const PITFALL_WARNING: u32 = 4 * SECOND;
pub(crate) const PITFALL_LIFE: Range<u32> = 18 * SECOND..32 * SECOND;
/// No new pitfall comes while there are this many.
pub(crate) const MAX_PITFALLS: usize = 6;
pub(crate) const PITFALL_RADIUS: Range<u32> = 4..41;
/// The radius of the first pitfalls in 3D. It is larger because fewer points land in a solid of a given
/// radius.
pub(crate) const PITFALL_RADIUS_IN_3D: u32 = 12;
/// The radius of new pitfalls grows by a pixel in this time.
pub(crate) const PITFALL_GROWTH: u32 = 12 * SECOND;

/// Playing this long with no hit and a large enough hull earns a move: the right to drag one pitfall.
pub(crate) const MOVE_TIME: u32 = 40 * SECOND;

pub(crate) const SPEED_UP_INTERVAL: Range<u32> = 45 * SECOND..90 * SECOND;
pub(crate) const SPEED_UP_LENGTH: Range<u32> = 10 * SECOND..15 * SECOND + 1;
pub(crate) const SPEED_UP_PACE: u32 = 3;

/// A stroke is a tap, and not a drag, if the square of its length in pixels is at most this.
pub(crate) const TAP_DISTANCE_SQUARED: i32 = 4;
