//! Aiming a shot at a forecast.

use glam::{DVec3, Vec2, Vec3};

use super::ballistics::{Flight, Launcher};
use crate::SettingError;
use crate::tracker::forecast::cloud::{Cloud, POINTS};
use crate::tracker::forecast::{GLANCE_INTERVAL, GLANCES};
use crate::tracker::path::Span;
use crate::tracker::sighting::check_point;
use crate::tracker::{Forecast, Point, Projectile};

/// The most shots offered for one forecast.
const MOST_SHOTS: usize = 4;
/// The hit radius when none is given, in seconds of travel at the pace.
const USUAL_HIT_RADIUS: f32 = 0.1;

/// No aim is wider than this, as the tangent of the angle.
const WIDEST_ERROR: f32 = 0.6;

/// How to fire.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The unit direction in which to launch.
    pub direction: DVec3,
    /// Seconds from launch to the target; 0 for hitscan.
    pub flight_time: f64,
    /// Where the shot will be after its flight time.
    pub target: DVec3,
    /// The chance of a hit, from 0 to 1.
    pub chance: f64,
    muzzle: DVec3,
    /// How far gravity pulls the shot off a straight line, over the whole flight.
    fall: DVec3,
}

impl Shot {
    /// The point `share` of the way through the flight, from 0 at the muzzle to 1 at the target. Cast rays between them.
    pub fn point(&self, share: f64) -> DVec3 {
        self.muzzle.lerp(self.target, share) - self.fall * (share * (1.0 - share))
    }
}

/// Why no shot exists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoShot {
    /// The shot is too slow, or falls too soon, to meet the player within the forecast's reach.
    #[error("the shot cannot reach the player within the time that the forecast covers")]
    OutOfReach,
    /// The game vetoed every candidate.
    #[error("every candidate shot was vetoed")]
    Blocked,
    /// The muzzle or a setting of the projectile cannot be used.
    #[error(transparent)]
    Invalid(#[from] SettingError),
}

impl Forecast {
    /// The shot from `muzzle` that is likeliest to hit. `muzzle` is where the shot will leave, after any wind-up.
    pub fn intercept(&self, muzzle: impl Point, projectile: Projectile) -> Result<Shot, NoShot> {
        self.intercept_where(muzzle, projectile, |_| true)
    }

    /// The first of [`shots`](Self::shots) that `is_clear` accepts, such as one that misses the game's walls.
    pub fn intercept_where(
        &self,
        muzzle: impl Point,
        projectile: Projectile,
        is_clear: impl FnMut(&Shot) -> bool,
    ) -> Result<Shot, NoShot> {
        self.shots(muzzle, projectile)?.find(is_clear).ok_or(NoShot::Blocked)
    }

    /// One to four distinct shots. The first is the likeliest to hit, and each later one covers futures that those
    /// before it miss.
    pub fn shots(&self, muzzle: impl Point, projectile: Projectile) -> Result<impl Iterator<Item = Shot>, NoShot> {
        let muzzle = muzzle.to_dvec3();
        check_point("muzzle", muzzle)?;
        projectile.check()?;
        let launcher = Launcher::new(self, muzzle, &projectile);
        let central = launcher.meet(|seconds| self.along(&self.centre, seconds)).ok_or(NoShot::OutOfReach)?;
        let aiming = Aiming::new(self, projectile, launcher, central);
        let mut rest = Some(aiming.crossings);
        let flights = (0..MOST_SHOTS).map_while(move |_| {
            let crossing = rest?.densest(aiming.blurred)?;
            rest = rest.and_then(|mut rest| rest.remove_near(crossing, aiming.blurred * 1.5).then_some(rest));
            Some(aiming.shot(aiming.flight_through(crossing), muzzle))
        });
        let mut flights = flights.peekable();
        flights.peek().ok_or(NoShot::OutOfReach)?;
        Ok(flights)
    }
}

/// The futures as the shot sees them: where each crosses the plane that the shot passes through head on.
#[derive(Clone, Copy)]
struct Aiming<'a> {
    forecast: &'a Forecast,
    projectile: Projectile,
    launcher: Launcher,
    /// The flight that meets the forecast's centre.
    central: Flight,
    span: Span,
    crossings: Cloud,
    /// How much later than the centre each future is met.
    delays: [f32; POINTS],
    radius: f32,
    blurred: f32,
}

impl<'a> Aiming<'a> {
    fn new(forecast: &'a Forecast, projectile: Projectile, launcher: Launcher, central: Flight) -> Self {
        let span = forecast.knots.span(launcher.wind_up + central.time);
        let (heading, slowness) = launcher.arrival(&central);
        let (mut crossings, mut delays) = (Cloud::default(), [0.0; POINTS]);
        for (index, (path, weight)) in forecast.weighted(span).enumerate() {
            let (offset, velocity) = (span.point(&(path - forecast.centre)), span.velocity(&path) + forecast.drift);
            // A future that all but outruns the shot is met as if it were slower.
            let closing = (1.0 - velocity.dot(heading) * slowness).max(0.2);
            delays[index] = offset.dot(heading) * slowness / closing;
            crossings.set(index, (offset + velocity * delays[index]).reject_from_normalized(heading), weight);
        }
        let radius = projectile.hit_radius.map_or(USUAL_HIT_RADIUS, |radius| forecast.in_paces(radius));
        let blurred = forecast.blurred(span, radius);
        Self { forecast, projectile, launcher, central, span, crossings, delays, radius, blurred }
    }

    /// The flight that passes through `crossing`, timed for the futures there, as this shooter would judge it.
    fn flight_through(&self, crossing: Vec3) -> Flight {
        let (forecast, launcher) = (self.forecast, &self.launcher);
        let near = self.crossings.near(crossing, self.blurred);
        let near = near.iter().flat_map(|weights| weights.0).zip(self.delays);
        let (sum, total) = near.fold((0.0, f32::MIN_POSITIVE), |(sum, total), (w, delay)| (sum + w * delay, total + w));
        let time = (self.central.time + sum / total).max(0.0);
        let seconds = launcher.wind_up + time;
        let offset =
            launcher.point(&Flight { time, ..self.central }) + crossing - forecast.along(&forecast.centre, seconds);
        let offset = if launcher.is_hitscan() { crossing } else { offset } + self.misjudgement(seconds);
        launcher.meet(|seconds| forecast.along(&forecast.centre, seconds) + offset).unwrap_or(self.central)
    }

    /// What a shooter misses by for not yet having seen the player's latest change of course.
    fn misjudgement(&self, seconds: f32) -> Vec3 {
        let (forecast, reaction) = (self.forecast, self.projectile.skill.reaction() as f32);
        let interval = GLANCE_INTERVAL as f32;
        let ago = |seconds: f32| {
            let glance = ((seconds / interval) as usize).min(GLANCES - 2);
            forecast.glances[glance].lerp(forecast.glances[glance + 1], seconds / interval - glance as f32)
        };
        let velocity = |at: f32| (ago(at) - ago(at + interval)) / interval;
        let (now, then) = (velocity(0.0), velocity(reaction));
        ago(reaction) + then * reaction + (then - now) * (0.5 * seconds)
    }

    /// The launch direction, with the shooter's aim error.
    fn wavered(&self, flight: &Flight, muzzle: DVec3) -> Vec3 {
        let (direction, error) = (flight.direction, self.projectile.skill.error(self.forecast.time));
        if error == Vec2::ZERO {
            return direction;
        }
        let error = error * (self.radius / flight.range.max(self.radius));
        let error = error / (1.0 + error.length_squared() / (WIDEST_ERROR * WIDEST_ERROR)).sqrt();
        let sideways = Vec3::Z.cross(direction).normalize_or(Vec3::X);
        let upwards = direction.cross(sideways);
        // A shot within a flat game's plane stays within it.
        let error = if muzzle.z == 0.0 && self.forecast.up.to_game(direction.as_dvec3()).z == 0.0 {
            let normal = self.forecast.up.to_z_up(DVec3::Z).as_vec3();
            normal.cross(direction) * error.x
        } else {
            sideways * error.x + upwards * error.y
        };
        (direction + error).normalize_or(direction)
    }

    fn shot(&self, mut flight: Flight, muzzle: DVec3) -> Shot {
        let (forecast, launcher) = (self.forecast, &self.launcher);
        flight.direction = self.wavered(&flight, muzzle);
        let (heading, _) = launcher.arrival(&self.central);
        let passing =
            launcher.point(&Flight { direction: flight.direction, ..self.central }) - launcher.point(&self.central);
        let evidence =
            forecast.evidence(&self.crossings, self.span, passing.reject_from_normalized(heading), self.radius);
        let flight_time = f64::from(flight.time);
        Shot {
            direction: forecast.up.to_game(flight.direction.as_dvec3().normalize_or(DVec3::X)),
            flight_time,
            target: forecast.in_game(launcher.point(&flight)),
            chance: f64::from(forecast.odds.chance(evidence)).max(0.0),
            muzzle,
            fall: forecast.up.to_game(DVec3::NEG_Z * (0.5 * self.projectile.gravity * flight_time * flight_time)),
        }
    }
}
