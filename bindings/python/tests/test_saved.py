"""What the first release wrote, in format version 2, must open in every later one."""

import gzip
import pickle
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


def test_the_releases_trace_opens() -> None:
    assert list(unpickled("trace").columns()["time"]) == [0, 5]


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
