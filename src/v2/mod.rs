//! Reads format version 2, which was the positional encoding of private types. These layouts must never change.
//!
//! A match that was in progress ends, so its parts are only skipped.

pub(crate) mod actions;
pub(crate) mod goals;
pub(crate) mod tracker;

use rand_pcg::Pcg32;
use serde::Deserialize;

use crate::cases::Usage;

/// `N` single-precision numbers that are not kept.
#[derive(Deserialize)]
pub(crate) struct Floats<const N: usize>(#[serde(with = "serde_arrays")] pub [f32; N]);

/// A queue, and its capacity.
pub(crate) type Ring<T> = (Vec<T>, usize);
/// A slot, and its generation.
pub(crate) type CaseId = (u32, u32);

/// A case library whose keys have `D` numbers, and whose cases have one or more `Pair`s of a view and an action.
#[derive(Deserialize)]
pub(crate) struct Library<const D: usize, Pair> {
    _config: (usize, usize, f32, usize, bool, u64),
    _policy: Maintenance,
    _metric: Floats<D>,
    _cursor: u32,
    _random: Pcg32,
    pub clock: f64,
    _counts: [u64; 7],
    _generations: Vec<u32>,
    _vacant: Vec<u32>,
    /// Oldest first.
    pub cases: Vec<Case<D, Pair>>,
}

#[derive(Deserialize)]
pub(crate) struct Case<const D: usize, Pair> {
    _slot: u32,
    pub usage: Usage,
    pub key: Floats<D>,
    pub pairs: Vec<Pair>,
}

/// α, β, δ and the threshold; then the numbers of the formula for usefulness, and of the way of evicting.
pub(crate) type Maintenance = ([f32; 4], u32, u32);
