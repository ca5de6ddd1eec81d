"""Prints all that compiled code depends on in the public headers, from clang's view of them.

Usage: describe_abi.py INCLUDE_FOLDER
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]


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


def main(folder: str) -> None:
    unit = json.loads(run_clang(folder, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    macros = re.findall(r"^#define (ETTIN_\w+ \(?-?\d.*)$", run_clang(folder, "-E", "-dM"), re.M)
    lines = [*declarations(unit), *(f"constant {macro}" for macro in macros)]
    print("# The public ABI. Written by .ci/abi --update.", *sorted(lines), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
