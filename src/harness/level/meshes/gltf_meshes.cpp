#include "harness/level/meshes/gltf_meshes.hpp"

#include <algorithm>

namespace sightline::inline level {
namespace {

// Instances let a small file describe a huge level, so memory is tied to the file's size.
constexpr std::uint64_t triangles_of_any_file = 1'000'000;
constexpr std::uint64_t triangles_per_byte = 100;
constexpr std::uint64_t bytes_per_triangle = 12;

}  // namespace

GltfMeshes::GltfMeshes(const tinygltf::Model& model, const GltfDocument& document,
                       std::uint64_t file_size, MeshNames& names)
    : model_(model),
      document_(document),
      names_(names),
      limit_(
          std::min(max_level_triangles, triangles_of_any_file + triangles_per_byte * file_size)) {}

void GltfMeshes::check_limit(std::uint64_t triangles) const {
  if (triangles <= limit_) return;
  throw InputError(fmt::format(
      "with its instances the scene has more than {} triangles, the limit for a file of this "
      "size; export simpler collision meshes",
      limit_));
}

std::string_view GltfMeshes::buffer_part(int buffer, std::size_t offset, std::size_t length) const {
  const std::string_view bytes = gltf_item(document_.buffers, buffer, "buffer");
  if (offset + length > bytes.size()) throw InputError("it passes the end of its buffer");
  return bytes.substr(offset, length);
}

std::string_view GltfMeshes::view_bytes(int index) {
  const auto& view = gltf_item(model_.bufferViews, index, "buffer view");
  return within_gltf_item("buffer view", index, [&]() -> std::string_view {
    const auto compressed = document_.compressed_views.find(index);
    if (compressed == document_.compressed_views.end())
      return buffer_part(view.buffer, view.byteOffset, view.byteLength);
    const MeshoptView& packed = compressed->second;
    if (!unpacked_views_.contains(index)) {
      check_limit((unpacked_ += std::uint64_t{packed.count} * packed.stride) / bytes_per_triangle);
      unpacked_views_[index] =
          decode_meshopt(buffer_part(packed.buffer, packed.offset, packed.length), packed);
    }
    return unpacked_views_[index];
  });
}

GltfArray GltfMeshes::array_in(int view_index, std::size_t offset, std::size_t count,
                               GltfLayout layout) {
  const std::string_view bytes = view_bytes(view_index);
  return {bytes, offset, model_.bufferViews[view_index].byteStride, count, layout};
}

GltfAccessor GltfMeshes::read_accessor(const tinygltf::Accessor& stored, std::size_t width) {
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

const GltfAccessor& GltfMeshes::accessor(int index, int type) {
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
GltfPiece GltfMeshes::read_piece(const tinygltf::Primitive& primitive) {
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

const std::vector<GltfPiece>& GltfMeshes::pieces_of(int mesh) {
  const auto& primitives = gltf_item(model_.meshes, mesh, "mesh").primitives;
  const auto [entry, is_new] = pieces_.try_emplace(mesh);
  for (std::size_t index = 0; is_new && index < primitives.size(); ++index) {
    GltfPiece piece = within_gltf_item("mesh", mesh, [&] { return read_piece(primitives[index]); });
    if (!piece.triangles.empty()) entry->second.push_back(std::move(piece));
  }
  return entry->second;
}

GltfInstances GltfMeshes::instances_of(const tinygltf::Node& node) {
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

}  // namespace sightline::inline level
