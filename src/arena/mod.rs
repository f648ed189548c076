//! The 2D world.
