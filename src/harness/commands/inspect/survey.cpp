#include "harness/commands/inspect/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/level/extent.hpp"
#include "harness/level/meshes/affine.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_inspect {
namespace {

using Tally = std::map<std::string, std::size_t>;

Extent navmesh_extent(const Navmesh& navmesh) {
  Extent extent;
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    for (const NavEdge& edge : navmesh.edges(polygon)) extent.add(edge.start);
  }
  return extent;
}

std::string bounds_lines(const Extent& ours, Space space) {
  Extent theirs;
  theirs.add(to_space(ours.min, space));
  theirs.add(to_space(ours.max, space));
  const auto text = [&](Point at) { return point_text(from_space(at, space), space); };
  return fmt::format("bounds: {} to {}\nsize: {}\n", text(theirs.min), text(theirs.max),
                     text(theirs.max - theirs.min));
}

std::string listing(std::string_view title, const std::vector<std::string>& rows,
                    const SurveyStyle& style) {
  if (rows.empty()) return "";
  std::string text = fmt::format("{}: {}\n", title, rows.size());
  for (std::size_t row = 0; row < std::min(rows.size(), style.most_rows); ++row) {
    text += "  " + rows[row] + '\n';
  }
  if (rows.size() <= style.most_rows) return text;
  return text + fmt::format("  and {} more; --all lists them\n", rows.size() - style.most_rows);
}

std::string tally_listing(std::string_view title, const Tally& tally, const SurveyStyle& style) {
  std::vector<std::string> rows;
  for (const auto& [name, count] : tally) rows.push_back(fmt::format("{:>8}  {}", count, name));
  return listing(title, rows, style);
}

// In square metres.
struct Surfaces {
  Triple forwards{};  // The area that faces within 25 degrees of each axis.
  Triple backwards{};
  double median_side = 0;  // In metres, of the triangles' longest extents.
};

Surfaces surfaces_of(const Mesh& mesh) {
  Surfaces surfaces;
  std::vector<std::int64_t> sides;
  for (const Face& face : mesh.faces) {
    const Triangle corners = triangle_of(mesh, face);
    const Triple a = to_triple(corners[1] - corners[0]);
    const Triple b = to_triple(corners[2] - corners[0]);
    const Triple normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                        a[0] * b[1] - a[1] * b[0]};
    const double length =
        std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (std::abs(normal[axis]) < 0.9 * length) continue;
      const bool is_forwards = normal[axis] > 0 || mesh.objects[face.object].two_sided;
      (is_forwards ? surfaces.forwards : surfaces.backwards)[axis] += length / 2e12;
    }
    Extent extent;
    for (const Point corner : corners) extent.add(corner);
    const Point size = extent.max - extent.min;
    sides.push_back(std::max({size.x, size.y, size.z}));
  }
  const auto middle = sides.begin() + static_cast<std::ptrdiff_t>(sides.size() / 2);
  std::nth_element(sides.begin(), middle, sides.end());
  surfaces.median_side = static_cast<double>(*middle) / million;
  return surfaces;
}

}  // namespace

std::string survey_mesh(const Mesh& mesh, const SurveyStyle& style) {
  std::vector<std::size_t> triangles(mesh.objects.size());
  for (const Face& face : mesh.faces) ++triangles[face.object];
  Tally layers;
  Tally objects;
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    const MeshObject& object = mesh.objects[index];
    const bool is_plain = object.layer == MeshObject{}.layer;
    layers[object.layer] += triangles[index];
    objects[is_plain ? object.name : object.name + " (" + object.layer + ')'] += triangles[index];
  }
  std::vector<std::string> markers;
  for (const Marker& marker : std::set(mesh.markers.begin(), mesh.markers.end())) {
    markers.push_back(marker.name + " at " + point_text(marker.at, style.space));
  }
  return fmt::format("triangles: {}\n", mesh.faces.size()) +
         (mesh.faces.empty() ? "" : bounds_lines(extent_of(mesh), style.space)) +
         tally_listing("layers", layers, style) + tally_listing("objects", objects, style) +
         listing("markers", markers, style);
}

std::string survey_names(const MeshFile& file, const SurveyStyle& style) {
  std::vector<std::size_t> triangles(file.labels.size());
  for (std::size_t part = 0; part < file.parts.size(); ++part) {
    for (const std::uint32_t label : file.parts[part].labels) {
      if (label != no_label) triangles[label] += file.end_face(part) - file.parts[part].first_face;
    }
  }
  std::set<std::string_view> listed;
  for (const MeshObject& object : file.objects) listed.insert(object.name);
  std::map<NameKind, Tally> tallies;
  for (std::size_t index = triangles.size(); index-- > 0;) {
    const MeshLabel& label = file.labels[index];
    if (label.parent != no_label) triangles[label.parent] += triangles[index];
    if (label.kind == NameKind::object && listed.contains(label.name)) continue;
    if (label.name == render_group && triangles[index] == file.faces.size()) continue;
    if (triangles[index] > 0) tallies[label.kind][label.name] += triangles[index];
  }
  return tally_listing("other object names", tallies[NameKind::object], style) +
         tally_listing("groups", tallies[NameKind::group], style) +
         tally_listing("materials", tallies[NameKind::material], style);
}

std::string survey_navmesh(const Navmesh& navmesh, const SurveyStyle& style) {
  return fmt::format("navmesh polygons: {}\n", navmesh.polygon_count()) +
         bounds_lines(navmesh_extent(navmesh), style.space);
}

std::vector<std::string> likely_mistakes(const Mesh& mesh) {
  std::vector<std::string> mistakes;
  if (mesh.faces.empty()) return mistakes;
  const Extent extent = extent_of(mesh);
  const Triple size = to_triple(extent.max - extent.min);
  const double longest = std::max({size[0], size[1], size[2]}) / million;
  const auto [forwards, backwards, median_side] = surfaces_of(mesh);
  if (longest > 300 && median_side > 10) {
    mistakes.push_back(fmt::format(
        "it is {:.0f} m across and a typical triangle {:.0f} m; if the file is in centimetres, as "
        "Unreal's OBJ is, give the mesh 'unit: cm'",
        longest, median_side));
  }
  if (longest < 2) {
    mistakes.push_back(fmt::format(
        "it is only {:.3f} m across; if it is more than a prop, check its 'unit' and 'scale'",
        longest));
  }
  if (size[1] > 1.5 * size[2] && forwards[2] + backwards[2] > forwards[1] + backwards[1]) {
    mistakes.emplace_back(
        "it is tall, thin along Z and faces mostly that way; if Z is up in the file, give the mesh "
        "'axes: [x, z, -y]' (Blender, 3ds Max) or 'axes: [x, z, y]' (Unreal's own axes)");
  } else if (backwards[1] > 4 * forwards[1]) {
    mistakes.emplace_back(
        "its level faces mostly look down, and a bake finds no floor on those; check 'axes' if it "
        "is upside down, or else flip the faces in the export");
  }
  return mistakes;
}

bool lies_apart(const Navmesh& navmesh, const Mesh& mesh) {
  if (mesh.faces.empty()) return false;
  const Extent solid = extent_of(mesh);
  const Extent floor = navmesh_extent(navmesh);
  const Point below = solid.min - floor.min;
  const Point above = floor.max - solid.max;
  return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) > metres(2).count;
}

}  // namespace sightline::inline cmd_inspect
