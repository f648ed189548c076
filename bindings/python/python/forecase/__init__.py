"""Learns, during a match, what a player will do next.

>>> tracker = Tracker()
>>> for frame in range(61):
...     _ = tracker.observe(frame / 60, "ada", (5 * frame / 60, 0))
>>> round(tracker.forecast("ada").position_in(0.5)[0].item(), 1)
7.5
"""

from forecase._forecase import (
    Agent,
    AgentControls,
    Arena,
    Controls,
    Engine,
    Fighter,
    Forecast,
    Guess,
    Habit,
    Habits,
    Imitator,
    Navmesh,
    Projectile,
    Rival,
    Search,
    Shadow,
    ShadowControls,
    Shot,
    Sight,
    Trace,
    Tracker,
    __version__,
    predict,
)

__all__ = [
    "Agent",
    "AgentControls",
    "Arena",
    "Controls",
    "Engine",
    "Fighter",
    "Forecast",
    "Guess",
    "Habit",
    "Habits",
    "Imitator",
    "Navmesh",
    "Projectile",
    "Rival",
    "Search",
    "Shadow",
    "ShadowControls",
    "Shot",
    "Sight",
    "Trace",
    "Tracker",
    "__version__",
    "predict",
]
