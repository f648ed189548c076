//! One player's path, cleaned of held and wild positions, with its gaps and jumps marked.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::history::{History, Sample};
use super::holds::Holds;
use super::rate::Rate;
use super::situation::LAGS;
use crate::tracker::Sighting;
use crate::tracker::path::{HORIZON, Knots, LONGEST_STEP};
use crate::tracker::world::World;

/// The latest sightings that are kept unthinned, for forecasts of the next few frames.
const FRAMES: usize = 5;
/// A gap no longer than this many seconds, or than the horizon, is read across as if the player had gone straight.
const LONGEST_BRIDGE: f64 = 0.6;
/// A step is a jump when it is this many times faster than both the pace and the step before.
const JUMP_PACES: f64 = 7.0;
const JUMP_SURGE: f64 = 4.0;
/// A position may be wild if it is off course by this many paces, and by this many times the usual.
const SUSPECT_PACES: f64 = 2.0;
const SUSPECT_MULTIPLE: f64 = 4.0;
/// A frame jerks when velocity changes by this share. If many do, velocity is measured over a whole step.
const JERK: f64 = 0.2;
const MOST_JERKS: f32 = 0.3;
const FADING: f32 = 0.02;
/// Velocity is measured over at least this many seconds.
const SHORTEST_WINDOW: f64 = 0.004;
/// Slower than this share of the pace, a player with no facing keeps their heading.
const HEADING_SPEED: f64 = 0.05;
/// A position in a gap is taken from the straight line across it, if the gap ends within this share of the time ahead.
const NEAR_SIGHTING: f64 = 0.3;

/// How a sighting joins the path before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Link {
    Continuous,
    /// It repeats a position that is not yet updated, and adds nothing.
    Held,
    /// After a short gap.
    Bridged,
    Gap,
    /// The player joined, spawned or teleported.
    #[default]
    Jump,
}

/// A stretch of time in which the path is not known.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Break {
    from: f64,
    until: f64,
    is_jump: bool,
}

/// All that one sighting changes but the history, so that it can be taken back.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct State {
    link: Link,
    newest: Sample,
    /// Where the game has the player.
    position: DVec3,
    /// Their own velocity, if the game gave it, and that of what carries them.
    velocity: Option<DVec3>,
    platform: DVec3,
    /// Their velocity over each of the latest frames, newest first.
    frames: [DVec3; FRAMES],
    /// Sightings since the path was last broken.
    count: u32,
    /// The speed over the latest step, even if that was a teleport.
    speed: f64,
    rate: Rate,
    /// Newest first.
    breaks: [Option<Break>; 3],
    jumped: f64,
    /// How far off course the newest position was, if it may be wild; and how far positions usually are, a second.
    suspect: Option<f64>,
    usual_surprise: f64,
    jerkiness: f32,
    /// The axes along which the player has ever moved, as bits.
    axes: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Track {
    pub history: History,
    state: State,
    /// As it was before the newest sample, while that can be taken back.
    before: Option<State>,
    holds: Holds,
    /// The time of the latest sighting with a position, held or not.
    seen: f64,
    has_died: bool,
    pub has_facing: bool,
    shortest_step: f64,
    longest_bridge: f64,
}

impl Track {
    pub fn new(knots: &Knots) -> Self {
        let (horizon, step) = (f64::from(knots.time(HORIZON)), knots.shortest_step());
        Self {
            history: History::new(horizon.max(LAGS[LAGS.len() - 1] * step) + 8.0 * step),
            state: State::default(),
            before: None,
            holds: Holds::default(),
            seen: 0.0,
            has_died: false,
            has_facing: false,
            shortest_step: step,
            longest_bridge: horizon.max(LONGEST_BRIDGE),
        }
    }

    /// Forgets the path so far.
    pub fn clear(&mut self) {
        self.history.clear();
        (self.state, self.before) = (State { rate: self.state.rate, ..State::default() }, None);
    }

    /// Whether the newest sample is shown to be wild by the player being back on their old course.
    pub fn is_spike(&self, sighting: &Sighting, position: DVec3, world: &World) -> bool {
        let Some((surprise, before)) = self.state.suspect.zip(self.before.as_ref()) else { return false };
        let seconds = sighting.time - before.newest.time;
        let expected = (before.frames[0] + before.platform) * seconds;
        !sighting.has_jumped() && world.shortest(position - before.position).distance(expected) < 0.5 * surprise
    }

    /// Whether the newest sample must have had its time from the future, since `time` carries on from the one before.
    pub fn is_from_future(&self, time: f64) -> bool {
        self.before.as_ref().is_some_and(|before| {
            let is_gap = |time: f64| before.rate.is_gap(time - before.newest.time);
            time > before.newest.time && !is_gap(time) && is_gap(self.state.newest.time)
        })
    }

    /// Takes back the newest sample.
    pub fn retract(&mut self) {
        if let Some(before) = self.before.take() {
            (self.state, self.seen) = (before, before.newest.time);
            self.history.pop();
        }
    }

    /// Adds a sighting that is later than the last, at `position` in the tracker's coordinates.
    pub fn record(&mut self, sighting: &Sighting, position: DVec3, world: &World, pace: Option<f64>) -> Link {
        let (last, time) = (self.state, sighting.time);
        let silence = time - std::mem::replace(&mut self.seen, time);
        let is_tagged = std::mem::replace(&mut self.has_died, sighting.has_tag("death")) || sighting.has_jumped();
        let is_repeat = last.count > 0 && !is_tagged && position == last.position && !last.rate.is_gap(silence);
        let is_said_to_move = sighting.velocity.is_some_and(|velocity| velocity != DVec3::ZERO);
        if self.holds.is_held(time, is_repeat, last.newest.time)
            || (is_repeat && is_said_to_move && last.frames[0] != DVec3::ZERO && time - last.newest.time < 0.25)
        {
            return Link::Held;
        }

        self.holds.measure(position - last.position);
        let state = &mut self.state;
        state.platform = sighting.platform.map_or(DVec3::ZERO, |velocity| world.up.to_z_up(velocity));
        state.velocity = sighting.velocity.map(|velocity| world.up.to_z_up(velocity) - state.platform);
        (state.position, state.newest.time, self.before) = (position, time, (last.count > 0).then_some(last));
        if last.count == 0 {
            (state.newest.position, state.link, state.jumped, state.count) = (position, Link::Jump, time, 1);
        } else {
            let carried = state.platform * (time - last.newest.time);
            state.newest.carried += carried;
            self.advance(&last, world.shortest(position - last.position) - carried, silence, is_tagged, pace);
        }
        self.face(sighting.facing.and_then(|facing| world.up.to_z_up(facing).try_normalize()), pace);
        self.history.push(self.state.newest);
        self.state.link
    }

    /// Moves the player by `step` from where they were `last`, and decides how the two are linked.
    fn advance(&mut self, last: &State, step: DVec3, silence: f64, is_tagged: bool, pace: Option<f64>) {
        let (state, time) = (&mut self.state, self.seen);
        let seconds = time - last.newest.time;
        state.newest.position += step;
        // Measured over a whole step, because a game may draw many frames between two updates of position.
        state.speed = step.length() / seconds.max(LONGEST_STEP);
        let is_tile = self.holds.is_on_grid();
        let is_jump =
            !is_tile && pace.is_some_and(|pace| state.speed > (JUMP_PACES * pace).max(JUMP_SURGE * last.speed));
        state.link = match last.rate.is_gap(silence) {
            _ if is_tagged || is_jump => Link::Jump,
            true if seconds > self.longest_bridge => Link::Gap,
            true => Link::Bridged,
            false => Link::Continuous,
        };
        state.rate.learn(seconds);

        let surprise = step.distance(last.frames[0] * seconds);
        let limit = (SUSPECT_PACES * pace.unwrap_or(0.0)).max(SUSPECT_MULTIPLE * last.usual_surprise);
        state.suspect = (!is_tagged && !is_tile && surprise > limit * seconds.max(LONGEST_STEP)).then_some(surprise);
        if matches!(state.link, Link::Gap | Link::Jump) {
            state.break_path(last.newest.time, time, state.link == Link::Jump);
            state.count = 1;
            return;
        }
        // Only the second step can show that the first was from a wild position, or across a gap.
        if let Some(first) = (last.count == 2).then(|| last.newest.time - last.rate.latest()) {
            let is_jump = last.speed > JUMP_PACES * state.speed.max(pace.unwrap_or(0.0));
            if is_jump || (state.rate.is_gap(last.rate.latest()) && last.rate.latest() > self.longest_bridge) {
                state.break_path(first, last.newest.time, is_jump);
                (state.count, state.suspect) = (1, None);
            }
        }
        let velocity = step / seconds;
        if state.count == 1 {
            state.frames = [velocity; FRAMES];
        } else if velocity != DVec3::ZERO || last.frames[0] != DVec3::ZERO {
            let is_jerk = surprise > JERK * step.length();
            state.jerkiness += (f32::from(is_jerk) - state.jerkiness) * FADING;
            let usual = (surprise / seconds.max(LONGEST_STEP)).min(limit.max(last.speed));
            state.usual_surprise += (usual - state.usual_surprise) * f64::from(FADING);
        }
        state.frames.copy_within(..FRAMES - 1, 1);
        state.frames[0] = velocity;
        state.axes |= step.cmpne(DVec3::ZERO).bitmask();
        state.count = state.count.saturating_add(1);
    }

    /// Turns the newest sample to `facing`, or else to the way that the player is moving.
    fn face(&mut self, facing: Option<DVec3>, pace: Option<f64>) {
        self.has_facing = facing.is_some();
        let heading = facing.or_else(|| {
            let velocity = self.state.velocity.or_else(|| {
                let Sample { time, position, .. } = self.state.newest;
                let before = self.history.at((time - self.shortest_step).max(self.unbroken_since()));
                (self.state.count > 1).then(|| (position - before.position) / (time - before.time))
            });
            velocity.filter(|velocity| velocity.truncate().length() > HEADING_SPEED * pace.unwrap_or(0.0))
        });
        let newest = &mut self.state.newest;
        if let Some(heading) = heading.filter(|heading| heading.x != 0.0 || heading.y != 0.0) {
            newest.yaw += (libm::atan2(heading.y, heading.x) - newest.yaw + PI).rem_euclid(TAU) - PI;
        }
        newest.pitch = facing.map_or(0.0, |facing| facing.z as f32);
    }

    pub fn newest(&self) -> &Sample {
        &self.state.newest
    }

    /// Where the game has the player, in the tracker's coordinates.
    pub fn position(&self) -> DVec3 {
        self.state.position
    }

    pub fn link(&self) -> Link {
        self.state.link
    }

    /// Whether the newest position is so far off course that it may yet be taken back.
    pub fn is_suspect(&self) -> bool {
        self.state.suspect.is_some()
    }

    /// The usual time between samples, and the time between the latest two.
    pub fn intervals(&self) -> [f64; 2] {
        [self.state.rate.interval(), self.state.rate.latest()]
    }

    /// Whether a silence of `seconds` is far longer than is usual.
    pub fn is_gap(&self, seconds: f64) -> bool {
        self.state.rate.is_gap(seconds)
    }

    /// The time between searches, which is also the unit of a feature's lag.
    pub fn step(&self) -> f64 {
        self.state.rate.interval().max(self.shortest_step)
    }

    /// The time over which to measure velocity: one frame, unless frames are jerky.
    pub fn window(&self) -> f64 {
        let shortest = if self.state.jerkiness < MOST_JERKS { SHORTEST_WINDOW } else { self.shortest_step };
        self.state.rate.latest().max(shortest)
    }

    /// How much velocity usually changes from one frame to the next.
    pub fn usual_change(&self) -> f64 {
        self.state.usual_surprise * (LONGEST_STEP / self.state.rate.interval().max(SHORTEST_WINDOW)).max(1.0)
    }

    pub fn is_on_grid(&self) -> bool {
        self.holds.is_on_grid()
    }

    pub fn jerkiness(&self) -> f32 {
        self.state.jerkiness
    }

    pub fn given_velocity(&self) -> Option<DVec3> {
        self.state.velocity
    }

    pub fn platform(&self) -> DVec3 {
        self.state.platform
    }

    /// The player's own velocity over each of the latest frames, newest first. All are zero just after a break.
    pub fn frames(&self) -> &[DVec3; FRAMES] {
        &self.state.frames
    }

    /// An axis along which the player has never moved.
    pub fn flat_axis(&self) -> Option<u8> {
        (0..3).rfind(|axis| self.state.axes >> axis & 1 == 0)
    }

    /// The time since which the history has no jump, and no gap too long to read across.
    pub fn unbroken_since(&self) -> f64 {
        self.state.breaks[0].map_or(self.state.jumped, |last| last.until).max(self.history.oldest_time())
    }

    pub fn jumped(&self) -> f64 {
        self.state.jumped
    }

    /// How long the player has been seen without a break, as far as the history goes.
    pub fn duration(&self) -> f64 {
        self.state.newest.time - self.unbroken_since()
    }

    /// The time until which the path from `start` is known without a break.
    pub fn known_until(&self, start: f64) -> f64 {
        let later = self.state.breaks.iter().flatten().take_while(|gap| gap.from >= start);
        let (count, until) = later.fold((0, self.state.newest.time), |(count, _), gap| (count + 1, gap.from));
        // Yet earlier breaks have been forgotten.
        if count == self.state.breaks.len() || start < self.history.oldest_time() { start } else { until }
    }

    /// Where a player who was seen at `start` had got to by `time`, unless they jumped or were far from any sighting.
    pub fn reached(&self, start: f64, time: f64) -> Option<DVec3> {
        let is_hidden = |gap: &Break| gap.from < time && gap.until - time > NEAR_SIGHTING * (time - start);
        let hides = |gap: &Break| gap.from >= start && ((gap.is_jump && gap.from < time) || is_hidden(gap));
        let is_known = time >= self.history.oldest_time() && !self.state.breaks.iter().flatten().any(hides);
        is_known.then(|| self.history.at(time).position)
    }
}

impl State {
    fn break_path(&mut self, from: f64, until: f64, is_jump: bool) {
        self.breaks.copy_within(..2, 1);
        self.breaks[0] = Some(Break { from, until, is_jump });
        self.frames = [DVec3::ZERO; FRAMES];
        if is_jump {
            self.jumped = until;
        }
    }
}
