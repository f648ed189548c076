"""What the first release wrote, in format version 2, must open in every later one."""

import gzip
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from test_engine import after_rounds

from forecase import Engine, Habits, Trace, Tracker

FIXTURES = Path(__file__).parent / "fixtures" / "v2"


def unpickled(name: str) -> object:
    return pickle.loads(gzip.decompress((FIXTURES / f"{name}.pickle.gz").read_bytes()))


def test_the_releases_engine_opens() -> None:
    """It is `after_rounds` of test_engine.py."""
    for engine in (Engine.load(FIXTURES / "engine.model"), unpickled("engine")):
        np.testing.assert_array_equal(engine.predict([2], 3)[0].round(), [[3], [0], [1]])
        assert engine.behaviours("ada")[0][0] == "leave"
        assert engine.cases == after_rounds().cases


def test_the_releases_tracker_and_trace_open() -> None:
    """The tracker saw Ada play rock, paper and scissors in turn, for 60 turns."""
    tracker = unpickled("tracker")
    tracker.end_match()
    for turn, action in enumerate(["rock", "paper"]):
        tracker.observe(turn, "ada", action=action)
    assert tracker.actions("ada")[0][0] == "scissors"
    assert list(unpickled("trace").columns()["time"]) == [0, 5]


def test_the_releases_forecast_is_refused_with_advice() -> None:
    with pytest.raises(ValueError, match=r"earlier version.*ask a tracker for a new one"):
        unpickled("forecast")


def test_loading_keeps_within_a_memory_limit(tmp_path: Path) -> None:
    tracker, path = Tracker(), tmp_path / "large.model"
    tracker.save(path)
    with pytest.raises(MemoryError, match=r"large\.model.*`memory_limit`"):
        Tracker.load(path, memory_limit=2**20)
    with pytest.raises(MemoryError):
        Tracker.from_bytes(tracker.to_bytes(), memory_limit=2**20)
    assert Tracker.load(path, memory_limit=2**27).to_bytes() == tracker.to_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_too_many_players_raise_and_do_not_abort() -> None:
    program = """if True:
        import resource, numpy, forecase
        tracker, players = forecase.Tracker(), numpy.arange(60_000)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**28,) * 2)
        try:
            tracker.observe_batch(0, players, numpy.zeros((len(players), 2)))
        except MemoryError as error:
            print(error)
    """
    assert "60000 players" in subprocess.check_output([sys.executable, "-c", program], text=True)


@pytest.mark.parametrize("thing", [Tracker(capacity=16), Habits(), Trace({"time": [0], "action": ["wait"]})])
def test_saving_replaces_a_file_at_once_and_leaves_no_other(thing: Tracker | Habits | Trace, tmp_path: Path) -> None:
    path, link = tmp_path / "file", tmp_path / "link"
    path.write_text("old")
    link.symlink_to(path)
    with path.open() as reader:
        thing.save(link)
        assert reader.read() == "old"
    assert path.read_bytes() == thing.to_bytes()
    with pytest.raises(IsADirectoryError, match=tmp_path.name):
        thing.save(tmp_path)
    assert sorted(tmp_path.iterdir()) == [path, link]
