//! The recent past, as the numbers that the networks read. Lengths are in seconds of running.

use glam::DVec3;

use super::input::{Input, compress};
use super::perception::Perception;
use super::view::{ViewAngles, ViewAnglesExt, in_own_frame};
use crate::angles::{wrap_degrees, yaw_of};
use crate::imitate::scale::Scale;
use crate::imitate::{Recording, State};
use crate::learn::nets::{DelayLine, Shape};

const TAPS: usize = 6;
const SIGNALS: usize = 7;
/// An opponent this many degrees from the crosshair has half the player's attention.
const ATTENTION_ANGLE: f64 = 25.0;
/// Degrees a tick. An opponent who brushes past moves faster across the screen than anyone follows.
const FASTEST_DRIFT: f64 = 30.0;
/// Seconds over which the slow averages forget.
const MEMORY: f64 = 0.8;

/// What the player has done and seen over the last few ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    scale: Scale,
    now: Option<State>,
    /// The opponent, if there is one.
    pub seen: Option<Perception>,
    /// The view's change over the last tick.
    pub turn: ViewAngles,
    /// The turn that would keep the inaccuracy as it is for a tick, times the attention on the opponent.
    pub drift: ViewAngles,
    /// From 1 with the opponent in the crosshair, towards 0 as they leave the screen.
    pub attention: f64,
    /// Seconds since the last spawn, teleport or gap.
    age: f64,
    /// Slow averages of the turn, its size, the pitch and the attention.
    trend: [f64; 5],
    signals: DelayLine<[f32; SIGNALS], TAPS>,
}

impl History {
    const CONTEXT: usize = 40;

    pub fn new(scale: Scale) -> Self {
        let (turn, drift, signals) = Default::default();
        Self { scale, now: None, seen: None, turn, drift, attention: 0.0, age: 0.0, trend: [0.0; 5], signals }
    }

    /// The shape of an input that has `extra` numbers before the history's own.
    pub const fn shape(extra: usize, outputs: usize) -> Shape {
        Shape { context: extra + Self::CONTEXT, signals: SIGNALS, taps: TAPS, outputs }
    }

    /// Each recorded step that follows another: the history at its start, and the states at its two ends.
    pub fn replay(recording: &Recording) -> impl Iterator<Item = (Self, &State, &State)> {
        recording.runs().iter().flat_map(|run| {
            let mut history = Self::new(Scale::of(recording));
            let steps = run.states.windows(2).map(move |pair| {
                history.observe(&pair[0]);
                (history, &pair[0], &pair[1])
            });
            steps.filter(|(history, ..)| history.age > 0.0)
        })
    }

    /// The last six view changes, newest first.
    pub fn turns(&self) -> impl Iterator<Item = ViewAngles> {
        self.signals.taps().iter().map(|tap| ViewAngles::new(tap[0].into(), tap[1].into()))
    }

    pub fn observe(&mut self, state: &State) {
        let Scale { tick, speed, .. } = self.scale;
        let follows = |before: &State| self.scale.elapsed(before.time, state.time).is_some_and(|elapsed| elapsed > 0.0);
        let before = self.now.filter(|before| follows(before) && !state.jumped());
        let mut acceleration = DVec3::ZERO;
        match before {
            Some(before) => {
                let per_tick = tick / (state.time - before.time);
                self.turn = ViewAngles::between(&before, state) * per_tick;
                acceleration = in_own_frame(state.velocity - before.velocity, state.yaw) * per_tick / speed;
                self.age += state.time - before.time;
                self.now = Some(*state);
            }
            None => {
                // A recording's first velocity is borrowed from the step after it, which lies in the future.
                *self = Self { now: Some(State { velocity: DVec3::ZERO, ..*state }), ..Self::new(self.scale) };
                self.trend[3] = state.pitch;
            }
        }
        self.watch_rival();
        let fresh = [self.turn.x, self.turn.y, compress(self.turn.length()), state.pitch, self.attention];
        let share = tick / (tick + MEMORY);
        self.trend.iter_mut().zip(fresh).for_each(|(trend, fresh)| *trend += share * (fresh - *trend));
        let [forward, left, up] = acceleration.to_array().map(|value| compress(4.0 * value));
        self.signals
            .push([self.turn.x, self.turn.y, forward, left, up, self.drift.x, self.drift.y].map(|value| value as f32));
    }

    /// The same moment, had the view all along been off by `offset`.
    pub fn with_view_offset(mut self, offset: ViewAngles) -> Self {
        self.now = self.now.map(|state| State { yaw: state.yaw + offset.x, pitch: state.pitch + offset.y, ..state });
        self.watch_rival();
        self
    }

    fn watch_rival(&mut self) {
        (self.seen, self.attention, self.drift) = (None, 0.0, ViewAngles::ZERO);
        let Some((state, rival)) = self.now.and_then(|state| Some((state, state.rival?))) else { return };
        let seen = Perception::new(&state, &rival);
        let line = rival.position - state.position;
        let next_line = line + (rival.velocity - state.velocity) * self.scale.tick;
        let drift = ViewAngles::along(line).turn_to(ViewAngles::along(next_line));
        let off = seen.inaccuracy().length_squared() / (ATTENTION_ANGLE * ATTENTION_ANGLE);
        self.attention = 1.0 / (1.0 + off * off);
        self.drift = drift.clamp_length_max(FASTEST_DRIFT) * self.attention;
        self.seen = Some(seen);
    }

    /// Appends the context, then the signals at each tap.
    pub fn describe(&self, input: &mut Input) {
        let state = self.now.unwrap_or_default();
        let velocity = in_own_frame(state.velocity, state.yaw) / self.scale.speed;
        let (turn, earlier) = (self.turn, self.turns().nth(1).unwrap_or_default());
        input.add(velocity.to_array()).add([velocity.truncate().length(), f64::from(velocity.z != 0.0)]);
        input.add([state.pitch, state.pitch.abs(), 1.0 / (1.0 + 2.0 * self.age)]).add(self.trend);
        input.add([turn.x, turn.y, turn.x.abs(), turn.y.abs(), turn.x - earlier.x, turn.y - earlier.y].map(compress));

        let seen = self.seen.unwrap_or_default();
        let (miss, attention) = (seen.inaccuracy(), self.attention);
        let range = seen.range / self.scale.speed;
        input.add([f64::from(self.seen.is_some()), attention, compress(range), 1.0 / (0.2 + range), seen.elevation]);
        input.add([miss.x, miss.y, miss.x.abs(), miss.y.abs(), miss.x.abs() * range].map(compress));
        input.add([miss.x * attention, miss.y * attention, libm::sin(miss.x.to_radians())]);
        input.add(
            [seen.parallel, seen.perpendicular, seen.vertical]
                .map(|speed| compress(attention * speed / self.scale.speed)),
        );
        let rival = state.rival.unwrap_or_default();
        let line = state.position - rival.position;
        let closing = (rival.velocity - state.velocity).dot(line.normalize_or_zero()) / self.scale.speed;
        let their_miss = wrap_degrees(rival.yaw - yaw_of(line.truncate()));
        let known = f64::from(self.seen.is_some());
        input.add(
            [compress(closing), compress(their_miss.abs()), compress(line.z / self.scale.speed)]
                .map(|value| known * value),
        );
        input.add([self.drift.x - turn.x, self.drift.y - turn.y].map(|slip| attention * compress(slip.abs())));
        input.add(self.signals.taps().as_flattened().iter().map(|&value| f64::from(value)));
    }
}
