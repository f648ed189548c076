import pickle

import pandas as pd
import pytest

from forecase import Habits

CHOICES = [("attack(sweep);range(close)", "roll_left"), ("attack(slam);range(close)", "jump")] * 10


def after_a_fight() -> Habits:
    habits = Habits()
    for given, action in CHOICES:
        habits.observe("ada", given, action)
    return habits


def test_habits_are_guessed_and_listed_after_pickling() -> None:
    habits = pickle.loads(pickle.dumps(after_a_fight()))
    guess = habits.predict("ada", "attack(sweep)")
    assert (guess.action, guess.count, guess.total) == ("roll_left", 10, 10)
    assert guess.chance > 0.8
    assert [guess.action for guess in habits.guesses("ada", ["attack(slam)", "range(close)"])] == ["jump", "roll_left"]
    assert any(str(habit).startswith("jump given attack(slam): 10 of 10") for habit in habits.list("ada"))
    assert habits.predict("bob", "attack(sweep)") is None


def test_a_table_teaches_what_single_choices_do() -> None:
    habits = Habits()
    habits.observe_trace(pd.DataFrame(CHOICES, columns=["context", "action"]).assign(time=range(20), entity="ada"))
    assert habits.to_bytes() == after_a_fight().to_bytes()


def test_seeds_merging_and_forgetting() -> None:
    habits = Habits(half_life=20, capacity=64, players=4)
    habits.seed("attack(stab)", "parry", 9, 10)
    assert habits.predict(7, "attack(stab)").action == "parry"
    habits.observe(7, "", "wait")
    habits.merge(after_a_fight())
    assert habits.players == [7, "ada"]
    habits.forget("ada")
    assert (habits.players, habits.list("ada")) == ([7], [])


def test_bad_arguments_raise_and_change_nothing() -> None:
    habits = after_a_fight()
    with pytest.raises(ValueError, match="`capacity`"):
        Habits(capacity=-1)
    with pytest.raises(ValueError, match="`half_life`"):
        habits.set_half_life(0)
    with pytest.raises(ValueError, match="open"):
        habits.observe("bob", "open(", "jump")
    assert habits.to_bytes() == after_a_fight().to_bytes()
