//! The mark on entities to learn from.

use std::borrow::Cow;

use bevy::prelude::*;
use forecase::{Point, Sighting};

/// Has the entity's place in the world observed on every frame or fixed step, and gives it a [`Forecast`](crate::Forecast).
///
/// Every field is optional, and may be changed at any time. Remove the component while the player is dead or unseen.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Observed {
    /// A number that follows the player across entities and saved models, such as `forecaster.player_named(name)`.
    /// Left out, it is the entity's.
    pub player: Option<u64>,
    /// Their velocity in the world, in units per second. Left out, it is measured from their positions.
    pub velocity: Option<Vec3>,
    /// The direction in which the entity looks, in its own space: `Vec3::NEG_Z` for most 3D characters.
    pub forward: Option<Vec3>,
    /// Where their opponent is. Left out, it is the nearest observed entity of another team.
    pub rival: Option<Vec3>,
    /// The velocity of the lift or vehicle that carries them, which is not learned as their own.
    pub platform: Option<Vec3>,
    /// Players of one team are not rivals.
    pub team: Option<u32>,
    /// Health, on any scale.
    pub health: Option<f32>,
    /// Armor, on any scale.
    pub armor: Option<f32>,
    /// Whether a shot left since the last sighting.
    pub firing: Option<bool>,
    /// The weapon in hand.
    pub weapon: Option<Cow<'static, str>>,
    /// What they are doing: a move, or an animation state.
    pub action: Option<Cow<'static, str>>,
    /// Anything else that bears on their next action, such as a stance or the phase of a round. Once the
    /// [`Forecaster`](crate::Forecaster) has declared behaviours, it is also the literals that hold, joined by `;`.
    pub context: Option<Cow<'static, str>>,
    /// Event tags joined by `;`, which are cleared once observed. [`event`](Self::event) adds one.
    pub events: String,
}

impl Observed {
    /// Reports an event, once. `spawn`, `teleport` and `death` break the path; any other names a goal just reached.
    pub fn event(&mut self, tag: &str) {
        self.events.extend([if self.events.is_empty() { "" } else { ";" }, tag]);
    }

    pub(crate) fn player_of(&self, entity: Entity) -> u64 {
        self.player.unwrap_or(entity.to_bits())
    }

    pub(crate) fn sighting(&self, time: f64, entity: Entity, transform: &GlobalTransform) -> Sighting<'_> {
        let point = |point: Vec3| point.to_array().to_dvec3();
        let mut sighting = Sighting::new(time, self.player_of(entity), point(transform.translation()));
        sighting.facing = self.forward.map(|forward| point(transform.affine().transform_vector3(forward)));
        sighting.velocity = self.velocity.map(point);
        sighting.rival = self.rival.map(point);
        sighting.platform = self.platform.map(point);
        sighting.team = self.team;
        sighting.health = self.health.map(f64::from);
        sighting.armor = self.armor.map(f64::from);
        sighting.firing = self.firing;
        sighting.weapon = self.weapon.as_deref();
        sighting.action = self.action.as_deref();
        sighting.context = self.context.as_deref();
        sighting.events(&self.events)
    }
}
