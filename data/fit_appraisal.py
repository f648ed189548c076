"""Fits the network in src/tracker/experts/cases/reranker, and rewrites its weights.rs.

    python data/fit_appraisal.py TRACE@HORIZON...

Each trace is replayed in several altered forms, so that the fit does not lean on one rate, horizon or column.
"""

import csv
import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
# These follow src/tracker/experts/cases/reranker, and examples.rs there gives the layout of an example.
CONTEXT, CLUES, LEVERS, HIDDEN, NEIGHBOURS = 24, 28, 8, 24, 24
LARGEST_CLUE, LARGEST_PULL, SHIFT_HALF_WAY = 4.0, 1.5, 0.4
HEAD, CASE, CASES = 9 + CONTEXT, 1 + CLUES + 3 * LEVERS + 6, NEIGHBOURS + NEIGHBOURS // 2

STEPS, BATCH, RATE, DECAY = 30_000, 192, 0.006, 0.05
# How much the loss counts the futures' density at the outcome, which aiming needs, beside the median's miss.
DENSITY = 0.2

Rows = list[dict[str, str]]
Weights = dict[str, Array]


def altered(rows: Rows, horizon: float) -> Iterator[tuple[str, Rows, float]]:
    """Forms of a trace, each with a name and its horizon."""
    yield "whole", rows, horizon
    yield "late", rows[len(rows) // 2 :], horizon
    yield "far", rows, 2 * horizon
    yield "near", rows[len(rows) // 3 :], horizon / 2
    times = set(sorted({row["time"] for row in rows}, key=float)[::2])
    kept = ["time", "entity", "x", "y", "z", "event"]
    yield "bare", [{name: row[name] for name in kept if name in row} for row in rows if row["time"] in times], horizon
    yield "noisy", with_noise(rows), horizon
    yield "drawn", interpolated(rows), horizon


def interpolated(rows: Rows) -> Rows:
    """Rows as a game draws a remote player: in straight lines between updates, at about seven uneven frames to each."""
    times = np.unique([float(row["time"]) for row in rows])
    tick = float(np.median(np.diff(times)))
    frames = times[0] + np.cumsum(np.random.default_rng(0).uniform(0.5, 1.5, 7 * len(times))) * tick / 7
    last: dict[str, dict[str, str]] = {}
    drawn = []
    for after in rows:
        before, last[after["entity"]] = last.get(after["entity"], after), after
        start, end = float(before["time"]), float(after["time"])
        if end - start > 1.5 * tick or {"spawn", "teleport"} & set(after.get("event", "").split(";")):
            continue
        names = [name for name in ("x", "y", "z", "yaw", "pitch") if before.get(name) and after.get(name)]
        changes = {name: float(after[name]) - float(before[name]) for name in names}
        if "yaw" in changes:
            changes["yaw"] = math.remainder(changes["yaw"], 360)
        for number, time in enumerate(frames[slice(*np.searchsorted(frames, [start, end]))].tolist()):
            share = (time - start) / (end - start)
            row = before | {name: str(float(before[name]) + share * change) for name, change in changes.items()}
            drawn.append(row | {"time": str(time), "event": "" if number else before.get("event", "")})
    return sorted(drawn, key=lambda row: float(row["time"]))


def with_noise(rows: Rows) -> Rows:
    """Positions as a camera or a coarse network protocol would give them: off by about a tenth of a step."""
    last: dict[str, tuple[float, float]] = {}
    steps = []
    for row in rows:
        point = float(row["x"]), float(row["y"])
        steps.append(math.dist(point, last.get(row["entity"], point)))
        last[row["entity"]] = point
    spread, chance = 0.1 * float(np.quantile(steps, 0.75)), random.Random(0)
    return [row | {axis: str(chance.gauss(float(row[axis]), spread)) for axis in "xy"} for row in rows]


def write_forms(arguments: list[str], folder: Path) -> None:
    for argument in arguments:
        path, horizon = argument.rsplit("@", 1)
        with Path(path).open(newline="") as file:
            rows = list(csv.DictReader(file))
        for name, form, seconds in altered(rows, float(horizon)):
            with (folder / f"{Path(path).stem}-{name}@{seconds}.csv").open("w", newline="") as file:
                writer = csv.DictWriter(file, list(form[0]))
                writer.writeheader()
                writer.writerows(form)


def length(vectors: Array) -> Array:
    return jnp.sqrt((vectors * vectors).sum(-1) + 1e-8)


def appraise(weights: Weights, examples: Array, neighbours: Array) -> tuple[Array, Array]:
    """Each case's point and its weight's logarithm, half way and at the horizon."""
    cases = examples[:, HEAD:].reshape(-1, CASES, CASE)
    library, rank = np.divmod(np.arange(CASES), NEIGHBOURS)
    is_found = (cases[..., 0] > 0) & (rank * (1 + library) < neighbours[:, None])
    levers = cases[..., 1 + CLUES : -6].reshape(*is_found.shape, LEVERS, 3)
    bias = weights["LIBRARY"][1 - library] + (examples[:, 9:HEAD] @ weights["CONTEXT"])[:, None]
    hidden = jax.nn.relu(cases[..., 1 : 1 + CLUES].clip(-LARGEST_CLUE, LARGEST_CLUE) @ weights["CLUES"] + bias)
    outputs = hidden @ weights["OUTPUTS"] + weights["OUTPUT_BIAS"]
    pulls = outputs[..., 2:].clip(-LARGEST_PULL, LARGEST_PULL).reshape(*is_found.shape, LEVERS, 2)
    shift = (levers * pulls[..., np.array([0, 0, 1])]).sum(-2)
    points = jnp.stack([cases[..., -6:-3] + SHIFT_HALF_WAY * shift, cases[..., -3:] + shift])
    return points, jnp.where(is_found, jnp.moveaxis(outputs[..., :2], -1, 0) * math.log(2), -40.0)


def median(points: Array, shares: Array) -> Array:
    """The same two steps of Weiszfeld's method as the tracker takes."""
    centre = (shares[..., None] * points).sum(-2)
    softness = 0.08 * np.array([0.5, 1.0])[:, None, None]
    for _ in range(2):
        pulls = shares / jnp.sqrt(((points - centre[..., None, :]) ** 2).sum(-1) + softness**2)
        centre = (pulls[..., None] * points).sum(-2) / pulls.sum(-1)[..., None]
    return centre


def loss(weights: Weights, examples: Array, neighbours: Array, usual_miss: Array) -> Array:
    points, logits = appraise(weights, examples, neighbours)
    outcomes, shares = jnp.stack([examples[:, 0:3], examples[:, 3:6]]), jax.nn.softmax(logits)
    scale = usual_miss * np.array([SHIFT_HALF_WAY, 1.0])[:, None]
    miss = length(median(points, shares) - outcomes) / scale
    apart = ((points - outcomes[..., None, :]) ** 2).sum(-1) / (0.25 * scale[..., None]) ** 2
    density = jnp.log((shares / (1 + apart) ** 2).sum(-1) + 0.003)
    # Shares ignore the weights' common scale, so it is held near 1.
    drift = jax.nn.logsumexp(logits, -1) ** 2
    is_any = (logits > -40).any(-1)
    return (is_any * (miss - DENSITY * density + 0.001 * drift) * np.array([0.3, 1.0])[:, None]).mean()


def fit(sets: list[NDArray[np.float32]]) -> Weights:
    chance = np.random.default_rng(0)
    shapes = {"LIBRARY": (2, HIDDEN), "CONTEXT": (CONTEXT, HIDDEN), "CLUES": (CLUES, HIDDEN)}
    weights = {name: jnp.asarray(chance.normal(0, 0.15, shape)) for name, shape in shapes.items()}
    weights |= {"OUTPUTS": jnp.zeros((HIDDEN, 2 + 2 * LEVERS)), "OUTPUT_BIAS": jnp.zeros(2 + 2 * LEVERS)}
    # A pull is about a tenth the size of a weight's logarithm.
    output_rates = np.array([3.0] * 2 + [0.3] * 2 * LEVERS)
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(STEPS, RATE, 0.1), weight_decay=DECAY)

    def scaled(weights: Weights) -> Weights:
        return weights | {name: weights[name] * output_rates for name in ("OUTPUTS", "OUTPUT_BIAS")}

    @jax.jit
    def step(weights: Weights, state: optax.OptState, *batch: Array) -> tuple[Weights, optax.OptState]:
        gradient = jax.grad(lambda weights: loss(scaled(weights), *batch))(weights)
        change, state = optimiser.update(gradient, state, weights)
        return jax.tree.map(jnp.add, weights, change), state

    usual_misses = np.array([np.linalg.norm(rows[:, 3:6] - rows[:, 6:9], axis=1).mean() for rows in sets])
    # Short traces count for more than their length, so that each kind of game has a say.
    sizes = np.array([len(rows) for rows in sets]) ** 0.7
    state = optimiser.init(weights)
    for _ in range(STEPS):
        picks = chance.choice(len(sets), BATCH, p=sizes / sizes.sum())
        examples = np.stack(
            [sets[pick][int(at * len(sets[pick]))] for pick, at in zip(picks, chance.random(BATCH), strict=True)]
        )
        neighbours = chance.choice([8, 16, 16, 24], BATCH)
        weights, state = step(weights, state, examples, neighbours, usual_misses[picks])
    return scaled(weights)


def read_examples(path: Path) -> NDArray[np.float32]:
    return np.asarray(np.memmap(path, np.float32, "r")).reshape(-1, HEAD + CASES * CASE)


def as_rust(weights: Weights) -> str:
    def row(values: Array) -> str:
        return "[" + ", ".join(f"{value:.3f}" for value in values.tolist()) + "]"

    text = "//! Written by `data/fit_appraisal.py`.\n\n"
    text += '#![allow(clippy::approx_constant, reason = "fitted numbers")]\n'
    for name, values in sorted(weights.items()):
        kind, body = f"[f32; {values.shape[-1]}]", row(values) if values.ndim == 1 else ""
        if values.ndim == 2:
            kind, body = f"[{kind}; {len(values)}]", "[\n" + "".join(f"    {row(line)},\n" for line in values) + "]"
        text += f"\n#[rustfmt::skip]\npub static {name}: {kind} = {body};\n"
    return text


def main(arguments: list[str]) -> None:
    if not arguments or not all("@" in argument for argument in arguments):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        write_forms(arguments, Path(folder))
        command = ["cargo", "test", "--no-default-features", "--features", "trace", "--lib", "reranker::examples"]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"FORECASE_FIT": folder}, check=True)
        weights = fit([read_examples(path) for path in sorted(Path(folder).glob("*.f32"))])
    (ROOT / "src/tracker/experts/cases/reranker/weights.rs").write_text(as_rust(weights))


if __name__ == "__main__":
    main(sys.argv[1:])
