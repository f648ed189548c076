//! The plugin, its tracker, and the systems that feed it.

use bevy::prelude::*;
use forecase::{ObserveError, SettingError, Sighting, Tracker, TrackerConfig, Up};

use crate::{Forecast, Observed};

/// Observes every [`Observed`] entity in `PostUpdate`, on the game's virtual clock. By default, y is up.
pub struct ForecasePlugin(Tracker);

impl ForecasePlugin {
    /// A plugin with other settings. A 2D game seen from above has `Up::Z`, and any other `Up::Y`.
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        Tracker::new(config).map(Self)
    }
}

impl Default for ForecasePlugin {
    fn default() -> Self {
        Self::new(TrackerConfig { up: Up::Y, ..default() }).expect("the default settings are valid")
    }
}

impl From<Tracker> for ForecasePlugin {
    /// A plugin that starts a new match with what `tracker` has learned.
    fn from(mut tracker: Tracker) -> Self {
        tracker.end_match();
        Self(tracker)
    }
}

impl Plugin for ForecasePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Forecaster(self.0.clone()))
            .add_message::<Refused>()
            .configure_sets(PostUpdate, ForecaseSystems.after(TransformSystems::Propagate))
            .add_systems(PostUpdate, observe.in_set(ForecaseSystems))
            .add_observer(leave);
    }
}

/// Where entities are observed, and their forecasts brought up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ForecaseSystems;

/// The tracker: for behaviours and actions, changing level, saving and loading.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Forecaster(pub Tracker);

/// An entity was not observed on this frame, as when its transform is NaN. The first of these is also logged.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// The entity. All others were observed.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: ObserveError,
}

fn observe(
    time: Res<Time>,
    mut forecaster: ResMut<Forecaster>,
    mut entities: Query<(Entity, &mut Observed, &GlobalTransform, Option<&mut Forecast>)>,
    mut spare: Local<Vec<Sighting<'static>>>,
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
) {
    let (tracker, now) = (&mut forecaster.0, time.elapsed_secs_f64());
    match tracker.time() {
        // In a pause, events wait for the clock to move.
        Some(last) if last == now => return,
        // The tracker was loaded from another run of the game.
        Some(last) if last > now => tracker.end_match(),
        _ => {}
    }

    let mut sightings: Vec<Sighting> = std::mem::take(&mut spare);
    sightings.extend(entities.iter().map(|(entity, observed, transform, _)| observed.sighting(now, entity, transform)));
    // A query's order changes with the entities' other components, and must not change what is learned.
    sightings.sort_unstable_by_key(|sighting| sighting.player);
    if tracker.observe_all(&sightings).is_err() {
        for (entity, observed, transform, _) in &entities {
            if let Err(error) = tracker.observe(observed.sighting(now, entity, transform)) {
                warn_once!("{entity} cannot be observed: {error}");
                refusals.write(Refused { entity, error });
            }
        }
    }
    // Collecting in place ends the borrow, and keeps the memory.
    sightings.clear();
    *spare = sightings.into_iter().map(|_| Sighting::default()).collect();

    for (entity, mut observed, _, component) in &mut entities {
        observed.bypass_change_detection().events.clear();
        let player = observed.player_of(entity);
        match (tracker.forecast(player), component) {
            (Some(exact), Some(mut component)) => {
                component.exact.clone_from(exact);
                component.player = player;
            }
            (Some(exact), None) => _ = commands.entity(entity).try_insert(Forecast { exact: exact.clone(), player }),
            (None, Some(_)) => _ = commands.entity(entity).try_remove::<Forecast>(),
            (None, None) => {}
        }
    }
}

fn leave(
    removed: On<Remove, Observed>,
    marks: Query<&Observed>,
    mut tracker: ResMut<Forecaster>,
    mut commands: Commands,
) {
    if let Ok(observed) = marks.get(removed.entity) {
        tracker.leave(observed.player_of(removed.entity));
        commands.entity(removed.entity).try_remove::<Forecast>();
    }
}
