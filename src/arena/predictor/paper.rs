//! Hartley, Mehdi and Gough's method: the engine over separation and velocity, with views, iterated step by step.

use std::collections::VecDeque;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::instant::{ALMOST, placed, to_rival};
use super::path::Path;
use super::{LibraryCount, Predictor, Settings};
use crate::angles::yaw_of;
use crate::cases::{LibraryConfig, Literal, Maintenance, Policy, View};
use crate::engine::{Engine, EngineConfig};
use crate::tracker::name_hash;
use crate::{ObserveError, Observed, SettingError, Sighting};

/// Predicted steps to the horizon.
const STEPS: usize = 5;
const CAPACITY: usize = 16_384;
const NEIGHBOURS: usize = 16;
/// More states for the views to choose among.
const SPARE_NEIGHBOURS: usize = 16;
/// What a second's travel of separation counts for, beside a difference of the usual speed in velocity.
const SEPARATION: f32 = 0.15;
const VIEWS_PER_CASE: usize = 8;
const NOVELTY: f32 = 0.05;
/// The sides of the cells that name a place, in seconds of travel.
const CELLS: [f64; 2] = [0.3, 1.0];
/// Cases are at least this share of a step apart, so that a high frame rate does not flood the library.
const SPACING: f64 = 0.4;
/// A change of velocity in one step, as a share of the usual speed, that counts as pushing one way.
const PUSH: f64 = 0.03;

/// The separation from the rival in seconds of travel, then the velocity as a share of the usual speed.
type State = [f32; 6];
/// The change of velocity over one step.
type Push = [f32; 3];

fn state(separation: Vec3, velocity: Vec3) -> State {
    [separation.x, separation.y, separation.z, velocity.x, velocity.y, velocity.z]
}

fn velocity_of(state: &State) -> Vec3 {
    Vec3::from_slice(&state[3..])
}

#[derive(Clone, Debug, Default)]
struct Track {
    path: Path,
    /// The game's own literals.
    told: View,
    /// Situations that wait for their action.
    waiting: VecDeque<(f64, State, View)>,
    /// The predicted velocity of each step.
    velocities: Vec<DVec3>,
}

#[derive(Clone, Debug)]
pub(super) struct Paper<P = Maintenance> {
    engine: Engine<6, Push, P>,
    /// Seconds in a step.
    step: f64,
    has_views: bool,
    /// The count of steps that moved, and the sum of their squared speeds.
    speeds: (f64, f64),
    tracks: FxHashMap<u64, Track>,
}

impl Paper {
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        // A case that is replaced loses its views, so this method lets cases grow older than the engine does.
        let usual = Maintenance { alpha: 0.005, ..EngineConfig::<6>::default().maintenance };
        Self::with_policy(settings, settings.maintenance(usual))
    }
}

impl<P: Policy> Paper<P> {
    pub fn with_policy(settings: &Settings, policy: P) -> Result<Self, SettingError> {
        let defaults = EngineConfig::default();
        let has_views = settings.views.unwrap_or(true);
        let capacity = settings.capacity.unwrap_or(CAPACITY);
        let config = EngineConfig {
            weights: state(Vec3::splat(SEPARATION), Vec3::ONE),
            library: LibraryConfig {
                capacity,
                views_per_case: VIEWS_PER_CASE,
                novelty: NOVELTY,
                seed: settings.seed,
                ..defaults.library
            },
            neighbours: settings.k.unwrap_or(NEIGHBOURS),
            spare_neighbours: if has_views { SPARE_NEIGHBOURS } else { 0 },
            ..defaults
        };
        let (engine, step) = (Engine::with_policy(config, policy)?, settings.horizon / STEPS as f64);
        Ok(Self { engine, step, has_views, speeds: (0.0, 0.0), tracks: FxHashMap::default() })
    }

    fn see(&mut self, sighting: &Sighting<'_>, position: DVec3, rival: DVec3) -> Result<(), SettingError> {
        let (now, step) = (sighting.time, self.step);
        let track = self.tracks.entry(sighting.player).or_default();
        match track.path.extend(sighting, position, 2.0 * step) {
            Observed::Continued => track.velocities.clear(),
            Observed::Started => {
                self.engine.leave(sighting.player);
                track.waiting.clear();
                track.velocities.clear();
                return Ok(());
            }
            _ => return Ok(()),
        }
        let velocity = track.path.velocity();
        if velocity != DVec3::ZERO {
            self.speeds = (self.speeds.0 + 1.0, self.speeds.1 + velocity.length_squared());
        }
        let pace = (self.speeds.1 / self.speeds.0).sqrt();
        if !pace.is_normal() {
            return Ok(());
        }
        let in_paces = |vector: DVec3| (vector / pace).clamp_length_max(1e6).as_vec3();

        while let Some((then, state, view)) = track.waiting.pop_front_if(|waiting| now - waiting.0 >= ALMOST * step) {
            let moved = in_paces((track.path.at(then + step) - track.path.at(then)) / step);
            self.engine.observe(sighting.player, now, &state, &view, (moved - velocity_of(&state)).into())?;
        }

        let start = state(in_paces(rival), in_paces(velocity));
        let view = if self.has_views { view(sighting, track, pace) } else { View::new() };
        if track.waiting.back().is_none_or(|last| now - last.0 >= SPACING * step) {
            track.waiting.push_back((now, start, view));
        }
        // The rival is taken to stand still.
        let is_alone = rival == DVec3::ZERO;
        let advance = |before: &State, push: &Push| {
            let velocity = velocity_of(before) + Vec3::from(*push);
            state(if is_alone { Vec3::ZERO } else { Vec3::from_slice(before) - velocity * step as f32 }, velocity)
        };
        let steps = self.engine.predict(&start, &view, STEPS, advance)?;
        track.velocities.extend(steps.map(|step| velocity_of(&step.state).as_dvec3() * pace));
        Ok(())
    }
}

/// The game's own literals, and those that any sighting shows: place, facing, push, weapon, firing and action.
fn view(sighting: &Sighting<'_>, track: &Track, pace: f64) -> View {
    // A power of two, so that cells stay put while the usual speed settles.
    let cell = |seconds: f64| {
        let cell = (track.path.position() / libm::exp2(libm::log2(seconds * pace).round())).floor();
        folded(
            cell.to_array()
                .into_iter()
                .fold(0, |hash: u64, axis| hash.wrapping_mul(1_000_003).wrapping_add(axis as i64 as u64)),
        )
    };
    let change = track.path.step(1).map_or(DVec3::ZERO, |(_, before)| (track.path.velocity() - before) / pace);
    let sign = |value: f64| u16::from(value > PUSH) + 2 * u16::from(value < -PUSH);
    let octant = |facing: DVec3| ((yaw_of(facing.truncate()) / 45.0).round() as i16 & 7) as u16;
    let name = |name: &str| folded(name_hash(name));
    let literals = [
        (Some(cell(CELLS[0])), 1.0),
        (Some(cell(CELLS[1])), 1.0),
        (Some(sign(change.x)), 1.0),
        (Some(sign(change.y)), 1.0),
        (Some(sign(change.z)), 1.0),
        (sighting.facing.map(octant), 1.0),
        (sighting.action.map(name), 1.0),
        (sighting.weapon.map(name), 0.2),
        (sighting.firing.map(u16::from), 0.2),
    ];
    // A vocabulary numbers the game's predicates upwards, so these count down.
    let numbered = literals.into_iter().zip((0..=u16::MAX).rev());
    let known = numbered.filter_map(|((value, weight), predicate)| Some((Literal::new(predicate, value?), weight)));
    known.fold(track.told, |view, (literal, significance)| view.with(literal, significance))
}

/// A literal's value. Two things may share one, rarely, which only makes two views a little more alike.
fn folded(hash: u64) -> u16 {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

impl<P: Policy + Send> Predictor for Paper<P> {
    fn observe(&mut self, instant: &[Sighting<'_>]) -> Result<(), ObserveError> {
        for (sighting, position) in placed(instant)? {
            self.see(sighting, position, to_rival(sighting, position, instant))?;
        }
        Ok(())
    }

    fn end_match(&mut self) {
        self.engine.end_match();
        self.tracks.clear();
    }

    fn position_in(&self, player: u64, seconds: f64) -> Option<DVec3> {
        let track = self.tracks.get(&player)?;
        let (mut position, mut left) = (track.path.position(), seconds.max(0.0));
        for velocity in &track.velocities {
            position += velocity * left.min(self.step);
            left -= left.min(self.step);
        }
        Some(position + track.velocities.last().unwrap_or(&track.path.velocity()) * left)
    }

    fn set_view(&mut self, player: u64, literals: &[&str]) -> Result<(), SettingError> {
        self.tracks.entry(player).or_default().told = self.engine.vocabulary_mut().view(literals)?;
        Ok(())
    }

    fn library(&self) -> Option<LibraryCount> {
        let library = self.engine.library();
        Some(LibraryCount { cases: library.len(), evictions: library.counts().evicted })
    }
}
