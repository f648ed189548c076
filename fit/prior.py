"""Fits the prior, which is src/tracker/experts/prior.rs."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

import examples
from matches import ROOT
from training import Layers, apply, descend, layer, length

WIDE, HIDDEN, KNOTS, HORIZON = 192, 48, 8, 3
EXAMPLES, SCHEDULE = 3_000_000, (80_000, 512, 0.004, 0.1)
# How much each knot's miss counts, and the expected misses beside them.
IMPORTANCE, SPREAD = np.array([0.15, 0.25, 0.15, 1.0, 0.08, 0.06, 0.04, 0.04], np.float32), 0.1
# An outcome further off than this is a teleport.
LARGEST = 25.0


def hidden(layers: Layers, inputs: Array) -> Array:
    return jax.nn.relu(apply(layers[1], jax.nn.relu(apply(layers[0], inputs))))


def loss(layers: Layers, batch: Array) -> Array:
    inputs, outcomes, weight = batch[:, : -3 * KNOTS - 1], batch[:, -3 * KNOTS - 1 : -1], batch[:, -1:]
    outputs = apply(layers[2], hidden(layers, inputs)).reshape(-1, 4, KNOTS)
    outcomes = outcomes.reshape(-1, 3, KNOTS)
    is_known = jnp.abs(outcomes).max(1) < LARGEST
    is_known &= ~jnp.isnan(outcomes[:, 0])
    miss = length(jnp.moveaxis(outputs[:, :3] - jnp.where(is_known[:, None], outcomes, 0.0), 1, 2))
    log_spread = outputs[:, 3].clip(-8, 8) * np.log(2)
    spread = (jax.lax.stop_gradient(miss) + 0.02) * jnp.exp(-log_spread) + log_spread
    return jnp.mean((is_known * IMPORTANCE * (weight * miss + SPREAD * spread)).sum(1))


def fit(folder: Path, without: str | None = None) -> None:
    names = examples.names()[0]
    inputs = examples.count(names)
    gathered = examples.gather("prior", inputs + 3 * KNOTS + 1, EXAMPLES, folder, without)
    for _, table in gathered:
        # Each replay's loss is its miss as a share of linear lead's.
        lead = np.linalg.norm(table[:, inputs + HORIZON : -1 : KNOTS], axis=1).clip(0, LARGEST) * table[:, -1]
        usual = lead[~np.isnan(lead)].sum() / max(1, (~np.isnan(lead)).sum())
        table[:, -1] = np.minimum(table[:, -1] / (usual + 1e-20), 4.0)
    shares = np.concatenate([np.full(len(table), replay.share / len(table)) for replay, table in gathered])
    table = np.concatenate([table for _, table in gathered])
    del gathered
    chance = np.random.default_rng(0)
    layers = [layer(chance, inputs, WIDE), layer(chance, WIDE, HIDDEN), layer(chance, HIDDEN, 4 * KNOTS, 0.1)]
    layers = descend(layers, loss, table, shares, SCHEDULE)

    # The online learners want hidden units of one size.
    scale = 0.4 / (jnp.sqrt((hidden(layers, jnp.asarray(table[::50, :inputs])) ** 2).mean(0)) + 0.05)
    layers[1:] = [(layers[1][0] * scale, layers[1][1] * scale), (layers[2][0] / scale[:, None], layers[2][1])]
    examples.write(
        ROOT / "src/tracker/experts/prior.bin", [names], [np.asarray(part) for pair in layers for part in pair]
    )
