"""Turns a copy of the core into the next minor version: grow_abi.py CORE_FOLDER

Each struct that is not fixed gains a field, `grown`, in the way that ettin/abi.h lays down. Each
call that takes a descriptor then reads that field, and prints its own name; they are listed here.
"""

import re
import sys
from pathlib import Path

# All that a `grown` may hold is zero, or the mark of tests/growth/later.c.
PROBE = """
    if ({argument} && {argument}->grown > 1) __builtin_abort();
    __builtin_puts("{call}");"""


def grow_struct(text: str, name: str, kind: str) -> str:
    def grow(struct: re.Match[str]) -> str:
        body, end = struct[1], struct[2]
        if kind != "spare":
            return f"{body}    ETTIN_SINCE(1) uint8_t grown;\n{end}"
        return re.sub(r"ETTIN_SPARE\((\d+)\)", r"uint8_t grown; ETTIN_SPARE(\1 - 1)", body) + end

    fields = r"(?:    .*\n|\n)*"
    text, tagged = re.subn(rf"(^struct {name} {{.*\n{fields})(}};)", grow, text, flags=re.M)
    text, plain = re.subn(rf"(^typedef struct .*\n{fields})(}} {name};)", grow, text, flags=re.M)
    return text if tagged or plain else ""


def grow_headers(headers: list[Path], kinds: dict[str, str]) -> None:
    texts = {header: header.read_text(encoding="utf-8") for header in headers}
    for name, kind in kinds.items():
        changed = {
            h: grown for h, text in texts.items() if (grown := grow_struct(text, name, kind))
        }
        if len(changed) != 1:
            sys.exit(f"cannot find the one definition of {name}")
        texts.update(changed)
    for header, text in texts.items():
        later = re.sub(r"(?<=define ETTIN_ABI_MINOR )\d+", lambda m: str(int(m[0]) + 1), text)
        header.write_text(later, encoding="utf-8")


def add_probes(source: Path, calls: list[str], kinds: dict[str, str]) -> None:
    def probe(definition: re.Match[str]) -> str:
        call = definition[1]
        for type_name, argument in re.findall(r"const (\w+) \*(\w+)", definition[2]):
            if call in calls and kinds.get(type_name) == "sized":
                return definition[0] + PROBE.format(call=call, argument=argument)
        return definition[0]

    text = source.read_text(encoding="utf-8")
    probed = re.sub(r"^\w+ \*?(\w+)\(([^)]*)\) {", probe, text, flags=re.M)
    source.write_text(probed, encoding="utf-8")


def main(core: Path) -> None:
    record = (core / "abi.txt").read_text(encoding="utf-8")
    kinds = dict(re.findall(r"^struct (\w+) (?!fixed)(\w+)", record, re.M))
    grow_headers(list((core / "include/ettin").glob("*.h")), kinds)
    descriptors = "|".join(name for name, kind in kinds.items() if kind == "sized")
    calls = re.findall(rf"^function (\w+)_sized .*const (?:{descriptors}) \*", record, re.M)
    print(*calls, sep="\n")
    for source in (core / "src").rglob("*.c"):
        add_probes(source, calls, kinds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
