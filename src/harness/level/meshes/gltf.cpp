// tinygltf checks no index, no extent and no cycle, so each is checked here where it is used.
#include "harness/level/meshes/gltf.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>

#include "harness/level/meshes/gltf_accessor.hpp"
#include "harness/level/meshes/gltf_document.hpp"
#include "harness/level/meshes/gltf_piece.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

// Instances let a small file describe a huge level, so memory is tied to the file's size.
constexpr std::uint64_t triangles_of_any_file = 1'000'000;
constexpr std::uint64_t triangles_per_byte = 100;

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

template <class Item>
const Item& gltf_item(const std::vector<Item>& items, int index, std::string_view kind) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
    throw InputError(fmt::format("there is no {} {}; the file has {}", kind, index, items.size()));
  }
  return items[index];
}

template <class Work>
auto within_gltf_item(std::string_view kind, int index, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", kind, index, error.cause()));
  }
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

class GltfScene {
 public:
  GltfScene(const tinygltf::Model& model, const GltfDocument& document, std::uint64_t file_size)
      : model_(model),
        buffers_(document.buffers),
        colliders_(document.colliders),
        limit_(std::min(max_level_triangles,
                        triangles_of_any_file + triangles_per_byte * file_size)) {}

  MeshFile read() {
    std::vector<bool> reached(model_.nodes.size());
    std::vector<Visit> stack;
    const auto push = [&](const std::vector<int>& nodes, const Affine& outer, std::uint32_t group) {
      for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        gltf_item(model_.nodes, *node, "node");
        if (reached[*node]) {
          throw InputError(fmt::format("node {} has two parents, or is its own ancestor", *node));
        }
        reached[*node] = true;
        stack.push_back({*node, outer, group});
      }
    };
    push(roots(), {}, no_label);
    while (!stack.empty()) {
      const Visit visit = stack.back();
      stack.pop_back();
      const tinygltf::Node& node = model_.nodes[visit.node];
      const Affine transform = within_gltf_item("node", visit.node, [&] {
        const Affine world = visit.outer * local_transform(node);
        add_node(visit, world);
        return world;
      });
      if (node.children.empty()) continue;
      push(node.children, transform,
           names_.label(NameKind::group, usable_name(node.name), visit.group));
    }
    if (file_.faces.empty() && file_.markers.empty()) {
      throw InputError("the scene has no triangles");
    }
    return std::move(file_);
  }

 private:
  struct Visit {
    int node;
    Affine outer;
    std::uint32_t group;
  };

  std::vector<int> roots() const {
    if (model_.scenes.empty()) throw InputError("the file has no scene");
    return gltf_item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
  }

  void check_limit(std::uint64_t triangles) const {
    if (triangles <= limit_) return;
    throw InputError(fmt::format(
        "with its instances the scene has more than {} triangles, the limit for a file of this "
        "size; export simpler collision meshes",
        limit_));
  }

  GltfArray array_in(int view_index, std::size_t offset, std::size_t count,
                     GltfLayout layout) const {
    const auto& view = gltf_item(model_.bufferViews, view_index, "buffer view");
    const std::string_view bytes = gltf_item(buffers_, view.buffer, "buffer");
    if (view.byteOffset + view.byteLength > bytes.size()) {
      throw InputError(fmt::format("buffer view {} passes the end of its buffer", view_index));
    }
    return {bytes.substr(view.byteOffset, view.byteLength), offset, view.byteStride, count, layout};
  }

  GltfAccessor read_accessor(const tinygltf::Accessor& stored, std::size_t width) {
    const GltfLayout layout{stored.componentType, width, stored.normalized};
    GltfAccessor accessor{stored.count};
    const auto& sparse = stored.sparse;
    if (stored.bufferView >= 0) {
      accessor.dense = array_in(stored.bufferView, stored.byteOffset, stored.count, layout);
    } else if (!sparse.isSparse) {
      throw InputError("it has no data; if it is compressed with Draco, export it without");
    }
    if (!sparse.isSparse) return accessor;
    if (!is_gltf_index_type(sparse.indices.componentType)) {
      throw InputError("its sparse indices are not unsigned integers");
    }
    const GltfArray indices = array_in(sparse.indices.bufferView, sparse.indices.byteOffset,
                                       sparse.count, {sparse.indices.componentType});
    accessor.replacements =
        array_in(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, layout);
    check_limit((replaced_ += sparse.count) / 3);
    for (int entry = 0; entry < sparse.count; ++entry) {
      const auto element = static_cast<std::uint32_t>(indices.at(entry, 0));
      if (element >= stored.count || (entry > 0 && element <= accessor.replaced.back())) {
        throw InputError("its sparse indices do not ascend within its count");
      }
      accessor.replaced.push_back(element);
    }
    return accessor;
  }

  const GltfAccessor& accessor(int index, int type) {
    const tinygltf::Accessor& stored = gltf_item(model_.accessors, index, "accessor");
    within_gltf_item("accessor", index, [&] {
      const int width = tinygltf::GetNumComponentsInType(type);
      if (stored.type != type) throw InputError(fmt::format("it needs {} components", width));
      if (width == 1 && (!is_gltf_index_type(stored.componentType) || stored.normalized)) {
        throw InputError("indices must be unsigned integers");
      }
      if (!accessors_.contains(index)) accessors_.emplace(index, read_accessor(stored, width));
    });
    return accessors_.at(index);
  }

  // No triangles for points and lines.
  GltfPiece read_piece(const tinygltf::Primitive& primitive) {
    const int mode = primitive.mode;
    if (mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      throw InputError(fmt::format("the primitive mode {} is unknown", mode));
    }
    const auto position = primitive.attributes.find("POSITION");
    if (mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) return {};
    const GltfAccessor& positions = accessor(position->second, TINYGLTF_TYPE_VEC3);
    const GltfAccessor* indices =
        primitive.indices < 0 ? nullptr : &accessor(primitive.indices, TINYGLTF_TYPE_SCALAR);
    const std::size_t count = (indices != nullptr ? *indices : positions).count;
    const bool is_list = mode == TINYGLTF_MODE_TRIANGLES;
    if (is_list && count % 3 != 0) {
      throw InputError(fmt::format("{} corners do not make whole triangles", count));
    }
    if (count < 3) return {};
    const std::size_t triangles = is_list ? count / 3 : count - 2;
    check_limit(decoded_ += triangles);

    std::vector<std::uint32_t> corners(count);
    for (std::uint32_t at = 0; at < count; ++at) {
      corners[at] = indices != nullptr ? static_cast<std::uint32_t>(indices->at(at)) : at;
      if (corners[at] < positions.count) continue;
      throw InputError(
          fmt::format("there is no vertex {}; the primitive has {}", corners[at], positions.count));
    }
    std::vector<std::uint32_t> used = corners;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    GltfPiece piece;
    for (const std::uint32_t vertex : used) piece.vertices.push_back(positions.triple(vertex));
    for (std::uint32_t& corner : corners) {
      corner = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), corner) -
                                          used.begin());
    }
    for (std::size_t i = 0; i < triangles; ++i) {
      if (is_list) {
        piece.triangles.push_back({corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]});
      } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        piece.triangles.push_back({corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
      } else {
        piece.triangles.push_back({corners[0], corners[i + 1], corners[i + 2]});
      }
    }
    if (primitive.material >= 0) {
      const auto& material = gltf_item(model_.materials, primitive.material, "material");
      piece.material = names_.label(NameKind::material, usable_name(material.name));
      piece.two_sided = material.doubleSided;
    }
    return piece;
  }

  const std::vector<GltfPiece>& pieces_of(int mesh) {
    const auto& primitives = gltf_item(model_.meshes, mesh, "mesh").primitives;
    const auto [entry, is_new] = pieces_.try_emplace(mesh);
    for (std::size_t index = 0; is_new && index < primitives.size(); ++index) {
      GltfPiece piece =
          within_gltf_item("mesh", mesh, [&] { return read_piece(primitives[index]); });
      if (!piece.triangles.empty()) entry->second.push_back(std::move(piece));
    }
    return entry->second;
  }

  GltfInstances instances_of(const tinygltf::Node& node) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) return {};
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    std::optional<std::size_t> count;
    const auto attribute = [&](const std::string& name, int type) -> const GltfAccessor* {
      if (!attributes.Has(name)) return nullptr;
      const GltfAccessor& values = accessor(attributes.Get(name).GetNumberAsInt(), type);
      if (count.value_or(values.count) != values.count) {
        throw InputError("its instances' attributes differ in count");
      }
      count = values.count;
      return &values;
    };
    GltfInstances instances{1, attribute("TRANSLATION", TINYGLTF_TYPE_VEC3),
                            attribute("ROTATION", TINYGLTF_TYPE_VEC4),
                            attribute("SCALE", TINYGLTF_TYPE_VEC3)};
    instances.count = count.value_or(1);
    return instances;
  }

  void add_node(const Visit& visit, const Affine& world) {
    const tinygltf::Node& node = model_.nodes[visit.node];
    const std::string name = usable_name(node.name);
    const std::string mesh_name =
        node.mesh < 0 ? "" : usable_name(gltf_item(model_.meshes, node.mesh, "mesh").name);
    const std::string& known_as = name.empty() ? mesh_name : name;
    const std::string object = known_as.empty() ? fmt::format("node {}", visit.node) : known_as;
    const auto add = [&](const std::vector<GltfPiece>& pieces, const GltfInstances& instances,
                         NameKind kind, const std::string& other_name) {
      if (instances.count == 0) return;
      const std::uint32_t own_label = names_.label(NameKind::object, object, visit.group);
      const std::uint32_t other_label = names_.label(kind, other_name);
      for (const GltfPiece& piece : pieces) {
        check_limit(file_.faces.size() + std::uint64_t{instances.count} * piece.triangles.size());
        const std::uint32_t id =
            names_.begin_part(object, {own_label, other_label, piece.material});
        if (piece.two_sided) file_.objects[id].two_sided = true;
        for (std::size_t index = 0; index < instances.count; ++index) {
          add_piece(file_, piece, world * instances.at(index), id);
        }
      }
    };
    const auto collider = colliders_.find(visit.node);
    if (node.mesh >= 0) {
      add(pieces_of(node.mesh), instances_of(node), NameKind::object, mesh_name);
    } else if (!name.empty() && collider == colliders_.end()) {
      const auto at = nearest_point(world.offset, million, max_file_coordinate);
      if (at) file_.markers.push_back({name, *at});
    }
    if (collider == colliders_.end()) return;
    const std::string physics(physics_group);
    if (const auto& [mesh, box, unread] = collider->second; mesh) {
      add(pieces_of(*mesh), {}, NameKind::group, physics);
    } else if (box) {
      add({box_piece(*box)}, {}, NameKind::group, physics);
    } else {
      names_.add_unread(object, unread,
                        {names_.label(NameKind::object, object, visit.group),
                         names_.label(NameKind::group, physics),
                         names_.label(NameKind::group, std::string(unread_group))});
    }
  }

  const tinygltf::Model& model_;
  const std::vector<std::string>& buffers_;
  const GltfColliders& colliders_;
  const std::uint64_t limit_;
  std::uint64_t decoded_ = 0;   // Triangles, before instancing.
  std::uint64_t replaced_ = 0;  // Sparse elements.
  MeshFile file_;
  MeshNames names_{file_};
  std::map<int, GltfAccessor> accessors_;
  std::map<int, std::vector<GltfPiece>> pieces_;
};

}  // namespace

MeshFile read_gltf(std::string_view bytes, const std::string& file, const BufferSource& buffers) {
  try {
    std::uint64_t size = bytes.size();
    const GltfDocument document = screen_gltf(bytes, [&](const std::string& path) {
      std::string buffer = buffers(path);
      size += buffer.size();
      return buffer;
    });
    const tinygltf::Model model = load_gltf_model(document);
    return GltfScene(model, document, size).read();
  } catch (const InputError& error) {
    throw InputError({file}, error.what());
  }
}

}  // namespace sightline::inline level
