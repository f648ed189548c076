//! What the tracker gives the behaviour pool at each step.

use glam::{DVec3, Vec3};

use super::player_state::PlayerState;
use super::site::AXIS_WEIGHTS;
use crate::behaviour::{BehaviourConfig, BehaviourLibrary};
use crate::cases::{Literal, View};

/// Only the first tags have behaviour cases, which bounds the work of a step.
pub(super) const BEHAVIOURS: usize = 32;
pub(super) const CASES_PER_BEHAVIOUR: usize = 6;
pub(super) const CASES: usize = BEHAVIOURS * CASES_PER_BEHAVIOUR;
/// The side of a cell, in seconds of travel.
const CELL: f32 = 0.8;

/// For each predicate, how many values it has, and its significance.
const PREDICATES: [(u16, f32); 6] = [(256, 4.5), (9, 1.5), (9, 1.5), (2, 0.5), (16, 0.5), (BEHAVIOURS as u16 + 1, 1.5)];
const LAST_GOAL: usize = 5;

/// The value of each predicate: place, heading, facing, being hurt, weapon and last goal.
#[derive(Clone, Copy)]
pub(super) struct PoolStep(pub [u16; PREDICATES.len()]);

impl PoolStep {
    /// `position` is from the game's origin, in seconds of travel at the level's pace.
    pub fn new(state: &PlayerState, position: DVec3, velocity: Vec3) -> Self {
        let cell = (position * AXIS_WEIGHTS.as_dvec3() / f64::from(CELL)).to_array();
        let mix = |hash, at: f64| crate::tracker::names::mix(hash, libm::floor(at) as i64 as u64).rotate_left(29);
        Self([
            (cell.into_iter().fold(0, mix).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16,
            octant(velocity),
            octant(state.facing),
            state.health.is_some_and(|health| health < 0.5 * state.best_health).into(),
            state.weapon,
            last_goal(state.reached.values().first().copied()),
        ])
    }

    pub fn of_view(view: &View) -> Self {
        let value = |at| view.literals().iter().find(|literal| usize::from(literal.predicate) == at);
        Self(std::array::from_fn(|at| value(at).map_or(0, |literal| literal.value)))
    }

    pub fn view(self) -> View {
        let values = (0..).zip(self.0).zip(PREDICATES);
        values.map(|((at, value), (count, significance))| (Literal::new(at, value % count), significance)).collect()
    }

    /// The same step in a model that numbers its tags differently.
    pub fn translate(mut self, tag: impl Fn(u16) -> Option<u16>) -> Self {
        self.0[LAST_GOAL] = last_goal(self.0[LAST_GOAL].checked_sub(1).and_then(tag));
        self
    }
}

/// A library with room for every literal, and as yet for no behaviour.
pub(super) fn library() -> BehaviourLibrary {
    let config = BehaviourConfig {
        cases_per_behaviour: CASES_PER_BEHAVIOUR,
        steps: 6,
        least_similarity: 0.6,
        action_weight: 0.0,
        ..BehaviourConfig::default()
    };
    let mut library = BehaviourLibrary::new(config).expect("the settings are valid");
    let values = |(at, (count, _))| (0..count).map(move |value| Literal::new(at, value));
    let literals: Vec<_> = (0..).zip(PREDICATES).flat_map(values).collect();
    library.reserve_literals(&literals).expect("they are few");
    library
}

fn last_goal(tag: Option<u16>) -> u16 {
    tag.filter(|&tag| usize::from(tag) < BEHAVIOURS).map_or(0, |tag| tag + 1)
}

/// One of eight directions, or 8 for none.
fn octant(direction: Vec3) -> u16 {
    if direction.truncate().length_squared() < 0.01 {
        return 8;
    }
    u16::from(direction.x < 0.0)
        | u16::from(direction.y < 0.0) << 1
        | u16::from(direction.x.abs() < direction.y.abs()) << 2
}
