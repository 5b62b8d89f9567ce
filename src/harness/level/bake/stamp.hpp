// Marks our bakes with what they were baked from. The mark lies in the first tile's links, which
// Detour rebuilds on loading, so the file stays plain MSET.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/level/bake/bake_settings.hpp"
#include "runtime/geometry/mesh.hpp"

namespace sightline::inline level {

struct BakeStamp {
  std::uint64_t triangles = 0;
  std::uint64_t settings = 0;

  friend bool operator==(const BakeStamp&, const BakeStamp&) = default;
};

// Neither names nor the order of the triangles count, as they do not for a bake.
BakeStamp bake_stamp(const Mesh& mesh, const BakeSettings& settings);

void write_stamp(std::string& tile, const BakeStamp& stamp);

// Of an MSET file that read_mset accepts.
std::optional<BakeStamp> read_stamp(std::string_view mset);

}  // namespace sightline::inline level
