// Writes small glTF files.
#pragma once

#include <bit>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "harness/platform/escaping.hpp"

namespace sightline {

struct GltfWriter {
  using Json = nlohmann::json;
  using Rows = std::vector<std::vector<float>>;
  enum Component { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

  static inline const Rows triangle{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};  // Faces up.

  static Json json(std::string_view text) { return Json::parse(text); }
  static Json merged(Json object, const Json& more) {
    if (!more.is_null()) object.update(more);
    return object;
  }

  static std::string little_endian(std::size_t value, std::size_t size = 4) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) bytes += static_cast<char>(value);
    return bytes;
  }

  int add(const std::string& kind, const Json& item) {
    root[kind].push_back(item);
    return static_cast<int>(root[kind].size()) - 1;
  }

  int view(const Rows& rows, Component type, std::size_t padding = 0) {
    const std::size_t start = data.size();
    const std::size_t size = type <= u8 ? 1 : type <= u16 ? 2 : 4;
    for (const auto& row : rows) {
      for (const float value : row) {
        data += little_endian(type == f32 ? std::bit_cast<std::uint32_t>(value)
                                          : static_cast<std::uint32_t>(static_cast<int>(value)),
                              size);
      }
      data.append(padding, '\xff');
    }
    Json item{{"buffer", 0}, {"byteOffset", start}, {"byteLength", data.size() - start}};
    if (padding > 0) item["byteStride"] = (data.size() - start) / rows.size();
    data.resize((data.size() + 3) / 4 * 4);
    return add("bufferViews", item);
  }

  int accessor(const Rows& rows, Component type = f32, std::size_t padding = 0,
               const Json& keys = {}) {
    const std::size_t width = rows[0].size();
    return add("accessors",
               merged({{"bufferView", view(rows, type, padding)},
                       {"componentType", type},
                       {"count", rows.size()},
                       {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}},
                      keys));
  }

  static Json primitive(int positions, const Json& keys = {}) {
    return merged({{"attributes", {{"POSITION", positions}}}}, keys);
  }

  int mesh(const std::vector<Json>& primitives, const Json& keys = {}) {
    return add("meshes", merged({{"primitives", primitives}}, keys));
  }

  int node(const Json& keys, int parent = -1) {
    const int index = add("nodes", keys);
    (parent < 0 ? root["scenes"][0]["nodes"] : root["nodes"][parent]["children"]).push_back(index);
    return index;
  }

  std::string text(std::string uri = "") const {
    if (uri.empty()) uri = "data:application/octet-stream;base64," + base64(data);
    return with_buffer({{"uri", uri}, {"byteLength", data.size()}});
  }

  std::string glb() const {
    std::string head = with_buffer({{"byteLength", data.size()}});
    head.resize((head.size() + 3) / 4 * 4, ' ');
    const std::string chunks = little_endian(head.size()) + "JSON" + head +
                               little_endian(data.size()) + std::string("BIN\0", 4) + data;
    return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
  }

  std::string with_buffer(const Json& buffer) const {
    return merged({{"buffers", Json::array({buffer})}}, root).dump();
  }

  std::string data;
  Json root = json(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]})");
};

}  // namespace sightline
