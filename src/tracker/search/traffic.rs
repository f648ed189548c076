//! How players have moved over the level, from its place cases; and where walkers who copy them get to.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use super::Origin;
use crate::learn::lanes::{Lanes, low_bits};
use crate::tracker::Tracker;
use crate::tracker::path::{HORIZON, KNOTS};
use crate::tracker::player::Player;

/// The width of a square, and of a coarse one.
pub(super) const WIDTH: f32 = 0.4;
const COARSE_WIDTH: f32 = 1.2;
/// Of more cases than this, an even sample is taken. None is taken from further than that.
const MOST_CASES: usize = 6144;
const FURTHEST: f32 = 45.0;
/// The seconds of a case that a walker copies, before choosing another among so many nearby.
const STRIDE: f32 = 0.5;
const CHOICES: usize = 10;
const WALKERS: usize = 96;
/// The lane that counts the walkers after each stride.
const LANE_OF_STRIDE: [usize; 24] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7];
/// A case counts half when its velocity is about this far from a walker's.
const LIKENESS: f32 = 0.55;
/// The weight of going straight on, beside a case's of up to 1; and what is then left of the walker.
const STRAIGHT_ON: f32 = 0.01;
const LOST: f32 = 0.6;

/// The start of a case.
#[derive(Clone, Copy, Debug)]
struct Stride {
    square: u32,
    position: Vec3,
    velocity: Vec3,
    moved: Vec3,
    end_velocity: Vec3,
    weight: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Square {
    /// Whole numbers of squares.
    pub key: Vec3,
    /// The mean of the cases in it.
    pub centre: Vec3,
    points: f32,
    /// Where its strides start, and how many it has.
    strides: [u32; 2],
    counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    /// Seconds spent: by anyone, standing, by the player, and by their team. Then anyone's x and y velocity times
    /// those seconds, and the team's.
    pub cases: Lanes,
    /// The share of walkers, at each stage of their walk.
    pub walkers: Lanes,
}

/// Only the squares that hold something.
#[derive(Clone, Debug, Default)]
struct Grid {
    numbers: FxHashMap<u64, u32>,
    squares: Vec<Square>,
}

impl Grid {
    fn packed(key: Vec3) -> u64 {
        key.to_array().into_iter().fold(0, |packed, axis| packed << 16 | u64::from(low_bits(axis) as u16))
    }

    fn clear(&mut self) {
        self.numbers.clear();
        self.squares.clear();
    }

    fn find(&self, key: Vec3) -> Option<u32> {
        self.numbers.get(&Self::packed(key)).copied()
    }

    /// `point` is in squares.
    fn enter(&mut self, point: Vec3) -> (u32, &mut Square) {
        let key = nearest(point);
        let number = *self.numbers.entry(Self::packed(key)).or_insert_with(|| {
            self.squares.push(Square { key, ..Square::default() });
            self.squares.len() as u32 - 1
        });
        (number, &mut self.squares[number as usize])
    }

    /// Interpolates between the eight squares round `point`.
    fn read(&self, point: Vec3) -> Counts {
        let (low, mut sum) = (nearest(point - 0.5), Counts::default());
        for corner in 0..8 {
            let key = low + Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
            if let Some(number) = self.find(key) {
                let weight = (1.0 - (point - key).abs()).max(Vec3::ZERO).element_product();
                let counts = &self.squares[number as usize].counts;
                sum.cases += counts.cases * weight;
                sum.walkers += counts.walkers * weight;
            }
        }
        sum
    }
}

/// Rounds by adding 1.5 × 2²³, which is quicker than `round` on some processors.
fn nearest(point: Vec3) -> Vec3 {
    point + 12_582_912.0 - 12_582_912.0
}

#[derive(Clone, Debug, Default)]
pub(super) struct Traffic {
    fine: Grid,
    coarse: Grid,
    /// The fine squares that cases lie in, which come first.
    trodden: usize,
    strides: Vec<Stride>,
    /// The counts of the whole level.
    pub total: Counts,
}

impl Traffic {
    pub fn gather(&mut self, tracker: &Tracker, player: &Player, origin: &Origin) {
        self.fine.clear();
        self.coarse.clear();
        self.strides.clear();
        self.total = Counts::default();
        self.count_cases(tracker, player, origin);
        self.trodden = self.fine.squares.len();
        self.strides.sort_unstable_by_key(|stride| stride.square);
        for (index, stride) in (0..).zip(&self.strides) {
            let [first, count] = &mut self.fine.squares[stride.square as usize].strides;
            (*first, *count) = (index - *count, *count + 1);
        }
        self.fine.squares.iter_mut().for_each(|square| square.centre /= square.points);
        self.walk(player, origin);
        for square in &self.fine.squares {
            let coarse = self.coarse.enter(square.key * (WIDTH / COARSE_WIDTH)).1;
            for counts in [&mut coarse.counts, &mut self.total] {
                counts.cases += square.counts.cases;
                counts.walkers += square.counts.walkers;
            }
        }
    }

    fn count_cases(&mut self, tracker: &Tracker, player: &Player, origin: &Origin) {
        let (level, knots, roster) = (&tracker.shared.levels.current, &tracker.shared.knots, &tracker.roster);
        let Some(level_origin) = level.origin.filter(|_| tracker.shared.levels.is_settled()) else { return };
        let team_of = |player: u64| roster.presences[roster.players.get_index_of(&player)?]?.team;
        let (team, every) = (team_of(player.who.player), level.cases.len().div_ceil(MOST_CASES).max(1));
        let (seconds, per_pace) = (player.track.step() as f32 * every as f32, origin.pace.recip());
        for (case, ()) in level.cases.ids().step_by(every).flat_map(|id| level.cases.views(id)) {
            let (state, outcome) = (case.state(), case.outcome(knots));
            let position = origin.offset_of(level_origin + state.position.as_dvec3());
            if position.length() >= FURTHEST {
                continue;
            }
            let known = knots.time(usize::from(outcome.knots).clamp(1, KNOTS) - 1).min(STRIDE);
            let (span, path, velocity) = (knots.span(known), outcome.path, state.velocity * per_pace);
            let end_velocity = span.velocity(&path) * per_pace;
            let moved = span.point(&path) * per_pace + end_velocity * (STRIDE - known);
            let is_own = state.who.player == player.who.player;
            let is_team = is_own || (team.is_some() && team_of(state.who.player) == team);
            let seen = (outcome.seen * knots.time(HORIZON) / known).min(1.0);
            let (square, entered) = self.fine.enter(position / WIDTH);
            (entered.centre, entered.points) = (entered.centre + position, entered.points + 1.0);
            let (own, ours, v) = (f32::from(is_own), f32::from(is_team), velocity.clamp_length_max(2.0));
            if !state.who.is_reversed {
                let standing = f32::from(v.length() < 0.25);
                entered.counts.cases += Lanes([1.0, standing, own, ours, v.x, v.y, ours * v.x, ours * v.y]) * seconds;
            }
            let weight =
                (0.3 + 0.35 * (own + ours)) * (0.3 + 0.7 * seen) * if state.who.is_reversed { 0.3 } else { 1.0 };
            self.strides.push(Stride { square, position, velocity, moved, end_velocity, weight });
        }
    }

    /// Each walker sets out as the player was forecast to, and then chains strides of nearby cases.
    fn walk(&mut self, player: &Player, origin: &Origin) {
        let (forecast, mut random) = (&player.forecast, Pcg32::new(origin.time.to_bits(), 0));
        let [half, first] = [0.5, 1.0].map(|share| forecast.along(&forecast.centre, share * STRIDE));
        for _ in 0..WALKERS {
            let (mut position, mut velocity) = (first + 0.2 * jitter(&mut random), (first - half) * (2.0 / STRIDE));
            let mut share = 1.0 / WALKERS as f32;
            for lane in LANE_OF_STRIDE {
                self.fine.enter(position / WIDTH).1.counts.walkers.0[lane] += share;
                if let Some(stride) = self.choose(position, velocity, &mut random) {
                    (position, velocity) = (position.lerp(stride.position, 0.7) + stride.moved, stride.end_velocity);
                } else {
                    velocity = (velocity + jitter(&mut random)).with_z(0.0) * 0.9;
                    (position, share) = (position + velocity * STRIDE, share * LOST);
                }
            }
        }
    }

    fn choose(&self, position: Vec3, velocity: Vec3, random: &mut Pcg32) -> Option<&Stride> {
        let (mut chosen, mut total) = (None, STRAIGHT_ON);
        for _ in 0..CHOICES {
            let Some(square) = self.fine.find(nearest(position / WIDTH + 1.8 * jitter(random))) else { continue };
            let [first, count] = self.fine.squares[square as usize].strides;
            if count > 0 {
                let stride = &self.strides[(first + random.random_range(0..count)) as usize];
                let unlike = 1.0 + 0.2 * stride.velocity.distance_squared(velocity) / (LIKENESS * LIKENESS);
                let weight = stride.weight / (unlike * unlike * unlike * unlike * unlike * unlike);
                total += weight;
                if random.random::<f32>() * total < weight {
                    chosen = Some(stride);
                }
            }
        }
        chosen
    }

    pub fn trodden(&self) -> &[Square] {
        &self.fine.squares[..self.trodden]
    }

    pub fn trodden_at(&self, key: Vec3) -> Option<u32> {
        self.fine.find(key).filter(|&number| (number as usize) < self.trodden)
    }

    pub fn near(&self, position: Vec3) -> Counts {
        self.fine.read(position / WIDTH)
    }

    pub fn around(&self, position: Vec3) -> Counts {
        self.coarse.read(position / COARSE_WIDTH)
    }
}

/// Within ±0.5 along the ground, and half that in height.
fn jitter(random: &mut Pcg32) -> Vec3 {
    let [x, y, z, _] = random.random::<u32>().to_le_bytes().map(|byte| f32::from(byte) / 255.0 - 0.5);
    Vec3::new(x, y, 0.5 * z)
}
