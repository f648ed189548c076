//! The best few neighbours so far, kept in order without a branch.

use fearless_simd::{f64x4, prelude::*};

use super::Neighbour;
use super::blocks::{LEAF, lanes};

/// The most neighbours that one pass over the tree finds.
pub(super) const MOST: usize = 64;
const COLUMNS: usize = 4;

/// A distance and an id as one number that sorts by distance and then id.
///
/// Its bits are those of a positive, normal `f64`, because every SIMD level can take the least of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    /// Keeps clear of subnormal numbers, which some games tell the processor to read as zero.
    const NORMAL: u64 = f64::MIN_POSITIVE.to_bits();
    /// Ahead of every key.
    pub const FIRST: Self = Self(Self::NORMAL);
    /// Behind every key.
    pub const LAST: Self = Self::new(f32::INFINITY, u32::MAX - 1);

    #[inline(always)]
    pub const fn new(distance_squared: f32, id: u32) -> Self {
        Self(((distance_squared.to_bits() as u64) << 32 | id as u64).wrapping_add(Self::NORMAL + 1))
    }

    #[inline(always)]
    pub fn neighbour(self) -> Neighbour {
        let bits = self.0 - (Self::NORMAL + 1);
        Neighbour { id: bits as u32, distance_squared: f32::from_bits((bits >> 32) as u32) }
    }
}

/// The keys of one leaf that were near enough.
#[derive(Clone, Copy)]
pub(super) struct Hits<'a> {
    pub distances: [f32; LEAF],
    pub ids: &'a [u32; LEAF],
    pub lanes: u32,
}

/// Ranks in order down each column and then across, so that making room moves whole rows.
pub(super) struct Ranking {
    table: [[f64; COLUMNS]; MOST / COLUMNS],
    rows: usize,
    /// Places at the front that hold [`Rank::FIRST`], so that the last place is the last one wanted.
    padding: usize,
    /// Keys up to this rank were found by an earlier pass.
    after: Rank,
}

impl Ranking {
    /// Room for `wanted` neighbours, from 1 to [`MOST`].
    #[inline(always)]
    pub fn new(wanted: usize, after: Rank) -> Self {
        let rows = if wanted <= MOST / 2 { wanted.div_ceil(2 * COLUMNS) * 2 } else { MOST / COLUMNS };
        let padding = rows * COLUMNS - wanted;
        let mut table = [[f64::from_bits(Rank::LAST.0); COLUMNS]; MOST / COLUMNS];
        for place in 0..padding {
            table[place % rows][place / rows] = f64::from_bits(Rank::FIRST.0);
        }
        Self { table, rows, padding, after }
    }

    /// The rank that a key must beat.
    #[inline(always)]
    pub fn worst(&self) -> Rank {
        Rank(self.table[self.rows - 1][COLUMNS - 1].to_bits())
    }

    /// Whether the last two places are equally far, as they are among duplicates.
    #[inline(always)]
    pub fn ends_in_tie(&self) -> bool {
        let distance = |row: usize| self.table[row][COLUMNS - 1].to_bits() >> 32;
        distance(self.rows - 1) == distance(self.rows - 2)
    }

    /// Puts each hit in its place, and drops as many of the worst.
    #[inline(never)]
    pub fn offer<S: Simd>(&mut self, simd: S, hits: &[Hits]) {
        // A fixed number of rows stays in registers.
        simd.vectorize(
            #[inline(always)]
            || match self.rows {
                2 => self.offer_to::<S, 2>(simd, hits),
                4 => self.offer_to::<S, 4>(simd, hits),
                6 => self.offer_to::<S, 6>(simd, hits),
                8 => self.offer_to::<S, 8>(simd, hits),
                _ => self.offer_to::<S, { MOST / COLUMNS }>(simd, hits),
            },
        );
    }

    #[inline(always)]
    fn offer_to<S: Simd, const ROWS: usize>(&mut self, simd: S, hits: &[Hits]) {
        let zero = f64x4::splat(simd, 0.0);
        let mut rows = [zero; ROWS];
        for (row, stored) in rows.iter_mut().zip(&self.table) {
            *row = f64x4::load_array(simd, *stored);
        }
        for hit in hits {
            for lane in lanes(hit.lanes) {
                let rank = Rank::new(hit.distances[lane % LEAF], hit.ids[lane % LEAF]);
                let rank = if rank > self.after { rank } else { Rank::LAST };
                let newcomer = f64x4::splat(simd, f64::from_bits(rank.0));
                let mut ahead = zero.slide::<{ COLUMNS - 1 }>(rows[ROWS - 1]);
                for row in &mut rows {
                    (*row, ahead) = (row.min(newcomer).max(ahead), *row);
                }
            }
        }
        for (row, stored) in rows.iter().zip(&mut self.table) {
            row.store_array(stored);
        }
    }

    /// Writes the neighbours into `out`, best first, and says how many there are.
    #[inline(always)]
    pub fn write(&self, out: &mut [Neighbour]) -> usize {
        let (mut place, mut found) = (0usize.wrapping_sub(self.padding), 0);
        for column in 0..COLUMNS {
            for row in &self.table[..self.rows] {
                if let Some(slot) = out.get_mut(place) {
                    let rank = Rank(row[column].to_bits());
                    *slot = rank.neighbour();
                    found += usize::from(rank != Rank::LAST);
                }
                place = place.wrapping_add(1);
            }
        }
        found
    }
}
