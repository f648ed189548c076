//! The tracker's goals in format version 2.

use glam::{DVec3, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Floats, Library, Maintenance, Ring};
use crate::cases::Usage;

/// Values, newest first, and how many of them count.
#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
pub(crate) struct Recent<T, const N: usize>(#[serde(with = "serde_arrays")] [T; N], u8);

impl<T, const N: usize> From<Recent<T, N>> for Vec<T> {
    fn from(Recent(values, count): Recent<T, N>) -> Self {
        values.into_iter().take(count.into()).collect()
    }
}

/// Each literal's predicate and value, and its significance.
type View = Vec<(u16, u16, f32)>;

#[derive(Deserialize)]
pub(crate) struct Goals {
    pub names: Vec<String>,
    pub tags: Vec<Tag>,
    pub latest: Recent<u16, 16>,
    _learners: (Floats<76>, u32, Floats<6>),
}

#[derive(Deserialize)]
pub(crate) struct Tag {
    pub returns: Recent<bool, 16>,
    pub intervals: Recent<f32, 16>,
    _respawn: f32,
    pub health: Recent<f32, 16>,
    pub weapons: Recent<u16, 16>,
    pub repeats: Recent<bool, 16>,
    pub successors: Recent<u16, 16>,
    pub heals: Recent<bool, 16>,
    pub early: Recent<bool, 16>,
}

#[derive(Deserialize)]
pub(crate) struct Landmarks {
    pub grid: Option<(DVec3, f64)>,
    pub sites: Vec<Site>,
    /// A player; then a tag, a site, and the seconds to it.
    pub approaches: Library<8, (u64, (u16, u8, f32))>,
    _behaviour_config: (usize, usize, f64, [f32; 3], Maintenance, usize),
    _literals: Vec<(u16, u16)>,
    pub behaviours: Vec<Behaviour>,
    pub newest_behaviour: (u32, f64),
}

#[derive(Deserialize)]
pub(crate) struct Site {
    pub tag: u16,
    pub position: Vec3,
    pub visits: f32,
    _timers: [Option<f64>; 2],
    pub stops: Recent<bool, 16>,
    pub visitors: Recent<u64, 6>,
    pub successors: Recent<u8, 8>,
}

#[derive(Deserialize)]
pub(crate) struct Behaviour {
    /// Each tag has six in turn.
    pub slot: u16,
    pub steps: Vec<View>,
    pub usage: Usage,
    pub serial: u32,
    pub player: u64,
}

#[derive(Deserialize)]
pub(crate) struct Intent {
    _sighting: (u64, f64, bool, Vec3, Option<Vec3>),
    _condition: (Option<f32>, f32, Option<f32>, u16, Option<f64>),
    _reached: (Recent<u16, 4>, Option<f32>, u16, Recent<u16, 8>, Option<u8>),
    _searched: (Option<f64>, bool),
    _candidates: ([(u16, f32); 10], [u8; 12], DVec3, Floats<32>),
    _destination: Option<(DVec3, f32)>,
    _pool: (Vec<View>, Vec<PoolEntry>),
    _samples: Ring<Sample>,
    _outcomes: Ring<(f64, Recent<u16, 4>, Option<u8>)>,
    _top_guesses: Ring<(u16, [f32; 3])>,
}

type PoolEntry = (u32, u8, u8, f32, f32);
type Sample = (f64, Option<Floats<8>>, [(u16, Floats<38>); 10], u8);
