//! The arena: maps, the world, its players and agents, and experiments in it.
#![cfg(feature = "eval")]

#[cfg(feature = "cli")]
mod command;
mod experiments;
mod maps;
mod players;
mod promises;
mod world;
