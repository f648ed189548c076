//! Prediction by iterated blending.

use super::retrieve::{Retrieval, Shortlist, Votes};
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
        mut advance: F,
    ) -> Result<impl Iterator<Item = Step<D, A>> + use<'a, D, A, P, F>, SettingError> {
        let (mut retrieval, mut cursor) = (Retrieval::new(self, self.query(state, view)?), self.start(state));
        Ok((0..steps).map_while(move |_| retrieval.step(&mut cursor, &mut advance, |votes| A::blend(votes))).fuse())
    }

    pub(super) fn start(&self, state: &[f32; D]) -> Cursor<D> {
        Cursor { state: *state, view_weight: self.config.view_weight, distance: 0.0 }
    }
}

impl<'a, const D: usize, A, P> Retrieval<'a, D, A, P> {
    /// The step from `cursor`, with the action that `choose` makes of the votes.
    pub(super) fn step(
        &mut self,
        cursor: &mut Cursor<D>,
        advance: impl FnMut(&[f32; D], &A) -> [f32; D],
        choose: impl FnOnce(&mut Votes<A>) -> A,
    ) -> Option<Step<D, A>> {
        let mut votes = Votes::new();
        self.poll(cursor, &mut votes);
        if votes.is_empty() { None } else { cursor.take(choose(&mut votes), advance) }
    }

    /// Fills the empty `votes` for the action at `cursor`. There are none without cases.
    pub(super) fn poll(&mut self, cursor: &mut Cursor<D>, votes: &mut Votes<'a, A>) {
        let mut shortlist = Shortlist::new();
        self.shortlist(&cursor.state, cursor.view_weight, &mut shortlist);
        self.vote(&shortlist, cursor.view_weight, votes);
        cursor.distance = shortlist.iter().map(|case| case.distance_squared).fold(f32::INFINITY, f32::min).sqrt();
        cursor.view_weight *= self.engine.config.view_fade;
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
