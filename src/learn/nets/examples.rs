//! The case library as a fixed set of examples: filled once from a recording, then only searched.

use serde::{Deserialize, Serialize};

use crate::SettingError;
use crate::cases::{Library, LibraryConfig, Maintenance};
use crate::index::Neighbour;

/// The most examples in one set.
pub(crate) const MAX_EXAMPLES: usize = 16_384;

/// Keys of `D` numbers, each with the answer `A` that was recorded there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent, bound(serialize = "A: Serialize", deserialize = "A: Clone + Deserialize<'de>"))]
pub(crate) struct Examples<const D: usize, A>(Library<D, (), A>);

impl<const D: usize, A: Clone> Examples<D, A> {
    /// Keeps each time, key and answer; evenly thinned, if there are too many. `weights` are those of later searches.
    pub fn new(
        examples: impl ExactSizeIterator<Item = (f64, [f32; D], A)>,
        weights: &[f32; D],
    ) -> Result<Self, SettingError> {
        let examples = thinned(examples);
        let config =
            LibraryConfig { capacity: examples.len().max(1), views_per_case: 1, novelty: 0.0, ..Default::default() };
        let mut library = Library::new(config, Maintenance::default())?;
        library.set_metric(weights);
        for (time, key, answer) in examples {
            // Repeats are evidence here, so each is offered without its neighbours and counts as novel.
            library.offer(time, &key, (), answer, &[])?;
        }
        Ok(Self(library))
    }

    /// Up to `out.len()` examples, nearest first.
    pub fn nearest<'a>(&self, key: &[f32; D], weights: &[f32; D], out: &'a mut [Neighbour]) -> &'a [Neighbour] {
        self.0.nearest(key, weights, out)
    }

    pub fn answer(&self, example: &Neighbour) -> Option<&A> {
        self.0.views(example.id).first().map(|((), answer)| answer)
    }

    pub fn answers(&self) -> impl Iterator<Item = &A> {
        self.0.ids().flat_map(|id| self.0.views(id)).map(|((), answer)| answer)
    }

    pub fn time(&self, example: &Neighbour) -> f64 {
        self.0.born(example.id)
    }
}

/// At most [`MAX_EXAMPLES`] of `items`, evenly spaced.
pub(super) fn thinned<I: ExactSizeIterator>(items: I) -> impl ExactSizeIterator<Item = I::Item> {
    let stride = items.len().div_ceil(MAX_EXAMPLES).max(1);
    items.step_by(stride)
}
