use forecase::arena::{Driver, Entrant, Map, Player, Recorder, StuckTime, Style, World};
use forecase::imitate::{Likeness, Navigator, Recording, Tolerances, Unstuck};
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

fn collector_on(map: &Map) -> Scene {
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

#[test]
fn playback_cuts_the_time_stuck() {
    const SEEDS: u64 = 5;
    let mut totals = [0.0; 3];
    for name in Map::built_in_names() {
        let map = Map::built_in(name).unwrap();
        let navigation = collector_on(&map).navigation;
        let stuck = [Unstuck::Never, Unstuck::Scripted, Unstuck::Playback].map(|unstuck| {
            (0..SEEDS).map(|seed| StuckTime::measure(&map, &navigation, unstuck, 600, seed).total()).sum::<f64>()
        });
        println!(
            "{name}: seconds stuck in ten minutes (none, script, playback): {:.1?}",
            stuck.map(|it| it / SEEDS as f64)
        );
        totals = std::array::from_fn(|place| totals[place] + stuck[place]);
    }
    let [never, scripted, playback] = totals;
    assert!(playback <= 0.2 * never && playback <= scripted, "{totals:?}");
}
