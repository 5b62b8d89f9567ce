#pragma once

#include <optional>
#include <string>

#include "analysis/certify/dials.hpp"

namespace sightline {

// Why no scenario's expectations can tell two versions of an archetype apart, which differ only at
// `key`. Absent if no such reason is known, which does not mean that there is none.
std::optional<std::string> why_alike(const Policy& policy, const Archetype& one,
                                     const Archetype& other, const KeyPath& key);

}  // namespace sightline
