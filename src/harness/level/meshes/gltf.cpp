#include "harness/level/meshes/gltf.hpp"

#include <algorithm>

#include "harness/level/meshes/gltf_meshes.hpp"
#include "harness/level/meshes/godot_suffixes.hpp"

namespace sightline::inline level {
namespace {

tinygltf::Model load_gltf_model(const GltfDocument& document) {
  tinygltf::TinyGLTF loader;
  tinygltf::Model model;
  std::string error;
  std::string warning;
  bool loaded = false;
  try {
    loaded = loader.LoadASCIIFromString(&model, &error, &warning, document.json.data(),
                                        static_cast<unsigned>(document.json.size()), "");
  } catch (const std::logic_error& thrown) {
    error = thrown.what();
  }
  // It drops a faulty primitive, says so, and reports success.
  if (loaded && error.empty()) return model;
  throw InputError("this is not valid glTF: " + usable_name(error.substr(0, error.find('\n'))));
}

Affine local_transform(const tinygltf::Node& node) {
  if (const auto& m = node.matrix; !m.empty()) {
    return {{{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}}}, {m[12], m[13], m[14]}};
  }
  const auto stated = [](const std::vector<double>& values, auto otherwise) {
    std::copy(values.begin(), values.end(), otherwise.begin());
    return otherwise;
  };
  return posed(stated(node.translation, Triple{}),
               stated(node.rotation, std::array<double, 4>{0, 0, 0, 1}),
               stated(node.scale, Triple{1, 1, 1}));
}

bool hides_node(const tinygltf::Node& node) {
  const auto extension = node.extensions.find("KHR_node_visibility");
  return extension != node.extensions.end() && extension->second.Has("visible") &&
         !extension->second.Get("visible").Get<bool>();
}

class GltfScene {
 public:
  GltfScene(const tinygltf::Model& model, const GltfDocument& document, std::uint64_t file_size,
            Suffixes suffixes)
      : model_(model),
        colliders_(document.colliders),
        suffixes_(suffixes),
        meshes_(model, document, file_size, names_) {}

  MeshFile read() {
    if (model_.scenes.empty()) throw InputError("the file has no scene");
    const auto& scene = gltf_item(model_.scenes, std::max(model_.defaultScene, 0), "scene");
    walk(scene.nodes, [&](Visit& visit) { add_node(visit); });
    if (file_.parts.empty() && file_.markers.empty()) {
      throw InputError("the scene has no triangles");
    }
    return std::move(file_);
  }

 private:
  // What a node inherits. Once it is added, what it hands down.
  struct Visit {
    int node = 0;
    Affine world;
    std::uint32_t group = no_label;
    bool is_hidden = false;
    bool is_dropped = false;
  };

  // Without recursion, and with the check for cycles that tinygltf lacks.
  template <class Add>
  void walk(const std::vector<int>& roots, const Add& add) {
    std::set<int> reached;
    std::vector<Visit> stack;
    const auto push = [&](const std::vector<int>& nodes, Visit outer) {
      for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        gltf_item(model_.nodes, *node, "node");
        if (!reached.insert(*node).second) {
          throw InputError(fmt::format("node {} has two parents, or is its own ancestor", *node));
        }
        outer.node = *node;
        stack.push_back(outer);
      }
    };
    push(roots, {});
    while (!stack.empty()) {
      Visit visit = stack.back();
      stack.pop_back();
      within_gltf_item("node", visit.node, [&] { add(visit); });
      push(model_.nodes[visit.node].children, visit);
    }
  }

  void add_node(Visit& visit) {
    const tinygltf::Node& node = model_.nodes[visit.node];
    const std::string name = usable_name(node.name);
    const std::string mesh_name =
        node.mesh < 0 ? "" : usable_name(gltf_item(model_.meshes, node.mesh, "mesh").name);
    const std::string& known_as = name.empty() ? mesh_name : name;
    const std::string object = known_as.empty() ? fmt::format("node {}", visit.node) : known_as;
    const GodotSuffix suffix = suffix_of(known_as, mesh_name);
    visit.world = visit.world * local_transform(node);
    visit.is_hidden = visit.is_hidden || hides_node(node);
    visit.is_dropped = visit.is_dropped || suffix == GodotSuffix::dropped;
    const auto collider = colliders_.find(visit.node);
    if (node.mesh >= 0) {
      add_mesh(visit, object, mesh_name, suffix);
    } else if (!name.empty() && collider == colliders_.end()) {
      const auto at = nearest_point(visit.world.offset, million, max_file_coordinate);
      if (at) file_.markers.push_back({name, *at});
    }
    if (collider != colliders_.end()) add_collider(visit, object, collider->second);
    if (!node.children.empty()) visit.group = names_.label(NameKind::group, name, visit.group);
  }

  GodotSuffix suffix_of(const std::string& name, const std::string& mesh_name) {
    const GodotSuffix suffix = godot_suffix(name, mesh_name);
    if (suffix == GodotSuffix::none || suffixes_ == Suffixes::godot) return suffix;
    file_.notes.insert(
        "some names end in Godot's import suffixes, which count with 'space: godot' or the "
        "mesh's 'suffixes: godot'");
    return GodotSuffix::none;
  }

  void add_mesh(const Visit& visit, const std::string& object, const std::string& mesh_name,
                GodotSuffix suffix) {
    const tinygltf::Node& node = model_.nodes[visit.node];
    const bool collides = suffix == GodotSuffix::triangles || suffix == GodotSuffix::hull;
    PartRole role = collides ? PartRole::collider : PartRole::drawn;
    if (visit.is_dropped || suffix == GodotSuffix::undrawn || (visit.is_hidden && !collides))
      role = PartRole::unused;
    const std::uint32_t kind = kind_label(collides ? physics_group : render_group);
    add_part(pieces_of({.mesh = node.mesh, .is_convex = suffix == GodotSuffix::hull}),
             meshes_.instances_of(node), visit.world, object,
             {names_.label(NameKind::object, object, visit.group),
              names_.label(NameKind::object, mesh_name, kind)},
             role);
  }

  void add_collider(const Visit& visit, const std::string& name, const GltfCollider& collider) {
    // In Godot the body has the name that people know, and its shape keeps that of its class.
    const bool takes_body_name =
        visit.group != no_label && (name.find("CollisionShape") != std::string::npos ||
                                    name.find("CollisionPolygon") != std::string::npos);
    const std::string object = takes_body_name ? file_.labels[visit.group].name : name;
    const std::uint32_t body = names_.label(NameKind::object, object, visit.group);
    const std::array labels{takes_body_name ? names_.label(NameKind::object, name, body) : body,
                            kind_label(physics_group)};
    const PartRole role = visit.is_dropped ? PartRole::unused : PartRole::collider;
    if (collider.unread.empty())
      return add_part(pieces_of(collider), {}, visit.world, object, labels, role);
    names_.add_unread(object, collider.unread, {labels[0], labels[1], kind_label(unread_group)});
    file_.parts.back().role = role;
  }

  std::uint32_t kind_label(std::string_view group) {
    return names_.label(NameKind::group, std::string(group));
  }

  void add_part(const std::vector<GltfPiece>& pieces, const GltfInstances& instances,
                const Affine& world, const std::string& object,
                const std::array<std::uint32_t, 2>& labels, PartRole role) {
    for (const GltfPiece& piece : pieces) {
      if (instances.count == 0 || piece.triangles.empty()) continue;
      meshes_.check_limit(file_.faces.size() +
                          std::uint64_t{instances.count} * piece.triangles.size());
      const std::uint32_t id = names_.begin_part(object, {labels[0], labels[1], piece.material});
      file_.parts.back().role = role;
      if (piece.two_sided) file_.objects[id].two_sided = true;
      for (std::size_t index = 0; index < instances.count; ++index) {
        add_piece(file_, piece, world * instances.at(index), id);
      }
    }
  }

  const std::vector<GltfPiece>& pieces_of(const GltfCollider& collider) {
    if (collider.mesh && !collider.is_convex) return meshes_.pieces_of(*collider.mesh);
    const auto [entry, is_new] = made_.try_emplace(collider);
    std::vector<GltfPiece>& pieces = entry->second;
    if (!is_new) return pieces;
    if (collider.shape) return pieces = {shape_piece(*collider.shape)};
    if (collider.mesh) gather(pieces, *collider.mesh, {});
    if (collider.node) {
      walk({*collider.node}, [&](Visit& visit) {
        const tinygltf::Node& node = model_.nodes[visit.node];
        if (visit.node != *collider.node) visit.world = visit.world * local_transform(node);
        meshes_.check_limit(++gathered_);
        if (node.mesh >= 0) gather(pieces, node.mesh, visit.world);
      });
    }
    if (collider.is_convex) pieces = {hull_of_pieces(pieces)};
    return pieces;
  }

  void gather(std::vector<GltfPiece>& pieces, int mesh, const Affine& transform) {
    for (const GltfPiece& piece : meshes_.pieces_of(mesh)) {
      meshes_.check_limit(gathered_ += piece.triangles.size());
      pieces.push_back(moved_piece(piece, transform));
    }
  }

  const tinygltf::Model& model_;
  const GltfColliders& colliders_;
  const Suffixes suffixes_;
  MeshFile file_;
  MeshNames names_{file_};
  GltfMeshes meshes_;
  std::map<GltfCollider, std::vector<GltfPiece>> made_;
  std::uint64_t gathered_ = 0;  // Nodes and triangles that went into those.
};

}  // namespace

MeshFile read_gltf(std::string_view bytes, const std::string& file, const BufferSource& buffers,
                   Suffixes suffixes) {
  try {
    std::uint64_t size = bytes.size();
    const GltfDocument document = screen_gltf(bytes, [&](const std::string& path) {
      std::string buffer = buffers(path);
      size += buffer.size();
      return buffer;
    });
    const tinygltf::Model model = load_gltf_model(document);
    return GltfScene(model, document, size, suffixes).read();
  } catch (const InputError& error) {
    throw InputError({file}, error.what());
  }
}

}  // namespace sightline::inline level
