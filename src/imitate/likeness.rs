//! Measures how an agent's play compares with the player's.

use std::collections::BTreeMap;

use glam::Vec3;

use super::lookup::{Points, index_of};
use super::scale::Scale;
use super::{Recording, Run, State};
use crate::angles::wrap_degrees;
use crate::index::Neighbour;

/// The paths that are checked for being recordings last this long, and one starts this often.
const PATH_SECONDS: f32 = 3.0;
const PATH_STRIDE: f32 = 0.5;
/// A path is searched for by this many of its points; the nearest few are then compared in full.
const PATH_POINTS: usize = 6;
const PATH_CANDIDATES: usize = 8;
/// A moving path strays from its centre by at least this many times the tolerance for a copy.
const MOVING: f32 = 2.5;

/// How close counts as the same, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerances {
    /// A position is on the map within this distance of a recorded one, and a pickup is at its item.
    pub near: f64,
    /// A path is a recording within this RMS distance of one, once both are centred.
    pub copy: f64,
}

impl Tolerances {
    /// Tolerances in proportion to the player's speed: 48 and 16 units, at a shooter's 350 a second.
    pub fn for_player(player: &Recording) -> Self {
        Self { near: player.speed() * 48.0 / 350.0, copy: player.speed() * 16.0 / 350.0 }
    }
}

/// An agent's play beside the player's. Rates are for the time spent alive and in sight.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// # let navigation = std::sync::Arc::new(forecase::imitate::Navigation::learn(&recording, &Default::default())?);
/// use forecase::imitate::{Likeness, Navigator, Recording, Tolerances, World};
///
/// let play = World::new(navigation.clone(), 1).play(&mut Navigator::new(navigation, 1), 120.0)?;
/// let agent = Recording::new([&play.trace], "p1")?;
/// assert!(Likeness::measure(&recording, &agent, Tolerances::for_player(&recording)).on_map > 0.97);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Likeness {
    /// The share of its positions that are near where somebody has been.
    pub on_map: f64,
    /// The share of its pickups that are near a recorded pickup of their kind; `None` if it had none.
    pub at_items: Option<f64>,
    /// Its rate of pickups over the player's; `None` if they had none.
    pub pickup_rate: Option<f64>,
    /// The overlap of the two mixes of items, from 0 to 1; `None` if the player had no pickups.
    pub item_mix: Option<f64>,
    /// The Kolmogorov–Smirnov distance between the two distributions of level speed.
    pub speed_distance: f64,
    /// The same for turn rates.
    pub turn_distance: f64,
    /// The share of its moving three-second paths that are recordings, of anybody.
    pub copied: f64,
    /// How often it spawns, teleports or vanishes, over how often the player does; `None` if they never do.
    pub breaks: Option<f64>,
    /// Each kind of item, with the player's and then the agent's pickups a minute.
    pub pickups: BTreeMap<String, [f64; 2]>,
}

impl Likeness {
    /// Compares the play of `agent` with that of `player`.
    pub fn measure(player: &Recording, agent: &Recording, tolerances: Tolerances) -> Self {
        let mut pickups: BTreeMap<String, [f64; 2]> = BTreeMap::new();
        for (side, recording) in [player, agent].into_iter().enumerate() {
            for kind in recording.states().flat_map(|state| state.pickups.iter()) {
                pickups.entry(recording.names().name(kind).into()).or_default()[side] += 60.0 / recording.seconds();
            }
        }
        let [theirs, its] = [0, 1].map(|side| pickups.values().map(|rates| rates[side]).sum::<f64>());
        let overlap =
            |rates: &[f64; 2]| ratio(rates[0], theirs).unwrap_or(0.0).min(ratio(rates[1], its).unwrap_or(0.0));
        let breaks = |recording: &Recording| recording.runs().len().saturating_sub(1) as f64 / recording.seconds();
        Self {
            on_map: on_map(player, agent, tolerances.near),
            at_items: at_items(player, agent, tolerances.near),
            pickup_rate: ratio(its, theirs),
            item_mix: (theirs > 0.0).then(|| pickups.values().map(overlap).sum()),
            speed_distance: largest_gap(&player.speeds(), &agent.speeds()),
            turn_distance: largest_gap(&player.turn_rates(), &agent.turn_rates()),
            copied: copied(player, agent, tolerances.copy),
            breaks: ratio(breaks(agent), breaks(player)),
            pickups,
        }
    }
}

impl Recording {
    /// The level speed of every step, slowest first.
    pub(crate) fn speeds(&self) -> Vec<f64> {
        self.sorted_steps(|from, to| (to.position - from.position).truncate().length() / self.tick())
    }

    /// The degrees turned a second on every step, least first.
    pub(crate) fn turn_rates(&self) -> Vec<f64> {
        self.sorted_steps(|from, to| wrap_degrees(to.yaw - from.yaw).abs() / self.tick())
    }

    fn sorted_steps(&self, measure: impl Fn(&State, &State) -> f64) -> Vec<f64> {
        let steps = self.runs().iter().flat_map(|run| run.states.windows(2));
        // In single precision, steps that are equal but for rounding tie.
        let mut values: Vec<f64> = steps.map(|pair| f64::from(measure(&pair[0], &pair[1]) as f32)).collect();
        values.sort_unstable_by(f64::total_cmp);
        values
    }
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// The largest gap between the cumulative distributions of two sorted samples.
fn largest_gap(a: &[f64], b: &[f64]) -> f64 {
    let share = |sorted: &[f64], limit: f64| {
        sorted.partition_point(|&value| value <= limit) as f64 / sorted.len().max(1) as f64
    };
    a.iter().chain(b).map(|&limit| (share(a, limit) - share(b, limit)).abs()).fold(0.0, f64::max)
}

fn on_map(player: &Recording, agent: &Recording, near: f64) -> f64 {
    if player.runs().is_empty() {
        return 0.0;
    }
    let scale = Scale::of(player);
    let visited: Vec<Vec3> = player.all_states().map(|state| scale.point(state.position)).collect();
    let (visited, near) = (Points::new(&visited, Vec3::ONE), (near / scale.speed) as f32);
    let is_near = |state: &&State| {
        visited.nearest(scale.point(state.position)).is_some_and(|found| found.distance_squared <= near * near)
    };
    agent.states().filter(is_near).count() as f64 / agent.frame_count().max(1) as f64
}

fn at_items(player: &Recording, agent: &Recording, near: f64) -> Option<f64> {
    let recorded: Vec<_> = player.everyone().flat_map(Run::pickups).collect();
    let (mut placed, mut all) = (0.0, 0.0);
    for pickup in agent.runs().iter().flat_map(Run::pickups) {
        let kind = player.names().get(agent.names().name(pickup.kind));
        all += 1.0;
        placed +=
            f64::from(recorded.iter().any(|it| Some(it.kind) == kind && it.position.distance(pickup.position) <= near));
    }
    ratio(placed, all)
}

/// The share of the player's later paths that nearly repeat an earlier one: how alike any two passes are.
pub(super) fn repetition(player: &Recording) -> f64 {
    /// More frames than this would only cost time.
    const ENOUGH: usize = 6000;
    /// Looser than for a copy, so that there are enough to count.
    const NEARLY: f64 = 1.4;
    let half = ENOUGH.min(player.frame_count() / 2);
    copied(&player.slice(0..half), &player.slice(half..2 * half), NEARLY * Tolerances::for_player(player).copy)
}

fn copied(player: &Recording, agent: &Recording, tolerance: f64) -> f64 {
    if player.runs().is_empty() {
        return 0.0;
    }
    let scale = Scale::of(player);
    let (length, tolerance) = (scale.ticks(PATH_SECONDS).max(2), (tolerance / scale.speed) as f32);
    let centred = |path: &[State]| -> Vec<Vec3> {
        let centre = path.iter().map(|state| state.position).sum::<glam::DVec3>() / length as f64;
        path.iter().map(|state| scale.vector(state.position - centre)).collect()
    };
    let key = |path: &[Vec3]| -> [f32; 3 * PATH_POINTS] {
        std::array::from_fn(|axis| path[(2 * (axis / 3) + 1) * length / (2 * PATH_POINTS)][axis % 3])
    };
    let rms = |squares: f32| (squares / length as f32).sqrt();
    let recorded: Vec<&[State]> = player.everyone().flat_map(|run| run.states.windows(length)).collect();
    let index = index_of(recorded.iter().map(|path| Some(key(&centred(path)))), &[1.0; _]);

    let paths = agent.runs().iter().flat_map(|run| run.states.windows(length).step_by(scale.ticks(PATH_STRIDE)));
    let (mut copies, mut moving) = (0.0, 0.0);
    for path in paths
        .map(centred)
        .filter(|path| rms(path.iter().map(|point| point.length_squared()).sum()) > MOVING * tolerance)
    {
        let mut found = [Neighbour::default(); PATH_CANDIDATES];
        let gap =
            |other: Vec<Vec3>| rms(path.iter().zip(other).map(|(point, other)| point.distance_squared(other)).sum());
        let nearest = index.nearest(&key(&path), &[1.0; _], &mut found);
        moving += 1.0;
        copies += f64::from(nearest.iter().any(|other| gap(centred(recorded[other.id as usize])) <= tolerance));
    }
    ratio(copies, moving).unwrap_or(0.0)
}
