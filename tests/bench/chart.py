#!/usr/bin/env python3
"""Turn the JSON lines of compare.py --json into a Markdown table and an SVG chart.

Given several runs, such as one for each seed, each row shows the one with the least speed-up.
"""

import argparse
import json
import math
from operator import itemgetter
from pathlib import Path
from xml.sax.saxutils import escape

from drivers import Row

PEERS = {"ogre": "Ogre", "ogre_next": "Ogre-Next", "osg": "OSG"}
LEFT, PLOT, RIGHT, TOP, PITCH = 130, 560, 70, 56, 21
TICKS = (1, 3, 10, 30, 100, 300)
MET, SHORT, INK, GRID = "#2f6fb5", "#d9822b", "#24292f", "#d8dee4"


def worst_of_each(files: list[Path]) -> list[Row]:
    runs: dict[str, list[Row]] = {}
    for file in files:
        for line in file.read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            runs.setdefault(row["row"], []).append(row)
    return [
        min(rows, key=itemgetter("speedup"))
        | {key: max(row[key] for row in rows) for key in ("kept", "lost")}
        for rows in runs.values()
    ]


def micros(milliseconds: float) -> str:
    value = 1000 * milliseconds
    return f"{value:,.{int(value < 100)}f}"


def table(rows: list[Row]) -> str:
    lines = [
        "| Row | Frame, µs | p99, µs | Fastest peer | Its frame, µs | Speed-up | Floor "
        "| Against btDbvt | Kept / seen | Lost |",
        "| --- | ---: | ---: | --- |" + " ---: |" * 6,
    ]
    for row in rows:
        stress = "**" * (row["speedup"] < row["target"])
        cells = [
            row["row"],
            micros(row["frame_ms"]),
            micros(row["p99_ms"]),
            PEERS[row["peer"].split()[0]],
            micros(row["peer_ms"]),
            f"{stress}{row['speedup']:.1f}{stress}",
            str(row["target"]),
            f"{row['over_index']:.1f}",
            f"{row['kept']:.2f}",
            str(row["lost"]),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def x_of(speedup: float) -> float:
    return round(LEFT + PLOT * math.log(max(speedup, 1)) / math.log(TICKS[-1]), 1)


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def rule(x: float, top: float, bottom: float, colour: str) -> str:
    return f'<path d="M{x} {top}V{bottom}" stroke="{colour}" stroke-width="1.5"/>'


def bar(row: Row, y: int) -> list[str]:
    end, floor = x_of(row["speedup"]), x_of(row["target"])
    colour = SHORT if row["speedup"] < row["target"] else MET
    return [
        text(LEFT - 8, y + 12, row["row"], "end"),
        f'<rect x="{LEFT}" y="{y}" width="{end - LEFT:.1f}" height="15" fill="{colour}"/>',
        rule(floor, y - 2, y + 17, INK),
        text(max(end, floor) + 6, y + 12, f"{row['speedup']:.1f}×"),
    ]


def chart(rows: list[Row]) -> str:
    width, bottom = LEFT + PLOT + RIGHT, TOP + PITCH * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 30}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">',
        f'<rect width="{width}" height="{bottom + 30}" fill="white"/>',
        text(LEFT, 22, "Frame speed over the fastest peer, on one thread (log scale)"),
        text(LEFT, 40, "The black mark is the row's floor; an orange bar falls short of it."),
    ]
    for tick in TICKS:
        parts.append(rule(x_of(tick), TOP - 4, bottom, GRID))
        parts.append(text(x_of(tick), bottom + 18, f"{tick}×", "middle"))
    for index, row in enumerate(rows):
        parts += bar(row, TOP + PITCH * index)
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("--svg", type=Path, required=True, help="where to write the chart")
    args = parser.parse_args()
    rows = worst_of_each(args.results)
    args.svg.write_text(chart(rows), encoding="utf-8")
    print(table(rows))


if __name__ == "__main__":
    main()
