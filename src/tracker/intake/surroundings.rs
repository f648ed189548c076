//! Who else is about: the rival, the prize and companions.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// Someone unseen for longer than this many seconds is no longer about.
const STALE: f64 = 3.0;
/// Companions are within about this many seconds of travel, and this share of the pace in velocity.
const COMPANION_DISTANCE: f32 = 1.0;
const COMPANION_VELOCITY: f32 = 0.3;
/// The weight of a close companion's velocity, beside the player's own.
const COMPANION_WEIGHT: f32 = 4.0;

/// A player's latest sighting, as others see it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub player: u64,
    pub time: f64,
    pub position: DVec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub team: Option<u32>,
    pub action: u16,
}

/// Another's place and motion, from one player's position. Lengths are in seconds of travel at the pace.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Other {
    pub player: Option<u64>,
    pub offset: Vec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub action: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    /// What the player attends to: the rival that the game named, or else the prize, or else the nearest rival.
    pub focus: Other,
    /// How much faster those who move with the player are going.
    pub companions: Vec3,
}

impl Surroundings {
    pub fn of(me: &Presence, named_rival: Option<DVec3>, everyone: &[Option<Presence>], pace: f32) -> Self {
        let offset_to = |position: DVec3| ((position - me.position) / f64::from(pace)).as_vec3();
        let sought = named_rival.map_or(Vec3::ZERO, offset_to);
        let mut focus = (false, f32::MAX, Other::default());
        let (mut companions, mut company) = (Vec3::ZERO, 1.0);
        for other in everyone.iter().flatten() {
            if other.player == me.player || (me.time - other.time).abs() > STALE {
                continue;
            }
            let (offset, velocity) = (offset_to(other.position), other.velocity / pace);
            let distance = offset.distance_squared(sought);
            if me.team.is_some() && other.team == me.team {
                let faster = velocity - me.velocity / pace;
                let apart =
                    (offset / COMPANION_DISTANCE).length_squared() + (faster / COMPANION_VELOCITY).length_squared();
                let weight = COMPANION_WEIGHT / (1.0 + apart * apart);
                companions += faster * weight;
                company += weight;
                continue;
            }
            let is_prize = named_rival.is_none() && me.team.is_some() && other.team.is_none();
            // The player's number settles ties, so that the order of joining does not matter.
            if (!is_prize, distance, Some(other.player)) < (!focus.0, focus.1, focus.2.player) {
                let other =
                    Other { player: Some(other.player), offset, velocity, facing: other.facing, action: other.action };
                focus = (is_prize, distance, other);
            }
        }
        let focus = match named_rival {
            // A named rival who is also observed lends their motion.
            Some(_) if focus.1 < 0.01 => Other { offset: sought, ..focus.2 },
            Some(_) => Other { offset: sought, ..Other::default() },
            None => focus.2,
        };
        Self { focus, companions: companions / company }
    }
}
