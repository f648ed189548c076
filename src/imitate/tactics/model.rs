//! The tactical waypoint map, the primitives, and the chances that join them.

use glam::DVec3;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::CanonicalFrame;
use super::frame::PositionWindow;
use super::manoeuvres::Manoeuvres;
use crate::SettingError;
use crate::angles::direction_of;
use crate::imitate::scale::Scale;
use crate::imitate::sensing::fighting;
use crate::imitate::{ImitateError, Recording, State};
use crate::learn::cluster::{Clusters, k_means, neural_gas};
use crate::learn::stats::draw;
use crate::learn::vectors::all_finite;
use crate::model::Model;

const MAX_WAYPOINTS: usize = 100;
const MAX_PRIMITIVES: usize = 250;
/// A primitive is a velocity in running speeds, then a facing as a vector of this length.
const FACING_WEIGHT: f64 = 0.1;
const PRIMITIVE_WIDTH: usize = 4;
/// Seconds over which a primitive's course is measured.
const COURSE: f32 = 0.5;
/// Pseudo-counts that smooth each row of counts towards the next more general table.
const BACK_OFF: f32 = 8.0;
/// With fewer seconds of fighting than this, all the time spent with a rival is learned from.
const FEWEST_FIGHTING_SECONDS: f32 = 10.0;

/// How to learn [`Tactics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TacticsConfig {
    /// Nodes in the tactical waypoint map; 1 to 100. More tell finer situations apart, and need more play.
    pub waypoints: usize,
    /// Movement primitives; 1 to 250. More are smoother, and need more play.
    pub primitives: usize,
    /// Seeds the clustering.
    pub seed: u64,
}

impl Default for TacticsConfig {
    fn default() -> Self {
        Self { waypoints: 50, primitives: 100, seed: 0 }
    }
}

/// How one player moves in a fight: circling, closing, dodging, backing off. A [`Tactician`](super::Tactician) plays it.
///
/// ```
/// # let trace = forecase::trace::Trace::open(concat!(env!("CARGO_MANIFEST_DIR"), "/data/synthetic_duel.csv"))?;
/// # let recording = forecase::imitate::Recording::new([&trace], "p1")?;
/// use std::sync::Arc;
/// use forecase::imitate::Controller;
/// use forecase::imitate::tactics::{Tactician, Tactics, TacticsConfig};
///
/// let mut tactician = Tactician::new(Arc::new(Tactics::learn(&recording, &TacticsConfig::default())?), 7);
/// assert!(recording.states().any(|state| tactician.step(state).velocity.length() > 100.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Tables")]
pub struct Tactics(Tables);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tables {
    scale: Scale,
    waypoints: Clusters,
    primitives: Clusters,
    /// For each primitive: the mean velocity over the `COURSE` seconds from it on.
    courses: Vec<[f32; 2]>,
    /// Each table has rows of one count for each primitive. A row for each pair of own and opposing waypoint.
    by_pair: Vec<u16>,
    /// A row for each own waypoint.
    by_waypoint: Vec<u16>,
    /// A row for each previous primitive.
    by_previous: Vec<u16>,
    overall: Vec<u16>,
    manoeuvres: Manoeuvres,
}

/// One tick of a fight, in the canonical frame.
struct FightStep {
    positions: [[f32; 2]; 2],
    previous: [f32; PRIMITIVE_WIDTH],
    made: [f32; PRIMITIVE_WIDTH],
    course: DVec3,
}

impl Tactics {
    /// Learns from the fights in `recording`, or from all its time with a rival if it has too few shots.
    pub fn learn(recording: &Recording, config: &TacticsConfig) -> Result<Self, ImitateError> {
        SettingError::check("waypoints", config.waypoints, 1..=MAX_WAYPOINTS, "from 1 to 100")?;
        SettingError::check("primitives", config.primitives, 1..=MAX_PRIMITIVES, "from 1 to 250")?;
        recording.require_length()?;
        let scale = Scale::of(recording);
        let mut selected: Vec<Vec<bool>> = recording.runs().iter().map(|run| fighting(run, scale)).collect();
        if selected.iter().flatten().filter(|&&is_fight| is_fight).count() < scale.ticks(FEWEST_FIGHTING_SECONDS) {
            selected.iter_mut().for_each(|run| run.fill(true));
        }
        let (fight_steps, manoeuvres) = (fight_steps(recording, &selected), Manoeuvres::learn(recording, &selected)?);
        if fight_steps.is_empty() {
            return Err(ImitateError::NoRival(recording.entity().into()));
        }
        let positions: Vec<f32> = fight_steps.iter().flat_map(|step| step.positions).flatten().collect();
        let waypoints = neural_gas(&positions, 2, config.waypoints, config.seed)?;
        let actions: Vec<f32> = fight_steps.iter().flat_map(|step| step.made).collect();
        let primitives = k_means(&actions, PRIMITIVE_WIDTH, config.primitives, &[], config.seed)?;

        let (nodes, width) = (waypoints.count(), primitives.count());
        let mut counts = [nodes * nodes, nodes, width, 1].map(|rows| vec![0u16; rows * width]);
        let mut sums = vec![(DVec3::ZERO, 0.0f64); width];
        for step in &fight_steps {
            let [own, theirs] = step.positions.map(|point| waypoints.nearest(&point));
            let [previous, made] = [step.previous, step.made].map(|action| primitives.nearest(&action));
            for (table, row) in counts.iter_mut().zip([own * nodes + theirs, own, previous, 0]) {
                table[row * width + made] = table[row * width + made].saturating_add(1);
            }
            sums[made] = (sums[made].0 + step.course, sums[made].1 + 1.0);
        }
        let courses = sums.iter().map(|(sum, count)| (sum / count.max(1.0)).truncate().as_vec2().to_array()).collect();
        let [by_pair, by_waypoint, by_previous, overall] = counts;
        Ok(Self(Tables {
            scale,
            waypoints,
            primitives,
            courses,
            by_pair,
            by_waypoint,
            by_previous,
            overall,
            manoeuvres,
        }))
    }

    /// The tactical waypoint map: where the two players tend to stand in the [`CanonicalFrame`].
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.0.waypoints.centres().map(|centre| self.scaled(centre))
    }

    /// Each primitive's velocity in the [`CanonicalFrame`].
    pub fn primitives(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.0.primitives.centres().map(|centre| self.scaled(centre))
    }

    pub(super) fn scale(&self) -> Scale {
        self.0.scale
    }

    pub(super) fn manoeuvres(&self) -> &Manoeuvres {
        &self.0.manoeuvres
    }

    /// The primitive most like what the body has just done.
    pub(super) fn recognise(&self, frame: &CanonicalFrame, state: &State) -> usize {
        self.0.primitives.nearest(&action(frame, state, self.0.scale))
    }

    /// Draws by P(a | both waypoints) · P(a | previous) ÷ P(a).
    pub(super) fn choose(&self, frame: &CanonicalFrame, state: &State, previous: usize, random: &mut Pcg32) -> usize {
        let Tables { scale, waypoints, primitives, by_pair, by_waypoint, by_previous, overall, .. } = &self.0;
        let width = primitives.count();
        let [own, theirs] = positions(frame, state, *scale).map(|point| waypoints.nearest(&point));
        let [pair, waypoint, after] =
            [(by_pair, own * waypoints.count() + theirs), (by_waypoint, own), (by_previous, previous)]
                .map(|(table, row)| &table[row * width..][..width]);
        let total = |row: &[u16]| row.iter().map(|&count| u32::from(count)).sum::<u32>() as f32;
        let (everywhere, at_waypoint) = (total(overall), total(waypoint));
        let mut weights = [0.0; MAX_PRIMITIVES];
        for (next, weight) in weights[..width].iter_mut().enumerate().filter(|&(next, _)| overall[next] > 0) {
            let prior = f32::from(overall[next]) / everywhere;
            let nearby = (f32::from(waypoint[next]) + BACK_OFF * prior) / (at_waypoint + BACK_OFF);
            *weight = (f32::from(pair[next]) + BACK_OFF * nearby) * f32::from(after[next]) / prior;
        }
        draw(weights[..width].iter().copied(), random).unwrap_or(previous)
    }

    /// A primitive's velocity, facing and course, in the canonical frame.
    pub(super) fn primitive(&self, primitive: usize) -> [DVec3; 3] {
        let centre = self.0.primitives.centre(primitive);
        [&centre[..2], &centre[2..], &self.0.courses[primitive]].map(|pair| self.scaled(pair))
    }

    pub(super) fn scaled(&self, pair: &[f32]) -> DVec3 {
        DVec3::new(pair[0].into(), pair[1].into(), 0.0) * self.0.scale.speed
    }
}

impl Model for Tactics {
    const KIND: &'static str = "tactics";

    fn describe(&self) -> Vec<(String, String)> {
        let counts = [("tactical waypoints", self.waypoints().len()), ("tactical primitives", self.primitives().len())];
        counts.map(|(name, count)| (name.into(), count.to_string())).into()
    }
}

impl TryFrom<Tables> for Tactics {
    type Error = &'static str;

    fn try_from(tables: Tables) -> Result<Self, Self::Error> {
        let (nodes, width) = (tables.waypoints.count(), tables.primitives.count());
        let lengths = [&tables.by_pair, &tables.by_waypoint, &tables.by_previous, &tables.overall].map(Vec::len);
        let is_valid = nodes <= MAX_WAYPOINTS
            && width <= MAX_PRIMITIVES
            && (tables.waypoints.width(), tables.primitives.width()) == (2, PRIMITIVE_WIDTH)
            && lengths == [nodes * nodes, nodes, width, 1].map(|rows| rows * width)
            && tables.courses.len() == width
            && all_finite(tables.courses.as_flattened());
        if is_valid { Ok(Self(tables)) } else { Err("the tactical tables do not fit together") }
    }
}

fn positions(frame: &CanonicalFrame, state: &State, scale: Scale) -> [[f32; 2]; 2] {
    let theirs = state.rival.map_or(state.position, |rival| rival.position);
    [state.position, theirs].map(|point| (frame.point(point) / scale.speed).truncate().as_vec2().to_array())
}

fn action(frame: &CanonicalFrame, state: &State, scale: Scale) -> [f32; PRIMITIVE_WIDTH] {
    let (velocity, facing) =
        (frame.vector(state.velocity) / scale.speed, frame.vector(direction_of(state.yaw).extend(0.0)) * FACING_WEIGHT);
    [velocity.x, velocity.y, facing.x, facing.y].map(|value| value as f32)
}

/// `selected` says, for each tick of each run, whether it is to be learned.
fn fight_steps(recording: &Recording, selected: &[Vec<bool>]) -> Vec<FightStep> {
    let scale = Scale::of(recording);
    let mut fight_steps = Vec::new();
    for (run, selected) in recording.runs().iter().zip(selected) {
        let mut window = PositionWindow::default();
        for (index, pair) in run.states.windows(2).enumerate() {
            let Some(frame) = window.observe(&pair[0]).filter(|_| selected[index]) else { continue };
            let ahead = &run.states[index + 1..run.states.len().min(index + 1 + scale.ticks(COURSE))];
            let course = ahead.iter().map(|state| state.velocity).sum::<DVec3>() / ahead.len() as f64;
            fight_steps.push(FightStep {
                positions: positions(&frame, &pair[0], scale),
                previous: action(&frame, &pair[0], scale),
                made: action(&frame, &pair[1], scale),
                course: frame.vector(course) / scale.speed,
            });
        }
    }
    fight_steps
}
