"""Prints the compilation units of a build that hold the sources named on standard input.

Both lists end each name with a NUL. A source that no unit holds is an error, since a linter that
reads the units would skip it.
"""

import json
import re
import sys
from pathlib import Path


def sources_of(unit: Path) -> set[Path]:
    if unit.parent.name != "Unity":
        return {unit}
    text = unit.read_text(encoding="utf-8")
    return {Path(name).resolve() for name in re.findall(r'#include "(.+)"', text)}


def main() -> str | None:
    left = {Path(name).resolve() for name in sys.stdin.read().split("\0") if name}
    commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text(encoding="utf-8"))
    units = sorted({Path(command["file"]).resolve() for command in commands})
    # The longest first, so that the cores finish together.
    for unit in sorted(units, key=lambda unit: -len(sources_of(unit))):
        if left & sources_of(unit):
            left -= sources_of(unit)
            print(unit, end="\0")
    return "\n".join(f"{source}: no target builds it" for source in sorted(left)) or None


if __name__ == "__main__":
    sys.exit(main())
