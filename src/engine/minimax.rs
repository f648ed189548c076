//! Prediction by bounded minimax: the plausible path that is worst for the observer.

use super::config::MAX_DEPTH;
use super::predict::Cursor;
use super::retrieve::{Retrieval, Votes};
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
    ///
    /// ```
    /// use forecase::cases::View;
    /// use forecase::engine::{Engine, EngineConfig};
    ///
    /// // Players near the middle of a corridor have gone both ways. The observer stands at its far end.
    /// let mut engine = Engine::new(EngineConfig::default())?;
    /// engine.observe(1, 0.0, &[-1.0], &View::new(), [-1.0])?;
    /// engine.observe(2, 0.0, &[2.0], &View::new(), [1.0])?;
    ///
    /// let stride = |&[place]: &[f32; 1], &[stride]: &[f32; 1]| [place + stride];
    /// let worst = engine.minimax(&[0.0], &View::new(), 2, stride, |_, step| step.state[0])?.last();
    /// assert_eq!(worst.unwrap().state, [2.0]);
    /// # Ok::<(), forecase::SettingError>(())
    /// ```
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
        let (retrieval, mut cursor) = (Retrieval::new(self, self.query(state, view)?), self.start(state));
        let mut search = Search { retrieval, steps, advance, cost, path: Path::default(), worst: None };
        search.explore(cursor, 0, 0.0)?;
        let path = search.worst.map_or(Path::default(), |(path, _)| path);
        let choose = move |number: usize, votes: &mut Votes<A>| {
            if number >= self.config.depth {
                return A::blend(votes);
            }
            keep_branches(votes, self.config.branches);
            votes[usize::from(path[number]).min(votes.len() - 1)].0.clone()
        };
        let step = move |number| search.retrieval.step(&mut cursor, &mut search.advance, |votes| choose(number, votes));
        Ok((0..steps).map_while(step).fuse())
    }
}

struct Search<'a, const D: usize, A, P, F, C> {
    retrieval: Retrieval<'a, D, A, P>,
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
        let config = &self.retrieval.engine.config;
        if number >= config.depth.min(self.steps) {
            for number in number..self.steps {
                let Some(step) = self.retrieval.step(&mut cursor, &mut self.advance, |votes| A::blend(votes)) else {
                    break;
                };
                total += self.cost_of(number, &step)?;
            }
            if self.worst.is_none_or(|(_, most)| total > most) {
                self.worst = Some((self.path, total));
            }
            return Ok(());
        }
        let mut votes = Votes::new();
        self.retrieval.poll(&mut cursor, &mut votes);
        keep_branches(&mut votes, config.branches);
        for (branch, &(action, _)) in votes.iter().enumerate() {
            let mut next = cursor;
            if let Some(step) = next.take(action.clone(), &mut self.advance) {
                self.path[number] = branch as u8;
                let cost = self.cost_of(number, &step)?;
                self.explore(next, number + 1, total + cost)?;
            }
        }
        Ok(())
    }

    fn cost_of(&mut self, number: usize, step: &Step<D, A>) -> Result<f32, SettingError> {
        let cost = (self.cost)(number, step);
        SettingError::check("cost", cost, f32::MIN..=f32::MAX, "finite").map(|()| cost)
    }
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
