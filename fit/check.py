"""Scores the tracker's movement on the matches that nothing was fitted to."""

import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from examples import navmesh_of
from matches import Match, exporter, listed

RADII = {
    "shooter": 40,
    "tactical": 32,
    "fighter": 10,
    "cars": 150,
    "walkers": 0.4,
    "pads": 2,
    "topdown": 15,
    "sport": 0.5,
    "racing": 1,
}


def check(folder: Path, forms: tuple[str, ...] = ("whole", "cold=30", "glimpses"), has_navmesh: bool = False) -> None:
    """Prints each kind's error, multiple of linear lead's hits, and cover, in each form."""
    program = exporter("movement")

    def score(match: Match, form: str) -> list[float]:
        navmesh = [mesh for mesh in [navmesh_of(match, folder)] if mesh and has_navmesh]
        arguments = [
            "score",
            match.path,
            match.horizon,
            f"{form}+from={match.start}",
            1,
            1,
            RADII[match.kind],
            *navmesh,
        ]
        return [float(number) for number in subprocess.check_output([program, *map(str, arguments)]).split()]

    print(" " * 9 + "".join(f"{form:>22}" for form in forms))
    with ThreadPoolExecutor(2) as pool:
        for kind in RADII:
            matches, line = [match for match in listed(folder, "check") if match.kind == kind], f"{kind:9}"
            for form in forms:
                error, hits, lead_hits, cover = map(
                    statistics.fmean, zip(*pool.map(score, matches, [form] * len(matches)), strict=True)
                )
                line += f"     {error:.3f} {hits / lead_hits:4.2f}x {cover:.3f}"
            print(line, flush=True)
