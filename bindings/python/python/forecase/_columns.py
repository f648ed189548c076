"""Turns the arrays and tables of NumPy and pandas into plain ones, for the native module. It never imports pandas."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_missing(cell: object) -> bool:
    """Whether `cell` is one of the ways in which Python, NumPy and pandas say "unknown"."""
    pandas = sys.modules.get("pandas")
    if cell is None or cell is np.ma.masked or (pandas is not None and (cell is pandas.NA or cell is pandas.NaT)):
        return True
    return isinstance(cell, float | np.floating) and bool(cell != cell)


def numbers(given: object) -> NDArray[np.float64]:
    """An aligned array of doubles in C order. What is missing is NaN, and dates and durations are in seconds."""
    array = np.asanyarray(given)
    if array.dtype.names:
        return numbers(np.stack([numbers(array[name]) for name in array.dtype.names], axis=-1))
    if array.dtype.kind == "c":
        raise TypeError("complex numbers cannot be used")
    if array.dtype.kind == "M":
        array = array - np.datetime64(0, "s")
    if array.dtype.kind == "m":
        array = np.asanyarray(array / np.timedelta64(1, "s"))
    if array.dtype.kind == "O":
        array = np.reshape([np.nan if is_missing(cell) else cell for cell in array.flat], array.shape)
    elif isinstance(array, np.ma.MaskedArray):
        array = np.ma.filled(array.astype(float), np.nan)
    return np.require(array, float, ["C", "A", "E"])


def cells(column: Any) -> list[object]:  # noqa: ANN401
    """The items of one column, as Python's own objects."""
    if isinstance(column, str | bytes) or not isinstance(column, Iterable) or getattr(column, "ndim", 1) != 1:
        raise TypeError(f"a column with an item for each row is needed, not {column!r:.60}")
    dtype = getattr(column, "dtype", None)
    if getattr(dtype, "kind", None) in ("m", "M"):
        # A column with a time zone would otherwise become objects.
        column = numbers(np.asanyarray(column, getattr(dtype, "base", dtype)))
    return list(column.tolist() if hasattr(column, "tolist") else column)


def columns(table: Any) -> list[tuple[str, list[object]]]:  # noqa: ANN401
    """The name and the cells of each column of a DataFrame, a record array or a mapping."""
    named: list[tuple[object, object]]
    if isinstance(table, np.ndarray) and table.dtype.names:
        named = [(name, np.atleast_1d(table[name])) for name in table.dtype.names]
    elif hasattr(table, "columns") and hasattr(table, "index"):
        levels = [name for name in table.index.names if name is not None and name not in table.columns]
        named = [*table.items(), *((name, table.index.get_level_values(name)) for name in levels)]
    elif isinstance(table, Mapping):
        named = list(table.items())
    else:
        raise TypeError(f"a DataFrame, a record array or a dict of columns is needed, not {type(table).__name__}")
    return [(str(name), cells(column)) for name, column in named]
