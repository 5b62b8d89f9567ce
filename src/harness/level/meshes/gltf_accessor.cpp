#include "harness/level/meshes/gltf_accessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

constexpr int gltf_int8 = 5120;
constexpr int gltf_uint8 = 5121;
constexpr int gltf_int16 = 5122;
constexpr int gltf_uint16 = 5123;
constexpr int gltf_uint32 = 5125;
constexpr int gltf_float = 5126;

std::size_t gltf_component_size(int type) {
  if (type == gltf_int8 || type == gltf_uint8) return 1;
  if (type == gltf_int16 || type == gltf_uint16) return 2;
  if (type == gltf_uint32 || type == gltf_float) return 4;
  throw InputError(fmt::format("the componentType {} is unknown", type));
}

}  // namespace

GltfArray::GltfArray(std::string_view view, std::size_t offset, std::size_t stride,
                     std::size_t count, GltfLayout layout)
    : layout_(layout),
      component_size_(gltf_component_size(layout.component_type)),
      stride_(stride == 0 ? component_size_ * layout.width : stride) {
  const std::size_t element_size = component_size_ * layout.width;
  if (stride_ < element_size) throw InputError("its byteStride is less than one element");
  // Each of these is below 2^31, and the stride below 2^8.
  const std::uint64_t extent = count == 0 ? 0 : std::uint64_t{count - 1} * stride_ + element_size;
  if (offset + extent > view.size()) {
    throw InputError(fmt::format("its {} elements do not fit its buffer view", count));
  }
  bytes_ = view.substr(offset);
}

double GltfArray::at(std::size_t element, std::size_t component) const {
  const std::size_t start = element * stride_ + component * component_size_;
  std::uint32_t bits = 0;
  for (std::size_t i = component_size_; i-- > 0;) {
    bits = bits << 8 | static_cast<unsigned char>(bytes_[start + i]);
  }
  const int type = layout_.component_type;
  if (type == gltf_float) return std::bit_cast<float>(bits);
  const std::int64_t values = std::int64_t{1} << (8 * component_size_);
  const std::int64_t most = (is_gltf_index_type(type) ? values : values / 2) - 1;
  const auto whole = static_cast<double>(bits > most ? bits - values : bits);
  return layout_.normalized ? std::max(whole / static_cast<double>(most), -1.0) : whole;
}

double GltfAccessor::at(std::size_t element, std::size_t component) const {
  const auto found = std::lower_bound(replaced.begin(), replaced.end(), element);
  if (found != replaced.end() && *found == element) {
    return replacements->at(found - replaced.begin(), component);
  }
  return dense ? dense->at(element, component) : 0;
}

bool is_gltf_index_type(int component_type) {
  return component_type == gltf_uint8 || component_type == gltf_uint16 ||
         component_type == gltf_uint32;
}

}  // namespace sightline::inline level
