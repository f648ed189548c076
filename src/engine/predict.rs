//! Prediction by iterated blending.

use super::retrieve::Votes;
use super::{Action, Engine};
use crate::SettingError;
use crate::cases::View;

/// One predicted step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<const D: usize, A> {
    /// What the player does.
    pub action: A,
    /// The state that this leads to.
    pub state: [f32; D],
    /// How far the nearest case was from the state before. The further, the less the step can be trusted.
    pub distance: f32,
}

/// How far a prediction has got.
#[derive(Clone, Copy)]
pub(super) struct Cursor<const D: usize> {
    state: [f32; D],
    /// The current view's guidance, which fades with each step.
    view_weight: f32,
    distance: f32,
}

impl<const D: usize, A: Action, P> Engine<D, A, P> {
    /// Predicts up to `steps` steps: blends the actions of the nearest cases, `advance`s the state, and repeats.
    ///
    /// There are none while the library is empty. They end early if `advance` gives NaN or infinity.
    pub fn predict<'a, F: FnMut(&[f32; D], &A) -> [f32; D]>(
        &'a self,
        state: &[f32; D],
        view: &View,
        steps: usize,
        advance: F,
    ) -> Result<impl Iterator<Item = Step<D, A>> + use<'a, D, A, P, F>, SettingError> {
        let view = self.query(state, view)?;
        Ok(self.follow(self.start(state), view, advance, |_, votes| A::blend(votes)).take(steps))
    }

    pub(super) fn start(&self, state: &[f32; D]) -> Cursor<D> {
        Cursor { state: *state, view_weight: self.config.view_weight, distance: 0.0 }
    }

    /// The steps from `cursor` on, with the action that `choose` makes of each step's number and votes.
    pub(super) fn follow<F, C>(
        &self,
        mut cursor: Cursor<D>,
        view: View,
        mut advance: F,
        mut choose: C,
    ) -> impl Iterator<Item = Step<D, A>>
    where
        F: FnMut(&[f32; D], &A) -> [f32; D],
        C: FnMut(usize, &mut Votes<A>) -> A,
    {
        let step = move |number| {
            let action = choose(number, &mut self.poll(&mut cursor, &view)?);
            cursor.take(action, &mut advance)
        };
        (0..).map_while(step).fuse()
    }

    /// The votes for the action at `cursor`, unless there is no case.
    pub(super) fn poll(&self, cursor: &mut Cursor<D>, view: &View) -> Option<Votes<'_, A>> {
        let shortlist = self.shortlist(&cursor.state, view, cursor.view_weight);
        cursor.distance = shortlist.iter().map(|case| case.distance_squared).reduce(f32::min)?.sqrt();
        let votes = self.votes(&shortlist, view, cursor.view_weight);
        cursor.view_weight *= self.config.view_fade;
        Some(votes)
    }
}

impl<const D: usize> Cursor<D> {
    /// Moves on by `action`, unless that leads to a state that is not finite.
    pub(super) fn take<A>(
        &mut self,
        action: A,
        mut advance: impl FnMut(&[f32; D], &A) -> [f32; D],
    ) -> Option<Step<D, A>> {
        self.state = advance(&self.state, &action);
        self.state.is_finite().then_some(Step { action, state: self.state, distance: self.distance })
    }
}
