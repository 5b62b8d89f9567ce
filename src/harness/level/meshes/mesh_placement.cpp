#include "harness/level/meshes/mesh_placement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/level/meshes/affine.hpp"
#include "harness/level/meshes/mesh_selection.hpp"
#include "harness/platform/files.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline level {
namespace {

// From millionths of the file's unit to micrometres.
Affine placement_of(const MeshRecipe& recipe) {
  constexpr std::array<double, all_words<MeshUnit>.size()> units{1, 0.01, 0.001, 0.0254, 0.3048};
  const double unit = units[static_cast<std::size_t>(recipe.unit)];
  Affine axes = Affine::scaling({});
  Triple factors = to_triple(recipe.scale);
  for (std::size_t ours = 0; ours < 3; ++ours) {
    const auto theirs = static_cast<std::size_t>(recipe.axes[ours]);
    axes.rows[ours][theirs / 2] = theirs % 2 == 0 ? unit : -unit;
    factors[ours] /= billion;
  }
  const Rotation turn = rotation(to_nanodegrees(recipe.turn));
  const double cosine = static_cast<double>(turn.cosine) / static_cast<double>(unit_one);
  const double sine = static_cast<double>(turn.sine) / static_cast<double>(unit_one);
  const Affine pose{{{{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}}}, to_triple(recipe.at)};
  return pose * Affine::scaling(factors) * axes;
}

class MeshPlacer {
 public:
  MeshPlacer(Mesh& level, const MeshFile& file, const MeshRecipe& recipe, bool with_doors)
      : level_(level),
        file_(file),
        recipe_(recipe),
        prefix_(recipe.name.empty() ? "" : recipe.name + '/'),
        placement_(placement_of(recipe)),
        layers_(layers_of_parts(file, recipe)),
        names_(names_of_parts(file, recipe, layers_)),
        with_doors_(with_doors) {}

  void add() {
    for (const Marker& marker : file_.markers) {
      // A camera or a sun may be parked anywhere; it cannot be a position then.
      if (const auto at = placed(marker.at)) level_.markers.push_back({prefix_ + marker.name, *at});
    }
    // Also those that only a path turns about, so that a misspelt one is blamed on this mesh.
    hinge_point(recipe_.hinge, recipe_, level_.markers);
    for (const NamedObject& object : recipe_.objects) {
      turns_.emplace_back(
          ObjectPose{hinge_point(object.hinge, recipe_, level_.markers), {}, object.turn});
    }
    add_vertices();
    add_faces();
  }

 private:
  std::optional<Point> placed(Point point) const {
    return nearest_point(placement_(to_triple(point)), 1, max_coordinate.count);
  }

  std::optional<std::uint32_t> door_entry(std::size_t part) const {
    return names_[part] != nullptr ? names_[part]->door_entry : recipe_.door_entry;
  }

  std::span<const Face> kept_faces(std::size_t part) const {
    if (layers_[part] == nullptr || (!with_doors_ && door_entry(part))) return {};
    const std::size_t first = file_.parts[part].first_face;
    return std::span(file_.faces).subspan(first, file_.end_face(part) - first);
  }

  // Only those in use, so that a sky dome which is left out cannot be out of bounds.
  void add_vertices() {
    std::vector<const Face*> users(file_.vertices.size());
    std::size_t triangles = level_.faces.size();
    for (std::size_t part = 0; part < layers_.size(); ++part) {
      triangles += kept_faces(part).size();
      for (const Face& face : kept_faces(part)) {
        for (const std::uint32_t corner : face.corners) users[corner] = &face;
      }
    }
    if (triangles > max_level_triangles) {
      throw InputError(fmt::format("a level has at most {} triangles", max_level_triangles));
    }
    new_vertex_.resize(users.size());
    for (std::size_t vertex = 0; vertex < users.size(); ++vertex) {
      if (users[vertex] == nullptr) continue;
      const std::optional<Point> at = placed(file_.vertices[vertex]);
      if (!at) {
        throw InputError({path_text(recipe_.file)},
                         fmt::format("'{}' reaches more than 100 km from the origin; give the "
                                     "mesh its 'unit', or name the object in 'leave_out'",
                                     file_.objects[users[vertex]->object].name));
      }
      new_vertex_[vertex] = static_cast<std::uint32_t>(level_.vertices.size());
      level_.vertices.push_back(*at);
    }
  }

  // A vertex may be shared with faces that are not turned, so a turned part gets its own.
  std::uint32_t vertex_of(std::size_t part, std::uint32_t vertex) {
    const NamedObject* object = names_[part];
    if (object == nullptr || object->turn.count == 0) return new_vertex_[vertex];
    const auto [entry, is_new] = turned_vertex_.try_emplace(
        {entry_of(part), vertex}, static_cast<std::uint32_t>(level_.vertices.size()));
    if (!is_new) return entry->second;
    const Point at = turns_[entry_of(part)].to_world(level_.vertices[new_vertex_[vertex]]);
    if (!in_bounds(at)) {
      throw InputError(fmt::format(
          "objects: so turned, '{}' reaches more than 100 km from the origin", object->pattern));
    }
    level_.vertices.push_back(at);
    return entry->second;
  }

  // In the recipe's `objects`; past them for a part that none names.
  std::size_t entry_of(std::size_t part) const {
    if (names_[part] == nullptr) return recipe_.objects.size();
    return static_cast<std::size_t>(names_[part] - recipe_.objects.data());
  }

  // An object whose faces have several layers, or entries of `objects`, becomes one for each.
  void add_faces() {
    const std::size_t second = placement_.mirrors() ? 2 : 1;
    std::map<std::tuple<std::uint32_t, std::string_view, std::size_t>, std::uint32_t> objects;
    for (std::size_t part = 0; part < layers_.size(); ++part) {
      const std::span<const Face> faces = kept_faces(part);
      if (faces.empty()) continue;
      const std::uint32_t source = faces.front().object;
      const auto [entry, is_new] =
          objects.try_emplace({source, *layers_[part], entry_of(part)},
                              static_cast<std::uint32_t>(level_.objects.size()));
      if (const MeshObject& object = file_.objects[source]; is_new) {
        level_.objects.push_back(
            {prefix_ + object.name, *layers_[part], object.two_sided, door_entry(part)});
      }
      for (const Face& face : faces) {
        const auto corner = [&](std::size_t index) { return vertex_of(part, face.corners[index]); };
        level_.faces.push_back({{corner(0), corner(second), corner(3 - second)}, entry->second});
      }
    }
  }

  Mesh& level_;
  const MeshFile& file_;
  const MeshRecipe& recipe_;
  const std::string prefix_;
  const Affine placement_;
  const std::vector<const std::string*> layers_;
  const std::vector<const NamedObject*> names_;
  const bool with_doors_;
  std::vector<ObjectTransform> turns_;  // By entry of the recipe's `objects`.
  std::vector<std::uint32_t> new_vertex_;
  std::map<std::pair<std::size_t, std::uint32_t>, std::uint32_t> turned_vertex_;
};

}  // namespace

void add_placed(Mesh& level, const MeshFile& file, const MeshRecipe& recipe, bool with_doors) {
  MeshPlacer(level, file, recipe, with_doors).add();
}

Point hinge_point(const Hinge& hinge, const MeshRecipe& recipe, std::span<const Marker> markers) {
  const auto* marker = std::get_if<std::string>(&hinge);
  if (marker == nullptr) return std::get<Point>(hinge);
  return find_marker(markers, recipe.name.empty() ? *marker : recipe.name + '/' + *marker);
}

Point find_marker(std::span<const Marker> markers, std::string_view name) {
  const std::string ending = '/' + std::string(name);
  for (const bool in_full : {true, false}) {
    const Marker* found = nullptr;
    for (const Marker& marker : markers) {
      if (in_full ? marker.name != name : !marker.name.ends_with(ending)) continue;
      if (found != nullptr && found->at != marker.at) {
        throw InputError(
            found->name == marker.name
                ? fmt::format("several markers are called '{}'; rename one", marker.name)
                : fmt::format("several markers are called '{}'; write '{}' or '{}'", name,
                              found->name, marker.name));
      }
      found = &marker;
    }
    if (found != nullptr) return found->at;
  }
  std::set<std::string_view> names;
  for (const Marker& marker : markers) {
    names.insert(marker.name);
    names.insert(std::string_view(marker.name).substr(marker.name.find('/') + 1));
  }
  throw InputError(unknown_name("marker", name, std::vector(names.begin(), names.end())));
}

}  // namespace sightline::inline level
