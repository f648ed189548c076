//! Plays recorded sightings through entities, on a clock set by hand.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy_forecase::forecase::{DVec3, Sighting};
use bevy_forecase::{ForecasePlugin, Observed, TrackerConfig};

/// The sighting as a game in single precision would make it.
pub fn in_bevys_precision(mut sighting: Sighting) -> Sighting {
    sighting.time = Duration::from_secs_f64(sighting.time).as_secs_f64();
    for point in [
        &mut sighting.position,
        &mut sighting.velocity,
        &mut sighting.facing,
        &mut sighting.rival,
        &mut sighting.platform,
    ] {
        // Adding zero turns -0 into 0, as a transform does.
        *point = point.map(|point| point.as_vec3().as_dvec3() + 0.0);
    }
    for number in [&mut sighting.health, &mut sighting.armor] {
        *number = number.map(|number| f64::from(number as f32));
    }
    sighting
}

pub fn vec3(point: DVec3) -> Vec3 {
    point.as_vec3().to_array().into()
}

pub struct Stage {
    pub app: App,
    pub entities: BTreeMap<u64, Entity>,
}

impl Stage {
    pub fn new() -> Self {
        let mut app = App::new();
        app.init_resource::<Time>().add_plugins(ForecasePlugin::new(TrackerConfig::default()).unwrap());
        Self { app, entities: BTreeMap::new() }
    }

    /// Sets up one frame, and returns the players whom it despawned for having no sighting.
    pub fn set(&mut self, frame: &[Sighting]) -> Vec<u64> {
        let world = self.app.world_mut();
        world.resource_mut::<Time>().advance_to(Duration::from_secs_f64(frame[0].time));
        let gone = self.entities.extract_if(.., |&player, _| frame.iter().all(|sighting| sighting.player != player));
        let gone = gone.map(|(player, entity)| (player, world.despawn(entity)).0).collect();
        for sighting in frame {
            let observed = Observed {
                player: Some(sighting.player),
                velocity: sighting.velocity.map(vec3),
                forward: sighting.facing.map(vec3),
                rival: sighting.rival.map(vec3),
                platform: sighting.platform.map(vec3),
                team: sighting.team,
                health: sighting.health.map(|health| health as f32),
                armor: sighting.armor.map(|armor| armor as f32),
                firing: sighting.firing,
                weapon: sighting.weapon.map(|weapon| weapon.to_owned().into()),
                action: sighting.action.map(|action| action.to_owned().into()),
                context: sighting.context.map(|context| context.to_owned().into()),
                events: sighting.events.to_owned(),
            };
            let entity = *self.entities.entry(sighting.player).or_insert_with(|| world.spawn_empty().id());
            let transform = GlobalTransform::from_translation(vec3(sighting.position.unwrap()));
            world.entity_mut(entity).insert((observed, transform));
        }
        gone
    }
}
