#pragma once

#include <cstddef>

namespace sightline::inline geometry {

// Asks the system, where it listens, for huge pages behind memory that is not yet touched.
// Scattered reads of a large level then miss the address cache far less often.
void prefer_huge_pages(void* start, std::size_t size);

}  // namespace sightline::inline geometry
