import pickle
from pathlib import Path

import numpy as np
import pytest
from reference import DUEL

from forecase import Trace, Tracker, predict


def test_predict_beats_linear_lead_on_the_duel() -> None:
    trace = Trace.open(DUEL)
    rows, forecasts = trace.columns(), predict(trace)
    mine = rows["entity"] == "p1"
    time, seen = rows["time"][mine], np.column_stack([rows[axis] for axis in "xyz"])[mine]
    said = np.column_stack([forecasts[axis] for axis in "xyz"])[mine]
    is_whole = np.isclose(time[11:] - time[:-11], 0.55)
    lead = seen[1:-10] + 10 * (seen[1:-10] - seen[:-11])
    misses = [np.linalg.norm(guess - seen[11:], axis=1)[is_whole].mean() for guess in (said[1:-10], lead)]
    assert misses[0] < 0.8 * misses[1]
    assert list(forecasts)[:9] == ["time", "entity", "x", "y", "z", "aim_x", "aim_y", "aim_z", "radius90"]
    assert any(str(goal).startswith("pickup:") for goal in forecasts["behaviour"])


def test_predict_keeps_the_files_order_and_teaches_the_given_tracker(tmp_path: Path) -> None:
    path, tracker = tmp_path / "grouped.csv", Tracker()
    path.write_text("time,entity,x,y\n0,ada,0,0\n0.1,ada,1,0\n0,bob,9,9\n0.1,bob,9,8\n")
    forecasts = predict(path, tracker=tracker)
    assert list(forecasts["entity"]) == ["ada", "ada", "bob", "bob"]
    assert forecasts["x"][1] == tracker.forecast("ada").position_in(1)[0]


def test_a_trace_is_read_in_other_units_saved_and_pickled(tmp_path: Path) -> None:
    path = tmp_path / "export.csv"
    path.write_text("time,Who,x,y,z\n0,ada,1,2,3\n50,ada,1,2,4\n")
    trace = Trace.open(path, headers={"entity": "Who"}, milliseconds=True, y_up=True)
    trace.save(path)
    for copy in (trace, Trace.open(path), pickle.loads(pickle.dumps(trace))):
        assert (len(copy), copy.entities) == (2, ["ada"])
        assert [list(copy.columns()[name]) for name in ("time", "y")] == [[0, 0.05], [3, 4]]


def test_a_trace_of_any_rate_pickles(tmp_path: Path) -> None:
    path = tmp_path / "slow.csv"
    path.write_text("time,entity,x,y\n0,ada,0,0\n5000,ada,1,0\n")
    assert list(pickle.loads(pickle.dumps(Trace.open(path, milliseconds=True))).columns()["time"]) == [0, 5]


def test_bad_traces_raise(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="absent"):
        predict(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="line 2"):
        Trace.from_bytes(b"time,entity,x,y\n0,ada,north,0\n")
    with pytest.raises(ValueError, match="`horizon`"):
        predict(DUEL, horizon=0)
