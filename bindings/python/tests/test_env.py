import copy
import math
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from forecase import Arena, Controls
from forecase.env import ArenaEnv
from forecase.parallel_env import ParallelArenaEnv

pytestmark = pytest.mark.filterwarnings("error")


def named(env: ArenaEnv | ParallelArenaEnv, observation: np.ndarray) -> dict[str, float]:
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def aiming(seen: dict[str, float], target: str) -> np.ndarray:
    """Turns to the target and fires, and walks on while the rival is far or hidden."""
    turn = math.degrees(math.atan2(seen[f"{target}_left"], seen[f"{target}_ahead"])) / 60
    is_near = seen["rival_in_sight"] and math.hypot(seen["rival_ahead"], seen["rival_left"]) < 0.3
    return np.array([turn, not is_near, 0, seen["rival_in_sight"], 0, 0], np.float32).clip(-1, 1)


@pytest.mark.parametrize("options", [{}, {"forecast": False, "immortal": False, "map": "rooms"}])
def test_gymnasiums_own_checks_pass(options: dict[str, object]) -> None:
    check_env(gymnasium.make("forecase/Arena-v0", **options).unwrapped)


def test_pettingzoos_own_checks_pass() -> None:
    parallel_api_test(ParallelArenaEnv([None, "strafer", None], seconds=5), num_cycles=200)
    parallel_seed_test(lambda: ParallelArenaEnv(seconds=5), num_cycles=50)


def test_a_seed_gives_the_match_of_an_arena_with_the_same_controls() -> None:
    env, arena = ArenaEnv("dodger", seconds=10), Arena(["dodger", "shoot:none"], weapon="rocket", seed=5)
    env.reset(seed=5)
    for tick in range(200):
        *_, is_over, _ = env.step([0.125, 1, 0, 1, 0, 0])
        arena.step({1: Controls(turn=7.5, forward=1, fire=True)})
        assert [it.position for it in env.fighters] == [it.position for it in arena.fighters]
        assert is_over == (tick == 199)


def test_forecasts_beat_standing_still_and_rewards_are_damage() -> None:
    # With no items, each keeps their weapon.
    env = ArenaEnv("walker", map="S" + "." * 19 + "\n" + ("." * 20 + "\n") * 10 + "." * 19 + "S", seconds=60)
    seen, rewards, ahead = named(env, env.reset(seed=1)[0]), [], []
    for _ in range(1200):
        observation, reward, *_ = env.step(aiming(seen, "forecast_0.5"))
        assert observation in env.observation_space
        seen, facing = named(env, observation), np.exp(1j * math.radians(env.fighters[1].yaw))
        rival, me = (complex(*fighter.position) for fighter in env.fighters)
        offsets = [complex(seen[f"{name}_ahead"], seen[f"{name}_left"]) for name in ("rival", "forecast_0.5")]
        ahead.append((rival, me + offsets[1] * (rival - me) / offsets[0] if seen["rival_present"] else math.nan))
        assert not seen["rival_present"] or abs(np.angle(offsets[0] * facing / (rival - me))) < 1e-5
        rewards.append(reward)
    places, forecasts = np.array(ahead).T
    assert np.nanmedian(abs(forecasts[:-10] - places[10:])) < 0.5 * np.median(abs(places[:-10] - places[10:]))
    theirs, mine = env.fighters
    assert mine.hits > 5
    assert sum(rewards) == pytest.approx(0.2 * mine.hits - 0.08 * theirs.hits)


def test_walls_and_shots_are_seen_where_they_are() -> None:
    env = ParallelArenaEnv(map="#######\n#S...S#\n#######\n", forecast=False)
    env.reset(seed=0)
    idle, diagonal = np.zeros(6), math.hypot(7, 3)
    observations, *_ = env.step({"p1": [0, 0, 0, 1, 0, 0], "p2": idle})
    mine, theirs = (named(env, observations[agent]) for agent in ("p1", "p2"))
    walls = [diagonal * mine[f"wall_{angle}"] for angle in (0, 45, 90, 180)]
    assert walls == pytest.approx([4.5, math.sqrt(0.5), 0.5, 0.5])
    assert (mine["shot_1_present"], theirs["shot_1_present"], theirs["shot_2_present"]) == (0, 1, 0)
    assert 0 < theirs["shot_1_ahead"] < theirs["rival_ahead"]
    assert theirs["shot_1_direction_ahead"] == -1
    rewards = [env.step({"p1": idle, "p2": idle})[1] for _ in range(20)]
    assert [reward for reward in rewards if reward["p1"]] == [{"p1": 0.2, "p2": -0.2}]


def test_a_copy_plays_on_alike_and_a_recording_is_the_match() -> None:
    env, places = ArenaEnv(), []
    env.reset(seed=3)
    env.action_space.seed(0)
    for _ in range(100):
        places.append(env.fighters[1].position[0])
        env.step(env.action_space.sample())
    rows = env.recording().columns()
    assert list(rows["x"][rows["entity"] == "p2"]) == places
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(20):
        action = env.action_space.sample()
        assert len({each.step(action)[0].tobytes() for each in envs}) == 1


def test_bad_arguments_raise() -> None:
    with pytest.raises(ValueError, match="dancer"):
        ArenaEnv("dancer")
    with pytest.raises(ValueError, match="`seconds`"):
        ArenaEnv(seconds=math.nan)
    with pytest.raises(ValueError, match="`action` has shape"):
        ArenaEnv().step([0, 0])
    with pytest.raises(ValueError, match="`action` is NaN"):
        ArenaEnv().step([math.nan] * 6)
    with pytest.raises(ValueError, match="needs a None"):
        ParallelArenaEnv(["strafer", "walker"])
    with pytest.raises(ValueError, match="`reset`"):
        ParallelArenaEnv().step({})
