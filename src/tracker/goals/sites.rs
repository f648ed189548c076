//! The places where goals have been reached.

use glam::Vec3;

use super::site::{SAME_VISIT, Site};
use crate::Label;

pub(super) const MOST_SITES: usize = 128;
/// Goals with one tag within this many seconds of travel share a site.
pub(super) const SITE_RADIUS: f32 = 0.3;
/// A player within this many seconds of travel of a site would have reached its goal, had it been there.
const TOUCH: f32 = 0.15;
/// A site follows the mean of about this many of its latest visits.
const AVERAGED_VISITS: f32 = 16.0;
/// The range of a site's count of visits, which keeps its logarithm finite.
const FEWEST_VISITS: f32 = 1e-3;
const MOST_VISITS: f32 = 1e6;

/// A site keeps its number until another takes its place.
#[derive(Debug)]
pub(super) struct Sites(Vec<Site>);

impl Sites {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MOST_SITES))
    }

    pub fn all(&self) -> &[Site] {
        &self.0
    }

    pub fn get_mut(&mut self, site: u8) -> Option<&mut Site> {
        self.0.get_mut(usize::from(site))
    }

    /// The site of `tag` that `position` is at.
    pub fn find(&self, tag: Label, position: Vec3, pace: f32) -> Option<u8> {
        let alike = (0..=u8::MAX).zip(&self.0).filter(|(_, site)| site.tag == tag);
        let (site, distance) =
            alike.map(|(at, site)| (at, site.distance(position))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= SITE_RADIUS * pace).then_some(site)
    }

    /// Counts `visits` at `position`, making a site there if need be, and returns the site.
    pub fn visit(&mut self, tag: Label, position: Vec3, visits: f32, pace: f32) -> u8 {
        if let Some(at) = self.find(tag, position, pace) {
            let site = &mut self.0[usize::from(at)];
            site.position = site.position.lerp(position, visits / (site.visits.min(AVERAGED_VISITS) + visits));
            site.visits = (site.visits + visits).min(MOST_VISITS);
            return at;
        }
        let (stops, visitors, successors) = Default::default();
        let site = Site { tag, position, visits, taken: None, passed: None, stops, visitors, successors };
        if self.0.len() < MOST_SITES {
            self.0.push(site);
            return (self.0.len() - 1) as u8;
        }
        // Fading makes the older of two equally rare sites go first.
        self.0
            .iter_mut()
            .for_each(|site| site.visits = (site.visits * (1.0 - 0.25 / MOST_SITES as f32)).max(FEWEST_VISITS));
        let rarest = (0..MOST_SITES).min_by(|&a, &b| self.0[a].visits.total_cmp(&self.0[b].visits)).unwrap_or(0);
        self.0[rarest] = site;
        rarest as u8
    }

    /// Notes the sites that a player at `position` is touching. `is_available` says whether one's goal was there to take.
    pub fn pass(&mut self, position: Vec3, pace: f32, now: f64, is_available: impl Fn(&Site) -> bool) {
        for site in self.0.iter_mut().filter(|site| site.distance(position) < TOUCH * pace) {
            if !site.was_just_passed(now) && site.since_taken(now) >= SAME_VISIT && is_available(site) {
                site.stops.push(false);
            }
            site.passed = Some(now);
        }
    }

    pub fn forget(&mut self, player: u64) {
        self.0.iter_mut().for_each(|site| site.visitors.retain(|visitor| visitor != player));
    }

    /// Gives up the sites whose tag is `stale`, and says whether there were any.
    pub fn vacate(&mut self, stale: impl Fn(Label) -> bool) -> bool {
        let sites = self.0.iter_mut().filter(|site| site.tag != Site::VACANT && stale(site.tag));
        sites.map(|site| (site.tag, site.visits) = (Site::VACANT, FEWEST_VISITS)).count() > 0
    }

    pub fn reset_timers(&mut self) {
        self.0.iter_mut().for_each(|site| (site.taken, site.passed) = (None, None));
    }
}

impl Clone for Sites {
    /// Keeps the room for more.
    fn clone(&self) -> Self {
        let mut sites = Self::new();
        sites.0.extend_from_slice(&self.0);
        sites
    }
}

impl TryFrom<Vec<Site>> for Sites {
    type Error = &'static str;

    fn try_from(saved: Vec<Site>) -> Result<Self, Self::Error> {
        let is_valid = |site: &Site| site.position.is_finite() && (FEWEST_VISITS..=MOST_VISITS).contains(&site.visits);
        if saved.len() > MOST_SITES || !saved.iter().all(is_valid) {
            return Err("a level has too many goal sites, or one that is out of range");
        }
        Ok(Self(saved).clone())
    }
}
