//! A level's walkable ground.

use std::ffi::c_char;

use forecase::DVec3;
use forecase::navmesh::{Navmesh, NavmeshData};

use crate::config::up_axis;
use crate::forecast::finite_point;
use crate::pointer::{array, create, destroy, exclusive, fill, list, output, shared, text};
use crate::sighting::ForecaseVec3;
use crate::status::{ForecaseStatus, Stop, guard};

/// Convex polygons that join where their edges touch, and one-way links between them. Polygons count from 0.
pub struct ForecaseNavmesh(pub(crate) Navmesh);

/// A one-way link, such as a jump or a drop.
#[repr(C)]
pub struct ForecaseLink {
    /// Where it is entered.
    pub start: ForecaseVec3,
    /// Where it leads.
    pub end: ForecaseVec3,
}

/// A navmesh in the game's own axes and unit. Start from all zeros: only the vertices and indices are required.
#[repr(C)]
pub struct ForecaseNavmeshData {
    /// The polygons' corners, which they need not share.
    pub vertices: *const ForecaseVec3,
    pub vertex_count: usize,
    /// The vertices of each convex polygon in turn, in order round it either way.
    pub indices: *const u32,
    pub index_count: usize,
    /// How many indices each polygon has. With none, all are triangles.
    pub sizes: *const u32,
    pub size_count: usize,
    /// Give a two-way link twice.
    pub links: *const ForecaseLink,
    pub link_count: usize,
    /// The polygons that start closed.
    pub closed: *const u32,
    pub closed_count: usize,
    /// The highest step between polygons that join. At zero, it is a third of the median edge's length.
    pub step: f64,
    /// One of `FORECASE_UP_*`. By default z.
    pub up: u32,
}

impl ForecaseNavmeshData {
    unsafe fn read(&self) -> Result<NavmeshData, Stop> {
        let point = |&point: &ForecaseVec3| DVec3::from(point).to_array();
        let ends = |link: &ForecaseLink| [point(&link.start), point(&link.end)];
        unsafe {
            Ok(NavmeshData {
                up: up_axis(self.up)?,
                vertices: array(self.vertices, self.vertex_count, "vertices")?.iter().map(point).collect(),
                indices: array(self.indices, self.index_count, "indices")?.to_vec(),
                sizes: array(self.sizes, self.size_count, "sizes")?.to_vec(),
                links: array(self.links, self.link_count, "links")?.iter().map(ends).collect(),
                closed: array(self.closed, self.closed_count, "closed")?.to_vec(),
                step: (self.step != 0.0).then_some(self.step),
            })
        }
    }
}

unsafe fn ask<T>(
    navmesh: *const ForecaseNavmesh,
    out: *mut T,
    question: impl FnOnce(&Navmesh) -> Result<Option<T>, Stop>,
) -> ForecaseStatus {
    guard(|| unsafe {
        output(out, "out")?.write(question(&shared(navmesh, "navmesh")?.0)?.ok_or(ForecaseStatus::Blocked)?);
        Ok(())
    })
}

/// Checks and joins the polygons. Call it while the level loads. The arrays are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_new(
    data: *const ForecaseNavmeshData,
    out: *mut *mut ForecaseNavmesh,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseNavmesh(Navmesh::new(shared(data, "data")?.read()?)?))) })
}

/// Reads the text of a Wavefront OBJ file: each `f` is a polygon, and each `l` a link. `up` is one of `FORECASE_UP_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_from_obj(
    obj: *const c_char,
    up: u32,
    out: *mut *mut ForecaseNavmesh,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(ForecaseNavmesh(Navmesh::from_obj(text(obj, "obj")?, up_axis(up)?)?))) })
}

/// Frees a navmesh. A tracker's copy stays. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_free(navmesh: *mut ForecaseNavmesh) {
    unsafe { destroy(navmesh) }
}

/// How many polygons there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_polygon_count(
    navmesh: *const ForecaseNavmesh,
    out: *mut usize,
) -> ForecaseStatus {
    unsafe { ask(navmesh, out, |navmesh| Ok(Some(navmesh.polygon_count()))) }
}

/// Closes a polygon, like a door, if `is_closed` is not zero, and otherwise opens it. A tracker's copy does not change:
/// call `forecase_tracker_set_closed` for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_set_closed(
    navmesh: *mut ForecaseNavmesh,
    polygon: u32,
    is_closed: i32,
) -> ForecaseStatus {
    guard(|| Ok(unsafe { exclusive(navmesh, "navmesh") }?.0.set_closed(polygon, is_closed != 0)?))
}

/// The open polygon under `point`, or else the nearest one. If all are closed, `FORECASE_STATUS_BLOCKED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_polygon_at(
    navmesh: *const ForecaseNavmesh,
    point: ForecaseVec3,
    out: *mut u32,
) -> ForecaseStatus {
    unsafe { ask(navmesh, out, |navmesh| Ok(navmesh.polygon_at(finite_point("point", point)?))) }
}

/// The same, for the point of the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_nearest_point(
    navmesh: *const ForecaseNavmesh,
    point: ForecaseVec3,
    out: *mut ForecaseVec3,
) -> ForecaseStatus {
    unsafe { ask(navmesh, out, |navmesh| Ok(navmesh.nearest_point(finite_point("point", point)?).map(Into::into))) }
}

/// Writes 1 if a straight walk from the ground at `start` ends on the floor under `end`, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_is_clear(
    navmesh: *const ForecaseNavmesh,
    start: ForecaseVec3,
    end: ForecaseVec3,
    out: *mut i32,
) -> ForecaseStatus {
    let is_clear =
        |navmesh: &Navmesh| Ok(Some(navmesh.is_clear(finite_point("start", start)?, finite_point("end", end)?).into()));
    unsafe { ask(navmesh, out, is_clear) }
}

/// Writes up to `capacity` open polygons that an edge or a link leads to from `polygon`, once for each way there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_navmesh_neighbours_of(
    navmesh: *const ForecaseNavmesh,
    polygon: u32,
    neighbours: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> ForecaseStatus {
    unsafe {
        list(neighbours, capacity, "neighbours", count, |slots| {
            Ok(fill(slots, shared(navmesh, "navmesh")?.0.neighbours_of(polygon)))
        })
    }
}
