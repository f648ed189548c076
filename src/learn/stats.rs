//! Quantiles, and random draws that are the same on every platform.

#[cfg(any(feature = "arena", feature = "imitate"))]
use {rand::RngExt, rand_pcg::Pcg32};

/// The value that `share` of `values` lie below; `None` if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let index = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}

/// A draw from the exponential distribution with mean 1. It is finite and above zero.
#[cfg(any(feature = "arena", feature = "imitate"))]
pub(crate) fn exponential(random: &mut Pcg32) -> f64 {
    -libm::log(random.sample(rand::distr::Open01))
}

/// A draw from the normal distribution with mean 0 and variance 1, by the Box–Muller transform.
#[cfg(any(feature = "arena", feature = "imitate"))]
pub(crate) fn normal(random: &mut Pcg32) -> f64 {
    let radius = (2.0 * exponential(random)).sqrt();
    radius * libm::cos(std::f64::consts::TAU * random.random::<f64>())
}

/// An index into `weights`, drawn in proportion to them; `None` if none is positive. Does not allocate.
#[cfg(feature = "imitate")]
pub(crate) fn draw(weights: impl Iterator<Item = f32> + Clone, random: &mut Pcg32) -> Option<usize> {
    let positive = weights.enumerate().filter(|&(_, weight)| weight > 0.0);
    let mut left = random.random::<f64>() * positive.clone().map(|(_, weight)| f64::from(weight)).sum::<f64>();
    let mut drawn = None;
    for (index, weight) in positive {
        drawn = Some(index);
        left -= f64::from(weight);
        if left < 0.0 {
            break;
        }
    }
    drawn
}

#[cfg(all(test, feature = "imitate"))]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn draws_have_the_quantiles_of_their_distributions() {
        let check = |sample: fn(&mut Pcg32) -> f64, expected: [f64; 3]| {
            let mut random = Pcg32::seed_from_u64(1);
            let values: Vec<f64> = (0..200_000).map(|_| sample(&mut random)).collect();
            for (share, expected) in [0.05, 0.5, 0.9].into_iter().zip(expected) {
                let found = quantile(values.iter().copied(), share).unwrap();
                assert!((found - expected).abs() < 0.02, "{found} at {share}, not {expected}");
            }
        };
        check(normal, [-1.645, 0.0, 1.282]);
        check(exponential, [0.051, std::f64::consts::LN_2, std::f64::consts::LN_10]);
    }
}
