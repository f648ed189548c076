"""From a CSV to a plot: scores a predictor of its own beside the built-in ones, at several horizons.

pip install pandas matplotlib && python bindings/python/examples/experiment.py data/synthetic_duel.csv errors.png
"""

import argparse
import math
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from forecase.evaluation import Sighting, evaluate


class FadingLead:
    """The player's last velocity carries on, and fades."""

    FADE_SECONDS = 0.5

    def __init__(self) -> None:
        self.latest: dict[int, tuple[float, NDArray[np.float64], NDArray[np.float64]]] = {}

    def observe(self, sightings: list[Sighting]) -> None:
        for seen in sightings:
            if seen.position is None:
                continue
            position, velocity = np.array(seen.position), np.zeros(3)
            before = self.latest.get(seen.player)
            if before and before[0] < seen.time and not {"spawn", "teleport"} & set(seen.events):
                velocity = (position - before[1]) / (seen.time - before[0])
            self.latest[seen.player] = (seen.time, position, velocity)

    def end_match(self) -> None:
        self.latest.clear()

    def position_in(self, player: int, seconds: float) -> NDArray[np.float64] | None:
        if player not in self.latest:
            return None
        _, position, velocity = self.latest[player]
        return position + velocity * self.FADE_SECONDS * (1 - math.exp(-seconds / self.FADE_SECONDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("plot", type=Path, help="a new file, such as errors.png")
    arguments = parser.parse_args()
    if arguments.plot.exists():
        parser.error(f"{arguments.plot} exists; choose another name")

    results = evaluate(pd.read_csv(arguments.csv), ["linear", "kalman", "tracker", FadingLead], horizon=[0.25, 0.5, 1])
    errors = results.dropna(subset="error").pivot_table("error", "horizon", "method")
    print(errors.round(3))

    figure = Figure(layout="constrained")
    errors.plot(ax=figure.subplots(), marker="o", xlabel="seconds ahead", ylabel="mean miss ÷ linear lead's")
    figure.savefig(arguments.plot)


if __name__ == "__main__":
    main()
