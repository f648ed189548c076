//! The plugin, and the systems that feed its tracker.

use bevy::prelude::*;
use forecase::{ObserveError, SettingError, Sighting, Tracker, TrackerConfig, Up};

use crate::{Forecast, Forecaster, Habits, Observed, shadow};

/// Observes every [`Observed`] entity in `PostUpdate`, on the game's virtual clock. By default, y is up.
pub struct ForecasePlugin {
    tracker: Tracker,
    is_fixed: bool,
}

impl ForecasePlugin {
    /// A plugin with other settings. A 2D game seen from above has `Up::Z`, and any other `Up::Y`.
    pub fn new(config: TrackerConfig) -> Result<Self, SettingError> {
        Tracker::new(config).map(|tracker| Self { tracker, is_fixed: false })
    }

    /// Observes in `FixedLast` instead, on the fixed clock, for a game that moves its players in the fixed timestep.
    ///
    /// Seen on each frame, such a player moves by one step on some frames, and by none or two on others.
    #[must_use]
    pub fn in_fixed_timestep(self) -> Self {
        Self { is_fixed: true, ..self }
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
        Self { tracker, is_fixed: false }
    }
}

impl Plugin for ForecasePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Forecaster(self.tracker.clone()))
            .init_resource::<Habits>()
            .add_message::<Refused>()
            .add_observer(leave)
            .add_observer(shadow::leave);
        if self.is_fixed {
            app.add_systems(
                FixedLast,
                (shadow::observe::<true>, shadow::play, observe::<true>).chain().in_set(ForecaseSystems),
            );
        } else {
            app.configure_sets(PostUpdate, ForecaseSystems.after(TransformSystems::Propagate)).add_systems(
                PostUpdate,
                (shadow::observe::<false>, shadow::play, observe::<false>).chain().in_set(ForecaseSystems),
            );
        }
    }
}

/// Where entities are observed, and their forecasts brought up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ForecaseSystems;

/// An entity was not observed on this frame, as when its transform is NaN or memory has run out. The first of these is also logged.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// The entity. All others were observed.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: ObserveError,
}

fn observe<const IS_FIXED: bool>(
    time: Res<Time>,
    hierarchy: TransformHelper,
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

    // Transforms propagate only once a frame.
    let placed = |entity, propagated: &GlobalTransform| {
        IS_FIXED.then(|| hierarchy.compute_global_transform(entity).ok()).flatten().unwrap_or(*propagated)
    };
    let sighted = || {
        entities.iter().map(|(entity, observed, transform, _)| {
            (entity, observed.sighting(now, entity, &placed(entity, transform)))
        })
    };
    let mut sightings: Vec<Sighting> = std::mem::take(&mut spare);
    sightings.extend(sighted().map(|(_, sighting)| sighting));
    // A query's order changes with the entities' other components, and must not change what is learned.
    sightings.sort_unstable_by_key(|sighting| sighting.player);
    if tracker.observe_all(&sightings).is_err() {
        for (entity, sighting) in sighted() {
            if let Err(error) = tracker.observe(sighting) {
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
