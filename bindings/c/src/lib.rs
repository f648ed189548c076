//! The C interface to forecase. `include/forecase.h` is generated from these files.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, which is refused, or points to as many values of its type
//! as the call says. A string is UTF-8, and ends with a zero. A handle came from this library and has not been freed,
//! and while a call takes it as non-`const`, no other call uses it.

#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod background;
mod config;
mod declared;
mod forecast;
mod guess;
mod habits;
mod memory;
mod model;
mod navmesh;
mod pointer;
mod search;
mod shadow;
mod shot;
mod sighting;
mod status;
mod tracker;
/// cbindgen:ignore
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod wasm;
mod world;
