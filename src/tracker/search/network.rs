//! The fitted network that gives each cell's chance at sixteen times after the last sighting.

use glam::{Vec2, Vec3};

use super::Origin;
use super::cells::Cell;
use super::traffic::{Counts, Traffic, WIDTH};
use crate::learn::dense::{Fitted, RECTIFIED, features, layer, squash};
use crate::learn::lanes::{LANES, Lanes, length, rough_log2, wide, within};
use crate::tracker::Tracker;
use crate::tracker::player::Player;

pub(super) const TIMES: [f32; 16] =
    [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.5, 8.0, 10.0, 14.0, 20.0, 30.0];
const WIDE: usize = 48;
const HIDDEN: usize = 32;
/// Others who were seen longer ago than this many seconds say nothing.
const STALE: f64 = 12.0;
/// The way to a cell is described by where it has got to after so many seconds.
const WAYPOINTS: [f32; 2] = [1.0, 3.0];
/// No feature is larger, so that a strange level cannot drive the network wild.
const LARGEST: f32 = 4.0;

features! {
    QueryFeatures<f32> {
        has_mesh: 1,
        /// Now, as forecast, and over the last second and the last ten.
        speeds: 4,
        /// Vertical, along the facing, and along the last second's.
        velocity: 3,
        /// The seconds for which the player has been seen, and since they appeared.
        ages: 2,
        has_facing: 1,
        is_firing: 1,
        agility: 1,
        /// How much play the level's cases hold, how densely, and how much of it is standing and the player's.
        cases: 4,
        /// How many walkers kept to cases, early and late.
        walkers: 2,
        /// How near the rival and the team-mate are.
        others: 2,
    }
}

features! {
    CellFeatures<f32> {
        /// Staying put, or unknown ground.
        kind: 2,
        area: 1,
        /// Along the way there and in a straight line, each on two scales; and the detour.
        distance: 5,
        height: 2,
        /// The cosine of the cell's and each waypoint's direction with the forecast, and with the facing.
        heading: 6,
        /// How much further it is than the origin from where the player was, the rival and the team-mate.
        further: 4,
        /// The area that lies beyond it, how far that goes on, and its walkers.
        beyond: 3,
        /// Along the way there: leaps, untrodden ground, and the flow of everyone and of the team.
        way: 4,
        /// Seconds spent here: by anyone, standing, by the player, and by their team; and round here.
        visits: 6,
        /// How far everyone, and the team, moves on away from the origin here.
        flow: 2,
        walkers: 8,
        walkers_around: 5,
    }
}

struct Layers {
    query: layer!(QueryFeatures::COUNT, WIDE),
    cell: layer!(CellFeatures::COUNT, WIDE),
    hidden: layer!(WIDE, HIDDEN),
    output: layer!(HIDDEN, TIMES.len()),
}

static LAYERS: Layers = {
    let mut file = Fitted::new(include_bytes!("network.bin"), &[QueryFeatures::NAMES, CellFeatures::NAMES]);
    Layers { query: file.layer(), cell: file.layer(), hidden: file.layer(), output: file.layer() }
};

/// What is known of the player, whichever the cell.
pub(super) struct Query {
    pub features: [f32; QueryFeatures::COUNT],
    /// The forecast's velocity, and the facing.
    headings: [Vec3; 2],
    /// Where the player was a second ago and ten, the rival, and the team-mate. Zero where unknown.
    landmarks: [Vec3; 4],
}

impl Query {
    pub fn new(tracker: &Tracker, player: &Player, origin: &Origin, traffic: &Traffic, has_mesh: bool) -> Self {
        let (track, forecast, now) = (&player.track, &player.forecast, player.track.newest());
        let [(lately, velocity), (earlier, drift)] =
            [(1.0, track.unbroken_since()), (10.0, track.jumped())].map(|(seconds, earliest)| {
                let then = track.history.at((now.time - seconds).max(earliest));
                let offset = ((then.position - now.position) / f64::from(origin.pace)).as_vec3();
                (offset, -offset / ((now.time - then.time) as f32).max(0.01))
            });
        let everyone = || tracker.roster.presences.iter().flatten();
        let me = everyone().find(|me| me.player == player.who.player);
        let (team, facing) = me.map_or((None, Vec3::ZERO), |me| (me.team, me.facing));
        let [rival, mate] = [false, true].map(|is_mate| {
            let others = everyone().filter(|other| other.player != player.who.player && now.time - other.time < STALE);
            let others = others.filter(|other| (team.is_some() && other.team == team) == is_mate);
            let offsets = others.map(|other| origin.offset_of(other.position));
            offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        });
        let (ahead, Counts { cases: Lanes(cases), walkers }) = (forecast.along(&forecast.centre, 1.0), traffic.total);
        let features = QueryFeatures {
            has_mesh: [has_mesh.into()],
            speeds: [forecast.velocity, ahead, velocity, drift].map(|velocity| 2.0 * velocity.length().min(2.5) - 1.5),
            velocity: [forecast.velocity.z, forecast.velocity.dot(facing), forecast.velocity.dot(velocity)],
            ages: [squash(track.duration() as f32, 0.5), squash((now.time - track.jumped()) as f32, 15.0)],
            has_facing: [track.has_facing.into()],
            is_firing: [me.is_some_and(|me| me.is_firing).into()],
            agility: [squash(player.situation(&tracker.shared).scale.agility, 0.4)],
            cases: [
                squash(cases[0], 100.0),
                squash(cases[0] / (traffic.trodden().len() + 1) as f32, 0.4),
                6.0 * (cases[1] + 1.0) / (cases[0] + 10.0) - 1.0,
                2.0 * cases[2] / (cases[0] + 1.0),
            ],
            walkers: [walkers.0[2] - 1.0, 0.4 * walkers.0[6] - 1.0],
            others: [rival, mate].map(|other| other.map_or(0.0, |offset| 1.0 - squash(offset.length(), 3.0))),
        };
        Self {
            features: features.flatten().map(|feature| within(feature, LARGEST)),
            headings: [ahead / (ahead.length() + 0.15), facing],
            landmarks: [lately, earlier, rival.unwrap_or_default(), mate.unwrap_or_default()],
        }
    }
}

/// What lies on the way to a cell, and beyond it.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    counts: Counts,
    waypoints: [Vec3; 2],
    flow: Vec2,
    /// The length over leaps and over untrodden ground, and the sum of each flow along it.
    sums: [f32; 4],
    area_beyond: f32,
    seconds_beyond: f32,
    walkers_beyond: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    ways: Vec<Way>,
}

impl Network {
    /// Follows the way to each cell.
    pub fn trace(&mut self, cells: &[Cell], traffic: &Traffic) {
        self.ways.clear();
        for cell in cells {
            let (parent, counts) = (usize::from(cell.parent), traffic.near(cell.position));
            let before = self.ways.get(parent).copied().unwrap_or_default();
            // Two cells back, since one step between small cells may point anywhere.
            let direction = (cell.position - cells[usize::from(cells[parent].parent)].position).normalize_or_zero();
            let [anyone, _, _, team, x, y, team_x, team_y] = counts.cases.0;
            let flow = Vec2::new(
                (x * direction.x + y * direction.y) / (anyone + 0.1),
                (team_x * direction.x + team_y * direction.y) / (team + 0.1),
            );
            let length = cell.position.distance(cells[parent].position);
            let added = [cell.is_leap.into(), 0.03 / (anyone + 0.03), flow.x, flow.y];
            let is_past = WAYPOINTS.map(|seconds| cells[parent].seconds >= seconds);
            self.ways.push(Way {
                counts,
                waypoints: std::array::from_fn(|at| if is_past[at] { before.waypoints[at] } else { cell.position }),
                flow,
                sums: std::array::from_fn(|at| before.sums[at] + added[at] * length),
                area_beyond: cell.area,
                seconds_beyond: cell.seconds,
                walkers_beyond: counts.walkers.sum() * (cell.area / (WIDTH * WIDTH)).min(4.0),
            });
        }
        for (index, cell) in cells.iter().enumerate().skip(1).rev() {
            let Way { area_beyond, seconds_beyond, walkers_beyond, .. } = self.ways[index];
            let before = &mut self.ways[usize::from(cell.parent)];
            before.area_beyond += area_beyond;
            before.seconds_beyond = before.seconds_beyond.max(seconds_beyond);
            before.walkers_beyond += walkers_beyond;
        }
    }

    #[inline(always)]
    pub fn features(&self, query: &Query, cells: &[Cell], traffic: &Traffic, at: usize) -> [f32; CellFeatures::COUNT] {
        let (cell, way, around) = (&cells[at], &self.ways[at], traffic.around(cells[at].position));
        let log = |value: f32, least: f32| 0.3 * rough_log2(1.0 + value.max(0.0) / least);
        let (straight, seconds, [anyone, standing, own, team, ..]) =
            (length(cell.position), cell.seconds, way.counts.cases.0);
        let directions = [cell.position, way.waypoints[0], way.waypoints[1]].map(|to| to / (length(to) + 0.1));
        let walkers = around.walkers.0;
        let features = CellFeatures {
            kind: [(at == 0).into(), cell.is_guessed.into()],
            area: [0.25 * rough_log2(cell.area) + 0.7],
            distance: [
                2.0 * log(seconds, 0.3) - 2.0,
                0.2 * seconds - 1.0,
                2.0 * log(straight, 0.3) - 2.0,
                0.2 * straight - 1.0,
                2.0 * (seconds - straight) / (seconds + 0.5),
            ],
            height: [cell.position.z, cell.position.z.abs()],
            heading: std::array::from_fn(|at| directions[at / 2].dot(query.headings[at % 2])),
            further: query.landmarks.map(|mark| {
                (length(cell.position - mark) - length(mark)) / (straight + 0.1) * (length(mark) * 3.0).min(1.0)
            }),
            beyond: [
                log(way.area_beyond, 0.2) - 0.5,
                squash((way.seconds_beyond - seconds).max(0.0), 1.0),
                log(way.walkers_beyond, 0.02),
            ],
            way: [
                log(way.sums[0], 0.1),
                log(way.sums[1], 0.1) - 1.0,
                3.0 * way.sums[2] / (seconds + 1.0),
                3.0 * way.sums[3] / (seconds + 1.0),
            ],
            visits: [anyone, standing, own, team, 0.2 * around.cases.0[0], 0.2 * around.cases.0[3]]
                .map(|seconds| log(seconds, 0.03)),
            flow: (2.0 * way.flow).into(),
            walkers: way.counts.walkers.0.map(|share| log(share, 0.003)),
            walkers_around: [walkers[1], walkers[2], walkers[4], walkers[5], walkers[6]].map(|share| log(share, 0.01)),
        };
        features.flatten().map(|feature| within(feature, LARGEST))
    }

    /// Gives each cell's chance at the sighting, and at each of [`TIMES`].
    pub fn predict(&self, query: &Query, cells: &[Cell], traffic: &Traffic, priors: &mut [Vec<f32>; TIMES.len() + 1]) {
        priors.iter_mut().for_each(Vec::clear);
        let [now, later @ ..] = priors;
        now.extend((0..cells.len()).map(|cell| f32::from(cell == 0)));
        wide(
            #[inline(always)]
            || {
                let bias = LAYERS.query.forward::<{ WIDE / LANES }>(&query.features);
                for (first, chunk) in (0..).step_by(LANES).zip(cells.chunks(LANES)) {
                    let mut inputs = [Lanes::ZERO; CellFeatures::COUNT];
                    for lane in 0..chunk.len() {
                        let features = self.features(query, cells, traffic, first + lane);
                        inputs.iter_mut().zip(features).for_each(|(input, feature)| input.0[lane] = feature);
                    }
                    let units = LAYERS.cell.forward_lanes::<8>(&inputs, &bias, [-LARGEST, LARGEST]);
                    let units = LAYERS.hidden.forward_lanes::<8>(&units, &LAYERS.hidden.bias, RECTIFIED);
                    let scores = LAYERS.output.forward_lanes::<8>(&units, &LAYERS.output.bias, RECTIFIED);
                    later.iter_mut().zip(scores).for_each(|(prior, scores)| prior.extend(&scores.0[..chunk.len()]));
                }
                later.iter_mut().for_each(|scores| softmax(scores, cells));
            },
        );
    }
}

/// Turns the base-2 logarithm of each cell's density into its chance, which is never 0.
#[inline(always)]
fn softmax(scores: &mut [f32], cells: &[Cell]) {
    let most = scores.iter().fold(f32::MIN, |most, &score| if score > most { score } else { most });
    let mut total = 0.0;
    for (scores, cells) in scores.chunks_mut(LANES).zip(cells.chunks(LANES)) {
        let mut powers = Lanes::ZERO;
        powers.0[..scores.len()].copy_from_slice(scores);
        let densities = (powers - most).max(Lanes::splat(-30.0)).rough_exp2();
        for ((score, density), cell) in scores.iter_mut().zip(densities.0).zip(cells) {
            *score = density * cell.area;
            total += *score;
        }
    }
    scores.iter_mut().for_each(|score| *score /= total);
}
