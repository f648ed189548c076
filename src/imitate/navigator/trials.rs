//! Gorman's test of a strategy: can it repeat a sequence of pickups that it saw once?

use std::ops::Range;
use std::path::PathBuf;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::body::Body;
use super::planner::Planner;
use crate::imitate::navigation::{Navigation, NavigationConfig, Strategy};
use crate::imitate::{ImitateError, Recording, RunEnd, State};
use crate::trace::Trace;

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
struct PickupTrials {
    /// How many trials were run.
    trials: usize,
    /// How many of them collected every item within four times the player's time.
    completed: usize,
    /// The seconds that the completed trials took.
    agent_seconds: f64,
    /// The seconds that the player took over the same sequences.
    player_seconds: f64,
}

impl PickupTrials {
    /// Tries the strategy of `config` on each sequence in `recording`, five times.
    fn add(&mut self, recording: &Recording, config: &NavigationConfig) -> Result<(), ImitateError> {
        let config = NavigationConfig { two_way: true, ..config.clone() };
        let mut random = Pcg32::seed_from_u64(config.seed);
        for sequence in sequences(recording) {
            let navigation = Navigation::learn_any_length(&recording.slice(sequence), &config)?;
            let frames = &navigation.database.frames;
            for trial in 0..=RANDOM_STARTS {
                let start = if trial == 0 { 0 } else { random.random_range(0..frames.len()) };
                self.trials += 1;
                if let Some(agent_seconds) = walk(&navigation, frames[start].node.into(), &mut random) {
                    self.completed += 1;
                    self.agent_seconds += agent_seconds;
                    self.player_seconds += navigation.seconds();
                }
            }
        }
        Ok(())
    }
}

/// Stretches of play that end in a pickup, with no death or gap in them.
fn sequences(recording: &Recording) -> Vec<Range<usize>> {
    let mut sequences = Vec::new();
    let (mut start, mut index, mut pickups) = (0, 0, 0);
    for run in recording.runs() {
        for state in &run.states {
            index += 1;
            pickups += state.pickups.iter().count();
            let seconds = (index - start) as f64 * recording.tick();
            if !state.pickups.is_empty() && pickups >= FEWEST_PICKUPS && seconds >= SECONDS.start {
                sequences.extend(SECONDS.contains(&seconds).then_some(start..index));
                (start, pickups) = (index, 0);
            }
        }
        if run.end != RunEnd::Teleport {
            (start, pickups) = (index, 0);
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

#[test]
fn the_default_strategy_repeats_isolated_sequences() {
    let trace = Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv")).unwrap();
    let mut trials = PickupTrials::default();
    trials.add(&Recording::new([&trace], "p1").unwrap(), &NavigationConfig::default()).unwrap();
    assert!(trials.trials >= 10 && trials.completed == trials.trials, "{trials:?}");
}

#[test]
#[ignore = "needs recorded matches"]
fn the_default_strategy_is_best_at_gorman_s_test() {
    let folder =
        PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the matches' folder"));
    let mut players = Vec::new();
    for file in folder.join("traces/shooter").read_dir().unwrap() {
        let trace = Trace::open(file.unwrap().path()).unwrap();
        players.extend(trace.entities().map(|entity| Recording::new([&trace], trace.entity_name(entity)).unwrap()));
    }
    let completed = Strategy::ALL.map(|strategy| {
        let config = NavigationConfig { strategy, ..Default::default() };
        let mut total = PickupTrials::default();
        players.iter().for_each(|player| total.add(player, &config).unwrap());
        let (share, time) = (total.completed as f64 / total.trials as f64, total.agent_seconds / total.player_seconds);
        println!("{strategy:?}: {:.1}% of {} trials, in {time:.2} of the player's time", 100.0 * share, total.trials);
        assert!(total.trials >= 150);
        share
    });
    assert!(completed[0] >= 0.98 && completed.iter().all(|&share| share <= completed[0]));
}
