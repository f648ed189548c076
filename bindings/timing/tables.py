"""Prints the time and memory of each feature through each interface, as Markdown. bindings/measure runs it.

A job runs in a process of its own, in a folder with `trace.csv` and what forecase-reference writes for it. The process
gets ready, prints 0, and waits for a line. It then works, prints how many things it did, and waits again. So one clock
times every language, and memory is the rise in the process's peak while it works. A command is measured whole.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import inputs
from inputs import Input

HERE = Path(__file__).parent
TARGET = Path(os.environ["CARGO_TARGET_DIR"])
COMMAND = Path(os.environ["FORECASE_COMMAND"])
WORKERS: dict[str, list[str | Path]] = {
    "Rust": [TARGET / "release" / "forecase-timing"],
    "C": [TARGET / "c-release" / "jobs"],
    "Mono": ["mono", TARGET / "csharp" / "Tests.exe"],
    ".NET": ["dotnet", TARGET / "dotnet-release" / "bin" / "Tests.dll"],
    "Chromium": ["node", HERE.parent / "web" / "timing" / "main.js"],
    "Python": [sys.executable, HERE / "jobs.py"],
}
INTERFACES = ["Rust", "Command line", "C", "Mono", ".NET", "Chromium", "Python"]
# A job counts at the quickest of this many runs, or of as many as start within these seconds.
RUNS, PATIENCE = 3, 0.8


class Feature(NamedTuple):
    job: str
    title: str
    unit: str
    workers: str
    command: str = ""


ROW, CALL, MODEL, SECOND = "µs a row", "µs a call", "ms", "µs a second"
BOUND = "Rust C Mono .NET Chromium Python"
FEATURES = [
    Feature("track", "Observe frames, and read positions", ROW, BOUND),
    Feature("track-singly", "The same, a call for each row", ROW, "Python"),
    Feature("background", "Observe on a background thread", ROW, "Rust C"),
    Feature("position", "Read a position", CALL, BOUND),
    Feature("aim", "Aim", CALL, BOUND),
    Feature("intercept", "Intercept", CALL, BOUND),
    Feature("routes", "List routes", CALL, BOUND),
    Feature("goals", "Rank goals", CALL, BOUND),
    Feature("actions", "Rank actions", CALL, BOUND),
    Feature("sample", "Sample 20 paths of 12 points", CALL, BOUND),
    Feature("search", "Search for 10 s with one guard, by the step", CALL, BOUND),
    Feature("habits", "Habits: observe and predict", CALL, BOUND),
    Feature("shadow", "Shadow: observe each row, and play one body", ROW, BOUND),
    Feature("save", "Save a tracker", MODEL, BOUND),
    Feature("load", "Load a tracker", MODEL, BOUND, "inspect tracker.model"),
    Feature("merge", "Merge two saved trackers", MODEL, BOUND, "merge tracker.model tracker.model -o m"),
    Feature("read", "Read CSV", ROW, "Rust Python"),
    Feature("convert", "Read and write CSV", ROW, "Rust Python", "convert trace.csv -o saved.csv"),
    Feature("predict", "Forecast a file", ROW, "Rust Python", "predict trace.csv --hit-radius 40"),
    Feature("eval", "Score every method", ROW, "", "eval trace.csv"),
    Feature("report", "Make a replay page", ROW, "", "eval trace.csv --methods none --report page.html"),
    Feature("engine-observe", "Engine: observe", ROW, "Rust Python"),
    Feature("engine-predict", "Engine: predict 10 steps", CALL, "Rust Python"),
    Feature("arena", "Arena: each scripted player", SECOND, "Rust Python"),
    Feature("environment", "Gymnasium: a step of the arena, with a forecast", CALL, "Python"),
    Feature("cartpole", "Gymnasium: a step of CartPole", CALL, "Python"),
    Feature(
        "experiment",
        "Arena: matches, for each player",
        SECOND,
        "",
        "arena --players strafer --methods tracker --seconds {seconds} --seeds {duels}",
    ),
    Feature("imitate", "Learn an agent", ROW, "Rust Python", "imitate trace.csv --entity {first} --seconds 1"),
    Feature(
        "play", "An agent's play", SECOND, "Rust Python", "imitate trace.csv --load agent.model --seconds {seconds}"
    ),
    Feature("believe", "Test believability", ROW, "", "believe trace.csv --entity {first}"),
]


class Cost(NamedTuple):
    seconds_each: float
    kilobytes: int


def run_worker(worker: list[str | Path], job: str, size: Input) -> Cost:
    settings = os.environ | {"FORECASE_REFERENCE": str(size.folder)}
    pipe = subprocess.PIPE
    with subprocess.Popen([*worker, job], cwd=size.folder, env=settings, stdin=pipe, stdout=pipe, bufsize=0) as process:
        assert process.stdin
        assert process.stdout
        system = Path("/proc", str(process.pid))

        def peak() -> int:
            return int(re.findall(r"VmHWM:\s*(\d+)", (system / "status").read_text())[0])

        if not process.stdout.readline():
            sys.exit(f"{job} failed to start in {worker[-1]}")
        # This makes Linux forget the peak so far.
        (system / "clear_refs").write_text("5")
        before, start = peak(), time.perf_counter()
        process.stdin.write(b"\n")
        count = process.stdout.readline() or sys.exit(f"{job} failed in {worker[-1]}")
        cost = Cost((time.perf_counter() - start) / int(count), peak() - before)
        process.stdin.write(b"\n")
    return cost


def run_command(feature: Feature, size: Input) -> Cost:
    duels = max(1, size.players // 2)
    line = feature.command.format(seconds=size.seconds, duels=duels, first=shlex.quote(size.first_player))
    start = time.perf_counter()
    # A child of this process would count our memory as its own.
    timed: list[str | Path] = ["/usr/bin/time", "--format=%M", COMMAND, *shlex.split(line)]
    done = subprocess.run(timed, cwd=size.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"forecase {line} failed:\n{done.stderr}")
    seconds = size.seconds * (size.players if feature.job == "experiment" else 1)
    count = {ROW: size.rows, SECOND: seconds, MODEL: 1}[feature.unit]
    return Cost((time.perf_counter() - start) / count, int(done.stderr.split()[-1]))


def measure(feature: Feature, interface: str, size: Input) -> Cost:
    costs: list[Cost] = []
    start = time.perf_counter()
    while len(costs) < RUNS and time.perf_counter() - start < PATIENCE:
        worker = WORKERS.get(interface)
        costs.append(run_worker(worker, feature.job, size) if worker else run_command(feature, size))
    return min(costs)


def prepare(size: Input, features: list[Feature]) -> None:
    """Writes the files that `features` read, besides the trace."""
    settings = os.environ | {"FORECASE_TRACE": str(size.folder / "trace.csv")}
    subprocess.run([TARGET / "release" / "forecase-reference", size.folder], env=settings, check=True)
    if any(feature.job == "play" for feature in features):
        learn = ["imitate", "trace.csv", "--entity", size.first_player, "--seconds", "1", "--save", "agent.model"]
        subprocess.run([COMMAND, *learn], cwd=size.folder, check=True, capture_output=True)


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def line(*cells: str) -> str:
    return "| " + " | ".join(cells) + " |"


def print_tables(features: list[Feature], sizes: list[Input]) -> None:
    usual, longer, crowded = sizes
    print(
        f"Each cell is for {usual.seconds:,} s of {usual.players} players ({usual.rows:,} rows) / "
        f"{longer.seconds:,} s / {crowded.players} players.\n"
    )
    print(line("Time", "Unit", *INTERFACES), line(*["---"] * (2 + len(INTERFACES))), sep="\n")
    memory = [line("Peak memory, MB", *INTERFACES), line(*["---"] * (1 + len(INTERFACES)))]
    for feature in features:
        offered = [*feature.workers.split(), *["Command line"] * bool(feature.command)]
        cells = [[measure(feature, name, size) for size in sizes if name in offered] for name in INTERFACES]
        scale = 1e3 if feature.unit == MODEL else 1e6
        times = (" / ".join(rounded(cost.seconds_each * scale) for cost in cell) for cell in cells)
        print(line(feature.title, feature.unit, *times), flush=True)
        if feature.unit != CALL:
            peaks = (" / ".join(f"{cost.kilobytes * 1024 / 1e6:.0f}" for cost in cell) for cell in cells)
            # Chromium's memory is in other processes than the one that is measured.
            known = ("" if name == "Chromium" else peak for name, peak in zip(INTERFACES, peaks, strict=True))
            memory.append(line(feature.title, *known))
    print("", *memory, sep="\n")


def main(jobs: list[str]) -> None:
    known = [feature.job for feature in FEATURES]
    if unknown := [job for job in jobs if job not in known]:
        sys.exit(f"There is no job called {unknown[0]}. Choose from: {' '.join(known)}")
    features = [feature for feature in FEATURES if feature.job in (jobs or known)]
    with tempfile.TemporaryDirectory() as folder:
        sizes = inputs.make(COMMAND, Path(os.environ["FORECASE_TRACE"]), Path(folder))
        for size in sizes:
            prepare(size, features)
        print_tables(features, sizes)


if __name__ == "__main__":
    main(sys.argv[1:])
