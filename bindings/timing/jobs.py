"""Runs one job through Python, in the way that tables.py describes."""

import sys
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import reference
from reference import AHEAD

import forecase
from forecase import Arena, Engine, Forecast, Habits, Imitator, Projectile, Search, Shadow, Sight, Trace, Tracker

HIT_RADIUS = 40
QUESTIONS = 20_000
PREDICTIONS = 2000
SAMPLINGS = 1000
SEARCH_STEPS = 600
GIVEN = ["attack(sweep);range(close)", "attack(slam);range(close)", "attack(sweep);range(far)"]
ANSWERS = ["roll", "block"]


def timed(count: int, work: Callable[[], object]) -> None:
    """Has `work`, which does `count` of something, timed."""
    input("0\n")
    _kept = work()
    input(f"{count}\n")


def rows_of(columns: dict[str, Any]) -> list[dict[str, Any]]:
    lists = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    rows = [
        {name: cell for name, cell in zip(columns, cells, strict=True) if is_known(cell)}
        for cells in zip(*lists, strict=True)
    ]
    for row in rows:
        row |= {name: kind(row[name]) for name, kind in [("team", int), ("firing", bool)] if name in row}
    return rows


def track_singly(rows: list[dict[str, Any]]) -> None:
    def track() -> Tracker:
        tracker = Tracker()
        for row in rows:
            tracker.observe(**row)
            forecast_of(tracker, row["player"]).position_in(AHEAD)
        return tracker

    timed(len(rows), track)


def is_known(cell: list[float] | float | str | None) -> bool:
    first = cell[0] if isinstance(cell, list) else cell
    return first is not None and first == first


def forecast_of(tracker: Tracker, player: int) -> Forecast:
    forecast = tracker.forecast(player)
    assert forecast is not None
    return forecast


def ask(question: str, tracker: Tracker, columns: dict[str, Any]) -> None:
    """Asks about the last row's player, fetching their forecast each time."""
    player, muzzle = int(columns["player"][-1]), columns["position"][-1] + [300, 200, 10]
    rocket = Projectile(900, hit_radius=HIT_RADIUS)
    times, guards = np.linspace(AHEAD / 12, AHEAD, 12), [Sight(muzzle, 200)]

    def hunt() -> object:
        search, start = Search(tracker, player), float(columns["time"][-1])
        for step in range(SEARCH_STEPS):
            search.step(start + step / 60, guards)
        return search.places(3, 200)

    if question == "search":
        timed(SEARCH_STEPS, hunt)
        return
    answers: dict[str, Callable[[], object]] = {
        "position": lambda: forecast_of(tracker, player).position_in(AHEAD),
        "aim": lambda: forecast_of(tracker, player).aim_in(AHEAD, HIT_RADIUS),
        "intercept": lambda: forecast_of(tracker, player).intercept(muzzle, rocket),
        "routes": lambda: forecast_of(tracker, player).routes(AHEAD),
        "goals": lambda: tracker.behaviours(player),
        "actions": lambda: tracker.actions(player, AHEAD),
        "sample": lambda: forecast_of(tracker, player).sample(20, times),
    }
    answer, count = answers[question], SAMPLINGS if question == "sample" else QUESTIONS

    def repeat() -> None:
        for _ in range(count):
            answer()

    timed(count, repeat)


def learn_habits() -> Habits:
    habits = Habits()
    for event in range(QUESTIONS):
        habits.predict(1, GIVEN[event % 3])
        habits.observe(1, GIVEN[event % 3], ANSWERS[event % 2])
    return habits


def play_shadow(rows: list[dict[str, Any]]) -> None:
    """Learns from the first row's player, and plays the second's body."""
    names = {"time", "player", "position", "facing", "team", "firing", "weapon", "action"}
    rows = [{name: row[name] for name in row.keys() & names} for row in rows]

    def play() -> Shadow:
        shadow, body = Shadow(), rows[1]["player"]
        shadow.watch(rows[0]["player"])
        for row in rows:
            shadow.observe(**row)
            if row["player"] == body:
                shadow.play(body)
        return shadow

    timed(len(rows), play)


def step_environment(name: str) -> None:
    """Takes random actions, and resets whenever an episode ends."""
    environment = gymnasium.make(name)
    environment.reset(seed=0)
    environment.action_space.seed(0)
    actions = [environment.action_space.sample() for _ in range(QUESTIONS)]

    def play() -> None:
        for action in actions:
            _, _, terminated, truncated, _ = environment.step(action)
            if terminated or truncated:
                environment.reset()

    timed(len(actions), play)


def merge() -> None:
    merged = Tracker.load("tracker.model")
    merged.merge(Tracker.load("tracker.model"))
    merged.save("saved.model")


def run_engine(job: str, columns: dict[str, Any]) -> None:
    """The engine's state is the position in hundreds of units, and its action the facing."""
    parts = [columns["time"], columns["player"], columns["position"] / 100, np.nan_to_num(columns["facing"])]
    rows = list(zip(*(part.tolist() for part in parts), strict=True))

    def teach() -> Engine:
        engine = Engine(3, 3)
        for row in rows:
            engine.observe(*row)
        return engine

    if job == "engine-observe":
        timed(len(rows), teach)
    else:
        engine, starts = teach(), rows[:PREDICTIONS]
        timed(len(starts), lambda: sum(len(engine.predict(row[2], 10)) for row in starts))


def main(job: str) -> None:
    trace = Trace.open("trace.csv")
    rows, seconds, entities = len(trace), trace.columns()["time"][-1], trace.entities
    match job:
        case "track":
            columns = reference.sightings()
            timed(rows, lambda: Tracker().observe_batch(**columns, ahead=AHEAD))
        case "track-singly":
            track_singly(rows_of(reference.sightings()))
        case "habits":
            timed(QUESTIONS, learn_habits)
        case "shadow":
            play_shadow(rows_of(reference.sightings()))
        case "environment":
            step_environment("forecase.env:forecase/Arena-v0")
        case "cartpole":
            step_environment("CartPole-v1")
        case "predict":
            timed(rows, lambda: forecase.predict("trace.csv", hit_radius=HIT_RADIUS))
        case "save":
            tracker = Tracker.load("tracker.model")
            timed(1, lambda: tracker.save("saved.model"))
        case "load":
            timed(1, lambda: Tracker.load("tracker.model"))
        case "merge":
            timed(1, merge)
        case "read":
            timed(rows, lambda: Trace.open("trace.csv").columns())
        case "convert":
            timed(rows, lambda: Trace.open("trace.csv").save("saved.csv"))
        case "imitate":
            timed(rows, lambda: Imitator.learn(trace, entity=entities[0]))
        case "play":
            imitator = Imitator.load("agent.model")
            timed(int(seconds), lambda: imitator.play(seconds, replacing=(trace, entities[0])))
        case "arena":
            timed(int(seconds) * len(entities), lambda: Arena(["strafer"] * len(entities)).run(seconds))
        case "engine-observe" | "engine-predict":
            run_engine(job, reference.sightings())
        case question:
            ask(question, Tracker.load("tracker.model"), reference.sightings(slice(-1, None)))


if __name__ == "__main__":
    main(sys.argv[1])
