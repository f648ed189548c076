//! Bayesian online change-point detection over the occasions of one context.
//!
//! A run is the guess that the player has acted alike since some event. It predicts by its counts, smoothed towards
//! the parent context. One more guess is that this context is no different from its parent.

use crate::Label;

/// The runs that are followed. The first begins with the oldest occasion, and is never dropped.
pub(super) const RUNS: usize = 4;
/// The prior chance that a context differs from its parent.
const DIFFERS: f32 = 0.95;
/// Evidence is counted from the oldest run that has this much weight, so that a fluke does not shorten it.
const PLAUSIBLE: f32 = 0.05;
/// Keeps weights clear of subnormal numbers, which are slow.
const LEAST_WEIGHT: f32 = 1e-20;

/// An event, as one context sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    /// The event's place among the player's, oldest first.
    pub event: u16,
    pub action: Label,
    /// The chance that the context gave to the action beforehand.
    pub chance: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Runs {
    /// Where each run begins among the occasions.
    starts: [u16; RUNS],
    weights: [f32; RUNS],
    parent_start: u16,
    parent_weight: f32,
    /// The occasions that the parent's prediction counts for.
    smoothing: f32,
}

impl Runs {
    /// Follows `occasions`, and replaces the parent's chances in them. Also returns the log Bayes factor over those.
    ///
    /// `counts` has a row of zeros for each action, and is left so.
    pub fn follow(occasions: &mut [Occasion], smoothing: f32, hazard: f32, counts: &mut [[u16; RUNS]]) -> (Self, f32) {
        let weights = std::array::from_fn(|run| if run == 0 { DIFFERS } else { 0.0 });
        let mut runs = Self { starts: [0; RUNS], weights, parent_start: 0, parent_weight: 1.0 - DIFFERS, smoothing };
        let (mut factor, mut log_factor) = (1.0, 0.0);
        for at in 0..occasions.len() {
            let Occasion { action, chance: parent, .. } = occasions[at];
            let counted = &mut counts[action.index()];
            for (run, count) in counted.iter_mut().enumerate() {
                runs.weights[run] *= (f32::from(*count) + smoothing * parent) / runs.divisor(run, at);
                *count += 1;
            }
            runs.parent_weight *= parent;
            let chance = runs.weights.iter().sum::<f32>() + runs.parent_weight;
            occasions[at].chance = chance;
            factor *= f64::from(chance / parent);
            if !(1e-200..1e200).contains(&factor) {
                log_factor += libm::log(std::mem::replace(&mut factor, 1.0));
            }
            runs.allow_change(&occasions[..=at], chance, hazard, counts);
        }
        occasions.iter().for_each(|occasion| counts[occasion.action.index()] = [0; RUNS]);
        (runs, (log_factor + libm::log(factor)) as f32)
    }

    /// What the occasion `at`, of `len`, adds to its action's chance on the next.
    pub fn vote(&self, at: usize, len: usize) -> f32 {
        let holding = (0..RUNS).filter(|&run| usize::from(self.starts[run]) <= at);
        holding.map(|run| self.weights[run] / self.divisor(run, len)).sum()
    }

    /// The share of the next prediction that is the parent's.
    pub fn parent_share(&self, len: usize) -> f32 {
        let smoothed = (0..RUNS).map(|run| self.weights[run] * self.smoothing / self.divisor(run, len));
        self.parent_weight + smoothed.sum::<f32>()
    }

    /// The first occasion since the last clear change, given the first since the parent's.
    pub fn start(&self, parent_start: usize) -> usize {
        let parent = (parent_start.max(self.parent_start.into()), self.parent_weight);
        let runs = self.starts.into_iter().map(usize::from).zip(self.weights).chain([parent]);
        runs.filter(|&(_, weight)| weight >= PLAUSIBLE).map(|(start, _)| start).min().unwrap_or(0)
    }

    fn divisor(&self, run: usize, len: usize) -> f32 {
        (len - usize::from(self.starts[run])) as f32 + self.smoothing
    }

    /// Normalises weights that sum to `total`, and begins a run after `past` unless every other is likelier.
    fn allow_change(&mut self, past: &[Occasion], mut total: f32, hazard: f32, counts: &mut [[u16; RUNS]]) {
        let changed = total * hazard / (1.0 - hazard);
        let (fresh, reverted) = (changed * DIFFERS, changed * (1.0 - DIFFERS));
        let weakest = (2..RUNS).fold(1, |low, run| if self.weights[run] < self.weights[low] { run } else { low });
        if self.weights[weakest] < fresh {
            let dropped = &past[self.starts[weakest].into()..];
            dropped.iter().for_each(|occasion| counts[occasion.action.index()][weakest] = 0);
            total += fresh - self.weights[weakest];
            (self.starts[weakest], self.weights[weakest]) = (past.len() as u16, fresh);
        }
        if self.parent_weight < reverted {
            self.parent_start = past.len() as u16;
        }
        let scale = 1.0 / (total + reverted);
        self.weights = self.weights.map(|weight| (weight * scale).max(LEAST_WEIGHT));
        self.parent_weight = ((self.parent_weight + reverted) * scale).max(LEAST_WEIGHT);
    }
}
