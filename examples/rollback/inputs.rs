//! A learned input predictor for GGRS.
//!
//! GGRS gives its predictor nothing but the previous input. So each peer learns its own player, whose input is final at
//! once, and sends the forecast along with it.

use std::error::Error;
use std::marker::PhantomData;

use forecase::actions::{Pad, PadPredictor};
use ggrs::{Config, GgrsRequest, InputPredictor};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// All that the game reads.
    pub pad: Pad,
    next: Pad,
}

impl Input {
    /// Learns from the local player's `pad`, and adds what they will do next.
    pub fn local(predictor: &mut PadPredictor, frame: u32, player: u64, pad: Pad) -> Self {
        predictor.observe(frame, player, pad);
        Self { pad, next: predictor.forecast(player).map_or(pad, |forecast| forecast.in_frames(1)) }
    }
}

pub struct PredictLearned;

impl InputPredictor<Input> for PredictLearned {
    fn predict(previous: Input) -> Input {
        Input { pad: previous.next, ..previous }
    }
}

struct Netcode<P>(PhantomData<P>);

impl<P: InputPredictor<Input> + 'static> Config for Netcode<P> {
    type Input = Input;
    type InputPredictor = P;
    /// The frame, and a hash of every input before it.
    type State = (usize, u64);
    type Address = usize;
}

/// The player's habit: run, tap jump, and fall back.
fn pad_at(frame: usize) -> Pad {
    let (buttons, x) = match frame % 24 {
        0..10 => (0, 30_000),
        10 => (1, 30_000),
        11..16 => (0, 0),
        _ => (0, -21_000),
    };
    Pad { buttons, axes: [x, 0, 0, 0, 0, 0] }
}

/// Of so many `frames`, how many the second peer shows with the wrong input for the first's player, under predictor `P`.
pub fn frames_shown_wrong<P: InputPredictor<Input> + 'static>(frames: i32) -> Result<u32, Box<dyn Error>> {
    let (mut predictors, mut states, mut wrong) = (<[PadPredictor; 2]>::default(), [(0, 0_u64); 2], 0);
    let input = |me: usize, frame| Input::local(&mut predictors[me], frame as u32, me as u64, pad_at(frame));
    super::peers::play::<Netcode<P>>(frames, input, |me, requests| {
        let (state, mut is_wrong) = (&mut states[me], false);
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(*state), Some(state.1.into())),
                GgrsRequest::LoadGameState { cell, .. } => *state = cell.load().ok_or("no saved state")?,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let pad = inputs[0].0.pad;
                    is_wrong = pad != pad_at(state.0);
                    *state = (state.0 + 1, state.1.rotate_left(7) ^ u64::from(pad.buttons) ^ pad.axes[0] as u64);
                }
            }
        }
        wrong += u32::from(me == 1 && is_wrong);
        Ok(())
    })?;
    Ok(wrong)
}
