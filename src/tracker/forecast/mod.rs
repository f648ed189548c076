//! A player's distribution of futures, and the questions that it answers.

pub(super) mod cloud;
pub(super) mod futures;
pub(super) mod routes;
mod sample;
pub(super) mod shots;
mod uniform;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Point;
use super::curve::Curve;
use super::experts::Run;
use super::intake::{Situation, Track};
use super::path::{KNOTS, Knots, NEAR, Path, Span};
use super::world::World;
use crate::learn::lanes::{Lanes, between};
use cloud::{Cloud, Space};
use futures::Futures;

/// A future's blur, as a share of the core's width.
const FUTURE_WIDTH: f32 = 0.25;
/// The positions remembered for a shooter's reaction delay, and the seconds between them.
pub(crate) const GLANCES: usize = 5;
pub(crate) const GLANCE_INTERVAL: f64 = 0.15;
/// The seconds in which the steady position makes up half of a change in the forecast.
const STEADY_HALF_LIFE: f32 = 0.06;
/// No forecast goes further ahead than this many seconds, so that every position is finite.
const FURTHEST: f32 = 1e6;

/// Where a player will be, as of their latest sighting.
///
/// Times are seconds after that sighting; a negative or NaN time counts as zero. Positions are in the game's own
/// axes and unit. Reading a forecast changes nothing and allocates nothing, and neither does cloning it, so an NPC
/// that loses sight of a player can keep the last one that it was entitled to.
///
/// ```
/// use forecase::{Sighting, Tracker};
///
/// let mut tracker = Tracker::default();
/// for frame in 0..=60 {
///     let time = f64::from(frame) / 60.0;
///     tracker.observe(Sighting::new(time, 1, [5.0 * time, 0.0]))?;
/// }
/// let forecast = tracker.forecast(1).unwrap();
/// assert!((forecast.position_in(0.5).x - 7.5).abs() < 0.001);
/// let radius = forecast.radius_in(0.5, 0.9);
/// assert!((forecast.chance_in(0.5, forecast.position_in(0.5), radius) - 0.9).abs() < 0.001);
/// # Ok::<(), forecase::ObserveError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    pub(crate) time: f64,
    /// How long before that the position was last updated, which is when the paths start.
    delay: f32,
    pub(crate) world: World,
    pub(crate) knots: Knots,
    /// In the tracker's coordinates. Offsets from it are in seconds of travel at the pace.
    pub(crate) position: DVec3,
    pub(crate) pace: f32,
    pub(crate) velocity: Vec3,
    /// The velocity of what carries the player, and the curve that it is on.
    pub(crate) drift: Vec3,
    pub(crate) ride: Curve,
    /// The path with the least expected miss.
    pub(crate) centre: Path,
    /// The textbook experts' part of it: a line and a curve, which hold between and beyond the knots, and their sum at the knots.
    pub(crate) line: Vec3,
    pub(crate) curve: Curve,
    pub(crate) textbook: Path,
    /// The velocity at which the rest sets out.
    pub(crate) learned_velocity: Vec3,
    /// Corrections for the next few frames, each with its time, or with 0 if there is none.
    pub(crate) bends: [(f32, Vec3); 2],
    pub(crate) futures: Futures,
    /// Added to every future.
    pub(crate) shift: Path,
    /// What makes the futures' weights sum to one at each knot.
    weight_scale: Lanes,
    spread: Spread,
    /// The normal of the plane that the player keeps to, if they do.
    flat_axis: Option<u8>,
    /// Where the player was, the latest first.
    pub(crate) glances: [Vec3; GLANCES],
    /// The height of the navmesh under each near knot.
    pub(crate) floors: [Option<f64>; NEAR],
    /// How far the steady position is from the forecast, now and at each knot.
    lag: (Vec3, Path),
}

/// The distribution at each knot is the futures, a core round the centre, and a wide tail round it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spread {
    /// Widths, in seconds of travel.
    pub core: Lanes,
    pub tail: Lanes,
    pub tail_share: Lanes,
    /// Of all but the tail.
    pub futures_share: Lanes,
    /// What that share was before calibration, which says whether the futures are worth parting into routes.
    pub futures_trust: Lanes,
    /// Of the core.
    pub uniform_share: Lanes,
}

/// The steady positions of a forecast that has been replaced, as of the new one and from its position.
pub(crate) struct Earlier {
    pub elapsed: f32,
    now: Vec3,
    path: Path,
}

impl Forecast {
    pub(crate) fn new(world: World, knots: Knots) -> Self {
        Self {
            time: 0.0,
            delay: 0.0,
            world,
            knots,
            position: DVec3::ZERO,
            pace: 1.0,
            velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            ride: Curve::default(),
            centre: Path::default(),
            line: Vec3::ZERO,
            curve: Curve::default(),
            textbook: Path::default(),
            learned_velocity: Vec3::ZERO,
            bends: Default::default(),
            futures: Futures::new(),
            shift: Path::default(),
            weight_scale: Lanes::ZERO,
            spread: Spread::default(),
            flat_axis: Some(2),
            glances: [Vec3::ZERO; GLANCES],
            floors: [None; NEAR],
            lag: Default::default(),
        }
    }

    /// The game time of the sighting that the forecast starts from.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// How many seconds the forecast reaches. Later, a player on a steady course carries on, and any other slows to a halt.
    pub fn reach(&self) -> f64 {
        f64::from(self.knots.reach())
    }

    /// The position with the least expected miss, `seconds` from now.
    pub fn position_in(&self, seconds: f64) -> DVec3 {
        self.in_game(self.along(&self.centre, seconds as f32))
    }

    /// A position to draw at the game time `now`, for `ahead` seconds after it.
    ///
    /// It follows [`position_in`](Self::position_in), but takes about a tenth of a second over each change of mind. Use
    /// it for remote players and turret barrels, and [`intercept`](Self::intercept) for the shot itself.
    pub fn steady_position(&self, now: f64, ahead: f64) -> DVec3 {
        let (since, span) = (((now - self.time) as f32).max(0.0), self.knots.span(ahead as f32));
        let lag = span.point(&(self.lag.1 - Path::splat(self.lag.0))) + self.lag.0;
        self.in_game(self.along(&self.centre, since + (ahead as f32).max(0.0)) + lag * fading(since + self.delay))
    }

    /// The radius round [`position_in`](Self::position_in) that holds `share` of outcomes, from 0 to 1.
    pub fn radius_in(&self, seconds: f64, share: f64) -> f64 {
        f64::from(self.cloud(seconds as f32).radius(share as f32)) * f64::from(self.pace)
    }

    /// The point likeliest to be within `hit_radius` of the player, `seconds` from now.
    ///
    /// When they may go left or right, this picks a side, where [`position_in`](Self::position_in) lies between.
    pub fn aim_in(&self, seconds: f64, hit_radius: f64) -> DVec3 {
        let offset = self.aim(&self.cloud(seconds as f32), seconds as f32, self.in_paces(hit_radius));
        self.in_game(self.along(&self.centre, seconds as f32) + offset)
    }

    /// The same as an offset from the centre, given the `cloud` for those `seconds`.
    pub(crate) fn aim(&self, cloud: &Cloud, seconds: f32, radius: f32) -> Vec3 {
        let radius = self.blurred(seconds, radius);
        cloud.peaks(radius).densest(radius).unwrap_or_default()
    }

    /// The chance that the player will be within `radius` of `point`, `seconds` from now.
    pub fn chance_in(&self, seconds: f64, point: impl Point, radius: f64) -> f64 {
        let offset = self.off_centre(seconds, point.to_dvec3());
        if offset.is_nan() || radius.is_nan() {
            return 0.0;
        }
        f64::from(self.cloud(seconds as f32).chance(offset.as_vec3(), self.in_paces(radius)))
    }

    /// The natural logarithm of the probability density at `point`, `seconds` from now. It is always finite.
    ///
    /// The density is per unit of area for a player who has only moved in a plane, and otherwise of volume.
    pub fn log_density(&self, seconds: f64, point: impl Point) -> f64 {
        let density = self.cloud(seconds as f32).density(self.off_centre(seconds, point.to_dvec3()));
        let dimensions = if self.flat_axis.is_some() { 2.0 } else { 3.0 };
        libm::log(density.max(f64::MIN_POSITIVE)) - dimensions * libm::log(self.pace.into())
    }

    fn off_centre(&self, seconds: f64, point: DVec3) -> DVec3 {
        let centre = self.position + self.along(&self.centre, seconds as f32).as_dvec3() * f64::from(self.pace);
        self.world.shortest(self.world.inward(point) - centre) / f64::from(self.pace)
    }

    /// The offset from the present position along one of the forecast's paths.
    pub(crate) fn along(&self, path: &Path, seconds: f32) -> Vec3 {
        let seconds = self.since_start(seconds);
        let carried = if self.drift == Vec3::ZERO { Vec3::ZERO } else { self.ride.at(seconds.into()).as_vec3() };
        self.own_offset(path, seconds) + carried
    }

    fn since_start(&self, seconds: f32) -> f32 {
        between(seconds, 0.0, FURTHEST) + self.delay
    }

    /// The same without what carries the player, `seconds` after the paths start.
    pub(crate) fn own_offset(&self, path: &Path, seconds: f32) -> Vec3 {
        let textbook = self.line * seconds + self.curve.at(seconds.into()).as_vec3();
        textbook + self.knots.curve(&(*path - self.textbook), self.learned_velocity, seconds) + self.bend(seconds)
    }

    /// The short-range correction, which is gone by the first knot.
    fn bend(&self, seconds: f32) -> Vec3 {
        let mut before = (0.0, Vec3::ZERO);
        for after in self.bends.into_iter().filter(|bend| bend.0 > 0.0).chain([(self.knots.time(0), Vec3::ZERO)]) {
            if seconds < after.0 {
                return before.1.lerp(after.1, (seconds - before.0) / (after.0 - before.0));
            }
            before = after;
        }
        Vec3::ZERO
    }

    pub(crate) fn in_game(&self, offset: Vec3) -> DVec3 {
        self.world.outward(self.position + offset.as_dvec3() * f64::from(self.pace))
    }

    /// The same without wrapping, in the copy of the world in which the player is nearest to `point`.
    pub(crate) fn in_game_beside(&self, offset: Vec3, point: DVec3) -> DVec3 {
        let apart = self.world.inward(point) - self.position;
        let start = self.position + (apart - self.world.shortest(apart));
        self.world.outward_unwrapped(start + offset.as_dvec3() * f64::from(self.pace))
    }

    /// In a world that wraps round, this is to the nearest copy of `point`.
    pub(crate) fn offset_of(&self, point: DVec3) -> Vec3 {
        (self.world.shortest(self.world.inward(point) - self.position) / f64::from(self.pace)).as_vec3()
    }

    pub(crate) fn in_paces(&self, length: f64) -> f32 {
        (length / f64::from(self.pace)).clamp(0.0, 1e9) as f32
    }

    /// Where `seconds` from now falls among the knots, and how much wider the spread is than a straight line to there.
    pub(crate) fn span(&self, seconds: f32) -> (Span, f32) {
        let seconds = self.since_start(seconds);
        let span = self.knots.span(seconds);
        // Misses grow faster than time at first, and slower in the end.
        (span, if span.knot == 0 { span.share.sqrt() } else { (seconds / self.knots.reach()).max(1.0).sqrt() })
    }

    /// The parts of the distribution at `seconds` from now: each future, the core, and the tail.
    ///
    /// `part` is given each one's offset from the centre, its difference from the centre's path, its weight and its width.
    #[inline(always)]
    pub(crate) fn parts(&self, seconds: f32, mut part: impl FnMut(Vec3, &Path, f32, f32)) {
        let (span, growth) = self.span(seconds);
        let [core, tail] = [self.spread.core, self.spread.tail].map(|widths| span.of(&widths) * growth);
        let tail_share = self.spread.tail_share.0[span.knot];
        let share = self.spread.futures_share.0[span.knot] * (1.0 - tail_share);
        let (scale, shift) = (self.weight_scale.0[span.knot] * share, self.shift - self.centre);
        for future in self.futures.all() {
            let apart = future.path + shift;
            part(span.point(&apart) * growth, &apart, future.weight.0[span.knot] * scale, core * FUTURE_WIDTH);
        }
        part(Vec3::ZERO, &Path::default(), 1.0 - tail_share - share, core);
        part(Vec3::ZERO, &Path::default(), tail_share, tail);
    }

    fn space(&self) -> Space {
        if self.flat_axis.is_some() { Space::Plane } else { Space::Volume }
    }

    /// A cloud that is ready for the parts at `seconds` from now.
    fn empty_cloud(&self, seconds: f32, space: Space) -> Cloud {
        Cloud::new(space, (self.futures.len(), self.spread.uniform_share.0[self.span(seconds).0.knot]))
    }

    /// The distribution at `seconds` from now, round the centre.
    pub(crate) fn cloud(&self, seconds: f32) -> Cloud {
        let mut cloud = self.empty_cloud(seconds, self.space());
        self.parts(seconds, |offset, _, weight, width| cloud.push(offset, weight, width));
        cloud
    }

    /// The core's width at `seconds` from now, which is about the median miss.
    pub(crate) fn width(&self, seconds: f32) -> f32 {
        let (span, growth) = self.span(seconds);
        span.of(&self.spread.core) * growth
    }

    /// `radius`, widened by a future's blur, since none will recur exactly.
    pub(crate) fn blurred(&self, seconds: f32, radius: f32) -> f32 {
        glam::Vec2::new(radius, FUTURE_WIDTH * self.width(seconds)).length()
    }

    /// Starts the forecast from the newest sample of `track`. The mixture then gives it its path and its spread.
    pub(crate) fn move_to(&mut self, track: &Track, situation: &Situation, ride: &Run, world: World) -> Earlier {
        let (now, pace) = (track.newest(), f64::from(situation.scale.pace));
        let elapsed = (now.time - self.time) as f32 + self.delay;
        let (fading, scale) = (fading(elapsed), self.pace / situation.scale.pace);
        let moved =
            (world.shortest(self.position - track.position()) / pace).as_vec3() + self.drift * (elapsed * scale);
        let path = self.centre + self.knots.slopes(&self.centre) * elapsed + self.lag.1 * fading;
        let earlier = Earlier {
            elapsed,
            now: (self.own_offset(&self.centre, between(elapsed, 0.0, FURTHEST)) + self.lag.0 * fading) * scale + moved,
            path: path * scale + Path::splat(moved),
        };

        let ago = |seconds: f64| track.history.at((now.time - seconds).max(track.unbroken_since())).position;
        self.glances = std::array::from_fn(|at| ((ago(GLANCE_INTERVAL * at as f64) - now.position) / pace).as_vec3());
        (self.time, self.delay, self.world, self.position) = (now.time, 0.0, world, track.position());
        (self.pace, self.velocity, self.flat_axis) = (situation.scale.pace, situation.velocity, track.flat_axis());
        (self.drift, self.bends) = ((track.platform() / pace).as_vec3(), Default::default());
        self.ride = ride.exact().unwrap_or(Curve::line(track.platform())).scaled(pace.recip());
        earlier
    }

    /// Keeps the paths, for a sighting at `time` whose position has not been updated.
    pub(crate) fn hold_until(&mut self, time: f64) {
        self.delay += (time - std::mem::replace(&mut self.time, time)) as f32;
    }

    /// `weight` is the futures' total at each knot.
    pub(crate) fn set_spread(&mut self, mut spread: Spread, weight: Lanes) {
        // The spread never narrows past the horizon.
        for widths in [&mut spread.core, &mut spread.tail] {
            for knot in NEAR..KNOTS {
                widths.0[knot] = widths.0[knot].max(widths.0[knot - 1] * 1.05);
            }
        }
        (self.spread, self.weight_scale) = (spread, Lanes::splat(1.0) / weight);
    }

    /// Adds `detour` to the path, which then no longer follows a textbook curve, and is that much less sure.
    pub(crate) fn divert(&mut self, detour: &Path) {
        if *detour != Path::default() {
            self.learned_velocity += self.line + self.curve.velocity.as_vec3();
            (self.line, self.curve, self.textbook) = Default::default();
            self.centre = self.centre + *detour;
            let doubt = detour.length_squared().sqrt() * 0.5;
            (self.spread.core, self.spread.tail) = (self.spread.core.max(doubt), self.spread.tail.max(doubt));
        }
    }

    /// Makes the steady position carry on from where it was, unless the player `has_jumped`.
    pub(crate) fn smooth_from(&mut self, earlier: &Earlier, has_jumped: bool) {
        let lag = (earlier.now, earlier.path - self.centre);
        let is_sound = lag.0.is_finite() && lag.1.length_squared().sum().is_finite();
        self.lag = if is_sound && !has_jumped && earlier.elapsed < 1.0 { lag } else { Default::default() };
    }
}

/// What is left of a change in the forecast after `seconds`.
fn fading(seconds: f32) -> f32 {
    libm::exp2f(-seconds.max(0.0) / STEADY_HALF_LIFE)
}
