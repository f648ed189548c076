//! Broken meshes and points.

use forecase::Up;
use forecase::navmesh::{Navmesh, NavmeshData};
use proptest::prelude::*;

use crate::house;

#[test]
fn a_broken_mesh_names_its_fault() {
    type Break = fn(&mut NavmeshData);
    let faults: [(Break, &str); 10] = [
        (|data| data.indices[5] = 99, "polygon 1 uses vertex 99, but there are 20"),
        (|data| data.vertices[9][0] = f64::NAN, "polygon 2 has the point [NaN, 7.0, 0.0]"),
        (|data| data.vertices[14] = [13.0, 2.0, 0.3], "polygon 3 is not convex"),
        (|data| data.sizes[4] = 5, "polygon 4 has 5 corners, but 4 indices are left"),
        (|data| data.indices.push(0), "`indices.len()` is 21, but must be the sum of `sizes`"),
        (|data| data.links[0][1][0] = 900.0, "link 0 has an end at [900.0, 5.0, 0.0], far from any polygon"),
        (|data| data.up = Up::Y, "the navmesh stands on edge when up is Y"),
        (|data| data.closed.push(5), "`polygon` is 5"),
        (|data| data.step = Some(-1.0), "`step` is -1.0"),
        (|data| data.sizes = vec![3; 100_001], "the navmesh has 100001 polygons, but may have at most 100000"),
    ];
    for (spoil, message) in faults {
        let mut data = house();
        spoil(&mut data);
        let error = Navmesh::new(data).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn polygons_without_area_keep_their_numbers() {
    let mut data = house();
    data.indices.splice(0..0, [0, 0, 0, 0, 1, 1]);
    data.sizes.splice(0..0, [3, 3]);
    assert_eq!(Navmesh::new(data).unwrap().polygon_at([8.0, 5.0]), Some(2));
}

fn coordinate() -> impl Strategy<Value = f64> {
    prop_oneof![20 => (-3..4).prop_map(f64::from), 1 => prop::sample::select(vec![1e15, -1e9, 1e-12, 1e-30])]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_triangles_and_points_give_an_error_or_finite_answers(
        corners in prop::collection::vec([coordinate(), coordinate()], 6),
        indices in prop::collection::vec(0..6u32, 12),
        unit in prop::sample::select(vec![1.0, 1.0, 1e-12, 1e-22, 1e14]),
        point in [prop::num::f64::ANY | prop::num::f64::ZERO, prop::num::f64::ANY | prop::num::f64::ZERO],
    ) {
        let vertices = corners.iter().map(|[x, y]| [x * unit, y * unit, 0.0]).collect();
        if let Ok(navmesh) = Navmesh::new(NavmeshData { vertices, indices, ..NavmeshData::default() }) {
            prop_assert!(navmesh.nearest_point(point).is_none_or(|point| point.is_finite()));
            prop_assert!(navmesh.nearest_point([0.0, 0.0]).is_some_and(|point| point.is_finite()));
            navmesh.is_clear(corners[0], point);
        }
    }
}
