//! A player's time, in beats: a twentieth of a second in real-time play, and one turn in turn-based play.

use serde::{Deserialize, Serialize};

use crate::actions::ActionConfig;

/// A beat of real-time play, in seconds.
pub const BEAT: f32 = 0.05;
/// Play becomes turn-based when moments are this many seconds apart, and real-time again below the second figure.
const TURNS: (f32, f32) = (0.18, 0.13);
/// In real-time play, a player unseen for this many seconds may have done anything.
const GAP: f32 = 0.5;
/// The first few intervals set the rate outright, as the shortest of them.
const SETTLING: u8 = 4;
/// The longest future that a case can hold, in beats.
const FURTHEST: f32 = 1000.0;

/// A time ahead, and how far off it a moment may be and still count as at that time. Both are in beats.
#[derive(Clone, Copy, Debug)]
pub struct When {
    pub beats: f32,
    pub slack: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clock {
    /// The game's time at the latest moment.
    pub time: f64,
    /// The same in beats, from an arbitrary start.
    pub now: f64,
    pub takes_turns: bool,
    /// The usual seconds between moments.
    tick: f32,
    intervals: u8,
}

impl Clock {
    pub fn new(time: f64, takes_turns: bool) -> Self {
        Self { time, now: 0.0, takes_turns, tick: if takes_turns { 1.0 } else { BEAT }, intervals: 0 }
    }

    /// Moves on to a later `time`, and says whether that continues the same stretch of play.
    pub fn advance(&mut self, time: f64) -> bool {
        let interval = ((time - self.time) as f32).clamp(1e-6, 1e9);
        self.tick = match self.intervals {
            0 => interval,
            1..SETTLING => self.tick.min(interval),
            // One pause says little about the rate.
            _ => self.tick + 0.1 * (interval.min(3.0 * self.tick) - self.tick),
        };
        let took_turns = self.takes_turns;
        self.takes_turns = self.tick > if took_turns && self.intervals > 0 { TURNS.1 } else { TURNS.0 };
        self.intervals = self.intervals.saturating_add(1);
        self.time = time;
        self.now += if self.takes_turns { 1.0 } else { f64::from(interval / BEAT) };
        self.takes_turns == took_turns && (self.takes_turns || interval <= GAP)
    }

    /// Seconds in a beat.
    pub fn beat(&self) -> f32 {
        if self.takes_turns { self.tick } else { BEAT }
    }

    /// The usual beats between moments.
    pub fn frame(&self) -> f32 {
        if self.takes_turns { 1.0 } else { self.tick / BEAT }
    }

    /// The usual beats between searches: the whole number of frames that is nearest to a beat.
    pub fn stride(&self) -> f32 {
        self.frame() * libm::floorf(1.0 / self.frame() + 0.4).max(1.0)
    }

    /// The horizon in strides; at least 1.
    pub fn horizon(&self, config: &ActionConfig) -> u16 {
        ((config.horizon as f32 / self.beat() / self.stride() + 0.5) as u16).clamp(1, 400)
    }

    /// How many beats ahead forecasts go.
    pub fn reach(&self, config: &ActionConfig) -> f32 {
        (f32::from(self.horizon(config)) * self.stride()).max(config.steps as f32 * self.frame()).min(FURTHEST)
    }

    /// The moment that is nearest to so many `beats` ahead.
    pub fn when(&self, beats: f32) -> When {
        When { beats, slack: 0.5 * self.frame() }
    }

    /// Beats since `then`.
    pub fn since(&self, then: f64) -> f32 {
        (self.now - then) as f32
    }

    /// Whether the latest moment is the nearest to `beats` after `then`, or is later.
    pub fn has_reached(&self, then: f64, beats: f32) -> bool {
        self.since(then) + self.when(beats).slack >= beats
    }
}
