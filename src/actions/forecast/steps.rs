//! A forecast's likeliest actions, as plain data.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ActionForecast;
use super::distribution::Likely;

/// The most frames or turns that are kept.
const STEPS: usize = 8;

/// A player's likeliest action on each of the next frames or turns. It borrows nothing, so a rollback ring can keep it.
///
/// Making or cloning one allocates only if its different names exceed 128 bytes together.
///
/// ```
/// use forecase::actions::{ActionPredictor, Moment};
///
/// let mut predictor = ActionPredictor::default();
/// for (turn, action) in ["rock", "paper", "scissors"].into_iter().cycle().take(31).enumerate() {
///     predictor.observe(Moment::new(turn as f64, 7, action))?;
/// }
/// let kept = predictor.forecast(7).unwrap().steps();
/// drop(predictor);
/// assert_eq!([1, 2, 3].map(|steps| kept.in_steps(steps).unwrap().action), ["paper", "scissors", "rock"]);
/// # Ok::<(), forecase::actions::ActionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionSteps {
    names: SmallVec<[u8; 128]>,
    /// Where each step's name starts and ends, and its chance.
    steps: SmallVec<[([u16; 2], f32); STEPS]>,
}

impl ActionSteps {
    /// The likeliest action so many frames or turns on: at least one, and at most as far as it reaches.
    pub fn in_steps(&self, steps: usize) -> Option<Likely<'_>> {
        let &([start, end], probability) = self.steps.get(steps.saturating_sub(1)).or(self.steps.last())?;
        let action = str::from_utf8(self.names.get(start.into()..end.into())?).ok()?;
        Some(Likely { action, probability: probability.into(), starts_in: None })
    }
}

impl ActionForecast<'_> {
    /// A copy of the likeliest action at each step, as far as the settings reach and at most eight. Each is a question.
    pub fn steps(&self) -> ActionSteps {
        let reach = (self.clock.reach(self.config) / self.clock.frame() + 0.5) as usize;
        let mut kept = ActionSteps::default();
        for best in (1..=reach.clamp(1, STEPS)).map_while(|steps| self.in_steps(steps).best()) {
            let (name, names) = (best.action.as_bytes(), &mut kept.names);
            let mut places = kept.steps.iter().map(|&(place, _)| place);
            let place = places.find(|&[start, end]| names[start.into()..end.into()] == *name).unwrap_or_else(|| {
                names.extend_from_slice(name);
                [names.len() - name.len(), names.len()].map(|at| at as u16)
            });
            kept.steps.push((place, best.probability as f32));
        }
        kept
    }
}
