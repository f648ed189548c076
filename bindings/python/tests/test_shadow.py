"""The live shadow."""

import math
import pickle

import pytest

from forecase import Shadow


def test_a_shadow_plays_the_moves_and_inputs_that_it_watched_and_pickles() -> None:
    shadow = Shadow(capacity=512)
    shadow.watch("ada")
    assert shadow.play("npc") is None
    for frame in range(300):
        time = frame / 20
        shadow.observe(time, "ada", (4 * math.cos(time), 4 * math.sin(time)), action="run", inputs={"throttle": 0.5})

    shadow = pickle.loads(pickle.dumps(shadow))
    shadow.steer("npc", place=(0, 0))
    shadow.set_skill("npc", 0.5)
    shadow.observe(0, "npc", (100, 0))
    controls = shadow.play("npc")
    assert controls is not None
    assert (controls.action, controls.inputs, controls.source) == ("run", {"throttle": 0.5}, "situation")
    assert math.hypot(*controls.velocity) == pytest.approx(4, rel=0.1)


def test_mistakes_are_named() -> None:
    with pytest.raises(ValueError, match="`skill`"):
        Shadow().set_skill("npc", 3)
    with pytest.raises(ValueError, match="`inputs`"):
        Shadow().observe(0, "ada", (0, 0), inputs={"dash": math.nan})
