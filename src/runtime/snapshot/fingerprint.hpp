#pragma once

#include <cstdint>

#include "runtime/core/checksum.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline snapshot {

// Covers only the keys that differ from their defaults, so a key that a later release adds leaves
// the fingerprints of older policies as they are.
std::uint64_t fingerprint_of(const Policy& policy);
// The same for its behaviour, which it must have. The one above leaves that out.
std::uint64_t behavior_fingerprint_of(const Policy& policy);

}  // namespace sightline::inline snapshot
