"""The list of matches, and running an exporter on them."""

import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Of a `split` match, this share is fitted to, and the rest is for checking.
SPLIT = 0.5


@dataclass(frozen=True)
class Match:
    """A trace, the kind of game that it is, and how many seconds ahead it is forecast."""

    path: Path
    kind: str
    horizon: float
    # The shares of its rows at which the part to use starts and ends.
    start: float = 0.0
    until: float = 1.0


def listed(folder: Path, use: str) -> list[Match]:
    """The matches under `folder` that `matches.toml` gives for `use`: "fit", "check" or "crowds"."""
    kinds = tomllib.loads((ROOT / "fit/matches.toml").read_text())
    parts = {use: (0.0, 1.0)} | {"fit": {"split": (0.0, SPLIT)}, "check": {"split": (SPLIT, 1.0)}}.get(use, {})
    return [
        Match(folder / path, name, kind["horizon"], *part)
        for name, kind in kinds.items()
        for key, part in parts.items()
        for path in kind.get(key, [])
    ]


def exporter(name: str) -> Path:
    """Builds the program `src/bin/NAME.rs`, which takes TRACE HORIZON OUTPUT."""
    build = ["cargo", "build", "--quiet", "--release", "--package", "forecase-fit", "--bin", name]
    subprocess.run([*build, "--target-dir", ROOT / "target"], cwd=ROOT, check=True)
    return ROOT / "target/release" / name
