//! Recorded footwork, replayed relative to the rival.
//!
//! One-step primitives forget what they were doing, and know nothing of walls. A short run of recorded
//! steps, chosen where the range, the recent motion and the room were alike, keeps a weave's rhythm and
//! turns back where the player did.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::CanonicalFrame;
use crate::SettingError;
use crate::imitate::scale::{Scale, cell};
use crate::imitate::{Recording, State};
use crate::index::Neighbour;
use crate::learn::nets::Examples;

const AXES: usize = 12;
/// For the range; the velocity, and its averages over the two `MEMORIES`; the room on four sides; and being shot at.
const WEIGHTS: [f32; AXES] = [1.5, 1.5, 1.5, 1.0, 1.0, 1.0, 0.5, 0.7, 0.7, 0.7, 0.7, 0.4];
/// Seconds.
const MEMORIES: [f64; 2] = [0.2, 0.8];
/// Ticks in a manoeuvre.
pub(super) const STEPS: usize = 4;
const CHOICES: usize = 4;
/// The side of a floor cell in seconds of running, and how many of them are looked across for room.
const CELL: f32 = 0.1;
const PROBES: u8 = 3;

/// Velocities in running speeds, with x towards the rival.
pub(super) type Manoeuvre = [[f32; 2]; STEPS];

/// The recent motion relative to the rival.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RecentMotion {
    averages: [Vec3; 2],
    threat: f32,
}

impl RecentMotion {
    pub fn observe(&mut self, state: &State, scale: &Scale) {
        let velocity =
            facing_rival(state).filter(|_| !state.jumped()).map(|frame| scale.vector(frame.vector(state.velocity)));
        let Some(velocity) = velocity.filter(|velocity| velocity.is_finite()) else { return *self = Self::default() };
        let shares = MEMORIES.map(|memory| (scale.tick / (scale.tick + memory)) as f32);
        self.averages = [0, 1].map(|which| self.averages[which].lerp(velocity, shares[which]));
        self.threat = if state.rival.is_some_and(|rival| rival.fire) { 1.0 } else { self.threat * (1.0 - shares[0]) };
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Manoeuvres {
    floor: Floor,
    examples: Examples<AXES, Manoeuvre>,
}

impl Manoeuvres {
    /// `selected` says, for each tick of each run, whether a manoeuvre that starts there is to be learned.
    pub fn learn(recording: &Recording, selected: &[Vec<bool>]) -> Result<Self, SettingError> {
        let scale = Scale::of(recording);
        let everywhere = recording.all_states();
        let floor = Floor(everywhere.map(|state| cell(scale.point(state.position), CELL)).collect());
        let mut examples = Vec::new();
        for (run, selected) in recording.runs().iter().zip(selected) {
            let mut recent = RecentMotion::default();
            for (window, &selected) in run.states.windows(STEPS + 1).zip(selected) {
                recent.observe(&window[0], &scale);
                let Some(start) = facing_rival(&window[0]).filter(|_| selected) else { continue };
                let manoeuvre = std::array::from_fn(|step| {
                    let frame = facing_rival(&window[step]).unwrap_or(start);
                    scale.vector(frame.vector(window[step + 1].velocity)).truncate().to_array()
                });
                examples.push((0.0, floor.key(&window[0], &start, &recent, &scale), manoeuvre));
            }
        }
        Ok(Self { floor, examples: Examples::new(examples.into_iter(), &WEIGHTS)? })
    }

    pub fn choose(&self, state: &State, recent: &RecentMotion, scale: &Scale, random: &mut Pcg32) -> Option<Manoeuvre> {
        let mut found = [Neighbour::default(); CHOICES];
        let key = self.floor.key(state, &facing_rival(state)?, recent, scale);
        self.examples.answer(self.examples.nearest(&key, &WEIGHTS, &mut found).choose(random)?).copied()
    }
}

/// The cells in which anybody has stood.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Floor(BTreeSet<[i32; 3]>);

impl Floor {
    /// What a manoeuvre is chosen by.
    fn key(&self, state: &State, frame: &CanonicalFrame, recent: &RecentMotion, scale: &Scale) -> [f32; AXES] {
        let position = scale.point(state.position);
        let range = state.rival.map_or(0.0, |rival| scale.point(rival.position).distance(position));
        let (now, [lately, earlier]) = (scale.vector(frame.vector(state.velocity)), recent.averages);
        let [ahead, behind, left, right] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y].map(|side| {
            let step = frame.to_world(side).as_vec3() * CELL;
            let open =
                (1..=PROBES).take_while(|&probe| self.0.contains(&cell(position + step * f32::from(probe), CELL)));
            open.count() as f32 / f32::from(PROBES)
        });
        [range, now.x, now.y, lately.x, lately.y, earlier.x, earlier.y, ahead, behind, left, right, recent.threat]
    }
}

/// The canonical frame of this instant alone.
pub(super) fn facing_rival(state: &State) -> Option<CanonicalFrame> {
    state.rival.map(|rival| CanonicalFrame::new(&[(state.position, rival.position)]))
}
