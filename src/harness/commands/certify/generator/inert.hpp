#pragma once

#include <optional>
#include <string>

#include "harness/commands/certify/generator/parameters.hpp"

namespace sightline::inline cmd_certify {

// Why two versions of an archetype, which differ only at `key`, come to the same in every
// scenario. Absent if no such reason is known, which does not mean that there is none.
std::optional<std::string> why_alike(const Policy& policy, const Archetype& one,
                                     const Archetype& other, const KeyPath& key);

}  // namespace sightline::inline cmd_certify
