//! Positions on the screen and in the world, and convex hulls of them. Nothing here knows the rules.
//!
//! | Type | Space | Unit |
//! |---|---|---|
//! | embedded-graphics' `Point` | The screen, and beyond its edges | A pixel |
//! | [`screen::ScreenPos`] | The screen | A pixel |
//! | [`space::WorldPos`] | The world, which the player can turn | A pixel |
//! | [`space::FineWorldPos`] | The world | A 65,536th of a pixel |

pub(super) mod hull;
pub(super) mod screen;
pub(super) mod space;
pub(super) mod volume;
