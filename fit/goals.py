"""Fits the goal predictor's weights, and writes them to `src/tracker/goals/weights.rs`."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from matches import ROOT, Match, exporter, listed

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

OUTPUT = ROOT / "src/tracker/goals/weights.rs"
# As in the tracker, guesses this many seconds before their goal all train the ranker, and one in ten of the others.
TIMELY = (0.5, 1.5)
UNTIMELY_ONE_IN = 10
# The examples before one goal are nearly the same, so the penalty on squared weights is high.
PENALTY = 10.0
ITERATIONS = 25


@dataclass(frozen=True)
class Table:
    """Candidates, one to a row. Those of one example lie together."""

    names: list[str]
    example: NDArray[np.int64]
    seconds: NDArray[np.float32]
    tag: NDArray[np.int64]
    right: Flags
    features: NDArray[np.float32]

    def where(self, keep: Flags) -> "Table":
        return Table(self.names, *(column[keep] for column in self.columns()))

    def columns(self) -> list[NDArray[Any]]:
        return [self.example, self.seconds, self.tag, self.right, self.features]

    def timely(self) -> Flags:
        return (TIMELY[0] < self.seconds) & (self.seconds < TIMELY[1])

    def groups(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The first row of each example, and each row's example, counted from 0."""
        _, first, group = np.unique(self.example, return_index=True, return_inverse=True)
        return first, group


def read_table(file: BinaryIO, match: int) -> Table:
    count, *names = file.readline().decode().split()
    rows = np.frombuffer(file.read(4 * int(count) * len(names)), "<f4").reshape(-1, len(names))
    example = rows[:, 0].astype(np.int64) + (match << 32)
    return Table(names[4:], example, rows[:, 1], rows[:, 2].astype(np.int64), rows[:, 3] > 0, rows[:, 4:])


def join(tables: list[Table]) -> Table:
    return Table(tables[0].names, *map(np.concatenate, zip(*(table.columns() for table in tables), strict=True)))


def export(matches: list[Match]) -> tuple[Table, Table]:
    """The examples for the ranker, and the timely ones for the shortlist."""
    program, rankers, shortlists = exporter("goals"), [], []
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "examples"
        for number, match in enumerate(matches):
            subprocess.run([program, match.path, str(match.horizon), output], check=True)
            with output.open("rb") as file:
                rankers.append(read_table(file, number))
                sites = read_table(file, number)
                shortlists.append(sites.where(sites.timely()))
    return join(rankers), join(shortlists)


def fit_logit(table: Table, *, allows_none: bool = True) -> Floats:
    """The conditional logit with the least log loss, by Newton's method. Any right candidate counts as right."""
    (first, group), features = table.groups(), table.features.astype(np.float64)
    weights = np.zeros(len(table.names))
    for _ in range(ITERATIONS):
        odds = np.exp(np.clip(features @ weights, -30, 30))
        chance = odds / (np.bincount(group, odds) + allows_none)[group]
        chosen = odds * table.right / np.maximum(np.bincount(group, odds * table.right), 1e-300)[group]
        weighted = features * chance[:, None]
        means = np.add.reduceat(weighted, first)
        curvature = features.T @ weighted - means.T @ means + PENALTY * np.eye(len(weights))
        step = np.linalg.solve(curvature, features.T @ (chosen - chance) - PENALTY * weights)
        weights += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-3:
            break
    return weights


def fit_ranker(table: Table) -> Floats:
    return fit_logit(table.where(table.timely() | (table.example % UNTIMELY_ONE_IN == 0)))


def fit_shortlist(sites: Table) -> Floats:
    _, group = sites.groups()
    return fit_logit(sites.where((np.bincount(group, sites.right) > 0)[group]), allows_none=False)


def top_guesses(table: Table, weights: Floats) -> Table:
    """Each example's likeliest tag, with the calibrator's features."""
    (_, group), odds = table.groups(), np.exp(table.features @ weights)
    total = 1 + np.bincount(group, odds)
    _, same_tag = np.unique(group << 16 | table.tag, return_inverse=True)
    chance = np.bincount(same_tag, odds)[same_tag] / total[group]
    order = np.lexsort((-chance, group))
    best = order[np.unique(group[order], return_index=True)[1]]
    top = np.clip(chance[best], 1e-4, 1 - 1e-4)
    features = np.stack([np.ones_like(top), np.log(top / (1 - top)), np.log(total) - 1.5], 1).astype(np.float32)
    names = ["Calibrator.constant", "Calibrator.top_log_odds", "Calibrator.total_log_odds"]
    return Table(names, table.example[best], table.seconds[best], table.tag[best], table.right[best], features)


def rust(names: list[str], weights: Floats) -> str:
    groups: dict[str, str] = {}
    for name, weight in zip(names, weights, strict=True):
        group, feature = name.split(".")
        groups[group] = groups.get(group, "") + f"    {feature}: {weight:.2f},\n"
    text = "//! The goal predictor's weights before any learning. Generated by `fit/goals.py`; do not edit.\n\n"
    text += f"use super::features::{{{', '.join(f'{group}Features' for group in sorted(groups))}}};\n"
    for group, fields in groups.items():
        text += f"\n#[rustfmt::skip]\npub(super) const {group.upper()}: {group}Features = {group}Features {{\n"
        text += f"{fields}}};\n"
    return text


def fit(folder: Path) -> None:
    """Fits the shortlist, the ranker and the calibrator to the `fit` matches under `folder`."""
    candidates, sites = export(listed(folder, "fit"))
    ranker = fit_ranker(candidates)
    guesses = top_guesses(candidates, ranker)
    weights = np.concatenate([fit_shortlist(sites), ranker, fit_logit(guesses)])
    OUTPUT.write_text(rust(sites.names + candidates.names + guesses.names, weights))
