//! What a player does, given facts that the game names.

use std::ffi::c_char;

use forecase::habits::{Guess, Habit, Habits, HabitsConfig};

use crate::config::or_default;
use crate::guess::{FORECASE_NAME_SIZE, c_name};
use crate::pointer::{create, destroy, distinct, exclusive, fill, list, output, shared, text};
use crate::status::{ForecaseStatus, Stop, guard};

/// Learns what each player does, given the literals that hold when they choose. `given` is always up to 16 literals
/// joined by `;`, each written `name(value)`, `name = value` or `name`.
pub struct ForecaseHabits {
    pub(crate) habits: Habits,
    /// The `given` of each habit in the latest list, with a zero after each. A literal has no fixed longest length.
    listed: Vec<u8>,
}

impl From<Habits> for ForecaseHabits {
    fn from(habits: Habits) -> Self {
        Self { habits, listed: Vec::new() }
    }
}

/// How much a learner of habits remembers, and how fast it forgets. A field left at zero takes its default.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ForecaseHabitsConfig {
    /// The occasions after which a habit is as likely to have changed as not. By default 50.
    pub half_life: f64,
    /// Latest events kept for each player. By default 1,024.
    pub capacity: u32,
    /// Players kept. By default 256.
    pub players: u32,
}

/// An action that a player may take, and the evidence for it.
#[repr(C)]
pub struct ForecaseChoice {
    /// The chance that they do it on the next occasion.
    pub chance: f64,
    /// How many of `total` had this action.
    pub count: u32,
    /// The occasions that agree in the literals that matter, since the player last changed.
    pub total: u32,
    /// The action, as the game named it.
    pub action: [c_char; FORECASE_NAME_SIZE],
}

/// Something that a player does more often than not, too often for luck.
#[repr(C)]
pub struct ForecaseHabit {
    /// What they do.
    pub choice: ForecaseChoice,
    /// Up to three literals, joined by `;`; empty if they do it whatever holds. It lasts until the learner is next
    /// listed, or is freed.
    pub given: *const c_char,
}

unsafe fn change(habits: *mut ForecaseHabits, work: impl FnOnce(&mut Habits) -> Result<(), Stop>) -> ForecaseStatus {
    guard(|| work(&mut unsafe { exclusive(habits, "habits") }?.habits))
}

/// Makes a learner of habits. `config` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_new(
    config: *const ForecaseHabitsConfig,
    out: *mut *mut ForecaseHabits,
) -> ForecaseStatus {
    let (given, default) = (unsafe { config.as_ref() }.copied().unwrap_or_default(), HabitsConfig::default());
    let config = HabitsConfig {
        half_life: or_default(given.half_life, default.half_life),
        capacity: or_default(given.capacity as usize, default.capacity),
        players: or_default(given.players as usize, default.players),
    };
    guard(|| unsafe { create(out, || Ok(Habits::new(config)?.into())) })
}

/// Makes a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_clone(
    habits: *const ForecaseHabits,
    out: *mut *mut ForecaseHabits,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(shared(habits, "habits")?.habits.clone().into())) })
}

/// Frees a learner of habits. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_free(habits: *mut ForecaseHabits) {
    unsafe { destroy(habits) }
}

/// Records that `player` chose `action` while `given` held. Call it once for each choice, and not on every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_observe(
    habits: *mut ForecaseHabits,
    player: u64,
    given: *const c_char,
    action: *const c_char,
) -> ForecaseStatus {
    unsafe { change(habits, |habits| Ok(habits.observe(player, text(given, "given")?, text(action, "action")?)?)) }
}

/// Writes up to `capacity` actions that `player` may take when `given` holds, the likeliest first. `given` may leave
/// out whatever is not yet known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_guesses(
    habits: *mut ForecaseHabits,
    player: u64,
    given: *const c_char,
    guesses: *mut ForecaseChoice,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(guesses, capacity, "guesses", count, |slots| {
            let ranked = exclusive(habits, "habits")?.habits.guesses(player, text(given, "given")?)?;
            let choice = |Guess { chance, count, total, action, .. }| ForecaseChoice {
                chance,
                count,
                total,
                action: c_name(action),
            };
            Ok(fill(slots, ranked.map(choice)))
        })
    }
}

/// Writes up to `capacity` of the real habits of `player`, the strongest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_list(
    habits: *mut ForecaseHabits,
    player: u64,
    found: *mut ForecaseHabit,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(found, capacity, "found", count, |slots| {
            let ForecaseHabits { habits, listed } = exclusive(habits, "habits")?;
            listed.clear();
            let strongest = habits.list(player).map(|Habit { given, chance, count, total, action, .. }| {
                listed.extend(given.bytes().take_while(|&byte| byte != 0).chain([0]));
                let choice = ForecaseChoice { chance, count, total, action: c_name(action) };
                ForecaseHabit { choice, given: std::ptr::null() }
            });
            let count = fill(slots, strongest);
            // Only now has the text stopped moving.
            for (slot, given) in slots.iter_mut().zip(listed.split_inclusive(|&byte| byte == 0)) {
                slot.assume_init_mut().given = given.as_ptr().cast();
            }
            Ok(count)
        })
    }
}

/// Expects `action` of every player when `given` holds, as if each had done it `count` times in `total`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_seed(
    habits: *mut ForecaseHabits,
    given: *const c_char,
    action: *const c_char,
    count: u32,
    total: u32,
) -> ForecaseStatus {
    unsafe { change(habits, |habits| Ok(habits.seed(text(given, "given")?, text(action, "action")?, count, total)?)) }
}

/// Changes `half_life`, for the events that are kept as well as for new ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_set_half_life(habits: *mut ForecaseHabits, occasions: f64) -> ForecaseStatus {
    unsafe { change(habits, |habits| Ok(habits.set_half_life(occasions)?)) }
}

/// The number that `forecase_tracker_player_named` gives. The name is kept for as long as the player is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_player_named(
    habits: *mut ForecaseHabits,
    name: *const c_char,
    out: *mut u64,
) -> ForecaseStatus {
    guard(|| unsafe {
        output(out, "out")?.write(exclusive(habits, "habits")?.habits.player_named(text(name, "name")?));
        Ok(())
    })
}

/// Writes the numbers of up to `capacity` players who are kept, the longest unseen first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_players(
    habits: *const ForecaseHabits,
    players: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(players, capacity, "players", count, |slots| {
            Ok(fill(slots, shared(habits, "habits")?.habits.players().map(|(number, _)| number)))
        })
    }
}

/// Removes a player, their name and their events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_forget(habits: *mut ForecaseHabits, player: u64) -> ForecaseStatus {
    guard(|| unsafe { exclusive(habits, "habits") }.map(|handle| handle.habits.forget(player)))
}

/// Adds the players and seeds of another learner. A shared player's events are interleaved, so merge each only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_merge(
    habits: *mut ForecaseHabits,
    other: *const ForecaseHabits,
) -> ForecaseStatus {
    guard(|| unsafe {
        let (ours, theirs) = distinct(habits, "habits", other)?;
        Ok(ours.habits.merge(&theirs.habits)?)
    })
}
