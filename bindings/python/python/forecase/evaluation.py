"""Experiments, with DataFrames out. It needs the extra `pandas`.

A method is a built-in one's name, or a class of your own, which is made afresh for each match. Its constructor is given
those of the settings `horizon`, `seed`, `capacity`, `k`, `alpha`, `beta` and `delta` that it names and that are set.
"""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from forecase._forecase import Sighting, Trace, estimate, play_matches, score_traces

__all__ = ["Policy", "Predictor", "Sighting", "compare", "evaluate", "evaluate_in_arena"]

SETTINGS = ("horizon", "capacity", "k", "eviction", "alpha", "beta", "delta", "views")
_LABELS = ("player", "agent", "method", "learning", "skill", *SETTINGS)


class Predictor(Protocol):
    """A way to forecast movement.

    It may also have `end_match()`, `radius_in(player, seconds, share)`, `log_density(player, seconds, point)`, and
    `sample(player, k, times)`, which gives `k` paths with a position at each time.
    """

    def observe(self, sightings: list[Sighting]) -> None:
        """Learns from everyone who is seen at one instant."""

    def position_in(self, player: int, seconds: float) -> ArrayLike | None:
        """Where the player will be, `seconds` after they were last seen."""


class Policy(Protocol):
    """Which cases the paper's method keeps.

    It may also have `threshold()`: a case whose metric is below that gives way to a duplicate. By default none does.
    """

    def metric(self, age: float, idle: float, uses: int, distance: float, credit: float) -> float:
        """The worth of keeping a case, given its distance from the newcomer. A full library evicts the lowest.

        `credit` is how much larger the misses would have been without the case, in all.
        """


Method: TypeAlias = str | type[Predictor] | type[Policy]
Source: TypeAlias = Trace | pd.DataFrame | str | os.PathLike[str]
_Entry: TypeAlias = tuple[str, Callable[[dict[str, Any]], object] | None, bool]


def evaluate(
    traces: Source | Sequence[Source] | Mapping[str, Source],
    methods: Method | Iterable[Method] = (),
    **settings: object,
) -> pd.DataFrame:
    """Scores each method on each trace, as `forecase eval` does, and gives a row for each. A mapping names the traces.

    Each of `SETTINGS` takes a value or a list to sweep. The others are the keys of an experiment file's `[traces]`.
    """
    if about_files := settings.keys() & {"files", "scenes", "columns", "fps"}:
        raise TypeError(f"`{min(about_files)}` is for files; give the files, or a `Trace` of each, as `traces`")
    if not isinstance(traces, Mapping):
        listed = [traces] if isinstance(traces, Trace | pd.DataFrame | str | os.PathLike) else traces
        traces = {str(it if isinstance(it, str | os.PathLike) else place): it for place, it in enumerate(listed)}
    if not traces:
        raise ValueError("`traces` is empty")
    named = [(str(name), trace) for name, trace in traces.items()]
    return pd.DataFrame(json.loads(score_traces(named, _entries(methods), _experiment("traces", settings))))


def evaluate_in_arena(methods: Method | Iterable[Method] = (), **settings: object) -> pd.DataFrame:
    """Plays the matches of `forecase arena`, and gives a row for each.

    Each of `SETTINGS` takes a value or a list to sweep. The others are the keys of an experiment file's `[arena]`.
    """
    return pd.DataFrame(json.loads(play_matches(_entries(methods), _experiment("arena", settings))))


def compare(results: pd.DataFrame, column: str, baseline: object, figure: str = "error") -> pd.DataFrame:
    """How much higher `figure` is than where `column` is `baseline`, on the same trace or seed with the same settings.

    There is a row for each method and combination of settings: the mean `difference`, the `margin` of its 95% interval,
    and the number of `pairs`.
    """
    labels = [name for name in _LABELS if name in results]
    if column not in labels:
        raise ValueError(f"`column` is {column!r}, but must be one of {labels}")
    if figure not in results:
        raise ValueError(f"`figure` is {figure!r}, but must be a column of `results`")
    is_baseline = results[column] == baseline
    if not is_baseline.any():
        raise ValueError(f"`baseline` is {baseline!r}, but no row has that `{column}`")
    keys = [name for name in ("trace", "seed", *labels) if name in results and name != column]
    # A baseline is run once for all values of a setting that it ignores, and has none in that column.
    shared = [name for name in keys if results.loc[is_baseline, name].notna().any()]
    baselines = results.loc[is_baseline, [*shared, figure]].rename(columns={figure: "_baseline"})
    pairs = results[~is_baseline].merge(baselines, on=shared)
    rows = [
        (*label, *estimate((group[figure] - group["_baseline"]).tolist()))
        for label, group in pairs.groupby(labels, dropna=False, sort=False)
    ]
    table = pd.DataFrame(rows, columns=[*labels, "difference", "margin", "pairs"])
    return table[table["pairs"] > 0].reset_index(drop=True)


def _entries(methods: Method | Iterable[Method]) -> list[_Entry]:
    is_one = isinstance(methods, str) or not isinstance(methods, Iterable)
    entries = [_entry(method) for method in cast("Iterable[Method]", [methods] if is_one else methods)]
    if len({name for name, *_ in entries}) < len(entries):
        raise ValueError("`methods` has two of the same name")
    return entries


def _entry(method: Method) -> _Entry:
    """Its name, what makes it from the settings unless it is built in, and whether it is a policy."""
    if isinstance(method, str):
        return method, None, False
    is_predictor = hasattr(method, "observe") and hasattr(method, "position_in")
    if not isinstance(method, type) or not (is_predictor or hasattr(method, "metric")):
        raise TypeError(f"`methods` has {method!r}, which is not a name, or the class of a `Predictor` or a `Policy`")
    wanted = inspect.signature(method).parameters

    def make(settings: dict[str, Any]) -> object:
        return method(**{name: value for name, value in settings.items() if name in wanted and value is not None})

    return method.__name__, make, not is_predictor


def _experiment(table: str, settings: Mapping[str, object]) -> str:
    """The text of an experiment file, so that the library checks every value. TOML spells these values as JSON does."""

    def plain(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        return list(value) if isinstance(value, Iterable) else str(value)

    def lines(is_swept: bool) -> list[str]:
        given = [(name, it) for name, it in settings.items() if (name in SETTINGS) == is_swept and it is not None]
        return [f"{name} = {json.dumps(value, ensure_ascii=False, default=plain)}" for name, value in given]

    return "\n".join([f"[{table}]", *lines(is_swept=False), "[sweep]", *lines(is_swept=True)])
