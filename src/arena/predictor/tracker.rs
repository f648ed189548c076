//! The tracker as one predictor among others.

use glam::DVec3;

use super::{Guess, LibraryCount, Predictor};
use crate::actions::Likely;
use crate::{ObserveError, Projectile, Sighting, Tracker};

fn guess(likely: Likely<'_>) -> Guess<'_> {
    Guess { name: likely.action, probability: likely.probability }
}

impl Predictor for Tracker {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        self.observe_all(instant).map(drop)
    }

    fn end_match(&mut self) {
        Tracker::end_match(self);
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        Some(self.forecast(player)?.position_in(seconds))
    }

    fn aim_in(&self, player: u64, seconds: f64, hit_radius: f64) -> Option<DVec3> {
        Some(self.forecast(player)?.aim_in(seconds, hit_radius))
    }

    fn radius_in(&self, player: u64, seconds: f64, share: f64) -> Option<f64> {
        Some(self.forecast(player)?.radius_in(seconds, share))
    }

    fn sample(&self, player: u64, count: usize, times: &[f64]) -> Option<Vec<DVec3>> {
        let forecast = self.forecast(player)?;
        let paths = (0..count).map(|index| forecast.sample(index, count, forecast.time().to_bits() ^ player));
        Some(paths.flat_map(|path| times.iter().map(move |&seconds| path.position_in(seconds))).collect())
    }

    fn log_density(&self, player: u64, seconds: f64, point: DVec3) -> Option<f64> {
        Some(self.forecast(player)?.log_density(seconds, point))
    }

    fn lead(&self, player: u64, muzzle: DVec3, speed: f64, hit_radius: f64) -> Option<DVec3> {
        Some(self.forecast(player)?.intercept(muzzle, Projectile::new(speed).hit_radius(hit_radius)).ok()?.target)
    }

    fn action_in(&self, player: u64, seconds: f64) -> Option<Guess<'_>> {
        self.action(player)?.in_seconds(seconds).best().map(guess)
    }

    fn next_action(&self, player: u64) -> Option<Guess<'_>> {
        self.action(player)?.next_change().best().map(guess)
    }

    fn behaviour(&self, player: u64) -> Option<Guess<'_>> {
        let likeliest = Tracker::behaviour(self, player)?.likeliest()?;
        Some(Guess { name: likeliest.name, probability: likeliest.probability.into() })
    }

    fn library(&self) -> Option<LibraryCount> {
        let stats = self.stats();
        Some(LibraryCount { cases: stats.place_cases + stats.motion_cases, evictions: stats.evictions })
    }

    fn as_tracker(&self) -> Option<&Tracker> {
        Some(self)
    }

    fn as_tracker_mut(&mut self) -> Option<&mut Tracker> {
        Some(self)
    }
}
