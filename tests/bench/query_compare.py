#!/usr/bin/env python3
"""Time each kind of spatial query beside Ogre's octree and Bullet's btDbvt."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGETS = {"query_ogre": 5, "query_dbvt": 2}
Report = dict[str, dict[str, float]]


def run(command: list[str], count: int) -> Report:
    done = subprocess.run([*command, str(count)], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{shlex.join(command)} ended with status {done.returncode}")
    report: Report = json.loads(done.stdout.splitlines()[-1])
    return report


def peer(cache: Path, name: str) -> list[str]:
    if not (cache / "bin" / name).exists():
        subprocess.run([HERE / "peers/build.sh", cache, name], stdout=sys.stderr, check=True)
    return [str(cache / "bin" / name)]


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
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path.home() / ".cache/ettin-bench",
        help="where peers are built",
    )
    args = parser.parse_args()

    peers = {name: peer(args.cache, name) for name in TARGETS}
    print(
        "| Objects | Query | Found | Time, µs | Against Ogre | Against btDbvt |\n"
        + "| --- " * 6
        + "|"
    )
    passed = True
    for count in args.counts:
        reports = {name: run(command, count) for name, command in peers.items()}
        for query, ours in run(shlex.split(args.driver), count).items():
            verdicts = [
                judge(ours, reports[name].get(query), target) for name, target in TARGETS.items()
            ]
            cells = [f"{count:,}", query, f"{ours['found']:,.1f}", f"{ours['ns'] / 1000:,.2f}"]
            print("|", " | ".join(cells + [cell for cell, _ in verdicts]), "|", flush=True)
            passed &= all(good for _, good in verdicts)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
