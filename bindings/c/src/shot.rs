//! Aiming at a forecast.

use forecase::{DVec3, Projectile, Shot, Skill};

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
    /// Units per second; `INFINITY` for hitscan.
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
}

unsafe fn read(projectile: *const ForecaseProjectile) -> Result<Projectile, Stop> {
    let &ForecaseProjectile { speed, hit_radius, gravity, wind_up, inherit, skill, seed, flags } =
        unsafe { shared(projectile, "projectile") }?;
    if flags >= FORECASE_HAS_SKILL << 1 {
        return Err(Stop::invalid(format_args!("the projectile's `flags` is {flags:#x}, which is unknown")));
    }
    let mut projectile = Projectile::new(speed).gravity(gravity).wind_up(wind_up).inherit(DVec3::from(inherit));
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
    /// The chance of a hit, from 0 to 1.
    pub chance: f64,
}

impl From<Shot> for ForecaseShot {
    fn from(Shot { direction, target, flight_time, chance, .. }: Shot) -> Self {
        Self { direction: direction.into(), target: target.into(), flight_time, chance }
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
