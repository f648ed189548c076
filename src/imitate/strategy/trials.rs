//! Gorman's test of a strategy: can it repeat a sequence of pickups that it saw once?

use std::ops::{AddAssign, Range};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Planner;
use crate::imitate::body::Body;
use crate::imitate::{ImitateError, Navigation, NavigationConfig, Recording, RunEnd, State};

/// A sequence has at least this many pickups, and lasts as long as the paper's do.
const FEWEST_PICKUPS: usize = 4;
const SECONDS: Range<f64> = 12.0..80.0;
/// Each sequence is tried from the player's start, and from this many random points along it.
const RANDOM_STARTS: usize = 4;
/// A trial fails after this many times the player's time. The slowest in the paper takes 3.7.
const TIME_LIMIT: f64 = 4.0;

/// The outcome of Gorman's test.
///
/// Each sequence of pickups is learned on its own, with two-way edges. The strategy then walks the
/// graph at the player's usual speed until it has every item; none comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PickupTrials {
    /// How many trials were run.
    pub trials: usize,
    /// How many of them collected every item within four times the player's time.
    pub completed: usize,
    /// The seconds that the completed trials took.
    pub agent_seconds: f64,
    /// The seconds that the player took over the same sequences.
    pub player_seconds: f64,
}

impl PickupTrials {
    /// Tries the strategy of `config` on each sequence in `recording`, five times.
    pub fn run(recording: &Recording, config: &NavigationConfig) -> Result<Self, ImitateError> {
        let config = NavigationConfig { two_way: true, ..config.clone() };
        let mut random = Pcg32::seed_from_u64(config.seed);
        let mut total = Self::default();
        for sequence in sequences(recording) {
            let navigation = Navigation::learn_from_little(&recording.slice(sequence), &config)?;
            let frames = &navigation.footage.frames;
            for trial in 0..=RANDOM_STARTS {
                let start = if trial == 0 { 0 } else { random.random_range(0..frames.len()) };
                total.trials += 1;
                if let Some(agent_seconds) = walk(&navigation, frames[start].node.into(), &mut random) {
                    total += Self { trials: 0, completed: 1, agent_seconds, player_seconds: navigation.seconds() };
                }
            }
        }
        Ok(total)
    }
}

impl AddAssign for PickupTrials {
    fn add_assign(&mut self, other: Self) {
        self.trials += other.trials;
        self.completed += other.completed;
        self.agent_seconds += other.agent_seconds;
        self.player_seconds += other.player_seconds;
    }
}

/// Stretches of play that end in a pickup, with no death or gap in them.
fn sequences(recording: &Recording) -> Vec<Range<usize>> {
    let mut sequences = Vec::new();
    let (mut start, mut place, mut pickups) = (0, 0, 0);
    for run in recording.runs() {
        for state in &run.states {
            place += 1;
            pickups += state.pickups.iter().count();
            let seconds = (place - start) as f64 * recording.tick();
            if !state.pickups.is_empty() && pickups >= FEWEST_PICKUPS && seconds >= SECONDS.start {
                sequences.extend(SECONDS.contains(&seconds).then_some(start..place));
                (start, pickups) = (place, 0);
            }
        }
        if run.end != RunEnd::Teleport {
            (start, pickups) = (place, 0);
        }
    }
    sequences
}

/// The seconds taken to collect every item; `None` if time runs out.
fn walk(navigation: &Navigation, mut node: usize, random: &mut Pcg32) -> Option<f64> {
    let map = &navigation.map;
    let mut planner = Planner::new(navigation).without_respawns();
    let mut left: Vec<_> = map.sites.iter().collect();
    let mut time = 0.0;
    while time <= TIME_LIMIT * navigation.seconds() {
        let mut state = State::default();
        left.retain(|site| usize::from(site.node) != node || !state.pickups.push(site.kind));
        if left.is_empty() {
            return Some(time);
        }
        planner.observe(navigation, &Body { time, node, position: map.nodes[node], ..Body::default() }, &state);
        let edge = &map.edges()[planner.choose(navigation, node, random)?];
        time += f64::from(map.seconds(edge));
        node = edge.to.into();
    }
    None
}
