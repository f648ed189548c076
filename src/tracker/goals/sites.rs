//! The places where goals have been reached.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::recent::Recent;
use crate::Label;

pub(super) const MOST_SITES: usize = 128;
/// Goals with one tag within this many seconds of travel share a site.
pub(super) const SITE_RADIUS: f32 = 0.3;
/// A player within this many seconds of travel of a site would have reached its goal, had it been there.
const TOUCH: f32 = 0.15;
/// Goals at one site within this many seconds are one round, such as a row of items.
pub(super) const SAME_ROUND: f32 = 3.0;
/// A site follows the mean of about this many of its latest visits.
const SETTLED: f32 = 16.0;
/// The range of a site's count of visits, which keeps its logarithm finite.
const FEWEST_VISITS: f32 = 1e-3;
const MOST_VISITS: f32 = 1e6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Site {
    pub tag: Label,
    pub position: Vec3,
    /// How often its goal has been reached. It fades when there are too many sites.
    pub visits: f32,
    /// When its goal was last reached in this match, and when a player last passed it.
    pub taken: Option<f64>,
    pub passed: Option<f64>,
    /// For each round in which a player came by, whether they reached the goal, and who did.
    pub stops: Recent<bool, 16>,
    pub visitors: Recent<u64, 6>,
    /// The sites that players reached next.
    pub successors: Recent<u8, 8>,
}

impl Site {
    /// Seconds since its goal was last reached, or very many if it has not been.
    pub fn since_taken(&self, now: f64) -> f32 {
        self.taken.map_or(1e9, |taken| (now - taken).max(0.0) as f32)
    }

    pub fn was_just_passed(&self, now: f64) -> bool {
        self.passed.is_some_and(|passed| now - passed < f64::from(SAME_ROUND))
    }
}

/// A site keeps its number until another takes its place.
#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<Site>")]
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
            alike.map(|(at, site)| (at, apart(site.position, position))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= SITE_RADIUS * pace).then_some(site)
    }

    /// Counts `visits` at `position`, making a site there if need be, and returns the site.
    pub fn visit(&mut self, tag: Label, position: Vec3, visits: f32, pace: f32) -> u8 {
        if let Some(at) = self.find(tag, position, pace) {
            let site = &mut self.0[usize::from(at)];
            site.position = site.position.lerp(position, visits / (site.visits.min(SETTLED) + visits));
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

    /// Notes the sites that a player at `position` is touching. `is_snub` says whether leaving one counts against it.
    pub fn pass(&mut self, position: Vec3, pace: f32, now: f64, is_snub: impl Fn(&Site) -> bool) {
        for site in self.0.iter_mut().filter(|site| apart(site.position, position) < TOUCH * pace) {
            if !site.was_just_passed(now) && site.since_taken(now) >= SAME_ROUND && is_snub(site) {
                site.stops.push(false);
            }
            site.passed = Some(now);
        }
    }

    pub fn forget(&mut self, player: u64) {
        for site in &mut self.0 {
            let visitors = std::mem::take(&mut site.visitors);
            site.visitors.merge(&visitors, |visitor| (visitor != player).then_some(visitor));
        }
    }

    pub fn reset_timers(&mut self) {
        self.0.iter_mut().for_each(|site| (site.taken, site.passed) = (None, None));
    }
}

/// Height counts double, because floors lie close above one another.
pub(super) const STOREYS: Vec3 = Vec3::new(1.0, 1.0, 2.0);

#[inline(always)]
pub(super) fn apart(a: Vec3, b: Vec3) -> f32 {
    ((a - b) * STOREYS).length()
}

impl Clone for Sites {
    fn clone(&self) -> Self {
        let mut sites = Self::new();
        sites.0.extend_from_slice(&self.0);
        sites
    }
}

impl TryFrom<Vec<Site>> for Sites {
    type Error = &'static str;

    fn try_from(saved: Vec<Site>) -> Result<Self, Self::Error> {
        let is_sound = |site: &Site| site.position.is_finite() && (FEWEST_VISITS..=MOST_VISITS).contains(&site.visits);
        if saved.len() > MOST_SITES || !saved.iter().all(is_sound) {
            return Err("the sites of goals are not sound");
        }
        Ok(Self(saved).clone())
    }
}
