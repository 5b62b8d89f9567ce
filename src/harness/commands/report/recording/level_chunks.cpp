#include "harness/commands/report/recording/level_chunks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_report {
namespace {

constexpr std::size_t most_triangles = 300'000;

double rough_area(const Triangle& triangle) {
  const Point a = triangle[1] - triangle[0];
  const Point b = triangle[2] - triangle[0];
  const auto cross = [](std::int64_t p, std::int64_t q, std::int64_t r, std::int64_t s) {
    return static_cast<double>(p) * static_cast<double>(q) -
           static_cast<double>(r) * static_cast<double>(s);
  };
  return std::hypot(cross(a.y, b.z, a.z, b.y), cross(a.z, b.x, a.x, b.z),
                    cross(a.x, b.y, a.y, b.x));
}

// By object. Of too many, the largest; but never fewer than a box has, so that doors stay.
std::vector<std::vector<Triangle>> triangles_to_show(const Mesh& mesh) {
  constexpr std::size_t box_triangles = 12;
  std::vector<std::vector<Triangle>> objects(mesh.objects.size());
  for (const Face& face : mesh.faces) objects[face.object].push_back(triangle_of(mesh, face));
  if (mesh.faces.size() <= most_triangles) return objects;

  std::vector<double> areas;
  areas.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) areas.push_back(rough_area(triangle_of(mesh, face)));
  const auto least = areas.end() - most_triangles;
  std::nth_element(areas.begin(), least, areas.end());
  auto room_for_ties = std::count(least, areas.end(), *least);
  for (std::vector<Triangle>& triangles : objects) {
    if (triangles.size() <= box_triangles) continue;
    std::erase_if(triangles, [&](const Triangle& triangle) {
      const double area = rough_area(triangle);
      return area < *least || (area == *least && room_for_ties-- <= 0);
    });
  }
  return objects;
}

Json triangles_json(const std::vector<Triangle>& triangles) {
  std::map<Point, std::size_t> indices;
  Json vertices = Json::array();
  Json corners = Json::array();
  for (const Triangle& triangle : triangles) {
    for (const Point& corner : triangle) {
      const auto [entry, is_new] = indices.try_emplace(corner, indices.size());
      if (is_new) add_coordinates(vertices, corner);
      corners.push_back(entry->second);
    }
  }
  return {{"vertices", std::move(vertices)}, {"corners", std::move(corners)}};
}

}  // namespace

std::optional<std::size_t>& LevelChunks::index_of(const std::shared_ptr<const void>& part) {
  std::erase_if(known_, [](const auto& entry) { return entry.first.expired(); });
  return known_[part];
}

std::size_t LevelChunks::mesh(const Level& level, std::vector<std::string>& notices) {
  if (!level.collision) return chunks_.add(Json::array());
  const Mesh& mesh = level.collision->mesh();
  if (mesh.faces.size() > most_triangles) {
    notices.push_back(
        fmt::format("The level has {} triangles. The map leaves out small ones beyond the {} "
                    "largest; they block all the same.",
                    mesh.faces.size(), most_triangles));
  }
  std::optional<std::size_t>& index = index_of(level.collision);
  if (index) return *index;
  std::vector<Json> objects;
  for (const std::vector<Triangle>& triangles : triangles_to_show(mesh)) {
    const MeshObject& object = mesh.objects[objects.size()];
    objects.push_back(
        Json::array({object.name, object.layer, chunks_.add(triangles_json(triangles))}));
  }
  return index.emplace(chunks_.add(json_array(objects)));
}

std::size_t LevelChunks::navmesh(const Level& level) {
  if (!level.navmesh)
    return chunks_.add(Json{{"polygons", Json::array()}, {"links", Json::array()}});
  std::optional<std::size_t>& index = index_of(level.navmesh);
  if (index) return *index;
  std::vector<Json> polygons;
  for (std::uint32_t polygon = 0; polygon < level.navmesh->polygon_count(); ++polygon) {
    Json corners;
    Json neighbours;
    for (const NavEdge& edge : level.navmesh->edges(polygon)) {
      add_coordinates(corners, edge.start);
      neighbours.push_back(edge.neighbour == no_index ? Json() : Json(edge.neighbour));
    }
    polygons.push_back(Json::array({corners, neighbours}));
  }
  std::vector<Json> links;
  for (const NavLink& link : level.navmesh->links()) {
    const auto ends = level.navmesh->link_ends(static_cast<std::uint32_t>(links.size()));
    links.push_back(Json{{"name", link.name},
                         {"from", json_point(link.from)},
                         {"to", json_point(link.to)},
                         {"oneWay", link.one_way},
                         {"polygons", Json::array({ends[0].polygon, ends[1].polygon})}});
  }
  return index.emplace(
      chunks_.add(Json{{"polygons", json_array(polygons)}, {"links", json_array(links)}}));
}

}  // namespace sightline::inline cmd_report
