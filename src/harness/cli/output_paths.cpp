#include "harness/cli/output_paths.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "harness/platform/files.hpp"
#include "harness/platform/output_guard.hpp"
#include "loader/navmesh/mset.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cli {
namespace {

// What an output would replace.
struct OldFile {
  explicit OldFile(const std::string& output) {
    if (output.empty()) throw InputError("the name of the output file is empty");
    const std::filesystem::path path = path_from_utf8(output);
    check_outputs({&path, 1});
    const std::filesystem::path file = real_path(path);
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent)) return;
    ending = lower_case(path_text(file.extension()));
    opening.resize(256);
    std::ifstream stream(file, std::ios::binary);
    stream.read(opening.data(), std::ssize(opening));
    opening.resize(static_cast<std::size_t>(stream.gcount()));
  }

  bool is_navmesh() const { return is_detour_file(opening); }

  // Traces and jobs are JSON as logs are, but name their format at once.
  bool is_source() const {
    constexpr std::array<std::string_view, 8> endings{".yaml", ".yml", ".obj", ".glb",
                                                      ".gltf", ".bin", ".csv", ".tsv"};
    if (opening.empty()) return false;
    if (ending != ".jsonl" && ending != ".ndjson") return std::ranges::count(endings, ending) > 0;
    return opening.find('{') != std::string::npos &&
           opening.find("\"sightline-") == std::string::npos;
  }

  std::string ending;
  std::string opening;  // Empty if there is nothing to lose.
};

}  // namespace

std::filesystem::path output_path(const std::string& output) {
  const OldFile old(output);
  if (!old.is_source() && !old.is_navmesh()) return path_from_utf8(output);
  throw InputError({output},
                   "a policy, scenario, mesh, navmesh or log is not replaced; name another file");
}

std::filesystem::path navmesh_output_path(const std::string& output) {
  return OldFile(output).is_navmesh() ? path_from_utf8(output) : output_path(output);
}

std::filesystem::path yaml_output_path(const std::string& output, std::string_view opening) {
  const OldFile old(output);
  if (old.opening.empty() || old.opening.starts_with(opening)) return path_from_utf8(output);
  throw InputError({output}, "this command did not write that file, so it does not replace it");
}

}  // namespace sightline::inline cli
