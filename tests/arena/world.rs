use forecase::arena::{Controls, DVec2, Entrant, Fighter, Map, Recorder, Style, Tile, Weapon, World};
use forecase::engine::Actuators;
use forecase::trace::Trace;
use proptest::prelude::*;

const FIRE: Controls =
    Controls { turn: 0.0, forward: 0.0, strafe: 0.0, fire: true, jump: false, duck: false, weapon: None };

/// Two fighters who face each other along a corridor.
fn corridor(row: &str, weapon: Weapon) -> World {
    World::new(row.parse().unwrap(), ["a", "b"].map(|name| Entrant { weapon, ..Entrant::new(name) }), 0)
}

fn run(world: &mut World, ticks: usize, controls: &[Controls]) {
    (0..ticks).for_each(|_| world.step(controls));
}

#[test]
fn hitscan_hits_at_once_and_a_rocket_takes_its_flight_time() {
    let mut world = corridor("S.........S", Weapon::Railgun);
    world.step(&[FIRE]);
    assert_eq!(world.fighters()[1].health, 70.0);

    // 640 units, less the hit radius, at 32.5 a tick.
    let mut world = corridor("S.........S", Weapon::Rocket);
    world.step(&[FIRE]);
    run(&mut world, 17, &[]);
    assert_eq!(world.fighters()[1].health, 100.0);
    world.step(&[]);
    assert_eq!((world.fighters()[1].health, world.fighters()[0].tally.hits), (80.0, 1));
}

#[test]
fn walls_stop_shots_and_cover_shelters_only_those_who_duck() {
    let health = |map: &str, duck: bool| {
        let mut world = corridor(map, Weapon::Railgun);
        let turn = |id: usize| {
            world.fighters()[id].turn_towards(world.fighters()[1 - id].position - world.fighters()[id].position)
        };
        world.step(&[Controls { turn: turn(0), ..FIRE }, Controls { duck, ..Controls::default() }]);
        world.fighters()[1].health
    };
    assert_eq!(health("S.#.S\n.....", false), 100.0);
    assert_eq!(health("S=.=S\n.....", false), 70.0);
    assert_eq!(health("S=.=S\n.....", true), 100.0);
    assert_eq!(health("S...S\n.....", true), 70.0);
}

#[test]
fn partners_do_not_hurt_each_other() {
    let partners = ["a", "b"].map(|name| Entrant { team: Some(1), ..Entrant::new(name) });
    let mut world = World::new("S...S".parse().unwrap(), partners, 0);
    run(&mut world, 40, &[FIRE, FIRE]);
    assert!(world.fighters().iter().all(|fighter| fighter.health == 100.0 && fighter.tally.misses > 0));
}

#[test]
fn an_item_is_back_after_its_respawn_time() {
    let mut world = corridor("SA.AS", Weapon::Blaster);
    while world.fighters()[0].armor == 0.0 {
        world.step(&[Controls { forward: 1.0, ..Controls::default() }]);
    }
    assert_eq!(world.fighters()[0].events.tag(), "pickup:armor");
    run(&mut world, 15 * World::RATE as usize - 1, &[]);
    assert_eq!(world.fighters()[0].armor, 50.0);
    world.step(&[]);
    assert_eq!(world.fighters()[0].armor, 100.0);
}

#[test]
fn two_items_that_are_touched_at_once_are_both_told_of() {
    let mut world = World::new("S....H\nS....A".parse().unwrap(), [Entrant::new("a")], 0);
    let mut tags = Vec::new();
    // Along the line between the two rows.
    for goal in [DVec2::new(96.0, 64.0), DVec2::new(352.0, 64.0)].into_iter().flat_map(|goal| [goal; 60]) {
        let me = &world.fighters()[0];
        world.step(&[Controls::steer(me, (goal - me.position) / Map::SQUARE, DVec2::ZERO)]);
        tags.extend(world.fighters()[0].events.tag().strip_prefix("pickup:"));
    }
    assert_eq!(tags, ["health", "armor"]);
}

#[test]
fn the_trace_has_a_death_then_a_gap_then_a_spawn() {
    let mut world = corridor("S...S", Weapon::Railgun);
    let mut recorder = Recorder::default();
    for _ in 0..115 {
        recorder.record(&world).unwrap();
        world.step(&[FIRE]);
    }
    let mut csv = Vec::new();
    recorder.finish().write_csv(&mut csv).unwrap();
    let trace = Trace::read(&csv[..], &Default::default()).unwrap();
    let rows: Vec<_> = trace.rows().iter().filter(|row| Some(row.entity) == trace.entity("b")).collect();
    let death = rows.iter().position(|row| row.events.death).unwrap();
    assert_eq!((rows[death].time, rows[death].health), (4.55, Some(0.0)));
    assert!(rows[death + 1].events.spawn && rows[death + 1].time >= 5.5);
    assert_eq!((world.fighters()[0].tally.kills, world.fighters()[1].tally.deaths), (1, 1));
}

#[test]
fn the_papers_actuators_drive_a_fighter() {
    let mut world = World::new(Map::built_in("open").unwrap(), [Entrant::new("a")], 0);
    let before = world.fighters()[0].clone();
    let actuators = Actuators { rotate: 1.0, strafe: 1.0, shoot: 1.0, ..Actuators::default() };
    world.step(&[actuators.into()]);
    let after = &world.fighters()[0];
    assert!((before.turn_towards(after.facing()) - Controls::KEY_TURN).abs() < 1e-9);
    assert!(after.velocity.normalize().dot(after.facing().perp()) > 0.999 && after.events.fired);
    assert_eq!(Actuators::from(after.controls), actuators);
}

#[test]
fn a_view_describes_the_surroundings() {
    let mut world = corridor("S.R......R.S", Weapon::Blaster);
    let run_forward = [Controls { forward: 1.0, ..Controls::default() }];
    run(&mut world, 4, &run_forward);
    let view = world.senses(0).literals();
    for literal in ["nearest_weapon(close)", "heading_for(weapon)", "opponent(far)", "moving(towards)"] {
        assert!(view.contains(&literal), "{literal} in {view:?}");
    }
    while world.fighters()[0].events.picked_up.is_none() {
        world.step(&run_forward);
    }
    assert_eq!(world.senses(0).literals()[0], "collected_new_weapon");
}

#[test]
fn a_seed_fixes_the_match() {
    let ending = |seed| {
        let mut world = World::new(Map::default(), ["a", "b"].map(Entrant::new), seed);
        let (mut a, mut b) = (Style::Collector.player(seed), Style::Dodger.player(seed));
        (0..600).for_each(|_| world.play(&mut [&mut a, &mut b]));
        world.fighters().to_vec()
    };
    assert_eq!(ending(1), ending(1));
    assert_ne!(ending(1), ending(2));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn no_controls_put_a_body_in_a_wall(seed: u64, moves: [([f64; 3], bool); 24]) {
        let mut world = World::new(Map::built_in("rooms").unwrap(), ["a", "b", "c", "d", "e"].map(Entrant::new), seed);
        for ([turn, forward, strafe], jump) in moves.into_iter().chain([([f64::NAN, f64::INFINITY, 0.0], true)]) {
            for _ in 0..20 {
                world.step(&[Controls { turn, forward, strafe, jump, ..FIRE }; 5]);
                for fighter in world.fighters() {
                    let rim = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|side| side * (Fighter::RADIUS - 0.5));
                    prop_assert!(rim.iter().all(|side| world.map().tile_at(fighter.position + side) == Tile::Floor));
                }
            }
        }
    }
}
