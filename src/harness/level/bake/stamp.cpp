#include "harness/level/bake/stamp.hpp"

#include <algorithm>

#include "harness/level/bake/keys.hpp"
#include "loader/navmesh/mset.hpp"
#include "loader/navmesh/tile_bytes.hpp"
#include "runtime/core/checksum.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline level {
namespace {

// With the two sums it takes 28 bytes, and one triangle's links have 36.
constexpr std::string_view stamp_opening = "sightline/1:";

}  // namespace

BakeStamp bake_stamp(const Mesh& mesh, const BakeSettings& settings) {
  std::vector<std::uint64_t> sums;
  sums.reserve(mesh.faces.size());
  std::string bytes;
  for (const Face& face : mesh.faces) {
    Triangle corners = triangle_of(mesh, face);
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
    bytes = mesh.objects[face.object].two_sided ? "2" : "1";
    for (const auto& [x, y, z] : corners) {
      for (const std::int64_t part : {x, y, z})
        append_number(bytes, static_cast<std::uint64_t>(part), 5);
    }
    sums.push_back(checksum(bytes));
  }
  std::sort(sums.begin(), sums.end());
  sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
  bytes.clear();
  for (const std::uint64_t sum : sums) append_number(bytes, sum, 8);
  std::string values;
  visit_keys(settings, [&](const Key& /*key*/, const auto& value) {
    append_number(values, static_cast<std::uint64_t>(value.count), 8);
  });
  return {checksum(bytes), checksum(values)};
}

void write_stamp(std::string& tile, const BakeStamp& stamp) {
  std::string bytes(stamp_opening);
  append_number(bytes, stamp.triangles, 8);
  append_number(bytes, stamp.settings, 8);
  tile.replace(links_offset(tile), bytes.size(), bytes);
}

std::optional<BakeStamp> read_stamp(std::string_view mset) {
  const std::string_view tile = tiles_of_mset(mset).front();
  const std::string_view links = tile.substr(links_offset(tile));
  if (number_at(tile, tile_links) < 3 || !links.starts_with(stamp_opening)) return std::nullopt;
  const auto sum_at = [&](std::size_t at) {
    return std::uint64_t{number_at(links, at + 4)} << 32 | number_at(links, at);
  };
  return BakeStamp{sum_at(stamp_opening.size()), sum_at(stamp_opening.size() + 8)};
}

}  // namespace sightline::inline level
