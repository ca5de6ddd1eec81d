#!/usr/bin/env python3
"""Time each kind of spatial query beside Ogre's octree and Bullet's btDbvt."""

import argparse
import shlex
import sys
from pathlib import Path

from drivers import CACHE, report_of, tool

TARGETS = {"query_ogre": 5, "query_dbvt": 2}


def judge(ours: dict[str, float], theirs: dict[str, float] | None, target: int) -> tuple[str, bool]:
    """A cell of the table, and whether it passes. Results may differ by what grazes a query."""
    if theirs is None:
        return "-", True
    if abs(ours["found"] - theirs["found"]) > 0.002 * theirs["found"]:
        return f"found {theirs['found']}", False
    speedup = theirs["ns"] / ours["ns"]
    return f"{speedup:.1f}x{'' if speedup >= target else ' (short)'}", speedup >= target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver", help="ettin-query-bench, with any flags, as one argument")
    parser.add_argument("counts", nargs="*", type=int, default=[1000, 100_000, 1_000_000])
    parser.add_argument("--cache", type=Path, default=CACHE, help="where peers are built")
    args = parser.parse_args()

    peers = {name: tool(args.cache, name) for name in TARGETS}
    print(
        "| Objects | Query | Found | Time, µs | Against Ogre | Against btDbvt |\n"
        + "| --- " * 6
        + "|"
    )
    passed = True
    for count in args.counts:
        reports = {name: report_of([*command, str(count)]) for name, command in peers.items()}
        for query, ours in report_of([*shlex.split(args.driver), str(count)]).items():
            verdicts = [
                judge(ours, reports[name].get(query), target) for name, target in TARGETS.items()
            ]
            cells = [f"{count:,}", query, f"{ours['found']:,.1f}", f"{ours['ns'] / 1000:,.2f}"]
            print("|", " | ".join(cells + [cell for cell, _ in verdicts]), "|", flush=True)
            passed &= all(good for _, good in verdicts)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
