//! What has a closed form: standardising, least squares and principal components.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::network::Layer;
use super::rows::Rows;
use crate::learn::vectors::all_finite;

/// Inputs are held within this many standard deviations, so that an outlier cannot swamp a network's output.
const MAX_DEVIATIONS: f32 = 8.0;
/// Keeps least squares solvable when inputs repeat each other; too small to bias it.
const RIDGE: f64 = 1e-6;
/// Far more than the eigen-decomposition ever needs; it only rules out a hang.
const MAX_EIGEN_ITERATIONS: usize = 100_000;

/// Shifts and scales each column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scaler {
    mean: Vec<f32>,
    /// Zero for a column that never varied, which is then ignored.
    spread: Vec<f32>,
}

impl Scaler {
    /// Gives each column mean 0 and variance 1.
    pub fn standardising(rows: &Rows) -> Self {
        let mean = rows.column_means(|_, value| value);
        let variance = rows.column_means(|column, value| (value - mean[column]) * (value - mean[column]));
        Self {
            mean: mean.iter().map(|&mean| mean as f32).collect(),
            spread: variance.iter().map(|v| v.sqrt() as f32).collect(),
        }
    }

    /// Centres each column and gives all one unit, so that distances keep their meaning.
    pub fn uniform(rows: &Rows) -> Self {
        let mean = rows.column_means(|_, value| value);
        let spread = rows.column_means(|column, value| (value - mean[column]).abs()).into_iter().fold(0.0, f64::max);
        Self { mean: mean.iter().map(|&mean| mean as f32).collect(), spread: vec![spread as f32; rows.width] }
    }

    pub fn identity(width: usize) -> Self {
        Self { mean: vec![0.0; width], spread: vec![1.0; width] }
    }

    pub fn fits(&self, width: usize) -> bool {
        [&self.mean, &self.spread].iter().all(|values| values.len() == width && all_finite(values))
    }

    /// Scales the leading columns of `row`. What is not a finite number becomes the mean.
    pub fn apply(&self, row: &[f32], out: &mut [f32]) {
        for (((out, value), mean), spread) in out.iter_mut().zip(row).zip(&self.mean).zip(&self.spread) {
            let scaled = (value - mean) / spread;
            *out = if scaled.is_finite() { scaled } else { 0.0 };
        }
    }

    pub fn apply_bounded(&self, row: &[f32], out: &mut [f32]) {
        self.apply(row, out);
        out.iter_mut().for_each(|value| *value = value.clamp(-MAX_DEVIATIONS, MAX_DEVIATIONS));
    }

    pub fn undo(&self, row: &mut [f32]) {
        for ((value, mean), spread) in row.iter_mut().zip(&self.mean).zip(&self.spread) {
            *value = *value * spread + mean;
        }
    }
}

/// The means of two sets of rows, and the covariance of each column of one with each of the other.
fn covariance(left: &Rows, right: &Rows) -> (DVector<f64>, DVector<f64>, DMatrix<f64>) {
    let mut sums = vec![0.0; left.width * right.width];
    for (left, right) in left.iter().zip(right.iter()) {
        for (column, &scale) in sums.chunks_exact_mut(left.len()).zip(right) {
            column.iter_mut().zip(left).for_each(|(sum, &value)| *sum += f64::from(value) * f64::from(scale));
        }
    }
    let [left_mean, right_mean] = [left, right].map(|rows| DVector::from_vec(rows.column_means(|_, value| value)));
    let mut covariance = DMatrix::from_vec(left.width, right.width, sums) / left.len() as f64;
    covariance.ger(-1.0, &left_mean, &right_mean, 1.0);
    (left_mean, right_mean, covariance)
}

/// The map `weightsᵀ · (input − from) + to`.
fn layer(weights: &DMatrix<f64>, from: &DVector<f64>, to: &DVector<f64>) -> Layer {
    let bias = weights.column_iter().zip(to).map(|(unit, to)| (to - unit.dot(from)) as f32).collect();
    Layer { weights: weights.clone().cast(), bias }
}

/// The affine map with the least squared error.
pub(super) fn least_squares(inputs: &Rows, targets: &Rows) -> Layer {
    let (from, to, cross) = covariance(inputs, targets);
    let (.., spread) = covariance(inputs, inputs);
    let ridge = DMatrix::from_diagonal_element(inputs.width, inputs.width, RIDGE);
    let weights = (spread + ridge).cholesky().map_or_else(|| &cross * 0.0, |factor| factor.solve(&cross));
    layer(&weights, &from, &to)
}

/// Projects onto the fewest principal axes that hold `share` of the variance, and at most `most`.
pub(super) fn principal_axes(rows: &Rows, share: f64, most: usize) -> Layer {
    let (mean, _, spread) = covariance(rows, rows);
    let mut wanted = share * spread.trace();
    let Some(eigen) = spread.try_symmetric_eigen(f64::EPSILON, MAX_EIGEN_ITERATIONS) else {
        return Layer::zeros(rows.width, 1);
    };
    let mut order: Vec<usize> = (0..rows.width).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let last = order.iter().position(|&axis| {
        wanted -= eigen.eigenvalues[axis];
        wanted <= 0.0
    });
    order.truncate(last.map_or(most, |last| most.min(last + 1)));
    layer(&eigen.eigenvectors.select_columns(&order), &mean, &DVector::zeros(order.len()))
}
