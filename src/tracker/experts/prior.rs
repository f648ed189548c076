//! The prior: a network, fitted beforehand by `fit/movement.py`, that corrects linear lead from the first sighting.

use std::array::from_fn;

use glam::{DVec3, Vec2, Vec3};

use super::cases::Ground;
use super::kinematics::Kinematics;
use crate::learn::dense::{Fitted, features, group, layer, rectified, squash};
use crate::learn::lanes::{LANES, Lanes, rough_log2, wide, within};
use crate::navmesh::Navmesh;
use crate::tracker::curve::Curve;
use crate::tracker::frame::Camera;
use crate::tracker::intake::{Other, Situation, Track};
use crate::tracker::path::{HORIZON, KNOTS, Knots, Path};

const WIDE: usize = 192;
pub(crate) const HIDDEN: usize = 48;
/// The correction at each knot along each axis, then the logarithm of each knot's expected miss.
const OUTPUTS: usize = 4 * KNOTS;
/// Limits, which hold for play unlike any that was fitted.
const LARGEST_INPUT: f32 = 4.0;
const LARGEST_OUTPUT: f32 = 10.0;
const RAYS: usize = 12;
/// The inputs that are zero without a navmesh, which come last.
const NAVMESH_INPUTS: usize = 2 * RAYS + 3;

static LAYERS: (layer!(PriorInputs::COUNT, WIDE), layer!(WIDE, HIDDEN), layer!(HIDDEN, OUTPUTS)) = {
    let mut file = Fitted::new(include_bytes!("prior.bin"), &[PriorInputs::NAMES]);
    (file.layer(), file.layer(), file.layer())
};

features! {
    /// Vectors are in the mover's frame. Velocities are in paces, and differences between them in agilities.
    PriorInputs<f32> {
        velocity: 3,
        heading_and_speed: 4,
        past: 30,
        change: 6,
        push: 3,
        turns: 8,
        turn_by_velocity: 2,
        pitch: 2,
        /// Each textbook expert's difference from linear lead at the horizon.
        textbook: 3,
        fitted: 3,
        smoothed: 6,
        height: 4,
        /// Of the present run, course, action and the latest shot.
        ages: 6,
        /// Agility, damping, persistence, the horizon, the step and the rate.
        game: 6,
        /// How much is known, how long the latest interval was, and how noisy positions are.
        feed: 4,
        /// Whether there is a facing, an action, a side view, and a third dimension.
        columns: 4,
        ball: 10,
        rival: 11,
        mate: 6,
        companions: 2,
        crowd: 7,
        /// How well trodden the ground is in eight directions, near and far, and here.
        ground: 17,
        /// Along each ray, how near the wall is, and how the floor rises.
        walls: 12,
        floors: 12,
        on_navmesh: 3,
    }
}

/// What is known of the level round the player.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub ground: &'a Ground,
    /// From the level's origin.
    pub position: Vec3,
    /// With the player's position in its coordinates.
    pub navmesh: Option<(&'a Navmesh, Vec3)>,
}

impl PriorInputs {
    pub fn new(
        situation: &Situation,
        track: &Track,
        kinematics: &Kinematics,
        textbook: &Curve,
        terrain: Terrain,
        knots: &Knots,
    ) -> Self {
        let Situation { scale, frame, surroundings, .. } = situation;
        let (horizon, step, per_pace) = (knots.time(HORIZON), track.step() as f32, f64::from(scale.pace).recip());
        let per_agility = scale.agility.recip();
        let difference = |world: Vec3| softened(frame.own(world) * per_agility).to_array();
        let from_lead = |at: DVec3| difference((at * per_pace).as_vec3() / horizon - situation.velocity);
        let fresh = |age: f32, half_life: f32| 2.0 * half_life / (half_life + age);

        let velocity = frame.own(situation.velocity);
        let (speed, hand) = (velocity.length(), frame.handedness());
        let heading = velocity / (speed + 0.1);
        let turns: [f32; 8] = from_fn(|lag| situation.turns[lag] * hand * 2.0);
        let turned = softened(Vec3::new(-velocity.y, velocity.x, 0.0) * (turns[0] * 0.5 * per_agility));
        let smoothed =
            kinematics.smoothed.map(|line| line.line()).map(|[at, by]| from_lead(at + by * f64::from(horizon)));
        let height = kinematics.height(track, frame.up()).map_or(0.0, |height| (height * per_pace) as f32);
        let action_age = situation.action_age.unwrap_or(f32::MAX);
        let [interval, latest] = track.intervals().map(|seconds| (seconds as f32).max(1e-3));

        let relation = |other: &Option<Other>| {
            let Some(other) = other else { return [0.0; 9] };
            let (distance, facing) = (other.offset.length(), frame.own(other.facing));
            let (towards, moving) = (frame.own(other.offset) / (distance + 0.1), softened(frame.own(other.velocity)));
            let [near, far] = [0.5, 4.0].map(|half| fresh(distance, half));
            [towards.x, towards.y, moving.x, moving.y, near, far, towards.z * 2.0, moving.z, -facing.dot(towards)]
        };
        let [ball, rival, mate] = [&surroundings.ball, &surroundings.rival, &surroundings.mate].map(relation);
        let rank =
            surroundings.nearer_to_ball.map(|nearer| fresh(nearer, 1.0) * f32::from(surroundings.ball.is_some()));
        let is_shot_at = surroundings.rival.is_some_and(|rival| rival.is_firing);
        let crowd =
            [surroundings.crowd_offset * 0.3, surroundings.crowd_velocity, surroundings.crowd_trend * per_agility]
                .map(|mean| softened(frame.own(mean)));
        let companions = difference(surroundings.companions * 3.0);

        let reach = 1.2 * knots.effective_horizon();
        let (walls, floors, on_navmesh) = terrain.rays(situation, 2.0 * reach).unwrap_or_default();
        Self {
            velocity: softened(velocity).to_array(),
            heading_and_speed: [heading.x, heading.y, squash(speed, 0.7), squash(speed, 0.02)],
            past: flat(situation.past.map(|past| difference(past - situation.velocity))),
            change: flat(situation.change.map(|change| difference(change * 4.0))),
            push: frame.own(situation.push()).to_array(),
            turns,
            turn_by_velocity: [turned.x, turned.y],
            pitch: [situation.pitch[0] * 2.0, (situation.pitch[0] - situation.pitch[1]) * 8.0],
            textbook: from_lead(textbook.at(horizon.into())),
            fitted: from_lead(kinematics.fitted.at(horizon.into())),
            smoothed: flat(smoothed),
            height: [
                3.0 * height / (height.abs() + 0.5),
                height / (height.abs() + 0.01),
                f32::from(kinematics.is_airborne),
                velocity.z.abs() / (velocity.z.abs() + 0.01),
            ],
            ages: [
                fresh(kinematics.run.age as f32, horizon),
                fresh(situation.course_age, 0.5),
                fresh(action_age, 0.1),
                fresh(action_age, 0.5),
                fresh(situation.shot_age, 0.1),
                fresh(situation.shot_age, 1.0),
            ],
            game: [
                0.4 * rough_log2(scale.agility) + 0.6,
                scale.damping * 3.0,
                scale.persistence * 3.0,
                0.5 * rough_log2(horizon) + 0.5,
                0.6 * rough_log2(horizon / step) - 1.5,
                0.6 * rough_log2(step / interval),
            ],
            feed: [
                fresh(situation.known, 1.0),
                fresh(situation.known.min(30.0), 10.0),
                if situation.known > 0.0 { 0.6 * rough_log2(latest / interval) } else { 0.0 },
                track.jerkiness() * 2.0,
            ],
            columns: [
                track.has_facing,
                situation.action_age.is_some(),
                situation.camera != Camera::Above,
                track.flat_axis().is_none(),
            ]
            .map(f32::from),
            ball: from_fn(|at| if at < 8 { ball[at] } else { rank[at - 8] }),
            rival: from_fn(|at| {
                rival.get(at).copied().unwrap_or(if at == 9 { is_shot_at.into() } else { rival[0] * rival[0] })
            }),
            mate: from_fn(|at| mate[at]),
            companions: [companions[0], companions[1]],
            crowd: from_fn(|at| crowd.get(at / 2).map_or(squash(surroundings.crowd_size, 2.0), |mean| mean[at % 2])),
            ground: terrain.probes(situation, reach),
            walls,
            floors,
            on_navmesh,
        }
    }

    /// The inputs as the network takes them.
    #[inline(always)]
    pub fn bounded(&self) -> [f32; Self::COUNT] {
        let mut inputs = self.flatten();
        for input in &mut inputs {
            *input = within(*input, LARGEST_INPUT);
        }
        inputs
    }
}

impl Terrain<'_> {
    /// `reach` is in seconds of travel.
    fn probes(&self, situation: &Situation, reach: f32) -> [f32; 17] {
        const ROUND: [Lanes; 2] =
            [Lanes([1.0, 0.7, 0.0, -0.7, -1.0, -0.7, 0.0, 0.7]), Lanes([0.0, 0.7, 1.0, 0.7, 0.0, -0.7, -1.0, -0.7])];
        let (frame, pace) = (&situation.frame, situation.scale.pace);
        let second = if situation.camera == Camera::Above { frame.0[1] } else { frame.up() };
        let round = Path::splat(frame.0[0]) * ROUND[0] + Path::splat(second) * ROUND[1];
        let ahead = Path::splat(situation.velocity.reject_from_normalized(frame.up()) * (0.4 * reach));
        let [near, far] =
            self.ground.trodden([&(ahead + round * (0.35 * reach)), &(ahead + round * reach)], self.position, pace);
        let here = squash(self.ground.visits(self.position, pace).into(), 8.0);
        from_fn(|at| [near, far].get(at / 8).map_or(here, |probes| probes.0[at % 8]))
    }

    fn rays(&self, situation: &Situation, reach: f32) -> Option<([f32; RAYS], [f32; RAYS], [f32; 3])> {
        let (navmesh, position) = self.navmesh?;
        let (spot, limit) = (navmesh.locate(position, None)?, reach * situation.scale.pace);
        let (mut walls, mut floors, mut direction) = ([0.0; RAYS], [0.0; RAYS], Vec2::X);
        for (wall, floor) in walls.iter_mut().zip(&mut floors) {
            let ray = navmesh.ray(spot, situation.frame.world(direction.extend(0.0)).truncate(), limit);
            (*wall, *floor) =
                (2.0 - 2.0 * (ray.distance / limit).sqrt(), 6.0 * (ray.end.point.z - spot.point.z) / limit);
            direction = direction.rotate(Vec2::new(0.866_025_4, 0.5));
        }
        let off = (position - spot.point) / situation.scale.pace;
        Some((walls, floors, [1.0, 2.0 * off.z / (off.z.abs() + 0.2), squash(off.truncate().length(), 0.1) + 1.0]))
    }
}

/// What the prior says. Lengths are in seconds of travel.
pub(crate) struct Prior {
    pub path: Path,
    pub expected_miss: Lanes,
    /// The last hidden layer, which the online learners build on.
    pub hidden: [f32; HIDDEN],
}

impl Prior {
    pub fn new(inputs: &PriorInputs, situation: &Situation, knots: &Knots) -> Self {
        let used = PriorInputs::COUNT - if inputs.on_navmesh[0] == 0.0 { NAVMESH_INPUTS } else { 0 };
        let (hidden, outputs) = wide(
            #[inline(always)]
            || {
                let first = rectified(LAYERS.0.forward::<{ group(8) }>(&inputs.bounded()[..used]));
                let hidden = rectified(LAYERS.1.forward::<{ group(HIDDEN / LANES) }>(&first));
                (hidden, LAYERS.2.forward::<{ OUTPUTS / LANES }>(&hidden))
            },
        );
        let [x, y, z, miss] = from_fn(|part| Lanes(outputs.as_chunks().0[part]).within(LARGEST_OUTPUT));
        let unit = Self::unit(knots, situation.scale.agility);
        let correction = situation.frame.world_path(&Path([x, y, z])) * unit;
        Self { path: knots.straight(situation.velocity) + correction, expected_miss: miss.rough_exp2() * unit, hidden }
    }

    /// Changes whenever the network is fitted again.
    pub fn fingerprint() -> u64 {
        LAYERS.1.bias.iter().fold(0, |hash, bias| crate::tracker::names::mix(hash, bias.to_bits().into()))
    }

    /// The length that an output of 1 stands for at each knot.
    pub fn unit(knots: &Knots, agility: f32) -> Lanes {
        knots.0 * (knots.0 / knots.time(HORIZON)).sqrt() * agility
    }
}

/// Shortens a vector, the more the longer it is, so that it stays under 4.
#[inline(always)]
fn softened(vector: Vec3) -> Vec3 {
    vector / (1.0 + vector.length_squared() / 16.0).sqrt()
}

#[inline(always)]
fn flat<const ROWS: usize, const N: usize>(rows: [[f32; 3]; ROWS]) -> [f32; N] {
    const { assert!(N == 3 * ROWS) };
    from_fn(|at| rows.as_flattened()[at])
}
