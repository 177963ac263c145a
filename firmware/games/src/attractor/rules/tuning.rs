//! Every number that decides how the game plays.

use core::ops::Range;

use palmetto_os::Ticks;

use crate::attractor::geometry::space::WorldPos;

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
/// With this many placements left or fewer, the player is warned. A triangle takes three to renew.
pub(crate) const FEW_PLACEMENTS: u32 = 3;
pub(crate) const ATTRACTOR_LIFE: Range<u32> = 45 * SECOND..75 * SECOND;
pub(crate) const ATTRACTOR_BLINKING: u32 = 5 * SECOND;

/// The time between points, in ticks.
pub(crate) const POINT_INTERVAL: Range<u32> = 10..51;
pub(crate) const POINTS_KEPT: usize = 1000;

pub(crate) const FIRST_SCORE: u32 = 750;
pub(crate) const HIGHEST_SCORE: u32 = 999_999;
/// What a hull as large as the field earns in a second, just after a hit.
pub(crate) const FULL_FIELD_GAIN: u32 = 3;
/// The gain rises to this many times itself over [`CALM_TIME`] without a hit.
pub(crate) const CALM_FACTOR: u32 = 5;
pub(crate) const CALM_TIME: u32 = 20 * SECOND;
/// A trapped pitfall pays once in each [`PAY_INTERVAL`]. The pay is in proportion to the hull's size, and
/// would be this much for a hull as large as the field.
pub(crate) const FULL_FIELD_PAY: u32 = 110;
pub(crate) const PAY_INTERVAL: u32 = 2 * SECOND;
/// A hull smaller than the minimum drains the score. The minimum starts at this percentage of the field, and
/// grows by one percent of the field in each [`MINIMUM_GROWTH`].
pub(crate) const FIRST_MINIMUM: u32 = 20;
pub(crate) const MINIMUM_GROWTH: u32 = 30 * SECOND;
/// From this time on the minimum grows [`ENDGAME_FACTOR`] times as fast, until no hull is large enough. So
/// even a flawless game ends.
pub(crate) const ENDGAME: u32 = 9 * 60 * SECOND;
pub(crate) const ENDGAME_FACTOR: u32 = 15;
/// In a second, too small a hull drains this much, and the score divided by [`DRAIN_DIVISOR`].
pub(crate) const DRAIN: u32 = 20;
pub(crate) const DRAIN_DIVISOR: u32 = 50;
/// At the start of a game, a small hull drains nothing for this long.
pub(crate) const GRACE: u32 = 10 * SECOND;
/// The grace is longer in 3D, because a solid takes one more placement than a triangle, and a turn.
pub(crate) const GRACE_IN_3D: u32 = 20 * SECOND;
/// In 3D, a hull of this many cubic pixels counts as one pixel of area. A well spread tetrahedron
/// then earns about what a large triangle does.
pub(crate) const VOLUME_PER_AREA: u32 = 24;
pub(crate) const HIT_COST: u32 = 150;
/// The cost of a hit grows by its starting value in this time, until it is [`MAX_COST_FACTOR`] times that value.
pub(crate) const COST_GROWTH: u32 = 240 * SECOND;
pub(crate) const MAX_COST_FACTOR: u32 = 100;
/// How often the player is shown what the hull has earned or drained.
pub(crate) const TALLY_INTERVAL: u32 = 2 * SECOND;

pub(crate) const PITFALL_INTERVAL: Range<u32> = 10 * SECOND..20 * SECOND;
pub(crate) const PITFALL_WARNING: u32 = 4 * SECOND;
pub(crate) const PITFALL_LIFE: Range<u32> = 18 * SECOND..32 * SECOND;
/// No new pitfall comes while there are this many.
pub(crate) const MAX_PITFALLS: usize = 6;
/// The radius of the first pitfalls. It is larger in 3D because fewer points land in a solid of a given radius.
pub(crate) const PITFALL_RADIUS: u32 = 8;
pub(crate) const PITFALL_RADIUS_IN_3D: u32 = 12;
/// The radius of new pitfalls grows by a pixel in this time, and by [`MAX_PITFALL_GROWTH`] pixels in all. The
/// largest still fit in the middle hole of a large triangle.
pub(crate) const PITFALL_GROWTH: u32 = 18 * SECOND;
pub(crate) const MAX_PITFALL_GROWTH: u32 = 8;
/// One pitfall in this many, beginning with the first, comes within [`BAIT_SCATTER`] pixels of [`BAIT`] on each
/// axis. That is the middle hole of the triangle that the opening hint shows.
pub(crate) const BAIT_INTERVAL: u8 = 3;
pub(crate) const BAIT: WorldPos = WorldPos::new(0, 21, 0);
pub(crate) const BAIT_SCATTER: i32 = 7;

/// Playing this long with no hit and a large enough hull earns a move: the right to drag one pitfall.
pub(crate) const MOVE_TIME: u32 = 30 * SECOND;

pub(crate) const SPEED_UP_INTERVAL: Range<u32> = 45 * SECOND..90 * SECOND;
pub(crate) const SPEED_UP_LENGTH: Range<u32> = 10 * SECOND..15 * SECOND + 1;
pub(crate) const SPEED_UP_PACE: u32 = 3;

/// A stroke is a tap, and not a drag, if the square of its length in pixels is at most this.
pub(crate) const TAP_DISTANCE_SQUARED: i32 = 4;
