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
    if rank <= LAYERS.index("runtime") and OUTSIDE_WORLD.fullmatch(header):
        return "the runtime knows no file, clock, thread, stream or hash order"
    if layer != "bake" and re.search("Recast|Detour", header):
        return "only bake links Recast and Detour"
    return None


def road_to_senses(source: Path, header: str, seen: set[str]) -> list[str]:
    """The chain of includes by which a header reaches the senses; empty if it does not."""
    if header.startswith("senses/"):
        return [header]
    if header in seen or not (source / header).is_file():
        return []
    seen.add(header)
    for line in (source / header).read_text(encoding="utf-8").splitlines():
        include = INCLUDE.match(line)
        if include and (road := road_to_senses(source, include[2], seen)):
            return [header, *road]
    return []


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
            elif include and layer == "behavior" and (
                    road := road_to_senses(source, include[2], set())):
                yield (f"{path}:{number}: {' -> '.join(road)}: "
                       "behaviour reads awareness, never the senses")


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
