//! What the game tells the tracker.

use std::ffi::c_char;

use forecase::{DVec3, Sighting};

use crate::pointer::{array, optional_text};
use crate::status::Stop;

/// A position, direction or velocity in the game's own axes and unit. A 2D game leaves `z` at zero.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ForecaseVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<DVec3> for ForecaseVec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<ForecaseVec3> for DVec3 {
    fn from(ForecaseVec3 { x, y, z }: ForecaseVec3) -> Self {
        Self { x, y, z }
    }
}

/// The sighting has no position, as in turn-based play.
pub const FORECASE_NO_POSITION: u32 = 1 << 0;
/// `facing` is given.
pub const FORECASE_HAS_FACING: u32 = 1 << 1;
/// `rival` is given.
pub const FORECASE_HAS_RIVAL: u32 = 1 << 2;
/// `team` is given.
pub const FORECASE_HAS_TEAM: u32 = 1 << 3;
/// `health` is given.
pub const FORECASE_HAS_HEALTH: u32 = 1 << 4;
/// `armor` is given.
pub const FORECASE_HAS_ARMOR: u32 = 1 << 5;
/// A shot left since the last sighting.
pub const FORECASE_FIRING: u32 = 1 << 6;
/// No shot left since the last sighting. With neither flag, it is unknown.
pub const FORECASE_NOT_FIRING: u32 = 1 << 7;
/// `platform` is given.
pub const FORECASE_HAS_PLATFORM: u32 = 1 << 8;
/// `velocity` is given.
pub const FORECASE_HAS_VELOCITY: u32 = 1 << 9;

/// One player at one instant. Start from all zeros. A field that has a flag is refused if it is set without it.
#[repr(C)]
pub struct ForecaseSighting {
    /// Game time in seconds: it stops in a pause.
    pub time: f64,
    /// Any number that stays with this player.
    pub player: u64,
    /// Which fields are given: `FORECASE_HAS_FACING` and the like, joined by `|`.
    pub flags: u32,
    /// Players of one team are not rivals.
    pub team: u32,
    /// Where they are.
    pub position: ForecaseVec3,
    /// The direction in which they look, of any length.
    pub facing: ForecaseVec3,
    /// Where their opponent is. Left out, it is the nearest observed player of another team.
    pub rival: ForecaseVec3,
    /// The velocity of the lift or vehicle that carries them, which is not learned as their own.
    pub platform: ForecaseVec3,
    /// Health, on any scale.
    pub health: f64,
    /// Armor, on any scale.
    pub armor: f64,
    /// The weapon in hand, or null.
    pub weapon: *const c_char,
    /// What they are doing, or null.
    pub action: *const c_char,
    /// Anything else that bears on their next action, such as a stance or the phase of a round; or null.
    pub context: *const c_char,
    /// Tags joined by `;`, or null. `spawn`, `teleport` and `death` break the path; any other is a goal just reached.
    pub events: *const c_char,
    /// Their velocity in the world, in units per second. Left out, it is measured from their positions.
    pub velocity: ForecaseVec3,
}

/// A field that is given only with its flag. Ignoring one without it would hide the caller's slip.
pub fn flagged<T: Default + PartialEq>(value: T, is_given: bool, complaint: &str) -> Result<Option<T>, Stop> {
    if is_given || value == T::default() { Ok(is_given.then_some(value)) } else { Err(Stop::invalid(complaint)) }
}

impl ForecaseSighting {
    /// The result borrows the caller's strings, so it must not outlive the call.
    pub unsafe fn read(&self) -> Result<Sighting<'static>, Stop> {
        let has = |flag| self.flags & flag != 0;
        if self.flags >= FORECASE_HAS_VELOCITY << 1 || has(FORECASE_FIRING) && has(FORECASE_NOT_FIRING) {
            return Err(Stop::invalid(format_args!("`flags` is {:#x}, which is unknown or contradictory", self.flags)));
        }
        macro_rules! field {
            ($name:ident, $flag:ident) => {{
                let complaint = concat!("`", stringify!($name), "` is set, but `flags` lacks ", stringify!($flag));
                flagged(self.$name, has($flag), complaint)?.map(Into::into)
            }};
        }
        let mut sighting = Sighting::unplaced(self.time, self.player);
        let complaint = "`position` is set, but `flags` has FORECASE_NO_POSITION";
        sighting.position = flagged(self.position, !has(FORECASE_NO_POSITION), complaint)?.map(Into::into);
        sighting.velocity = field!(velocity, FORECASE_HAS_VELOCITY);
        sighting.facing = field!(facing, FORECASE_HAS_FACING);
        sighting.rival = field!(rival, FORECASE_HAS_RIVAL);
        sighting.platform = field!(platform, FORECASE_HAS_PLATFORM);
        sighting.team = field!(team, FORECASE_HAS_TEAM);
        sighting.health = field!(health, FORECASE_HAS_HEALTH);
        sighting.armor = field!(armor, FORECASE_HAS_ARMOR);
        sighting.firing = has(FORECASE_FIRING | FORECASE_NOT_FIRING).then_some(has(FORECASE_FIRING));
        unsafe {
            sighting.weapon = optional_text(self.weapon, "weapon")?;
            sighting.action = optional_text(self.action, "action")?;
            sighting.context = optional_text(self.context, "context")?;
            sighting.events = optional_text(self.events, "events")?.unwrap_or_default();
        }
        Ok(sighting)
    }
}

/// Memory for one call's sightings, kept so that a frame allocates nothing. It is empty between calls.
#[derive(Default)]
pub struct Batch(Vec<Sighting<'static>>);

impl Batch {
    pub unsafe fn with<T>(
        &mut self,
        sightings: *const ForecaseSighting,
        count: usize,
        observe: impl FnOnce(&[Sighting]) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut batch = std::mem::take(&mut self.0);
        for sighting in unsafe { array(sightings, count, "sightings") }? {
            batch.push(unsafe { sighting.read() }?);
        }
        let result = observe(&batch);
        batch.clear();
        self.0 = batch;
        result
    }
}
