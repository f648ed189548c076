//! Saving and loading.

use std::sync::Arc;

use forecase::imitate::agent::{Agent, AgentConfig, AgentModel};
use forecase::imitate::{Controller, State};
use forecase::learn::nets::{Learner, LearnerConfig, LearnerKind, Samples, Shape};
use forecase::model::Model;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::{MODEL, PLAYER};
use crate::whole::play;

/// `bytes` with a few changed, as no checksum would let through by accident.
fn forged(bytes: &[u8], random: &mut Pcg32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..3 {
        let place = random.random_range(0..bytes.len());
        bytes[place] = [0, 1, 0x7f, 0xff, random.random()][random.random_range(0..5)];
    }
    bytes
}

#[test]
fn a_loaded_agent_plays_as_the_one_that_was_saved() {
    let loaded = Arc::new(AgentModel::from_bytes(&MODEL.to_bytes().unwrap()).unwrap());
    assert_eq!(play(&loaded, &PLAYER, 3, 2000), play(&MODEL, &PLAYER, 3, 2000));
    assert!(loaded.describe().contains(&("fights".into(), "yes".into())));
}

#[test]
fn a_forged_agent_is_refused_or_plays_without_panicking() {
    let player = PLAYER.slice(0..600);
    let bytes = postcard::to_stdvec(&AgentModel::learn(&player, &AgentConfig::default()).unwrap()).unwrap();
    let states: Vec<State> = player.states().step_by(10).copied().collect();
    let (mut random, mut played) = (Pcg32::seed_from_u64(1), 0);
    for _ in 0..150 {
        let loaded = postcard::from_bytes::<AgentModel>(&forged(&bytes, &mut random));
        if let Some(model) = loaded.ok().filter(|model| model.validate().is_ok()) {
            let mut agent = Agent::new(Arc::new(model), 1);
            states.iter().for_each(|state| _ = agent.step(state));
            played += 1;
        }
    }
    assert!((1..150).contains(&played), "{played}");
}

#[test]
fn a_forged_learner_is_refused_or_predicts_finite_numbers() {
    let mut samples = Samples::new(Shape::flat(2, 2));
    (0..6u8).map(f32::from).for_each(|x| samples.push(&[x, x * x], &[-x, 1.0]).unwrap());
    let mut random = Pcg32::seed_from_u64(1);
    for kind in LearnerKind::ALL {
        let config = LearnerConfig { kind, hidden: vec![2], parts: 2, ..LearnerConfig::default() };
        let bytes = postcard::to_stdvec(&Learner::fit(&samples, &config).unwrap()).unwrap();
        for learner in (0..2000).filter_map(|_| postcard::from_bytes::<Learner>(&forged(&bytes, &mut random)).ok()) {
            assert!(learner.predict::<2>(&[1.0, 2.0]).iter().all(|value| value.is_finite()));
        }
    }
}
