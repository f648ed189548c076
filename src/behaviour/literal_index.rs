//! Finds, from a literal, every step of every case that holds it.

use fearless_simd::{f32x16, prelude::*, u16x16, u32x16};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::SettingError;
use crate::cases::{Literal, View};

/// Bounds the table, whose size is literals × cases.
const MAX_LITERALS: usize = 4096;
/// Cases are compared this many at a time, one in each SIMD lane.
pub(super) const BLOCK: usize = 16;

/// A table with a row for each literal and a column for each case. A cell has a bit for each of the case's steps.
#[derive(Clone, Debug, Default)]
pub(super) struct LiteralIndex {
    rows: IndexSet<Literal, FxBuildHasher>,
    cases: usize,
    cells: Vec<u16>,
}

impl LiteralIndex {
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        self.rows.iter().copied()
    }

    /// Gives each of `literals` a row. An error changes nothing.
    pub fn register(&mut self, literals: &[Literal]) -> Result<(), SettingError> {
        let new = literals.iter().filter(|&literal| !self.rows.contains(literal)).count();
        if new > 0 {
            self.has_room_for(new)?;
            self.rows.extend(literals);
            self.cells.resize(self.rows.len() * self.cases, 0);
        }
        Ok(())
    }

    pub fn has_room_for(&self, new: usize) -> Result<(), SettingError> {
        let expected = "at most 4,096 different ones in all, so leave out counters and ids";
        SettingError::check("literals", self.rows.len() + new, ..=MAX_LITERALS, expected)
    }

    /// Adds empty columns, to make at least `cases` in all.
    pub fn widen(&mut self, cases: usize) {
        let cases = cases.next_multiple_of(BLOCK);
        let mut cells = vec![0; self.rows.len() * cases];
        for (wide, narrow) in cells.chunks_mut(cases.max(1)).zip(self.cells.chunks(self.cases.max(1))) {
            wide[..narrow.len()].copy_from_slice(narrow);
        }
        (self.cells, self.cases) = (cells, cases);
    }

    /// Adds a case's views, whose literals are registered, or removes them if they are there.
    pub fn toggle<'a>(&mut self, case: usize, views: impl Iterator<Item = &'a View>) {
        for (step, view) in views.enumerate() {
            for row in view.literals().iter().filter_map(|literal| self.rows.get_index_of(literal)) {
                self.cells[row * self.cases + case] ^= 1 << step;
            }
        }
    }

    /// For each case, a bit for each of its steps that holds `literal`.
    pub fn row(&self, literal: Literal) -> Option<&[u16]> {
        self.rows.get_index_of(&literal).map(|row| &self.cells[row * self.cases..][..self.cases])
    }

    /// Prepares to find the steps whose similarity to `view` is at least `least`.
    pub fn query(&self, view: &View, least: f32) -> Query<'_> {
        let total: f32 = view.iter().map(|(_, significance)| significance).sum();
        let mut query = Query { rows: [(&[], 0.0); View::CAPACITY], len: 0, essential: 0, total };
        // A step that lacks all the leading literals cannot be similar enough. The margin covers rounding.
        let mut spare = total * (1.001 - least);
        for (literal, significance) in view.iter() {
            if let Some(row) = self.row(literal) {
                query.rows[query.len] = (row.as_chunks().0, significance);
                query.len += 1;
                query.essential += usize::from(spare >= 0.0);
            }
            spare -= significance;
        }
        query
    }
}

/// The rows of one view's literals, with their significance.
pub(super) struct Query<'a> {
    rows: [(&'a [[u16; BLOCK]], f32); View::CAPACITY],
    len: usize,
    /// A match holds at least one of this many leading literals.
    essential: usize,
    total: f32,
}

impl Query<'_> {
    /// Whether any step in the block can be similar enough. A view with no significance is like nothing.
    #[inline(always)]
    pub fn may_match(&self, block: usize) -> bool {
        self.rows[..self.essential].iter().any(|(row, _)| row[block] != [0; BLOCK]) && self.total > 0.0
    }

    /// Fills `steps` with the [`View::similarity`] of each of the block's cases.
    #[inline(always)]
    pub fn similarities<S: Simd>(&self, simd: S, block: usize, steps: &mut [[f32; BLOCK]]) {
        let none = f32x16::splat(simd, 0.0);
        // Two steps share each load, and their sums need not wait for one another.
        for (pair, steps) in steps.chunks_mut(2).enumerate() {
            let bits = [u32x16::splat(simd, 1 << (2 * pair)), u32x16::splat(simd, 2 << (2 * pair))];
            let mut sums = [none; 2];
            for &(row, significance) in &self.rows[..self.len] {
                let (low, high) = u16x16::load_array(simd, row[block]).widen();
                let (cells, significance) = (low.combine(high), f32x16::splat(simd, significance));
                sums[0] += (cells & bits[0]).simd_eq(bits[0]).select(significance, none);
                sums[1] += (cells & bits[1]).simd_eq(bits[1]).select(significance, none);
            }
            for (step, sum) in steps.iter_mut().zip(sums) {
                *step = (sum / self.total).to_array();
            }
        }
    }
}
