#include "support/mset_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sightline {
namespace {

void put(std::string& bytes, std::uint64_t value, int size = 4) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

void put_point(std::string& bytes, Point point) {
  for (const std::int64_t value : {point.x, point.y, point.z}) {
    put(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<double>(value) / 1e6)));
  }
}

std::size_t beyond(const TestTile& tile, Point start, Point end) {
  for (std::size_t other = 0; other < tile.size(); ++other) {
    const TestPolygon& polygon = tile[other];
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      if (polygon[i] == end && polygon[(i + 1) % polygon.size()] == start) return other + 1;
    }
  }
  if (start.x == end.x) return end.z < start.z ? 0x8000 : 0x8004;
  if (start.z == end.z) return end.x > start.x ? 0x8002 : 0x8006;
  return 0;
}

std::string tile_bytes(const TestTile& tile, std::size_t column, int link_size) {
  std::vector<Point> vertices;
  std::string polygons;
  std::string details;
  std::string triangles;
  for (const TestPolygon& polygon : tile) {
    std::string corners;
    std::string neighbours;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const auto known = std::find(vertices.begin(), vertices.end(), polygon[i]);
      put(corners, known - vertices.begin(), 2);
      if (known == vertices.end()) vertices.push_back(polygon[i]);
      put(neighbours, beyond(tile, polygon[i], polygon[(i + 1) % polygon.size()]), 2);
    }
    corners.resize(12);
    neighbours.resize(12);
    put(polygons, 0);
    polygons += corners;
    polygons += neighbours;
    put(polygons, 1 | polygon.size() << 16);
    put(details, 0);
    put(details, triangles.size() / 4);
    put(details, (polygon.size() - 2) << 8);
    for (std::size_t i = 1; i + 1 < polygon.size(); ++i) put(triangles, i << 8 | (i + 1) << 16);
  }
  std::string bytes = "VAND";
  for (const std::size_t field : std::initializer_list<std::size_t>{
           7, column, 0, 0, 0, tile.size(), vertices.size(), 1, tile.size(), 0,
           triangles.size() / 4, 0, 0, tile.size()}) {
    put(bytes, field);
  }
  put_point(bytes, spot(2, 0.6, 0.4));  // The agent's height, radius and climb.
  bytes.resize(100);
  for (const Point vertex : vertices) put_point(bytes, vertex);
  return bytes + polygons + std::string(link_size, '\0') + details + triangles;
}

}  // namespace

Point spot(double x, double y, double z) {
  return {std::llround(x * 1e6), std::llround(y * 1e6), std::llround(z * 1e6)};
}

TestPolygon rectangle(double min_x, double min_z, double max_x, double max_z, double y) {
  return {spot(min_x, y, min_z), spot(min_x, y, max_z), spot(max_x, y, max_z),
          spot(max_x, y, min_z)};
}

std::string mset_of(const std::vector<TestTile>& tiles, bool wide_references) {
  std::string bytes = "TESM";
  put(bytes, 1);
  put(bytes, tiles.size());
  bytes.resize(40);
  const int word = wide_references ? 8 : 4;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const std::string tile = tile_bytes(tiles[i], i, 8 + word);
    put(bytes, i + 1, word);
    put(bytes, tile.size(), word);
    bytes += tile;
  }
  return bytes;
}

}  // namespace sightline
