use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_forecase::forecase::{Sighting, Tracker};
use bevy_forecase::{ForecasePlugin, Forecast, Forecaster, NoShot, Observed, Projectile, Refused, TrackerConfig};

/// An app whose every update is one frame at 60 Hz.
pub fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app
}

fn with_two_players() -> (App, [Entity; 2]) {
    let mut app = headless();
    app.add_plugins(ForecasePlugin::default());
    let players =
        [1.0, 5.0].map(|x| app.world_mut().spawn((Observed::default(), Transform::from_xyz(x, 0.0, 0.0))).id());
    app.update();
    (app, players)
}

fn forecast_time(app: &App, entity: Entity) -> f64 {
    app.world().get::<Forecast>(entity).unwrap().time()
}

#[test]
fn removing_the_mark_or_the_entity_ends_the_track() {
    let (mut app, [unmarked, despawned]) = with_two_players();
    assert_eq!(app.world().resource::<Forecaster>().players().len(), 2);
    app.world_mut().entity_mut(unmarked).remove::<Observed>();
    app.world_mut().despawn(despawned);
    app.update();
    assert!(app.world().get::<Forecast>(unmarked).is_none());
    assert_eq!(app.world().resource::<Forecaster>().players().len(), 0);
}

#[test]
fn a_pause_teaches_nothing_and_loses_no_event() {
    let (mut app, [player, _]) = with_two_players();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let checksum = app.world().resource::<Forecaster>().checksum();
    let mut observed = app.world_mut().get_mut::<Observed>(player).unwrap();
    observed.event("spawn");
    observed.event("pickup:key");
    app.update();
    assert_eq!(app.world().resource::<Forecaster>().checksum(), checksum);
    assert_eq!(app.world().get::<Observed>(player).unwrap().events, "spawn;pickup:key");

    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.update();
    assert_eq!(app.world().get::<Observed>(player).unwrap().events, "");
}

#[test]
fn a_model_from_a_later_clock_starts_a_new_match() {
    let (mut app, [player, _]) = with_two_players();
    let mut loaded = Tracker::default();
    loaded.observe(Sighting::new(900.0, player.to_bits(), [0.0, 0.0])).unwrap();
    app.insert_resource(Forecaster(loaded));
    app.update();
    assert_eq!(forecast_time(&app, player), app.world().resource::<Time>().elapsed_secs_f64());
}

#[test]
fn bad_input_is_reported_and_stops_nobody_else() {
    let error = ForecasePlugin::new(TrackerConfig { horizon: -1.0, ..default() }).err().unwrap();
    assert_eq!(error.name, "horizon");

    let (mut app, [broken, whole]) = with_two_players();
    app.world_mut().get_mut::<Observed>(broken).unwrap().health = Some(f32::NAN);
    app.update();
    let refusals: Vec<_> = app.world_mut().resource_mut::<Messages<Refused>>().drain().collect();
    assert!(matches!(&refusals[..], [one] if one.entity == broken && one.error.to_string().contains("`health`")));
    assert!(forecast_time(&app, whole) > forecast_time(&app, broken));

    let shot = app.world().get::<Forecast>(whole).unwrap().intercept(Vec3::ZERO, Projectile::new(-1.0));
    assert!(matches!(shot, Err(NoShot::Invalid(_))));
}
