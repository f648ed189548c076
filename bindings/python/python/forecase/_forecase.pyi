import builtins
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, final, overload, type_check_only

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

__all__ = [
    "Agent",
    "AgentControls",
    "Arena",
    "Controls",
    "Engine",
    "Episode",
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
    "Sighting",
    "Trace",
    "Tracker",
    "__version__",
    "estimate",
    "play_matches",
    "predict",
    "score_traces",
]

_Path: TypeAlias = str | PathLike[str]
_Player: TypeAlias = int | str
_Numbers: TypeAlias = Sequence[float] | NDArray[Any]
_Names: TypeAlias = Sequence[str | float | None] | ArrayLike
_Axis: TypeAlias = Literal["x", "y", "z", "-y"]
_Given: TypeAlias = str | Sequence[str]
_Doubles: TypeAlias = NDArray[np.float64]
_Singles: TypeAlias = NDArray[np.float32]
_Table: TypeAlias = _DataFrame | Mapping[str, Any] | NDArray[Any]
_Source: TypeAlias = Trace | _Path | _Table

__version__: str

@type_check_only
class _DataFrame(Protocol):
    @property
    def index(self) -> object: ...
    def items(self) -> Iterable[tuple[Any, Any]]: ...

@type_check_only
class _Reading(TypedDict, total=False):
    headers: Mapping[str, str | int | None] | None
    """The data's own name for a column, or its number counted from 1, or None to leave it out: `{"entity": "Who"}`."""
    seconds: bool
    """`time` is in seconds, however unlikely a rate that gives."""
    milliseconds: bool
    frame_rate: float | None
    """`time` counts frames, at this many a second."""
    y_up: bool
    radians: bool

def predict(
    trace: _Source, *, horizon: float | None = None, hit_radius: float = 0.0, tracker: Tracker | None = None
) -> dict[str, NDArray[Any]]:
    """Forecasts each row of a trace or a table, `horizon` seconds ahead (0.5, or the tracker's), from no later time.

    The columns are those of `forecase predict`, in the input's order. A `tracker` that is given goes on learning.
    """

@final
class Tracker:
    """Watches any number of players, and learns during the match where each will go. A point has 2 or 3 numbers."""

    def __new__(
        cls,
        *,
        horizon: float | None = None,
        up: _Axis = "z",
        capacity: int | None = None,
        neighbours: int | None = None,
        levels: int | None = None,
        action_steps: int | None = None,
    ) -> Tracker: ...
    def observe(
        self,
        time: float,
        player: _Player,
        position: _Numbers | None = None,
        *,
        velocity: _Numbers | None = None,
        facing: _Numbers | None = None,
        rival: _Numbers | None = None,
        platform: _Numbers | None = None,
        team: int | str | None = None,
        health: float | None = None,
        armor: float | None = None,
        firing: bool | None = None,
        weapon: str | None = None,
        action: str | None = None,
        context: str | None = None,
        events: str | None = None,
    ) -> bool:
        """Learns from one sighting. False if it was skipped as late or repeated."""
    def observe_batch(
        self,
        time: ArrayLike,
        player: Sequence[_Player] | ArrayLike,
        position: ArrayLike | None = None,
        *,
        velocity: ArrayLike | None = None,
        facing: ArrayLike | None = None,
        rival: ArrayLike | None = None,
        platform: ArrayLike | None = None,
        team: _Names | None = None,
        health: ArrayLike | None = None,
        armor: ArrayLike | None = None,
        firing: ArrayLike | None = None,
        weapon: _Names | None = None,
        action: _Names | None = None,
        context: _Names | None = None,
        events: _Names | None = None,
        ahead: float | None = None,
        parallel: bool = False,
    ) -> _Doubles:
        """Learns from rows in time order: one frame, or a whole match. NaN is unknown, except in time and position.

        Returns an (n, 3) array: where each row's player was then forecast to be, `ahead` seconds later (by default,
        the horizon). It is NaN for a late row, whose player has been seen since. Any other row that goes back in time
        is refused, and nothing is learned. `parallel` uses all cores, and gives the same bits.
        """
    def forecast(self, player: _Player) -> Forecast | None:
        """A copy of the player's latest forecast, if they have been seen with a position."""
    def sample_batch(self, player: Sequence[_Player] | ArrayLike, k: int, times: ArrayLike, seed: int = 0) -> _Doubles:
        """`Forecast.sample` of each player, of shape (n, k, len(times), 3). A player with no forecast has NaN."""
    def log_density_batch(self, player: Sequence[_Player] | ArrayLike, t: ArrayLike, point: ArrayLike) -> _Doubles:
        """`Forecast.log_density` of each player, whose `point` is a row: of shape (n, 3), or (n, len(t), 3)."""
    def behaviours(self, player: _Player) -> list[tuple[str, float]]:
        """The event tags that may be the player's next goal, with their chances, the likeliest first."""
    def declare(self, name: str, goal: Sequence[str]) -> None:
        """Adds a behaviour, which is complete when every literal or event tag of `goal` holds.

        From then on, `context` is read as the literals that hold, joined by `;`.
        """
    def declared_behaviours(self, player: _Player) -> list[tuple[str, float]]:
        """The declared behaviours that the player may complete next, with their chances, the likeliest first."""
    def destination(self, player: _Player) -> tuple[_Doubles, float] | None:
        """Where the likeliest next goal has been reached before, and the chance that the player is heading there."""
    def actions(
        self,
        player: _Player,
        seconds: float | None = None,
        *,
        steps: int | None = None,
        legal: Iterable[str] | None = None,
    ) -> list[tuple[str, float]]:
        """What the player may be doing some `seconds` or `steps` ahead (by default, one step), the likeliest first.

        With `legal`, the chances are those given that no other action can happen.
        """
    def next_actions(self, player: _Player, *, legal: Iterable[str] | None = None) -> list[tuple[str, float, float]]:
        """The actions that the player may change to next: name, chance, and seconds until it starts."""
    def leave(self, player: _Player) -> None:
        """Stops tracking a player, and keeps what they taught."""
    def forget(self, player: _Player) -> None:
        """Stops tracking a player, and removes their name and every case of theirs."""
    def end_match(self) -> None:
        """Ends every track, and keeps what was learned. The clock may then restart."""
    def change_level(self, name: str) -> None:
        """Swaps in the memory of places for the named level, and keeps habits."""
    def shift_origin(self, offset: _Numbers) -> None:
        """Says that the game has added `offset` to every position, as a floating origin does."""
    def set_wrap(self, low: _Numbers, high: _Numbers) -> None:
        """Says that positions wrap round between two opposite corners, on each axis in which they differ."""
    def set_navmesh(self, navmesh: Navmesh | None) -> None:
        """Gives the current level's ground, with the tracker's up axis, or takes it away. So does `change_level`."""
    @property
    def navmesh(self) -> Navmesh | None:
        """A copy of the navmesh, with its doors as they are now."""
    def set_closed(self, polygon: int, closed: bool) -> None:
        """Closes or opens a polygon of the navmesh, like a door."""
    def set_frozen(self, frozen: bool) -> None:
        """Stops or resumes learning."""
    def merge(self, other: Tracker) -> None:
        """Adds the cases of a tracker with the same up axis."""
    def checksum(self) -> int:
        """A running hash of every sighting and its forecast."""
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Tracker:
        """Raises `MemoryError` if the model would reserve more than `memory_limit` bytes, by default 1 GiB."""
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Tracker: ...

@final
class Forecast:
    """Where a player will be. Times are seconds after the sighting that it starts from."""

    @property
    def time(self) -> float: ...
    def position_in(self, seconds: ArrayLike) -> _Doubles:
        """The position with the least expected miss. An array of times gives a row for each."""
    def radius_in(self, seconds: float, share: float = 0.9) -> float:
        """The radius round that position that holds `share` of outcomes."""
    def steady_position(self, now: float, ahead: float = 0.0) -> _Doubles:
        """A position to draw at the game time `now`, for `ahead` seconds later. It glides when the forecast changes."""
    def sample(self, k: int, times: ArrayLike, seed: int = 0) -> _Doubles:
        """`k` whole paths that together cover the distribution, of shape (k, len(times), 3)."""
    @overload
    def log_density(self, t: float, point: Sequence[float]) -> float:
        """The natural logarithm of the density at `point`, which is always finite. Arrays give an array.

        It is per unit of area for a player who has only moved in a plane, and otherwise per unit of volume.
        """
    @overload
    def log_density(self, t: ArrayLike, point: ArrayLike) -> float | _Doubles: ...
    def aim_in(self, seconds: float, hit_radius: float) -> _Doubles:
        """The point likeliest to be within `hit_radius` of the player."""
    def chance_in(self, seconds: float, point: _Numbers, radius: float) -> float:
        """The chance that the player will be within `radius` of `point`."""
    def routes(self, seconds: ArrayLike) -> list[tuple[float, _Doubles]]:
        """Up to four distinct routes, the likeliest first: the chance of each, and its positions at `seconds`."""
    def vetoing(self, routes: Sequence[int]) -> Forecast | None:
        """A copy without the routes at these places in the list; None if that is all of them."""
    def whereabouts(self, now: float) -> list[tuple[float, _Doubles, float]]:
        """Where a player who is out of sight may be at the game time `now`: chance, position and radius."""
    def intercept(self, muzzle: _Numbers, projectile: Projectile) -> Shot | None:
        """The shot that is likeliest to hit; None if the player is out of its reach."""
    def shots(self, muzzle: _Numbers, projectile: Projectile) -> list[Shot]:
        """Up to four distinct shots, the best first."""
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Forecast: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Forecast: ...

@final
class Projectile:
    """A weapon's shot. A speed of `math.inf` is hitscan, and `skill` runs from 0, which is hopeless, to 1.

    With a `blast_radius` it may be aimed at the floor, which is `feet` below the player's position. `gravity_vector`
    adds to `gravity`. Each second, `drag` takes that share of the velocity, and `thrust` adds speed up to `top_speed`.
    It hits nothing beyond `range`, or after `life` seconds.
    """

    def __new__(
        cls,
        speed: float,
        *,
        hit_radius: float | None = None,
        blast_radius: float = 0.0,
        feet: float = 0.0,
        gravity: float = 0.0,
        gravity_vector: _Numbers | None = None,
        drag: float = 0.0,
        thrust: float = 0.0,
        top_speed: float | None = None,
        range: float | None = None,
        life: float | None = None,
        high_arc: bool = False,
        wind_up: float = 0.0,
        inherit: _Numbers | None = None,
        skill: float = 1.0,
        seed: int = 0,
    ) -> Projectile: ...

@final
class Shot:
    """How to fire."""

    @property
    def direction(self) -> _Doubles: ...
    @property
    def target(self) -> _Doubles: ...
    @property
    def flight_time(self) -> float: ...
    @property
    def chance(self) -> float: ...
    @property
    def damage(self) -> float:
        """The expected damage, where a direct hit does 1."""
    @property
    def is_at_floor(self) -> bool:
        """Whether it is aimed to burst on the floor, rather than to strike the player."""
    def point(self, share: ArrayLike) -> _Doubles:
        """The point `share` of the way through the flight, from 0 at the muzzle to 1 at the target."""

@final
class Trace:
    """Recorded play, in seconds and degrees, with z up. It pickles as CSV."""

    def __new__(cls, table: _Table, **options: Unpack[_Reading]) -> Trace:
        """Reads a DataFrame, a record array or a dict of columns, by the same rules as CSV."""
    @staticmethod
    def open(path: _Path, **options: Unpack[_Reading]) -> Trace:
        """Reads trace CSV or a Quake 2 demo."""
    def save(self, path: _Path) -> None:
        """Writes trace CSV. If that fails, a file already there is left whole."""
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, **options: Unpack[_Reading]) -> Trace: ...
    def __len__(self) -> int: ...
    @property
    def entities(self) -> list[str]: ...
    def columns(self) -> dict[str, NDArray[Any]]:
        """Each column, in time order. NaN and None are unknown."""

@final
class Navmesh:
    """A level's walkable ground: convex polygons that join where their edges touch. It never changes."""

    def __new__(
        cls,
        vertices: ArrayLike,
        polygons: Sequence[Sequence[int]] | NDArray[Any],
        *,
        up: _Axis = "z",
        links: Sequence[Sequence[_Numbers]] | NDArray[Any] | None = None,
        closed: Iterable[int] | None = None,
        step: float | None = None,
    ) -> Navmesh:
        """Each polygon lists its vertices, counted from 0. Each link is the start and end of a one-way jump or drop.

        Nobody enters a `closed` polygon. `step` is the highest step between polygons that join.
        """
    @staticmethod
    def from_obj(text: str, *, up: _Axis = "z") -> Navmesh:
        """Reads Wavefront OBJ, in which each `f` is a polygon and each `l` a link."""
    @staticmethod
    def open(path: _Path, *, up: _Axis = "z") -> Navmesh:
        """Reads an OBJ file."""
    def __len__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]: ...
    def polygon_at(self, point: _Numbers) -> int | None:
        """The open polygon under `point`, or else the nearest one."""
    def nearest_point(self, point: _Numbers) -> _Doubles | None:
        """The point of the open ground under `point`, or else the nearest one."""
    def neighbours_of(self, polygon: int) -> list[int]:
        """The open polygons that an edge or a link leads to, once for each way there."""
    def is_clear(self, start: _Numbers, end: _Numbers) -> bool:
        """Whether a straight walk from the ground at `start` ends on the floor under `end`."""

@final
class Sight:
    """What a guard sees: all round, or a `cone` of a facing and a whole angle in radians."""

    def __new__(cls, position: _Numbers, range: float, *, cone: tuple[_Numbers, float] | None = None) -> Sight: ...

@final
class Search:
    """Where a player who has left sight may be, for up to 30 s from their latest sighting."""

    def __new__(cls, tracker: Tracker, player: _Player) -> Search: ...
    def step(self, now: float, sights: Sequence[Sight] | None = None) -> None:
        """Moves the belief on to `now`, and out of what guards see."""
    def places(self, count: int, radius: float) -> tuple[_Doubles, _Doubles, _Doubles]:
        """The positions, chances and radii of up to 16 places to look, the likeliest first."""
    def cells(self) -> tuple[_Doubles, _Doubles, _Doubles]:
        """The same for the whole belief."""
    def mark_empty(self, cell: int) -> None:
        """Tells the next step that a row of `cells` is seen to be empty."""

@final
class Shadow:
    """Learns to play like the people whom it watches, and plays bodies of its own."""

    def __new__(
        cls,
        *,
        up: _Axis = "z",
        interval: float | None = None,
        capacity: int | None = None,
        memory: float | None = None,
        players: int | None = None,
        bodies: int | None = None,
        seed: int = 0,
    ) -> Shadow: ...
    def watch(self, player: _Player) -> None:
        """Learns from the player from now on. Watching several people pools them."""
    def leave(self, player: _Player) -> None:
        """Stops watching or playing the player. What was learned from them stays."""
    def observe(
        self,
        time: float,
        player: _Player,
        position: _Numbers,
        *,
        facing: _Numbers | None = None,
        rival: _Numbers | None = None,
        team: int | str | None = None,
        firing: bool | None = None,
        weapon: str | None = None,
        action: str | None = None,
        context: str | None = None,
        events: str | None = None,
        inputs: dict[str, float] | None = None,
    ) -> bool:
        """Takes one sighting. Give it everyone on each frame, its own bodies too. False if it was skipped."""
    def play(self, player: _Player) -> ShadowControls | None:
        """What a body should do next. None until the shadow is ready, and while the body is unseen or dead."""
    def steer(self, player: _Player, *, place: _Numbers | None = None, target: _Player | None = None) -> None:
        """Sends a body to a place, or against a player, until the next order. Neither frees it."""
    def set_skill(self, player: _Player, skill: float) -> None:
        """From 0 to 1. At 1 it is the watched player's own."""
    def set_navmesh(self, navmesh: Navmesh | None) -> None:
        """Keeps its bodies to a copy of the navmesh."""
    def set_closed(self, polygon: int, closed: bool) -> None:
        """Closes or opens a polygon of that copy, like a door."""
    def change_level(self, name: str) -> None:
        """Ends the match, drops the navmesh, and moves to the named level."""
    def end_match(self) -> None:
        """Ends everyone's path, so that the clock may start again."""
    def habits(self) -> list[Habit]:
        """What the watched players answer the game's context, and their rival's action, with."""
    @property
    def is_ready(self) -> bool: ...
    @property
    def seconds_watched(self) -> float: ...
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Shadow: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Shadow: ...

@final
class ShadowControls:
    """What one body should do until the next frame."""

    @property
    def velocity(self) -> tuple[float, float, float]: ...
    @property
    def facing(self) -> tuple[float, float, float]: ...
    @property
    def jump(self) -> bool: ...
    @property
    def fire(self) -> bool: ...
    @property
    def weapon(self) -> str | None: ...
    @property
    def action(self) -> str | None: ...
    @property
    def inputs(self) -> dict[str, float]: ...
    @property
    def source(self) -> Literal["place", "situation", "unstuck"]: ...

@final
class Habits:
    """Learns what each player does, given up to 16 literals: `"attack(sweep);range(close)"`, or a list of them."""

    def __new__(
        cls, *, half_life: float | None = None, capacity: int | None = None, players: int | None = None
    ) -> Habits: ...
    def observe(self, player: _Player, given: _Given, action: str) -> None:
        """Records one choice. Call it once for each, and not on every frame."""
    def observe_trace(self, trace: _Source) -> None:
        """Records each choice in a trace or a table, with the literals of its `context` column."""
    def predict(self, player: _Player, given: _Given) -> Guess | None:
        """The likeliest action. `given` may leave out whatever is not yet known."""
    def guesses(self, player: _Player, given: _Given) -> builtins.list[Guess]:
        """Every action that is known, the likeliest first."""
    def list(self, player: _Player) -> builtins.list[Habit]:
        """The player's real habits, the strongest first, each with only the literals that matter."""
    def seed(self, given: _Given, action: str, count: int, total: int) -> None:
        """Expects this of every player, as if each had done it `count` times in `total`."""
    def set_half_life(self, occasions: float) -> None:
        """Changes how fast it forgets."""
    @property
    def players(self) -> builtins.list[_Player]: ...
    def forget(self, player: _Player) -> None:
        """Removes a player, their name and their choices."""
    def merge(self, other: Habits) -> None:
        """Adds another's players and seeds."""
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Habits: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Habits: ...

@final
class Guess:
    """An action that a player may take, and did take on `count` of `total` such occasions."""

    @property
    def action(self) -> str: ...
    @property
    def chance(self) -> float: ...
    @property
    def count(self) -> int: ...
    @property
    def total(self) -> int: ...

@final
class Habit:
    """What a player did on `count` of the `total` occasions when `given` held, which is too often for luck."""

    @property
    def given(self) -> str: ...
    @property
    def action(self) -> str: ...
    @property
    def chance(self) -> float: ...
    @property
    def count(self) -> int: ...
    @property
    def total(self) -> int: ...

@final
class Engine:
    """The paper's predictor, for states of up to 16 numbers and actions of up to 8.

    A view is up to 16 literals, such as `["opponent(close)", "shooting"]`.
    """

    def __new__(
        cls,
        state_size: int,
        action_size: int,
        *,
        weights: _Numbers | None = None,
        capacity: int | None = None,
        novelty: float | None = None,
        neighbours: int | None = None,
        view_weight: float | None = None,
    ) -> Engine: ...
    def observe(
        self, time: float, player: _Player, state: _Numbers, action: _Numbers, view: Sequence[str] = ...
    ) -> Literal["added", "replaced", "attached", "discarded", "frozen"]:
        """Learns that the player took `action` in `state`, and says what became of the case."""
    def observe_batch(
        self,
        times: _Numbers,
        player: _Player,
        states: ArrayLike,
        actions: ArrayLike,
        views: Sequence[Sequence[str]] | None = None,
    ) -> None:
        """Observes each row in turn. If one is refused, those before it stay learned."""
    def predict(
        self,
        state: _Numbers,
        steps: int,
        view: Sequence[str] = ...,
        *,
        advance: Callable[[_Singles, _Singles], _Numbers] | None = None,
        cost: Callable[[_Singles, _Singles], float] | None = None,
    ) -> tuple[_Singles, _Singles]:
        """The states and actions of up to `steps` steps. `advance(state, action)` is the next state, by default their
        sum. With `cost(state, action)`, minimax gives the plausible path that costs the observer most.
        """
    def declare(self, name: str, goal: Sequence[str]) -> None:
        """Adds a behaviour, which is complete when every literal of `goal` holds."""
    def behaviours(self, player: _Player) -> list[tuple[str, float]]:
        """The declared behaviours that the player may be carrying out, the likeliest first."""
    def leave(self, player: _Player) -> None: ...
    def end_match(self) -> None: ...
    def set_frozen(self, frozen: bool) -> None: ...
    @property
    def cases(self) -> int: ...
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Engine: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Engine: ...

@final
class Arena:
    """A 2D combat world at 20 Hz. The same arguments and controls always give the same match.

    Each player is a scripted style such as `"strafer"`, a role and a method such as `"shoot:tracker"`, which tracks the
    first other fighter, or None for a fighter that you steer. `map` is a built-in name, or the lines of a map.

    A style and then a role play the match of `forecase arena`: the agent is immortal, and alone has the `weapon`.
    """

    def __new__(
        cls, players: Sequence[str | None], *, map: str = "yard", weapon: str = "blaster", seed: int = 0
    ) -> Arena: ...
    def step(self, controls: dict[int, Controls] | None = None) -> None:
        """Advances one tick. `controls` steers fighters by their place in the list."""
    def run(self, seconds: float) -> Trace:
        """Plays on, and returns the recording."""
    @property
    def time(self) -> float: ...
    @property
    def fighters(self) -> list[Fighter]: ...

@final
class Controls:
    """One tick's input in the arena: degrees to turn left, and shares of full speed forwards and to the left."""

    def __new__(
        cls,
        *,
        turn: float = 0.0,
        forward: float = 0.0,
        strafe: float = 0.0,
        fire: bool = False,
        jump: bool = False,
        duck: bool = False,
        weapon: str | None = None,
    ) -> Controls: ...

@final
class Fighter:
    """A body in the arena at one tick. `event` suits `Tracker.observe`, and `view` suits `Engine.observe`."""

    @property
    def name(self) -> str: ...
    @property
    def position(self) -> tuple[float, float]: ...
    @property
    def velocity(self) -> tuple[float, float]: ...
    @property
    def yaw(self) -> float: ...
    @property
    def health(self) -> float: ...
    @property
    def armor(self) -> float: ...
    @property
    def weapon(self) -> str: ...
    @property
    def event(self) -> str: ...
    @property
    def view(self) -> list[str]: ...
    @property
    def shots(self) -> int: ...
    @property
    def hits(self) -> int: ...
    @property
    def kills(self) -> int: ...
    @property
    def deaths(self) -> int: ...

@final
class Imitator:
    """One recorded player's navigation, combat and tactics."""

    @staticmethod
    def learn(*traces: _Source, entity: str) -> Imitator:
        """Learns from recordings of one level."""
    def play(self, seconds: float, *, seed: int = 0, replacing: tuple[_Source, str] | None = None) -> Trace:
        """Plays in a world learned from the recordings: alone, or against the rivals of an entity in a trace."""
    def agent(self, seed: int = 0) -> Agent:
        """An agent to play in your own game."""
    def save(self, path: _Path) -> None:
        """Writes a model file. If that fails, a file already there is left whole."""
    @staticmethod
    def load(path: _Path, *, memory_limit: int | None = None) -> Imitator: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, *, memory_limit: int | None = None) -> Imitator: ...

@final
class Agent:
    """An imitation of one player: a state in and controls out, on each frame. Angles are in degrees, and z is up."""

    def step(
        self,
        time: float,
        position: _Numbers,
        velocity: _Numbers,
        yaw: float,
        *,
        pitch: float = 0.0,
        health: float | None = None,
        armor: float | None = None,
        weapon: str | None = None,
        fired: bool = False,
        pickups: Sequence[str] = ...,
        spawned: bool = False,
        teleported: bool = False,
        collision: _Numbers | None = None,
        bump: _Numbers | None = None,
        rival: Rival | None = None,
    ) -> AgentControls:
        """Decides one frame. `collision` is where the body met the level, and `bump` where it met something moving."""

@final
class Rival:
    """An opponent, as an agent sees them."""

    def __new__(
        cls, position: _Numbers, velocity: _Numbers, yaw: float, *, pitch: float = 0.0, fired: bool = False
    ) -> Rival: ...

@final
class AgentControls:
    """What the body should do until the next frame, and the layer that decided it."""

    @property
    def velocity(self) -> tuple[float, float, float]: ...
    @property
    def yaw(self) -> float: ...
    @property
    def pitch(self) -> float: ...
    @property
    def jump(self) -> bool: ...
    @property
    def fire(self) -> bool: ...
    @property
    def weapon(self) -> str | None: ...
    @property
    def action(self) -> str | None: ...
    @property
    def layer(self) -> str: ...

@final
class Sighting:
    """A player at one instant, as a predictor of `forecase.evaluation` sees them. z is up, and None is unknown."""

    @property
    def time(self) -> float: ...
    @property
    def player(self) -> int: ...
    @property
    def position(self) -> tuple[float, float, float] | None: ...
    @property
    def velocity(self) -> tuple[float, float, float] | None: ...
    @property
    def facing(self) -> tuple[float, float, float] | None: ...
    @property
    def team(self) -> int | None: ...
    @property
    def health(self) -> float | None: ...
    @property
    def armor(self) -> float | None: ...
    @property
    def firing(self) -> bool | None: ...
    @property
    def weapon(self) -> str | None: ...
    @property
    def action(self) -> str | None: ...
    @property
    def context(self) -> str | None: ...
    @property
    def events(self) -> list[str]: ...

# The rest is for `forecase.env` and `forecase.evaluation` alone.

@final
class Episode:
    def __new__(
        cls, players: Sequence[str | None], map: str, weapon: str, seed: int, forecast: bool, immortal: bool
    ) -> Episode: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def fighters(self) -> list[Fighter]: ...
    def observations(self) -> _Singles: ...
    def step(self, action: ArrayLike) -> tuple[_Singles, list[float], float]: ...
    def recording(self) -> Trace: ...
    def __setstate__(self, actions: ArrayLike) -> None: ...

_Entry: TypeAlias = tuple[str, Callable[[dict[str, Any]], object] | None, bool]

def score_traces(traces: Sequence[tuple[str, _Source]], methods: Sequence[_Entry], experiment: str) -> bytes: ...
def play_matches(methods: Sequence[_Entry], experiment: str) -> bytes: ...
def estimate(samples: Sequence[float]) -> tuple[float, float, int]: ...
