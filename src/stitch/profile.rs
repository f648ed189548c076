//! Running statistics of the player: their proportions, their style, and the values that their game has.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::frame::Frame;
use super::pose::turn;
use super::quantile::LowQuantile;
use super::weapons::Weapons;

/// The level speeds that divide the bands, as shares of running.
const BANDS: [f32; 4] = [0.05, 0.55, 0.9, 1.15];
/// How many numbers [`traits`] gives. The last two are of the range.
pub(super) const TRAITS: usize = 20;
/// The trait of having just fired.
pub(super) const FIRING: usize = BANDS.len() + 1;
/// Seconds over which a style shows.
const STYLE_SECONDS: f32 = 12.0;
/// Each part of a style is taken to swing by at least this much, and one swing counts for at most this many of the usual.
const LEAST_SWING: f32 = 0.04;
const LARGEST_SWING: f32 = 3.0;
/// A departure of this many usual swings halves the memory, which never shrinks below the time that a style takes to show.
const STYLE_CHANGE: f32 = 3.5;
/// A game in which the player faces at most this many ways has no others.
const MAX_FACINGS: usize = 8;
/// Anything coarser is how the player moves, not how they were recorded.
const COARSEST_LENGTH: f32 = 0.01;
const COARSEST_ANGLE: f32 = 1.5;
/// Heights on the floor differ by up to this many of its usual steps.
const FLOOR_NOISE: f32 = 30.0;
/// And by this many of the least change in height.
const FLOOR_STEPS: f32 = 2.0;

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
    /// The mean of that, and how far it usually swings from there.
    pub usual_style: Vec3,
    swing: Vec3,
    /// The same mean, with a memory that never shortens.
    settled_style: Vec3,
    /// The mean size of each of a frame's [changes](Frame::change), and of its vertical speed on the floor.
    pub changes: [f32; 5],
    floor_noise: f32,
    /// Weapon switches a second.
    pub switch_rate: f32,
    /// Every yaw so far, while they are few.
    facings: SmallVec<[f32; MAX_FACINGS + 1]>,
    /// Of the changes of x, z, yaw and pitch.
    steps: [LowQuantile; 4],
    pub weapons: Weapons,
}

impl Profile {
    /// Means are over about the last `memory` seconds.
    pub fn observe(&mut self, before: &Frame, frame: &Frame, speed: f32, memory: f32) {
        self.seconds += frame.seconds;
        let share = |memory: f32| (frame.seconds / self.seconds.min(memory)).min(1.0);
        // The further the recent style is from the usual one, the sooner the past is forgotten.
        let (departure, swing) = ((self.style - self.usual_style).abs(), self.swing());
        self.swing = swing.lerp(departure.min(LARGEST_SWING * swing), share(memory));
        self.settled_style = self.settled_style.lerp(self.style, share(memory));
        let change = (departure / (STYLE_CHANGE * swing)).length_squared().min(1e3);
        let memory = (memory / (1.0 + change * change * change * change)).max(STYLE_SECONDS.min(memory));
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
            self.weapons.observe(before, frame, speed);
        }
    }

    /// The mismatch of style that shows: its usual swing, or less just after a change, while most frames are of the old one.
    pub fn style_tolerance(&self) -> Vec3 {
        let change = ((self.usual_style - self.settled_style) / self.swing()).length();
        self.swing() / (1.0 + change.min(LARGEST_SWING))
    }

    /// How far each part of the style usually is from its mean.
    fn swing(&self) -> Vec3 {
        self.swing.max(Vec3::splat(LEAST_SWING))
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
