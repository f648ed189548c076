//! Each cell's chance: its prior, times how likely a player who is there is to have gone unseen.
//!
//! As the prior changes, just enough flows along the tree of quickest ways to make it so, and carries the second factor
//! with it. So a guard who watches a corridor also keeps empty what lies beyond.

use glam::Vec2;

use super::cells::Cells;
use super::network::TIMES;

/// What is left of a cell that is seen to be empty. It is not 0, so that a search never runs out of places.
const OVERLOOKED: f32 = 1e-3;
/// A step's sights are taken to have held for at most this many seconds before it.
const LONGEST_LOOK: f32 = 0.25;
/// Players also wander, with this diffusion coefficient for each pair of cells. Each pair is mixed once in that many seconds.
const WANDERING: f32 = 0.1;
const MIXING_INTERVAL: f32 = 0.2;
/// A step mixes each pair at most this often.
const MOST_MIXINGS: usize = 2;
/// The limits of `unseen`, which keep all sums clear of subnormal and infinite numbers.
const LEAST: f32 = 1e-12;
const MOST: f32 = 1e12;
const TRACE: f32 = 1e-20;

#[derive(Clone, Copy, Debug)]
struct State {
    prior: f32,
    unseen: f32,
    /// Within a step: the prior and the chance that have come into the cell, and the net flow from its parent.
    held: Vec2,
    flow: f32,
    /// What is left of all that is in the cell or passes through it: at this step, and when nobody watches.
    passing: f32,
    open: f32,
    parent: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Belief {
    /// Each cell's chance at the sighting and at each of [`TIMES`], were nobody looking.
    pub priors: [Vec<f32>; TIMES.len() + 1],
    states: Vec<State>,
    seconds: f32,
    /// What makes the chances sum to one.
    scale: f32,
}

impl Belief {
    pub fn start(&mut self, cells: &Cells) {
        self.states.clear();
        self.states.extend(cells.all.iter().zip(&self.priors[0]).map(|(cell, &prior)| State {
            prior,
            unseen: 1.0,
            held: Vec2::ZERO,
            flow: 0.0,
            passing: 1.0,
            open: 1.0,
            parent: cell.parent.into(),
        }));
        (self.seconds, self.scale) = (0.0, 1.0);
    }

    pub fn chances(&self) -> impl ExactSizeIterator<Item = f32> {
        self.states.iter().map(|state| state.prior * state.unseen * self.scale)
    }

    pub fn set_closed(&mut self, closed: impl Iterator<Item = bool>) {
        for (state, is_closed) in self.states.iter_mut().zip(closed) {
            state.open = f32::from(!is_closed);
            state.passing = if state.passing == OVERLOOKED { OVERLOOKED * state.open } else { state.open };
        }
    }

    /// Says that `cell` is seen to be empty at the next step.
    #[inline]
    pub fn watch(&mut self, cell: usize) {
        self.states[cell].passing = OVERLOOKED * self.states[cell].open;
    }

    /// Goes on to `seconds` after the sighting.
    pub fn step(&mut self, seconds: f32, cells: &Cells) {
        let seconds = seconds.clamp(self.seconds, 1e6);
        self.mix(seconds, &cells.pairs);
        if seconds - self.seconds > 2.0 * LONGEST_LOOK {
            self.flow::<false>(seconds - LONGEST_LOOK);
        }
        self.flow::<true>(seconds);
    }

    /// An implicit upwind step, so that it is stable however long it is.
    fn flow<const IS_WATCHED: bool>(&mut self, seconds: f32) {
        let next = TIMES.partition_point(|&time| time < seconds).min(TIMES.len() - 1);
        let start = next.checked_sub(1).map_or(0.0, |before| TIMES[before]);
        let share = ((seconds - start) / (TIMES[next] - start)).min(1.0);
        let (states, scale) = (&mut self.states[..], self.scale);
        let left = |state: &State| if IS_WATCHED { state.passing } else { state.open };
        let (before, after) = (&self.priors[next][..states.len()], &self.priors[next + 1][..states.len()]);
        for index in (0..states.len()).rev() {
            let (state, prior) = (&mut states[index], before[index] + (after[index] - before[index]) * share);
            state.held += Vec2::new(state.prior, state.prior * state.unseen * scale);
            state.flow += prior - std::mem::replace(&mut state.prior, prior);
            let (flow, parent) = (state.flow, state.parent as usize);
            let back = if flow < 0.0 { -flow } else { 0.0 };
            let returning = Vec2::new(back, back * left(state) * state.held.y / (state.held.x + TRACE));
            states[parent].flow += flow;
            states[parent].held += returning;
        }
        // The first cell is its own parent, and takes nothing from it.
        states[0].flow = 0.0;
        let mut total = 0.0;
        for index in 0..states.len() {
            let arriving = states[states[index].parent as usize].unseen;
            let state = &mut states[index];
            let onward = if state.flow > TRACE { state.flow } else { TRACE };
            let unseen = left(state) * (state.held.y + onward * arriving) / (state.held.x + onward);
            let unseen = if unseen < MOST { unseen } else { MOST };
            state.unseen = if unseen > LEAST { unseen } else { 0.0 };
            total += state.prior * state.unseen;
            (state.held, state.flow) = (Vec2::ZERO, 0.0);
            state.passing = if IS_WATCHED { state.open } else { state.passing };
        }
        if total < TRACE {
            // Doors have closed on all that was left.
            states.iter_mut().for_each(|state| state.unseen = state.open);
            total = states.iter().map(|state| state.prior * state.unseen).sum();
        }
        (self.seconds, self.scale) = (seconds, total.max(TRACE).recip());
    }

    /// Swaps a little between the pairs of cells whose turn comes by `seconds`. It leaves the priors as they are.
    fn mix(&mut self, seconds: f32, pairs: &[([u16; 2], f32)]) {
        let turn = |seconds: f32| (f64::from(seconds / MIXING_INTERVAL) * pairs.len() as f64) as u64;
        let count = (turn(seconds) - turn(self.seconds)).min((MOST_MIXINGS * pairs.len()) as u64);
        let due = pairs[(turn(self.seconds) % pairs.len() as u64) as usize..].iter().chain(pairs.iter().cycle());
        for &(pair, apart) in due.take(count as usize) {
            let pair = pair.map(usize::from);
            let [a, b] = pair.map(|cell| self.states[cell]);
            let share = WANDERING * MIXING_INTERVAL / (apart * apart + 2.0 * WANDERING * MIXING_INTERVAL);
            let moved = share * a.open * b.open * (b.unseen - a.unseen) / (a.prior + b.prior + TRACE) * 2.0;
            self.states[pair[0]].unseen += moved * b.prior;
            self.states[pair[1]].unseen -= moved * a.prior;
        }
    }
}
