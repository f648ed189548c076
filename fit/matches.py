"""The list of matches, and running an exporter on them."""

import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Match:
    """A trace, the kind of game that it is, and how many seconds ahead it is forecast."""

    path: Path
    kind: str
    horizon: float


def listed(folder: Path, use: str) -> list[Match]:
    """The matches under `folder` that `matches.toml` gives for `use`: "fit" or "check"."""
    kinds = tomllib.loads((ROOT / "fit/matches.toml").read_text())
    return [Match(folder / path, name, kind["horizon"]) for name, kind in kinds.items() for path in kind[use]]


def exporter(name: str) -> Path:
    """Builds the program `src/bin/NAME.rs`, which takes TRACE HORIZON OUTPUT."""
    build = ["cargo", "build", "--quiet", "--release", "--package", "forecase-fit", "--bin", name]
    subprocess.run([*build, "--target-dir", ROOT / "target"], cwd=ROOT, check=True)
    return ROOT / "target/release" / name
