//! The shadow as a resource, and the components that it watches and plays.

use bevy::prelude::*;
use forecase::shadow::{self, Order, ShadowConfig, Source};
use forecase::{ObserveError, Point, Sighting, Up};

use crate::{Observed, Refused};

/// Learns to play like every [`Watched`] entity, and plays every [`Played`] one. Insert it to start learning.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Shadow(pub shadow::Shadow);

impl Default for Shadow {
    /// A shadow with y up.
    fn default() -> Self {
        Self(shadow::Shadow::new(ShadowConfig { up: Up::Y, ..default() }).expect("the default settings are valid"))
    }
}

/// Has the [`Shadow`] learn from this entity.
#[derive(Component, Clone, Debug, Default)]
#[require(Observed)]
pub struct Watched {
    /// The player's buttons and axes by name, as they now stand.
    pub inputs: Vec<(&'static str, f32)>,
}

/// Has the [`Shadow`] decide for this entity, which gets [`Controls`] once the shadow is ready.
#[derive(Component, Clone, Debug)]
#[require(Observed)]
pub struct Played {
    /// It goes here, and stays near.
    pub place: Option<Vec3>,
    /// It plays against this observed entity, in place of the ball or the nearest rival.
    pub target: Option<Entity>,
    /// From 0 to 1. At 1 it is the watched player's own.
    pub skill: f32,
}

impl Default for Played {
    fn default() -> Self {
        Self { place: None, target: None, skill: 1.0 }
    }
}

/// What a [`Played`] entity should do until the next frame.
#[derive(Component, Clone, Debug, Default)]
pub struct Controls {
    /// Units a second. A game with its own gravity takes the level part, and `jump`.
    pub velocity: Vec3,
    /// The unit direction to face.
    pub facing: Vec3,
    /// Leave the ground.
    pub jump: bool,
    /// Pull the trigger.
    pub fire: bool,
    /// The weapon to hold, or empty.
    pub weapon: String,
    /// The move to be in, or empty.
    pub action: String,
    /// The body is pressed against something, and is finding a way off it.
    pub is_unsticking: bool,
    inputs: Vec<(String, f32)>,
}

impl Controls {
    /// The value of a button or an axis; 0 if the player has never had one of that name.
    pub fn input(&self, name: &str) -> f32 {
        self.inputs.iter().find(|(known, _)| known == name).map_or(0.0, |&(_, value)| value)
    }

    /// Reuses its memory, so that only a new or longer name allocates.
    fn set(&mut self, controls: shadow::Controls) {
        [self.velocity, self.facing] = [controls.velocity, controls.facing].map(|it| it.as_vec3().to_array().into());
        (self.jump, self.fire, self.is_unsticking) = (controls.jump, controls.fire, controls.source == Source::Unstuck);
        controls.weapon.unwrap_or_default().clone_into(&mut self.weapon);
        controls.action.unwrap_or_default().clone_into(&mut self.action);
        if !self.inputs.iter().map(|(name, _)| &**name).eq(controls.inputs().map(|(name, _)| name)) {
            self.inputs = controls.inputs().map(|(name, value)| (name.to_owned(), value)).collect();
        }
        self.inputs.iter_mut().zip(controls.inputs()).for_each(|((_, held), (_, value))| *held = value);
    }
}

type Roles<'a> = (Entity, &'a Observed, &'a GlobalTransform, Option<&'a Watched>);

/// Shows the shadow every observed entity, before their events are cleared.
pub(crate) fn observe<const IS_FIXED: bool>(
    time: Res<Time>,
    hierarchy: TransformHelper,
    mut shadow: If<ResMut<Shadow>>,
    entities: Query<Roles>,
    mut order: Local<Vec<(u64, Entity)>>,
    mut refusals: MessageWriter<Refused>,
) {
    order.clear();
    order.extend(entities.iter().map(|(entity, observed, ..)| (observed.player_of(entity), entity)));
    // A query's order changes with the entities' other components, and must not change what is learned.
    order.sort_unstable();
    for (entity, observed, propagated, watched) in entities.iter_many(order.iter().map(|&(_, entity)| entity)) {
        let fixed = IS_FIXED.then(|| hierarchy.compute_global_transform(entity).ok()).flatten();
        let sighting = observed.sighting(time.elapsed_secs_f64(), entity, &fixed.unwrap_or(*propagated));
        if let Err(error) = show(&mut shadow, sighting, watched) {
            refusals.write(Refused { entity, error });
        }
    }
}

fn show(shadow: &mut Shadow, sighting: Sighting, watched: Option<&Watched>) -> Result<(), ObserveError> {
    watched.map_or(Ok(()), |_| shadow.watch(sighting.player))?;
    shadow.observe_with(sighting, watched.map_or(&[], |watched| &watched.inputs)).map(|_| ())
}

pub(crate) fn play(
    mut shadow: If<ResMut<Shadow>>,
    mut bodies: Query<(Entity, &Observed, &Played, Option<&mut Controls>)>,
    targets: Query<&Observed>,
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
) {
    for (entity, observed, played, component) in &mut bodies {
        let (shadow, player): (&mut Shadow, _) = (&mut shadow, observed.player_of(entity));
        let target = played.target.and_then(|target| Some(targets.get(target).ok()?.player_of(target)));
        let order = Order { place: played.place.map(|place| place.to_array().to_dvec3()), target };
        let ordered = shadow.steer(player, order).and_then(|()| shadow.set_skill(player, played.skill.into()));
        let controls = ordered.and_then(|()| shadow.play(player)).unwrap_or_else(|error| {
            warn_once!("{entity} cannot be played: {error}");
            refusals.write(Refused { entity, error: error.into() });
            None
        });
        match (controls, component) {
            (Some(controls), Some(mut component)) => component.set(controls),
            (Some(controls), None) => {
                let mut component = Controls::default();
                component.set(controls);
                commands.entity(entity).try_insert(component);
            }
            (None, Some(_)) => _ = commands.entity(entity).try_remove::<Controls>(),
            (None, None) => {}
        }
    }
}

pub(crate) fn leave(
    removed: On<Remove, (Watched, Played)>,
    marks: Query<&Observed>,
    shadow: Option<ResMut<Shadow>>,
    mut commands: Commands,
) {
    if let (Some(mut shadow), Ok(observed)) = (shadow, marks.get(removed.entity)) {
        shadow.leave(observed.player_of(removed.entity));
    }
    commands.entity(removed.entity).try_remove::<Controls>();
}
