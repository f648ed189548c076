//! A player's weighted futures, and the questions that they answer.

pub(crate) mod chance;
pub(crate) mod cloud;
pub(crate) mod futures;
pub(crate) mod radius;
pub(crate) mod routes;
pub(crate) mod shots;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Up;
use super::path::{Knots, Path, Span};
use crate::learn::lanes::Lanes;
use chance::{Evidence, Odds};
use cloud::Cloud;
use futures::Futures;
use radius::Radii;

/// The weight of the forecast's own path among the futures, which weigh 1 in all.
const CENTRE_WEIGHT: f32 = 0.01;
/// Futures are blurred by this share of the median miss, since none will recur exactly.
const BLUR: f32 = 0.4;
/// The positions remembered for a shooter's reaction delay, and the seconds between them.
pub(crate) const GLANCES: usize = 5;
pub(crate) const GLANCE_INTERVAL: f64 = 0.15;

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
/// assert!((forecast.position_in(0.5).x - 7.5).abs() < 0.1);
/// assert!(forecast.radius_in(0.5, 0.9) > forecast.radius_in(0.5, 0.5));
/// # Ok::<(), forecase::ObserveError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    pub(crate) time: f64,
    pub(crate) up: Up,
    pub(crate) knots: Knots,
    /// With z up, as is everything below. Offsets from it are in seconds of travel at the pace.
    pub(crate) position: DVec3,
    pub(crate) pace: f32,
    pub(crate) velocity: Vec3,
    /// The velocity of what carries the player.
    pub(crate) drift: Vec3,
    /// The path with the least expected miss.
    pub(crate) centre: Path,
    pub(crate) futures: Futures,
    /// Added to every future.
    pub(crate) shift: Path,
    /// What makes the futures' weights sum to one at each knot.
    pub(crate) weight_scale: Lanes,
    pub(crate) radii: Radii,
    pub(crate) odds: Odds,
    /// Where the player was, the latest first.
    pub(crate) glances: [Vec3; GLANCES],
}

impl Forecast {
    pub(crate) fn new(up: Up, knots: Knots) -> Self {
        Self {
            time: 0.0,
            up,
            knots,
            position: DVec3::ZERO,
            pace: 1.0,
            velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            centre: Path::default(),
            futures: Futures::new(),
            shift: Path::default(),
            weight_scale: Lanes::ZERO,
            radii: Radii::default(),
            odds: Odds::default(),
            glances: [Vec3::ZERO; GLANCES],
        }
    }

    /// The game time of the sighting that the forecast starts from.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// How many seconds the forecast reaches. Later times get the position at the end, with a radius that still widens.
    pub fn reach(&self) -> f64 {
        f64::from(self.knots.reach())
    }

    /// The position with the least expected miss, `seconds` from now.
    pub fn position_in(&self, seconds: f64) -> DVec3 {
        self.in_game(self.along(&self.centre, seconds as f32))
    }

    /// The radius round [`position_in`](Self::position_in) that holds `share` of outcomes, from 0 to 1.
    pub fn radius_in(&self, seconds: f64, share: f64) -> f64 {
        let overtime = (seconds / self.reach()).max(1.0).sqrt();
        f64::from(self.radii.radius(self.knots.span(seconds as f32), share as f32) * self.pace) * overtime
    }

    /// The point likeliest to be within `hit_radius` of the player, `seconds` from now.
    ///
    /// When they may go left or right, this picks a side, where [`position_in`](Self::position_in) lies between.
    pub fn aim_in(&self, seconds: f64, hit_radius: f64) -> DVec3 {
        let (span, radius) = (self.knots.span(seconds as f32), self.in_paces(hit_radius));
        let offset = self.cloud(span).densest(self.blurred(span, radius)).unwrap_or_default();
        self.in_game(self.along(&self.centre, seconds as f32) + offset)
    }

    /// The chance that the player will be within `radius` of `point`, `seconds` from now.
    pub fn chance_in(&self, seconds: f64, point: impl super::Point, radius: f64) -> f64 {
        let span = self.knots.span(seconds as f32);
        let offset = self.offset_of(point.to_dvec3()) - self.along(&self.centre, seconds as f32);
        let chance = self.odds.chance(self.evidence(&self.cloud(span), span, offset, self.in_paces(radius)));
        f64::from(chance).max(0.0)
    }

    /// The offset from the present position along one of the forecast's paths.
    pub(crate) fn along(&self, path: &Path, seconds: f32) -> Vec3 {
        self.knots.curve(path, self.velocity, seconds) + self.drift * seconds.max(0.0).min(self.knots.reach())
    }

    pub(crate) fn in_game(&self, offset: Vec3) -> DVec3 {
        self.up.to_game(self.position + offset.as_dvec3() * f64::from(self.pace))
    }

    pub(crate) fn offset_of(&self, point: DVec3) -> Vec3 {
        ((self.up.to_z_up(point) - self.position) / f64::from(self.pace)).as_vec3()
    }

    pub(crate) fn in_paces(&self, length: f64) -> f32 {
        (length / f64::from(self.pace)).clamp(0.0, 1e9) as f32
    }

    /// Each future's path and its weight at the end of `span`, and last the forecast's own.
    pub(crate) fn weighted(&self, span: Span) -> impl Iterator<Item = (Path, f32)> {
        let scale = self.weight_scale.0[span.knot];
        let futures =
            self.futures.all().iter().map(move |future| (future.path + self.shift, future.weight.0[span.knot] * scale));
        futures.chain([(self.centre, CENTRE_WEIGHT)])
    }

    /// The futures at one time, as offsets from the centre.
    pub(crate) fn cloud(&self, span: Span) -> Cloud {
        let mut cloud = Cloud::default();
        for (index, (path, weight)) in self.weighted(span).enumerate() {
            cloud.set(index, span.point(&(path - self.centre)), weight);
        }
        cloud
    }

    pub(crate) fn blurred(&self, span: Span, radius: f32) -> f32 {
        let blur = BLUR * self.radii.radius(span, 0.5);
        (radius * radius + blur * blur).sqrt()
    }

    /// The evidence that the player will be within `radius` of `offset` from the centre.
    pub(crate) fn evidence(&self, cloud: &Cloud, span: Span, offset: Vec3, radius: f32) -> Evidence {
        let blurred = self.blurred(span, radius);
        let futures = cloud.mass(offset, blurred) / cloud.total();
        let relative = futures / (cloud.mass(Vec3::ZERO, blurred) / cloud.total());
        Evidence { futures, radii: self.radii.share(span, radius) * relative.min(1.0) }
    }
}
