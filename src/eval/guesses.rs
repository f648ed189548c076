//! How often guesses were right, and how well their probabilities said so.

/// Equal slices of probability.
const BINS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bin {
    count: usize,
    right: usize,
    promised: f64,
}

/// A tally of guesses at an action or a goal.
///
/// ```
/// let mut guesses = forecase::eval::Guesses::default();
/// guesses.add(true, Some(0.75));
/// guesses.add(false, Some(0.75));
/// assert_eq!((guesses.accuracy(), guesses.calibration_error()), (Some(0.5), Some(0.25)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guesses {
    count: usize,
    right: usize,
    bins: [Bin; BINS],
}

impl Guesses {
    /// Counts one guess, with the probability that was stated for it, if any.
    pub fn add(&mut self, right: bool, probability: Option<f64>) {
        self.count += 1;
        self.right += usize::from(right);
        if let Some(probability) = probability.filter(|probability| probability.is_finite()) {
            let bin = &mut self.bins[((probability * BINS as f64) as usize).min(BINS - 1)];
            *bin = bin.plus(Bin { count: 1, right: usize::from(right), promised: probability });
        }
    }

    /// The two tallies as one.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        let bins = std::array::from_fn(|index| self.bins[index].plus(other.bins[index]));
        Self { count: self.count + other.count, right: self.right + other.right, bins }
    }

    /// How many questions were asked.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The share that were answered rightly.
    pub fn accuracy(&self) -> Option<f64> {
        (self.count > 0).then(|| self.right as f64 / self.count as f64)
    }

    /// Expected calibration error: the mean gap between stated probability and accuracy, over ten equal bins.
    pub fn calibration_error(&self) -> Option<f64> {
        let stated: usize = self.bins.iter().map(|bin| bin.count).sum();
        let gap: f64 = self.bins.iter().map(|bin| (bin.promised - bin.right as f64).abs()).sum();
        (stated > 0).then(|| gap / stated as f64)
    }

    /// The mean stated probability and the accuracy of each bin that has at least `fewest` guesses.
    #[cfg(feature = "report")]
    pub(crate) fn reliability(&self, fewest: usize) -> impl Iterator<Item = (f64, f64)> {
        let filled = self.bins.iter().filter(move |bin| bin.count >= fewest.max(1));
        filled.map(|bin| (bin.promised / bin.count as f64, bin.right as f64 / bin.count as f64))
    }

    /// The tally, or an empty one if no question was ever answered.
    pub(super) fn if_answered(self) -> Self {
        if self.right > 0 || self.calibration_error().is_some() { self } else { Self::default() }
    }
}

impl Bin {
    fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            right: self.right + other.right,
            promised: self.promised + other.promised,
        }
    }
}
