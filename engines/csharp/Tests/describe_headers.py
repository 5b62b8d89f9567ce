"""Prints a C++ program that describes the C headers as the compiler sees them, for LayoutTests."""

import re
import sys
from pathlib import Path

START = """#include <sightline/behavior.h>
#include <cstdio>
#include <type_traits>
// A letter for the kind of a type, and its size.
template <class T> void kind() {
  if constexpr (std::is_void_v<T>) std::printf(" void");
  else std::printf(" %c%zu", std::is_floating_point_v<T> ? 'f' : std::is_scalar_v<T> ? 'i' : 's',
                   sizeof(T));
}
template <class... T> void kinds(const char* start) {
  std::printf("%s", start);
  (kind<T>(), ...);
  std::puts("");
}
template <class R, class... A> void function(const char* start, R (*)(A...)) {
  kinds<R, A...>(start);
}
int main() {"""


def field_names(body: str) -> list[str]:
    pointers = r"\(\*(\w+)\)\([^)]*\)"
    return re.findall(r"(\w+)(?:\[\d+\])?[,;]", re.sub(pointers, r"\1", body))


def main() -> None:
    text = "".join(file.read_text() for file in sorted(Path(sys.argv[1]).glob("*.h")))
    text = re.sub(r"(?s)/\*.*?\*/", "", text)
    print(START)
    for name, body in re.findall(r"(?s)typedef struct (\w+) \{(.*?)\}", text):
        print(f'kinds<{name}>("struct {name}");')
        for field in field_names(body):
            print(f'std::printf("field {name} {field} at %zu", offsetof({name}, {field}));')
            print(f'kinds<decltype({name}::{field})>("");')
    for name in re.findall(r"(SIGHTLINE_\w+) = ", text):
        print(f'std::printf("constant {name} %d\\n", {name});')
    for name in re.findall(r"(?m)^\w[\w *]* (sightline_\w+)\(", text):
        print(f'function("function {name}", decltype(&{name}){{}});')
    print("}")


main()
