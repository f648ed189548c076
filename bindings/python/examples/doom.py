"""Aims rockets at ViZDoom's bots, by the forecast and by linear lead, at the body and at the floor, and scores each.

Needs `pip install vizdoom`. Each match is a local deathmatch, with no network.
"""

import argparse
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np
import vizdoom
from numpy.typing import NDArray
from vizdoom import Button, GameVariable

import forecase

Point: TypeAlias = NDArray[np.float64]

TIC = 1 / 35
ROCKET_SPEED = 20 / TIC
HIT_RADIUS = 16 + 11  # A player's and a rocket's.
BLAST_RADIUS = 128 + 16  # A blast reaches 128 from a player's edge.
HEIGHT = 32  # Rockets leave this far above the feet, and positions are given there.
NEAREST, FARTHEST = 150, 900
# One rocket is in the air at a time, so that any damage is its own.
RELOAD_TICS = 60
BOTS = 6


class Gunner(Protocol):
    def watch(self, time: float, bots: dict[int, Point], yaws: dict[int, float], me: Point) -> None: ...

    def aim(self, bot: int, muzzle: Point) -> Point:
        """Where to send a rocket that leaves on the next tic."""


class Forecaster:
    def __init__(self, splash: bool) -> None:
        self.tracker = forecase.Tracker()
        self.rocket = forecase.Projectile(
            ROCKET_SPEED, hit_radius=HIT_RADIUS, wind_up=TIC, blast_radius=BLAST_RADIUS * splash, feet=HEIGHT
        )
        self.bots: dict[int, Point] = {}

    def watch(self, time: float, bots: dict[int, Point], yaws: dict[int, float], me: Point) -> None:
        # A bot that respawns is a new object.
        for dead in self.bots.keys() - bots.keys():
            self.tracker.leave(dead)
        self.bots = bots
        facings = [(math.cos(yaw), math.sin(yaw)) for yaw in yaws.values()]
        self.tracker.observe_batch(time, [0, *bots], [me, *bots.values()], facing=[(math.nan, math.nan), *facings])

    def aim(self, bot: int, muzzle: Point) -> Point:
        forecast = self.tracker.forecast(bot)
        shot = forecast and forecast.intercept(muzzle, self.rocket)
        return shot.target if shot else self.bots[bot]


class LinearLead:
    def __init__(self, splash: bool) -> None:
        self.drop: Point = np.array([0.0, 0.0, HEIGHT * splash])
        self.bots: dict[int, Point] = {}
        self.before: dict[int, Point] = {}

    def watch(self, time: float, bots: dict[int, Point], yaws: dict[int, float], me: Point) -> None:
        self.before, self.bots = self.bots, bots

    def aim(self, bot: int, muzzle: Point) -> Point:
        target = position = self.bots[bot]
        velocity = (position - self.before.get(bot, position)) / TIC
        velocity[2] = 0  # A step up or down does not go on.
        for _ in range(8):
            target = position + velocity * (TIC + math.dist(muzzle, target) / ROCKET_SPEED)
        return target - self.drop


@dataclass
class Score:
    damages: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        """Means for each rocket, with 95% intervals."""
        damages = np.array(self.damages or [0.0])
        figures = np.array([damages > 0, damages])
        (rate, damage), margins = figures.mean(1), 1.96 * figures.std(1) / math.sqrt(len(damages))
        return f"{len(self.damages)} rockets, {rate:.1%} ± {margins[0]:.1%} hit, {damage:.1f} ± {margins[1]:.1f} damage"


def start_game(seed: int, folder: Path) -> vizdoom.DoomGame:
    game = vizdoom.DoomGame()
    game.set_doom_scenario_path(str(Path(vizdoom.scenarios_path) / "cig.wad"))
    game.set_doom_config_path(str(folder / "doom.ini"))
    game.set_doom_map("map01")  # Everybody has a rocket launcher.
    game.add_game_args("-deathmatch +sv_forcerespawn 1 +sv_noautoaim 1 +sv_cheats 1 +viz_respawn_delay 0 +freelook 1")
    game.add_game_args(f"+viz_bots_path {Path(vizdoom.__file__).with_name('bots.cfg')}")
    game.set_available_buttons(
        [Button.TURN_LEFT_RIGHT_DELTA, Button.LOOK_UP_DOWN_DELTA, Button.MOVE_FORWARD, Button.ATTACK]
    )
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_window_visible(False)
    game.set_objects_info_enabled(True)
    game.set_labels_buffer_enabled(True)
    game.set_seed(seed)
    game.init()
    for _ in range(BOTS):
        game.send_game_command("addbot")
    return game


def turn_towards(game: vizdoom.DoomGame, offset: Point) -> list[float]:
    """The degrees to turn right and up."""
    yaw = math.degrees(math.atan2(offset[1], offset[0]))
    pitch = -math.degrees(math.atan2(offset[2], math.hypot(offset[0], offset[1])))
    now = [game.get_game_variable(angle) for angle in (GameVariable.ANGLE, GameVariable.PITCH)]
    return [(before - after + 180) % 360 - 180 for before, after in zip(now, (yaw, pitch), strict=True)]


def play(game: vizdoom.DoomGame, gunner: Gunner, tics: int, score: Score) -> None:
    """Wanders until a bot is in sight and in range, then stands and fires at it."""
    target: int | None = None
    ammo, launched, damage_before = 0.0, -RELOAD_TICS, 0.0
    for tic in range(tics):
        if game.is_player_dead():
            game.respawn_player()
            ammo = 0
        state = game.get_state()
        if state is None or state.objects is None or state.labels is None:
            return
        players = [body for body in state.objects if body.category in ("Self", "Player")]
        places = {body.id: np.array([body.position_x, body.position_y, body.position_z + HEIGHT]) for body in players}
        yaws = {body.id: math.radians(body.angle) for body in players if body.category == "Player"}
        bots = {bot: places[bot] for bot in yaws}
        me = next(places[body.id] for body in players if body.category == "Self")
        gunner.watch(game.get_episode_time() * TIC, bots, yaws, me)

        ammo, ammo_before = game.get_game_variable(GameVariable.SELECTED_WEAPON_AMMO), ammo
        damage = game.get_game_variable(GameVariable.DAMAGECOUNT)
        if ammo < ammo_before:
            launched, damage_before = tic, damage
            game.send_game_command("give RocketAmmo")
        elif tic == launched + RELOAD_TICS - 1:
            score.damages.append(damage - damage_before)

        seen = [label.object_id for label in state.labels if label.object_id in bots]
        in_range = [bot for bot in seen if NEAREST < math.dist(me, bots[bot]) < FARTHEST]
        # Once the trigger is pulled, the rocket goes at that bot even if it leaves the screen.
        is_winding_up = target in bots and not game.get_game_variable(GameVariable.ATTACK_READY) and tic > launched + 20
        if not is_winding_up and target not in in_range:
            target = min(in_range, key=lambda bot: math.dist(me, bots[bot]), default=None)
        if target is None:
            game.make_action([3 * math.sin(tic / 50) + 1, 0, 1, 0])
        else:
            game.make_action([*turn_towards(game, gunner.aim(target, me) - me), 0, tic >= launched + RELOAD_TICS])


def compare(matches: int, minutes: float) -> dict[str, Score]:
    """Plays the same seeds with each gunner. The forecaster starts every match knowing nothing."""
    gunners: dict[str, Callable[[], Gunner]] = {
        "forecase": lambda: Forecaster(splash=False),
        "forecase, with splash": lambda: Forecaster(splash=True),
        "linear lead": lambda: LinearLead(splash=False),
        "linear lead, at the feet": lambda: LinearLead(splash=True),
    }
    scores = {name: Score() for name in gunners}
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(matches):
            for name, gunner in gunners.items():
                game = start_game(seed, Path(folder))
                try:
                    play(game, gunner(), round(minutes * 60 / TIC), scores[name])
                finally:
                    game.close()
    return scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=6, help="matches for each way of aiming (default: 6)")
    parser.add_argument("--minutes", type=float, default=10, help="game time of each match (default: 10)")
    arguments = parser.parse_args()
    for name, score in compare(arguments.matches, arguments.minutes).items():
        print(f"{name:>24}: {score}")
