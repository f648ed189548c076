use forecase::arena::{Driver, Entrant, Map, Player, Recorder, Style, World};
use forecase::imitate::{Likeness, Navigator, Recording, Tolerances};
use forecase::trace::Trace;

use crate::scenes::Scene;

fn record(map: &Map, player: &mut dyn Player, seed: u64) -> Trace {
    let mut world = World::new(map.clone(), ["red", "blue"].map(Entrant::new), seed);
    let (mut rival, mut recorder) = (Style::Walker.player(seed + 100), Recorder::default());
    while world.time() < 600.0 {
        recorder.record(&world).unwrap();
        world.play(&mut [player, &mut rival]);
    }
    recorder.finish()
}

pub fn collector_on(map: &Map) -> Scene {
    Scene::of(&record(map, &mut Style::Collector.player(1), 1), "red")
}

#[test]
fn among_real_walls_the_agent_gets_around_like_the_player() {
    let map = Map::built_in("rooms").unwrap();
    let scene = collector_on(&map);
    let mut agent = Driver::new(Navigator::new(scene.navigation.clone(), 2), scene.navigation.names());
    let agent = Recording::new([&record(&map, &mut agent, 2)], "red").unwrap();
    let likeness = Likeness::measure(&scene.recording, &agent, Tolerances::for_player(&scene.recording));
    println!("{likeness:.2?}");
    assert!(likeness.on_map > 0.97 && likeness.item_mix > Some(0.75));
    assert!((0.7..1.3).contains(&likeness.pickup_rate.unwrap()));
}
