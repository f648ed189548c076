//! Real levels and play, read from the folder that `FORECASE_MATCHES` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use forecase::Up;
use forecase::navmesh::Navmesh;
use forecase::trace::Trace;

/// Whether `to` is at most `hops` polygons from `from`.
fn is_within(navmesh: &Navmesh, from: u32, to: u32, hops: usize) -> bool {
    let (mut seen, mut done) = (vec![from], 0);
    for _ in 0..hops {
        if seen.contains(&to) {
            break;
        }
        for index in std::mem::replace(&mut done, seen.len())..seen.len() {
            for next in navmesh.neighbours_of(seen[index]) {
                if !seen.contains(&next) {
                    seen.push(next);
                }
            }
        }
    }
    seen.contains(&to)
}

#[test]
#[ignore = "needs recorded matches"]
fn real_players_move_between_connected_polygons() {
    let folder = PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder"));
    for map in ["dust2", "inferno", "mirage", "nuke"] {
        let text = std::fs::read_to_string(folder.join(format!("navmeshes/{map}.obj"))).unwrap();
        let navmesh = Navmesh::from_obj(&text, Up::Z).unwrap();
        let trace = Trace::open(folder.join(format!("traces/tactical/{map}_1.csv"))).unwrap();
        let (mut last, mut moves, mut connected) = (BTreeMap::new(), 0.0, 0.0);
        for row in trace.rows() {
            let polygon = navmesh.polygon_at(row.position.unwrap()).unwrap();
            if let Some((time, before)) = last.insert(row.entity.index(), (row.time, polygon))
                && (before != polygon && row.time - time < 0.2 && !row.events.jumped())
            {
                moves += 1.0;
                connected += f64::from(is_within(&navmesh, before, polygon, 8));
            }
        }
        println!("{map}: {:.4} of {moves} moves to another polygon are connected", connected / moves);
        assert!(connected / moves >= 0.98);
    }
}
