#include "harness/level/meshes/gltf_colliders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

using PhysicsJson = nlohmann::json;

constexpr std::string_view example_of_measures = R"({
  "size": [0.0, 0.0, 0.0], "extents": [0.0, 0.0, 0.0], "sizeX": 0.0, "sizeZ": 0.0, "mesh": 0,
  "height": 0.0, "radius": 0.0, "radiusTop": 0.0, "radiusBottom": 0.0, "isTrigger": false})";

// Godot wrote the second of these forms in version 4.2, and the third before that.
constexpr std::string_view example_of_node = R"({
  "OMI_physics_body": {"collider": {"shape": 0}},
  "OMI_physics_shape": {"shape": 0},
  "OMI_collider": {"collider": 0},
  "KHR_physics_rigid_bodies":
    {"collider": {"geometry": {"shape": 0, "node": 0, "mesh": 0, "convexHull": false}}}})";

struct ShapeList {
  const char* index_in_node;
  const char* list;
  bool is_khronos = false;
};

constexpr std::array<ShapeList, 4> shape_lists{{
    {"/extensions/OMI_physics_body/collider/shape", "/extensions/OMI_physics_shape/shapes"},
    {"/extensions/OMI_physics_shape/shape", "/extensions/OMI_physics_shape/shapes"},
    {"/extensions/OMI_collider/collider", "/extensions/OMI_collider/colliders"},
    {"/extensions/KHR_physics_rigid_bodies/collider/geometry/shape",
     "/extensions/KHR_implicit_shapes/shapes", true},
}};

const PhysicsJson* json_at(const PhysicsJson& value, const char* path) {
  const PhysicsJson::json_pointer pointer(path);
  return value.contains(pointer) ? &value[pointer] : nullptr;
}

GltfShape read_round_shape(const std::string& type, const PhysicsJson& measures, bool is_khronos) {
  const bool is_cylinder = type == "cylinder";
  const double radius = measures.value("radius", is_khronos && type != "sphere" ? 0.25 : 0.5);
  GltfShape shape{.kind = is_cylinder ? GltfShape::Kind::cylinder : GltfShape::Kind::capsule,
                  .top_radius = measures.value("radiusTop", radius),
                  .bottom_radius = measures.value("radiusBottom", radius)};
  if (type == "sphere") return shape;
  if (!is_cylinder && measures.contains("radius")) {
    // Godot's own form, whose height includes the ends.
    shape.height = 2 * std::max(measures.value("height", 2.0) / 2 - radius, 0.0);
  } else {
    const double usual_height = is_cylinder ? 2 : 1;
    shape.height = measures.value("height", is_khronos ? 0.5 : usual_height);
  }
  return shape;
}

std::optional<GltfCollider> read_physics_shape(const PhysicsJson& shape, bool is_khronos) {
  const std::string type = shape.value("type", "");
  const PhysicsJson& measures = shape.contains(type) && type != "type" ? shape[type] : shape;
  if (!measures.is_object()) throw InputError("a physics shape has no measures");
  if (shape.value("isTrigger", false) || measures.value("isTrigger", false)) return std::nullopt;
  if (type == "box") {
    const Triple size = Affine::scaling({2, 2, 2})(measures.value("extents", Triple{.5, .5, .5}));
    return GltfCollider{.shape = GltfShape{.size = measures.value("size", size)}};
  }
  if (type == "sphere" || type == "capsule" || type == "cylinder")
    return GltfCollider{.shape = read_round_shape(type, measures, is_khronos)};
  if (type == "plane") {
    const Triple size{measures.value("sizeX", 0.0), 0, measures.value("sizeZ", 0.0)};
    if (size[0] == 0 || size[2] == 0) return GltfCollider{.unread = "a plane without end"};
    return GltfCollider{.shape = GltfShape{GltfShape::Kind::plane, size}};
  }
  if (measures.contains("mesh"))
    return GltfCollider{.mesh = measures["mesh"].get<int>(), .is_convex = type != "trimesh"};
  return GltfCollider{
      .unread = type.empty() ? "a shape that Godot does not export, such as a height map"
                             : fmt::format("a physics shape of type '{}'", usable_name(type))};
}

std::optional<GltfCollider> read_collider(const PhysicsJson& node, const PhysicsJson& root) {
  if (!node.contains("mesh") &&
      node.value("name", "").find("CollisionPolygon3D") != std::string::npos)
    return GltfCollider{.unread = "a CollisionPolygon3D, of which Godot exports only the name"};
  if (!node.contains("extensions")) return std::nullopt;
  for (const ShapeList& form : shape_lists) {
    const PhysicsJson* stated = json_at(node, form.index_in_node);
    if (stated == nullptr) continue;
    const auto index = stated->get<std::size_t>();
    const PhysicsJson* shapes = json_at(root, form.list);
    if (shapes == nullptr || index >= shapes->size())
      throw InputError(fmt::format("there is no physics shape {}", index));
    return read_physics_shape((*shapes)[index], form.is_khronos);
  }
  const PhysicsJson* khronos = json_at(node, "/extensions/KHR_physics_rigid_bodies/collider");
  if (khronos == nullptr && json_at(node, "/extensions/OMI_collider") == nullptr)
    return std::nullopt;
  const PhysicsJson none = PhysicsJson::object();
  const PhysicsJson geometry = khronos != nullptr ? khronos->value("geometry", none) : none;
  GltfCollider collider{.is_convex = geometry.value("convexHull", false)};
  if (geometry.contains("mesh")) {
    collider.mesh = geometry["mesh"].get<int>();
  } else if (geometry.contains("node")) {
    collider.node = geometry["node"].get<int>();
  } else {
    collider.unread = "a collider in an unknown form";
  }
  return collider;
}

}  // namespace

void add_collider_examples(PhysicsJson& example) {
  const PhysicsJson measures = PhysicsJson::parse(example_of_measures);
  PhysicsJson shape = measures;  // Older forms have the measures beside the type.
  for (const char* type :
       {"box", "sphere", "capsule", "cylinder", "plane", "convex", "hull", "trimesh"}) {
    shape[type] = measures;
  }
  shape["type"] = "";
  for (const ShapeList& form : shape_lists)
    example[PhysicsJson::json_pointer(form.list)] = PhysicsJson::array({shape});
  example["nodes"][0]["extensions"].update(PhysicsJson::parse(example_of_node));
}

GltfColliders find_colliders(const PhysicsJson& root) {
  GltfColliders colliders;
  if (!root.contains("nodes")) return colliders;
  int index = 0;
  for (const PhysicsJson& node : root["nodes"]) {
    try {
      if (const auto collider = read_collider(node, root)) colliders[index] = *collider;
    } catch (const InputError& error) {
      throw InputError(fmt::format("node {}: {}", index, error.cause()));
    }
    ++index;
  }
  return colliders;
}

}  // namespace sightline::inline level
