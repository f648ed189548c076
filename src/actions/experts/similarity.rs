//! How alike two scenes are. Each difference has a cost: the number of times that it halves the similarity.

use super::named::named;
use crate::actions::intake::measures::Measure::*;
use crate::actions::intake::measures::unpack;
use crate::actions::intake::scene::Scene;
use crate::learn::lanes::dot;

/// The cost of another context or mode, which no recorded match shows.
const OTHER_SETTING: f32 = 4.3;

const COSTS: [f32; Differences::NAMES.len()] = super::fitted::COSTS.to_array();

named! {
    /// How two scenes differ.
    Differences {
        /// In each `Measure`.
        height, forward, advance, climb, rival_ahead, rival_above, landing, airborne, speed, unhurt, rival_distance,
        aloft, rival_advance, rival_climb, height_soon, off_centre, drop, closing, rival_hurt, just_landed,
        /// In whether a flight ends within five beats.
        lands_soon,
        /// In the current action, in the one before, and in either of the two before.
        action, previous, earlier,
        /// In the age of the same action, up to one beat and up to six; and in the age of any.
        held_a_beat, held, age,
        /// In the rival's action, in either of their last two, and in their timing when they are close.
        rival, rival_previous, rival_timing,
        /// In how long the rival's action has lasted.
        rival_age,
        player,
    }
}

/// 1 for scenes that are just the same.
pub fn similarity(now: &Scene, then: &Scene) -> f32 {
    let settings = f32::from(now.context != then.context) + f32::from(now.mode != then.mode);
    let cost = dot(&Differences::between(now, then).to_array(), &COSTS) + OTHER_SETTING * settings;
    libm::exp2f(-cost.min(100.0))
}

impl Differences {
    #[inline]
    pub fn between(now: &Scene, then: &Scene) -> Self {
        let gap = |which| soften(now.measures.get(which) - then.measures.get(which));
        let lands_soon = |scene: &Scene| scene.measures.get(Landing) < 5.0;
        let [action, previous, earlier] = [0, 1, 2].map(|back| now.changes[back] != then.changes[back]);
        let [rival, rival_previous] = [0, 1].map(|back| now.rival_steps[back] != then.rival_steps[back]);
        let [held, rival_held] = [0, 1].map(|who| (unpack(now.held[who]) - unpack(then.held[who])).abs());
        let age = |scene: &Scene, who: usize| 2.0 * (1.0 + unpack(scene.held[who]).abs()).sqrt();
        Self {
            height: gap(Height),
            forward: gap(Forward),
            advance: gap(Advance),
            climb: gap(Climb),
            rival_ahead: gap(RivalAhead),
            rival_above: gap(RivalAbove),
            landing: gap(Landing),
            airborne: gap(Airborne),
            speed: gap(Speed),
            unhurt: gap(Unhurt),
            rival_distance: gap(RivalDistance),
            aloft: gap(Aloft),
            rival_advance: gap(RivalAdvance),
            rival_climb: gap(RivalClimb),
            height_soon: gap(HeightSoon),
            off_centre: gap(OffCentre),
            drop: gap(Drop),
            closing: gap(Closing),
            rival_hurt: gap(RivalHurt),
            just_landed: gap(JustLanded),
            lands_soon: f32::from(lands_soon(now) != lands_soon(then)),
            action: f32::from(action),
            previous: f32::from(previous),
            earlier: f32::from(previous | earlier),
            held_a_beat: f32::from(!action) * held.min(1.0),
            held: f32::from(!action) * held.min(6.0) * 0.5,
            age: soften(age(now, 0) - age(then, 0)),
            rival: f32::from(rival),
            rival_previous: f32::from(rival | rival_previous),
            rival_timing: f32::from(rival | (rival_held > 1.5)) * now.closeness(),
            rival_age: soften(age(now, 1) - age(then, 1)),
            player: f32::from(now.owner != then.owner),
        }
    }
}

/// One wild difference should not outweigh all the rest.
#[inline]
fn soften(gap: f32) -> f32 {
    gap.abs() / (1.0 + 0.3 * gap.abs())
}
