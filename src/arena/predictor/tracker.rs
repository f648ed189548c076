//! The tracker as one predictor among others.

use glam::DVec3;

use super::{LibraryCount, Predictor, Settings};
use crate::{ObserveError, Projectile, SettingError, Sighting, Tracker, TrackerConfig};

pub(super) fn build(settings: &Settings) -> Result<Tracker, SettingError> {
    let defaults = TrackerConfig::default();
    Tracker::new(TrackerConfig {
        horizon: settings.horizon,
        capacity: settings.capacity.unwrap_or(defaults.capacity),
        neighbours: settings.k.unwrap_or(defaults.neighbours),
        maintenance: settings.maintenance(defaults.maintenance),
        ..defaults
    })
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

    fn lead(&self, player: u64, muzzle: DVec3, speed: f64, hit_radius: f64) -> Option<DVec3> {
        let projectile = if speed == f64::INFINITY { Projectile::hitscan() } else { Projectile::new(speed) };
        Some(self.forecast(player)?.intercept(muzzle, projectile.hit_radius(hit_radius)).ok()?.target)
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
