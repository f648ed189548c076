import numpy as np
import pytest

from forecase import Navmesh, Search, Sight, Tracker


def lost_in_a_hall() -> Search:
    """The player was last seen at x = 200, running along a hall 2,000 long."""
    vertices = np.array([(x, y, 0) for x in range(0, 2100, 100) for y in (0, 100)])
    tracker = Tracker()
    tracker.set_navmesh(Navmesh(vertices, np.array([0, 2, 3, 1]) + 2 * np.arange(20)[:, None]))
    for frame in range(21):
        tracker.observe(frame / 20, "ada", (100 + 5 * frame, 50, 0))
    return Search(tracker, "ada")


def test_the_belief_moves_on_and_stays_on_the_ground() -> None:
    search = lost_in_a_hall()
    search.step(3.0)
    positions, chances, radii = search.places(3, 100)
    assert positions[0, 0] > 250
    assert ((positions[:, 1] >= 0) & (positions[:, 1] <= 100)).all()
    assert 0.5 < chances.sum() <= 1.001
    assert len(radii) == len(chances) == len(positions)


def test_what_a_guard_sees_is_emptied() -> None:
    def chance_ahead(sights: list[Sight]) -> float:
        search = lost_in_a_hall()
        search.step(3.0, sights)
        positions, chances, _ = search.cells()
        return float(chances[(positions[:, 0] > 400) & (positions[:, 0] < 600)].sum())

    assert chance_ahead([Sight((300, 50, 0), 500, cone=((1, 0, 0), 2.0))]) < 0.2 * chance_ahead([])


def test_bad_input_is_named() -> None:
    with pytest.raises(ValueError, match="player"):
        Search(Tracker(), "nobody")
    with pytest.raises(ValueError, match="cell"):
        lost_in_a_hall().mark_empty(10**6)
