// The colliders of Godot's extensions (OMI) and Khronos's, in one form.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "harness/level/meshes/gltf_shapes.hpp"

namespace sightline::inline level {

// It has one of these four.
struct GltfCollider {
  std::optional<GltfShape> shape;
  std::optional<int> mesh;
  std::optional<int> node;  // Its mesh and those of its descendants, without its own transform.
  std::string unread;       // What else it is.

  bool is_convex = false;  // The hull of the mesh or the node.

  friend auto operator<=>(const GltfCollider&, const GltfCollider&) = default;
};
using GltfColliders = std::map<int, GltfCollider>;  // By node.

// Adds what the next function reads to an example of a file (gltf_document.cpp).
void add_collider_examples(nlohmann::json& example);

// Triggers are not solid, and are skipped. Throws an InputError without a place.
GltfColliders find_colliders(const nlohmann::json& root);

}  // namespace sightline::inline level
