//! Behaviours that the game declares.

use std::ffi::c_char;

use forecase::behaviour::Behaviour;

use crate::background::ForecaseBackground;
use crate::guess::{ForecaseGuess, direct, posted, recognised};
use crate::memory::change;
use crate::pointer::{list, text};
use crate::status::{ForecaseStatus, Stop};
use crate::tracker::ForecaseTracker;

/// Adds a behaviour, which is complete when all of `goal` holds: 1 to 16 literals or event tags, joined by `;`.
/// From then on, a sighting's `context` is read as the literals that hold. Declaring one again is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_declare(
    tracker: *mut ForecaseTracker,
    name: *const c_char,
    goal: *const c_char,
) -> ForecaseStatus {
    unsafe {
        change(tracker, |tracker| {
            let behaviour = Behaviour::new(text(name, "name")?, text(goal, "goal")?.split_terminator(';'));
            tracker.declare(&[behaviour]).map_err(Stop::invalid)
        })
    }
}

/// Writes up to `capacity` declared behaviours that the player may complete next, the likeliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_declared_behaviours(
    tracker: *const ForecaseTracker,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            Ok(recognised(slots, direct(tracker)?.declared_behaviour(player)))
        })
    }
}

/// The newest answer of `forecase_tracker_declared_behaviours`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_declared_behaviours(
    background: *const ForecaseBackground,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            posted(slots, background, |reader| reader.declared_behaviour(player))
        })
    }
}
