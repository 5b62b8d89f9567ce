"""Fails if two files define a type of one name in one namespace, which no linker would report."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

SCOPE_OR_TYPE = re.compile(
    r"^(?:namespace ?([\w:]*) \{|(\})  // namespace"
    r"|(?:struct|class|enum class) (\w+)(?: final)? [{:])", re.M)


def types_in(path: Path) -> Iterator[str]:
    scopes: list[str] = []
    for scope, end, name in SCOPE_OR_TYPE.findall(path.read_text(encoding="utf-8")):
        if end:
            scopes = scopes[:-1]
        elif not name:
            scopes.append(scope)
        elif all(scopes):
            yield "::".join([*scopes, name])


def faults(source: Path) -> Iterator[str]:
    homes: defaultdict[str, set[str]] = defaultdict(set)
    for path in source.rglob("*.[ch]pp"):
        for name in types_in(path):
            homes[name].add(str(path))
    for name, paths in sorted(homes.items()):
        if len(paths) > 1:
            yield f"{name} is defined in {' and '.join(sorted(paths))}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
