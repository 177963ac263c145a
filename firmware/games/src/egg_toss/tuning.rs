//! Every number that decides how Egg Toss plays. Lengths are in pixels of the screen, y downward,
//! unless they are [`Fixed`].

use core::ops::Range;

use palmetto_os::Ticks;

use super::flight::{Fixed, PIXEL};

pub(super) const FIELD_WIDTH: i32 = 160;
/// An egg breaks when its bottom gets here.
pub(super) const FLOOR: i32 = 143;

pub(super) const BAR_TOP: i32 = 133;
pub(super) const BAR_WIDTH: i32 = 32;
pub(super) const BAR_HEIGHT: i32 = 7;
/// In a tick, by pen or by button.
pub(super) const BAR_SPEED: Fixed = 3 * PIXEL / 2;

pub(super) const EGG_HALF_WIDTH: i32 = 4;
pub(super) const EGG_HALF_HEIGHT: i32 = 5;
/// Where the centre of an egg is when it rests on the bar. Heights are measured up from here.
pub(super) const CATCH_LINE: i32 = BAR_TOP - EGG_HALF_HEIGHT;
/// The speed gained in a tick: about 120 pixels a second, each second.
pub(super) const GRAVITY: Fixed = 800;

/// The heights at which an egg enters.
pub(super) const ENTRY_HEIGHTS: Range<i32> = 34..92;
/// The heights of the top of its arc. The highest just clears the title.
pub(super) const PEAK_HEIGHTS: Range<i32> = 70..107;
/// Every egg rises at least this far, so that it looks tossed and not dropped.
pub(super) const LEAST_RISE: i32 = 4;
/// Where an egg may cross the catch line: clear of the hen, and with room to reach the floor.
pub(super) const LANDINGS: Range<i32> = 30..141;
/// How long the player may hesitate and still get the bar's middle under the hen's own throw.
pub(super) const TIME_TO_SPARE: Ticks = Ticks::from_millis(700);

/// A caught egg rises for this long.
pub(super) const BOUNCE_RISE: Ticks = Ticks::from_millis(900);
/// It is gone within this time: before it could come down, and sooner than any throw lands.
pub(super) const BOUNCE_TIME: Ticks = Ticks::from_millis(1200);
/// It has gone when its centre gets here.
pub(super) const EXIT: i32 = FIELD_WIDTH + 2 * EGG_HALF_WIDTH;

/// With this many uncaught eggs the air is full.
pub(super) const MOST_UNCAUGHT: u32 = 8;
/// A bounce is over sooner than a throw, so there are never more caught eggs than the air holds.
pub(super) const MOST_EGGS: usize = 2 * MOST_UNCAUGHT as usize;

pub(super) const CATCH_POINTS: i32 = 1;
pub(super) const MISS_POINTS: i32 = -1;
/// The score stops at what the screen has room for.
pub(super) const HIGHEST_SCORE: i32 = 99_999;

/// How long each number of the countdown shows.
pub(super) const BEAT: Ticks = Ticks::from_millis(500);
pub(super) const COUNTDOWN: Ticks = Ticks(3 * BEAT.0);
