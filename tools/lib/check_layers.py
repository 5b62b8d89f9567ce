"""Fails if an include points up the layers, or if the runtime reaches for the outside world."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Lowest first.
LAYERS = ["core", "geometry", "navigation", "policy", "senses", "awareness", "behavior", "runtime",
          "bake", "scenario", "formats", "loader", "harness", "analysis", "report", "cli"]
OUTSIDE_WORLD = re.compile(
    r"(iostream|fstream|sstream|cstdio|filesystem|chrono|ctime|thread|locale|random"
    r"|unordered_map|unordered_set|fmt/.*|yaml-cpp/.*|nlohmann/.*)")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def fault(layer: str, bracket: str, header: str) -> str | None:
    rank = LAYERS.index(layer)
    folder = header.split("/")[0]
    if bracket == '"' and folder in LAYERS and LAYERS.index(folder) > rank:
        return f"{layer} lies below {folder}"
    if layer == "behavior" and folder == "senses":
        return "behaviour reads awareness, never the senses"
    if rank <= LAYERS.index("runtime") and OUTSIDE_WORLD.fullmatch(header):
        return "the runtime knows no file, clock, thread, stream or hash order"
    if layer != "bake" and re.search("Recast|Detour", header):
        return "only bake links Recast and Detour"
    return None


def faults(source: Path) -> Iterator[str]:
    for path in sorted(source.glob("*/**/*.[ch]pp")):
        layer = path.relative_to(source).parts[0]
        if layer not in LAYERS:
            yield f"{path}: {layer} is not a layer"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            include = INCLUDE.match(line)
            if include and (cause := fault(layer, include[1], include[2])):
                yield f"{path}:{number}: {include[2]}: {cause}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
