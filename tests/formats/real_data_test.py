"""Checks `ettin-viewer FILE --stats` against the figures of real scenes and models.

ETTIN_TEST_DATA names a folder whose expected.json gives, for each file in it, the number of mesh
instances, the triangles drawn and the box around them. ETTIN_VIEWER is the program.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
# The figures have seven digits.
ROUNDING = 1e-6


def bounds_faults(bounds, box):
    """The bounds must contain the box, with at most a quarter of its longest side to spare."""
    longest = max(box[1][i] - box[0][i] for i in range(3))
    rounding = ROUNDING * max(abs(value) for corner in box for value in corner)
    spare = [box[0][i] - bounds[0][i] for i in range(3)]
    spare += [bounds[1][i] - box[1][i] for i in range(3)]
    if min(spare) < -rounding:
        yield f"bounds {bounds} do not contain {box}"
    if max(spare) > longest / 4:
        yield f"bounds {bounds} are too loose around {box}"


def faults(path, expected):
    command = [os.environ["ETTIN_VIEWER"], path, "--stats", "--size=64x36"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        yield f"exit status {run.returncode}: {run.stderr}"
        return
    stats = json.loads(run.stdout)
    # A model that has no such count is one mesh.
    entities = expected.get("mesh_instances", expected.get("entities_with_mesh_present", 1))
    for key, wanted in ("entities", entities), ("triangles", expected["triangles_drawn"]):
        if stats[key] != wanted:
            yield f"{stats[key]} {key}, not {wanted}"
    if expected["world_box"]:
        yield from bounds_faults(stats["bounds"], expected["world_box"])


def main():
    if not os.environ.get("ETTIN_TEST_DATA"):
        print("ETTIN_TEST_DATA is not set")
        return SKIPPED
    folder = Path(os.environ["ETTIN_TEST_DATA"])
    figures = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    scenes = {name: each for name, each in figures.items() if "triangles_drawn" in each}
    failed = 0
    for name, expected in scenes.items():
        found = list(faults(folder / name, expected))
        print(f"{name}: {'; '.join(found) or 'matches'}")
        failed += bool(found)
    print(f"{len(scenes) - failed} match, {failed} do not")
    return 1 if failed or not scenes else 0


if __name__ == "__main__":
    sys.exit(main())
