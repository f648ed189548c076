"""The files that forecase-reference wrote to `FORECASE_REFERENCE`. As a script, prints the nanoseconds of a tick."""

import math
import os
import struct
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from forecase import Tracker

AHEAD = 0.5
REPLAYS = 7
DUEL = Path(__file__).parents[3] / "data" / "synthetic_duel.csv"
FOLDER = Path(os.environ["FORECASE_REFERENCE"])


def words(numbers: ArrayLike) -> list[str]:
    return [struct.pack(">d", number).hex() for number in np.ravel(numbers)]


def sightings() -> dict[str, Any]:
    """The arguments of `observe_batch` for the whole trace."""
    cells = np.array([line.split() for line in (FOLDER / "sightings.txt").read_text("utf-8").splitlines()])
    number = np.vectorize(lambda word: math.nan if word == "-" else struct.unpack(">d", bytes.fromhex(word))[0])
    columns = {"time": number(cells[:, 0]), "player": np.array([int(word, 16) for word in cells[:, 1]], np.uint64)}
    points = zip(["position", "facing", "rival", "platform"], np.hsplit(number(cells[:, 2:14]), 4), strict=True)
    scalars = zip(["team", "health", "armor", "firing"], number(cells[:, 14:18]).T, strict=True)
    texts = np.where(cells[:, 18:] == "-", None, cells[:, 18:]).T.tolist()
    return columns | dict([*points, *scalars, *zip(["weapon", "action", "context", "events"], texts, strict=True)])


def answers() -> list[list[str]]:
    return [line.split() for line in (FOLDER / "answers.txt").read_text("utf-8").splitlines()]


def time_per_tick(columns: dict[str, Any]) -> int:
    tracker, start = Tracker(), time.perf_counter_ns()
    positions = tracker.observe_batch(**columns, ahead=AHEAD)
    return (time.perf_counter_ns() - start) // len(positions)


if __name__ == "__main__":
    trace = sightings()
    print(min(time_per_tick(trace) for _ in range(REPLAYS)))
