"""Fits the reranker, which is src/tracker/experts/cases/reranker.

Arrays have features or axes first, then examples, then cases, which is several times quicker than the usual order.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.typing import NDArray

import examples
from examples import Replay, Table
from matches import ROOT
from training import Layers, apply, descend, layer

# These follow the reranker, and `reranker_example` in src/tracker/export.rs gives the layout of an example.
HIDDEN, SUMMARY_HIDDEN, DIRECTIONS, KEY, HEAD = 32, 32, 8, 16, 11
# The cases of place in an example, and all its cases.
PLACES, CASES = 16, 24
LARGEST_FEATURE, LARGEST_PULL, SHIFT_HALF_WAY, SOFTNESS, EXTRA = 4.0, 1.5, 0.38, 0.12, 0.2
# These follow the distribution in src/tracker/forecast, before calibration.
CORE, TAIL, TAIL_SHARE, FUTURE_WIDTH = 0.8, 1.3, 0.18, 0.25

EXAMPLES, STEPS, BATCH, RATE, DECAY = 600_000, 64_000, 128, 0.005, 0.03
# How much the loss counts the outcome's chance, which aiming needs, and the expected miss.
CHANCE, SPREAD = 0.3, 0.1
# A pull is about a tenth the size of a weight's logarithm.
OUTPUT_RATES = np.array([3.0] * 3 + [0.3] * (2 + 2 * DIRECTIONS), np.float32)


@dataclass(frozen=True)
class Layout:
    """How many features a query, a case and the summary have."""

    query: int
    case: int
    summary: int

    def width(self) -> int:
        return HEAD + self.query + CASES * (1 + self.case + 3 * DIRECTIONS + 6 + KEY)


def length(vectors: Array) -> Array:
    return jnp.sqrt(sum(axis * axis for axis in vectors) + 1e-8)


def rerank(layers: Layers, layout: Layout, query: Array, cases: Array) -> tuple[list[Array], Array, Array]:
    """Each case's point and weight half way, at the horizon and in the distribution; and its hidden units."""
    features, rest = cases[1 : 1 + layout.case], cases[1 + layout.case :]
    hidden = jax.nn.relu(jnp.tensordot(layers[1][0].T, features, 1) + apply(layers[0], query).T[..., None])
    outputs = jnp.tensordot((layers[2][0] * OUTPUT_RATES).T, hidden, 1) + (layers[2][1] * OUTPUT_RATES)[:, None, None]
    pulls = outputs[3:].clip(-LARGEST_PULL, LARGEST_PULL).reshape(1 + DIRECTIONS, 2, *cases.shape[1:])
    directions, ends = rest[: 3 * DIRECTIONS].reshape(DIRECTIONS, 3, *cases.shape[1:]), rest[3 * DIRECTIONS :]
    shift = jnp.stack([(directions[1:, axis] * pulls[2:, axis // 2]).sum(0) for axis in range(3)])
    pooled, apart = (shift + directions[0] * pulls[part, np.array([0, 0, 1])] for part in range(2))
    points = [ends[:3] + SHIFT_HALF_WAY * pooled, ends[3:6] + pooled, ends[3:6] + apart]
    return points, cases[0] * jnp.exp2(outputs[:3].clip(-20, 20)), hidden


def median(points: Array, weights: Array, softness: float) -> tuple[Array, Array, Array]:
    """The tracker's two steps of Weiszfeld's method; the spread; and the place cases' share of the pull."""
    total = weights.sum(-1) + 1e-9
    centre = (weights * points).sum(-1) / total
    for _ in range(2):
        apart = jnp.sqrt(sum(axis * axis for axis in points - centre[..., None]) + softness**2)
        pulls = weights / apart
        centre = (pulls * points).sum(-1) / (pulls.sum(-1) + 1e-9)
    return centre, (weights * apart).sum(-1) / total, pulls[:, :PLACES].sum(-1) / (pulls.sum(-1) + 1e-9)


def within(radius: Array, distance: Array, width: Array) -> Array:
    """The share of a blur that lies in a ball."""
    excess = radius**2 - distance**2 - width**2
    diagonal = jnp.sqrt(excess**2 + 4 * (radius * width) ** 2)
    cap = 2 * (radius * width) ** 2 / (diagonal * (diagonal + jnp.abs(excess)))
    return jnp.where(excess > 0, 1 - cap, cap)


def parts(layout: Layout, batch: Array) -> tuple[Array, Array, Array]:
    """The outcomes and scales, the query's features, and the cases."""
    batch = batch.astype(jnp.float32)
    cases = batch[:, HEAD + layout.query :].reshape(len(batch), 1 + layout.case + 3 * DIRECTIONS + 6, -1)
    return batch[:, :HEAD].T, batch[:, HEAD : HEAD + layout.query], jnp.moveaxis(cases, 1, 0)


def loss(layout: Layout, layers: Layers, batch: Array) -> Array:
    head, query, cases = parts(layout, batch)
    prior_miss, agility, is_still, _, weight = head[6:]
    points, weights, hidden = rerank(layers, layout, query, cases)
    early = median(points[0], weights[0], 0.5 * SOFTNESS)[0]
    centre, spread, place_share = median(points[1], weights[1], SOFTNESS)

    def size(value: Array) -> Array:
        return 0.5 * jnp.log2(value + 0.02) + 1.0

    total = weights[1].sum(-1)
    sizes = [size(spread), size(length(centre[:2])), size(jnp.abs(centre[2])), size(prior_miss)]
    summary = jnp.stack(
        [0.4 * jnp.log2(total + 0.001), place_share, *sizes, 0.4 * jnp.log2(agility) + 0.6, is_still, *centre], -1
    )
    pooled = ((hidden * weights[1]).sum(-1) / (total + 1e-9)).T
    inputs = jnp.concatenate(
        [jnp.concatenate([summary, pooled], -1).clip(-LARGEST_FEATURE, LARGEST_FEATURE), query], -1
    )
    outputs = apply(layers[4], jax.nn.relu(apply(layers[3], inputs))).T
    odds = jnp.exp2(outputs[:4].clip(-8, 8))
    shares, extra = odds / (odds + 1), outputs[4:7] * EXTRA
    trust = 1.2 * shares[np.array([0, 0, 1])]
    early_miss, miss = (
        length(early * trust + SHIFT_HALF_WAY * extra - head[:3]),
        length(centre * trust + extra - head[3:6]),
    )
    expected = odds[3] * prior_miss

    spread_loss = (jax.lax.stop_gradient(miss) + 0.01) / (expected + 0.01) + jnp.log(expected + 0.01)
    radius, width = 0.3 / weight.clip(0.3, 4.0), jax.lax.stop_gradient(expected) + 0.005
    apart, share = length(points[2] - head[3:6, :, None]), shares[2] * (total > 0)
    futures = (weights[2] * within(radius[:, None], apart, (CORE * FUTURE_WIDTH * width)[:, None])).sum(-1)
    core = share * futures / (weights[2].sum(-1) + 1e-9) + (1 - share) * within(radius, miss, CORE * width)
    surprise = -jnp.log((1 - TAIL_SHARE) * core + TAIL_SHARE * within(radius, miss, TAIL * width) + 0.01)
    # Shares ignore the weights' common scale, so it is held near 1.
    drift = (total > 0) * jnp.log(weights[2].sum(-1) + 1e-6) ** 2
    return jnp.mean(weight * (0.5 * early_miss + miss) + SPREAD * spread_loss + CHANCE * surprise + 0.001 * drift)


def prepared(table: Table, layout: Layout) -> NDArray[np.float16]:
    """The examples without their keys, with each feature's cases together."""
    np.nan_to_num(table, copy=False)
    head, cases = table[:, : HEAD + layout.query], table[:, HEAD + layout.query :].reshape(len(table), CASES, -1)
    # Each replay's loss is its miss as a share of that without cases.
    usual = (np.linalg.norm(head[:, 3:6], axis=1).clip(0, 10) * head[:, HEAD - 1]).mean()
    head[:, HEAD - 1] = np.minimum(head[:, HEAD - 1] / (usual + 1e-20), 4.0)
    cases = cases[..., :-KEY]
    cases[..., 1 : 1 + layout.case] = cases[..., 1 : 1 + layout.case].clip(-LARGEST_FEATURE, LARGEST_FEATURE)
    return np.concatenate([head, cases.swapaxes(1, 2).reshape(len(table), -1)], 1).clip(-30, 30).astype(np.float16)


def gather(folder: Path, without: str | None, total: int) -> tuple[Layout, list[tuple[Replay, Table]]]:
    layout = Layout(*map(examples.count, examples.names()[1:]))
    return layout, examples.gather("reranker", layout.width(), total, folder, without, whole=3.0)


def trained(layout: Layout, gathered: list[tuple[Replay, Table]], steps: int) -> Layers:
    """Empties `gathered`, to save memory."""
    shares = np.concatenate([np.full(len(table), replay.share / len(table)) for replay, table in gathered])
    table = np.concatenate([prepared(gathered.pop(0)[1], layout) for _ in range(len(gathered))])
    chance = np.random.default_rng(0)
    layers = [
        layer(chance, layout.query, HIDDEN, 0.5),
        layer(chance, layout.case, HIDDEN),
        layer(chance, HIDDEN, 5 + 2 * DIRECTIONS, 0.01),
        layer(chance, layout.summary + layout.query, SUMMARY_HIDDEN),
        layer(chance, SUMMARY_HIDDEN, 8, 0.1),
    ]
    return descend(layers, partial(loss, layout), table, shares, (steps, BATCH, RATE, DECAY))


def write(layers: Layers) -> None:
    scaled = [*layers[:2], (layers[2][0] * OUTPUT_RATES, layers[2][1] * OUTPUT_RATES), *layers[3:]]
    path = ROOT / "src/tracker/experts/cases/reranker/reranker.bin"
    examples.write(path, examples.names()[1:], [np.asarray(part) for pair in scaled for part in pair])


def fit(folder: Path, without: str | None = None) -> None:
    write(trained(*gather(folder, without, EXAMPLES), STEPS))
