//! The engine: blending, minimax, and its promises.

mod credit;
mod prediction;
mod promises;

use forecase::cases::{Literal, View};

/// A walker on a line, whose action is their stride.
fn walk(&[place]: &[f32; 1], &[stride]: &[f32; 1]) -> [f32; 1] {
    [place + stride]
}

fn view(value: u16) -> View {
    View::from_iter([Literal::new(0, value)])
}
