"""Replays the matches in many forms, and gathers the examples that the movement networks are fitted to."""

import random
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from matches import ROOT, Match, exporter, listed

Table = NDArray[np.float32]
SIMULATED = "simulated"
ARENA = ["cargo", "run", "--quiet", "--", "arena"]
# Scripted players who are fitted to, each on a map. The arena's experiments use other seeds.
ARENA_MATCHES = [("strafer", "yard"), ("strafer", "open"), ("dodger", "yard"), ("charger", "rooms")]
# Each kind of game's share of the fit.
SHARES = {
    "shooter": 0.42,
    "tactical": 0.12,
    "fighter": 0.08,
    "cars": 0.04,
    "walkers": 0.04,
    "pads": 0.06,
    "topdown": 0.04,
    "sport": 0.06,
    "racing": 0.03,
    "arena": 0.04,
    SIMULATED: 0.12,
}
# Forms in which every match is replayed: each with a multiple of its horizon, and its share of the match's examples.
FORMS = [
    ("whole", 1.0, 0.3),
    ("cold=30", 1.0, 0.27),
    ("glimpses", 1.0, 0.1),
    ("glimpses+cold=90", 1.0, 0.04),
    ("cold=120", 2.0, 0.07),
    ("cold=120", 0.5, 0.05),
    ("whole", 0.2, 0.05),
    ("whole", 0.06, 0.03),
    ("whole", 5.0, 0.03),
    ("bare+cold=120", 1.0, 0.04),
    ("every=2+cold=120", 1.0, 0.03),
    ("lossy+cold=120", 1.0, 0.03),
    ("noise=0.25+bare+cold=60", 1.0, 0.02),
    ("drawn=4+cold=60", 1.0, 0.03),
    ("velocity=2+cold=60", 1.0, 0.01),
]
SIMULATED_FORMS = [
    "whole",
    "whole",
    "cold=15",
    "glimpses",
    "lossy",
    "noise=0.1",
    "noise=0.6",
    "noise=2",
    "tiles=3",
    "tiles=8",
]
# The rows that one replay of a rarer form takes, and the simulated games.
SHORT_REPLAY, GAMES = 6000, 380


@dataclass(frozen=True)
class Replay:
    """One match in one form, and its share of the fit."""

    match: Match
    form: str
    horizon: float
    share: float
    rows: int
    navmesh: Path | None = None


def navmesh_of(match: Match, folder: Path) -> Path | None:
    """The mesh whose name is in the match's."""
    return next((mesh for mesh in sorted(folder.glob("navmeshes/*.obj")) if mesh.stem in match.path.stem), None)


def as_trace(match: Match, scratch: Path) -> Match:
    """A published crowd has a frame at 25 a second, an id, x and y."""
    path, rows = scratch / f"{match.path.stem}.csv", np.loadtxt(match.path)
    path.write_text("time,entity,x,y\n" + "".join(f"{frame / 25},p{who:.0f},{x},{y}\n" for frame, who, x, y in rows))
    return Match(path, match.kind, match.horizon)


def arena_match(style: str, level: str, scratch: Path) -> Match:
    """The agent leads in a straight line, so the match does not depend on what is being fitted."""
    path = scratch / f"{style}_{level}.csv"
    flags = f"--opponent {style} --map {level} --methods linear --seeds 1 --first-seed 1000 --seconds 300 --trace"
    subprocess.run([*ARENA, *flags.split(), path], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return Match(path, "arena", 0.75)


def replays(folder: Path, scratch: Path, without: str | None) -> Iterator[Replay]:
    chance = random.Random(0)
    matches = listed(folder, "fit") + [as_trace(match, scratch) for match in listed(folder, "crowds")]
    matches += [arena_match(style, level, scratch) for style, level in ARENA_MATCHES]
    matches = [match for match in matches if match.kind in SHARES and match.kind != without]
    sizes = {match: len(match.path.read_bytes().splitlines()) * match.until for match in matches}
    for match, rows in sizes.items():
        share = SHARES[match.kind] * rows**0.7 / sum(n**0.7 for m, n in sizes.items() if m.kind == match.kind)
        navmesh = navmesh_of(match, folder)
        # A kind with few rows is replayed at several speeds.
        copies = 1 if navmesh is None and share / rows < 1.5e-6 else 2
        for form, multiple, part in FORMS * copies:
            length = match.until * (1.0 if part >= 0.1 else min(1.0, SHORT_REPLAY / rows))
            start = chance.uniform(0, match.until - length)
            speed = 1.0 if chance.random() < 0.5 or (copies == 1 and part >= 0.1) else chance.uniform(0.75, 1.35)
            words = f"{form}+from={start}+until={start + length}+speed={speed}"
            horizon, count = max(match.horizon * multiple / speed, 0.0167), int(rows * length / match.until)
            has_mesh = copies == 2 and chance.random() < 0.5
            yield Replay(match, words, horizon, share * part / copies, count, navmesh if has_mesh else None)
    for _ in range(GAMES):
        horizon = chance.choice([0.05, 0.1, 0.25, 0.5, 0.5, 1.0, 1.0, 2.0])
        match = Match(Path(SIMULATED), SIMULATED, horizon)
        yield Replay(match, chance.choice(SIMULATED_FORMS), horizon, SHARES[SIMULATED] / GAMES, 2000)


def names() -> list[str]:
    """The names of the prior's features, and of the reranker's three sets."""
    return subprocess.check_output([exporter("movement"), "names"], text=True).splitlines()


def count(names: str) -> int:
    return sum(int(group.split(":")[1]) for group in names.split())


def gather(
    part: str, width: int, total: int, folder: Path, without: str | None, whole: float = 1.0
) -> list[tuple[Replay, Table]]:
    """About `total` examples for `part`, each of `width` numbers. Whole matches count `whole` times their share."""
    program = exporter("movement")
    with tempfile.TemporaryDirectory() as scratch:

        def export(job: tuple[int, Replay]) -> tuple[Replay, Table]:
            seed, replay = job
            output, shown = Path(scratch, f"{seed}.f32"), replay.rows * (0.2 if "glimpses" in replay.form else 1.0)
            stride = max(1.0, shown / (total * replay.share))
            arguments = [part, replay.match.path, replay.horizon, replay.form, seed, stride, output, replay.navmesh]
            subprocess.run([program, *(str(each) for each in arguments if each is not None)], check=True)
            table = np.fromfile(output, np.float32).reshape(-1, width)
            output.unlink()
            return replay, table

        jobs = list(replays(folder, Path(scratch), without))
        shares = np.array([job.share * (whole if job.form.startswith("whole+") else 1.0) for job in jobs])
        jobs = [replace(job, share=share) for job, share in zip(jobs, shares / shares.sum(), strict=True)]
        with ThreadPoolExecutor(2) as pool:
            return [done for done in pool.map(export, enumerate(jobs)) if len(done[1]) > 20]


def write(path: Path, names: list[str], arrays: list[Table]) -> None:
    """Writes the file that `learn::dense::Fitted` reads. Weights keep 11 bits, so that they compress."""
    header = "".join(f"{line}\n" for line in names).encode()
    path.write_bytes(header + b"".join(array.astype(np.float16).astype("<f4").tobytes() for array in arrays))
