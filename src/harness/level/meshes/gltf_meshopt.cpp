#include "harness/level/meshes/gltf_meshopt.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "harness/level/meshes/mesh_file.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

// The library's filter rounds floats, and differently with each processor's vector code.
void decode_quaternions(std::string& bytes) {
  constexpr std::int64_t one = INT16_MAX;
  std::array<std::int16_t, 4> packed{};
  for (std::size_t at = 0; at < bytes.size(); at += sizeof packed) {
    std::memcpy(packed.data(), &bytes[at], sizeof packed);
    const std::int64_t range = packed[3] | 3;
    const std::int64_t whole = 2 * range * range;
    const auto part = [&](std::int64_t square) {
      const std::int64_t twice =
          square_root(Int128{4 * one * one * std::min(square, whole) / whole});
      return (twice + 1) / 2;
    };
    const auto largest = static_cast<std::size_t>(packed[3] & 3);
    std::array<std::int16_t, 4> parts{};
    std::int64_t rest = whole;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::int64_t square = std::int64_t{packed[i]} * packed[i];
      parts[(largest + 1 + i) % 4] = static_cast<std::int16_t>(sign(packed[i]) * part(square));
      rest -= square;
    }
    parts[largest] = static_cast<std::int16_t>(part(std::max<std::int64_t>(rest, 0)));
    std::memcpy(&bytes[at], parts.data(), sizeof parts);
  }
}

// The library asserts all this.
bool meshopt_can_decode(const MeshoptView& view) {
  const bool is_plain = view.filter == "NONE";
  if (view.mode == "ATTRIBUTES") {
    return view.stride > 0 && view.stride <= 256 && view.stride % 4 == 0 &&
           (is_plain || view.filter == "EXPONENTIAL" ||
            (view.filter == "QUATERNION" && view.stride == 8));
  }
  return is_plain && (view.stride == 2 || view.stride == 4) &&
         (view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0));
}

}  // namespace

std::string decode_meshopt(std::string_view packed, const MeshoptView& view) {
  if (!meshopt_can_decode(view)) {
    throw InputError(fmt::format("meshopt has no mode '{}' with the filter '{}' for {} x {} bytes",
                                 usable_name(view.mode), usable_name(view.filter), view.count,
                                 view.stride));
  }
  // Only newer libraries read it, and a file must open everywhere or nowhere.
  if (view.mode == "ATTRIBUTES" && packed.starts_with('\xa1')) {
    throw InputError(
        "it has version 1 of meshopt's vertex format; compress it for EXT_meshopt_compression");
  }
  decltype(&meshopt_decodeVertexBuffer) decode = meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string bytes(view.count * view.stride, '\0');
  if (decode(bytes.data(), view.count, view.stride,
             reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    throw InputError("its meshopt data is damaged");
  }
  if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), view.count, view.stride);
  if (view.filter == "QUATERNION") decode_quaternions(bytes);
  return bytes;
}

}  // namespace sightline::inline level
