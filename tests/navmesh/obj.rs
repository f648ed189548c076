//! OBJ as exporters write it.

use forecase::Up;
use forecase::navmesh::{Navmesh, NavmeshData};

const PLAIN: &str = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nf 1 2 3\nf 1 3 4\nl 2 4\n";

fn read(text: &str) -> Result<NavmeshData, String> {
    Navmesh::from_obj(text, Up::Z).map(NavmeshData::from).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_gives_the_same_navmesh() {
    let plain = read(PLAIN).unwrap();
    assert_eq!(
        (&plain.indices[..], &plain.links[..]),
        (&[0, 1, 2, 0, 2, 3][..], &[[[4.0, 0.0, 0.0], [0.0, 4.0, 0.0]]][..])
    );
    let exported = "# Level\nmtllib a b.mtl\no Ground\nv 0 0 0 1\nv\t4.0e0  0 0 # east\nv +4 4 0 0.5 0.5 0.5\nvt 0 0\n\
        vn 0 0 1\n\ng a\ns off\nusemtl b\nf -3/1/1 -2//1 -1/1\n v 0 4 0\nf 1 \\\n 3 4\nl 2/1 -1";
    for text in [exported, &format!("\u{feff}{PLAIN}"), &exported.replace('\n', "\r\n"), &PLAIN.replace('\n', "\r")] {
        assert_eq!(read(text).as_ref(), Ok(&plain), "{text}");
    }
}

#[test]
fn a_broken_line_is_named() {
    for (line, problem) in [
        ("v 1,5 0 0", "\"1,5\" is not a number such as -1.5"),
        ("v nan 0 0", "\"nan\" is not a number such as -1.5"),
        ("v 1 2", "a vertex needs three numbers, with spaces between"),
        ("f 0 1 2", "\"0\" is not one of the 4 vertices so far, which count from 1"),
        ("f 1 2 -5", "\"-5\" is not one of the 4 vertices so far, which count from 1"),
        ("f 1 2", "polygon 2 has 2 corners, but needs at least 3"),
        ("f 1 3 2 4", "polygon 2 is not convex; export triangles"),
        ("l 1", "a link needs two vertices"),
        ("time,x,y", "\"time,x,y\" is not an OBJ statement such as `v`, `f` or `l`"),
    ] {
        assert_eq!(read(&format!("{PLAIN}{line}").replace('\n', "\r\n")), Err(format!("line 8: {problem}")));
    }
    assert_eq!(read("").unwrap_err(), "the navmesh has no polygon with any area");
}
