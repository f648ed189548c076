//! The best few neighbours so far.

use fearless_simd::{f32x8, f64x4, prelude::*, u32x8};

use super::Neighbour;
use super::bounds::LANES;
use super::simd::store_chosen;
use super::sorting::{self, COLUMNS, ROWS, Table};

/// The most neighbours that one pass over the tree finds.
pub(super) const BATCH: usize = ROWS * COLUMNS;

/// A distance and an id as one number that sorts by distance and then id.
///
/// Its bits are those of a positive, normal `f64`, because every SIMD level can take the least of those.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank(f64);

impl Rank {
    /// Keeps clear of subnormal numbers, which some games tell the processor to read as zero.
    const NORMAL: u64 = f64::MIN_POSITIVE.to_bits();
    /// Ahead of every key.
    pub const FIRST: Self = Self(0.0);
    /// Behind every key.
    const LAST: Self = Self::new(Neighbour { distance_squared: f32::INFINITY, id: i32::MAX as u32 });

    #[inline(always)]
    pub const fn new(Neighbour { id, distance_squared }: Neighbour) -> Self {
        Self(f64::from_bits(((distance_squared.to_bits() as u64) << 32 | id as u64) + Self::NORMAL))
    }

    #[inline(always)]
    fn neighbour(self) -> Neighbour {
        let bits = self.0.to_bits() - Self::NORMAL;
        Neighbour { id: bits as u32, distance_squared: f32::from_bits((bits >> 32) as u32) }
    }
}

/// Candidates wait in a queue, and are sorted into the table a batch at a time.
///
/// Fewer than [`BATCH`] wait between calls. Remainders on the count change nothing, and spare the bounds checks.
#[repr(C, align(32))]
pub(super) struct Ranking {
    table: [[f64; COLUMNS]; ROWS],
    /// The queue, with room for a whole vector to be written past its end.
    distances: [u32; 2 * BATCH + LANES],
    ids: [u32; 2 * BATCH + LANES],
    waiting: usize,
    wanted: usize,
    /// Keys up to this rank were found by an earlier pass.
    after: Rank,
    /// A key must beat this to matter. It is infinitely far until enough have been ranked.
    pub worst: Neighbour,
}

impl Ranking {
    /// Room for `wanted` neighbours, from 1 to [`BATCH`].
    #[inline(always)]
    pub fn new(wanted: usize, after: Rank) -> Self {
        let (table, worst) = ([[Rank::LAST.0; COLUMNS]; ROWS], Rank::LAST.neighbour());
        Self { table, distances: [0; _], ids: [0; _], waiting: 0, wanted, after, worst }
    }

    #[inline(always)]
    fn at(&self, rank: usize) -> Neighbour {
        Rank(self.table[rank % ROWS][rank / ROWS % COLUMNS]).neighbour()
    }

    /// Whether the last two neighbours are equally far, as they are among duplicates and before enough keys have been ranked.
    #[inline(always)]
    pub fn ends_in_tie(&self) -> bool {
        self.at((self.wanted - 1) ^ 1).distance_squared == self.worst.distance_squared
    }

    /// Queues the keys that are near enough, from at most [`BATCH`].
    #[inline(always)]
    pub fn offer<S: Simd, const N: usize>(&mut self, simd: S, distances: [f32x8<S>; N], ids: [&[u32; LANES]; N]) {
        let (bound, mut waiting) = (self.worst.distance_squared, self.waiting);
        for part in 0..N {
            let (near, end) = (distances[part].simd_le(bound), waiting % (2 * BATCH));
            store_chosen(simd, distances[part].to_bits(), near, &mut self.distances[end..][..LANES]);
            store_chosen(simd, u32x8::load_array(simd, *ids[part]), near, &mut self.ids[end..][..LANES]);
            waiting += near.to_bitmask().count_ones() as usize;
        }
        self.waiting = waiting;
        if waiting >= BATCH {
            self.rank_batch(simd);
        }
    }

    /// Ranks the keys in the queue, if there are at least so many.
    #[inline(always)]
    pub fn flush<S: Simd>(&mut self, simd: S, least: usize) {
        if self.waiting >= least {
            // The rest of the batch ranks behind even the empty entries.
            self.distances[self.waiting % BATCH..][..BATCH].fill(f32::INFINITY.to_bits() + 1);
            self.waiting = BATCH;
            self.rank_batch(simd);
        }
    }

    /// Moves the last [`BATCH`] keys of the queue into the table, and drops as many of the worst.
    #[inline(never)]
    fn rank_batch<S: Simd>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.waiting = (self.waiting - BATCH) % BATCH;
                let mut batch = self.batch(simd);
                sorting::sort(simd, &mut batch);
                let mut best = batch;
                for (row, stored) in best.iter_mut().zip(&self.table) {
                    *row = f64x4::load_array(simd, *stored);
                }
                sorting::merge(simd, &mut best, &batch);
                for (row, stored) in best.iter().zip(&mut self.table) {
                    row.store_array(stored);
                }
                self.worst = self.at(self.wanted - 1);
            },
        );
    }

    /// The ranks of the [`BATCH`] keys that have just left the queue.
    #[inline(always)]
    fn batch<S: Simd>(&self, simd: S) -> Table<S> {
        let last = f64x4::splat(simd, Rank::LAST.0);
        let mut batch = [last; ROWS];
        for part in 0..BATCH / LANES {
            let start = self.waiting + part * LANES;
            let high = u32x8::from_slice(simd, &self.distances[start..][..LANES]) + (Rank::NORMAL >> 32) as u32;
            let low = u32x8::from_slice(simd, &self.ids[start..][..LANES]);
            let (a, b) = if cfg!(target_endian = "little") { low.interleave(high) } else { high.interleave(low) };
            (batch[2 * part], batch[2 * part + 1]) = (a.bitcast(), b.bitcast());
        }
        if self.after.0 > Rank::FIRST.0 {
            for row in &mut batch {
                *row = row.simd_gt(self.after.0).select(*row, last);
            }
        }
        batch
    }

    /// Writes the neighbours into `out`, best first, and says how many there are.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, out: &mut [Neighbour]) -> usize {
        self.flush(simd, 1);
        for (column, slots) in out.chunks_mut(ROWS).enumerate() {
            for (slot, row) in slots.iter_mut().zip(&self.table) {
                *slot = Rank(row[column % COLUMNS]).neighbour();
            }
        }
        let none = Rank::LAST.neighbour().id;
        if self.worst.id != none { out.len() } else { out.partition_point(|neighbour| neighbour.id != none) }
    }
}
