//! The literals that the tracker derives for the behaviour pool.

use glam::{DVec3, Vec3};

use super::intent::Intent;
use super::sites::STOREYS;
use crate::behaviour::{BehaviourConfig, BehaviourLibrary};
use crate::cases::{Literal, View};

/// Only the first tags have behaviour cases, since the room for them is reserved with each level.
const BEHAVIOURS: usize = 32;
const CASES_PER_BEHAVIOUR: usize = 6;
pub(super) const CASES: usize = BEHAVIOURS * CASES_PER_BEHAVIOUR;
/// The side of a cell, in seconds of travel.
const CELL: f32 = 0.8;

/// A predicate, how many values it has, and its significance.
struct Predicate(u16, u16, f32);

const PLACE: Predicate = Predicate(0, 256, 4.5);
const HEADING: Predicate = Predicate(1, 9, 1.5);
const FACING: Predicate = Predicate(2, 9, 1.5);
const HURT: Predicate = Predicate(3, 2, 0.5);
const WEAPON: Predicate = Predicate(4, 16, 0.5);
const LAST_GOAL: Predicate = Predicate(5, BEHAVIOURS as u16 + 1, 1.5);

impl Predicate {
    fn of(&self, value: u16) -> (Literal, f32) {
        (Literal::new(self.0, value % self.1), self.2)
    }
}

pub(super) fn library() -> BehaviourLibrary {
    let config = BehaviourConfig {
        cases_per_behaviour: CASES_PER_BEHAVIOUR,
        steps: 6,
        action_weight: 0.0,
        ..BehaviourConfig::default()
    };
    let mut library = BehaviourLibrary::new(config).expect("the settings are valid");
    let predicates = [PLACE, HEADING, FACING, HURT, WEAPON, LAST_GOAL];
    let literals: Vec<_> = predicates.iter().flat_map(|each| (0..each.1).map(|value| each.of(value).0)).collect();
    library.reserve_literals(&literals).and_then(|()| library.reserve_behaviours(BEHAVIOURS)).expect("both are few");
    library
}

/// `position` is from the game's origin, in seconds of travel at the survey's pace.
pub(super) fn view(intent: &Intent, position: DVec3, velocity: Vec3) -> View {
    let cell = (position * STOREYS.as_dvec3() / f64::from(CELL)).to_array().map(|at| libm::floor(at) as i64 as u64);
    let place = cell.into_iter().fold(0, |hash, at| crate::tracker::names::mix(hash, at).rotate_left(29));
    let last_goal = intent.reached.values().first().map_or(0, |&tag| last_goal(tag));
    View::from_iter([
        PLACE.of((place.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16),
        HEADING.of(octant(velocity)),
        FACING.of(octant(intent.facing)),
        (Literal::new(LAST_GOAL.0, last_goal), LAST_GOAL.2),
        HURT.of(intent.health.is_some_and(|health| health < 0.5 * intent.best_health).into()),
        WEAPON.of(intent.weapon),
    ])
}

/// The same view in a model that numbers its tags differently.
pub(super) fn translate(view: &View, tag: impl Fn(u16) -> Option<u16>) -> View {
    let translate = |(literal, significance): (Literal, f32)| match literal.value.checked_sub(1) {
        Some(theirs) if literal.predicate == LAST_GOAL.0 => LAST_GOAL.of(tag(theirs).map_or(0, last_goal)),
        _ => (literal, significance),
    };
    view.iter().map(translate).collect()
}

fn last_goal(tag: u16) -> u16 {
    if usize::from(tag) < BEHAVIOURS { tag + 1 } else { 0 }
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
