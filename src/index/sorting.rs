//! A bitonic sorting network for 32 numbers. It has no branch, so none is mispredicted.

use fearless_simd::{f64x4, mask64x4, prelude::*};

use super::simd::order;

pub(super) const ROWS: usize = 8;
pub(super) const COLUMNS: usize = 4;

/// Sorted, it runs down each column and then across, so that most steps compare whole rows.
pub(super) type Table<S> = [f64x4<S>; ROWS];

/// Repeats a statement with each listed value. A loop might not be unrolled, and the table would then leave the registers.
macro_rules! each {
    ($name:pat in [$($value:expr),*] $body:block) => { $({ let $name = $value; $body })* };
}

/// Sorts `table`.
#[inline(always)]
pub(super) fn sort<S: Simd>(simd: S, table: &mut Table<S>) {
    // The shortest network for eight sorts each column.
    each!((a, b) in [
        (0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7), (0, 1), (2, 3), (4, 5), (6, 7),
        (2, 4), (3, 5), (1, 4), (3, 6), (1, 2), (3, 4), (5, 6)
    ] { (table[a], table[b]) = order(table[a], table[b]) });
    // Each second sorted run is turned round, so that the two together rise and then fall.
    let (odd, right) = (beyond::<S, 1>(simd), beyond::<S, 2>(simd));
    each!((a, b) in [(0, 7), (1, 6), (2, 5), (3, 4)] {
        (table[a], table[b]) = (odd.select(table[b], table[a]), odd.select(table[a], table[b]));
    });
    order_columns::<S, 1>(simd, table);
    order_rows(table);
    each!((a, b) in [(0, 7), (1, 6), (2, 5), (3, 4)] {
        (table[a], table[b]) =
            (right.select(swap::<S, 1>(table[b]), table[a]), right.select(swap::<S, 1>(table[a]), table[b]));
    });
    sort_bitonic(simd, table);
}

/// Leaves in `best` the lesser half of two sorted tables, sorted.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, best: &mut Table<S>, other: &Table<S>) {
    each!(row in [0, 1, 2, 3, 4, 5, 6, 7] { best[row] = order(best[row], other[ROWS - 1 - row].reverse()).0 });
    sort_bitonic(simd, best);
}

/// Sorts a table that rises and then falls.
#[inline(always)]
fn sort_bitonic<S: Simd>(simd: S, table: &mut Table<S>) {
    order_columns::<S, 2>(simd, table);
    order_columns::<S, 1>(simd, table);
    order_rows(table);
}

/// Sorts each column, if it rises and then falls.
#[inline(always)]
fn order_rows<S: Simd>(table: &mut Table<S>) {
    each!((a, b) in [(0, 4), (1, 5), (2, 6), (3, 7), (0, 2), (1, 3), (4, 6), (5, 7), (0, 1), (2, 3), (4, 5), (6, 7)] {
        (table[a], table[b]) = order(table[a], table[b]);
    });
}

/// Orders the numbers that are `GAP` columns apart.
#[inline(always)]
fn order_columns<S: Simd, const GAP: usize>(simd: S, table: &mut Table<S>) {
    each!((a, b) in [(0, 1), (2, 3), (4, 5), (6, 7)] {
        let (left, right) = transpose::<S, GAP>(simd, (table[a], table[b]));
        (table[a], table[b]) = transpose::<S, GAP>(simd, order(left, right));
    });
}

/// Gathers the left of each pair of columns in one row, and the right in another. It is its own inverse.
#[inline(always)]
fn transpose<S: Simd, const GAP: usize>(simd: S, (a, b): (f64x4<S>, f64x4<S>)) -> (f64x4<S>, f64x4<S>) {
    let right = beyond::<S, GAP>(simd);
    (right.select(swap::<S, GAP>(b), a), right.select(b, swap::<S, GAP>(a)))
}

/// The right of each pair of columns that are `GAP` apart.
#[inline(always)]
fn beyond<S: Simd, const GAP: usize>(simd: S) -> mask64x4<S> {
    mask64x4::from_bitmask(simd, if GAP == 1 { 0b1010 } else { 0b1100 })
}

/// Exchanges the columns that are `GAP` apart.
#[inline(always)]
fn swap<S: Simd, const GAP: usize>(row: f64x4<S>) -> f64x4<S> {
    if GAP == 1 { row.slide_within_blocks::<1>(row) } else { row.slide::<2>(row) }
}
