//! Which goal and which action come next.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use forecase::actions::{ActionForecast, Distribution, Likely};
use forecase::background::{Guesses, TrackerReader};
use forecase::behaviour::Guess;
use forecase::{Labels, Tracker};

use crate::background::ForecaseBackground;
use crate::forecast::finite;
use crate::pointer::{fill, output, outputs, shared};
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

/// Room for the longest label and its zero.
pub const FORECASE_NAME_SIZE: usize = 264;
const _: () = assert!(FORECASE_NAME_SIZE > Labels::MAX_BYTES);

/// A behaviour or an action, and its chance.
#[repr(C)]
pub struct ForecaseGuess {
    /// From 0 to 1.
    pub probability: f64,
    /// For a next action, the seconds until it starts; otherwise zero.
    pub starts_in: f64,
    /// The event tag or the action, as the game named it.
    pub name: [c_char; FORECASE_NAME_SIZE],
}

impl ForecaseGuess {
    fn new(text: &str, probability: f64, starts_in: Option<f64>) -> Self {
        let mut name = [0; FORECASE_NAME_SIZE];
        name[..Labels::MAX_BYTES].iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
        Self { probability, starts_in: starts_in.unwrap_or(0.0), name }
    }
}

type Slots = [MaybeUninit<ForecaseGuess>];

/// `rank` fills the caller's array, and says how far.
unsafe fn write(
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
    rank: impl FnOnce(&mut Slots) -> Result<usize, Stop>,
) -> ForecaseStatus {
    guard(|| unsafe {
        let count = output(count, "count")?.write(0);
        *count = rank(outputs(guesses, capacity, "guesses")?)?;
        Ok(())
    })
}

unsafe fn direct<'a>(tracker: *const ForecaseTracker) -> Result<&'a Tracker, Stop> {
    Ok(&unsafe { shared(tracker, "tracker") }?.tracker)
}

fn actions<'a>(
    slots: &mut Slots,
    forecast: Option<ActionForecast<'a>>,
    question: impl FnOnce(&ActionForecast<'a>) -> Distribution<'a>,
) -> usize {
    let guess = |likely: Likely| ForecaseGuess::new(likely.action, likely.probability, likely.starts_in);
    forecast.map_or(0, |forecast| fill(slots, question(&forecast).iter().map(guess)))
}

unsafe fn posted(
    slots: &mut Slots,
    background: *const ForecaseBackground,
    read: impl FnOnce(&TrackerReader) -> Guesses,
) -> Result<usize, Stop> {
    let guesses = read(&unsafe { shared(background, "background") }?.reader);
    let guess = |guess: Guess| ForecaseGuess::new(guess.name, guess.probability.into(), guesses.starts_in(guess.name));
    Ok(fill(slots, guesses.ranked().map(guess)))
}

/// Writes up to `capacity` event tags that may be the player's next goal, the likeliest first. There are none while
/// their play is like nothing that has led to a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_behaviours(
    tracker: *const ForecaseTracker,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        write(guesses, capacity, count, |slots| {
            let ranked = direct(tracker)?.behaviour(player).into_iter().flat_map(|recognition| recognition.ranked());
            Ok(fill(slots, ranked.map(|guess| ForecaseGuess::new(guess.name, guess.probability.into(), None))))
        })
    }
}

/// Writes up to `capacity` actions that the player may be doing `seconds` ahead, the likeliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_actions(
    tracker: *const ForecaseTracker,
    player: u64,
    seconds: f64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        write(guesses, capacity, count, |slots| {
            let seconds = finite("seconds", seconds)?;
            Ok(actions(slots, direct(tracker)?.action(player), |forecast| forecast.in_seconds(seconds)))
        })
    }
}

/// The same, `steps` frames or turns ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_actions_in_steps(
    tracker: *const ForecaseTracker,
    player: u64,
    steps: u32,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        write(guesses, capacity, count, |slots| {
            Ok(actions(slots, direct(tracker)?.action(player), |forecast| forecast.in_steps(steps as usize)))
        })
    }
}

/// Writes up to `capacity` actions that the player may change to next, the likeliest first, and when each would start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_next_actions(
    tracker: *const ForecaseTracker,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        write(guesses, capacity, count, |slots| {
            Ok(actions(slots, direct(tracker)?.action(player), ActionForecast::next_change))
        })
    }
}

/// The newest answer of `forecase_tracker_behaviours`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_behaviours(
    background: *const ForecaseBackground,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe { write(guesses, capacity, count, |slots| posted(slots, background, |reader| reader.behaviour(player))) }
}

/// The newest answer of `forecase_tracker_actions`, a quarter of a second ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_actions(
    background: *const ForecaseBackground,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe { write(guesses, capacity, count, |slots| posted(slots, background, |reader| reader.action(player))) }
}

/// The newest answer of `forecase_tracker_next_actions`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_next_actions(
    background: *const ForecaseBackground,
    player: u64,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe { write(guesses, capacity, count, |slots| posted(slots, background, |reader| reader.next_action(player))) }
}
