//! A mean with its confidence interval.

use std::fmt;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// The quantile that leaves 2.5% in each tail.
const UPPER_QUANTILE: f64 = 0.975;

/// The mean of independent samples, such as one for each seed or match, with its 95% interval by Student's t.
///
/// ```
/// let hits = forecase::eval::Estimate::of([0.4, 0.5, 0.6]).unwrap();
/// assert_eq!(hits.to_string(), "0.500 ± 0.248");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean of the samples.
    pub mean: f64,
    /// Half the width of the interval. One sample gives none.
    pub margin: Option<f64>,
    /// How many samples there were.
    pub count: usize,
}

impl Estimate {
    /// Estimates from the finite samples, if there are any.
    ///
    /// To compare two methods on the same seeds or matches, pass their differences: that interval is much narrower.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let samples: Vec<f64> = samples.into_iter().filter(|sample| sample.is_finite()).collect();
        let count = samples.len();
        let freedom = count.checked_sub(1)? as f64;
        let standard_error = || ((&samples).variance() / count as f64).sqrt();
        let margin = StudentsT::new(0.0, 1.0, freedom).ok().map(|t| t.inverse_cdf(UPPER_QUANTILE) * standard_error());
        Some(Self { mean: (&samples).mean(), margin, count })
    }

    /// The lower end of the interval, or the mean where there is none.
    pub fn low(&self) -> f64 {
        self.mean - self.margin.unwrap_or(0.0)
    }

    /// The upper end of the interval, or the mean where there is none.
    pub fn high(&self) -> f64 {
        self.mean + self.margin.unwrap_or(0.0)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or_else(|| decimals_for(self.mean));
        write!(f, "{:.decimals$}", self.mean)?;
        self.margin.map_or(Ok(()), |margin| write!(f, " ± {margin:.decimals$}"))
    }
}

/// Enough decimals for shares, and fewer for counts and distances.
pub(crate) fn decimals_for(value: f64) -> usize {
    match value.abs() {
        100.0.. => 0,
        10.0.. => 1,
        _ => 3,
    }
}
