import itertools
import math
import pickle
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import reference
from reference import AHEAD, words

import forecase
from forecase import Projectile, Shot, Tracker

PROJECTILE = Projectile(900, hit_radius=40, gravity=100, wind_up=0.125, inherit=(10, 20), skill=0.75, seed=3)
LEGAL = {"west", "tiré"}


def after_a_walk() -> Tracker:
    """Ada has walked along x at 100 units a second, up to x = 200, with y up."""
    tracker = Tracker(up="y", capacity=64)
    for tick in range(41):
        assert tracker.observe(tick / 20, "ada", (5 * tick, 0))
    return tracker


def answer(tracker: Tracker, player: int, position: np.ndarray) -> list[str]:
    forecast = tracker.forecast(player)
    shot = forecast.intercept(position + np.array([300, 200, 10]), PROJECTILE)
    chance, end = forecast.routes(AHEAD)[-1]
    line = words([*forecast.position_in(AHEAD), forecast.radius_in(AHEAD), *forecast.aim_in(AHEAD, 40)])
    line += words([*shot.direction, *shot.target, shot.flight_time, shot.chance]) if shot else ["-"] * 8
    line += words([chance, *end])
    for ranked in [
        tracker.behaviours(player),
        tracker.actions(player, AHEAD),
        tracker.next_actions(player),
        tracker.actions(player, AHEAD, legal=LEGAL),
        tracker.actions(player, steps=2, legal=LEGAL),
        tracker.next_actions(player, legal=LEGAL),
    ]:
        line += [ranked[0][0], *words(ranked[0][1])] if ranked else ["-", "-"]
    destination = tracker.destination(player)
    return line + (words(np.append(*destination)) if destination else ["-"] * 4)


def test_answers_are_rusts_across_saving_and_pickling(tmp_path: Path) -> None:
    columns, tracker, lines = reference.sightings(), Tracker(), []
    starts = np.unique(columns["time"], return_index=True)[1]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True)):
        if number == 1000:
            tracker.save(tmp_path / "mi-temps-é.model")
            tracker = pickle.loads(pickle.dumps(Tracker.load(tmp_path / "mi-temps-é.model")))
        frame = {name: column[start:end] for name, column in columns.items()}
        tracker.observe_batch(**frame)
        lines += [answer(tracker, *row) for row in zip(frame["player"], frame["position"], strict=True)]
    assert lines == reference.answers()
    assert tracker.to_bytes() == (reference.FOLDER / "tracker.model").read_bytes()


@pytest.mark.parametrize("parallel", [False, True])
def test_one_batch_gives_rusts_positions_for_a_whole_match(parallel: bool) -> None:
    positions = Tracker().observe_batch(**reference.sightings(), ahead=AHEAD, parallel=parallel)
    assert [words(position) for position in positions] == [line[:3] for line in reference.answers()]


def test_single_sightings_teach_what_a_batch_does() -> None:
    columns = reference.sightings()
    rows = np.flatnonzero(columns["player"] == columns["player"][0])[:600]
    columns = {name: [column[row] for row in rows] for name, column in columns.items()}
    single, batched = Tracker(), Tracker()
    batched.observe_batch(**columns)
    for cells in zip(*columns.values(), strict=True):
        row = {name: cell for name, cell in zip(columns, cells, strict=True) if np.all(cell == cell)}
        single.observe(**row | {"team": int(row["team"]), "firing": bool(row["firing"])})
    assert single.to_bytes() == batched.to_bytes()


def test_a_batch_takes_any_layout_and_marks_late_rows() -> None:
    positions = np.asfortranarray([[0, 0], [5, 0], [9, 9]], dtype=np.int32)
    forecasts = Tracker().observe_batch([0, 0.05, 0.01], np.array(["ada"] * 3), positions, ahead=0)
    np.testing.assert_array_equal(forecasts, [[0, 0, 0], [5, 0, 0], [math.nan] * 3])
    assert Tracker().observe_batch(0.0, np.arange(3), positions).shape == (3, 3)
    assert Tracker().observe_batch([], [], np.empty((0, 3))).shape == (0, 3)


def test_a_forecast_answers_in_the_games_axes_and_outlives_its_track() -> None:
    tracker = after_a_walk()
    forecast = pickle.loads(pickle.dumps(tracker.forecast("ada")))
    tracker.leave("ada")
    assert tracker.forecast("ada") is None
    assert forecast.time == 2
    np.testing.assert_allclose(forecast.position_in([0, 0.5]), [[200, 0, 0], [250, 0, 0]], atol=5)
    np.testing.assert_allclose(forecast.whereabouts(2.5)[0][1], [250, 0, 0], atol=10)
    assert forecast.chance_in(0.5, (250, 0), 40) > 0.5
    assert forecast.shots((0, 0), Projectile(600, gravity=800, high_arc=True))[0].point(0.5)[1] > 100
    assert forecast.intercept((0, 0), Projectile(1)) is None
    assert forecast.vetoing([]) is not None
    assert forecast.vetoing(range(4)) is None


def test_a_point_or_a_time_may_take_any_form() -> None:
    forecast = after_a_walk().forecast("ada")
    columns = np.array([[250.0, 9.0], [1.0, 9.0], [2.0, 9.0]])
    points = [(250, 1, 2), columns[:, 0], columns[:, 0].copy(), columns[:, 0].astype(">f8"), np.array([250, 1, 2])]
    assert len({forecast.chance_in(0.5, point, 10) for point in points}) == 1
    for seconds in (1, 1.0, np.float32(1), np.array(1)):
        np.testing.assert_array_equal(forecast.position_in(seconds), forecast.position_in([1])[0], strict=True)


def test_a_given_velocity_is_used_from_the_first_sighting() -> None:
    tracker = Tracker()
    tracker.observe(0, "ada", (0, 0), velocity=(100, 0))
    assert tracker.forecast("ada").position_in(0.1)[0] == pytest.approx(10, abs=2)
    ahead = Tracker().observe_batch(0, [1, 2], np.zeros((2, 2)), velocity=[[0, 100], [math.nan] * 2], ahead=0.1)
    np.testing.assert_allclose(ahead[:, 1], [10, 0], atol=2)


def test_the_origin_may_shift_and_the_world_may_wrap() -> None:
    tracker = after_a_walk()
    tracker.shift_origin((-200, 0, 7))
    np.testing.assert_allclose(tracker.forecast("ada").position_in(0.5), [50, 0, 7], atol=5)
    tracker = after_a_walk()
    tracker.set_wrap((0, 0), (220, 0))
    np.testing.assert_allclose(tracker.forecast("ada").position_in(0.5), [30, 0, 0], atol=5)


def test_the_steady_position_glides_when_the_forecast_jumps() -> None:
    tracker = after_a_walk()
    before = tracker.forecast("ada").steady_position(2.05, 0.5)
    tracker.observe(2.05, "ada", (203, 0, 3))
    forecast = tracker.forecast("ada")
    assert math.dist(forecast.steady_position(2.05, 0.5), before) < 0.2 * math.dist(forecast.position_in(0.5), before)
    np.testing.assert_allclose(forecast.steady_position(3.05), forecast.position_in(1), atol=0.1)


def test_samples_follow_the_density() -> None:
    tracker, steps = Tracker(), np.random.default_rng(0).normal(size=(200, 2))
    tracker.observe_batch(np.arange(200) / 10, ["ada"] * 200, steps.cumsum(0))
    forecast = tracker.forecast("ada")
    paths, centre, radius = forecast.sample(400, [0.5, 1]), forecast.position_in(1), forecast.radius_in(1, 0.7)
    assert paths.shape == (400, 2, 3)
    assert np.mean(np.linalg.norm(paths[:, 1] - centre, axis=1) < radius) == pytest.approx(0.7, abs=0.05)
    assert np.array_equal(paths, forecast.sample(400, [0.5, 1], seed=0))
    assert not np.array_equal(paths, forecast.sample(400, [0.5, 1], seed=1))

    ticks, width = np.linspace(-radius, radius, 60, retstep=True)
    grid = np.stack(np.meshgrid(ticks, ticks, [0], indexing="ij"), axis=-1)[:, :, 0]
    densities = np.exp(forecast.log_density(1, centre + grid))
    assert densities[np.linalg.norm(grid, axis=-1) < radius].sum() * width**2 == pytest.approx(0.7, abs=0.03)
    assert math.isfinite(forecast.log_density(1, (1e12, 0)))
    assert list(forecast.log_density([0.5, 1], centre)) == [forecast.log_density(t, centre) for t in (0.5, 1)]

    batch = tracker.sample_batch(["nobody", "ada"], 400, [0.5, 1])
    np.testing.assert_array_equal(batch, [paths * math.nan, paths])
    batch = tracker.log_density_batch(["nobody", "ada"], [0.5, 1], paths[:2])
    np.testing.assert_array_equal(batch, [[math.nan] * 2, forecast.log_density([0.5, 1], paths[1])])


def test_each_setting_of_a_projectile_changes_its_shot() -> None:
    forecast = after_a_walk().forecast("ada")

    def shot(**settings: object) -> Shot | None:
        return forecast.intercept((200, 100, 600), Projectile(600, **{"hit_radius": 20} | settings))

    flights = [shot(thrust=900), shot(thrust=900, top_speed=700), shot(), shot(drag=0.3)]
    assert all(quick.flight_time < slow.flight_time for quick, slow in itertools.pairwise(flights))
    assert (shot(range=500), shot(life=0.5)) == (None, None)
    np.testing.assert_allclose(shot(gravity_vector=(0, -200, 0)).direction, shot(gravity=200).direction, atol=1e-6)
    assert (shot().is_at_floor, shot().damage) == (False, shot().chance)
    shots = forecast.shots((200, 100, 600), Projectile(600, hit_radius=1, blast_radius=120, feet=24))
    blast = next(shot for shot in shots if shot.is_at_floor)
    assert blast.target[1] == pytest.approx(-24, abs=1)
    assert 0 < blast.damage < blast.chance


def test_the_version_is_the_librarys() -> None:
    manifest = (Path(__file__).parents[3] / "Cargo.toml").read_text("utf-8")
    assert forecase.__version__ == re.search(r'^version = "(.*)"', manifest, re.MULTILINE)[1]


def test_turn_based_play_needs_no_position() -> None:
    tracker = Tracker()
    for turn in range(60):
        tracker.observe(turn, "ada", action=["rock", "paper", "scissors"][turn % 3])
    assert [tracker.actions("ada", steps=steps)[0][0] for steps in (1, 2)] == ["rock", "paper"]
    assert tracker.actions("ada", legal=["paper", "lizard"]) == [("paper", pytest.approx(1))]
    assert tracker.next_actions("ada", legal=[]) == []
    assert tracker.forecast("ada") is None


def test_other_threads_run_during_a_batch() -> None:
    columns, go, ran = reference.sightings(), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    # With this interval, the other thread gets the GIL only if the batch releases it.
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(Tracker().observe_batch(**columns).size and ran for _ in range(20))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_may_share_a_tracker() -> None:
    tracker = Tracker()

    def walk(player: int) -> float:
        for tick in range(200):
            tracker.observe(tick / 20, player, (tick, player))
        return tracker.forecast(player).time

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(walk, range(4))) == [199 / 20] * 4


@pytest.mark.parametrize(
    ("error", "word", "call"),
    [
        (ValueError, "`horizon`", lambda _: Tracker(horizon=-1)),
        (ValueError, "`up`", lambda _: Tracker(up="w")),
        (ValueError, "`position`", lambda t: t.observe(9, "bob", (math.nan, 0))),
        (ValueError, "2 or 3 numbers", lambda t: t.observe(9, 1, (1, 2, 3, 4))),
        (ValueError, "whole number", lambda t: t.observe(9, -1, (1, 2))),
        (TypeError, "whole number", lambda t: t.observe(9, 1.5, (1, 2))),
        (ValueError, "whole number", lambda t: t.observe_batch(9, np.array([-1]), [[0, 0]])),
        (ValueError, "row 1: `position`", lambda t: t.observe_batch([8, 9], [1, 1], [[0, 0], [math.inf, 0]])),
        (ValueError, "`position` has shape", lambda t: t.observe_batch(9, [1, 2], [[0, 0]])),
        (ValueError, "`time` has shape", lambda t: t.observe_batch([9], [1, 2])),
        (ValueError, "`action` has 0 items", lambda t: t.observe_batch(9, [1], action=[])),
        (ValueError, "`team`", lambda t: t.observe_batch(9, [1], team=0.5)),
        (ValueError, "`seconds`", lambda t: t.forecast("ada").position_in(math.nan)),
        (ValueError, "`share`", lambda t: t.forecast("ada").radius_in(1, 90)),
        (MemoryError, "`k`", lambda t: t.forecast("ada").sample(2**60, [1])),
        (ValueError, "`times`", lambda t: t.sample_batch(["ada"], 1, [math.inf])),
        (ValueError, "`t` has shape", lambda t: t.forecast("ada").log_density([1, 2], [[0, 0]] * 3)),
        (ValueError, "`point` has shape", lambda t: t.log_density_batch(["ada"], [1, 2], [[0, 0]])),
        (ValueError, "`offset`", lambda t: t.shift_origin((math.nan, 0))),
        (ValueError, "`speed`", lambda t: t.forecast("ada").intercept((0, 0), Projectile(0))),
        (ValueError, "not both", lambda t: t.actions("ada", 1, steps=1)),
        (TypeError, "not one name", lambda t: t.actions("ada", legal="rock")),
        (ValueError, "`up`", lambda t: t.merge(Tracker())),
        (ValueError, "truncated", lambda t: Tracker.from_bytes(t.to_bytes()[:-1])),
        (FileNotFoundError, "absent.model", lambda _: Tracker.load("absent.model")),
        (FileNotFoundError, "absent", lambda t: t.save("absent/a.model")),
    ],
)
def test_bad_arguments_raise_and_change_nothing(
    error: type[Exception], word: str, call: Callable[[Tracker], object]
) -> None:
    tracker = after_a_walk()
    with pytest.raises(error, match=word):
        call(tracker)
    assert tracker.to_bytes() == after_a_walk().to_bytes()
