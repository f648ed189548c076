import math
import pickle

import numpy as np
import pytest
from reference import DUEL

from forecase import Arena, Controls, Imitator, Rival, Trace


def test_the_same_seed_gives_the_same_match() -> None:
    first, again, other = (Arena(["strafer", "collector"], seed=seed).run(20).to_bytes() for seed in (1, 1, 2))
    assert first == again != other


def test_a_tracking_agent_shoots_a_fighter_that_python_steers() -> None:
    arena = Arena([None, "shoot:tracker"], map="open", weapon="rocket")
    start = arena.fighters[0].position
    for _ in range(400):
        arena.step({0: Controls(turn=5, forward=1)})
    assert arena.time == 20
    assert arena.fighters[0].position != start
    assert arena.fighters[1].hits > 0


def test_bad_arena_arguments_raise() -> None:
    with pytest.raises(ValueError, match="dancer"):
        Arena(["dancer", None])
    with pytest.raises(ValueError, match="`map`"):
        Arena([None, None], map="moon")
    with pytest.raises(ValueError, match="fighter 2"):
        Arena([None, None]).step({2: Controls()})
    with pytest.raises(ValueError, match="`turn`"):
        Controls(turn=math.nan)


@pytest.fixture(scope="module")
def imitator() -> Imitator:
    return Imitator.learn(DUEL, entity="p1")


def test_an_imitation_covers_ground_and_pickles(imitator: Imitator) -> None:
    play = imitator.play(30, seed=1, replacing=(DUEL, "p1"))
    assert play.to_bytes() == pickle.loads(pickle.dumps(imitator)).play(30, seed=1, replacing=(DUEL, "p1")).to_bytes()
    assert np.ptp(imitator.play(30).columns()["x"]) > 0.3 * np.ptp(Trace.open(DUEL).columns()["x"])


def test_an_agent_steers_a_body_of_ours(imitator: Imitator) -> None:
    rows, agent = Trace.open(DUEL).columns(), imitator.agent(seed=1)
    position, velocity, yaw, travelled = np.array([rows[axis][0] for axis in "xyz"]), np.zeros(3), 0.0, 0.0
    for tick in range(200):
        rival = Rival(position + 200, (0, 0), 0) if tick > 100 else None
        controls = agent.step(tick / 20, position, velocity, yaw, spawned=tick == 0, rival=rival)
        velocity, yaw = np.array(controls.velocity), controls.yaw
        position += velocity / 20
        travelled += np.linalg.norm(velocity) / 20
    assert travelled > 500
    with pytest.raises(ValueError, match="finite"):
        agent.step(math.nan, position, velocity, yaw)


def test_an_unknown_entity_raises() -> None:
    with pytest.raises(ValueError, match="nobody"):
        Imitator.learn(DUEL, entity="nobody")
