//! Measures learned combat against play that it has not seen.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::replay::{RecordedStep, Replay};
use super::weapon_network::WeaponSelector;
use super::weapons::SLOTS;
use super::{Combat, Fighter};
use crate::imitate::sensing::{Input, Perception, ViewAngles, fighting};
use crate::imitate::{Controls, ImitateError, Recording, State};
use crate::learn::nets::{Learner, LearnerConfig, LearnerKind, Samples, Shape, auc};
use crate::learn::stats::quantile;

/// Near, middle and far, each a third of the time.
const BANDS: usize = 3;
/// The choice of weapon is random, so it is replayed this often.
const WEAPON_REPLAYS: u64 = 8;

/// How well [`Combat`] predicts held-out play, one tick ahead.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CombatScore {
    /// The mean error in the next view change, in degrees.
    pub aim: f64,
    /// The same for least squares on the last six changes.
    pub aim_least_squares: f64,
    /// The same for repeating the last change.
    pub aim_repeated: f64,
    /// The agent's median inaccuracy in degrees, when it takes the player's steps and aims throughout their fights.
    pub miss: Option<f64>,
    /// The player's own, in the same fights.
    pub own_miss: Option<f64>,
    /// The AUC of the chance of a shot; `None` if the player never shot, or never stopped.
    pub fire_auc: Option<f64>,
    /// `None` if no weapon is named.
    pub weapon: Option<WeaponScore>,
}

/// The agent's own choices of weapon, when it walks in the player's steps, collects what they did and fights when they did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponScore {
    /// The overlap of the agent's and the player's shares of each weapon, averaged over three bands of range; 0 to 1.
    pub overlap: f64,
    /// The same between the player's own learned and held-out play.
    pub own_overlap: f64,
    /// The agent's switches a minute.
    pub switches: f64,
    /// The player's.
    pub own_switches: f64,
}

/// Ticks with each weapon, in each band of range.
type Usage = [[f64; SLOTS + 1]; BANDS];

impl Combat {
    /// Scores this on `held_out`. `learned` is the play that it came from, to which the baselines are fitted.
    ///
    /// Both must be slices of one [`Recording`], so that their labels agree.
    pub fn score(&self, learned: &Recording, held_out: &Recording) -> Result<CombatScore, ImitateError> {
        Self::check(held_out)?;
        let replay = |recording: &Recording| {
            let replay = Replay::new(recording, &self.speeds, |state| self.place_cases.mean_near(state, false));
            replay.steps(&self.weapons, self.features(), false).collect::<Vec<_>>()
        };
        let last_turns =
            |step: &RecordedStep| Input::of(step.features.history.turns().flat_map(|turn| turn.to_array()));
        let mut samples = Samples::new(Shape::flat(12, 2));
        for step in replay(learned) {
            samples.push(&last_turns(&step), &Input::of(step.turn.to_array()))?;
        }
        let least_squares =
            Learner::fit_owned(samples, &LearnerConfig { kind: LearnerKind::Linear, ..Default::default() })?;

        let steps = replay(held_out);
        let error = |guess: &dyn Fn(&RecordedStep) -> ViewAngles| {
            steps.iter().map(|step| guess(step).distance(step.turn)).sum::<f64>() / steps.len() as f64
        };
        let aim = |step: &RecordedStep| self.aim.turn(&step.features, false);
        let [miss, own_miss] = self.misses(held_out);
        Ok(CombatScore {
            miss,
            own_miss,
            aim: error(&aim),
            aim_least_squares: error(&|step| least_squares.predict(&last_turns(step)).map(f64::from).into()),
            aim_repeated: error(&|step| step.features.history.turn),
            fire_auc: auc(steps
                .iter()
                .map(|step| (self.fire_network.chance(&step.features, aim(step), false), step.fire))),
            weapon: self.score_weapon(learned, held_out),
        })
    }

    fn misses(&self, held_out: &Recording) -> [Option<f64>; 2] {
        let mut fighter = Fighter::new(Arc::new(self.clone()), 0);
        let mut misses = [Vec::new(), Vec::new()];
        for run in held_out.runs() {
            let mut view = None;
            for (own, engaged) in run.states.iter().zip(fighting(run, self.scale)) {
                let state = view.map_or(*own, |Controls { yaw, pitch, .. }| State { yaw, pitch, ..*own });
                view = Some(fighter.step_engaged(&state, engaged)).filter(|_| engaged);
                for (misses, state) in misses.iter_mut().zip([&state, own]).filter(|_| engaged) {
                    misses.extend(state.rival.map(|rival| Perception::new(state, &rival).inaccuracy().length()));
                }
            }
        }
        misses.map(|misses| quantile(misses, 0.5))
    }

    fn score_weapon(&self, learned: &Recording, held_out: &Recording) -> Option<WeaponScore> {
        let weapon_network = self.weapon_network.as_ref()?;
        let edge = |band: usize| quantile(learned.states().filter_map(range), band as f64 / BANDS as f64);
        let edges: Vec<f64> = (1..BANDS).filter_map(edge).collect();
        let tally = |usage: &mut Usage, state: &State| {
            if let Some(range) = range(state) {
                let slot = self.weapons.slot(state.weapon).unwrap_or(SLOTS);
                usage[edges.partition_point(|&edge| edge < range)][slot] += 1.0;
            }
        };
        let [mut agent, mut earlier, mut player] = [Usage::default(); 3];
        let mut start = self.features();
        for state in learned.states() {
            tally(&mut earlier, state);
            // What the player owns when the held-out play begins was collected before it.
            start.observe(state, &self.weapons);
        }
        held_out.states().for_each(|state| tally(&mut player, state));

        let fights: Vec<bool> = held_out.runs().iter().flat_map(|run| fighting(run, self.scale)).collect();
        let mut switches = 0.0;
        for seed in 0..WEAPON_REPLAYS {
            let (mut features, mut selector, mut random) =
                (start, WeaponSelector::default(), Pcg32::seed_from_u64(seed));
            let mut held = None;
            for (state, &engaged) in held_out.states().zip(&fights) {
                let state = State { weapon: held.filter(|_| !state.spawned).or(state.weapon), ..*state };
                tally(&mut agent, &state);
                features.observe(&state, &self.weapons);
                let switch = selector.switch(weapon_network, &features, engaged, self.scale.tick, &mut random);
                held = switch.and_then(|slot| self.weapons.weapon(slot)).or(state.weapon);
                switches += f64::from(held != state.weapon);
            }
        }
        let minutes = held_out.seconds() / 60.0;
        Some(WeaponScore {
            overlap: overlap(&agent, &player),
            own_overlap: overlap(&earlier, &player),
            switches: switches / WEAPON_REPLAYS as f64 / minutes,
            own_switches: super::weapon_network::switches(held_out) as f64 / minutes,
        })
    }
}

fn range(state: &State) -> Option<f64> {
    state.rival.map(|rival| Perception::new(state, &rival).range)
}

/// Bands count by the time that `player` spent in them.
fn overlap(other: &Usage, player: &Usage) -> f64 {
    let total = |ticks: &[f64]| ticks.iter().sum::<f64>().max(1.0);
    let shared = other.iter().zip(player).map(|(other, player)| {
        let scale = total(player) / total(other);
        other.iter().zip(player).map(|(other, player)| player.min(other * scale)).sum::<f64>()
    });
    shared.sum::<f64>() / total(player.as_flattened())
}
