// Detour's own loader checks no size and no index, so tiles are read here, field by field.
#include "loader/navmesh/mset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "loader/navmesh/level_signatures.hpp"
#include "loader/navmesh/tile_bytes.hpp"
#include "loader/navmesh/tile_set.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline loader {
namespace {

constexpr std::uint32_t max_corners = 6;
constexpr std::uint32_t seam_flag = 0x8000;
// A navmesh floats over its floor and ends on whole cells, so it may pass the level's limit.
constexpr double max_metres = 101'000;

std::int64_t length_at(std::string_view bytes, std::size_t offset, const char* what) {
  const double value = float_at(bytes, offset);
  if (std::isnan(value)) throw InputError(fmt::format("{} is not a number", what));
  if (std::abs(value) > max_metres) throw InputError(fmt::format("{} is beyond 100 km", what));
  // A float times a million fits a double, so the only rounding is the one asked for.
  return static_cast<std::int64_t>(std::floor(value * million + 0.5));
}

std::vector<Point> read_points(std::string_view bytes, const char* what) {
  std::vector<Point> points;
  for (std::size_t at = 0; at < bytes.size(); at += vertex_size) {
    points.push_back({length_at(bytes, at, what), length_at(bytes, at + 4, what),
                      length_at(bytes, at + 8, what)});
  }
  return points;
}

void check_index(std::size_t index, std::size_t count, const char* what) {
  if (index >= count) {
    throw InputError(fmt::format("it names {} {}, but there are only {}", what, index, count));
  }
}

struct StoredPolygon {
  std::string_view bytes;

  std::uint32_t corner_count() const { return number_at(bytes, 30, 1); }
  std::uint32_t kind() const { return number_at(bytes, 31, 1) >> 6; }
  std::uint32_t vertex(std::size_t corner) const {
    return number_at(bytes, 4 + 2 * (corner % corner_count()), 2);
  }
  // 0 at a wall; else a flag and a direction at a seam; else 1 more than the polygon beyond.
  std::uint32_t beyond(std::size_t side) const { return number_at(bytes, 16 + 2 * side, 2); }
};

// Stored links and search trees are stale or of no use here, and are skipped.
class TileReader {
 public:
  TileReader(std::string_view bytes, std::size_t link_size) {
    std::uint64_t end = tile_header_size;
    const auto section = [&](std::size_t count_offset, std::size_t item_size, const char* what) {
      const std::uint64_t start = end;
      const std::uint32_t count = number_at(bytes, count_offset);
      end += std::uint64_t{count} * item_size;
      if (end > bytes.size()) {
        throw InputError(
            fmt::format("its {} {} do not fit its {} bytes", count, what, bytes.size()));
      }
      return bytes.substr(start, end - start);
    };
    const std::string_view vertices = section(tile_vertices, vertex_size, "vertices");
    polygons_ = section(tile_polygons, polygon_size, "polygons");
    section(tile_links, link_size, "links");
    details_ = section(tile_details, detail_size, "detail meshes");
    const std::string_view detail_vertices =
        section(tile_detail_vertices, vertex_size, "detail vertices");
    triangles_ = section(tile_triangles, triangle_size, "detail triangles");
    section(tile_tree_nodes, tree_node_size, "tree nodes");
    connections_ = section(tile_connections, connection_size, "off-mesh connections");
    if (end != bytes.size()) {
      throw InputError(fmt::format("its parts take {} bytes, not {}", end, bytes.size()));
    }
    vertices_ = read_points(vertices, "a vertex");
    detail_vertices_ = read_points(detail_vertices, "a detail vertex");
    climb_ = {length_at(bytes, tile_agent_climb, "the climb")};
    if (climb_.count < 0) throw InputError("the climb is negative");
    const float radius = float_at(bytes, tile_agent_radius);
    if (radius > 0 && radius <= max_metres) radius_ = {length_at(bytes, tile_agent_radius, "")};
  }

  void add_to(OutlineSet& set, std::uint32_t tile) {
    set.agent_radius = std::max(set.agent_radius, radius_);
    add_connections(set.off_mesh_links);
    links_.assign(polygon_count() * max_corners, no_index);
    for (std::uint32_t index = 0; index < polygon_count(); ++index) {
      try {
        if (polygon(index).kind() == 1) continue;  // An off-mesh connection.
        Outline outline{read_sides(index, set), tile, climb_};
        outline.first_triangle = static_cast<std::uint32_t>(set.triangles.size());
        read_surface(index, outline, set.triangles);
        outline.end_triangle = static_cast<std::uint32_t>(set.triangles.size());
        set.outlines.push_back(std::move(outline));
      } catch (const InputError& error) {
        throw InputError(fmt::format("polygon {}: {}", index, error.cause()));
      }
    }
  }

 private:
  std::size_t polygon_count() const { return polygons_.size() / polygon_size; }
  StoredPolygon polygon(std::size_t index) const {
    return {polygons_.substr(index * polygon_size, polygon_size)};
  }

  // Two ends, a radius, a polygon, and flags of which the first says that it leads both ways.
  void add_connections(std::vector<NavLink>& links) const {
    for (std::size_t at = 0; at < connections_.size(); at += connection_size) {
      const std::vector<Point> ends =
          read_points(connections_.substr(at, 2 * vertex_size), "an off-mesh connection's end");
      links.push_back({"", ends[0], ends[1], (number_at(connections_, at + 30, 1) & 1) == 0});
    }
  }

  std::vector<OutlineSide> read_sides(std::uint32_t index, OutlineSet& set) {
    const StoredPolygon stored = polygon(index);
    if (stored.kind() != 0) throw InputError(fmt::format("its type {} is unknown", stored.kind()));
    if (stored.corner_count() < 3 || stored.corner_count() > max_corners) {
      throw InputError(fmt::format("it has {} corners, not 3 to 6", stored.corner_count()));
    }
    std::vector<OutlineSide> sides(stored.corner_count());
    for (std::uint32_t i = 0; i < sides.size(); ++i) {
      check_index(stored.vertex(i), vertices_.size(), "vertex");
      sides[i].start = vertices_[stored.vertex(i)];
      const std::uint32_t beyond = stored.beyond(i);
      if (beyond >= seam_flag) {
        if ((beyond & ~6U) != seam_flag) throw InputError("a side leaves the tile in no direction");
        sides[i].on_seam = true;
      } else if (beyond != 0) {
        sides[i].link = link(index, i, set);
      }
    }
    return sides;
  }

  std::uint32_t link(std::uint32_t index, std::uint32_t side, OutlineSet& set) {
    std::uint32_t& own = links_[index * max_corners + side];
    if (own != no_index) return own;
    const StoredPolygon stored = polygon(index);
    const std::uint32_t other = stored.beyond(side) - 1;
    check_index(other, polygon_count(), "neighbour");
    const StoredPolygon facing = polygon(other);
    for (std::uint32_t i = 0; i < std::min(facing.corner_count(), max_corners); ++i) {
      std::uint32_t& theirs = links_[other * max_corners + i];
      if (other != index && facing.kind() == 0 && theirs == no_index &&
          facing.beyond(i) == index + 1 && facing.vertex(i) == stored.vertex(side + 1) &&
          facing.vertex(i + 1) == stored.vertex(side)) {
        return own = theirs = set.link_count++;
      }
    }
    throw InputError(fmt::format("its neighbour {} does not link back over the same side", other));
  }

  void read_surface(std::uint32_t index, const Outline& outline, std::vector<NavTriangle>& out) {
    check_index(index, details_.size() / detail_size, "detail mesh");
    const std::string_view detail = details_.substr(index * detail_size, detail_size);
    const std::size_t first_vertex = number_at(detail, 0);
    const std::size_t first_triangle = number_at(detail, 4);
    const std::size_t vertex_count = number_at(detail, 8, 1);
    const std::size_t triangle_count = number_at(detail, 9, 1);
    const std::size_t corners = outline.sides.size();
    triangles_used_ += triangle_count;
    if (triangles_used_ > triangles_.size() / triangle_size) {
      throw InputError("the polygons so far have more detail triangles than the tile");
    }
    for (std::size_t i = first_triangle; i < first_triangle + triangle_count; ++i) {
      check_index(i, triangles_.size() / triangle_size, "detail triangle");
      NavTriangle& triangle = out.emplace_back();
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t vertex = number_at(triangles_, i * triangle_size + corner, 1);
        check_index(vertex, corners + vertex_count, "its own detail vertex");
        if (vertex < corners) {
          triangle[corner] = outline.corner(vertex);
        } else {
          check_index(first_vertex + vertex - corners, detail_vertices_.size(), "detail vertex");
          triangle[corner] = detail_vertices_[first_vertex + vertex - corners];
        }
      }
    }
    // Recast gives up on the detail of some thin polygons.
    for (std::size_t i = 1; triangle_count == 0 && i + 1 < corners; ++i) {
      out.push_back({outline.corner(0), outline.corner(i), outline.corner(i + 1)});
    }
  }

  std::string_view polygons_;
  std::string_view details_;
  std::string_view triangles_;
  std::string_view connections_;
  std::vector<Point> vertices_;
  std::vector<Point> detail_vertices_;
  Micrometres climb_;
  Micrometres radius_;  // 0 if the tile states none that makes sense.
  std::vector<std::uint32_t> links_;
  std::size_t triangles_used_ = 0;
};

void check_format(std::string_view bytes) {
  const std::string_view magic = bytes.substr(0, 4);
  if (magic == "TEST" || magic == "TSET") {
    throw InputError("this is a tile cache (TSET), not a navmesh; save the navmesh itself (MSET)");
  }
  if (magic == "MSET") throw InputError("this MSET file is big-endian; save it little-endian");
  if (magic == "DNAV") throw InputError("this Detour tile is big-endian; save it little-endian");
  if (const Signature* other = find_signature(bytes); other != nullptr && magic != "TESM") {
    throw InputError(fmt::format("this is {}, not a Detour navmesh (MSET); {}", other->format,
                                 other->instead_of_navmesh));
  }
  if (magic != "TESM") {
    throw InputError("this is not a navmesh (Detour tiles, MSET); `sightline bake` writes one");
  }
  if (bytes.size() < set_header_size) throw InputError("the file ends inside its header");
  if (number_at(bytes, 4) != 1) {
    throw InputError(fmt::format("MSET version {} is unknown; 1 is read", number_at(bytes, 4)));
  }
  for (std::size_t at = 12; at < 24; at += 4) length_at(bytes, at, "the origin");
}

void check_tile_header(std::string_view tile) {
  if (tile.size() < tile_header_size || !tile.starts_with("VAND")) {
    throw InputError("it has no Detour header; the file is damaged or an engine's own variant");
  }
  if (number_at(tile, 4) != 7) {
    throw InputError(fmt::format("Detour version {} is unknown; 7 is read", number_at(tile, 4)));
  }
}

// Takes the next tile's bytes off the front of `rest`. Its reference and size come before them.
std::string_view take_tile(std::string_view& rest, std::size_t reference_size) {
  const std::size_t prefix = 2 * reference_size;
  if (rest.size() < prefix || number_at(rest, reference_size) > rest.size() - prefix) {
    throw InputError("the file ends before the tile does");
  }
  const std::string_view tile = rest.substr(prefix, number_at(rest, reference_size));
  rest.remove_prefix(prefix + tile.size());
  check_tile_header(tile);
  return tile;
}

bool has_wide_references(std::string_view mset) {
  const std::string_view rest = mset.substr(set_header_size);
  return rest.size() >= 20 && rest.substr(8, 4) != "VAND" && rest.substr(16, 4) == "VAND";
}

template <class Work>
void within_tile(std::size_t index, const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("tile {}: {}", index, error.cause()));
  }
}

OutlineSet outlines_of_lone_tile(std::string_view tile) {
  check_tile_header(tile);
  OutlineSet set;
  TileReader(tile, has_wide_links(tile) ? 16 : 12).add_to(set, 0);
  return set;
}

OutlineSet read_outlines(std::string_view bytes) {
  if (const auto tile = lone_tile(bytes)) return outlines_of_lone_tile(*tile);
  const std::vector<std::string_view> tiles = tiles_of_mset(bytes);
  OutlineSet set;
  std::map<std::string_view, std::uint32_t> tile_at;
  for (std::uint32_t index = 0; index < tiles.size(); ++index) {
    within_tile(index, [&] {
      // Its column, row and layer.
      const std::string_view place = tiles[index].substr(tile_column, 12);
      if (const auto [other, fresh] = tile_at.emplace(place, index); !fresh) {
        throw InputError(fmt::format("it is in the same place as tile {}", other->second));
      }
      TileReader(tiles[index], has_wide_references(bytes) ? 16 : 12).add_to(set, index);
    });
  }
  return set;
}

}  // namespace

bool is_detour_file(std::string_view bytes) {
  const std::string_view magic = bytes.substr(0, 4);
  return magic == "TESM" || magic == "MSET" || magic == "TEST" || magic == "TSET" ||
         magic == "DNAV" || lone_tile(bytes).has_value();
}

std::vector<std::string_view> tiles_of_mset(std::string_view bytes) {
  check_format(bytes);
  std::string_view rest = bytes.substr(set_header_size);
  std::vector<std::string_view> tiles;
  while (tiles.size() < number_at(bytes, 8)) {
    within_tile(tiles.size(),
                [&] { tiles.push_back(take_tile(rest, has_wide_references(bytes) ? 8 : 4)); });
  }
  if (!rest.empty()) {
    throw InputError(fmt::format("{} bytes follow the {} tiles", rest.size(), tiles.size()));
  }
  return tiles;
}

void check_lone_tile(std::string_view tile, const std::string& file) {
  try {
    outlines_of_lone_tile(tile);
  } catch (const InputError& error) {
    throw InputError({file}, error.cause());
  }
}

Navmesh read_mset(std::string_view bytes, const std::string& file) {
  try {
    Navmesh navmesh(read_outlines(bytes));
    if (navmesh.polygon_count() == 0) throw InputError("the navmesh has no polygons");
    return navmesh;
  } catch (const InputError& error) {
    throw InputError({file}, error.cause());
  }
}

}  // namespace sightline::inline loader
