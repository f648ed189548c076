//! The shadow, through its components.

use std::time::Duration;

use bevy::prelude::*;
use bevy_forecase::{Controls, ForecasePlugin, Played, Shadow, Watched};

#[test]
fn a_played_entity_gets_the_pace_and_the_inputs_of_a_watched_one() {
    let mut app = App::new();
    app.init_resource::<Time>().init_resource::<Shadow>().add_plugins(ForecasePlugin::default());
    let player = app.world_mut().spawn(Watched { inputs: vec![("throttle", 0.5)] }).id();
    let npc = app.world_mut().spawn(Played::default()).id();
    let (mut position, mut speed) = (Vec3::X * 100.0, 0.0);
    for frame in 1..300 {
        let world = app.world_mut();
        world.resource_mut::<Time>().advance_by(Duration::from_millis(50));
        world.entity_mut(player).insert(GlobalTransform::from_xyz(0.2 * frame as f32, 0.0, 0.0));
        world.entity_mut(npc).insert(GlobalTransform::from_translation(position));
        app.update();
        let controls = app.world().get::<Controls>(npc);
        assert!(frame > 20 || controls.is_none());
        position += controls.map_or(Vec3::ZERO, |controls| 0.05 * controls.velocity);
        speed = controls.map_or(0.0, |controls| controls.velocity.length());
    }
    assert!((speed - 4.0).abs() < 0.4 && app.world().get::<Controls>(npc).unwrap().input("throttle") == 0.5);
    app.world_mut().entity_mut(npc).remove::<Played>();
    app.update();
    assert!(app.world().get::<Controls>(npc).is_none());
}
