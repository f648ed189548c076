import pickle

import numpy as np
import pytest

from forecase import Engine

ROOMS = [[f"room({name})"] for name in ("bed", "desk", "hall", "door")]


def after_rounds() -> Engine:
    """Ada goes round four rooms, and has just been seen in the third."""
    engine, rooms = Engine(1, 1), np.arange(43) % 4
    engine.declare("leave", ["room(door)"])
    strides = np.where(rooms == 3, -3, 1)
    engine.observe_batch(np.arange(43.0), "ada", rooms[:, None], strides[:, None], [ROOMS[room] for room in rooms])
    return engine


def test_steps_and_behaviours_are_predicted_after_pickling() -> None:
    engine = pickle.loads(pickle.dumps(after_rounds()))
    states, actions = engine.predict([2], 3)
    np.testing.assert_array_equal(states.round(), [[3], [0], [1]])
    np.testing.assert_array_equal(actions.round(), [[1], [-3], [1]])
    assert engine.behaviours("ada")[0][0] == "leave"
    assert engine.observe(50, "ada", [100], [0]) == "added"
    assert engine.cases == 5


def test_minimax_takes_the_plausible_action_that_costs_most() -> None:
    engine = Engine(2, 1)
    engine.observe(0, 1, [0, 0], [1], ["mood(bold)"])
    engine.observe(1, 1, [0, 0], [-1], ["mood(shy)"])
    for sign in (1, -1):
        states, _ = engine.predict(
            [0, 0], 1, advance=lambda state, action: state + action[0], cost=lambda state, _, sign=sign: sign * state[0]
        )
        np.testing.assert_array_equal(states, [[sign, sign]])


def test_a_callback_may_raise_or_use_the_engine() -> None:
    engine = after_rounds()
    with pytest.raises(ZeroDivisionError):
        engine.predict([0], 2, advance=lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        engine.predict([0], 2, cost=lambda *_: 1 / 0)
    states, _ = engine.predict([0], 2, advance=lambda state, _: engine.end_match() or state)
    assert len(states) == 2


def test_bad_arguments_raise() -> None:
    with pytest.raises(ValueError, match="`state_size`"):
        Engine(17, 1)
    with pytest.raises(ValueError, match="`state` has 2 numbers"):
        Engine(1, 1).observe(0, 1, [0, 0], [0])
    with pytest.raises(ValueError, match="`literal`"):
        Engine(1, 1).observe(0, 1, [0], [0], ["open("])
    with pytest.raises(ValueError, match="`advance`"):
        Engine(2, 1).predict([0, 0], 1)
