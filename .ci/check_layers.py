"""Checks that the core's dependencies point one way: check_layers.py BUILD_FOLDER

A file may include and call only its own folder and those before it in LAYERS, and no files may call
one another in a circle. Calls are read from the object files, so none hides behind a public header.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "core/src"
LAYERS = [
    "base",
    "cull",
    "plugin",
    "resource",
    "scene/store",
    "scene/update",
    "scene/objects",
    "scene/graph",
    "scene/animation",
    "scene/merging",
    "scene",
    "view",
    "root",
    "sized",
]


def layer_of(file: Path) -> int:
    for folder in file.parents:
        if folder.as_posix() in LAYERS:
            return LAYERS.index(folder.as_posix())
    sys.exit(f"{file} is in none of the layers")


def symbols(objects: Path, which: str) -> Iterator[tuple[Path, str]]:
    files = [f"{path.relative_to(SOURCES)}.o" for path in SOURCES.rglob("*.c")]
    command = ["nm", "--extern-only", "--print-file-name", "--portability", which, *files]
    for line in subprocess.check_output(command, cwd=objects, text=True).splitlines():
        file, name = line.split()[:2]
        yield Path(file.removesuffix(".o:")), name


def calls(build: Path) -> dict[Path, set[Path]]:
    objects = build / "core/CMakeFiles/ettin.dir/src"
    homes = {name: file for file, name in symbols(objects, "--defined-only")}
    called: dict[Path, set[Path]] = {}
    for file, name in symbols(objects, "--undefined-only"):
        if name in homes:
            called.setdefault(file, set()).add(homes[name])
    return called


def includes() -> dict[Path, set[Path]]:
    pattern = re.compile(r'^#include "(?!ettin/)(.+)"', re.MULTILINE)
    return {
        path.relative_to(SOURCES): set(map(Path, pattern.findall(path.read_text(encoding="utf-8"))))
        for path in SOURCES.rglob("*.[ch]")
    }


def faults(uses: dict[Path, set[Path]], verb: str) -> Iterator[str]:
    for file, used in uses.items():
        for other in used:
            if layer_of(other) > layer_of(file):
                yield f"{file} {verb} {other}, which is in a higher layer"
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield f" {verb} ".join(map(str, reversed(error.args[1]))) + ", in a circle"


def main() -> int:
    found = [*faults(calls(Path(sys.argv[1])), "calls"), *faults(includes(), "includes")]
    print("\n".join(found) or "the layers hold")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
