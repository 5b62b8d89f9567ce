// Levels as a scenario states them, from mesh files in a folder of the test's own.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/files.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "support/refusals.hpp"
#include "support/test_folder.hpp"

namespace sightline {

inline std::string in_metres(Point at) {
  const auto metres = [](std::int64_t micrometres) {
    return static_cast<double>(micrometres) / 1e6;
  };
  return fmt::format("{} {} {}", metres(at.x), metres(at.y), metres(at.z));
}

// "0 0 0, 0 0 1, 1 0 0; ...". Each starts at its least corner, and keeps its winding.
inline std::string triangles_of(const Mesh& mesh) {
  std::string text;
  for (const Face& face : mesh.faces) {
    std::array<Point, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) corners[i] = mesh.vertices[face.corners[i]];
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
    text += fmt::format("{}{}, {}, {}", text.empty() ? "" : "; ", in_metres(corners[0]),
                        in_metres(corners[1]), in_metres(corners[2]));
  }
  return text;
}

// "name:layer:triangles; ..."
inline std::string objects_of(const Mesh& mesh) {
  std::string text;
  for (std::uint32_t index = 0; index < mesh.objects.size(); ++index) {
    text += fmt::format("{}{}:{}:{}", text.empty() ? "" : "; ", mesh.objects[index].name,
                        mesh.objects[index].layer,
                        std::ranges::count(mesh.faces, index, &Face::object));
  }
  return text;
}

struct LevelFolder : TestFolder {
  static std::filesystem::path written(std::string_view name, std::string_view bytes) {
    write(path_from_utf8(name), bytes);
    return path_from_utf8(name);
  }

  // `keys` are those of `level`, and `top` is more of the scenario.
  LevelSource source(const std::string& keys, const std::string& top = "") const {
    const std::string text = "level: {" + keys + "}\npolicy: unread.yaml\n" + top;
    return ScenarioFile::load(written("a.yaml", text)).read_level_source(0);
  }

  Mesh mesh(const std::string& keys, const std::string& top = "") const {
    return LevelCache().assemble(source(keys, top), true);
  }

  std::string objects(const std::string& file, const std::string& keys) const {
    return objects_of(mesh("mesh: {file: " + file + ", " + keys + "}"));
  }

  void refuses(const std::string& keys, std::string_view cause) const {
    Workers workers;
    check_refused([&] { LevelCache().load(source(keys), workers); }, cause);
  }
};

}  // namespace sightline
