use bevy_forecase::forecase::Tracker;
use bevy_forecase::forecase::model::Model;
use bevy_forecase::{Forecast, Forecaster, Projectile};
use forecase_reference::{answer, frames};

use crate::stage::{Stage, in_bevys_precision, vec3};

#[test]
fn forecasts_are_rusts_across_a_save_and_a_load() {
    let trace = forecase_reference::trace();
    let sightings: Vec<_> = forecase_reference::sightings(&trace).into_iter().map(in_bevys_precision).collect();
    let (mut stage, mut direct) = (Stage::new(), Tracker::default());
    for (number, frame) in frames(&sightings).enumerate() {
        if number == 1000 {
            let mut forecaster = stage.app.world_mut().resource_mut::<Forecaster>();
            forecaster.0 = Tracker::from_bytes(&forecaster.to_bytes().unwrap()).unwrap();
        }
        stage.set(frame).into_iter().for_each(|player| direct.leave(player));
        stage.app.update();
        let mut by_player = frame.to_vec();
        by_player.sort_by_key(|sighting| sighting.player);
        direct.observe_all(&by_player).unwrap();

        let world = stage.app.world();
        for sighting in frame {
            assert_eq!(answer(world.resource::<Forecaster>(), sighting), answer(&direct, sighting));
            let component = world.get::<Forecast>(stage.entities[&sighting.player]).unwrap();
            let expected = direct.forecast(component.player()).unwrap();
            assert_eq!((**component).position_in(0.5), expected.position_in(0.5));
            assert_eq!(component.aim_in(0.5, 40.0), vec3(expected.aim_in(0.5, 40.0)));
            let rocket = Projectile::new(900.0);
            assert_eq!(
                component.intercept(Default::default(), rocket).map(|shot| (*shot.direction, shot.target)),
                expected.intercept([0.0; 3], rocket).map(|shot| (vec3(shot.direction), vec3(shot.target)))
            );
        }
    }
    assert_eq!(stage.app.world().resource::<Forecaster>().checksum(), direct.checksum());
}
