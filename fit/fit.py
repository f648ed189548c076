"""Regenerates every fitted number from the matches in matches.toml, and scores movement on the ones kept for checking.

python fit/fit.py FOLDER [PART...] [--without KIND]
"""

import argparse
from pathlib import Path

import actions
import check
import goals
import keys
import prior
import reranker
import search

PARTS = ["prior", "keys", "reranker", "goals", "actions", "search", "check"]
# Refined keys have so far scored worse than the ones set by hand, so `keys` runs only when it is named.
USUAL = [part for part in PARTS if part != "keys"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the paths in matches.toml start")
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; each builds on those before it"
    )
    parser.add_argument("--without", metavar="KIND", help="leaves one kind of game out of the movement networks")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    folder, parts = args.folder.resolve(), args.parts or USUAL
    if "prior" in parts:
        prior.fit(folder, args.without)
    if "keys" in parts:
        keys.fit(folder, args.without)
    if "reranker" in parts:
        reranker.fit(folder, args.without)
    if "goals" in parts:
        goals.fit(folder)
    if "actions" in parts:
        actions.fit(folder)
    if "search" in parts:
        search.fit(folder)
    if "check" in parts:
        check.check(folder)


if __name__ == "__main__":
    main()
