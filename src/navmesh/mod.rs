//! The walkable ground of a level.
