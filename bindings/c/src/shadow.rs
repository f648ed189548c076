//! An NPC that learns to play like a person, while they play.

use std::ffi::c_char;

use forecase::model::Model;
use forecase::shadow::{Controls, MAX_INPUTS, Order, Shadow, ShadowConfig, Source};

use crate::config::{or_default, up_axis};
use crate::guess::{FORECASE_NAME_SIZE, c_name};
use crate::model::{ForecaseBytes, to_bytes};
use crate::navmesh::ForecaseNavmesh;
use crate::pointer::{array, create, destroy, exclusive, output, shared, text};
use crate::sighting::{ForecaseSighting, ForecaseVec3, flagged};
use crate::status::{ForecaseStatus, Stop, guard};

/// Learns to play like the people whom it watches, and plays bodies of its own.
pub struct ForecaseShadow(Shadow);

/// A shadow's settings. A field left at zero takes its default.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ForecaseShadowConfig {
    /// The least seconds between the frames that it keeps. By default 0.05.
    pub interval: f64,
    /// The seconds of the latest play whose proportions it keeps to. By default 300.
    pub memory: f64,
    /// The same seed and sightings give the same controls.
    pub seed: u64,
    /// One of `FORECASE_UP_*`. By default z.
    pub up: u32,
    /// Frames kept. By default 16,384.
    pub capacity: u32,
    /// Everyone who may be in sight at once. By default 64.
    pub players: u32,
    /// Bodies that it may play at once. By default 4.
    pub bodies: u32,
}

/// A button or an axis of the game's own.
#[repr(C)]
pub struct ForecaseInput {
    pub name: *const c_char,
    /// For a button, 1 while it is held.
    pub value: f32,
}

/// What a designer wants of one body. All zeros leaves it free.
#[repr(C)]
pub struct ForecaseOrder {
    /// It goes here, and stays near.
    pub place: ForecaseVec3,
    /// It plays against this observed player, in place of the ball or the nearest rival.
    pub target: u64,
    /// Not zero if `place` is given.
    pub has_place: i32,
    /// Not zero if `target` is given.
    pub has_target: i32,
}

/// The controls are what the player did at this place.
pub const FORECASE_SOURCE_PLACE: u32 = 0;
/// They are what the player did elsewhere, in a like situation.
pub const FORECASE_SOURCE_SITUATION: u32 = 1;
/// The body is pressed against something, and is finding a way off it.
pub const FORECASE_SOURCE_UNSTUCK: u32 = 2;

/// What one body should do until the next frame.
#[repr(C)]
pub struct ForecaseControls {
    /// Units a second. A game with its own gravity takes the level part, and `jump`.
    pub velocity: ForecaseVec3,
    /// The unit direction to face.
    pub facing: ForecaseVec3,
    /// Not zero to leave the ground.
    pub jump: i32,
    /// Not zero to pull the trigger.
    pub fire: i32,
    /// One of `FORECASE_SOURCE_*`.
    pub source: u32,
    /// The weapon to hold, or empty.
    pub weapon: [c_char; FORECASE_NAME_SIZE],
    /// The move to be in, or empty.
    pub action: [c_char; FORECASE_NAME_SIZE],
}

unsafe fn change(shadow: *mut ForecaseShadow, work: impl FnOnce(&mut Shadow) -> Result<(), Stop>) -> ForecaseStatus {
    guard(|| work(&mut unsafe { exclusive(shadow, "shadow") }?.0))
}

fn controls(shadow: &mut Shadow, player: u64) -> Result<Controls<'_>, Stop> {
    Ok(shadow.play(player)?.ok_or(ForecaseStatus::NoForecast)?)
}

/// Makes a shadow. `config` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_new(
    config: *const ForecaseShadowConfig,
    out: *mut *mut ForecaseShadow,
) -> ForecaseStatus {
    let (given, default) = (unsafe { config.as_ref() }.copied().unwrap_or_default(), ShadowConfig::default());
    let make = || {
        Ok(ForecaseShadow(Shadow::new(ShadowConfig {
            up: up_axis(given.up)?,
            interval: or_default(given.interval, default.interval),
            capacity: or_default(given.capacity as usize, default.capacity),
            memory: or_default(given.memory, default.memory),
            players: or_default(given.players as usize, default.players),
            bodies: or_default(given.bodies as usize, default.bodies),
            seed: given.seed,
        })?))
    };
    guard(|| unsafe { create(out, make) })
}

/// Frees a shadow. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_free(shadow: *mut ForecaseShadow) {
    unsafe { destroy(shadow) }
}

/// Learns from `player` from now on. Watching several people pools them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_watch(shadow: *mut ForecaseShadow, player: u64) -> ForecaseStatus {
    unsafe { change(shadow, |shadow| Ok(shadow.watch(player)?)) }
}

/// Stops watching or playing `player`. What was learned from them stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_leave(shadow: *mut ForecaseShadow, player: u64) -> ForecaseStatus {
    guard(|| unsafe { exclusive(shadow, "shadow") }.map(|shadow| shadow.0.leave(player)))
}

/// Takes one sighting, with `count` of that player's inputs. Give it everyone on each frame, its own bodies too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_observe(
    shadow: *mut ForecaseShadow,
    sighting: *const ForecaseSighting,
    inputs: *const ForecaseInput,
    count: usize,
) -> ForecaseStatus {
    unsafe {
        change(shadow, |shadow| {
            let mut named = [("", 0.0); MAX_INPUTS];
            let too_many = || Stop::invalid(format_args!("`count` is {count}, but must be at most {MAX_INPUTS}"));
            let named = named.get_mut(..count).ok_or_else(too_many)?;
            for (slot, input) in named.iter_mut().zip(array(inputs, count, "inputs")?) {
                *slot = (text(input.name, "name")?, input.value);
            }
            shadow.observe_with(shared(sighting, "sighting")?.read()?, named)?;
            Ok(())
        })
    }
}

/// What the body `player` should do next. It gives `FORECASE_STATUS_NO_FORECAST` until the shadow is ready, and while
/// the body is unseen or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_play(
    shadow: *mut ForecaseShadow,
    player: u64,
    out: *mut ForecaseControls,
) -> ForecaseStatus {
    unsafe {
        change(shadow, |shadow| {
            let (out, controls) = (output(out, "out")?, controls(shadow, player)?);
            out.write(ForecaseControls {
                velocity: controls.velocity.into(),
                facing: controls.facing.into(),
                jump: controls.jump.into(),
                fire: controls.fire.into(),
                source: match controls.source {
                    Source::Place => FORECASE_SOURCE_PLACE,
                    Source::Unstuck => FORECASE_SOURCE_UNSTUCK,
                    _ => FORECASE_SOURCE_SITUATION,
                },
                weapon: c_name(controls.weapon.unwrap_or_default()),
                action: c_name(controls.action.unwrap_or_default()),
            });
            Ok(())
        })
    }
}

/// The value that the body `player` should give the input `name` on this frame. It is 0 where there are no controls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_input(
    shadow: *mut ForecaseShadow,
    player: u64,
    name: *const c_char,
    out: *mut f32,
) -> ForecaseStatus {
    unsafe {
        change(shadow, |shadow| {
            let (out, name) = (output(out, "out")?.write(0.0), text(name, "name")?);
            *out = controls(shadow, player)?.input(name);
            Ok(())
        })
    }
}

/// Gives the body `player` an order, which holds until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_steer(
    shadow: *mut ForecaseShadow,
    player: u64,
    order: *const ForecaseOrder,
) -> ForecaseStatus {
    unsafe {
        change(shadow, |shadow| {
            let order = shared(order, "order")?;
            let place = flagged(order.place, order.has_place != 0, "`place` is set, but `has_place` is 0")?;
            let target = flagged(order.target, order.has_target != 0, "`target` is set, but `has_target` is 0")?;
            Ok(shadow.steer(player, Order { place: place.map(Into::into), target })?)
        })
    }
}

/// Sets the skill of the body `player`, from 0 to 1. At 1 it is the watched player's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_set_skill(
    shadow: *mut ForecaseShadow,
    player: u64,
    skill: f64,
) -> ForecaseStatus {
    unsafe { change(shadow, |shadow| Ok(shadow.set_skill(player, skill)?)) }
}

/// Keeps its bodies to a copy of `navmesh`, which needs the same up axis. Null takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_set_navmesh(
    shadow: *mut ForecaseShadow,
    navmesh: *const ForecaseNavmesh,
) -> ForecaseStatus {
    unsafe { change(shadow, |shadow| Ok(shadow.set_navmesh(navmesh.as_ref().map(|navmesh| navmesh.0.clone()))?)) }
}

/// `forecase_navmesh_set_closed`, for the shadow's copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_set_closed(
    shadow: *mut ForecaseShadow,
    polygon: u32,
    is_closed: i32,
) -> ForecaseStatus {
    unsafe {
        change(shadow, |shadow| {
            let navmesh =
                shadow.navmesh_mut().ok_or_else(|| Stop::invalid("the shadow has no navmesh on this level"))?;
            Ok(navmesh.set_closed(polygon, is_closed != 0)?)
        })
    }
}

/// Ends the match, drops the navmesh, and moves to the named level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_change_level(
    shadow: *mut ForecaseShadow,
    name: *const c_char,
) -> ForecaseStatus {
    unsafe { change(shadow, |shadow| Ok(shadow.change_level(text(name, "name")?)?)) }
}

/// Ends everyone's path, so that the clock may start again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_end_match(shadow: *mut ForecaseShadow) -> ForecaseStatus {
    guard(|| unsafe { exclusive(shadow, "shadow") }.map(|shadow| shadow.0.end_match()))
}

/// Writes 1 if it has watched enough to play, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_is_ready(shadow: *const ForecaseShadow, out: *mut i32) -> ForecaseStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(shadow, "shadow")?.0.is_ready().into());
        Ok(())
    })
}

/// Writes the shadow to a file. If that fails, a file already there is left whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_save(shadow: *const ForecaseShadow, path: *const c_char) -> ForecaseStatus {
    guard(|| unsafe { Ok(shared(shadow, "shadow")?.0.save(text(path, "path")?)?) })
}

/// Saves the shadow to memory. Free the result with `forecase_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_to_bytes(
    shadow: *const ForecaseShadow,
    out: *mut ForecaseBytes,
) -> ForecaseStatus {
    guard(|| unsafe { to_bytes(shared(shadow, "shadow").map(|shadow| &shadow.0), out) })
}

/// Makes a shadow from a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_load(path: *const c_char, out: *mut *mut ForecaseShadow) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseShadow(Shadow::load(text(path, "path")?)?))) })
}

/// Makes a shadow from the bytes of a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_shadow_from_bytes(
    data: *const u8,
    size: usize,
    out: *mut *mut ForecaseShadow,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseShadow(Shadow::from_bytes(array(data, size, "data")?)?))) })
}
