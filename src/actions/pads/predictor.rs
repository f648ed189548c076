//! The action predictor, fed with controllers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::forecast::PadForecast;
use super::pad::{Pad, PadName, side};
use crate::actions::{ActionConfig, ActionPredictor, Moment};

/// The seconds that a frame counts as. Frames are all that matter, so the game's own rate need not be the same.
const FRAME: f64 = 1.0 / 60.0;

/// Learns what each player does with their controller, and predicts their next inputs.
///
/// ```
/// use forecase::actions::{Pad, PadPredictor};
///
/// let (mut predictor, player) = (PadPredictor::default(), 1);
/// let run = Pad { buttons: 0, axes: [30_000, 0, 0, 0, 0, 0] };
/// let jump = Pad { buttons: 1, ..run };
/// for frame in 0..=608 {
///     predictor.observe(frame, player, if frame % 12 < 10 { run } else { jump });
/// }
/// let forecast = predictor.forecast(player).unwrap();
/// assert_eq!([1, 2, 3, 4].map(|frames| forecast.in_frames(frames)), [run, jump, jump, run]);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PadPredictor {
    actions: ActionPredictor,
    /// For each player and axis, its latest value on each side.
    values: BTreeMap<u64, [[i16; 3]; Pad::AXES]>,
}

impl Default for PadPredictor {
    fn default() -> Self {
        let steps = PadForecast::FRAMES;
        let config = ActionConfig { horizon: steps as f64 * FRAME, steps, ..ActionConfig::default() };
        Self { actions: ActionPredictor::new(config).expect("the settings are valid"), values: BTreeMap::new() }
    }
}

impl PadPredictor {
    /// Learns from a player's input on `frame`. Returns false, and skips it, if they have had that frame or a later one.
    ///
    /// Allocates only for a new player, or a new combination of buttons and sides.
    pub fn observe(&mut self, frame: u32, player: u64, pad: Pad) -> bool {
        let name = PadName::of(&pad);
        let is_new = self.actions.observe(Moment::new(f64::from(frame) * FRAME, player, name.as_str())) == Ok(true);
        if is_new {
            let values = self.values.entry(player).or_insert([[-i16::MAX, 0, i16::MAX]; _]);
            values.iter_mut().zip(pad.axes).for_each(|(values, axis)| values[side(axis)] = axis);
        }
        is_new
    }

    /// The player's next inputs, if they have been observed in this match. Does not allocate.
    ///
    /// An axis that stays on its side keeps its value exactly. One that changes side takes the value it last had there.
    pub fn forecast(&self, player: u64) -> Option<PadForecast> {
        let (actions, values) = (self.actions.forecast(player)?, self.values.get(&player)?);
        let mut forecast = PadForecast::default();
        for (frames, slot) in (1..).zip(&mut forecast.frames) {
            let best = actions.in_steps(frames).best()?;
            *slot = (PadName::read(best.action, values)?, best.probability as f32);
        }
        Some(forecast)
    }

    /// Ends every player's forecasts, after which frames may start again. What they taught stays.
    pub fn end_match(&mut self) {
        self.actions.end_match();
        self.values.clear();
    }

    /// Removes `player`, as [`ActionPredictor::forget`] does.
    pub fn forget(&mut self, player: u64) {
        self.actions.forget(player);
        self.values.remove(&player);
    }
}
