"""Building and running the programs that a comparison races."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CACHE = Path.home() / ".cache/ettin-bench"
Row = dict[str, Any]


def report_of(command: list[Any], statuses: tuple[int, ...] = (0,)) -> Row:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in statuses:
        sys.exit(f"{shlex.join(map(str, command))} ended with status {done.returncode}")
    report: Row = json.loads(done.stdout.splitlines()[-1])
    return report


def tool(cache: Path, words: str) -> list[Any]:
    name, *flags = words.split()
    if not (cache / "bin" / name).exists():
        subprocess.run([HERE / "peers/build.sh", cache, name], stdout=sys.stderr, check=True)
    return [cache / "bin" / name, *flags]
