//! The inputs of the three networks.

use super::place_cases::PlaceMean;
use super::weapons::{SLOTS, SlotSet, Weapons, has};
use crate::imitate::State;
use crate::imitate::scale::Scale;
use crate::imitate::sensing::{History, Input, Perception, ViewAngles, compress};
use crate::learn::nets::{DelayLine, Shape};

/// Seconds. Anything longer ago counts as this long ago.
const LONG_AGO: f64 = 8.0;
/// Seconds over which the rate of fire is averaged.
const BURST_MEMORY: f64 = 1.0;
/// The weapon network sees the range, and the attention on the opponent, this many times, `RANGE_SPACING` seconds apart.
const RANGE_TAPS: usize = 5;
const RANGE_SPACING: f64 = 0.2;
/// The weapon in hand and the timers.
const GUN_INPUTS: usize = SLOTS + 17 + PlaceMean::INPUTS;

/// The recent history, with the state of the player's weapons.
#[derive(Clone, Copy, Debug)]
pub(super) struct CombatFeatures {
    scale: Scale,
    remembers_shots: bool,
    pub history: History,
    pub place_mean: PlaceMean,
    pub slot: Option<usize>,
    pub available: SlotSet,
    time: Option<f64>,
    since_shot: f64,
    since_their_shot: f64,
    since_switch: f64,
    /// The gap between the last two shots.
    last_gap: f64,
    /// The reload time of the weapon that fired last.
    reload: f64,
    burst: f64,
    /// One bit for each tick, the newest lowest: whether a shot left.
    shots: u8,
    /// The logarithm of the share of ticks on which people fire the weapon in hand.
    log_fire_rate: f64,
    ranges: DelayLine<[f32; 3], RANGE_TAPS>,
    since_range_tap: f64,
}

impl CombatFeatures {
    pub const AIM: Shape = History::shape(GUN_INPUTS + 3, 2);
    pub const FIRE: Shape = History::shape(GUN_INPUTS + 3, 1);
    pub const WEAPON: Shape = Shape { context: SLOTS + 1, signals: 3, taps: RANGE_TAPS, outputs: SLOTS };

    pub fn new(scale: Scale, remembers_shots: bool) -> Self {
        Self {
            scale,
            remembers_shots,
            history: History::new(scale),
            place_mean: PlaceMean::default(),
            slot: None,
            available: 0,
            time: None,
            since_shot: LONG_AGO,
            since_their_shot: LONG_AGO,
            since_switch: LONG_AGO,
            last_gap: LONG_AGO,
            reload: 0.0,
            burst: 0.0,
            shots: 0,
            log_fire_rate: 0.0,
            ranges: DelayLine::default(),
            since_range_tap: LONG_AGO,
        }
    }

    pub fn observe(&mut self, state: &State, weapons: &Weapons) {
        let elapsed = self.time.replace(state.time).map(|time| state.time - time).filter(|&elapsed| elapsed >= 0.0);
        let elapsed = elapsed.filter(|_| !state.spawned).unwrap_or(LONG_AGO);
        let timer = |since: f64, happened: bool| if happened { 0.0 } else { (since + elapsed).min(LONG_AGO) };
        let slot = weapons.slot(state.weapon);
        if state.fire {
            self.last_gap = timer(self.since_shot, false);
            self.reload = weapons.reload(slot);
        }
        self.since_shot = timer(self.since_shot, state.fire);
        self.burst = self.burst * libm::exp(-elapsed / BURST_MEMORY) + f64::from(state.fire) * self.reload;
        self.since_their_shot = timer(self.since_their_shot, state.rival.is_some_and(|rival| rival.fire));
        self.since_switch = timer(self.since_switch, slot != self.slot);
        self.slot = slot;
        self.shots = self.shots << 1 | u8::from(state.fire);
        self.log_fire_rate = weapons.log_fire_rate(slot);
        self.available = weapons.available(self.available, state);
        self.history.observe(state);

        let sight = |seen: Perception| [1.0, compress(seen.range / self.scale.speed), self.history.attention];
        let range = self.history.seen.map_or([0.0; 3], sight).map(|value| value as f32);
        if elapsed >= LONG_AGO {
            self.ranges = DelayLine::filled(range);
        }
        self.since_range_tap += elapsed;
        if self.since_range_tap + self.scale.tick / 2.0 > RANGE_SPACING {
            self.ranges.push(range);
            self.since_range_tap = 0.0;
        }
    }

    /// For how many ticks the gun will have been ready at the next tick; negative while it reloads.
    fn overdue(&self) -> f64 {
        1.0 + (self.since_shot - self.reload) / self.scale.tick
    }

    pub fn is_reloading(&self) -> bool {
        self.overdue() < -0.5
    }

    /// `engaged` tells the network that the player means to fight; without it, the network must guess.
    pub fn aim_input(&self, engaged: bool) -> Input {
        let miss = self.history.seen.filter(|_| engaged).map(|seen| seen.inaccuracy()).unwrap_or_default();
        self.input([f64::from(engaged), miss.x, miss.y])
    }

    /// `turn` is the aim network's answer, from which follows the inaccuracy at the time of the shot.
    pub fn fire_input(&self, turn: ViewAngles, engaged: bool) -> Input {
        let miss = self.history.seen.map(|seen| seen.inaccuracy() + turn - self.history.drift).unwrap_or_default();
        self.input([f64::from(engaged), compress(miss.length()), compress(turn.length())])
    }

    pub fn weapon_input(&self, engaged: bool) -> Input {
        let mut input = Input::of((0..SLOTS).map(|slot| f64::from(has(self.available, slot))));
        input.add([f64::from(engaged)]);
        input.add(self.ranges.taps().as_flattened().iter().map(|&value| f64::from(value)));
        input
    }

    fn input(&self, first: [f64; 3]) -> Input {
        let fade = |since: f64, seconds: f64| libm::exp(-since / seconds);
        let overdue = self.overdue();
        let near = |ticks: f64| (1.0 - ticks.abs()).max(0.0);
        let shots = [
            f64::from(self.shots & 1),
            f64::from(self.shots >> 1 & 1),
            f64::from(self.shots >> 2 & 1),
            f64::from(self.shots.count_ones()),
            fade(self.since_shot, 0.3),
            f64::from(self.is_reloading()),
            near(overdue),
            near(overdue - 1.0),
            fade(overdue.abs(), 4.0),
            near((self.since_shot - self.last_gap) / self.scale.tick + 1.0),
            fade(self.since_shot, 2.0),
            self.burst,
            fade(self.since_their_shot, 0.3),
            fade(self.since_their_shot, 2.0),
        ];
        let mut input = Input::of(first);
        input.add((0..SLOTS).map(|slot| f64::from(self.slot == Some(slot))));
        input.add([fade(self.since_switch, 0.2), fade(self.since_switch, 1.5), self.log_fire_rate]);
        self.place_mean.describe(&mut input);
        input.add(shots.map(|value| f64::from(self.remembers_shots) * value));
        self.history.describe(&mut input);
        input
    }
}
