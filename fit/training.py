"""Gradient descent, shared by the prior and the reranker."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from numpy.typing import NDArray

Layer = tuple[Array, Array]
Layers = list[Layer]


def layer(chance: np.random.Generator, inputs: int, outputs: int, scale: float = 1.0) -> Layer:
    return jnp.asarray(chance.normal(0, scale / inputs**0.5, (inputs, outputs)), jnp.float32), jnp.zeros(outputs)


def apply(layer: Layer, inputs: Array) -> Array:
    return inputs @ layer[0] + layer[1]


def length(vectors: Array) -> Array:
    return jnp.sqrt((vectors * vectors).sum(-1) + 1e-8)


def descend(
    layers: Layers,
    loss: Callable[[Layers, Array], Array],
    examples: NDArray[np.floating],
    shares: NDArray[np.float64],
    schedule: tuple[int, int, float, float],
) -> Layers:
    """Draws examples by their `shares`. The schedule is the steps, the size of a batch, the rate and the decay."""
    steps, size, rate, decay = schedule
    rates = optax.cosine_onecycle_schedule(steps, rate, 0.05)
    optimiser = optax.chain(optax.clip_by_global_norm(2.0), optax.adamw(rates, b2=0.99, weight_decay=decay))

    @jax.jit
    def step(layers: Layers, state: optax.OptState, batch: Array) -> tuple[Layers, optax.OptState, Array]:
        value, gradient = jax.value_and_grad(loss)(layers, batch)
        change, state = optimiser.update(gradient, state, layers)
        return jax.tree.map(jnp.add, layers, change), state, value

    chance, state, losses = np.random.default_rng(0), optimiser.init(layers), []
    picks = np.repeat(np.arange(len(shares), dtype=np.int32), chance.multinomial(steps * size, shares / shares.sum()))
    chance.shuffle(picks)
    for number, batch in enumerate(picks.reshape(steps, size), 1):
        layers, state, value = step(layers, state, examples[batch])
        losses.append(value)
        if number % (steps // 5) == 0:
            print(f"step {number}: loss {np.mean(losses[::7]):.4f}", flush=True)
            losses.clear()
    return layers
