//! The agent that joins the layers.

use std::sync::{Arc, Mutex};

use forecase::DVec3;
use forecase::imitate::agent::{Agent, AgentConfig, AgentModel, Layer};
use forecase::imitate::{Controller, Controls, Recording, Rival, State, World};
use forecase::trace::Record;

use crate::scenes::{MODEL, PLAYER, altered_duel, mean};

pub fn play(model: &Arc<AgentModel>, player: &Recording, seed: u64, steps: usize) -> Vec<(State, Controls, Layer)> {
    let mut world = World::new(model.navigation().clone(), seed).with_others(player);
    let mut agent = Agent::new(model.clone(), seed);
    let step = |_| {
        let state = *world.state();
        let controls = agent.step(&state);
        world.advance(&controls);
        (state, controls, agent.layer())
    };
    (0..steps).map(step).collect()
}

pub fn is_finite(controls: &Controls) -> bool {
    controls.velocity.is_finite() && controls.yaw.is_finite() && controls.pitch.is_finite()
}

#[test]
fn layers_take_turns_without_flicker() {
    let steps = play(&MODEL, &PLAYER, 1, 6000);
    for layer in [Layer::Strategy, Layer::Combat, Layer::Tactics] {
        assert!(steps.iter().any(|step| step.2 == layer), "{layer} never acted");
    }
    let turns: Vec<_> = steps.chunk_by(|a, b| a.2 == b.2).collect();
    for turn in turns[1..].windows(3) {
        let next = turn[2][0].0;
        let is_forced = next.jumped()
            || turn[1].iter().any(|step| step.0.jumped())
            || next.rival.is_none()
            || turn.iter().any(|turn| turn[0].2 == Layer::Unstuck);
        assert!(is_forced || next.time - turn[1][0].0.time > 0.49, "{} lost control at {}", turn[1][0].2, next.time);
    }
}

#[test]
fn it_fires_about_as_often_as_the_player() {
    let rate = mean(play(&MODEL, &PLAYER, 1, 12_000).iter().map(|step| step.1.fire.into()));
    let ratio = rate / mean(PLAYER.states().map(|state| state.fire.into()));
    assert!((0.7..1.3).contains(&ratio), "{ratio}");
}

#[test]
fn a_body_that_cannot_move_gets_the_unstuck_layer() {
    let mut agent = Agent::new(MODEL.clone(), 1);
    let position = PLAYER.states().next().unwrap().position;
    let mut pinned = |tick| {
        agent.step(&State { time: f64::from(tick) / 20.0, position, collision: Some(position), ..State::default() });
        agent.layer()
    };
    assert!((0..200).any(|tick| pinned(tick) == Layer::Unstuck));
}

#[test]
fn the_same_seed_plays_the_same_and_another_does_not() {
    assert_eq!(play(&MODEL, &PLAYER, 1, 1000), play(&MODEL, &PLAYER, 1, 1000));
    assert_ne!(play(&MODEL, &PLAYER, 1, 1000), play(&MODEL, &PLAYER, 2, 1000));
}

#[test]
fn a_cloned_agent_continues_identically_without_allocating() {
    let steps = play(&MODEL, &PLAYER, 1, 4000);
    let mut original = Agent::new(MODEL.clone(), 1);
    steps[..500].iter().for_each(|step| _ = original.step(&step.0));
    let mut copy = original.clone();
    let rest = || steps[500..].iter().for_each(|step| assert_eq!(copy.step(&step.0), step.1));
    assert_eq!(allocation_counter::measure(rest).count_total, 0);
}

#[test]
fn wild_states_give_finite_controls_and_do_no_lasting_harm() {
    let mut agent = Agent::new(MODEL.clone(), 1);
    let states: Vec<State> = PLAYER.states().filter(|state| state.rival.is_some()).copied().collect();
    let wild = [f64::NAN, f64::INFINITY, f64::MAX, -1e30, 0.0];
    for (place, &state) in states.iter().enumerate() {
        let (number, rival) = (wild[place / 7 % wild.len()], state.rival.unwrap());
        let state = match place % 70 / 10 {
            _ if place % 3 != 0 || place > states.len() / 2 => state,
            0 => State { time: number, ..state },
            1 => State { position: DVec3::splat(number), ..state },
            2 => State { velocity: DVec3::splat(number), ..state },
            3 => State { yaw: number, pitch: number, weapon: Some(forecase::Label(999)), ..state },
            4 => State { rival: Some(Rival { position: DVec3::splat(number), ..rival }), ..state },
            5 => State { rival: Some(Rival { velocity: DVec3::splat(number), yaw: number, ..rival }), ..state },
            _ => State { rival: Some(Rival { position: state.position, ..rival }), ..state },
        };
        assert!(is_finite(&agent.step(&state)), "{state:?}");
    }
    assert!(states.iter().filter(|state| agent.step(state).fire).count() > 10);
}

#[test]
fn a_recording_without_fighting_gives_an_agent_that_only_gets_around() {
    let unarmed = altered_duel(|row| Some(Record { fire: None, ..row }));
    let alone = altered_duel(|row| (row.entity == "p1").then_some(row));
    let peaceful = altered_duel(|row| Some(Record { fire: Some(false), ..row }));
    for player in [unarmed, alone, peaceful] {
        let model = Arc::new(AgentModel::learn(&player, &AgentConfig::default()).unwrap());
        let steps = play(&model, &player, 1, 500);
        assert!(steps.iter().all(|step| matches!(step.2, Layer::Strategy | Layer::Unstuck)));
        assert!(mean(steps.iter().map(|step| step.1.velocity.length())) > 0.5 * player.speed());
    }
}

#[test]
fn progress_rises_to_one_and_learning_is_repeatable() {
    use forecase::model::Model;
    let shares = Mutex::new(Vec::new());
    let report = |share| shares.lock().unwrap().push(share);
    let model = AgentModel::learn_with_progress(&PLAYER, &AgentConfig::default(), report).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.len() > 3 && shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert!(model.to_bytes().unwrap() == MODEL.to_bytes().unwrap());
}
