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
/// How far the bar moves in a tick, whether the pen or the buttons steer it.
pub(super) const BAR_SPEED: Fixed = 3 * PIXEL / 2;

pub(super) const EGG_HALF_WIDTH: i32 = 4;
pub(super) const EGG_HALF_HEIGHT: i32 = 5;
/// Where the centre of an egg is when it rests on the bar. Heights are measured up from here.
pub(super) const CATCH_LINE: i32 = BAR_TOP - EGG_HALF_HEIGHT;
/// The speed gained in a step of flight: at the first pace, about 120 pixels a second, each second.
pub(super) const GRAVITY: Fixed = 12;

/// The heights at which an egg enters.
pub(super) const ENTRY_HEIGHTS: Range<i32> = 34..92;
/// The heights at which an egg's arc may peak. The highest just clears the title.
pub(super) const PEAK_HEIGHTS: Range<i32> = 70..107;
/// Every egg rises at least this far, so that it looks tossed and not dropped.
pub(super) const MIN_RISE: i32 = 4;
/// Where an egg may cross the catch line: clear of the hen, and with room to reach the floor.
pub(super) const LANDINGS: Range<i32> = 30..141;

/// How many steps of its flight an egg takes in a tick, at level 1. Each level adds one.
pub(super) const FIRST_PACE: i32 = 8;
pub(super) const FASTEST_PACE: i32 = 26;
/// How long the player may hesitate and still get the bar's middle under the hen's own throw.
pub(super) const FIRST_TIME_TO_SPARE: Ticks = Ticks::from_millis(700);
pub(super) const MIN_TIME_TO_SPARE: Ticks = Ticks::from_millis(100);
pub(super) const TIME_CUT_BY_LEVEL: Ticks = Ticks::from_millis(30);
pub(super) const CATCHES_PER_LEVEL: i32 = 10;
/// Levels stop at what the screen has room for.
pub(super) const HIGHEST_LEVEL: i32 = 99;

/// From this level on, one throw in [`GOLDEN_ODDS`] is golden.
pub(super) const GOLDEN_LEVEL: i32 = 3;
pub(super) const GOLDEN_ODDS: i32 = 10;
pub(super) const GOLDEN_FACTOR: i32 = 5;
/// From this level on, one throw in [`ROTTEN_ODDS`] has a rotten twin.
pub(super) const ROTTEN_LEVEL: i32 = 5;
pub(super) const ROTTEN_ODDS: i32 = 5;
/// How far apart twins land: more than the bar spans, and half of [`LANDINGS`], so that there is
/// room on one side.
pub(super) const TWIN_GAP: i32 = (LANDINGS.end - LANDINGS.start) / 2;

/// A caught egg rises for this many steps.
pub(super) const BOUNCE_RISE: i32 = 720;
/// A caught egg leaves the screen within this many steps: before it could come down again, and sooner
/// than any throw lands.
pub(super) const BOUNCE_STEPS: i32 = 920;
/// A caught egg has left the screen when its centre reaches this column.
pub(super) const EXIT: i32 = FIELD_WIDTH + 2 * EGG_HALF_WIDTH;

/// With this many uncaught eggs the air is full.
pub(super) const MAX_UNCAUGHT: u32 = 8;
/// The most eggs that can be in flight: a full air of uncaught eggs, as many caught eggs, and one
/// rotten egg. There cannot be more caught eggs, because a bounce is shorter than a throw.
pub(super) const MAX_EGGS: usize = 2 * MAX_UNCAUGHT as usize + 1;

/// The score stops at what the screen has room for.
pub(super) const HIGHEST_SCORE: i32 = 99_999;

/// How long each number of the countdown shows.
pub(super) const COUNTDOWN_STEP: Ticks = Ticks::from_millis(500);
pub(super) const COUNTDOWN: Ticks = Ticks(3 * COUNTDOWN_STEP.0);
