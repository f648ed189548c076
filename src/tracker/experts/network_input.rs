//! What the network is shown: the prior's inputs, what the cases say, and what no key has room for.

use glam::Vec3;

use super::cases::ground::Ground;
use super::cases::library::Circumstances;
use super::cases::summary::NeighbourSummary;
use crate::learn::online::{NetworkInput, SIGNALS};
use crate::tracker::frame::Frame;
use crate::tracker::intake::situation::{INPUTS, Inputs, Situation};
use crate::tracker::path::{HORIZON, NEAR, Near};

/// The ground is felt at this share of the prior's path, and this many seconds of travel to each side of there.
const PROBE: [f32; 2] = [0.7, 0.2];

/// How well trodden the ground is round where the player is heading, each from −0.5 to 0.5.
pub(crate) fn probe(ground: &Ground, position: Vec3, ahead: Vec3, frame: &Frame, pace: f32) -> [f32; 6] {
    [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z].map(|side| {
        let visits = f32::from(ground.visits(position + (ahead * PROBE[0] + frame.world(side) * PROBE[1]) * pace));
        visits / (visits + 1.0) - 0.5
    })
}

impl Situation {
    pub fn stimulus(
        &self,
        frame: &Frame,
        inputs: &Inputs,
        cases: &NeighbourSummary,
        ground: [f32; 6],
        who: &Circumstances,
    ) -> NetworkInput {
        let focus = &self.company.focus;
        let offset = frame.own(focus.offset) / (focus.offset.length() + 1.0);
        let (velocity, facing) = (frame.own(focus.velocity) * 0.5, frame.own(focus.facing) * 0.5);
        let at_horizon = |near: &Near| Vec3::new(near[HORIZON], near[NEAR + HORIZON], near[2 * NEAR + HORIZON]) * 2.0;
        let (pooled, place) = (at_horizon(&cases.pooled), at_horizon(&cases.by_place) * cases.trust);
        let fresh = |age: f32, half_life: f32| 1.5 * half_life / (half_life + age);
        let action = [0.1, 0.5].map(|half_life| {
            if who.action == 0 { fresh(self.course_age, 3.0 * half_life) } else { fresh(self.action_age, half_life) }
        });
        #[rustfmt::skip]
        let extra: [f32; SIGNALS - INPUTS] = [
            offset.x, offset.y, offset.z, velocity.x, velocity.y, velocity.z, facing.x, facing.y,
            pooled.x, pooled.y, pooled.z, place.x, place.y, place.z, cases.trust, cases.agreement,
            ground[0], ground[1], ground[2], ground[3], ground[4], ground[5], action[0], action[1],
        ];
        let mut signals = [0.0; SIGNALS];
        signals[..INPUTS].copy_from_slice(inputs);
        signals[INPUTS..].copy_from_slice(&extra);
        // Fibonacci hashing, salted so that one label in two roles has two meanings.
        let tag = |label: u16, salt: u16| (label.wrapping_add(salt).wrapping_mul(40_503) >> 8) as u8;
        NetworkInput::new(&signals, [tag(who.action ^ who.weapon, 0), tag(focus.action, 1), tag(who.player as u16, 2)])
    }
}
