//! The shadow and the agent in the arena.

use std::sync::Arc;

use forecase::arena::{Controls, Driver, Entrant, Fighter, Map, Player, Recorder, Style, World};
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel, Layer};
use forecase::imitate::{Controller, Recording, State};
use forecase::shadow::{Shadow, Source};

fn world(map: &str, seed: u64) -> World {
    World::new(Map::built_in(map).unwrap(), [Entrant::new("subject"), Entrant::new("partner")], seed)
}

/// Five minutes of `style` against a strafer in the yard: a shadow of it, and a recording.
fn watch(style: Style) -> (Shadow, Recording) {
    let (mut world, mut shadow, mut recorder) = (world("yard", 1), Shadow::default(), Recorder::default());
    let (mut player, mut partner) = (style.player(2), Style::Strafer.player(3));
    shadow.watch(0).unwrap();
    while world.time() < 300.0 {
        recorder.record(&world).unwrap();
        (0..2).filter_map(|id| world.senses(id).sighting()).for_each(|it| _ = shadow.observe(it).unwrap());
        world.play(&mut [&mut player, &mut partner]);
    }
    shadow.leave(0);
    (shadow, Recording::new(&[recorder.finish()], "subject").unwrap())
}

/// The shadow's damage in five minutes against a strafer, and its share of frames getting unstuck.
fn fight(mut shadow: Shadow, map: &str) -> (f64, f64) {
    let (mut world, mut partner, mut unstuck) = (world(map, 4), Style::Strafer.player(5), 0.0);
    while world.time() < 300.0 {
        (0..2).filter_map(|id| world.senses(id).sighting()).for_each(|it| _ = shadow.observe(it).unwrap());
        let controls = shadow.play(0).unwrap().map_or(Controls::default(), |wanted| {
            unstuck += f64::from(wanted.source == Source::Unstuck);
            let movement = wanted.velocity.truncate() / Fighter::SPEED;
            Controls { fire: wanted.fire, ..Controls::steer(&world.fighters()[0], movement, wanted.facing.truncate()) }
        });
        world.step(&[controls, partner.act(&world.senses(1))]);
    }
    (world.fighters()[0].tally.damage, unstuck * World::TICK / world.time())
}

#[test]
fn less_skill_does_less_damage() {
    let (shadow, _) = watch(Style::Strafer);
    let damage = [0.0, 1.0].map(|skill| {
        let mut shadow = shadow.clone();
        shadow.set_skill(0, skill).unwrap();
        fight(shadow, "yard").0
    });
    println!("damage at skills of 0 and 1: {damage:?}");
    assert!(damage[0] < 0.7 * damage[1], "{damage:?}");
}

#[test]
fn in_an_unseen_map_neither_the_shadow_nor_the_agent_is_often_stuck() {
    let results = [Style::Collector, Style::Charger, Style::Strafer].map(|style| {
        let (mut shadow, recording) = watch(style);
        shadow.change_level("rooms").unwrap();
        let (damage, live) = fight(shadow, "rooms");

        let model = Arc::new(AgentModel::learn(&recording, &AgentConfig::default()).unwrap());
        let (mut agent, mut unstuck) = (Agent::new(model.clone(), 1), 0.0);
        let counting = |state: &State| {
            let controls = agent.step(state);
            unstuck += f64::from(agent.layer() == Layer::Unstuck);
            controls
        };
        let (mut world, mut partner, mut driver) =
            (world("rooms", 4), Style::Strafer.player(5), Driver::new(counting, model.names()));
        while world.time() < 300.0 {
            world.play(&mut [&mut driver, &mut partner]);
        }
        drop(driver);
        let batch = unstuck * World::TICK / world.time();
        println!("{style}: the shadow {live:.3} with {damage} damage, the agent {batch:.3}");
        live < 0.05 && batch < 0.05 && damage > 0.0
    });
    assert_eq!(results, [true; 3]);
}
