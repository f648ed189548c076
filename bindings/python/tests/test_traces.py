import pickle
import re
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
    path.write_text("time,entity,x,y\n0,ada,0,0\n5,ada,1,0\n")
    assert list(pickle.loads(pickle.dumps(Trace.open(path, seconds=True))).columns()["time"]) == [0, 5]


def test_files_of_other_shapes_are_read() -> None:
    numbered = Trace.from_bytes(
        b"0  7  1 2\n10 7  3 4\n", headers={"time": 1, "entity": 2, "x": 3, "y": 4}, frame_rate=25
    )
    assert numbered.to_bytes() == b"time,entity,x,y\n0,7,1,2\n0.4,7,3,4\n"
    wide = Trace({"ts in ms": [0, 50], "red_x": [0, 1], "red_y": [0, 0], "ball_x": [5, 5], "ball_y": [6, 7]})
    assert (wide.entities, wide.columns()["time"][-1]) == (["red", "ball"], 0.05)


def test_velocity_and_context_are_columns() -> None:
    csv = b"time,entity,x,y,z,vx,vy,vz,action,context\n0,ada,0,0,1,2,3,4,roll,attack(sweep)\n"
    columns = Trace.from_bytes(csv).columns()
    assert [columns[name][0] for name in ("vx", "vy", "vz", "context")] == [2, 3, 4, "attack(sweep)"]
    assert Trace(columns).to_bytes() == csv
    assert "context" not in Trace.from_bytes(csv, headers={"context": None}).columns()


@pytest.mark.parametrize(
    ("csv", "advice"),
    [
        (b"0,1,2,3\n", 'headers={"time": 1, "entity": 2, "x": 3, "y": 4}'),
        (
            b"time,x,y\n0,0,0\n0,1,1\n0,2,2\n",
            'headers={"entity": "HEADER"}; if it has one, pass headers={"entity": None}',
        ),
        (b"time,x,z\n0,0,0\n", 'headers={"y": "HEADER"}, or pass y_up=True'),
        (
            b"time,x,y\n0,0,0\n50,1,1\n",
            "milliseconds=True for milliseconds, frame_rate=RATE for frames, or seconds=True",
        ),
        (b"frame,x,y\n0,0,0\n", "with `frame_rate`, or pass seconds=True"),
    ],
)
def test_advice_names_arguments_and_not_flags(csv: bytes, advice: str) -> None:
    with pytest.raises(ValueError, match=re.escape(advice)):
        Trace.from_bytes(csv)


def test_bad_traces_raise(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="absent"):
        predict(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="line 2"):
        Trace.from_bytes(b"time,entity,x,y\n0,ada,north,0\n")
    with pytest.raises(ValueError, match="`horizon`"):
        predict(DUEL, horizon=0)
    with pytest.raises(ValueError, match="only one of"):
        Trace.open(DUEL, milliseconds=True, frame_rate=20)
    with pytest.raises(TypeError, match="fps"):
        Trace.open(DUEL, fps=20)
