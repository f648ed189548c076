//! The walkable ground of a level.
//!
//! Two polygons join where their edges run together, even for part of their length. The edges may be up to 2% of the
//! median edge's length apart, and up to [`NavmeshData::step`] apart in height. Where floors lie one above another,
//! only the nearest joins. A polygon with no area from above keeps its number, and joins nothing.

mod data;
mod error;
mod grid;
mod obj;
mod patches;
mod polygon;
mod portal;
mod quad;
mod ray;
mod spot;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Point, SettingError, Up};
pub use data::NavmeshData;
pub use error::NavmeshError;
use grid::Grid;
pub(crate) use patches::Patches;
use polygon::Polygon;
use portal::Portal;
use quad::Quad;
pub(crate) use spot::Spot;

/// Edges this far apart still touch, as a share of the median edge's length.
const GAP: f32 = 0.02;
/// The highest step when none is given, as a share of the same.
const USUAL_STEP: f32 = 1.0 / 3.0;
/// Less than this share of the area seen from above means that the wrong axis is up.
const LEAST_LEVEL_SHARE: f64 = 0.3;

/// Convex polygons that join where their edges touch, and one-way links between them.
///
/// Queries allocate nothing, and give the same answers on every platform.
///
/// ```
/// use forecase::navmesh::{Navmesh, NavmeshData};
///
/// let mut navmesh = Navmesh::new(NavmeshData {
///     vertices: vec![[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 4.0, 0.0], [0.0, 4.0, 0.0]],
///     indices: vec![0, 1, 2, 0, 2, 3],
///     ..NavmeshData::default()
/// })?;
/// assert!(navmesh.is_clear([3.0, 1.0], [1.0, 3.0]));
/// let door = navmesh.polygon_at([1.0, 3.0]).unwrap();
/// navmesh.set_closed(door, true)?;
/// assert!(!navmesh.is_clear([3.0, 1.0], [1.0, 3.0]));
/// # Ok::<(), forecase::navmesh::NavmeshError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "NavmeshData", into = "NavmeshData")]
pub struct Navmesh {
    /// Without `closed`, which the polygons hold.
    data: NavmeshData,
    /// With z up, as is everything below. Points are offsets from it, in the game's unit.
    origin: DVec3,
    /// The median edge's length.
    scale: f32,
    pub(crate) step: f32,
    polygons: Vec<Polygon>,
    quads: Vec<Quad>,
    clearances: Vec<f32>,
    portals: Vec<Portal>,
    grid: Grid,
    pub(crate) patches: Patches,
    /// How often a polygon has been closed or opened.
    pub(crate) door_changes: u32,
}

impl Navmesh {
    /// Checks and joins the polygons. Call it while the level loads.
    pub fn new(mut data: NavmeshData) -> Result<Self, NavmeshError> {
        let outlines = data.outlines()?;
        let corners = || outlines.iter().flatten().copied();
        let (low, high) = (corners().fold(DVec3::MAX, DVec3::min), corners().fold(DVec3::MIN, DVec3::max));
        let (origin, scale) = (low.midpoint(high), median_edge(&outlines, data.up)?);
        // Single precision must not part the edges of a vast level.
        let gap = (GAP * scale).max(1e-6 * (high - low).max_element() as f32);
        let step = data.step.map_or(USUAL_STEP * scale, |step| step as f32).max(0.1 * gap);
        let (mut polygons, mut quads) = (Vec::new(), Vec::new());
        for (polygon, outline) in outlines.iter().enumerate() {
            let corners = outline.iter().map(|&corner| (corner - origin).as_vec3()).collect();
            let concave = || NavmeshError::Polygon { polygon, problem: "is not convex; export triangles".into() };
            polygons.push(Polygon::new(corners, polygon as u32, gap, &mut quads).ok_or_else(concave)?);
        }
        if quads.is_empty() {
            return Err(NavmeshError::Empty);
        }
        let (closed, grid) = (std::mem::take(&mut data.closed), Grid::new(&quads));
        let (clearances, portals, patches, door_changes) = Default::default();
        let mut navmesh =
            Self { data, origin, scale, step, polygons, quads, clearances, portals, grid, patches, door_changes };
        navmesh.clearances = navmesh.find_clearances();
        navmesh.join(gap);
        let links = navmesh.locate_links()?;
        navmesh.find_neighbours(&links);
        navmesh.patches = Patches::new(&navmesh, &links);
        for polygon in closed {
            navmesh.set_closed(polygon, true)?;
        }
        Ok(navmesh)
    }

    fn locate_links(&self) -> Result<Vec<[Spot; 2]>, NavmeshError> {
        let locate = |link: usize, point: [f64; 3]| {
            let spot = self.data.z_up(point).and_then(|end| {
                self.locate(self.local(end), None)
                    .ok_or_else(|| format!("has an end at {point:?}, far from any polygon"))
            });
            spot.map_err(|problem| NavmeshError::Link { link, problem })
        };
        let links = self.data.links.iter().enumerate();
        links.map(|(link, &[start, end])| Ok([locate(link, start)?, locate(link, end)?])).collect()
    }

    /// Makes neighbours of the polygons that a portal or a link joins.
    fn find_neighbours(&mut self, links: &[[Spot; 2]]) {
        let portals = self.quads.iter().flat_map(|quad| self.portals_of(quad).iter().map(move |portal| (quad, portal)));
        let ways = portals.map(|(quad, portal)| [quad.polygon, self.quads[portal.quad as usize].polygon]);
        let ways: Vec<_> = ways.chain(links.iter().map(|link| link.map(|end| end.polygon))).collect();
        for [from, to] in ways.into_iter().filter(|[from, to]| from != to) {
            self.polygons[from as usize].neighbours.push(to);
        }
    }

    /// The axis that points up.
    pub fn up(&self) -> Up {
        self.data.up
    }

    /// How many polygons there are.
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    /// Closes or opens a polygon, like a door. Nobody enters a closed one, by an edge or by a link.
    pub fn set_closed(&mut self, polygon: u32, is_closed: bool) -> Result<(), SettingError> {
        let missing = || SettingError::new("polygon", polygon, "less than the navmesh's count of polygons");
        let polygon = self.polygons.get_mut(polygon as usize).ok_or_else(missing)?;
        self.door_changes = self.door_changes.wrapping_add((polygon.is_closed != is_closed).into());
        polygon.is_closed = is_closed;
        self.quads[polygon.quads.clone()].iter_mut().for_each(|quad| quad.is_closed = is_closed);
        Ok(())
    }

    /// The open polygon under `point`, or else the nearest one.
    pub fn polygon_at(&self, point: impl Point) -> Option<u32> {
        Some(self.nearest(self.local_from_game(point))?.polygon)
    }

    /// The point of the open ground under `point`, or else the nearest one.
    pub fn nearest_point(&self, point: impl Point) -> Option<DVec3> {
        Some(self.up().to_game(self.global(self.nearest(self.local_from_game(point))?.point)))
    }

    /// The open polygons that an edge or a link leads to from `polygon`, once for each way there.
    pub fn neighbours_of(&self, polygon: u32) -> impl Iterator<Item = u32> {
        let neighbours = self.polygons.get(polygon as usize).into_iter().flat_map(|polygon| &polygon.neighbours);
        neighbours.copied().filter(|&neighbour| !self.is_closed(neighbour))
    }

    pub(crate) fn is_closed(&self, polygon: u32) -> bool {
        self.polygons.get(polygon as usize).is_some_and(|polygon| polygon.is_closed)
    }

    /// Whether a straight walk from the ground at `from` ends on the floor under `to`.
    pub fn is_clear(&self, from: impl Point, to: impl Point) -> bool {
        let to = self.local_from_game(to);
        let (Some(from), Some(floor)) = (self.locate(self.local_from_game(from), None), self.floor_below(to)) else {
            return false;
        };
        self.reaches(from, floor.point)
    }

    /// Whether a straight walk from `from` ends at the point `to` of the floor.
    pub(crate) fn reaches(&self, from: Spot, to: Vec3) -> bool {
        let (direction, length) = (to - from.point).truncate().normalize_and_length();
        let ray = self.ray(from, direction, length);
        ray.distance >= length - GAP * self.scale && (ray.end.point.z - to.z).abs() <= self.step
    }

    /// From a position with z up to the navmesh's own points.
    #[inline]
    pub(crate) fn local(&self, position: DVec3) -> Vec3 {
        (position - self.origin).as_vec3()
    }

    /// From the navmesh's own points to a position with z up.
    #[inline]
    pub(crate) fn global(&self, point: Vec3) -> DVec3 {
        self.origin + point.as_dvec3()
    }

    fn local_from_game(&self, point: impl Point) -> Vec3 {
        self.local(self.up().to_z_up(point.to_dvec3()))
    }
}

/// The length by which tolerances are set, so that none depends on the game's unit.
fn median_edge(outlines: &[Vec<DVec3>], up: Up) -> Result<f32, NavmeshError> {
    let (mut lengths, mut level, mut whole) = (Vec::new(), 0.0, 0.0);
    for outline in outlines {
        for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let normal = (a - outline[0]).cross(b - outline[0]);
            (level, whole) = (level + normal.z.abs(), whole + normal.length());
            lengths.extend(Some(a.distance(b) as f32).filter(|&length| length > 0.0));
        }
    }
    if level < LEAST_LEVEL_SHARE * whole {
        return Err(NavmeshError::WrongUp(up));
    }
    lengths.sort_unstable_by(f32::total_cmp);
    lengths.get(lengths.len() / 2).copied().ok_or(NavmeshError::Empty)
}

impl TryFrom<NavmeshData> for Navmesh {
    type Error = NavmeshError;

    fn try_from(data: NavmeshData) -> Result<Self, NavmeshError> {
        Self::new(data)
    }
}

impl From<Navmesh> for NavmeshData {
    fn from(navmesh: Navmesh) -> Self {
        let closed = (0..).zip(&navmesh.polygons).filter(|(_, polygon)| polygon.is_closed).map(|(index, _)| index);
        Self { closed: closed.collect(), ..navmesh.data }
    }
}
