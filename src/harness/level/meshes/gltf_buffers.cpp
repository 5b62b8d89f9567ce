#include "harness/level/meshes/gltf_buffers.hpp"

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

// Null unless the file requires it: otherwise the file holds the same data plainly too.
const nlohmann::json* meshopt_keys(const nlohmann::json& item, const nlohmann::json& root) {
  if (!item.contains("extensions") || !root.contains("extensionsRequired")) return nullptr;
  const nlohmann::json& required = root["extensionsRequired"];
  for (const char* name : meshopt_extensions) {
    if (item["extensions"].contains(name) && std::count(required.begin(), required.end(), name) > 0)
      return &item["extensions"][name];
  }
  return nullptr;
}

std::string inline_buffer(const std::string& uri) {
  std::vector<unsigned char> bytes;
  std::string media_type;
  if (!tinygltf::DecodeDataURI(&bytes, media_type, uri, 0, false)) {
    throw InputError("a buffer's inline data is not base64 of the type application/octet-stream");
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::map<int, MeshoptView> find_compressed_views(const nlohmann::json& root) {
  std::map<int, MeshoptView> views;
  int index = 0;
  for (const nlohmann::json& view : root.value("bufferViews", nlohmann::json::array())) {
    if (const nlohmann::json* keys = meshopt_keys(view, root)) {
      const auto size = [&](const char* key) { return keys->value(key, std::size_t{0}); };
      views[index] = {keys->value("buffer", 0),     size("byteOffset"), size("byteLength"),
                      size("byteStride"),           size("count"),      keys->value("mode", ""),
                      keys->value("filter", "NONE")};
    }
    ++index;
  }
  return views;
}

std::string buffer_file(const nlohmann::json& buffer) {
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

std::vector<std::string> take_buffers(nlohmann::json& root, std::string_view binary,
                                      const BufferSource& source, bool is_compressed) {
  std::vector<std::string> buffers;
  std::uintmax_t total = 0;
  for (const nlohmann::json& buffer : root["buffers"]) {
    if (!buffer.contains("byteLength")) throw InputError("a buffer has no byteLength");
    const auto length = buffer["byteLength"].get<std::size_t>();
    const std::string uri = buffer.value("uri", "");
    // Godot writes an empty buffer for a scene without meshes, and meshopt one that is not there.
    const bool is_placeholder =
        meshopt_keys(buffer, root) != nullptr || (is_compressed && uri.empty() && !buffers.empty());
    if (length == 0 || is_placeholder) {
      buffers.emplace_back();
      continue;
    }
    const std::string path = buffer_file(buffer);
    // Only one buffer may be the chunk.
    std::string bytes = !path.empty() ? source(path)
                        : uri.empty() ? std::string(std::exchange(binary, {}))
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
  root.erase("buffers");
  return buffers;
}

}  // namespace sightline::inline level
