"""The arena as a Gymnasium environment. It needs the extra `gymnasium`.

>>> env = gymnasium.make("forecase/Arena-v0", opponent="strafer")
>>> observation, info = env.reset(seed=1)
>>> observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
"""

from collections.abc import Sequence
from typing import Any, TypeAlias, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from forecase._forecase import Episode, Fighter, Trace

Numbers: TypeAlias = NDArray[np.float32]

ACTION_NAMES = ("turn", "forward", "strafe", "fire", "jump", "duck")


class Matches:
    """One match after another, as both kinds of environment play them."""

    def __init__(
        self, players: Sequence[str | None], map: str, weapon: str, seconds: float, forecast: bool, immortal: bool
    ) -> None:
        if not seconds > 0:
            raise ValueError(f"`seconds` is {seconds}, but must be above 0")
        self.seconds = seconds
        self._setup = (list(players), map, weapon, forecast, immortal)
        self._start(0)
        self.observation_names = self._episode.names

    @property
    def fighters(self) -> list[Fighter]:
        """Every fighter as they are now."""
        return self._episode.fighters

    def recording(self) -> Trace:
        """The match so far."""
        return self._episode.recording()

    def _start(self, seed: int) -> Numbers:
        players, map, weapon, forecast, immortal = self._setup
        self._episode = Episode(players, map, weapon, seed, forecast, immortal)
        return self._episode.observations()

    def _spaces(self) -> tuple[Space[Numbers], Space[Numbers]]:
        observations, actions = (Box(-1, 1, [len(names)]) for names in (self.observation_names, ACTION_NAMES))
        return cast("Space[Numbers]", observations), cast("Space[Numbers]", actions)


def match_seed(seed: int | None, random: np.random.Generator) -> int:
    """`seed`, or else a new one that the command line also accepts."""
    return int(random.integers(2**32)) if seed is None else seed


class ArenaEnv(Matches, gymnasium.Env[Numbers, Numbers]):
    """You are the agent of `forecase arena`, against a scripted `opponent`, and `reset(seed=N)` is its `--seed N`.

    There, the agent is `immortal` and alone has the `weapon`. Otherwise both have it, and both die and spawn again.
    `observation_names` and `ACTION_NAMES` say what each number is. The reward is damage dealt less damage taken, ÷ 100.
    """

    def __init__(
        self,
        opponent: str = "strafer",
        *,
        map: str = "yard",
        weapon: str = "rocket",
        seconds: float = 180.0,
        forecast: bool = True,
        immortal: bool = True,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("`render_mode` must be None; to watch a match, save its `recording()`")
        super().__init__([opponent, None], map, weapon, seconds, forecast, immortal)
        self.observation_space, self.action_space = self._spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        super().reset(seed=seed)
        seed = match_seed(seed, self.np_random)
        return self._start(seed)[0], {"seed": seed}

    def step(self, action: Numbers) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        observations, rewards, time = self._episode.step(action)
        return observations[0], rewards[0], False, time >= self.seconds, {}


gymnasium.register("forecase/Arena-v0", "forecase.env:ArenaEnv")
