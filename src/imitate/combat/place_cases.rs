//! What people did with the view and the trigger the last times that they passed this way.
//!
//! Players turn at the same corners and shoot down the same corridors. A network cannot learn a whole
//! level from one match, but it can learn how far to trust a case library that has.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::SettingError;
use crate::angles::direction_of;
use crate::imitate::scale::Scale;
use crate::imitate::sensing::{Input, ViewAngles, ViewAnglesExt, compress};
use crate::imitate::{Recording, State};
use crate::index::Neighbour;
use crate::learn::nets::{Examples, MAX_EXAMPLES};

const AXES: usize = 8;
/// For the position and the velocity in seconds of running, the facing as a unit vector, and the pitch in degrees.
const WEIGHTS: [f32; AXES] = [1.4, 1.4, 1.4, 0.5, 0.5, 1.0, 1.0, 0.01];
const NEIGHBOURS: usize = 10;
/// Extra neighbours sought while learning, to replace those of the same pass.
const SPARE: usize = 8;
/// Seconds between cases, and how far ahead each looks.
const SPACING: f32 = 0.1;
const LOOK_AHEAD: f32 = 0.25;
/// While learning, cases within this many seconds of the present would leak the answer, and are skipped.
const SAME_PASS: f64 = 3.0;
/// Added to squared distances, so that one close case does not silence the rest.
const SOFTENING: f32 = 0.1;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct PlaceCase {
    /// The view change over the next tick, compressed.
    next: [f32; 2],
    /// The view `LOOK_AHEAD` later.
    later: [f32; 2],
    /// Whether a shot left by then.
    fired: bool,
}

/// The weighted mean of the cases near one state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlaceMean {
    next: ViewAngles,
    later: ViewAngles,
    fired: f64,
    /// From 0 where no case is near to 1 where all are.
    density: f64,
}

impl PlaceMean {
    pub const INPUTS: usize = 8;

    pub fn mirrored(self) -> Self {
        Self { next: self.next.with_x(-self.next.x), later: self.later.with_x(-self.later.x), ..self }
    }

    pub fn describe(&self, input: &mut Input) {
        input.add([self.next.x, self.next.y, self.later.x, self.later.y, self.fired].map(|value| value * self.density));
        input.add([self.later.x, self.later.y, self.density]);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PlaceCases {
    scale: Scale,
    examples: Examples<AXES, PlaceCase>,
}

impl PlaceCases {
    /// Learns from everyone in the recording, the player first.
    pub fn learn(recording: &Recording) -> Result<Self, SettingError> {
        let scale = Scale::of(recording);
        let ahead = scale.ticks(LOOK_AHEAD);
        // Long play is thinned, so that its end counts as much as its start. The others get the room that is left.
        let spacing = scale.ticks(SPACING).max(recording.frame_count().div_ceil(MAX_EXAMPLES));
        let moments = recording.everyone().flat_map(|run| run.states.windows(ahead + 1));
        let moments: Vec<&[State]> = moments.step_by(spacing).take(MAX_EXAMPLES).collect();
        let example = |window: &[State]| {
            let answer = PlaceCase {
                next: ViewAngles::between(&window[0], &window[1]).map(compress).as_vec2().to_array(),
                later: ViewAngles::of(&window[ahead]).as_vec2().to_array(),
                fired: window[1..].iter().any(|state| state.fire),
            };
            (window[0].time, key(&window[0], scale), answer)
        };
        Ok(Self { scale, examples: Examples::new(moments.into_iter().map(example), &WEIGHTS)? })
    }

    /// `is_learned` says that `state` is itself part of the recording that the cases came from.
    pub fn mean_near(&self, state: &State, is_learned: bool) -> PlaceMean {
        let mut found = [Neighbour::default(); NEIGHBOURS + SPARE];
        let found = &mut found[..NEIGHBOURS + SPARE * usize::from(is_learned)];
        let (mut sum, mut total) = (PlaceMean::default(), 0.0);
        let is_other = |case: &&Neighbour| !is_learned || (self.examples.time(case) - state.time).abs() > SAME_PASS;
        let found = self.examples.nearest(&key(state, self.scale), &WEIGHTS, found);
        for case in found.iter().filter(is_other).take(NEIGHBOURS) {
            let Some(answer) = self.examples.answer(case) else { continue };
            let weight = f64::from(1.0 / (case.distance_squared + SOFTENING));
            sum.next += weight * ViewAngles::from(answer.next.map(f64::from));
            sum.later += weight * ViewAngles::of(state).turn_to(answer.later.map(f64::from).into()).map(compress);
            sum.fired += weight * f64::from(answer.fired);
            total += weight;
        }
        if total == 0.0 {
            return sum;
        }
        let density = total * f64::from(SOFTENING) / NEIGHBOURS as f64;
        PlaceMean { next: sum.next / total, later: sum.later / total, fired: sum.fired / total, density }
    }
}

fn key(state: &State, scale: Scale) -> [f32; AXES] {
    // No step led to a new life's first state; a recording borrows its velocity from the future.
    let velocity = if state.jumped() { Vec3::ZERO } else { scale.vector(state.velocity) };
    let position = scale.point(state.position);
    let facing = direction_of(state.yaw).as_vec2();
    [position.x, position.y, position.z, velocity.x, velocity.y, facing.x, facing.y, state.pitch as f32]
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::trace::{Record, TraceBuilder};

    #[test]
    fn the_end_of_a_long_recording_has_as_many_cases_as_its_start() {
        let mut builder = TraceBuilder::default();
        for tick in (0..2 * MAX_EXAMPLES as u32).map(f64::from) {
            let position = Some(DVec3::X * tick);
            builder.push(Record { time: tick / 10.0, entity: "ada", position, ..Record::default() }).unwrap();
        }
        let recording = Recording::new([&builder.finish()], "ada").unwrap();
        let (place_cases, states) = (PlaceCases::learn(&recording).unwrap(), &recording.runs()[0].states);
        let [early, late] = [100, states.len() - 100].map(|index| place_cases.mean_near(&states[index], false).density);
        assert!(early > 0.1 && late > 0.9 * early, "{early} and {late}");
    }
}
