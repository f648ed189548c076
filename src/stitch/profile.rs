//! Running statistics of the player: their proportions, their lead, and the values that their game has.

use glam::{Mat2, Vec2, Vec3};
use smallvec::SmallVec;

use super::frame::Frame;
use super::pose::turn;
use crate::Label;

/// The level speeds that divide the bands, as shares of running.
const BANDS: [f32; 4] = [0.05, 0.55, 0.9, 1.15];
/// How many numbers [`traits`] gives. The last two are of the range.
pub(super) const TRAITS: usize = 20;
/// Seconds over which a style shows.
const STYLE_SECONDS: f32 = 12.0;
/// A change of this much in a part of the style halves the memory, which never shrinks by more than this factor.
const STYLE_CHANGE: Vec3 = Vec3::new(0.18, 0.5, 0.35);
const MAX_FORGETTING: f32 = 5.0;
/// A game in which the player faces at most this many ways has no others.
const MAX_FACINGS: usize = 8;
/// Anything coarser is how the player moves, not how they were recorded.
const COARSEST_LENGTH: f32 = 0.01;
const COARSEST_ANGLE: f32 = 1.5;
/// Heights on the floor differ by up to this many of its usual steps.
const FLOOR_NOISE: f32 = 30.0;
/// And by this many of the least change in height.
const FLOOR_STEPS: f32 = 2.0;
/// Weapons whose reload is learned, and the seconds between shots that are a pause, whatever the weapon.
const WEAPONS: usize = 32;
const LONGEST_RELOAD: f32 = 2.0;
/// The lead starts from this many shots with none, and old shots fade by this share with each new one.
const LEAD_PRIOR: f32 = 3.0;
const LEAD_FADE: f32 = 0.002;

/// What a frame is like, in numbers whose means an imitation should share with the player.
pub(super) fn traits(frame: &Frame, speed: f32) -> [f32; TRAITS] {
    let moving = frame.in_own_frame(frame.velocity) / speed;
    let band = BANDS.iter().filter(|&&bound| bound < moving.truncate().length()).count();
    let swerving = Vec2::new(frame.change[0], frame.change[1]).length() / speed;
    let turning = frame.turn_rate.x.abs();
    let others = [
        f32::from(frame.since_shot < 0.4),
        f32::from(frame.fire),
        f32::from(frame.since_switch < 0.4),
        swerving / (swerving + 3.0),
        f32::from(frame.is_level),
        moving.x.clamp(-2.0, 2.0),
        moving.y.abs().min(2.0),
        f32::from(turning == 0.0),
        f32::from(frame.turn_rate.y == 0.0),
        f32::from(frame.pitch == 0.0),
        turning / (turning + 100.0),
        frame.pitch / (frame.pitch.abs() + 15.0),
        f32::from(frame.is_aimed()),
        closeness(frame.log_range),
        frame.log_range,
    ];
    std::array::from_fn(|at| at.checked_sub(BANDS.len() + 1).map_or(f32::from(at == band), |at| others[at]))
}

/// From 1 at touching, to a half at a quarter of a second's running.
pub(super) fn closeness(log_range: f32) -> f32 {
    1.0 / (1.0 + libm::expf(4.0 * (log_range + 0.9)))
}

/// The steps in which a player was recorded. Some games send whole units and degrees, and anything finer would stand out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resolution {
    /// In seconds of running a second.
    pub speed: f32,
    pub climb: f32,
    /// How much a height on the floor varies, in seconds of running.
    pub floor: f32,
    pub yaw: f32,
    pub pitch: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    /// The mean of each trait, and the seconds of play behind it.
    pub means: [f32; TRAITS],
    seconds: f32,
    /// Recent means of the speed, of looking at the target, and of the range.
    pub style: Vec3,
    usual_style: Vec3,
    /// The mean size of each of a frame's [changes](Frame::change), and of its vertical speed on the floor.
    pub changes: [f32; 5],
    floor_noise: f32,
    /// Weapon switches a second.
    pub switch_rate: f32,
    /// Every yaw so far, while they are few.
    facings: SmallVec<[f32; MAX_FACINGS + 1]>,
    /// Of the changes of x, z, yaw and pitch.
    steps: [LowQuantile; 4],
    reloads: SmallVec<[(Option<Label>, LowQuantile); WEAPONS]>,
    /// The normal equations of a shot's miss on its [causes](Frame::lead_causes).
    lead: ([Vec2; 2], Vec2),
}

impl Profile {
    /// Means are over about the last `memory` seconds.
    pub fn observe(&mut self, before: &Frame, frame: &Frame, speed: f32, memory: f32) {
        self.seconds += frame.seconds;
        let share = |memory: f32| (frame.seconds / self.seconds.min(memory)).min(1.0);
        // The further the recent style is from the usual one, the sooner the past is forgotten.
        let change = ((self.style - self.usual_style) / STYLE_CHANGE).length_squared();
        let memory = memory / (1.0 + change * change).min(MAX_FORGETTING);
        self.usual_style = self.usual_style.lerp(self.style, share(memory));
        let mut fresh = traits(frame, speed);
        if frame.target.is_none() {
            fresh[TRAITS - 2..].copy_from_slice(&self.means[TRAITS - 2..]);
        }
        self.means.iter_mut().zip(fresh).for_each(|(mean, fresh)| *mean += share(memory) * (fresh - *mean));
        let pace = (frame.velocity.truncate().length() / speed).min(2.0);
        self.style =
            self.style.lerp(Vec3::new(pace, 2.0 * fresh[TRAITS - 3], 0.5 * fresh[TRAITS - 1]), share(STYLE_SECONDS));
        let switches = f32::from(before.weapon != frame.weapon) / frame.seconds;
        self.switch_rate += share(memory) * (switches - self.switch_rate);

        for (mean, change) in self.changes.iter_mut().zip(frame.change) {
            *mean += share(memory) * (change.abs() - *mean);
        }
        if frame.is_standing {
            self.floor_noise += share(memory) * (frame.velocity.z.abs() - self.floor_noise);
        }

        if self.facings.len() <= MAX_FACINGS && self.facings.iter().all(|&yaw| turn(yaw, frame.yaw).abs() > 0.01) {
            self.facings.push(frame.yaw);
        }
        let changes = [
            frame.position.x - before.position.x,
            frame.position.z - before.position.z,
            turn(before.yaw, frame.yaw),
            frame.pitch - before.pitch,
        ];
        self.steps.iter_mut().zip(changes).filter(|(_, it)| *it != 0.0).for_each(|(low, it)| low.add(it.abs()));
        if frame.fire {
            self.observe_shot(before, frame, speed);
        }
    }

    fn observe_shot(&mut self, before: &Frame, frame: &Frame, speed: f32) {
        let gap = before.since_shot + frame.seconds;
        if gap < LONGEST_RELOAD {
            if self.reloads.len() < WEAPONS && self.reloads.iter().all(|(weapon, _)| *weapon != frame.weapon) {
                self.reloads.push((frame.weapon, LowQuantile::default()));
            }
            self.reloads.iter_mut().filter(|(weapon, _)| *weapon == frame.weapon).for_each(|(_, low)| low.add(gap));
        }
        if frame.is_aimed() {
            let (causes, ([first, second], misses)) = (frame.lead_causes(speed), &mut self.lead);
            for (sum, factor) in [(first, causes.x), (second, causes.y), (misses, frame.miss.x)] {
                *sum = *sum * (1.0 - LEAD_FADE) + causes * factor;
            }
        }
    }

    /// The degrees by which the player aims to the left of a target that moves as in `frame`.
    pub fn lead(&self, frame: &Frame, speed: f32) -> f32 {
        let ([first, second], misses) = self.lead;
        let gains = (Mat2::from_cols(first, second) + Mat2::IDENTITY * LEAD_PRIOR).inverse() * misses;
        Some(gains.dot(frame.lead_causes(speed))).filter(|lead| lead.is_finite()).unwrap_or(0.0)
    }

    /// The least seconds between two shots of `weapon`.
    pub fn reload(&self, weapon: Option<Label>) -> f32 {
        self.reloads.iter().find(|(known, _)| *known == weapon).map_or(0.0, |(_, low)| low.value)
    }

    /// The game's facing nearest to `yaw`, if it has only a few.
    pub fn nearest_facing(&self, yaw: f32) -> Option<f32> {
        let few = self.facings.iter().copied().filter(|_| self.facings.len() <= MAX_FACINGS);
        few.min_by(|&a, &b| turn(a, yaw).abs().total_cmp(&turn(b, yaw).abs()))
    }

    /// For a frame of the game that lasts `frame` seconds, where a recorded one lasts `tick`.
    pub fn resolution(&self, speed: f32, frame: f32, tick: f32) -> Resolution {
        let [length, height, yaw, pitch] = self.steps.map(|low| low.value);
        let [yaw, pitch] = [yaw, pitch].map(|angle| angle.min(COARSEST_ANGLE) * frame / tick);
        Resolution {
            speed: (length / speed).min(COARSEST_LENGTH) / tick,
            climb: (height / speed).min(COARSEST_LENGTH) / tick,
            floor: (FLOOR_NOISE * self.floor_noise * tick / speed)
                .max(FLOOR_STEPS * (height / speed).min(COARSEST_LENGTH)),
            yaw,
            pitch,
        }
    }
}

/// The fourth least of the last full hundred values, or the least so far. A few are too low, because of lost packets.
#[derive(Clone, Copy, Debug)]
struct LowQuantile {
    value: f32,
    least: [f32; 4],
    count: u64,
}

impl Default for LowQuantile {
    fn default() -> Self {
        Self { value: 0.0, least: [f32::MAX; 4], count: 0 }
    }
}

impl LowQuantile {
    const BLOCK: u64 = 100;

    fn add(&mut self, value: f32) {
        self.least[3] = self.least[3].min(value);
        self.least.sort_unstable_by(f32::total_cmp);
        self.count += 1;
        if self.count < Self::BLOCK {
            self.value = self.least[0];
        } else if self.count.is_multiple_of(Self::BLOCK) {
            (self.value, self.least) = (self.least[3], Self::default().least);
        }
    }
}
