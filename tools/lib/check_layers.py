"""Fails if an include points up the layers, if two folders include each other, if a file is in
another module's namespace, or if the runtime reaches for the outside world."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Lowest first.
RUNTIME = ["core", "geometry", "navigation", "policy", "senses", "awareness", "behavior", "world",
           "snapshot", "capi"]
HARNESS = ["platform", "level", "logs", "scenario", "coverage", "route", "trace", "reference",
           "suite", "game", "cli", "commands", "main"]
LAYERS = [*(f"runtime/{name}" for name in RUNTIME), "loader",
          *(f"harness/{name}" for name in HARNESS)]

OUTSIDE_WORLD = re.compile(
    r"(iostream|fstream|sstream|cstdio|filesystem|chrono|ctime|thread|locale|random"
    r"|unordered_map|unordered_set|fmt/.*|yaml.*|nlohmann/.*)")
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)
# One that only declares a name from elsewhere has no blank line after its brace.
NAMESPACE = re.compile(r"^namespace sightline(?:::inline (\w+))?[\w:]* \{\n(?:\n|namespace)",
                       re.MULTILINE)

Includes = dict[str, list[str]]


def layer_of(path: str) -> str | None:
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def namespace_of(path: str) -> str:
    """Empty for the program's entry points, which all commands declare in one header."""
    parts = path.split("/")
    if parts[0] == "loader":
        return "loader"
    if parts[1] == "main" or parts[-1] in ("command.cpp", "commands.hpp"):
        return ""
    return f"cmd_{parts[2]}" if parts[1] == "commands" else parts[1]


def road_to_senses(includes: Includes, header: str, seen: set[str]) -> list[str]:
    """The chain of includes by which a header reaches the senses; empty if it does not."""
    if header.startswith("runtime/senses/"):
        return [header]
    if header in seen:
        return []
    seen.add(header)
    for further in includes.get(header, []):
        if road := road_to_senses(includes, further, seen):
            return [header, *road]
    return []


def include_fault(includes: Includes, path: str, layer: str, header: str) -> str | None:
    other = layer_of(header)
    if other and LAYERS.index(other) > LAYERS.index(layer):
        return f"{layer} lies below {other}"
    if layer.startswith("runtime/") and OUTSIDE_WORLD.fullmatch(header):
        return "the runtime knows no file, clock, thread, stream or hash order"
    if not path.startswith("harness/level/bake/") and re.search("Recast|Detour", header):
        return "only bake links Recast and Detour"
    if layer == "runtime/behavior" and (road := road_to_senses(includes, header, set())):
        return f"behaviour reads awareness, never the senses ({' -> '.join(road)})"
    return None


def cycle_faults(includes: Includes) -> Iterator[str]:
    folders: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    examples = {}
    for path, headers in includes.items():
        for header in headers:
            folder, other = str(Path(path).parent), str(Path(header).parent)
            if header in includes and other != folder:
                folders.add(folder, other)
                examples[other, folder] = f"{path} includes {header}"
    try:
        folders.prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        yield "folders include each other: " + "; ".join(
            examples[step] for step in zip(cycle, cycle[1:]))


def faults(source: Path) -> Iterator[str]:
    texts = {path.relative_to(source).as_posix(): path.read_text(encoding="utf-8")
             for path in sorted(source.glob("**/*.[ch]pp"))}
    includes = {path: INCLUDE.findall(text) for path, text in texts.items()}
    for path, headers in includes.items():
        layer = layer_of(path)
        if not layer:
            yield f"{source / path}: this folder is in no layer"
            continue
        for header in headers:
            if cause := include_fault(includes, path, layer, header):
                yield f"{source / path}: {header}: {cause}"
        if any(name != namespace_of(path) for name in NAMESPACE.findall(texts[path])):
            yield f"{source / path}: its module's namespace is '{namespace_of(path)}'"
    yield from cycle_faults(includes)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
