#include "harness/level/meshes/gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/level/meshes/gltf_buffers.hpp"
#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

using GltfJson = nlohmann::json;

// What is kept, by example: 0 is an index or a size, 0.0 any number, a list of one item any
// number of them, and a longer list just so many.
constexpr std::string_view gltf_shape = R"({
  "asset": {"version": ""}, "extensionsRequired": [""],
  "scene": 0, "scenes": [{"nodes": [0]}], "materials": [{"name": "", "doubleSided": false}],
  "nodes": [{"name": "", "mesh": 0, "children": [0], "translation": [0.0, 0.0, 0.0],
    "rotation": [0.0, 0.0, 0.0, 0.0], "scale": [0.0, 0.0, 0.0],
    "matrix": [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    "extensions": {"EXT_mesh_gpu_instancing":
      {"attributes": {"TRANSLATION": 0, "ROTATION": 0, "SCALE": 0}},
      "KHR_node_visibility": {"visible": false}}}],
  "meshes": [{"name": "",
    "primitives": [{"attributes": {"POSITION": 0}, "indices": 0, "material": 0, "mode": 0}]}],
  "accessors": [{"bufferView": 0, "byteOffset": 0, "componentType": 0, "normalized": false,
    "count": 0, "type": "", "sparse": {"count": 0, "values": {"bufferView": 0, "byteOffset": 0},
      "indices": {"bufferView": 0, "byteOffset": 0, "componentType": 0}}}],
  "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 0, "byteStride": 0}],
  "buffers": [{"uri": "", "byteLength": 0}]})";

GltfJson whole_gltf_shape() {
  GltfJson shape = GltfJson::parse(gltf_shape);
  add_collider_examples(shape);
  for (const char* name : meshopt_extensions) {
    shape["buffers"][0]["extensions"][name]["fallback"] = false;
    shape["bufferViews"][0]["extensions"][name] = GltfJson::parse(R"({"buffer": 0, "count": 0,
        "byteOffset": 0, "byteLength": 0, "byteStride": 0, "mode": "", "filter": ""})");
  }
  return shape;
}

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

GlbChunks split_glb(std::string_view bytes) {
  const auto word_at = [&](std::size_t offset) {
    if (bytes.size() < offset + 4) throw InputError("the GLB file is cut short");
    std::size_t value = 0;
    for (std::size_t i = 4; i-- > 0;) {
      value = value << 8 | static_cast<unsigned char>(bytes[offset + i]);
    }
    return value;
  };
  if (word_at(4) != 2) {
    throw InputError(fmt::format("GLB version {} is not read; export glTF 2.0", word_at(4)));
  }
  // Godot counts the 8-byte header of a binary chunk even where it writes none.
  const bool lacks_chunk = word_at(8) == bytes.size() + 8 && 20 + word_at(12) == bytes.size();
  const std::size_t size = lacks_chunk ? bytes.size() : word_at(8);
  if (size > bytes.size()) throw InputError("the GLB file is cut short");
  GlbChunks chunks;
  for (std::size_t at = 12; at < size; at += 8 + word_at(at)) {
    if (at + 8 + word_at(at) > size) throw InputError("a GLB chunk passes the file's end");
    const std::string_view kind = bytes.substr(at + 4, 4);
    if (kind == "JSON" && at == 12) chunks.json = bytes.substr(at + 8, word_at(at));
    if (kind.starts_with("BIN")) chunks.binary = bytes.substr(at + 8, word_at(at));
  }
  if (chunks.json.empty()) throw InputError("the GLB file does not begin with a JSON chunk");
  return chunks;
}

// It follows the shape, so nesting in the file, however deep, is never walked or copied.
GltfJson copy_in_shape(const GltfJson& value, const GltfJson& shape, const std::string& path) {
  const auto require = [&](bool holds, std::string_view wanted) {
    if (!holds) throw InputError(fmt::format("{} is not {}", path, wanted));
  };
  if (shape.is_object()) {
    require(value.is_object(), "an object");
    GltfJson copy = GltfJson::object();
    for (const auto& entry : shape.items()) {
      const auto found = value.find(entry.key());
      if (found == value.end()) continue;
      copy[entry.key()] = copy_in_shape(*found, entry.value(), path + '.' + entry.key());
    }
    return copy;
  }
  if (shape.is_array()) {
    require(value.is_array(), "a list");
    require(shape.size() == 1 || value.size() == shape.size(),
            fmt::format("a list of {} numbers", shape.size()));
    GltfJson copy = GltfJson::array();
    for (const GltfJson& item : value) {
      copy.push_back(copy_in_shape(item, shape[0], fmt::format("{}[{}]", path, copy.size())));
    }
    return copy;
  }
  if (shape.is_number_integer()) {
    const double number = value.is_number() ? value.get<double>() : -1;
    require(number >= 0 && number <= INT32_MAX && number == static_cast<int>(number),
            "a whole number from 0 to 2147483647");
    return static_cast<std::uint32_t>(number);
  }
  require(shape.is_number() ? value.is_number() : value.type() == shape.type(),
          fmt::format("a {}", shape.type_name()));
  return value;
}

struct ParsedGltf {
  GltfJson root;
  std::string_view binary;
};

ParsedGltf parse_gltf(std::string_view bytes) {
  GlbChunks chunks = bytes.starts_with("glTF") ? split_glb(bytes) : GlbChunks{bytes, {}};
  std::string decoded;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    decoded = decode_text(std::string(bytes), "");
    chunks.json = decoded;
  }
  try {
    // This parser and its values' destructor use no recursion.
    const GltfJson root = GltfJson::parse(chunks.json);
    const GltfJson::json_pointer version("/asset/version");
    if (!root.contains(version) || !root[version].is_string() ||
        !root[version].get<std::string>().starts_with("2.")) {
      throw InputError("this is not glTF 2: its asset.version is not 2.x");
    }
    return {copy_in_shape(root, whole_gltf_shape(), "glTF"), chunks.binary};
  } catch (const GltfJson::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("this is not valid JSON: " + usable_name(cause.substr(cause.find("] ") + 2)));
  }
}

// Parts of their names. The first four decide nothing here.
constexpr std::array<std::string_view, 14> known_extensions{"_texture_",
                                                            "_materials_",
                                                            "_lights_",
                                                            "_techniques_",
                                                            "OMI_physics_",
                                                            "OMI_collider",
                                                            "KHR_physics_rigid_bodies",
                                                            "KHR_implicit_shapes",
                                                            "KHR_node_visibility",
                                                            "GODOT_single_root",
                                                            "KHR_mesh_quantization",
                                                            "EXT_mesh_gpu_instancing",
                                                            meshopt_extensions[0],
                                                            meshopt_extensions[1]};

void check_gltf_extensions(GltfJson& root) {
  for (const GltfJson& entry : root["extensionsRequired"]) {
    const std::string name = usable_name(entry.get<std::string>());
    const auto has = [&](std::string_view piece) { return name.find(piece) != std::string::npos; };
    if (has("draco")) {
      throw InputError(fmt::format(
          "it is compressed with Draco ({}); export it without compression, or with meshopt",
          name));
    }
    if (std::ranges::any_of(known_extensions, has)) continue;
    throw InputError(fmt::format("it requires the extension {}, which is not read", name));
  }
}

}  // namespace

GltfDocument screen_gltf(std::string_view bytes, const BufferSource& source) {
  ParsedGltf gltf = parse_gltf(bytes);
  GltfDocument document;
  check_gltf_extensions(gltf.root);
  document.colliders = find_colliders(gltf.root);
  document.compressed_views = find_compressed_views(gltf.root);
  document.buffers =
      take_buffers(gltf.root, gltf.binary, source, !document.compressed_views.empty());
  document.json = gltf.root.dump();
  return document;
}

std::vector<std::string> gltf_buffer_files(std::string_view bytes) {
  std::vector<std::string> paths;
  ParsedGltf gltf = parse_gltf(bytes);
  for (const GltfJson& buffer : gltf.root["buffers"]) {
    if (std::string path = buffer_file(buffer); !path.empty()) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace sightline::inline level
