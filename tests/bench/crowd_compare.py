#!/usr/bin/env python3
"""Time a frame of an animated crowd beside Ogre-Next's skeletal animation."""

import argparse
import sys
from operator import itemgetter
from pathlib import Path
from typing import Any

from drivers import CACHE, Row, report_of, tool

TARGET = 3
ROUNDS = 5
# Figures, joints in each, clips that play at once, and the share in view.
ROWS = [
    (100, 24, 1, 1),
    (1000, 24, 1, 1),
    (1000, 24, 2, 1),
    (1000, 64, 1, 1),
    (1000, 64, 2, 0.25),
    (10_000, 24, 1, 0.1),
]


def race(drivers: list[list[Any]], row: tuple[float, ...]) -> list[Row]:
    """The best report of each. They take turns, so that both meet the same disturbances."""
    rounds = [[report_of([*each, *map(str, row)]) for each in drivers] for _ in range(ROUNDS)]
    return [min(own, key=itemgetter("frame_ms")) for own in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver", help="ettin-crowd-bench")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where peers are built")
    args = parser.parse_args()

    peer = tool(args.cache, "crowd_ogre_next")
    print("| Figures | Joints | Clips | In view | ettin, ms | Ogre-Next, ms | Speed |")
    print("| --- " * 7 + "|")
    passed = True
    for row in ROWS:
        ours, theirs = race([[args.driver], peer], row)
        agree = abs(ours["upright"] - theirs["upright"]) < 0.002
        if ours["visible"] != theirs["visible"] or not agree:
            sys.exit(f"{row}: the engines drew different crowds: {ours} and {theirs}")
        speed = theirs["frame_ms"] / ours["frame_ms"]
        passed &= speed >= TARGET
        cells = [f"{number:,}" for number in (*row[:3], ours["visible"])]
        cells += [f"{ours['frame_ms']:.3f}", f"{theirs['frame_ms']:.3f}"]
        cells += [f"{speed:.1f}x{'' if speed >= TARGET else ' (short)'}"]
        print("|", " | ".join(cells), "|", flush=True)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
