// A glTF accessor's numbers, read from bytes whose extent is checked once.
// Failures are InputErrors without a place.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/level/meshes/affine.hpp"

namespace sightline::inline level {

struct GltfLayout {
  int component_type = 0;  // glTF's code, from 5120 to 5126.
  std::size_t width = 1;   // Components in an element.
  bool normalized = false;
};

// Elements in a buffer view.
class GltfArray {
 public:
  // A stride of 0 packs them.
  GltfArray(std::string_view view, std::size_t offset, std::size_t stride, std::size_t count,
            GltfLayout layout);

  double at(std::size_t element, std::size_t component) const;

 private:
  std::string_view bytes_;
  GltfLayout layout_;
  std::size_t component_size_;
  std::size_t stride_;
};

struct GltfAccessor {
  std::size_t count = 0;
  std::optional<GltfArray> dense;       // Absent: zeros.
  std::vector<std::uint32_t> replaced;  // Ascending.
  std::optional<GltfArray> replacements;

  double at(std::size_t element, std::size_t component = 0) const;
  Triple triple(std::size_t element) const {
    return {at(element, 0), at(element, 1), at(element, 2)};
  }
};

bool is_gltf_index_type(int component_type);

}  // namespace sightline::inline level
