//! What is fired, and how well.

use glam::{DVec3, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::SettingError;
use crate::tracker::Point;
use crate::tracker::sighting::check_point;

/// The reaction delay at no skill at all, in seconds.
const SLOWEST_REACTION: f64 = 0.4;
/// Aim error drifts to a new value this many times a second.
const WAVER_RATE: f64 = 1.5;
/// Upward error, as a share of sideways error.
const UPWARD_ERROR: f32 = 0.3;

/// A weapon's shot, for [`Forecast::intercept`](crate::tracker::Forecast::intercept). Lengths are in the game's unit.
///
/// ```
/// use forecase::{Projectile, Skill};
///
/// let rocket = Projectile::new(900.0).hit_radius(40.0).skill(Skill::new(0.7, 1));
/// let grenade = Projectile::new(600.0).gravity(800.0).high_arc().wind_up(0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub(crate) speed: f64,
    pub(crate) hit_radius: Option<f64>,
    pub(crate) gravity: f64,
    pub(crate) is_high_arc: bool,
    pub(crate) wind_up: f64,
    pub(crate) inherited: DVec3,
    pub(crate) skill: Skill,
}

impl Projectile {
    /// A shot that leaves the muzzle at `speed` units per second.
    pub fn new(speed: f64) -> Self {
        let skill = Skill::new(1.0, 0);
        Self { speed, hit_radius: None, gravity: 0.0, is_high_arc: false, wind_up: 0.0, inherited: DVec3::ZERO, skill }
    }

    /// A shot that arrives as soon as it is fired.
    pub fn hitscan() -> Self {
        Self::new(f64::INFINITY)
    }

    /// How near the player's position counts as a hit. Left out, it is a tenth of a second's usual travel.
    #[must_use]
    pub fn hit_radius(self, radius: f64) -> Self {
        Self { hit_radius: Some(radius), ..self }
    }

    /// The shot's fall, in units per second², against the tracker's up axis.
    #[must_use]
    pub fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// Under gravity, lobs the shot rather than taking the flatter, quicker arc.
    #[must_use]
    pub fn high_arc(self) -> Self {
        Self { is_high_arc: true, ..self }
    }

    /// Seconds from the forecast's time until the shot leaves. Add the forecast's age if it is not this frame's.
    #[must_use]
    pub fn wind_up(self, seconds: f64) -> Self {
        Self { wind_up: seconds, ..self }
    }

    /// The velocity that the shot takes from the shooter.
    #[must_use]
    pub fn inherit(self, velocity: impl Point) -> Self {
        Self { inherited: velocity.to_dvec3(), ..self }
    }

    /// How well the shot is aimed. Left out, it is aimed perfectly.
    #[must_use]
    pub fn skill(self, skill: Skill) -> Self {
        Self { skill, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SettingError> {
        SettingError::check("speed", self.speed, f64::MIN_POSITIVE.., "above 0")?;
        SettingError::check("hit_radius", self.hit_radius.unwrap_or(0.0), 0.0..=1e15, "from 0 to 1e15")?;
        SettingError::check("gravity", self.gravity, 0.0..=1e15, "from 0 to 1e15, as a size without a sign")?;
        SettingError::check("wind_up", self.wind_up, 0.0..=1e15, "0 or more seconds")?;
        SettingError::check("skill", self.skill.level, 0.0..=1.0, "from 0 to 1")?;
        check_point("inherit", self.inherited)
    }
}

/// How well an NPC shoots: a reaction delay, and an aim that wavers smoothly, measured in hit radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    level: f64,
    seed: u64,
}

impl Skill {
    /// `level` runs from 0, which is hopeless, to 1, which uses the forecast in full. Give each NPC its own `seed`.
    pub fn new(level: f64, seed: u64) -> Self {
        Self { level, seed }
    }

    /// How many seconds old the shooter's picture of the player is: from 0.4 down to none.
    pub fn reaction(&self) -> f64 {
        SLOWEST_REACTION * (1.0 - self.level) * (1.0 - self.level)
    }

    /// The aim's error sideways and upwards at the game time `time`, in hit radii.
    pub(crate) fn error(&self, time: f64) -> Vec2 {
        if self.level == 1.0 {
            return Vec2::ZERO;
        }
        let at_beat = |beat: f64| {
            let mut random = Pcg32::seed_from_u64(self.seed.rotate_left(32) ^ beat as i64 as u64);
            Vec2::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0))
        };
        let beat = (time * WAVER_RATE).floor();
        let share = (time * WAVER_RATE - beat) as f32;
        let waver = at_beat(beat).lerp(at_beat(beat + 1.0), share * share * (3.0 - 2.0 * share));
        // The error passes one hit radius just where the waver passes the level, so hits grow in step with the level.
        let level = (self.level as f32).max(0.02);
        let sideways = waver.x / level * ((1.0 - level) / (1.0 - waver.x.abs()).max(0.05)).sqrt();
        Vec2::new(sideways, UPWARD_ERROR * waver.y * sideways.abs())
    }
}
