//! What all modes draw on the playing field, and how the player points at it.

pub(super) mod pointer;
pub(super) mod shapes;
pub(super) mod silhouette;
pub(super) mod sketch;
