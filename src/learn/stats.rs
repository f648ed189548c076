//! Quantiles and weighted draws.

use rand::RngExt;
use rand_pcg::Pcg32;

/// The value that `share` of `values` lie below; `None` if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let place = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}

/// A place among `weights`, drawn in proportion to them; `None` if none is positive. Does not allocate.
pub(crate) fn draw(weights: impl Iterator<Item = f32> + Clone, random: &mut Pcg32) -> Option<usize> {
    let positive = weights.enumerate().filter(|&(_, weight)| weight > 0.0);
    let mut left = random.random::<f64>() * positive.clone().map(|(_, weight)| f64::from(weight)).sum::<f64>();
    let mut drawn = None;
    for (place, weight) in positive {
        drawn = Some(place);
        left -= f64::from(weight);
        if left < 0.0 {
            break;
        }
    }
    drawn
}
