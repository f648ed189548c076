//! Turns what a game sends into clean tracks.

pub(crate) mod history;
pub(crate) mod pace;
pub(crate) mod situation;
pub(crate) mod surroundings;
pub(crate) mod timeline;
