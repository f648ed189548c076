//! Prediction by bounded minimax: the plausible path that is worst for the observer.

use super::config::MAX_DEPTH;
use super::predict::Cursor;
use super::retrieve::Votes;
use super::{Action, Engine, Step};
use crate::SettingError;
use crate::cases::View;

/// Actions closer than this would spend two branches on one idea.
const SAME_ACTION: f32 = 1e-3;

/// The branch taken at each step.
type Path = [u8; MAX_DEPTH];

impl<const D: usize, A: Action, P> Engine<D, A, P> {
    /// Predicts up to `steps` steps cautiously: of the paths that the nearest cases suggest, the one that costs most.
    ///
    /// For the first `depth` steps it tries the `branches` likeliest different actions, and then goes on by blending.
    /// `cost` says how bad a step, numbered from 0, is for the observer, and is summed along each path.
    /// A tie goes to the likelier actions. The steps end early as they do in [`predict`](Self::predict).
    pub fn minimax<'a, F, C>(
        &'a self,
        state: &[f32; D],
        view: &View,
        steps: usize,
        advance: F,
        cost: C,
    ) -> Result<impl Iterator<Item = Step<D, A>> + use<'a, D, A, P, F, C>, SettingError>
    where
        F: FnMut(&[f32; D], &A) -> [f32; D],
        C: FnMut(usize, &Step<D, A>) -> f32,
    {
        let view = self.query(state, view)?;
        let mut search = Search { engine: self, view, steps, advance, cost, path: Path::default(), worst: None };
        search.explore(self.start(state), 0, 0.0)?;
        let path = search.worst.map_or(Path::default(), |(path, _)| path);
        let choose = move |number: usize, votes: &mut Votes<A>| {
            if number >= self.config.depth {
                return A::blend(votes);
            }
            keep_branches(votes, self.config.branches);
            votes[usize::from(path[number]).min(votes.len() - 1)].0.clone()
        };
        Ok(self.follow(self.start(state), view, search.advance, choose).take(steps))
    }
}

struct Search<'a, const D: usize, A, P, F, C> {
    engine: &'a Engine<D, A, P>,
    view: View,
    steps: usize,
    advance: F,
    cost: C,
    path: Path,
    worst: Option<(Path, f32)>,
}

impl<const D: usize, A: Action, P, F, C> Search<'_, D, A, P, F, C>
where
    F: FnMut(&[f32; D], &A) -> [f32; D],
    C: FnMut(usize, &Step<D, A>) -> f32,
{
    /// Tries every way on from step `number`, which has been reached at a cost of `total`.
    fn explore(&mut self, mut cursor: Cursor<D>, number: usize, mut total: f32) -> Result<(), SettingError> {
        if number >= self.engine.config.depth.min(self.steps) {
            let rest = self.engine.follow(cursor, self.view, &mut self.advance, |_, votes| A::blend(votes));
            for (number, step) in (number..self.steps).zip(rest) {
                total += checked((self.cost)(number, &step))?;
            }
            if self.worst.is_none_or(|(_, most)| total > most) {
                self.worst = Some((self.path, total));
            }
        } else if let Some(mut votes) = self.engine.poll(&mut cursor, &self.view) {
            keep_branches(&mut votes, self.engine.config.branches);
            for (branch, &(action, _)) in votes.iter().enumerate() {
                let mut next = cursor;
                if let Some(step) = next.take(action.clone(), &mut self.advance) {
                    self.path[number] = branch as u8;
                    let cost = checked((self.cost)(number, &step))?;
                    self.explore(next, number + 1, total + cost)?;
                }
            }
        }
        Ok(())
    }
}

fn checked(cost: f32) -> Result<f32, SettingError> {
    SettingError::check("cost", cost, f32::MIN..=f32::MAX, "finite").map(|()| cost)
}

/// Leaves the heaviest `branches` different actions, heaviest first.
fn keep_branches<A: Action>(votes: &mut Votes<A>, branches: usize) {
    let mut kept = 0;
    while kept < branches.min(votes.len()) {
        let heaviest = (kept..votes.len()).fold(kept, |best, at| if votes[at].1 > votes[best].1 { at } else { best });
        votes.swap(kept, heaviest);
        let (chosen, mut at) = (votes[kept].0, 0);
        kept += 1;
        votes.retain(|vote| {
            at += 1;
            at <= kept || vote.0.distance(chosen) > SAME_ACTION
        });
    }
    votes.truncate(kept);
}
