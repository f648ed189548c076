//! What a program does with each kind of model after loading it.

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use forecase::imitate::agent::Agent;
use forecase::imitate::combat::Fighter;
use forecase::imitate::reactive::Reactive;
use forecase::imitate::tactics::Tactician;
use forecase::imitate::{Controller, Navigation, Navigator, Recording, State, World};
use forecase::model::{Envelope, Model};
use forecase::trace::Trace;
use forecase::{Projectile, Skill, Tracker};

use crate::samples::{LEARNED, duel, run_engine, run_shadow};

static SEQUEL: LazyLock<Trace> = LazyLock::new(|| duel(LEARNED, LEARNED + 1.0));
static STATES: LazyLock<Vec<State>> =
    LazyLock::new(|| Recording::new(&[duel(0.0, LEARNED)], "p1").unwrap().states().step_by(16).copied().collect());

/// Whatever loads must work, and save again.
pub fn check(envelope: &Envelope) {
    fn open<M: Model>(envelope: &Envelope, work: impl FnOnce(M)) {
        if let Ok(model) = envelope.open::<M>() {
            black_box((model.describe(), model.to_bytes().unwrap()));
            work(model);
        }
    }
    open(envelope, run_tracker);
    open(envelope, |mut engine| run_engine(&mut engine, 40..52));
    open(envelope, |shadow| _ = black_box(run_shadow(shadow)));
    open(envelope, |model| drive(Agent::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Fighter::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Tactician::new(Arc::new(model), 0)));
    open(envelope, |model| drive(Reactive::new(Arc::new(model))));
    open(envelope, |model: Navigation| {
        let model = Arc::new(model);
        let (mut world, mut navigator) = (World::new(model.clone(), 0), Navigator::new(model, 0));
        for _ in 0..30 {
            world.advance(&navigator.step(world.state()));
        }
        drive(navigator);
    });
}

/// Asks a tracker everything about `player`.
pub fn question(tracker: &Tracker, player: u64) {
    black_box(tracker.action(player).map(|action| (action.in_seconds(0.3).best(), action.next_change().best())));
    black_box((tracker.behaviour(player).map(|goals| goals.ranked().count()), tracker.destination(player)));
    let Some(forecast) = tracker.forecast(player) else { return };
    let rocket = Projectile::new(900.0).hit_radius(40.0).gravity(100.0).skill(Skill::new(0.5, 1));
    _ = black_box(forecast.intercept([0.0; 3], rocket));
    black_box((forecast.position_in(0.5), forecast.radius_in(0.5, 0.9), forecast.aim_in(0.5, 40.0)));
    black_box((forecast.routes().last(), forecast.whereabouts(forecast.time() + 3.0).last(), forecast.cases().last()));
}

fn run_tracker(mut tracker: Tracker) {
    let player = tracker.player_named("p1");
    question(&tracker, player);
    _ = SEQUEL.replay(&mut tracker, |_, _, _| ());
    question(&tracker, player);
    _ = tracker.merge(&tracker.clone());
    tracker.forget(player);
    tracker.end_match();
    tracker.change_level("next");
}

fn drive(mut controller: impl Controller) {
    for state in STATES.iter() {
        black_box(controller.step(state));
    }
}
