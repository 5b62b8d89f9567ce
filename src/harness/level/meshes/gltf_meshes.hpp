// The triangles and instances in a glTF file's buffers, each read once. tinygltf checks no index
// and no extent, so each is checked where it is used. Failures are InputErrors without a place.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include "harness/level/meshes/gltf_document.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {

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

class GltfMeshes {
 public:
  GltfMeshes(const tinygltf::Model& model, const GltfDocument& document, std::uint64_t file_size,
             MeshNames& names);

  const std::vector<GltfPiece>& pieces_of(int mesh);
  GltfInstances instances_of(const tinygltf::Node& node);

  // Refuses more than a file of this size may describe.
  void check_limit(std::uint64_t triangles) const;

 private:
  std::string_view buffer_part(int buffer, std::size_t offset, std::size_t length) const;
  std::string_view view_bytes(int index);
  GltfArray array_in(int view_index, std::size_t offset, std::size_t count, GltfLayout layout);
  GltfAccessor read_accessor(const tinygltf::Accessor& stored, std::size_t width);
  const GltfAccessor& accessor(int index, int type);
  GltfPiece read_piece(const tinygltf::Primitive& primitive);

  const tinygltf::Model& model_;
  const GltfDocument& document_;
  MeshNames& names_;
  const std::uint64_t limit_;
  std::uint64_t decoded_ = 0;   // Triangles, before instancing.
  std::uint64_t replaced_ = 0;  // Sparse elements.
  std::uint64_t unpacked_ = 0;  // Bytes.
  std::map<int, std::string> unpacked_views_;
  std::map<int, GltfAccessor> accessors_;
  std::map<int, std::vector<GltfPiece>> pieces_;
};

}  // namespace sightline::inline level
