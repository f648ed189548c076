//! What one level has taught about goals.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::approaches::{self, Approaches, Arrival};
use super::sites::{SAME_ROUND, Sites};
use super::{Goals, Intent, literals};
use crate::behaviour::BehaviourLibrary;
use crate::tracker::Forecast;
use crate::{Label, SettingError};

/// How the level is measured, which its first goal fixes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Survey {
    /// Positions are kept in single precision, from here.
    origin: DVec3,
    /// Sizes the cells of the place literals. It is a power of two, so that models of one level usually agree.
    pub pace: f64,
}

/// Where goals are, and the ways that led to them. All its memory is reserved when it is made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::tracker) struct Landmarks {
    pub(super) survey: Option<Survey>,
    pub(super) sites: Sites,
    pub(super) approaches: Approaches,
    pub(super) behaviours: BehaviourLibrary,
}

impl Landmarks {
    pub fn new() -> Self {
        Self { survey: None, sites: Sites::new(), approaches: approaches::library(), behaviours: literals::library() }
    }

    /// How many places of goals are known.
    pub fn sites(&self) -> usize {
        self.sites.all().len()
    }

    /// Makes every goal available again, for a clock that may restart.
    pub fn end_match(&mut self) {
        self.sites.reset_timers();
    }

    /// Removes a player's cases. Sites and timers belong to the level, and stay.
    pub fn forget(&mut self, player: u64) {
        self.sites.forget(player);
        self.approaches.retain(|&owner, _| owner != player);
        self.behaviours.retain(|case| case.player() != player);
    }

    /// Adds another model's memory of the same level. `ours` has already merged `theirs`.
    pub fn merge(&mut self, other: &Self, ours: &Goals, theirs: &Goals, pace: f32) -> Result<(), SettingError> {
        let Some(survey) = other.survey else { return Ok(()) };
        let has_same_cells = self.survey.get_or_insert(survey).pace == survey.pace;
        let shift = self.local(survey.origin);
        let tag = |label: Label| ours.tags.get(theirs.tags.name(label));
        let sites: Vec<Option<u8>> = (other.sites.all().iter())
            .map(|site| Some((tag(site.tag)?, Some(site.position + shift).filter(|at| at.is_finite())?, site.visits)))
            .map(|site| site.map(|(tag, position, visits)| self.sites.visit(tag, position, visits, pace)))
            .collect();
        let site = |theirs: u8| sites.get(usize::from(theirs)).copied().flatten();
        for (twin, theirs) in sites.iter().zip(other.sites.all()) {
            if let Some(twin) = twin.and_then(|twin| self.sites.get_mut(twin)) {
                twin.stops.merge(&theirs.stops, Some);
                twin.visitors.merge(&theirs.visitors, Some);
                twin.successors.merge(&theirs.successors, site);
            }
        }
        self.approaches.merge(&other.approaches, &approaches::metric(pace), |mut key, &player, arrival| {
            key.iter_mut().zip(shift.to_array()).for_each(|(axis, shift)| *axis += shift);
            Some((key, player, Arrival { tag: tag(arrival.tag)?, site: site(arrival.site)?, ..*arrival }))
        })?;
        let behaviour = |label| tag(label).filter(|_| has_same_cells);
        self.behaviours
            .merge(&other.behaviours, behaviour, |view| literals::translate(view, |theirs| Some(tag(Label(theirs))?.0)))
    }

    /// Records that the player has reached `tag` where they are, `interval` seconds after anyone last did there.
    pub(super) fn visit(&mut self, tag: Label, intent: &Intent, forecast: &Forecast, interval: Option<f32>) -> u8 {
        let pace = libm::exp2(libm::round(libm::log2(forecast.pace.into())));
        self.survey.get_or_insert(Survey { origin: forecast.position, pace });
        let at = self.sites.visit(tag, self.local(forecast.position), 1.0, forecast.pace);
        if let Some(site) = self.sites.get_mut(at).filter(|_| interval.is_none_or(|interval| interval > SAME_ROUND)) {
            site.stops.push(true);
            site.visitors.push(intent.player);
        }
        if let Some(last) = intent.last_site.and_then(|last| self.sites.get_mut(last)) {
            last.successors.push(at);
        }
        at
    }

    pub(super) fn local(&self, position: DVec3) -> Vec3 {
        self.survey.map_or(Vec3::ZERO, |survey| (position - survey.origin).as_vec3())
    }
}
