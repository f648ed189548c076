"""Fits the action predictor: the costs behind similarity, and then the networks that weigh the experts."""

import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from matches import ROOT, Match, exporter, listed

# The kinds of game that name actions, and how much each counts.
KINDS = {"fighter": 5.0, "pads": 1.5, "keys": 1.5, "cars": 1.0}
# Each match is replayed at these multiples of its horizon, which count this much.
HORIZONS = {0.2: 1.5, 0.6: 1.0, 1.0: 3.0, 2.0: 0.7}
# The weight of the penalty on squared weights, and the share of features that each example leaves out.
DECAY = 2e-4
DROPOUT = 0.05
# The costs are fitted as if neighbours were the only expert. Beside the others, they do better when they are sharper.
SHARPNESS = 2.0
GRAIN = 1 / 32
HIDDEN = 16
SHORTLIST = 12
NEIGHBOURS = 16
# The first number of an example is its question, and this one is the next change.
CHANGE = 2
HEADER = "//! Written by `fit/actions.py`, from the `fit` matches of `fit/matches.toml`. Do not edit.\n"

Bytes = NDArray[np.int8]
Network = dict[str, jax.Array]
Networks = dict[str, Network]
P = TypeVar("P", bound=optax.Params)


@dataclass(frozen=True)
class Export:
    """The examples from one replay, with the names of the scene's features, an action's, and the differences."""

    weight: float
    names: list[list[str]]
    shortlists: Bytes
    neighbours: Bytes


def export(program: Path, match: Match, multiple: float, weight: float) -> Export:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "examples")
        subprocess.run([program, match.path, str(match.horizon * multiple), output], check=True)
        *lines, sizes, data = output.read_bytes().split(b"\n", 4)
    count, size, _, other_size = map(int, sizes.split())
    first, second = np.split(np.frombuffer(data, np.int8), [count * size])
    names = [line.decode().split() for line in lines]
    return Export(weight, names, first.reshape(-1, size), second.reshape(-1, other_size))


def export_all(folder: Path, horizons: dict[float, float]) -> list[Export]:
    program, matches = exporter("actions"), [match for match in listed(folder, "fit") if match.kind in KINDS]
    counts = Counter(match.kind for match in matches)
    return [
        export(program, match, multiple, weight * KINDS[match.kind] / counts[match.kind])
        for match in matches
        for multiple, weight in horizons.items()
    ]


def minimise(loss: Callable[[P, jax.Array], jax.Array], start: P, sets: list[tuple[float, Bytes]], steps: int) -> P:
    """Adam, on batches in which each set of examples has a share in proportion to its weight."""
    examples = np.concatenate([rows for _, rows in sets])
    chances = np.concatenate([np.full(len(rows), weight / max(len(rows), 1)) for weight, rows in sets])
    batches = np.random.default_rng(0).choice(len(examples), (steps, 256), p=chances / chances.sum())
    optimiser = optax.adam(optax.cosine_decay_schedule(0.007, steps))

    @jax.jit
    def step(weights: P, state: optax.OptState, batch: jax.Array) -> tuple[P, optax.OptState]:
        updates, state = optimiser.update(jax.grad(loss)(weights, batch), state)
        return cast(P, optax.apply_updates(weights, updates)), state

    weights, state = start, optimiser.init(start)
    for batch in batches:
        weights, state = step(weights, state, examples[batch])
    return weights


def fit_costs(exports: list[Export]) -> jax.Array:
    """Maximises the weight of the neighbours that answer rightly, beside a fixed weight that stands for a guess."""

    def loss(logs: jax.Array, batch: jax.Array) -> jax.Array:
        neighbours = batch[:, 1:].reshape(len(batch), NEIGHBOURS, -1)
        verdicts, weights = neighbours[..., 0], jnp.exp2(-GRAIN * neighbours[..., 1:] @ jnp.exp(logs))
        right, answering = (weights * (verdicts == 1)).sum(1), (weights * (verdicts != 0)).sum(1)
        # The guess is worth more beside many neighbours, so that weights are not merely made flat.
        guess = 1e-5 + 0.3 * answering
        return -jnp.log((right + 0.05 * guess) / (answering + guess)).mean() + 1e-4 * (logs**2).sum()

    sets = [(export.weight, export.neighbours) for export in exports]
    return SHARPNESS * jnp.exp(minimise(loss, jnp.zeros(len(exports[0].names[2])), sets, 2000))


def scores(networks: Networks, batch: jax.Array) -> jax.Array:
    """The log odds of each place on the shortlist, and then of all that are not on it."""
    scene_size = len(networks["other"]["scene"])
    scene = GRAIN * batch[:, 4 : 4 + scene_size]
    actions = GRAIN * batch[:, 4 + scene_size :].reshape(len(batch), SHORTLIST, -1)

    # The batch seeds the dropout. An example's actions all lose the same features.
    draws = jax.random.uniform(jax.random.key(batch.sum()), (len(batch), scene_size + actions.shape[2]))
    kept = (draws >= DROPOUT) / (1 - DROPOUT)
    scene, actions = scene * kept[:, :scene_size], actions * kept[:, None, scene_size:].at[..., 0].set(1)

    def run(network: Network, actions: jax.Array) -> jax.Array:
        hidden = (scene @ network["scene"])[:, None] + actions @ network["action"]
        return jnp.maximum(hidden, 0) @ network["output"] + actions @ network["linear"]

    if "stay" in networks:
        parts = [run(networks["stay"], actions[:, :1]), run(networks["other"], actions[:, 1:])]
    else:
        parts = [run(networks["other"], actions)]
    odds = jnp.where(jnp.arange(SHORTLIST) < batch[:, 2:3], jnp.concatenate(parts, 1), -1e9)
    return jnp.pad(odds, ((0, 0), (0, 1)))


def fit_networks(exports: list[Export], is_placed: bool, is_change: bool) -> Networks:
    scene, action = (len(names) for names in exports[0].names[:2])
    shapes = {"scene": (scene, HIDDEN), "action": (action, HIDDEN), "linear": (action,), "output": (HIDDEN,)}
    random = np.random.default_rng(1)
    start = {
        role: {name: jnp.asarray(random.normal(0, 0.15, shape), jnp.float32) for name, shape in shapes.items()}
        for role in (["other"] if is_change else ["stay", "other"])
    }

    def loss(networks: Networks, batch: jax.Array) -> jax.Array:
        chances = jax.nn.log_softmax(scores(networks, batch))[jnp.arange(len(batch)), batch[:, 3]]
        size = sum((weights**2).sum() for weights in jax.tree.leaves(networks))
        return -chances.mean() + DECAY * size

    def wanted(rows: Bytes) -> Bytes:
        return rows.compress((rows[:, 1] == is_placed) & ((rows[:, 0] == CHANGE) == is_change), axis=0)

    return minimise(loss, start, [(export.weight, wanted(export.shortlists)) for export in exports], 6000)


def literal(values: jax.Array) -> str:
    """A number or an array in Rust, to two decimals."""
    return str((np.round(np.asarray(values, np.float64), 2) + 0.0).tolist())


def struct(kind: str, names: list[str], values: jax.Array, indent: str) -> str:
    """A struct of named weights. It leaves out those that are zero, so that a new feature starts as one."""
    zero = literal(0 * values[0])
    fields = [f"{name}: {literal(row)}," for name, row in zip(names, values, strict=True) if literal(row) != zero]
    fields.append(f"..{kind}::all({'[0.0; _]' if values.ndim > 1 else zero})")
    each = 1 if values.ndim > 1 else 6
    lines = [" ".join(fields[at : at + each]) for at in range(0, len(fields), each)]
    return "".join([f"{kind} {{\n", *(f"{indent}    {line}\n" for line in lines), f"{indent}}}"])


def write_costs(exports: list[Export]) -> None:
    costs = struct("Differences", exports[0].names[2], fit_costs(exports), "")
    (ROOT / "src/actions/experts/fitted.rs").write_text(
        f"{HEADER}#![allow(clippy::approx_constant, clippy::needless_update)]\n\n"
        f"use super::similarity::Differences;\n\n#[rustfmt::skip]\npub const COSTS: Differences = {costs};\n"
    )


def write_networks(exports: list[Export]) -> None:
    scene, action, _ = exports[0].names
    text = (
        f"{HEADER}#![allow(clippy::approx_constant, clippy::needless_update)]\n\n"
        "use super::network::{Network, Networks};\n"
        "use crate::actions::experts::features::{ActionFeatures, SceneFeatures};\n"
    )
    for name, is_placed in [("PLACED", True), ("UNPLACED", False)]:
        timed, change = (fit_networks(exports, is_placed, is_change) for is_change in [False, True])
        text += f"\n#[rustfmt::skip]\npub static {name}: Networks = Networks {{\n"
        for role, network in [("stay", timed["stay"]), ("other", timed["other"]), ("change", change["other"])]:
            parts = [
                struct("SceneFeatures", scene, network["scene"], "    "),
                struct("ActionFeatures", action, network["action"], "    "),
                struct("ActionFeatures", action, network["linear"], "    "),
                literal(network["output"]),
            ]
            text += f"    {role}: Network::new({', '.join(parts)}),\n"
        text += "};\n"
    (ROOT / "src/actions/mixture/fitted.rs").write_text(text)


def fit(folder: Path) -> None:
    """Rewrites both generated files. The networks' features depend on the costs, so the exporter is built twice."""
    write_costs(export_all(folder, {1.0: 1.0}))
    write_networks(export_all(folder, HORIZONS))
