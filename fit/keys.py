"""Refines the weights of the keys' axes, so that the nearest cases are those that a reranker would weigh most."""

import ast
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array

import reranker
from examples import Table
from matches import ROOT
from reranker import CASES, HEAD, KEY, PLACES, Layout
from training import Layers

FILE = ROOT / "src/tracker/experts/cases/key_weights.in"
EXAMPLES, RERANKER_STEPS, STEPS = 150_000, 8000, 300
# The cases were chosen by the present weights, so one round goes only this share of the way.
DAMPING = 0.7
# Axes that must share a weight: seen from above, x and y are alike.
TIES = [[0, 0, 2, 3, 3, 5, 5, 7, 8, 8, 10, 11, 11, 13, 14, 15], list(range(KEY)), list(range(KEY))]


def multiples(gaps: Array, wanted: Array, ties: list[int]) -> Array:
    """What to multiply each axis's weight by, for a power of the distance to give the `wanted` weights of cases."""

    def loss(logs: Array) -> Array:
        closeness = -jnp.exp(logs[KEY]) * jnp.log(gaps @ jnp.exp(2 * logs[np.array(ties)]) + 0.02)
        surprise = -(wanted * jax.nn.log_softmax(closeness)).sum(1).mean()
        return surprise + 0.0005 * (logs[:KEY] ** 2).sum()

    optimiser, gradient, logs = optax.adam(0.03), jax.jit(jax.grad(loss)), jnp.zeros(KEY + 1)
    state = optimiser.init(logs)
    for _ in range(STEPS):
        change, state = optimiser.update(gradient(logs), state)
        logs += jnp.asarray(change)
    found = jnp.exp(DAMPING * logs[np.array(ties)])
    # The usual distance stays as it is, since other limits are measured in it.
    return found * jnp.sqrt(jnp.median(gaps.sum(-1)) / jnp.median(gaps @ found**2))


def refined(layers: Layers, layout: Layout, tables: list[Table]) -> list[list[float]]:
    table = np.concatenate(tables)
    is_side, gaps = (
        table[:, HEAD - 2] > 0,
        table[:, HEAD + layout.query :].reshape(len(table), CASES, -1)[..., -KEY:].copy(),
    )
    _, query, cases = reranker.parts(layout, jnp.asarray(reranker.prepared(table, layout)))
    weights = np.asarray(reranker.rerank(layers, layout, query, cases)[1][1])
    rows = []
    for old, ties, (chosen, library) in zip(
        ast.literal_eval(FILE.read_text().split("\n", 1)[1]),
        TIES,
        [(~is_side, slice(PLACES)), (is_side, slice(PLACES)), (np.ones_like(is_side), slice(PLACES, CASES))],
        strict=True,
    ):
        chosen &= (weights[:, library] > 0).all(1)
        wanted = weights[chosen, library] / weights[chosen].sum(1, keepdims=True)
        found = multiples(jnp.asarray(gaps[chosen, library]), jnp.asarray(wanted), ties)
        rows.append([round(float(weight * multiple), 2) for weight, multiple in zip(old, found, strict=True)])
    return rows


def write(rows: list[list[float]]) -> None:
    FILE.write_text("// Refined by `fit/keys.py`.\n[\n" + "".join(f"    {row},\n" for row in rows) + "]\n")


def fit(folder: Path, without: str | None = None) -> None:
    layout, gathered = reranker.gather(folder, without, EXAMPLES)
    tables = [table[::2].copy() for replay, table in gathered if replay.form.startswith("whole")]
    write(refined(reranker.trained(layout, gathered, RERANKER_STEPS), layout, tables))
