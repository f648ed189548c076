//! Boxes around keys.

use std::array::from_fn;

/// No id, leaf, branch or cell.
pub(super) const NONE: u32 = u32::MAX;
/// Keys and boxes are stored in groups of this many, axis by axis, so that one SIMD operation serves them all.
pub(super) const LANES: usize = 8;

/// One axis of [`LANES`] keys or boxes. Unused lanes hold NaN, which no comparison selects.
pub(super) type Row = [f32; LANES];

/// A box around some keys, and a floor under their ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds<const D: usize> {
    pub low: [f32; D],
    pub high: [f32; D],
    /// Lets a search skip keys that could only tie, of which an idle player makes thousands.
    pub least_id: u32,
}

impl<const D: usize> Bounds<D> {
    pub fn centre(&self) -> [f32; D] {
        from_fn(|axis| 0.5 * self.low[axis] + 0.5 * self.high[axis])
    }
}

/// Ignores a NaN `value`, in one instruction where `f32::min` takes three.
#[inline(always)]
pub(super) fn lesser(kept: f32, value: f32) -> f32 {
    if value < kept { value } else { kept }
}

#[inline(always)]
pub(super) fn greater(kept: f32, value: f32) -> f32 {
    if value > kept { value } else { kept }
}

pub(super) fn least(rows: impl Iterator<Item = Row>) -> f32 {
    reduce(rows, f32::INFINITY, lesser)
}

pub(super) fn greatest(rows: impl Iterator<Item = Row>) -> f32 {
    reduce(rows, f32::NEG_INFINITY, greater)
}

/// Folds each lane apart, which every target can vectorise.
#[inline(always)]
fn reduce(rows: impl Iterator<Item = Row>, start: f32, pick: impl Fn(f32, f32) -> f32) -> f32 {
    let kept = rows.fold([start; LANES], |kept, row| from_fn(|lane| pick(kept[lane], row[lane])));
    let [a, b, c, d] = from_fn(|lane| pick(kept[lane], kept[lane + 4]));
    pick(pick(a, c), pick(b, d))
}
