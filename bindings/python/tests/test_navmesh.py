import pickle
from pathlib import Path

import numpy as np
import pytest

from forecase import Navmesh, Tracker

# Three squares in a row along x.
VERTICES = np.array([(x, y, 0) for x in (0, 100, 200, 300) for y in (0, 100)])
SQUARES = np.array([0, 2, 3, 1]) + np.array([[0], [2], [4]])
OBJ = "".join(f"v {x} {y} {z}\n" for x, y, z in VERTICES) + "f 1 3 4 2\nf 3 5 6 4\nf 5 7 8 6\n"


def test_arrays_and_obj_give_the_same_ground(tmp_path: Path) -> None:
    (tmp_path / "hall.obj").write_text(OBJ)
    for navmesh in (Navmesh(VERTICES, SQUARES), Navmesh.from_obj(OBJ), Navmesh.open(tmp_path / "hall.obj")):
        assert (len(navmesh), navmesh.polygon_at((250, 50)), navmesh.neighbours_of(0)) == (3, 2, [1])
        assert navmesh.is_clear((50, 50), (250, 50))
        np.testing.assert_allclose(navmesh.nearest_point((50, 50, 20)), [50, 50, 0], atol=1e-3)


def test_doors_links_and_the_up_axis_survive_pickling() -> None:
    polygons = [[0, 2, 3], [0, 3, 1], *SQUARES[1:]]
    navmesh = Navmesh(VERTICES[:, [0, 2, 1]], polygons, up="y", closed={2}, links=[[(80, 0, 20), (250, 0, 50)]])
    navmesh = pickle.loads(pickle.dumps(navmesh))
    assert not navmesh.is_clear((50, 0, 50), (250, 0, 50))
    assert (sorted(navmesh.neighbours_of(0)), navmesh.neighbours_of(3)) == ([1, 3], [])


def test_a_trackers_doors_close_and_open() -> None:
    tracker = Tracker()
    with pytest.raises(ValueError, match="`set_navmesh`"):
        tracker.set_closed(1, True)
    tracker.set_navmesh(Navmesh(VERTICES, SQUARES))
    for closed in (True, False):
        tracker.set_closed(1, closed)
        assert tracker.navmesh.is_clear((50, 50), (250, 50)) != closed
    with pytest.raises(ValueError, match="`polygon`"):
        tracker.set_closed(3, True)
    with pytest.raises(ValueError, match="`up`"):
        Tracker(up="y").set_navmesh(tracker.navmesh)
    tracker.set_navmesh(None)
    assert tracker.navmesh is None


def test_bad_navmeshes_raise(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="polygon 0 uses vertex 9"):
        Navmesh(VERTICES, [[0, 1, 9]])
    with pytest.raises(ValueError, match="`polygons`"):
        Navmesh(VERTICES, [[0, 1, -1]])
    with pytest.raises(ValueError, match="`vertices` has shape"):
        Navmesh(VERTICES.ravel(), SQUARES)
    with pytest.raises(ValueError, match="line 12"):
        Navmesh.from_obj(OBJ + "v 1\n")
    with pytest.raises(FileNotFoundError, match="absent"):
        Navmesh.open(tmp_path / "absent.obj")
