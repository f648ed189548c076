use bevy::prelude::*;
use bevy_forecase::forecase::{Sighting, Tracker};
use bevy_forecase::{ForecasePlugin, Forecast, Forecaster, Observed, TrackerConfig};

use crate::lifecycle::headless;

#[derive(Component)]
struct Carrier;

/// What the tracker should have been told: the time and place of the carrier's child at each step.
#[derive(Resource, Default)]
struct Steps(Vec<(f64, Vec3)>);

fn drive(time: Res<Time>, mut carrier: Single<&mut Transform, With<Carrier>>, mut steps: ResMut<Steps>) {
    carrier.translation.x = 5.0 * ops::sin(time.elapsed_secs());
    steps.0.push((time.elapsed_secs_f64(), carrier.translation + Vec3::Y));
}

#[test]
fn every_fixed_step_is_observed_whatever_the_frame_rate() {
    for steps_a_second in [25.0, 64.0, 150.0] {
        let mut app = headless();
        app.add_plugins(ForecasePlugin::new(TrackerConfig::default()).unwrap().in_fixed_timestep())
            .insert_resource(Time::<Fixed>::from_hz(steps_a_second))
            .init_resource::<Steps>()
            .add_systems(FixedUpdate, drive);
        let carrier = app.world_mut().spawn((Carrier, Transform::default())).id();
        let rider = (Observed { player: Some(1), ..default() }, Transform::from_translation(Vec3::Y), ChildOf(carrier));
        let rider = app.world_mut().spawn(rider).id();
        (0..120).for_each(|_| app.update());

        let mut direct = Tracker::default();
        for &(time, position) in &app.world().resource::<Steps>().0 {
            direct.observe(Sighting::new(time, 1, position.to_array())).unwrap();
        }
        assert_eq!(app.world().resource::<Forecaster>().checksum(), direct.checksum());
        assert_eq!(Some(app.world().get::<Forecast>(rider).unwrap().time()), direct.time());
    }
}
