"""Prints all that compiled code depends on in the public headers, from clang's view of them.

Usage: describe_abi.py INCLUDE_FOLDER RECORD

Fails for a struct that is in none of the classes of ettin/abi.h, and for a fixed or spare one whose
size is not the one in RECORD.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# The two classes that a struct's own definition does not show.
FIXED = """
    allocator box bucket bytes cell_counts cell_sink color debug_vertex error frustum index_list
    influence keyed lens link logger manager_metadata mapping mat4 morph node number_text object
    option_text oriented_box overlay_vertex pair plane polygon pose property quat ray
    resource_stamp sphere table tag tangent transform vec2 vec3 vec3d viewport
"""
LENT = "changes import placed_marker queue search"


def run_clang(folder: str, *flags: str) -> str:
    command = ["clang", "-std=c11", f"-I{folder}", *flags, f"{folder}/ettin/ettin.h"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def type_of(node: Node) -> str:
    return re.sub(r"\(unnamed[^)]*\)", "(unnamed)", node["type"]["qualType"])


def fields(record: Node) -> Iterator[str]:
    """In order, which with their types fixes the layout on every platform."""
    for child in record.get("inner", []):
        if child["kind"] == "FieldDecl":
            yield f"    {child.get('name', '')}: {type_of(child)}"
        elif child["kind"] == "RecordDecl":
            yield from (f"    {line}" for line in fields(child))


def constants(enumeration: Node) -> Iterator[str]:
    value = -1
    for constant in children(enumeration, "EnumConstantDecl"):
        given = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
        value = int(given[1]) if given else value + 1
        if constant["name"].startswith("ETTIN_"):
            yield f"constant {constant['name']} {value}"


def measure(folder: str, names: list[str]) -> dict[str, str]:
    """Their sizes and alignments on a 64-bit target."""
    source = "".join(f"int of_{name}[] = {{sizeof({name}), _Alignof({name})}};" for name in names)
    command = [
        "clang",
        f"-I{folder}",
        "-include",
        "ettin/ettin.h",
        "-S",
        "-emit-llvm",
        "-o-",
        "-xc",
    ]
    code = subprocess.check_output([*command, "-"], input=source, text=True)
    found = re.findall(r"@of_(\w+) .*\[i32 (\d+), i32 (\d+)\]", code)
    return {name: f"{size} bytes aligned to {alignment}" for name, size, alignment in found}


def class_of(name: str, members: list[str], sized_calls: str) -> str:
    if name.removeprefix("ettin_") in FIXED.split():
        return "fixed"
    if name.removeprefix("ettin_") in LENT.split():
        return "lent"
    if members[-1].strip().startswith("spare: "):
        return "spare"
    if "    size: uint32_t" in members[:3]:
        return "table"
    if f"{name} *" in sized_calls:
        return "sized"
    sys.exit(
        f"{name} has no way to grow. End it with ETTIN_SPARE, start it with a size, pass it through"
        f" ETTIN_SIZED calls, or list it as fixed or lent in {sys.argv[0]}; see ettin/abi.h"
    )


def classify(folder: str, entries: list[str]) -> Iterator[str]:
    """Adds its class to each struct, and its size where that may never change."""
    sized_calls = " ".join(entry for entry in entries if re.match(r"function \w+_sized ", entry))
    sizes = measure(folder, [entry.split()[1] for entry in entries if entry.startswith("struct ")])
    for entry in entries:
        head, *members = entry.splitlines()
        if head.startswith("struct "):
            name = head.split()[1]
            kind = class_of(name, members, sized_calls)
            head += f" {kind}, {sizes[name]}" if kind in ("fixed", "spare") else f" {kind}"
        yield "\n".join([head, *members])


def check_sizes(before: str, now: str) -> None:
    major = re.compile(r"^constant ETTIN_ABI_MAJOR .*", re.M)
    if major.findall(before) != major.findall(now):
        return
    sized = re.compile(r"^struct (\w+) \w+, (.*)$", re.M)
    recorded = dict(sized.findall(before))
    for name, size in sized.findall(now):
        if recorded.get(name, size) != size:
            sys.exit(
                f"{name} has {size}, and must keep its {recorded[name]}. A spare struct pays"
                " for new fields from its ETTIN_SPARE; a fixed one takes none"
            )


def declarations(unit: Node) -> Iterator[str]:
    nodes = unit["inner"]
    for node, following in zip(nodes, [*nodes[1:], {}], strict=True):
        kind = node["kind"]
        # A struct with no tag takes the name of the typedef that follows it.
        name = node.get("name") or following.get("name", "")
        if kind == "EnumDecl":
            yield from constants(node)
        elif not name.startswith("ettin_"):
            continue
        elif kind == "FunctionDecl" and node.get("storageClass") != "static":
            yield f"function {name} {type_of(node)}"
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            yield "\n".join([f"{node['tagUsed']} {name}", *fields(node)])
        elif kind == "TypedefDecl" and not type_of(node).endswith(name):
            yield f"type {name} {type_of(node)}"


def main(folder: str, record: str) -> None:
    unit = json.loads(run_clang(folder, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    macros = re.findall(r"^#define (ETTIN_\w+ \(?-?\d.*)$", run_clang(folder, "-E", "-dM"), re.M)
    entries = [*declarations(unit), *(f"constant {macro}" for macro in macros)]
    description = "\n".join(sorted(classify(folder, entries)))
    check_sizes(Path(record).read_text(encoding="utf-8"), description)
    print("# The public ABI. Written by .ci/abi --update.", description, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
