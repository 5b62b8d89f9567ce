#include "harness/commands/certify/emit.hpp"

#include <fmt/format.h>

#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline cmd_certify {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_generated = 64 * mebibyte;

std::string seal_of(std::string_view body, const Destination& destination) {
  std::uint64_t sum = 0;
  for (const std::string_view text : {std::string_view(destination.policy_path), body}) {
    for (const char letter : text) sum = Random(sum + static_cast<unsigned char>(letter)).next();
  }
  return fmt::format(
      "# Written by sightline certify, which replaces it unless it is edited ({:016x}).\n", sum);
}

bool is_ours(const fs::path& path, const Destination& destination) {
  if ((path.extension() != ".yaml" && path.extension() != ".obj") ||
      !fs::is_regular_file(fs::symlink_status(path)) || fs::file_size(path) > largest_generated) {
    return false;
  }
  std::string text = read_file(path, largest_generated, ReadAs::old_output);
  std::erase(text, '\r');  // A checkout on Windows is no edit.
  const std::size_t body = text.find('\n') + 1;
  return text.substr(0, body) == seal_of(text.substr(body), destination);
}

}  // namespace

void seal(std::vector<GeneratedFile>& files, const Destination& destination) {
  for (GeneratedFile& file : files) file.text.insert(0, seal_of(file.text, destination));
}

void emit(const std::vector<GeneratedFile>& files, const Destination& destination) {
  const fs::path& folder = destination.folder;
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError({path_text(folder)}, "--emit needs a folder, and this is a file");
  }
  std::set<fs::path> ours;
  if (fs::exists(folder)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (is_ours(entry.path(), destination)) ours.insert(entry.path().filename());
    }
  }
  for (const GeneratedFile& file : files) {
    if (ours.erase(file.name) > 0 || !fs::exists(fs::symlink_status(folder / file.name))) continue;
    throw InputError({path_text(folder / file.name)},
                     "this was edited, or not written by certify for this policy, so nothing was "
                     "written; rename it, or emit to another folder");
  }
  OutputSet outputs;
  for (const GeneratedFile& file : files) outputs.write(folder / file.name, file.text);
  for (const fs::path& stale : ours) outputs.remove(folder / stale);
  outputs.commit();
}

}  // namespace sightline::inline cmd_certify
