"""However NumPy and pandas hold a value, it is read as that value."""

import io
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from reference import DUEL

from forecase import Engine, Trace, Tracker, predict

TIMES = np.repeat(np.arange(30) / 8, 2)
PLAYERS = np.tile([3, 7], 30)
POSITIONS = np.column_stack([TIMES * 40 * PLAYERS, TIMES**2 * 64])


def field(array: np.ndarray) -> np.ndarray:
    """The same numbers in a packed record array: unaligned, with a stride that is no multiple of their size."""
    records = np.zeros(len(array), [("name", "S3"), ("value", array.dtype, array.shape[1:])])
    records["value"] = array
    return records["value"]


LAYOUTS: dict[str, Callable[[np.ndarray], Any]] = {
    "field": field,
    "unaligned": lambda array: np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "reversed": lambda array: array[::-1].copy()[::-1],
    "fortran": np.asfortranarray,
    "single": lambda array: array.astype(np.float32),
    "object": lambda array: array.astype(object),
    "masked": np.ma.array,
    "list": np.ndarray.tolist,
    "nullable": lambda array: (pd.Series if array.ndim == 1 else pd.DataFrame)(array).convert_dtypes(),
}


def learned(**columns: object) -> bytes:
    tracker = Tracker(capacity=64)
    tracker.observe_batch(**{"time": TIMES, "player": PLAYERS, "position": POSITIONS} | columns)
    return tracker.to_bytes()


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_reads_the_same(layout: Callable[[np.ndarray], Any]) -> None:
    assert learned(time=layout(TIMES), player=layout(PLAYERS), position=layout(POSITIONS)) == learned()

    tracker, engines = Tracker(), [Engine(2, 2), Engine(2, 2)]
    tracker.observe(0, 1, layout(POSITIONS[-1]))
    np.testing.assert_array_equal(tracker.forecast(1).position_in(layout(np.zeros(2)))[:, :2], [POSITIONS[-1]] * 2)
    for engine, change in zip(engines, [layout, np.array], strict=True):
        engine.observe_batch(change(np.arange(60.0)), 1, change(POSITIONS), change(1 + POSITIONS))
    assert engines[0].to_bytes() == engines[1].to_bytes()


def test_record_arrays_read_as_their_file_does() -> None:
    frame = pd.DataFrame({"time": TIMES, "entity": ["ada", "bob"] * 30, "x": POSITIONS[:, 0], "y": POSITIONS[:, 1]})
    from_text = np.genfromtxt(io.StringIO(frame.to_csv(index=False)), None, delimiter=",", names=True, encoding="utf-8")
    for records in (from_text, frame.to_records(column_dtypes={"entity": "S3"})):
        given = learned(time=records["time"], player=records["entity"], position=records[["x", "y"]])
        assert given == learned(player=["ada", "bob"] * 30)
        assert Trace(records).to_bytes() == Trace.from_bytes(frame.to_csv().encode()).to_bytes()


def test_dates_and_durations_are_seconds() -> None:
    durations = pd.Series(pd.to_timedelta(TIMES, "s"))
    for times in (durations, pd.Timestamp(0) + durations):
        assert learned(time=times) == learned()
    for times in (durations, pd.Timestamp(0, tz="UTC") + durations):
        trace = Trace(pd.DataFrame({"time": times, "entity": PLAYERS, "x": 0, "y": 0}))
        np.testing.assert_array_equal(trace.columns()["time"], TIMES)


@pytest.mark.parametrize("dtype", [object, "string", "category", None])
@pytest.mark.parametrize("missing", [math.nan, pd.NA, None])
def test_text_may_be_missing(missing: object, dtype: object) -> None:
    for name in ("team", "weapon", "action", "context", "events"):
        given = learned(**{name: pd.Series(["red", "blue", missing] * 20, dtype=dtype)})
        assert given == learned(**{name: ["red", "blue", None] * 20})
        assert learned(**{name: pd.Series([missing] * 60, dtype=dtype)}) == learned()
        assert Tracker(capacity=16).observe(0, 1, (0, 0), **{name: missing})
    assert learned(action=pd.Series(["red", "blue", missing] * 20, dtype=dtype)) != learned()


def test_numbers_may_be_missing_or_stand_for_names() -> None:
    expected = learned(health=[50, math.nan] * 30)
    assert learned(health=pd.array([50, pd.NA] * 30, "Int64")) == expected
    assert learned(health=[50, pd.NA] * 30) == expected
    assert learned(health=np.ma.array([50, 9] * 30, mask=[0, 1] * 30)) == expected
    assert learned(action=np.array([4, 6, math.nan] * 20)) == learned(action=["4", "6", None] * 20)


def test_named_teams_are_those_of_a_trace() -> None:
    rows = {"time": TIMES, "entity": ["ada", "bob"] * 30, "x": POSITIONS[:, 0], "y": POSITIONS[:, 1]}
    trace = Trace(rows | {"team": ["red", "blue"] * 30})
    replayed, single = Tracker(capacity=64), Tracker(capacity=64)
    predict(trace, tracker=replayed)
    batched = Tracker.from_bytes(learned(player=rows["entity"], team=trace.columns()["team"]))
    assert batched.checksum() == replayed.checksum()
    assert learned(team="red") == learned(team=["red"] * 60) != learned(team=["red", "blue"] * 30)
    for time, position in zip(TIMES[::2], POSITIONS[::2], strict=True):
        single.observe(time, 3, position, team="red")
    assert single.to_bytes() == learned(time=TIMES[::2], player=PLAYERS[::2], position=POSITIONS[::2], team="red")


def test_rows_that_would_see_the_future_are_refused() -> None:
    order, tracker = np.argsort(PLAYERS, kind="stable"), Tracker(capacity=64)
    with pytest.raises(ValueError, match=r"row 30: `time` goes back from 3\.625 to 0,"):
        tracker.observe_batch(TIMES[order], PLAYERS[order], POSITIONS[order])
    assert tracker.to_bytes() == Tracker(capacity=64).to_bytes()


def test_late_rows_have_no_forecast() -> None:
    again = np.r_[0:60, 0:60]
    forecasts = Tracker().observe_batch(TIMES[again], PLAYERS[again], POSITIONS[again])
    np.testing.assert_array_equal(forecasts[:60], Tracker().observe_batch(TIMES, PLAYERS, POSITIONS))
    assert np.isnan(forecasts[60:-2]).all()

    tracker = Tracker()
    tracker.observe(2, "bob", (0, 0))
    assert np.isnan(tracker.observe_batch([3, 1], ["ada", "bob"], [[0, 0], [1, 1]])[1]).all()


@pytest.mark.parametrize(
    ("error", "name", "value", "rest"),
    [
        (ValueError, "time", ["soon"] * 60, ""),
        (TypeError, "player", [1, None] * 30, "row 1"),
        (TypeError, "player", "ada", "a column"),
        (ValueError, "position", [[0, 0], [0]] * 30, ""),
        (TypeError, "position", POSITIONS * 1j, "complex"),
        (ValueError, "team", [0, 1, -1] * 20, "row 2"),
        (TypeError, "action", ["run", ["hop"]] * 30, "row 1"),
        (TypeError, "ahead", "1", ""),
    ],
)
def test_an_error_names_the_argument(error: type[Exception], name: str, value: object, rest: str) -> None:
    with pytest.raises(error) as caught:
        learned(**{name: value})
    assert str(caught.value).startswith(f"`{name}`: {rest}")


def test_a_dataframe_is_forecast_as_its_file_is_and_in_its_own_order() -> None:
    lines = b"".join(DUEL.read_bytes().splitlines(keepends=True)[:1201])
    frame, expected = pd.read_csv(io.BytesIO(lines)), pd.DataFrame(predict(Trace.from_bytes(lines)))
    grouped = frame.sort_values(["entity", "time"])
    pd.testing.assert_frame_equal(pd.DataFrame(predict(grouped), grouped.index).sort_index(), expected)
    for table in (frame.convert_dtypes(), frame.set_index(["time", "entity"]), Trace.from_bytes(lines).columns()):
        assert Trace(table).to_bytes() == Trace.from_bytes(lines).to_bytes()


def test_a_tables_text_stays_as_it_is() -> None:
    names = ['say "hi", twice', "=1+1", "'=1+1", "two\nlines", "-1.5", "NA", "#1", "é"]
    rows = {"time": [0] * 8, "entity": names, "action": names, "notes": [[1, 2]] * 8}
    assert Trace(rows).entities == list(Trace(rows).columns()["action"]) == names
    with pytest.raises(ValueError, match=r"^row 6: `time` is empty"):
        Trace(rows | {"time": [0] * 6 + [None, 0]})


def test_a_table_with_numbered_columns_is_read_by_their_labels() -> None:
    frame = pd.DataFrame(np.column_stack([TIMES * 8, PLAYERS, POSITIONS]))
    columns = Trace(frame, headers={"time": 0, "entity": 1, "x": 2, "y": 3}, frame_rate=8).columns()
    np.testing.assert_array_equal([columns["time"], columns["x"]], [TIMES, POSITIONS[:, 0]])
    assert list(columns["entity"]) == ["3", "7"] * 30


def test_bad_tables_raise() -> None:
    with pytest.raises(TypeError, match=r"`trace`: a DataFrame.* not list"):
        predict([1, 2])
    with pytest.raises(ValueError, match='`table`: "x" has 1 items'):
        Trace({"time": [0, 1], "x": [0]})
    with pytest.raises(ValueError, match='no `time` column in the header "a,b";'):
        Trace({"a": [0], "b": [0]})
    with pytest.raises(ValueError, match="row 1: `time` is empty"):
        predict(pd.DataFrame({"time": [0, None], "entity": ["ada", None], "x": [0, None], "y": [0, None]}))
