//! The case library, its maintenance and its views.

mod maintenance;
mod memory;
mod properties;
mod views;

use forecase::cases::{Library, LibraryConfig, Maintenance};

type Cases = Library<2, u8, u32>;

/// A state, and its views and actions.
type Case = ([f32; 2], Vec<(u8, u32)>);

const WEIGHTS: [f32; 2] = [1.0, 1.0];

fn library(capacity: usize, policy: Maintenance) -> Cases {
    Library::new(LibraryConfig { capacity, views_per_case: 3, novelty: 0.5, ..Default::default() }, policy).unwrap()
}

fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap()
}

/// Everything that `ids` leads to, oldest first.
fn contents(library: &Cases) -> Vec<Case> {
    library.ids().map(|id| (library.state(id).unwrap(), library.views(id).to_vec())).collect()
}
