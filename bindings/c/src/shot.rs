//! Aiming at a forecast.

use forecase::{DVec3, Projectile, Shot, Skill};

use crate::config::or_default;
use crate::forecast::{ForecaseForecast, Paths, ask, filled};
use crate::pointer::{fill, output, outputs, shared};
use crate::sighting::{ForecaseVec3, flagged};
use crate::status::{ForecaseStatus, Stop, guard};

/// Under gravity, lob the shot rather than take the flatter, quicker arc.
pub const FORECASE_HIGH_ARC: u32 = 1 << 0;
/// `skill` is given.
pub const FORECASE_HAS_SKILL: u32 = 1 << 1;

/// A weapon's shot. Start from all zeros: only `speed` is required.
#[repr(C)]
pub struct ForecaseProjectile {
    /// Units per second; `INFINITY` for hitscan. It may be zero with `thrust`.
    pub speed: f64,
    /// How near the player's position counts as a hit. At zero, it is a tenth of a second's usual travel.
    pub hit_radius: f64,
    /// The shot's fall against the up axis, in units per second squared, without a sign.
    pub gravity: f64,
    /// Seconds from the forecast's time until the shot leaves.
    pub wind_up: f64,
    /// The velocity that the shot takes from the shooter.
    pub inherit: ForecaseVec3,
    /// How well it is aimed, from 0, which is hopeless, to 1. Without `FORECASE_HAS_SKILL` it is aimed perfectly.
    pub skill: f64,
    /// Seeds the aim's wavering. Give each NPC its own.
    pub seed: u64,
    /// `FORECASE_HIGH_ARC` and `FORECASE_HAS_SKILL`, joined by `|`.
    pub flags: u32,
    /// The shot slows by this many times its velocity each second.
    pub drag: f64,
    /// It gains this many units per second squared along its launch direction.
    pub thrust: f64,
    /// The speed at which thrust ends. At zero, there is none.
    pub top_speed: f64,
    /// A pull in any direction, in units per second squared. It adds to `gravity`.
    pub gravity_vector: ForecaseVec3,
    /// The farthest from the muzzle that it can hit. At zero, there is no limit.
    pub range: f64,
    /// The longest that it flies, in seconds. At zero, it is an hour.
    pub life: f64,
    /// It bursts, with damage that falls linearly to nothing at this distance, and is aimed to do the most damage.
    pub blast_radius: f64,
    /// How far the player's feet are below the position that the tracker is given.
    pub feet: f64,
}

unsafe fn read(projectile: *const ForecaseProjectile) -> Result<Projectile, Stop> {
    let given = unsafe { shared(projectile, "projectile") }?;
    let &ForecaseProjectile { hit_radius, skill, seed, flags, .. } = given;
    if flags >= FORECASE_HAS_SKILL << 1 {
        return Err(Stop::invalid(format_args!("the projectile's `flags` is {flags:#x}, which is unknown")));
    }
    let mut projectile = Projectile::new(given.speed)
        .gravity(given.gravity)
        .gravity_vector(DVec3::from(given.gravity_vector))
        .wind_up(given.wind_up)
        .inherit(DVec3::from(given.inherit))
        .drag(given.drag)
        .thrust(given.thrust, or_default(given.top_speed, f64::INFINITY))
        .range(or_default(given.range, f64::INFINITY))
        .life(or_default(given.life, f64::INFINITY))
        .blast_radius(given.blast_radius)
        .feet(given.feet);
    if hit_radius != 0.0 {
        projectile = projectile.hit_radius(hit_radius);
    }
    if flags & FORECASE_HIGH_ARC != 0 {
        projectile = projectile.high_arc();
    }
    let skill =
        flagged(skill, flags & FORECASE_HAS_SKILL != 0, "`skill` is set, but `flags` lacks FORECASE_HAS_SKILL")?;
    Ok(skill.map_or(projectile, |level| projectile.skill(Skill::new(level, seed))))
}

/// How to fire.
#[repr(C)]
pub struct ForecaseShot {
    /// The unit direction in which to launch.
    pub direction: ForecaseVec3,
    /// Where the shot will be after its flight time.
    pub target: ForecaseVec3,
    /// Seconds from launch to the target; 0 for hitscan.
    pub flight_time: f64,
    /// The chance of a hit, from 0 to 1. For a shot at the floor, any damage from the blast is a hit.
    pub chance: f64,
    /// The expected damage, from 0 to 1, where a direct hit does 1.
    pub damage: f64,
    /// 1 if the shot is aimed to burst on the floor at `target`, and 0 if to strike the player.
    pub is_at_floor: i32,
}

impl From<Shot> for ForecaseShot {
    fn from(Shot { direction, target, flight_time, chance, damage, is_at_floor, .. }: Shot) -> Self {
        Self {
            direction: direction.into(),
            target: target.into(),
            flight_time,
            chance,
            damage,
            is_at_floor: is_at_floor.into(),
        }
    }
}

/// The shot from `muzzle` that is likeliest to hit, or `FORECASE_STATUS_OUT_OF_REACH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_intercept(
    forecast: *const ForecaseForecast,
    muzzle: ForecaseVec3,
    projectile: *const ForecaseProjectile,
    out: *mut ForecaseShot,
) -> ForecaseStatus {
    unsafe { ask(forecast, out, |forecast| Ok(forecast.intercept(DVec3::from(muzzle), read(projectile)?)?.into())) }
}

/// Distinct shots, the best first, for the game to test against its walls. Writes up to `capacity` shots, and for each
/// of them `points` points to `paths`, evenly spaced in time from the muzzle to the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_forecast_shots(
    forecast: *const ForecaseForecast,
    muzzle: ForecaseVec3,
    projectile: *const ForecaseProjectile,
    shots: *mut ForecaseShot,
    capacity: usize,
    paths: *mut ForecaseVec3,
    points: usize,
    count: *mut usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        let count = output(count, "count")?.write(0);
        let mut paths = Paths::new(paths, capacity, points)?;
        let found =
            filled(forecast)?.shots(DVec3::from(muzzle), read(projectile)?)?.enumerate().map(|(index, shot)| {
                paths.write(index, |share| shot.point(share));
                shot.into()
            });
        *count = fill(outputs(shots, capacity, "shots")?, found);
        Ok(())
    })
}
