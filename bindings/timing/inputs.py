"""The inputs of each size, made from one match."""

import csv
import itertools
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

TIMES = 10
USUAL_SECONDS = 240
# Each stretch is this much larger than the one before, so that no case is an exact repeat.
GROWTH = 0.002

Frame = list[dict[str, str]]


@dataclass
class Input:
    folder: Path
    rows: int
    seconds: int
    players: int
    first_player: str


def make(command: Path, trace: Path, folder: Path) -> list[Input]:
    """Cuts ten stretches of four minutes from `trace`, which start evenly through it and wrap round its end.

    The usual input is the first of them. The longer one is all ten end to end, and the crowded one all ten at once.
    """
    plain = subprocess.run([command, "convert", trace], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    by_time = itertools.groupby(csv.DictReader(plain.splitlines()), lambda row: row["time"])
    frames = [list(rows) for _, rows in by_time]
    tick = statistics.median(float(b[0]["time"]) - float(a[0]["time"]) for a, b in itertools.pairwise(frames))
    length = min(len(frames), round(USUAL_SECONDS / tick))

    def stretch(number: int, suffix: str = "") -> list[Frame]:
        start, scale = number * len(frames) // TIMES, 1 + GROWTH * number
        return [[altered(row, scale, suffix) for row in frame] for frame in (frames * 2)[start : start + length]]

    longer = [frame for number in range(TIMES) for frame in stretch(number)]
    layers = [stretch(number, f"_{number}" if number else "") for number in range(TIMES)]
    crowded = [list(itertools.chain(*parts)) for parts in zip(*layers, strict=True)]
    sizes = {"usual": stretch(0), "longer": longer, "crowded": crowded}
    return [write(frames, tick, folder / name) for name, frames in sizes.items()]


def altered(row: dict[str, str], scale: float, suffix: str) -> dict[str, str]:
    position = {axis: f"{float(row[axis]) * scale:.2f}" for axis in "xyz" if row.get(axis)}
    return row | position | {"entity": row["entity"] + suffix}


def write(frames: list[Frame], tick: float, folder: Path) -> Input:
    rows = [row | {"time": f"{number * tick:.4f}"} for number, frame in enumerate(frames) for row in frame]
    folder.mkdir(parents=True)
    with (folder / "trace.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    players = len({row["entity"] for row in rows})
    return Input(folder, len(rows), round(len(frames) * tick), players, rows[0]["entity"])
