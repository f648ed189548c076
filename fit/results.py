"""Measures the `forecase` command, and writes the figures into docs/results.md and the README.

python3 fit/results.py FOLDER [--forecase PROGRAM]
"""

import argparse
import csv
import io
import math
import random
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from typing import TypeAlias

from matches import ROOT, listed

Row: TypeAlias = dict[str, str]

# Only the text between these two is replaced.
START, END = "<!-- Written by fit/results.py -->", "<!-- End of what fit/results.py writes -->"
# Seconds for which a player is seen, and then hidden, as in `eval --glimpses`.
SEEN, HIDDEN = (0.4, 2.0), (1.0, 10.0)
SEARCH_RADIUS = 200
SEEDS = 10


@dataclass(frozen=True)
class Game:
    """A folder under `traces`, the seconds ahead that it is forecast, and its hit radius if it has positions."""

    name: str
    folder: str
    horizon: float
    radius: float | None


DUELS = Game("Quake duels", "shooter", 0.5, 40)
TEAM = Game("Quake 4-on-4", "team", 0.5, 40)
TACTICAL = Game("Counter-Strike 2", "tactical", 1, 32)
FIGHTER = Game("Super Smash Bros. Melee", "fighter", 0.25, 10)
CARS = Game("Rocket League", "cars", 0.5, 150)
TOPDOWN = Game("HaxBall", "topdown", 0.5, 15)
SPORT = Game("Football, basketball", "sport", 1, 0.5)
RACING = Game("Racing", "racing", 1, 1)
WALKERS = Game("Pedestrians", "walkers", 2, 0.4)
PADS = Game("Controllers at 60 Hz", "pads", 0.1, 2)
KEYS = Game("Doom's commands", "keys", 0.171, None)
HEADLINE = [DUELS, TACTICAL, FIGHTER, CARS]


@dataclass(frozen=True)
class Runner:
    """Runs the command on the matches under `folder`."""

    program: Path
    folder: Path

    def traces(self, game: Game) -> tuple[Path, ...]:
        return tuple(sorted(self.folder.glob(f"traces/{game.folder}/*.csv")))

    def unfitted(self, game: Game) -> tuple[Path, ...]:
        checked = {match.path for match in listed(self.folder, "check") if match.start == 0}
        return tuple(trace for trace in self.traces(game) if trace in checked)

    def navmesh_flags(self, trace: Path) -> tuple[str, ...]:
        meshes = [mesh for mesh in sorted(self.folder.glob("navmeshes/*.obj")) if mesh.stem in trace.stem]
        return ("--navmesh", str(meshes[0])) if meshes else ()

    def run(self, *arguments: object) -> list[Row]:
        return run((str(self.program), *map(str, arguments)))

    def evaluate(self, game: Game, traces: Iterable[Path], flags: str, *more: str) -> list[Row]:
        horizon = [] if "--horizon" in flags else ["--horizon", game.horizon]
        radius = [] if game.radius is None else ["--hit-radius", game.radius]
        return self.run("eval", *traces, *horizon, *radius, *flags.split(), *more, "--csv")

    def each(self, game: Game, flags: str = "") -> list[Row]:
        """A row for each match and method."""
        return self.evaluate(game, self.traces(game), f"--methods linear,tracker --each {flags}")

    def with_navmeshes(self, game: Game, flags: str = "") -> list[Row]:
        def one(trace: Path) -> list[Row]:
            return self.evaluate(game, [trace], f"--methods tracker --each {flags}", *self.navmesh_flags(trace))

        with ThreadPoolExecutor() as pool:
            return [row for rows in pool.map(one, self.traces(game)) for row in rows]

    def arena(self, experiment: str, flags: str = "") -> list[Row]:
        file = ROOT / f"examples/experiments/{experiment}.toml"
        return self.run("arena", "--experiment", file, "--seeds", SEEDS, *flags.split(), "--csv")


@cache
def run(command: tuple[str, ...]) -> list[Row]:
    """The CSV that a command prints."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return list(csv.DictReader(io.StringIO(done.stdout)))


def where(rows: list[Row], **cells: str) -> list[Row]:
    return [row for row in rows if cells.items() <= row.items()]


def mean(rows: list[Row], column: str, method: str = "tracker") -> float:
    """Over the matches that have the figure: one with few goals has no accuracy for them."""
    return fmean(float(row[column]) for row in where(rows, method=method) if row[column])


def interval(rows: list[Row], column: str, digits: int = 2, **cells: str) -> str:
    (row,) = where(rows, **cells)
    middle = float(row[column])
    return f"{middle:.{digits}f} ± {float(row[f'{column}_high']) - middle:.{digits}f}"


def table(header: str, rows: Iterable[Sequence[str | float]]) -> str:
    """Markdown, from titles joined by ` | `. A number is given to three places."""
    titles = header.split(" | ")
    cells = [[cell if isinstance(cell, str) else f"{cell:.3f}" for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [titles, ["---"] * len(titles), *cells])


def section(title: str, command: str, method: str, *tables: str) -> str:
    text = textwrap.fill(" ".join(method.split()), 120, break_on_hyphens=False)
    return "\n\n".join([f"## {title}", f"```sh\nforecase {command}\n```", text, *tables])


def hits(rows: list[Row]) -> list[str]:
    return [f"{mean(rows, 'hit', method):.0%}" for method in ["tracker", "linear"]]


def headline(runner: Runner) -> str:
    def line(game: Game) -> list[str]:
        errors = [f"{mean(runner.each(game, flags), 'error'):.2f}" for flags in ["", "--cold"]]
        return [game.name, f"{game.horizon} s", *errors, *hits(runner.each(game))]

    header = "Recorded play | Ahead | Miss, as a share of linear lead's | In the first 30 s | Hits | Linear lead's hits"
    return table(header, map(line, HEADLINE))


def movement(runner: Runner) -> str:
    def line(game: Game) -> list[str | float]:
        rows, unfitted = runner.each(game), runner.unfitted(game)
        kept = [row for row in rows if Path(row["trace"]) in unfitted]
        apart = f"{mean(kept, 'error'):.3f} ({len(unfitted)} of {len(runner.traces(game))})" if kept else ""
        settings = [game.name, f"{game.horizon} s", str(game.radius)]
        return [*settings, mean(rows, "error"), apart, *hits(rows), f"{mean(rows, 'cover'):.1%}"]

    return section(
        "Movement",
        "eval TRACES --horizon AHEAD --hit-radius RADIUS",
        """A hit is an aim point within the radius, in the game's own unit, of where the player went. Cover is the share
        of outcomes within the radius that claims 90%.""",
        table(
            "Play | Ahead | Radius | Error | On unfitted matches | Hits | Linear lead's hits | Cover",
            map(line, [*HEADLINE, TEAM, TOPDOWN, SPORT, RACING, WALKERS, PADS]),
        ),
    )


def short_sight(runner: Runner) -> str:
    forms = ["", "--cold", "--glimpses"]
    lines: list[list[str | float]] = [
        [game.name, *(mean(runner.each(game, flags), "error") for flags in forms)] for game in HEADLINE
    ]
    meshed = (mean(runner.with_navmeshes(TACTICAL, flags), "error") for flags in forms)
    lines.insert(HEADLINE.index(TACTICAL) + 1, ["… with `--navmesh`", *meshed])
    return section(
        "Cold starts, glimpses and navmeshes",
        "eval TRACES --horizon AHEAD    # and with --cold, or --glimpses",
        """The error. From cold, the tracker starts from nothing every 30 s. In glimpses, it sees each player for 0.4 to
        2 s, and then not for 1 to 10 s.""",
        table("Play | Whole match | From cold | In glimpses", lines),
    )


def baselines(runner: Runner) -> str:
    methods, horizons = ["damped", "kalman", "gun", "paper", "tracker"], ["0.1", "0.5", "2"]
    flags = f"--horizon {','.join(horizons)} --methods {','.join(methods)}"
    rows = runner.evaluate(DUELS, runner.unfitted(DUELS), flags)
    return section(
        "Beside other methods",
        f"eval TRACES {flags}",
        "The error of [each method](research.md#methods), on the unfitted Quake duels.",
        table(
            " | ".join(["Method", *(f"{horizon} s ahead" for horizon in horizons)]),
            [[f"`{name}`", *(interval(rows, "error", method=name, horizon=at) for at in horizons)] for name in methods],
        ),
    )


def actions(runner: Runner) -> str:
    def line(game: Game, column: str, simple: list[str]) -> list[str | float]:
        rows = runner.each(game)
        ahead = [f"{game.horizon} s"] if column == "action" else []
        return [game.name, *ahead, *(mean(rows, column, method) for method in ["tracker", *simple])]

    return section(
        "Next moves and goals",
        "eval TRACES --horizon AHEAD",
        """The share named rightly, beside the [simple guesses](research.md#methods): the action at the horizon, and the
        next pickup one second before it.""",
        table(
            "Action | Ahead | Tracker | `repeat` | `n-gram`",
            [line(game, "action", ["repeat", "n-gram"]) for game in [FIGHTER, CARS, TOPDOWN, PADS, KEYS]],
        ),
        table(
            "Pickup | Tracker | `nearest` | `successor` | `commonest`",
            [line(game, "goal", ["nearest", "successor", "commonest"]) for game in [DUELS, TEAM]],
        ),
    )


def search_shares(runner: Runner, trace: Path, after: float) -> list[float]:
    """The shares found where last seen, at the first place and at any of three; and the chance claimed for those."""

    def point(row: Row) -> list[float]:
        return [float(row[axis]) for axis in "xyz"]

    with trace.open(newline="") as file:
        rows = list(csv.DictReader(file))
    generator, glimpses = random.Random(1), []
    hidden: dict[str, tuple[float, float]] = {}
    for row in rows:
        time, entity = float(row["time"]), row["entity"]
        if entity not in hidden or time >= hidden[entity][1]:
            hides = time + generator.uniform(*SEEN)
            hidden[entity] = hides, hides + generator.uniform(*HIDDEN)
        if time < hidden[entity][0]:
            glimpses.append(row)
    with tempfile.NamedTemporaryFile("w", suffix=".csv", newline="") as seen:
        writer = csv.DictWriter(seen, list(rows[0]))
        writer.writeheader()
        writer.writerows(glimpses)
        seen.flush()
        answers = runner.run(
            "search", seen.name, "--after", after, "--radius", SEARCH_RADIUS, *runner.navmesh_flags(trace)
        )

    paths: dict[str, list[Row]] = defaultdict(list)
    places: dict[tuple[str, float], list[Row]] = defaultdict(list)
    for row in rows:
        paths[row["entity"]].append(row)
    for row in answers:
        places[row["entity"], float(row["time"])].append(row)
    outcomes: list[list[float]] = []
    for entity, path in paths.items():
        times = [float(row["time"]) for row in path]
        tick = median(later - earlier for earlier, later in pairwise(times))
        ticks = round(after / tick)
        for first, last in zip(range(len(path)), range(ticks, len(path)), strict=False):
            named = places.get((entity, times[first]))
            if not named or abs(times[last] - times[first] - after) > tick / 2:
                continue
            if any("spawn" in row["event"].split(";") for row in path[first + 1 : last + 1]):
                continue
            is_near = [math.dist(point(row), point(path[last])) <= SEARCH_RADIUS for row in [path[first], *named]]
            outcomes.append([*is_near[:2], any(is_near[1:]), sum(float(row["chance"]) for row in named)])
    return [fmean(column) for column in zip(*outcomes, strict=True)]


def search(runner: Runner) -> str:
    def line(name: str, game: Game, after: float) -> list[str]:
        with ThreadPoolExecutor() as pool:
            each = pool.map(lambda trace: search_shares(runner, trace, after), runner.unfitted(game))
            return [name, f"{after} s", *(f"{fmean(column):.0%}" for column in zip(*each, strict=True))]

    return section(
        "Finding a lost player",
        f"search GLIMPSES --after SECONDS --radius {SEARCH_RADIUS}",
        """Unfitted matches are cut down to glimpses, as above, and the search sees only those. These are the shares of
        players who are within the radius of a place, some seconds after a glimpse ends. One who has died meanwhile is
        left out.""",
        table(
            "Play | After | Where last seen | The first place | Any of three | Chance claimed for the three",
            [line("Counter-Strike 2, with navmeshes", TACTICAL, 5), line("Quake duels, without", DUELS, 3)],
        ),
    )


def arena(runner: Runner) -> str:
    players = ["strafer", "charger", "dodger", "coward", "collector", "walker"]
    flags = f"--players {','.join(players)} --methods none,linear,tracker"
    shots, chases = runner.arena("shooters", flags), runner.arena("runners", f"{flags} --agents chase")
    behaviours, recovery = runner.arena("behaviours"), runner.arena("recovery")

    def by_player(title: str, rows: list[Row], column: str) -> str:
        def line(player: str) -> list[str]:
            methods = ["none", "linear", "tracker"]
            return [f"`{player}`", *(interval(rows, column, player=player, method=method) for method in methods)]

        return table(f"{title} | No lead | Linear lead | Tracker", map(line, players))

    return section(
        "In the arena",
        f"arena --experiment examples/experiments/NAME.toml --seeds {SEEDS}",
        """Against [scripted players](research.md#the-arena), who are simpler than people. The first two tables set
        `--players` and `--methods` as shown, and the second has `--agents chase`.""",
        by_player("Share of rockets that hit (`shooters`)", shots, "hit"),
        by_player("Seconds for a chaser's catch (`runners`)", chases, "catch_time"),
        table(
            "Experiment | Measure | Result",
            [
                ["`behaviours`", "Share of declared behaviours named 1 s early", interval(behaviours, "named")],
                ["", "… by always guessing the commonest", interval(behaviours, "commonest")],
                [
                    "`recovery`",
                    "Error 30 s after a change of style, over that 60 to 120 s after",
                    interval(recovery, "recovery"),
                ],
            ],
        ),
    )


def crowds(runner: Runner) -> str:
    experiment = ROOT / "examples/experiments/eth_ucy.toml"
    rows = runner.run(
        "eval", "--experiment", experiment, runner.folder / "crowds", "--methods", "linear,tracker", "--csv"
    )

    def line(name: str, method: str, learning: str) -> list[str | float]:
        (row,) = where(rows, method=method, learning=learning)
        columns = ["ade", "fde", "best_ade", "best_fde", "nll", "cover"]
        return [name, *(float(row[column]) if row[column] else "" for column in columns)]

    return section(
        "ETH/UCY",
        "eval --experiment examples/experiments/eth_ucy.toml FOLDER/crowds",
        """Means over Hotel, Univ and Zara1, in metres, with 8 ticks seen and 12 predicted at 2.5 Hz. The built-in
        networks were fitted to Zara1, Zara3 and `uni_examples`, so only Hotel and Univ are left out of that. Published
        deep models train on four of five scenes and never learn online, so only the last row is near their
        [protocol](research.md#trajectory-benchmarks).""",
        table(
            "Method | ADE | FDE | Best ADE of 20 | Best FDE of 20 | NLL | Cover",
            [
                line("Constant velocity", "linear", "online"),
                line("Tracker, online", "tracker", "online"),
                line("Tracker, frozen with no model", "tracker", "frozen"),
                line("Tracker, leaving each scene out", "tracker", "leave-one-out"),
            ],
        ),
    )


def eviction(runner: Runner) -> str:
    flags = "--methods paper,tracker --capacity 512 --eviction metric,oldest,random"
    rows = runner.evaluate(DUELS, runner.unfitted(DUELS), flags)

    def line(method: str) -> list[str | float]:
        added = (interval(rows, "error_change", 3, method=method, eviction=way) for way in ["oldest", "random"])
        return [f"`{method}`", mean(where(rows, eviction="metric"), "error", method), *added]

    return section(
        "Eviction",
        f"eval TRACES {flags}",
        "The unfitted Quake duels, 0.5 s ahead. Differences are paired by duel.",
        table("Method | Error with the metric | Oldest first adds | Random adds", map(line, ["paper", "tracker"])),
    )


def replace(page: Path, text: str) -> None:
    before, _, rest = page.read_text(encoding="utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        sys.exit(f"{page} needs the lines {START} and {END}")
    page.write_text(f"{before}{START}\n\n{text}\n\n{END}{after}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the paths in matches.toml start; it also holds `navmeshes`")
    parser.add_argument("--forecase", type=Path, metavar="PROGRAM", help="by default, a release build of this checkout")
    args = parser.parse_args()
    folder = args.folder.resolve()
    needed = [match.path for use in ["fit", "check"] for match in listed(folder, use)]
    needed = [path for path in needed if path.is_relative_to(folder / "traces")]
    for path in [*needed, folder / "navmeshes", folder / "crowds", *filter(None, [args.forecase])]:
        if not path.exists():
            parser.error(f"{path} is missing")
    if not args.forecase:
        subprocess.run(["cargo", "build", "--release", "--target-dir", ROOT / "target"], cwd=ROOT, check=True)
    runner = Runner((args.forecase or ROOT / "target/release/forecase").resolve(), folder)

    sections = []
    for measure in [movement, short_sight, baselines, actions, search, arena, crowds, eviction]:
        print(f"Measuring {measure.__name__}", file=sys.stderr)
        sections.append(measure(runner))
    replace(ROOT / "docs/results.md", "\n\n".join(sections))
    replace(ROOT / "README.md", headline(runner))


if __name__ == "__main__":
    main()
