"""The arena as a PettingZoo environment. It needs the extra `pettingzoo`."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from forecase.env import Matches, Numbers, match_seed

_T = TypeVar("_T")
_ByAgent = dict[str, _T]


class ParallelArenaEnv(Matches, ParallelEnv[str, Numbers, Numbers]):  # type: ignore[misc]
    """A match of `forecase.Arena`, in which each None among the `players` is an agent: `p1`, `p2` and so on.

    Observations, actions and rewards are those of `ArenaEnv`. A fighter that dies spawns again.
    """

    metadata = {"name": "forecase_arena_v0", "render_modes": []}  # noqa: RUF012
    render_mode = None

    def __init__(
        self,
        players: Sequence[str | None] = (None, None),
        *,
        map: str = "yard",
        weapon: str = "rocket",
        seconds: float = 180.0,
        forecast: bool = True,
    ) -> None:
        super().__init__(players, map, weapon, seconds, forecast, immortal=False)
        self.possible_agents = [it.name for it, player in zip(self.fighters, players, strict=True) if player is None]
        self.agents: list[str] = []
        self._agent_spaces = {agent: self._spaces() for agent in self.possible_agents}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Numbers]:
        return self._agent_spaces[agent][0]

    def action_space(self, agent: str) -> Space[Numbers]:
        return self._agent_spaces[agent][1]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_ByAgent[Numbers], _ByAgent[dict[str, Any]]]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        seed, self.agents = match_seed(seed, self._random), self.possible_agents.copy()
        return dict(zip(self.agents, self._start(seed), strict=True)), {agent: {"seed": seed} for agent in self.agents}

    def step(
        self, actions: _ByAgent[Numbers]
    ) -> tuple[_ByAgent[Numbers], _ByAgent[float], _ByAgent[bool], _ByAgent[bool], _ByAgent[dict[str, Any]]]:
        agents = self.agents
        if not agents:
            raise ValueError("no match is being played; call `reset`")
        if actions.keys() != set(agents):
            raise ValueError(f"`actions` is for {list(actions)}, but must be for {agents}")
        observations, rewards, time = self._episode.step([actions[agent] for agent in agents])
        is_over = time >= self.seconds
        self.agents = [] if is_over else agents
        return (
            dict(zip(agents, observations, strict=True)),
            dict(zip(agents, rewards, strict=True)),
            dict.fromkeys(agents, False),
            dict.fromkeys(agents, is_over),
            {agent: {} for agent in agents},
        )

    def render(self) -> None:
        """Draws nothing. To watch a match, save its `recording()`."""
