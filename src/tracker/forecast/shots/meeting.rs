//! The times at which a shot can be exactly where its target is.

use glam::DVec3;

/// Later steps of the search are this share of the time so far.
const GROWTH: f64 = 0.25;
/// The most steps that one search halves, in all.
const MOST_HALVINGS: usize = 96;
/// A path is taken to stray from its chord by at most this many times as much as its middle does.
const MARGIN: f64 = 2.0;
/// Steps of false position that refine a time.
const REFINEMENTS: usize = 24;
/// A shot that arrives within this share of its range has arrived.
const TOLERANCE: f64 = 1e-6;

/// Wherever it is aimed, a shot is on a sphere of radius `range` at `time`. The target is `gap` from its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub time: f64,
    pub gap: DVec3,
    pub range: f64,
}

impl Sample {
    fn shortfall(&self) -> f64 {
        self.gap.length() - self.range
    }

    /// The least shortfall on the way to `end`, if the gap and the range both change steadily.
    fn least_shortfall(&self, end: &Self) -> f64 {
        let (run, growth) = (end.gap - self.gap, end.range - self.range);
        let square = run.length_squared();
        if square <= growth * growth {
            return end.shortfall();
        }
        let nearest = -self.gap.dot(run) / square;
        let aside = (self.gap + run * nearest).length();
        let share = (nearest + aside * growth / (square * (square - growth * growth)).sqrt()).clamp(0.0, 1.0);
        (self.gap + run * share).length() - (self.range + growth * share)
    }
}

/// A search for the first time at which the target crosses the sphere, however briefly.
pub(super) struct Meeting<S, A> {
    sample: S,
    /// Given a crossing, and whether the target is leaving the sphere there.
    accepts: A,
    halvings: usize,
}

impl<S: Fn(f64) -> Sample, A: Fn(&Sample, bool) -> bool> Meeting<S, A> {
    /// Looks up to the time `longest`, in steps of at least `step`.
    pub fn first(sample: S, accepts: A, step: f64, longest: f64) -> Option<Sample> {
        let mut start = sample(0.0);
        if start.shortfall() <= 0.0 && accepts(&start, false) {
            return Some(start);
        }
        let mut search = Self { sample, accepts, halvings: 0 };
        while start.time < longest {
            let end = (search.sample)((start.time + step.max(GROWTH * start.time)).min(longest));
            if let Some(found) = search.between(start, end) {
                return Some(found);
            }
            start = end;
        }
        None
    }

    fn between(&mut self, start: Sample, end: Sample) -> Option<Sample> {
        let (first, last) = (start.shortfall(), end.shortfall());
        let middle = (self.sample)(start.time.midpoint(end.time));
        let stray =
            middle.gap.distance(start.gap.midpoint(end.gap)) + (middle.range - start.range.midpoint(end.range)).abs();
        // Along a chord the shortfall is convex: it is greatest at an end, and crosses at most once between signs.
        let clearance = match (first > 0.0, last > 0.0) {
            (true, true) => start.least_shortfall(&end),
            (false, false) => -first.max(last),
            // A bend's slope is up to four times its height, and must not turn one crossing into three.
            _ => -0.25 * first.min(last),
        };
        if clearance < MARGIN * stray && self.halvings < MOST_HALVINGS {
            self.halvings += 1;
            return self.between(start, middle).or_else(|| self.between(middle, end));
        }
        let crossing = ((first > 0.0) != (last > 0.0)).then(|| self.refine(start, end));
        crossing.filter(|found| (self.accepts)(found, last > 0.0))
    }

    /// The Illinois method, between samples on either side of a crossing.
    fn refine(&self, start: Sample, mut newest: Sample) -> Sample {
        let mut kept = (start.time, start.shortfall());
        for _ in 0..REFINEMENTS {
            let shortfall = newest.shortfall();
            if shortfall.abs() <= TOLERANCE * newest.range {
                break;
            }
            let next = (self.sample)(kept.0 + (newest.time - kept.0) * (kept.1 / (kept.1 - shortfall)));
            let is_same_side = (next.shortfall() > 0.0) == (shortfall > 0.0);
            kept = if is_same_side { (kept.0, kept.1 * 0.5) } else { (newest.time, shortfall) };
            newest = next;
        }
        newest
    }
}
