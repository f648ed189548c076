//! The tracker in format version 2. Its cases held only keys, from which their states are worked out again.

#![expect(clippy::type_complexity, reason = "fields that are only skipped need no names for their parts")]

use std::collections::BTreeMap;

use glam::{DVec3, Vec2, Vec3};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::{CaseId, Floats, Library, Ring, Skipped, goals};
use crate::actions::ActionPredictor;
use crate::cases::{Eviction, Maintenance, Stored, StoredCase, Usefulness};
use crate::learn::lanes::Lanes;
use crate::sections::Sections;
use crate::tracker::goals::saved::SavedTags;
use crate::tracker::saved::{
    self, ACTION_AGE, Camera, Case, Identity, Knots, Outcome, Path, SavedCases, SavedLevel, SavedSettings, State,
};
use crate::{TrackerConfig, Up};

/// Version 2 did not measure agility. This is about that of a shooter's players.
const AGILITY: f32 = 0.6;

/// All that follows the horizon.
#[derive(Deserialize)]
pub(crate) struct Tracker {
    up: Up,
    /// Capacity, neighbours, action steps and levels.
    sizes: [usize; 4],
    maintenance: super::Maintenance,
    _knots: Floats<8>,
    clock: f64,
    mean_square_speed: (f64, u32, u8),
    level: Level,
    other_levels: Vec<Level>,
    _search: Option<(u32, Vec<u32>)>,
    motion: Library<16, (Who, [[f32; 4]; 3])>,
    is_from_side: bool,
    _regressions: ((Ridge, f32), Option<(Ridge, f32)>, i32),
    _network: ([Vec<f32>; 5], Ring<(Input, [i16; 12])>, u32, Pcg32),
    _calibration: ([Ridge; 4], Floats<64>, Ridge),
    goals: goals::Goals,
    actions: ActionPredictor,
    _roster: (Vec<(u64, Skipped<Track>)>, Vec<Option<Presence>>, Vec<u64>),
    names: BTreeMap<u64, String>,
    _now: Option<f64>,
    is_frozen: bool,
    _checksum: u64,
}

#[derive(Deserialize)]
struct Level {
    name: Option<String>,
    origin: Option<DVec3>,
    cases: Library<16, (Who, PlaceCase)>,
    _ground: (Vec<u8>, u32, Floats<4>),
    goals: goals::Landmarks,
    _redraw: u32,
}

/// The player, the action, the weapon, and whether the path was reversed.
type Who = (u64, u16, u16, bool);
/// The path, its start, and how many knots it reaches.
type PlaceCase = ([[f32; 8]; 3], Vec3, u8);
type Ridge = [Vec<f32>; 2];
type Input = ([[i16; 32]; 2], [u8; 3]);
type Presence = (u64, f64, DVec3, Floats<6>, Option<u32>, u16);

#[derive(Deserialize)]
struct Track {
    _history: (f64, bool, Ring<([f64; 5], f32)>, [f64; 4], f32, [f64; 2], u8),
    _state: ([f64; 7], bool, Who, bool, [f64; 2], Option<DVec3>),
    _focus: (Option<u64>, Floats<9>, u16),
    _search: (bool, Option<(f64, Floats<24>)>, u32, bool),
    _forecast: (f64, Up, Floats<8>, DVec3, Floats<31>, Floats<1536>),
    _sources: (Skipped<(u64, f32, bool, bool), 48>, u8, Floats<103>),
    _goals: (goals::Intent, Floats<32>),
    _samples: Ring<Box<Sample>>,
    _tails: [Ring<Tail>; 4],
}

type Draft = (Floats<16>, [(CaseId, f32); 4], Floats<12>, Option<CaseId>);
type Start = (f64, f32, [f64; 6], f32, Who);
type Sample = (
    Start,
    [Draft; 2],
    Vec3,
    [bool; 2],
    Floats<49>,
    Option<Floats<49>>,
    Floats<24>,
    Input,
    Floats<128>,
    Option<Floats<6>>,
);
type Tail = ([f64; 4], f32, Option<CaseId>, Floats<16>);

impl Tracker {
    /// The sections of memory. The online learners were those of other features, and start again.
    #[inline(never)]
    pub fn into_sections(self, horizon: f64) -> Result<Sections, String> {
        let ([capacity, neighbours, action_steps, levels], (weights, usefulness, eviction)) =
            (self.sizes, self.maintenance);
        let [alpha, beta, delta, threshold] = weights;
        let usefulness = [Usefulness::UsesPerAge, Usefulness::AgePerUse].get(usefulness as usize).copied();
        let eviction = [Eviction::Metric, Eviction::Oldest, Eviction::Random].get(eviction as usize).copied();
        let (usefulness, eviction) = usefulness.zip(eviction).ok_or("its way of evicting is not known")?;
        let maintenance = Maintenance { alpha, beta, delta, threshold, usefulness, eviction };
        let config = TrackerConfig { horizon, up: self.up, capacity, neighbours, action_steps, levels, maintenance };
        let pace = Some(self.mean_square_speed.0.sqrt()).filter(|&pace| pace > 0.0);
        let camera = if self.is_from_side { Camera::Side } else { Camera::Above };
        let blank =
            State { pace: pace.unwrap_or(1.0) as f32, agility: AGILITY, camera, forward: Vec2::X, ..State::default() };
        let knots = Knots::new(horizon);
        let level = |Level { name, origin, cases, goals, .. }| {
            let cases = stored(cases, |key, who, case| place_case(key, State { who, ..blank }, case, &knots));
            SavedLevel { name, origin, cases, goals: goals.into() }
        };
        let levels: Vec<_> = self.other_levels.into_iter().chain([self.level]).map(level).collect();
        let motion = stored(self.motion, |key, who, path| motion_case(key, State { who, ..blank }, path, &knots));

        let mut sections = Sections::default();
        let settings = SavedSettings { config, names: self.names, clock: self.clock, pace, is_frozen: self.is_frozen };
        sections.put(saved::SETTINGS.0, 1, &settings)?;
        sections.put(saved::MOTION.0, 1, &motion)?;
        sections.put(saved::LEVELS.0, 1, &levels)?;
        sections.put(saved::GOALS.0, 1, &SavedTags::from(self.goals))?;
        sections.put(saved::ACTIONS.0, 1, &self.actions)?;
        Ok(sections)
    }
}

fn stored<T>(library: Library<16, (Who, T)>, convert: impl Fn([f32; 16], Identity, T) -> Case) -> SavedCases {
    let cases = library.cases.into_iter().filter_map(|super::Case { usage, key, pairs, .. }| {
        let ((player, action, weapon, is_reversed), future) = pairs.into_iter().next()?;
        let case = convert(key, Identity { player, action, weapon, is_reversed }, future);
        Some(StoredCase { usage, case })
    });
    Stored { clock: library.clock, cases: cases.collect(), layout: None }
}

fn place_case(key: [f32; 16], blank: State, (path, position, reached): PlaceCase, knots: &Knots) -> Case {
    let [_, _, _, ex, ey, vx, vy, vz, ax, ay, az, facing_x, facing_y, turn, posture, focus] = key;
    let [facing_x, facing_y, turn, focus] = without_action([facing_x, facing_y, turn, focus], blank.who.action, 1.5);
    let forward = Vec2::new(facing_x, facing_y).normalize_or(Vec2::X);
    // The key left out the expected climb, which is usually about a third of the present one.
    let [velocity, expected, change] = [[vx, vy, vz], [ex, ey, 0.3 * vz], [ax, ay, az]].map(Vec3::from);
    let focus = far_focus((forward * focus).extend(0.0));
    let state =
        State { position, velocity, past: [velocity; 2], expected, change, forward, turn: [turn; 2], focus, ..blank };
    let path = with_expected(Path(path.map(Lanes)), &state, Vec3::new(0.4, 0.4, 0.18), knots);
    Case::new(&with_posture(state, posture), &Outcome { path, knots: reached, seen: 1.0 }, knots)
}

fn motion_case(key: [f32; 16], blank: State, [x, y, z]: [[f32; 4]; 3], knots: &Knots) -> Case {
    let [ex, ey, ez, vx, vy, vz, ax, ay, az, push_x, push_y, turn, slow_turn, focus_x, focus_y, posture] = key;
    let [_, _, turn, focus_y] = without_action([push_x, push_y, turn, focus_y], blank.who.action, 1.0);
    let is_side = slow_turn == 4.0;
    let blank = State { camera: if is_side { Camera::Side } else { Camera::Above }, ..blank };
    let [velocity, expected, change, focus] =
        [[vx, vy, vz], [ex, ey, ez], [ax, ay, az], [focus_x, focus_y, 0.0]].map(|own| blank.frame().world(own.into()));
    let turn = if is_side { [0.0; 2] } else { [turn, slow_turn] };
    let state = State { velocity, past: [velocity; 2], expected, change, turn, focus: far_focus(focus), ..blank };
    let path = if is_side { [x, z, y] } else { [x, y, z] }.map(|axis| std::array::from_fn(|knot| axis[knot.min(3)]));
    let path = with_expected(Path(path.map(Lanes)), &state, Vec3::splat(0.8), knots);
    Case::new(&with_posture(state, posture), &Outcome::new(&path, 1.0), knots)
}

/// Each action moved four axes of a key to a corner of its own.
fn without_action(axes: [f32; 4], action: u16, spread: f32) -> [f32; 4] {
    std::array::from_fn(|axis| axes[axis] - f32::from(action >> [1, 5, 9, 12][axis] & 15) / 8.0 * spread)
}

/// The further of the two offsets that gave this part of a key.
fn far_focus(nearby: Vec3) -> Vec3 {
    let square = nearby.length_squared();
    if square > 1e-6 { nearby * (1.0 + (1.0 - square).max(0.0).sqrt()) / (2.0 * square) } else { Vec3::ZERO }
}

/// One axis held the pitch and an age together.
fn with_posture(state: State, posture: f32) -> State {
    let age =
        if state.who.action == 0 { 1.0 } else { ACTION_AGE[1] * (ACTION_AGE[0] / posture.max(0.01) - 1.0).max(0.0) };
    let state = State { age, ..state };
    State { pitch: posture - state.posture(), ..state }
}

/// A `share` of the expected path had been taken off each outcome.
fn with_expected(mut path: Path, state: &State, share: Vec3, knots: &Knots) -> Path {
    for (knot, time) in knots.near_times().0.into_iter().enumerate() {
        let expected = state.velocity.lerp(state.expected, time / knots.time(3)) * time * share;
        path.set(knot, path.at(knot) + expected);
    }
    path
}
