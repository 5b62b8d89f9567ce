#include "harness/level/meshes/gltf_document.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

using GltfJson = nlohmann::json;

// What is kept, by example: 0 is an index or a size, 0.0 any number, a list of one item any
// number of them, and a longer list just so many.
constexpr std::string_view gltf_shape = R"({
  "asset": {"version": ""}, "extensionsRequired": [""],
  "extensions": {"OMI_physics_shape":
    {"shapes": [{"type": "", "box": {"size": [0.0, 0.0, 0.0]}, "trimesh": {"mesh": 0}}]}},
  "scene": 0, "scenes": [{"nodes": [0]}], "materials": [{"name": "", "doubleSided": false}],
  "nodes": [{"name": "", "mesh": 0, "children": [0], "translation": [0.0, 0.0, 0.0],
    "rotation": [0.0, 0.0, 0.0, 0.0], "scale": [0.0, 0.0, 0.0],
    "matrix": [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    "extensions": {"EXT_mesh_gpu_instancing":
      {"attributes": {"TRANSLATION": 0, "ROTATION": 0, "SCALE": 0}},
      "OMI_physics_body": {"collider": {"shape": 0}}, "OMI_physics_shape": {}, "OMI_collider": {},
      "KHR_physics_rigid_bodies": {"collider": {}}}}],
  "meshes": [{"name": "",
    "primitives": [{"attributes": {"POSITION": 0}, "indices": 0, "material": 0, "mode": 0}]}],
  "accessors": [{"bufferView": 0, "byteOffset": 0, "componentType": 0, "normalized": false,
    "count": 0, "type": "", "sparse": {"count": 0, "values": {"bufferView": 0, "byteOffset": 0},
      "indices": {"bufferView": 0, "byteOffset": 0, "componentType": 0}}}],
  "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 0, "byteStride": 0}],
  "buffers": [{"uri": "", "byteLength": 0}]})";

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
  if (word_at(8) > bytes.size()) throw InputError("the GLB file is cut short");
  GlbChunks chunks;
  for (std::size_t at = 12; at < word_at(8); at += 8 + word_at(at)) {
    if (at + 8 + word_at(at) > word_at(8)) throw InputError("a GLB chunk passes the file's end");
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
    return {copy_in_shape(root, GltfJson::parse(gltf_shape), "glTF"), chunks.binary};
  } catch (const GltfJson::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("this is not valid JSON: " + usable_name(cause.substr(cause.find("] ") + 2)));
  }
}

void check_gltf_extensions(GltfJson& root) {
  for (const GltfJson& entry : root["extensionsRequired"]) {
    const std::string name = usable_name(entry.get<std::string>());
    const auto has = [&](std::string_view piece) { return name.find(piece) != std::string::npos; };
    if (has("draco") || has("meshopt")) {
      throw InputError(fmt::format("it is compressed with {} ({}); export it without compression",
                                   has("draco") ? "Draco" : "meshopt", name));
    }
    if (has("_texture_") || has("_materials_") || has("_lights_") || has("_techniques_") ||
        has("OMI_physics_") || name == "KHR_mesh_quantization" ||
        name == "EXT_mesh_gpu_instancing") {
      continue;
    }
    throw InputError(fmt::format("it requires the extension {}, which is not read", name));
  }
}

GltfCollider read_physics_shape(const GltfJson& shape) {
  const std::string type = shape.value("type", "");
  if (type == "box") return {.box = shape.value("/box/size"_json_pointer, Triple{1, 1, 1})};
  if (const auto mesh = "/trimesh/mesh"_json_pointer; type == "trimesh" && shape.contains(mesh))
    return {.mesh = shape[mesh].get<int>()};
  return {.unread = fmt::format("a physics shape of type '{}'", usable_name(type))};
}

// Triggers are not solid, and are skipped.
GltfColliders find_colliders(const GltfJson& root) {
  const auto shapes =
      root.value("/extensions/OMI_physics_shape/shapes"_json_pointer, GltfJson::array());
  const auto own_shape = "/extensions/OMI_physics_body/collider/shape"_json_pointer;
  const std::array other_forms{"/extensions/OMI_physics_shape"_json_pointer,
                               "/extensions/OMI_collider"_json_pointer,
                               "/extensions/KHR_physics_rigid_bodies/collider"_json_pointer};
  GltfColliders colliders;
  int index = 0;
  for (const GltfJson& node : root.value("nodes", GltfJson::array())) {
    if (node.contains(own_shape)) {
      const auto shape = node[own_shape].get<std::size_t>();
      if (shape >= shapes.size())
        throw InputError(fmt::format("node {}: there is no physics shape {}", index, shape));
      colliders[index] = read_physics_shape(shapes[shape]);
    } else if (std::ranges::any_of(other_forms,
                                   [&](const auto& form) { return node.contains(form); })) {
      colliders[index].unread = "a physics shape in another form than OMI_physics_body's";
    }
    ++index;
  }
  return colliders;
}

// The file that a buffer's uri names; empty for inline data and for a GLB's own chunk.
std::string buffer_file(const GltfJson& buffer) {
  const std::string uri = buffer.value("uri", "");
  if (uri.starts_with("data:")) return {};
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3];
    path += is_escape ? static_cast<char>(byte) : uri[at];
    at += is_escape ? 2 : 0;
  }
  std::replace(path.begin(), path.end(), '\\', '/');
  if (!is_printable(path) || path.starts_with('/') || path.find(':') != std::string::npos) {
    throw InputError(fmt::format("the buffer '{}' is not a relative path", usable_name(path)));
  }
  return path;
}

std::string inline_buffer(const std::string& uri) {
  std::vector<unsigned char> bytes;
  std::string media_type;
  if (!tinygltf::DecodeDataURI(&bytes, media_type, uri, 0, false)) {
    throw InputError("a buffer's inline data is not base64 of the type application/octet-stream");
  }
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> take_buffers(ParsedGltf& gltf, const BufferSource& source) {
  std::vector<std::string> buffers;
  std::uintmax_t total = 0;
  for (const GltfJson& buffer : gltf.root["buffers"]) {
    const std::string path = buffer_file(buffer);
    const std::size_t length = buffer.value("byteLength", std::size_t{0});
    if (length == 0) throw InputError("a buffer has no byteLength");
    const std::string uri = buffer.value("uri", "");
    // Only one buffer may be the chunk.
    std::string bytes = !path.empty() ? source(path)
                        : uri.empty() ? std::string(std::exchange(gltf.binary, {}))
                                      : inline_buffer(uri);
    total += bytes.size();
    if (total > max_level_file_size) throw InputError("the buffers hold more than 1024 MiB");
    if (bytes.size() < length) {
      const std::string name = !path.empty() ? path : uri.empty() ? "BIN" : "data:";
      throw InputError(
          fmt::format("the buffer '{}' has {} of its {} bytes", name, bytes.size(), length));
    }
    bytes.resize(length);
    buffers.push_back(std::move(bytes));
  }
  gltf.root.erase("buffers");
  return buffers;
}

}  // namespace

GltfDocument screen_gltf(std::string_view bytes, const BufferSource& source) {
  ParsedGltf gltf = parse_gltf(bytes);
  GltfDocument document;
  check_gltf_extensions(gltf.root);
  document.colliders = find_colliders(gltf.root);
  document.buffers = take_buffers(gltf, source);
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
