//! Agents that get around like a recorded player.
#![cfg(feature = "imitate")]

#[cfg(feature = "arena")]
mod arena;
mod cluster;
#[cfg(feature = "cli")]
mod command;
mod map;
#[cfg(feature = "cli")]
mod matches;
mod model;
mod motion;
mod playback;
mod recording;
mod scenes;
mod strategy;
#[cfg(feature = "arena")]
mod stuck;
mod world;
