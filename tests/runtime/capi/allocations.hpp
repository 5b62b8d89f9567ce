// This program's operator new, which counts and can be made to fail.
#pragma once

#include <cstdint>

namespace sightline {

struct Allocations {
  std::int64_t made = 0;
  std::int64_t freed = 0;
  std::int64_t fails_at = -1;  // The value of `made` at which one allocation fails.
};

extern Allocations allocations;

}  // namespace sightline
