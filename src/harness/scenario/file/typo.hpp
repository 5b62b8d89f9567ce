#pragma once

#include <string_view>

namespace sightline::inline scenario {

// Whether two names differ only as a typo would make them: in case, separators, accents or an
// ending, or by one letter that is added, swapped or struck beside its key. Names that are alike on
// purpose do not: glass and grass, squad_a and squad_b, gang and gang2.
bool differ_by_a_typo(std::string_view one, std::string_view other);

}  // namespace sightline::inline scenario
