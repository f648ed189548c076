//! A navmesh as the game gives it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::NavmeshError;
use crate::{SettingError, Up};

const MOST_POLYGONS: usize = 100_000;
const MOST_LINKS: usize = 100_000;
const MOST_CORNERS: usize = 1_000_000;

/// The plain data of a [`Navmesh`](super::Navmesh), in the game's own axes and unit.
///
/// It holds at most 100,000 polygons, 100,000 links, 1,000,000 vertices and 1,000,000 indices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NavmeshData {
    /// The axis that points up.
    pub up: Up,
    /// The polygons' corners, which they need not share.
    pub vertices: Vec<[f64; 3]>,
    /// The vertices of each convex polygon in turn, counted from 0, in order round it either way.
    pub indices: Vec<u32>,
    /// How many indices each polygon has. Left empty, all are triangles.
    pub sizes: Vec<u32>,
    /// The start and end of each one-way link, such as a jump or a drop.
    pub links: Vec<[[f64; 3]; 2]>,
    /// The polygons that cannot be entered, counted from 0.
    pub closed: Vec<u32>,
    /// The highest step between polygons that join. Left out, it is a third of the median edge's length.
    pub step: Option<f64>,
}

impl NavmeshData {
    /// The corners of each polygon, with z up.
    pub(super) fn outlines(&self) -> Result<Vec<Vec<DVec3>>, NavmeshError> {
        let count = if self.sizes.is_empty() { self.indices.len().div_ceil(3) } else { self.sizes.len() };
        for (what, count, limit) in [
            ("polygons", count, MOST_POLYGONS),
            ("links", self.links.len(), MOST_LINKS),
            ("vertices", self.vertices.len(), MOST_CORNERS),
            ("indices", self.indices.len(), MOST_CORNERS),
        ] {
            if count > limit {
                return Err(NavmeshError::TooLarge { what, count, limit });
            }
        }
        SettingError::check("step", self.step.unwrap_or(0.0), 0.0..=1e15, "from 0 to 1e15")?;
        let mut rest = &self.indices[..];
        let outline = |polygon: usize| {
            let broken = |problem: String| NavmeshError::Polygon { polygon, problem };
            let size = self.sizes.get(polygon).map_or(3, |&size| size as usize);
            if size < 3 {
                return Err(broken(format!("has {size} corners, but needs at least 3")));
            }
            let left = rest.len();
            let indices = rest.split_off(..size);
            let indices = indices.ok_or_else(|| broken(format!("has {size} corners, but {left} indices are left")))?;
            let corner = |&index: &u32| match self.vertices.get(index as usize) {
                Some(&vertex) => self.z_up(vertex).map_err(broken),
                None => Err(broken(format!("uses vertex {index}, but there are {}", self.vertices.len()))),
            };
            indices.iter().map(corner).collect()
        };
        let outlines = (0..count).map(outline).collect::<Result<Vec<_>, _>>()?;
        if !rest.is_empty() {
            return Err(SettingError::new("indices.len()", self.indices.len(), "the sum of `sizes`").into());
        }
        if outlines.is_empty() { Err(NavmeshError::Empty) } else { Ok(outlines) }
    }

    /// `point` with z up, or what is wrong with it.
    pub(super) fn z_up(&self, point: [f64; 3]) -> Result<DVec3, String> {
        if point.iter().all(|value| value.abs() <= 1e15) {
            Ok(self.up.to_z_up(point.into()))
        } else {
            Err(format!("has the point {point:?}, but coordinates must be from -1e15 to 1e15"))
        }
    }
}
