"""Fits the network that finds a lost player, which is src/tracker/search/network.rs."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

import examples
from matches import ROOT, Match, exporter, listed
from training import Layers, apply, descend, layer

WIDE, HIDDEN, TIMES, DRAWN = 48, 32, 16, 80
SCHEDULE = (9000, 48, 0.008, 0.05)
OTHER_KINDS = ["fighter", "cars", "walkers", "topdown", "sport", "racing"]
# For each kind of game, how each match is shown, whether with its navmesh, and the examples taken from that replay.
REPLAYS = {
    "tactical": [("glimpses", True, 1200)] * 5 + [("whole", True, 700), ("bare", True, 700), ("glimpses", False, 900)],
    "shooter": [("glimpses", False, 350)] * 2 + [("whole", False, 120), ("bare", False, 60)],
    **{kind: [("glimpses", False, 200), ("whole", False, 150)] for kind in OTHER_KINDS},
}


def replays(folder: Path) -> Iterator[tuple[Match, str, Path | None, int]]:
    for match in listed(folder, "fit"):
        for shown, has_mesh, count in REPLAYS.get(match.kind, []):
            yield match, shown, examples.navmesh_of(match, folder) if has_mesh else None, count


def gather(program: Path, folder: Path, width: int) -> examples.Table:
    tables = []
    with tempfile.NamedTemporaryFile() as output:
        for seed, (match, shown, navmesh, count) in enumerate(replays(folder)):
            horizon = [1.0, match.horizon][seed % 2]
            arguments = [match.path, horizon, match.until, shown, seed, count, output.name, navmesh]
            subprocess.run([program, *(str(each) for each in arguments if each is not None)], check=True)
            tables.append(np.fromfile(output.name, np.float32).reshape(-1, width))
    return np.concatenate(tables)


def loss(layers: Layers, batch: Array) -> Array:
    """A sampled softmax: at each time, the cell that was reached stands against the drawn ones."""
    inputs = layers[0][0].shape[0]
    cells = batch[:, inputs:].reshape(len(batch), TIMES + DRAWN, -1)
    wide = apply(layers[0], batch[:, :inputs])[:, None] + cells[..., :-1] @ layers[1][0]
    scores = apply(layers[3], jax.nn.relu(apply(layers[2], jax.nn.relu(wide)))) * np.log(2)
    scores += jnp.log(cells[..., -1:] + 1e-30)
    reached, is_known = jnp.diagonal(scores[:, :TIMES], axis1=1, axis2=2), cells[:, :TIMES, -1] > 0
    surprise = jnp.logaddexp(reached, jax.nn.logsumexp(scores[:, TIMES:], axis=1)) - reached
    return jnp.mean(surprise * is_known)


def fit(folder: Path) -> None:
    program = exporter("search")
    names = subprocess.check_output([program, "names"], text=True).splitlines()
    query, cell = map(examples.count, names)
    table = gather(program, folder, query + (TIMES + DRAWN) * (cell + 1))
    chance = np.random.default_rng(0)
    sizes = [(query, WIDE), (cell, WIDE), (WIDE, HIDDEN), (HIDDEN, TIMES)]
    layers = descend([layer(chance, *size) for size in sizes], loss, table, np.ones(len(table)), SCHEDULE)
    arrays = [np.asarray(part) for pair in layers for part in pair]
    examples.write(ROOT / "src/tracker/search/network.bin", names, arrays)
