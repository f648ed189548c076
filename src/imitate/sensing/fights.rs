//! Which ticks of a recording are a fight.

use super::perception::Perception;
use crate::imitate::scale::Scale;
use crate::imitate::{Run, State};

/// A shot further than this many degrees from the opponent is a rocket jump, or sent round a corner.
const AIMED: f64 = 30.0;
/// Seconds before a shot in which the player brings the crosshair onto the opponent.
const TAKING_AIM: f32 = 0.5;
/// Seconds after a shot in which the player waits for the gun.
const COOLING_DOWN: f32 = 1.0;

/// For each state: whether the player is taking aim, shooting at the opponent, or waiting to shoot again.
///
/// It looks ahead, so it may label what is learned but is never an input when predicting.
pub(crate) fn fighting(run: &Run, scale: Scale) -> Vec<bool> {
    let is_aimed =
        |state: &State| state.rival.is_some_and(|rival| Perception::new(state, &rival).inaccuracy().length() < AIMED);
    let mut fighting = vec![false; run.states.len()];
    for (shot, _) in run.states.iter().enumerate().filter(|(_, state)| state.fire && is_aimed(state)) {
        fighting[shot.saturating_sub(scale.ticks(TAKING_AIM))..=shot].fill(true);
        // Turning away ends the fight.
        let waiting = run.states[shot..].iter().take(scale.ticks(COOLING_DOWN) + 1).take_while(|state| is_aimed(state));
        fighting[shot..shot + waiting.count()].fill(true);
    }
    fighting.iter().zip(&run.states).map(|(&fighting, state)| fighting && state.rival.is_some()).collect()
}
