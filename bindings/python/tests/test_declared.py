import pickle

import pytest

import forecase


def test_a_declared_behaviour_is_named_before_its_goal() -> None:
    play = ["range(far)", "range(far);running", "range(near);running", "range(close);shooting"]
    tracker = forecase.Tracker()
    with pytest.raises(ValueError, match="goal"):
        tracker.declare("charge", [])
    tracker.declare("charge", ["range(close)", "shooting"])
    for tick in range(7):
        tracker.observe(tick / 4, "ada", (0, 0, 0), context=play[tick % 4])
    assert pickle.loads(pickle.dumps(tracker)).declared_behaviours("ada")[0][0] == "charge"
    assert tracker.declared_behaviours("bob") == []
