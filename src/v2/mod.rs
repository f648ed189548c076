//! Reads format version 2, which was the positional encoding of private types. These layouts must never change.
//!
//! A match that was in progress ends, so its parts are only skipped.

pub(crate) mod actions;
pub(crate) mod goals;
pub(crate) mod tracker;

use std::fmt;
use std::marker::PhantomData;

use rand_pcg::Pcg32;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::cases::Usage;

/// `N` values that are read and not kept, so that they take no room on the stack.
pub(crate) struct Skipped<T, const N: usize = 1>(PhantomData<T>);
pub(crate) type Floats<const N: usize> = Skipped<f32, N>;

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Skipped<T, N> {
    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(N, Self(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Skipped<T, N> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{N} values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Self, A::Error> {
        for read in 0..N {
            values.next_element::<T>()?.ok_or_else(|| A::Error::invalid_length(read, &self))?;
        }
        Ok(self)
    }
}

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
    #[serde(with = "serde_arrays")]
    pub key: [f32; D],
    pub pairs: Vec<Pair>,
}

/// α, β, δ and the threshold; then the numbers of the formula for usefulness, and of the way of evicting.
pub(crate) type Maintenance = ([f32; 4], u32, u32);
