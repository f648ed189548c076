//! What all scripted players share: a reaction delay, and noise in steering and aim.

use std::collections::VecDeque;

use glam::DVec2;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Temperament;
use crate::angles::direction_of;
use crate::arena::map::Pathfinder;
use crate::arena::{Controls, Senses, World};
use crate::learn::stats::normal;

/// Standard deviations at a noise of 1: degrees, degrees, and a share.
const COURSE_NOISE: f64 = 6.0;
const AIM_NOISE: f64 = 3.0;
const TIMING_NOISE: f64 = 0.15;
/// The share of an error that is left a tick later, so that errors last about half a second.
const ERROR_MEMORY: f64 = 0.9;
/// A player closes this share of the aim error in each tick, and turns at most this many degrees.
const TURN_GAIN: f64 = 0.6;
const FASTEST_TURN: f64 = 30.0;
/// A player fires when the rival is within this many degrees of the crosshair.
const ON_TARGET: f64 = 12.0;

/// The rival, as they were one reaction time ago.
#[derive(Clone, Copy, Debug)]
pub(super) struct Percept {
    pub position: DVec2,
    pub velocity: DVec2,
    pub in_sight: bool,
    pub fired: bool,
    /// Whether the player had just been hit.
    pub was_hit: bool,
}

/// What a script wants to do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// A world direction, whose length is the share of full speed.
    pub movement: DVec2,
    /// Faces a rival who is in sight, and shoots. Otherwise the player looks where they are going.
    pub engage: bool,
    pub jump: bool,
    pub duck: bool,
}

impl Intent {
    pub fn run(movement: DVec2) -> Self {
        Self { movement, ..Self::default() }
    }

    pub fn fight(movement: DVec2) -> Self {
        Self { engage: true, ..Self::run(movement) }
    }
}

pub(super) struct Mind {
    pub random: Pcg32,
    pathfinder: Pathfinder,
    noise: f64,
    delay: usize,
    /// The last `delay + 1` ticks, oldest first.
    percepts: VecDeque<Option<Percept>>,
    /// Slowly varying errors, each of variance 1.
    course_error: f64,
    aim_error: f64,
}

impl Mind {
    pub fn new(temperament: &Temperament, seed: u64) -> Self {
        let delay = (temperament.reaction / World::TICK).round() as usize;
        Self {
            random: Pcg32::seed_from_u64(seed),
            pathfinder: Pathfinder::default(),
            noise: temperament.noise,
            delay,
            percepts: vec![None; delay + 1].into(),
            course_error: 0.0,
            aim_error: 0.0,
        }
    }

    pub fn notice(&mut self, senses: &Senses) {
        self.percepts.pop_front();
        self.percepts.push_back(senses.rival().map(|rival| Percept {
            position: rival.position,
            velocity: rival.velocity,
            in_sight: senses.sees(rival),
            fired: rival.events.fired,
            was_hit: senses.me().events.hurt,
        }));
    }

    /// Players hear where a hidden rival is, so there is a percept whenever one was alive.
    pub fn rival(&self) -> Option<Percept> {
        self.percepts[0]
    }

    /// `usual`, give or take the player's unsteadiness.
    pub fn about(&mut self, usual: f64) -> f64 {
        usual * libm::exp(TIMING_NOISE * self.noise * normal(&mut self.random))
    }

    pub fn heading(&mut self, senses: &Senses, goal: DVec2) -> DVec2 {
        self.pathfinder.heading(senses.world.map(), senses.me().position, goal)
    }

    pub fn carry_out(&mut self, senses: &Senses, intent: Intent) -> Controls {
        let renewal = (1.0 - ERROR_MEMORY * ERROR_MEMORY).sqrt();
        for error in [&mut self.course_error, &mut self.aim_error] {
            *error = *error * ERROR_MEMORY + renewal * normal(&mut self.random);
        }
        let me = senses.me();
        let movement = direction_of(self.course_error * COURSE_NOISE * self.noise).rotate(intent.movement);
        let target = self.rival().filter(|rival| intent.engage && rival.in_sight).map(|rival| {
            // People make up for their own delay, but lead a shot by only about half of what it needs.
            let flight = me.weapon.ballistics().speed.map_or(0.0, |speed| rival.position.distance(me.position) / speed);
            rival.position + rival.velocity * (self.delay as f64 * World::TICK + flight / 2.0) - me.position
        });
        let error = me.turn_towards(target.unwrap_or(intent.movement)) + self.aim_error * AIM_NOISE * self.noise;
        let turn = (error * TURN_GAIN).clamp(-FASTEST_TURN, FASTEST_TURN);
        let fire = target.is_some() && (error - turn).abs() < ON_TARGET;
        Controls { fire, jump: intent.jump, duck: intent.duck, ..Controls::turn_and_move(me, turn, movement) }
    }
}
