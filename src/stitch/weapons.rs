//! How the player uses each weapon: how often it can fire, and how they lead with it.

use glam::{DMat3, DVec3};
use smallvec::SmallVec;

use super::frame::Frame;
use super::quantile::LowQuantile;
use crate::Label;

/// Weapons that are told apart.
const WEAPONS: usize = 32;
/// Seconds between shots that are a pause, whatever the weapon.
const LONGEST_RELOAD: f32 = 2.0;
/// A lead starts from this many shots like those of all weapons, and old shots fade by this share with each new one.
const LEAD_PRIOR: f64 = 3.0;
const LEAD_FADE: f64 = 0.002;

#[derive(Clone, Debug, Default)]
pub(super) struct Weapons {
    each: SmallVec<[Weapon; WEAPONS]>,
    /// Of every weapon together.
    lead: Lead,
}

#[derive(Clone, Copy, Debug, Default)]
struct Weapon {
    label: Option<Label>,
    reload: LowQuantile,
    lead: Lead,
}

impl Weapons {
    /// Notes the shot that left between `before` and `frame`.
    pub fn observe(&mut self, before: &Frame, frame: &Frame, speed: f32) {
        if self.each.len() < WEAPONS && self.find(frame.weapon).is_none() {
            self.each.push(Weapon { label: frame.weapon, lead: Lead::new(self.lead.gains), ..Weapon::default() });
        }
        let Some(weapon) = self.each.iter_mut().find(|it| it.label == frame.weapon) else { return };
        let gap = before.since_shot + frame.seconds;
        if gap < LONGEST_RELOAD {
            weapon.reload.add(gap);
        }
        if frame.is_aimed() {
            let causes = frame.lead_causes(speed);
            self.lead.add(causes, frame.miss.x.into(), DVec3::ZERO);
            weapon.lead.add(causes, frame.miss.x.into(), self.lead.gains);
        }
    }

    /// The degrees by which the player aims to the left of a target that moves as in `frame`.
    pub fn lead(&self, frame: &Frame, speed: f32) -> f32 {
        let gains = self.find(frame.weapon).map_or(self.lead.gains, |weapon| weapon.lead.gains);
        Some(gains.dot(frame.lead_causes(speed)) as f32).filter(|lead| lead.is_finite()).unwrap_or(0.0)
    }

    /// Whether the player has fired at all.
    pub fn are_used(&self) -> bool {
        !self.each.is_empty()
    }

    /// The least seconds between two shots of `weapon`.
    pub fn reload(&self, weapon: Option<Label>) -> f32 {
        self.find(weapon).map_or(0.0, |weapon| weapon.reload.value)
    }

    fn find(&self, label: Option<Label>) -> Option<&Weapon> {
        self.each.iter().find(|weapon| weapon.label == label)
    }
}

/// A running ridge regression of a shot's miss on its [causes](Frame::lead_causes).
#[derive(Clone, Copy, Debug)]
struct Lead {
    gains: DVec3,
    /// The two sides of the normal equations.
    products: DMat3,
    misses: DVec3,
}

impl Default for Lead {
    fn default() -> Self {
        Self::new(DVec3::ZERO)
    }
}

impl Lead {
    fn new(gains: DVec3) -> Self {
        Self { gains, products: DMat3::ZERO, misses: DVec3::ZERO }
    }

    fn add(&mut self, causes: DVec3, miss: f64, prior: DVec3) {
        let outer = DMat3::from_cols_array_2d(&causes.to_array().map(|cause| (causes * cause).to_array()));
        self.products = self.products * (1.0 - LEAD_FADE) + outer;
        self.misses = self.misses * (1.0 - LEAD_FADE) + causes * miss;
        self.gains = (self.products + DMat3::IDENTITY * LEAD_PRIOR).inverse() * (self.misses + prior * LEAD_PRIOR);
    }
}
