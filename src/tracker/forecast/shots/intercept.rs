//! Aiming a shot at a forecast.

use glam::{DVec3, Vec2, Vec3};

use super::ballistics::{Flight, Launcher};
use super::motion::Motion;
use crate::SettingError;
use crate::tracker::forecast::cloud::{Cloud, POINTS, Space};
use crate::tracker::forecast::{GLANCE_INTERVAL, GLANCES};
use crate::tracker::sighting::check_point;
use crate::tracker::{Forecast, Point, Projectile, Skill};

/// The most shots offered for one forecast.
const MOST_SHOTS: usize = 4;
/// The hit radius when none is given, in seconds of travel at the pace.
const USUAL_HIT_RADIUS: f32 = 0.1;
/// Steps towards the point at which a blast does the most damage.
const BLAST_CLIMBS: usize = 6;
/// An unlikely direct hit is valued at up to this share less beside a blast, since its chance rests on a narrow peak.
const LONG_SHOT_DISCOUNT: f64 = 0.5;
/// A blast's damage is summed over this many rings.
const BLAST_RINGS: usize = 3;
/// The median distance across a view of a blur, as a share of the median distance in all.
const FLATTENED: f32 = 0.77;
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
    /// The chance of a hit, from 0 to 1. For a shot at the floor, any damage from the blast is a hit.
    pub chance: f64,
    /// The expected damage, from 0 to 1, where a direct hit does 1.
    pub damage: f64,
    /// Whether the shot is aimed to burst on the floor at `target`, rather than to strike the player.
    pub is_at_floor: bool,
    muzzle: DVec3,
    motion: Motion,
    inherited: DVec3,
    gravity: DVec3,
}

impl Shot {
    /// The point `share` of the way through the flight, from 0 at the muzzle to 1 at the target. Cast rays between them.
    pub fn point(&self, share: f64) -> DVec3 {
        // The flight's end differs from the target by rounding.
        if self.flight_time == 0.0 || share == 1.0 {
            return self.muzzle.lerp(self.target, share);
        }
        let terms = self.motion.at(self.flight_time * share);
        self.muzzle + self.inherited * terms.coast + self.gravity * terms.fall + self.direction * terms.range
    }
}

/// Why no shot exists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoShot {
    /// The shot is too slow, falls too soon, or runs out of range or life before it meets the player.
    #[error("the shot cannot reach the player")]
    OutOfReach,
    /// The game vetoed every candidate.
    #[error("every candidate shot was vetoed")]
    Blocked,
    /// The muzzle or a setting of the projectile cannot be used.
    #[error(transparent)]
    Invalid(#[from] SettingError),
}

impl Forecast {
    /// The shot from `muzzle` that is likeliest to hit or, with a blast, that does the most damage.
    ///
    /// `muzzle` is where the shot will leave, after any wind-up.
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

    /// One to four distinct shots. The first is the best, and each later one covers futures that those before it miss.
    /// With a blast, they include one at the floor and one at the body, where both exist.
    pub fn shots(&self, muzzle: impl Point, projectile: Projectile) -> Result<impl Iterator<Item = Shot>, NoShot> {
        let muzzle = muzzle.to_dvec3();
        check_point("muzzle", muzzle)?;
        projectile.check()?;
        let launcher = Launcher::new(self, muzzle, &projectile);
        let central = launcher.meet(|seconds| self.along(&self.centre, seconds)).ok_or(NoShot::OutOfReach)?;
        let aiming = Aiming::new(self, muzzle, projectile, launcher, central);
        // The choice comes before the aim's error, so that a poor shooter cannot pick the luckier of the two.
        let is_floor_first = projectile.blast_radius > 0.0 && {
            let perfect = Aiming { projectile: projectile.skill(Skill::new(1.0, 0)), ..aiming };
            let [body, floor] =
                [false, true].map(|is_at_floor| perfect.shots(is_at_floor).next().map(|shot| shot.damage));
            floor >= body.map(|damage| damage * (1.0 - LONG_SHOT_DISCOUNT * (1.0 - damage)))
        };
        let first = if projectile.blast_radius > 0.0 { MOST_SHOTS - 1 } else { MOST_SHOTS };
        let shots = aiming.shots(is_floor_first).take(first).chain(aiming.shots(!is_floor_first));
        let mut shots = shots.take(MOST_SHOTS).peekable();
        shots.peek().ok_or(NoShot::OutOfReach)?;
        Ok(shots)
    }
}

/// The futures as the shot sees them: where each crosses the plane that the shot passes through head on.
#[derive(Clone, Copy)]
struct Aiming<'a> {
    forecast: &'a Forecast,
    muzzle: DVec3,
    projectile: Projectile,
    launcher: Launcher,
    /// The flight that meets the forecast's centre.
    central: Flight,
    /// From the forecast's time until then.
    seconds: f32,
    crossings: Cloud,
    /// How much later than the centre each future is met.
    delays: [f32; POINTS],
    radius: f32,
    blurred: f32,
}

impl<'a> Aiming<'a> {
    fn new(forecast: &'a Forecast, muzzle: DVec3, projectile: Projectile, launcher: Launcher, central: Flight) -> Self {
        let seconds = launcher.wind_up + central.time;
        let ((span, _), (heading, slowness)) = (forecast.span(seconds), launcher.arrival(&central));
        // A shot that flies within the players' plane sees it edge on. Seen flat, a volume's blur is narrower.
        let is_edge_on = forecast.flat_axis.is_some_and(|axis| heading[usize::from(axis) % 3] == 0.0);
        let (space, narrowing) = if is_edge_on { (Space::Line, 1.0) } else { (Space::Plane, FLATTENED) };
        let (mut crossings, mut delays) = (forecast.empty_cloud(seconds, space), [0.0; POINTS]);
        let mut delay_slots = delays.iter_mut();
        let centre_velocity = span.velocity(&forecast.centre) + forecast.drift;
        forecast.parts(seconds, |offset, apart, weight, width| {
            let velocity = centre_velocity + span.velocity(apart);
            // A future that all but outruns the shot is met as if it were slower.
            let delay = offset.dot(heading) * slowness / (1.0 - velocity.dot(heading) * slowness).max(0.2);
            crossings.push((offset + velocity * delay).reject_from_normalized(heading), weight, width * narrowing);
            delay_slots.next().into_iter().for_each(|slot| *slot = delay);
        });
        let radius = projectile.hit_radius.map_or(USUAL_HIT_RADIUS, |radius| forecast.in_paces(radius));
        let blurred = forecast.blurred(seconds, radius);
        Self { forecast, muzzle, projectile, launcher, central, seconds, crossings, delays, radius, blurred }
    }

    /// Shots at the floor or at the body, each at the densest futures that those before it leave.
    fn shots(self, is_at_floor: bool) -> impl Iterator<Item = Shot> {
        let blast = self.forecast.in_paces(self.projectile.blast_radius);
        let (mut rest, width) = match is_at_floor {
            false => (Some(self.crossings.peaks(self.blurred)), self.blurred),
            true if blast == 0.0 => (None, 0.0),
            true => (
                Some(self.forecast.cloud(self.seconds).sharpened(0.5 * blast)),
                self.forecast.blurred(self.seconds, 0.25 * blast),
            ),
        };
        let shots = (0..MOST_SHOTS).map_while(move |_| {
            let cloud = rest.as_mut()?;
            let aim = cloud.densest(width)?;
            let shot = if is_at_floor { self.at_floor(cloud, aim, blast) } else { Some(self.at_body(aim)) };
            rest.take_if(|cloud| !cloud.remove_near(aim, width * 1.5));
            Some(shot)
        });
        shots.flatten()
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

    /// The shooter's aim error sideways and upwards, as tangents, for a target of `radius` at `range`.
    fn error(&self, radius: f32, range: f32) -> Vec2 {
        let error = self.projectile.skill.error(self.forecast.time) * (radius / range.max(radius).max(1e-12));
        error / (1.0 + error.length_squared() / (WIDEST_ERROR * WIDEST_ERROR)).sqrt()
    }

    /// The normal of a flat game's plane, which a shot must not leave.
    fn plane(&self, direction: Vec3) -> Option<Vec3> {
        let up = self.forecast.world.up;
        (self.muzzle.z == 0.0 && up.to_game(direction.as_dvec3()).z == 0.0).then(|| up.to_z_up(DVec3::Z).as_vec3())
    }

    /// The launch direction, with the shooter's aim error.
    fn wavered(&self, flight: &Flight) -> Vec3 {
        let (direction, error) = (flight.direction, self.error(self.radius, flight.range));
        if error == Vec2::ZERO {
            return direction;
        }
        let sideways = Vec3::Z.cross(direction).normalize_or(Vec3::X);
        let error = match self.plane(direction) {
            Some(normal) => normal.cross(direction) * error.x,
            None => sideways * error.x + direction.cross(sideways) * error.y,
        };
        (direction + error).normalize_or(direction)
    }

    fn at_body(&self, crossing: Vec3) -> Shot {
        let (launcher, mut flight) = (&self.launcher, self.flight_through(crossing));
        flight.direction = self.wavered(&flight);
        let (heading, _) = launcher.arrival(&self.central);
        let passing =
            launcher.point(&Flight { direction: flight.direction, ..self.central }) - launcher.point(&self.central);
        self.shot(&flight, self.crossings.chance(passing.reject_from_normalized(heading), self.radius))
    }

    /// The shot that bursts on the floor near `aim`, an offset from the centre, where it harms `rest` the most.
    fn at_floor(&self, rest: &Cloud, aim: Vec3, blast: f32) -> Option<Shot> {
        let (forecast, launcher) = (self.forecast, &self.launcher);
        let centre = |seconds: f32| forecast.along(&forecast.centre, seconds);
        let (seconds, feet) = (launcher.wind_up + self.central.time, forecast.in_paces(self.projectile.feet));
        let aim = self.most_damaging(rest, aim, blast) + self.misjudgement(seconds) + self.error_on_floor(blast);
        let floor = forecast.floor_below(centre(seconds) + aim, feet)?;
        // A floor cannot be hit from underneath.
        let flight = launcher
            .meet(|seconds| (centre(seconds) + aim).with_z(floor))
            .filter(|flight| launcher.arrival(flight).0.z <= 0.0)?;

        // The blast reaches the nearest of the body, which runs from the feet up to the position.
        let height = floor - centre(launcher.wind_up + flight.time).z;
        let (cloud, burst) = (forecast.cloud(self.seconds), aim.with_z(0f32.min(height + feet).max(height)));
        let within = |radius: f32| cloud.chance(burst, radius);
        let direct = self.radius.min(blast);
        let width = (blast - direct) / BLAST_RINGS as f32;
        let rings: f32 = (0..BLAST_RINGS).map(|ring| within(direct + width * (ring as f32 + 0.5))).sum();
        let damage = (within(self.radius) * direct + rings * width) / blast;
        let shot = self.shot(&flight, within(blast.max(self.radius)).max(damage));
        Some(Shot { damage: damage.into(), is_at_floor: true, ..shot })
    }

    /// Damage that falls linearly is greatest at the geometric median of the futures within the blast.
    fn most_damaging(&self, cloud: &Cloud, start: Vec3, blast: f32) -> Vec3 {
        let blur = self.forecast.blurred(self.seconds, 0.01 * blast);
        (0..BLAST_CLIMBS).fold(start, |aim, _| {
            let (mut sum, mut total) = (Vec3::ZERO, 0.0);
            for index in 0..POINTS {
                let square = cloud.point(index).distance_squared(aim);
                let inside = (0.5 + 0.25 * (blast - square.sqrt()) / blur).clamp(0.0, 1.0);
                let pull = cloud.weight(index) * inside / (square + blur * blur).sqrt();
                (sum, total) = (sum + cloud.point(index) * pull, total + pull);
            }
            Some(sum / total).filter(|aim| aim.is_finite()).unwrap_or(aim)
        })
    }

    /// The aim's error along the floor, measured in blast radii.
    fn error_on_floor(&self, blast: f32) -> Vec3 {
        let Flight { direction, range, .. } = self.central;
        let (error, ahead) = (self.error(blast, range) * range, direction.with_z(0.0).normalize_or(Vec3::X));
        match self.plane(direction) {
            Some(normal) if normal.z == 0.0 => ahead * error.x,
            _ => Vec3::Z.cross(ahead) * error.x + ahead * error.y,
        }
    }

    fn shot(&self, flight: &Flight, chance: f32) -> Shot {
        let (forecast, projectile) = (self.forecast, &self.projectile);
        Shot {
            direction: forecast.world.up.to_game(flight.direction.as_dvec3().normalize_or(DVec3::X)),
            flight_time: flight.time.into(),
            target: forecast.in_game_beside(self.launcher.point(flight), self.muzzle),
            chance: chance.into(),
            damage: chance.into(),
            is_at_floor: false,
            muzzle: self.muzzle,
            motion: projectile.motion,
            inherited: projectile.inherited,
            gravity: projectile.whole_gravity(forecast.world.up),
        }
    }
}
