//! A map's floor as a navmesh.

use glam::DVec2;

use crate::arena::Map;
use crate::navmesh::{Navmesh, NavmeshData};

impl Map {
    /// The squares that can be walked to, each as a polygon, row by row from y = 0.
    pub fn navmesh(&self) -> Navmesh {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|at| DVec2::from(at) * Self::SQUARE);
        let outline = |centre: DVec2| corners.map(|corner| (centre + corner).extend(0.0).to_array());
        let vertices: Vec<_> = self.floor_within(DVec2::ZERO, f64::INFINITY).flat_map(outline).collect();
        let (indices, sizes) = ((0..vertices.len() as u32).collect(), vec![4; vertices.len() / 4]);
        Navmesh::new(NavmeshData { vertices, indices, sizes, ..NavmeshData::default() })
            .expect("a map has some floor, and fewer squares than a navmesh may have polygons")
    }
}
