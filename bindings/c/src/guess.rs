//! Which goal and which action come next.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use forecase::background::{Guesses, TrackerReader};
use forecase::behaviour::{Guess, Recognition};
use forecase::{Labels, Tracker};

use crate::background::ForecaseBackground;
use crate::forecast::finite;
use crate::pointer::{array, fill, list, output, shared, text};
use crate::sighting::ForecaseVec3;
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

pub fn c_name(text: &str) -> [c_char; FORECASE_NAME_SIZE] {
    let mut name = [0; FORECASE_NAME_SIZE];
    name[..Labels::MAX_BYTES].iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
    name
}

impl ForecaseGuess {
    fn new(text: &str, probability: f64, starts_in: Option<f64>) -> Self {
        Self { probability, starts_in: starts_in.unwrap_or(0.0), name: c_name(text) }
    }
}

type Slots = [MaybeUninit<ForecaseGuess>];

pub unsafe fn direct<'a>(tracker: *const ForecaseTracker) -> Result<&'a Tracker, Stop> {
    Ok(&unsafe { shared(tracker, "tracker") }?.tracker)
}

pub fn recognised(slots: &mut Slots, recognition: Option<Recognition>) -> usize {
    let ranked = recognition.into_iter().flat_map(|recognition| recognition.ranked());
    fill(slots, ranked.map(|guess| ForecaseGuess::new(guess.name, guess.probability.into(), None)))
}

/// The caller's names of the legal actions, and how many there are; `None` if all are legal.
type Mask = Option<(*const *const c_char, usize)>;

/// Which actions are asked about.
enum When {
    InSeconds(f64),
    InSteps(u32),
    Next,
}

unsafe fn actions(
    slots: &mut Slots,
    tracker: *const ForecaseTracker,
    player: u64,
    when: When,
    mask: Mask,
) -> Result<usize, Stop> {
    let legal = mask.map(|(names, count)| unsafe { array(names, count, "legal") }).transpose()?;
    legal.into_iter().flatten().try_for_each(|&name| unsafe { text(name, "legal") }.map(drop))?;
    if let When::InSeconds(seconds) = when {
        finite("seconds", seconds)?;
    }
    let Some(forecast) = unsafe { direct(tracker) }?.action(player) else { return Ok(0) };
    let mut ranked = match when {
        When::InSeconds(seconds) => forecast.in_seconds(seconds),
        When::InSteps(steps) => forecast.in_steps(steps as usize),
        When::Next => forecast.next_change(),
    };
    if let Some(legal) = legal {
        let is = |name, action: &str| unsafe { CStr::from_ptr(name) }.to_bytes() == action.as_bytes();
        ranked = ranked.only(|action| legal.iter().any(|&name| is(name, action)));
    }
    Ok(fill(slots, ranked.iter().map(|likely| ForecaseGuess::new(likely.action, likely.probability, likely.starts_in))))
}

pub unsafe fn posted(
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
        list(guesses, capacity, "guesses", count, |slots| Ok(recognised(slots, direct(tracker)?.behaviour(player))))
    }
}

/// Where a player's likeliest next goal has been reached before.
#[repr(C)]
pub struct ForecaseDestination {
    /// The place.
    pub position: ForecaseVec3,
    /// The chance that the player is heading there, from 0 to 1.
    pub probability: f64,
}

/// Where the player is likeliest to be heading. With `FORECASE_STATUS_NO_FORECAST`, `out` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_destination(
    tracker: *const ForecaseTracker,
    player: u64,
    out: *mut ForecaseDestination,
) -> ForecaseStatus {
    guard(|| unsafe {
        let out = output(out, "out")?;
        let (position, probability) = direct(tracker)?.destination(player).ok_or(ForecaseStatus::NoForecast)?;
        out.write(ForecaseDestination { position: position.into(), probability });
        Ok(())
    })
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
        list(guesses, capacity, "guesses", count, |slots| {
            actions(slots, tracker, player, When::InSeconds(seconds), None)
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
        list(guesses, capacity, "guesses", count, |slots| actions(slots, tracker, player, When::InSteps(steps), None))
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
    unsafe { list(guesses, capacity, "guesses", count, |slots| actions(slots, tracker, player, When::Next, None)) }
}

/// `forecase_tracker_actions`, with the chances given that only the `legal_count` actions in `legal` can happen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_actions_among(
    tracker: *const ForecaseTracker,
    player: u64,
    seconds: f64,
    legal: *const *const c_char,
    legal_count: usize,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            actions(slots, tracker, player, When::InSeconds(seconds), Some((legal, legal_count)))
        })
    }
}

/// `forecase_tracker_actions_in_steps`, among the legal actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_actions_in_steps_among(
    tracker: *const ForecaseTracker,
    player: u64,
    steps: u32,
    legal: *const *const c_char,
    legal_count: usize,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            actions(slots, tracker, player, When::InSteps(steps), Some((legal, legal_count)))
        })
    }
}

/// `forecase_tracker_next_actions`, among the legal actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_next_actions_among(
    tracker: *const ForecaseTracker,
    player: u64,
    legal: *const *const c_char,
    legal_count: usize,
    guesses: *mut ForecaseGuess,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            actions(slots, tracker, player, When::Next, Some((legal, legal_count)))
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
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| posted(slots, background, |reader| reader.behaviour(player)))
    }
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
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| posted(slots, background, |reader| reader.action(player)))
    }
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
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            posted(slots, background, |reader| reader.next_action(player))
        })
    }
}
