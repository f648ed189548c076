//! Navmeshes, built from data and from OBJ text.

mod bad_input;
mod forecasts;
mod obj;
mod queries;
#[cfg(feature = "trace")]
mod recorded;

use forecase::navmesh::NavmeshData;

/// Level rectangles, each `[x0, y0, x1, y1, z]` with vertices of its own.
fn rectangles(rectangles: &[[f64; 5]]) -> NavmeshData {
    let corners = |&[x0, y0, x1, y1, z]: &[f64; 5]| [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]];
    NavmeshData {
        vertices: rectangles.iter().flat_map(corners).collect(),
        indices: (0..4 * rectangles.len() as u32).collect(),
        sizes: vec![4; rectangles.len()],
        ..NavmeshData::default()
    }
}

/// A hall (0) with two doors (1, 2) at a T, up a step to a room (3), and a balcony (4) with a drop into the hall.
fn house() -> NavmeshData {
    let floors = [
        [0.0, 0.0, 10.0, 10.0, 0.0],
        [10.0, 1.0, 12.0, 3.0, 0.0],
        [10.0, 7.0, 12.0, 9.0, 0.0],
        [12.0, 0.0, 20.0, 10.0, 0.3],
        [0.0, 0.0, 4.0, 10.0, 4.0],
    ];
    NavmeshData { links: vec![[[4.0, 5.0, 4.0], [5.0, 5.0, 0.0]]], ..rectangles(&floors) }
}
