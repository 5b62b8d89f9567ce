// Buffer views that are compressed with meshopt, as gltfpack and glTF-Transform write them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sightline::inline level {

struct MeshoptView {
  int buffer = 0;
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t stride = 0;
  std::size_t count = 0;
  std::string mode;
  std::string filter;
};

// Throws an InputError without a place.
std::string decode_meshopt(std::string_view packed, const MeshoptView& view);

}  // namespace sightline::inline level
