//! The three ways to play: the scored game, Free Draw and Learn. No mode depends on another.

mod describe;
pub(super) mod free_draw;
pub(super) mod learn;
pub(super) mod scored;
