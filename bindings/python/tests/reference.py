"""The files that forecase-reference wrote to `FORECASE_REFERENCE`."""

import math
import os
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

AHEAD = 0.5
NAN = struct.pack(">d", math.nan).hex()
DUEL = Path(__file__).parents[3] / "data" / "synthetic_duel.csv"
FOLDER = Path(os.environ["FORECASE_REFERENCE"])


def words(numbers: ArrayLike) -> list[str]:
    return [struct.pack(">d", number).hex() for number in np.ravel(numbers)]


def sightings(rows: slice = slice(None)) -> dict[str, Any]:
    """The arguments of `observe_batch` for the whole trace, or for some `rows` of it."""
    cells = np.array([line.split() for line in (FOLDER / "sightings.txt").read_text("utf-8").splitlines()[rows]])

    def number(words: NDArray[np.str_]) -> NDArray[np.float64]:
        digits = "".join(np.where(words == "-", NAN, words).ravel().tolist())
        return np.frombuffer(bytes.fromhex(digits), ">f8").astype(float).reshape(words.shape)

    players = np.array([int(word, 16) for word in cells[:, 1]], np.uint64)
    columns: dict[str, Any] = {"time": number(cells[:, 0]), "player": players}
    points = zip(["position", "facing", "rival", "platform"], np.hsplit(number(cells[:, 2:14]), 4), strict=True)
    scalars = zip(["team", "health", "armor", "firing"], number(cells[:, 14:18]).T, strict=True)
    texts = [[None if word == "-" else word for word in column] for column in cells[:, 18:].T.tolist()]
    return columns | dict([*points, *scalars, *zip(["weapon", "action", "context", "events"], texts, strict=True)])


def answers() -> list[list[str]]:
    return [line.split() for line in (FOLDER / "answers.txt").read_text("utf-8").splitlines()]
