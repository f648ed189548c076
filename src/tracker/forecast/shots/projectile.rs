//! What is fired, and how well.

use glam::{DVec3, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::motion::Motion;
use crate::SettingError;
use crate::tracker::sighting::check_point;
use crate::tracker::{Point, Up};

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
/// let rocket = Projectile::new(900.0).hit_radius(40.0).blast_radius(120.0).skill(Skill::new(0.7, 1));
/// let grenade = Projectile::new(600.0).gravity(800.0).high_arc().wind_up(0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub(crate) motion: Motion,
    pub(crate) hit_radius: Option<f64>,
    pub(crate) blast_radius: f64,
    pub(crate) feet: f64,
    gravity: f64,
    gravity_vector: DVec3,
    pub(crate) range: f64,
    pub(crate) life: f64,
    pub(crate) is_high_arc: bool,
    pub(crate) wind_up: f64,
    pub(crate) inherited: DVec3,
    pub(crate) skill: Skill,
}

impl Projectile {
    /// A shot that leaves the muzzle at `speed` units per second.
    pub fn new(speed: f64) -> Self {
        Self {
            motion: Motion { speed, drag: 0.0, thrust: 0.0, top_speed: f64::INFINITY },
            hit_radius: None,
            blast_radius: 0.0,
            feet: 0.0,
            gravity: 0.0,
            gravity_vector: DVec3::ZERO,
            range: f64::INFINITY,
            life: f64::INFINITY,
            is_high_arc: false,
            wind_up: 0.0,
            inherited: DVec3::ZERO,
            skill: Skill::new(1.0, 0),
        }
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

    /// The shot bursts on the floor, with damage that falls linearly to nothing at `radius` from the player.
    ///
    /// It is then aimed to do the most damage: usually at the feet, and at the body where there is no floor to hit.
    #[must_use]
    pub fn blast_radius(self, radius: f64) -> Self {
        Self { blast_radius: radius, ..self }
    }

    /// How far the player's feet are below the position that the tracker is given. Left out, it is 0.
    #[must_use]
    pub fn feet(self, distance: f64) -> Self {
        Self { feet: distance, ..self }
    }

    /// The shot's fall, in units per second², against the tracker's up axis.
    #[must_use]
    pub fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// A pull in any direction, in units per second² and the game's axes. It adds to [`gravity`](Self::gravity).
    #[must_use]
    pub fn gravity_vector(self, acceleration: impl Point) -> Self {
        Self { gravity_vector: acceleration.to_dvec3(), ..self }
    }

    /// Linear drag: the shot slows by `rate` times its velocity each second.
    #[must_use]
    pub fn drag(self, rate: f64) -> Self {
        Self { motion: Motion { drag: rate, ..self.motion }, ..self }
    }

    /// The shot gains `acceleration` units per second² along its launch direction, until its speed in that direction
    /// is `top_speed`, which may be infinite. Gravity and inherited velocity come on top.
    #[must_use]
    pub fn thrust(self, acceleration: f64, top_speed: f64) -> Self {
        Self { motion: Motion { thrust: acceleration, top_speed, ..self.motion }, ..self }
    }

    /// The farthest from the muzzle that the shot can hit, in a straight line.
    #[must_use]
    pub fn range(self, distance: f64) -> Self {
        Self { range: distance, ..self }
    }

    /// The longest that the shot flies, in seconds. None flies for more than an hour.
    #[must_use]
    pub fn life(self, seconds: f64) -> Self {
        Self { life: seconds, ..self }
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

    /// In the game's axes.
    pub(crate) fn whole_gravity(&self, up: Up) -> DVec3 {
        self.gravity_vector + up.to_game(DVec3::NEG_Z * self.gravity)
    }

    pub(crate) fn check(&self) -> Result<(), SettingError> {
        let Motion { speed, drag, thrust, top_speed } = self.motion;
        let slowest = if thrust > 0.0 { 0.0 } else { f64::MIN_POSITIVE };
        SettingError::check("speed", speed, slowest.., "above 0, or 0 with thrust")?;
        SettingError::check("top_speed", top_speed, speed.max(f64::MIN_POSITIVE).., "above 0, and at least `speed`")?;
        SettingError::check("range", self.range, f64::MIN_POSITIVE.., "above 0")?;
        SettingError::check("life", self.life, f64::MIN_POSITIVE.., "above 0")?;
        for (name, size) in
            [("drag", drag), ("thrust", thrust), ("blast_radius", self.blast_radius), ("feet", self.feet)]
        {
            SettingError::check(name, size, 0.0..=1e15, "from 0 to 1e15")?;
        }
        check_point("gravity_vector", self.gravity_vector)?;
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
