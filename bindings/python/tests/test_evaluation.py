import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reference import DUEL

from forecase import Arena
from forecase.evaluation import Sighting, compare, evaluate, evaluate_in_arena

FRAME = pd.read_csv(DUEL, nrows=1800)
PARTS = {"early": FRAME[:600], "middle": FRAME[600:1200], "late": FRAME[1200:]}


class Still:
    """The built-in method `none`, with a radius that holds everything."""

    def __init__(self) -> None:
        self.places = {}

    def observe(self, sightings: list[Sighting]) -> None:
        self.places |= {seen.player: seen.position for seen in sightings}

    def position_in(self, player: int, seconds: float) -> tuple[float, float, float]:
        return self.places[player]

    def radius_in(self, player: int, seconds: float, share: float) -> float:
        return 1e9


class ByAge:
    """The paper's metric with only its term for age."""

    def __init__(self, alpha: float) -> None:
        self.alpha = np.float32(alpha)

    def metric(self, age: float, idle: float, uses: int, distance: float, credit: float) -> float:
        return -self.alpha * age

    def threshold(self) -> float:
        return -0.1


class Backwards(ByAge):
    def metric(self, age: float, idle: float, uses: int, distance: float, credit: float) -> float:
        return self.alpha * age


def test_a_predictor_of_ones_own_is_scored_as_a_built_in_one() -> None:
    results = evaluate(PARTS, ["none", Still], horizon=np.array([0.25, 0.5]), hit_radius=40)
    theirs, ours = (results[results["method"] == name] for name in ("none", "Still"))
    assert list(ours["trace"]) == [*PARTS] * 2
    assert list(ours["miss"]) == list(theirs["miss"])
    assert list(ours["cover"]) == [1] * 6

    results = evaluate_in_arena(["none", Still], players="strafer", seeds=2, seconds=20)
    theirs, ours = (results[results["method"] == name] for name in ("none", "Still"))
    assert ours[["seed", "hit", "error"]].values.tolist() == theirs[["seed", "hit", "error"]].values.tolist()


def test_a_policy_of_ones_own_decides_what_the_papers_method_keeps() -> None:
    results = evaluate(PARTS["early"], ["paper", ByAge, Backwards], capacity=32, alpha=0.5, beta=0, delta=0)
    results = results.set_index("method")
    assert results.loc["paper", "evictions"] > 0
    assert list(results.loc["ByAge", ["miss", "evictions"]]) == list(results.loc["paper", ["miss", "evictions"]])
    assert results.loc["Backwards", "miss"] != results.loc["paper", "miss"]


def test_differences_are_paired_within_each_setting() -> None:
    results = evaluate(PARTS, ["linear", "paper"], capacity=[16, 64], eviction=["oldest", "random"])
    errors = results[results["method"] == "paper"].pivot_table("error", "trace", ["eviction", "capacity"])
    differences = errors["oldest"] - errors["random"]
    table = compare(results, "eviction", "random")
    assert list(table["capacity"]) == [16, 64]
    np.testing.assert_allclose(table["difference"], differences.mean())
    # Student's t for two degrees of freedom.
    np.testing.assert_allclose(table["margin"], 4.3027 * differences.sem(), rtol=1e-4)
    table = compare(results, "method", "linear").set_index(["eviction", "capacity"])
    np.testing.assert_allclose(table["difference"].sort_index(), errors.mean() - 1)
    assert list(table["pairs"]) == [3] * 4


@pytest.mark.parametrize("role", ["watch", "chase", "escort"])
def test_an_arena_plays_the_command_lines_match(role: str) -> None:
    """The figure depends on where the player was at every tick."""
    results = evaluate_in_arena("none", players="strafer", agents=role, first_seed=7, seeds=1, seconds=30)
    arena, places, misses = Arena(["strafer", f"{role}:none"], weapon="rocket", seed=7), [], []
    for _ in range(600):
        places.append(arena.fighters[0].position)
        arena.step()
        player = arena.fighters[0]
        if player.health == 0 or player.event == "spawn":
            places.clear()
        elif len(places) >= 10:
            misses.append(np.linalg.norm(np.subtract(places[-10], player.position)))
    assert results["error"].item() == pytest.approx(np.mean(misses), rel=1e-9)


def test_errors_come_back_as_they_were_raised_or_name_the_argument() -> None:
    class Broken(Still):
        def position_in(self, player: int, seconds: float) -> float:
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        evaluate(PARTS, Broken)
    with pytest.raises(ZeroDivisionError):
        evaluate_in_arena(Broken, players="walker", seeds=2, seconds=5)
    with pytest.raises(TypeError, match="`methods`"):
        evaluate(PARTS, Still())
    with pytest.raises(ValueError, match="`methods`: unknown variant `psychic`"):
        evaluate(PARTS, "psychic")
    with pytest.raises(ValueError, match="`eviction`: unknown variant `newest`"):
        evaluate(PARTS, capacity=64, eviction="newest")
    with pytest.raises(ValueError, match="`sedes`: unknown field"):
        evaluate_in_arena(sedes=3)
    with pytest.raises(ValueError, match="`baseline`"):
        compare(evaluate(PARTS, "none"), "method", "linear")


def test_the_example_goes_from_a_csv_to_a_plot(tmp_path: Path) -> None:
    PARTS["early"].to_csv(tmp_path / "duel.csv")
    command = [sys.executable, Path(__file__).parents[1] / "examples" / "experiment.py", "duel.csv", "errors.svg"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "FadingLead" in (tmp_path / "errors.svg").read_text("utf-8")


def test_whole_paths_are_scored_with_samples_of_ones_own() -> None:
    class Guessing(Still):
        def sample(self, player: int, k: int, times: list[float]) -> np.ndarray:
            return np.array([[np.add(self.places[player], (speed * t, 0, 0)) for t in times] for speed in range(k)])

        def log_density(self, player: int, seconds: float, point: tuple[float, float, float]) -> float:
            return -2.0

    line = pd.DataFrame({"time": np.arange(30) / 2, "entity": "ada", "x": np.arange(30.0), "y": 0.0})
    own, tracker = evaluate(line, [Guessing, "tracker"], predicted=12, samples=3).to_dict("records")
    assert [own[name] for name in ("ade", "fde", "best_ade", "nll", "windows")] == [6.5, 12, 0, 2, 11]
    assert tracker["ade"] < 0.01
