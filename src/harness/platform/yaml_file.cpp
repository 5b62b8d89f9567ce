#include "harness/platform/yaml_file.hpp"

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "loader/text/text_encoding.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline platform {
namespace {

constexpr std::uintmax_t max_yaml_size = 128 * mebibyte;

}  // namespace

std::unique_ptr<YamlTree> load_yaml(const std::filesystem::path& path) {
  return with_inherited(load_plain_yaml(path));
}

std::unique_ptr<YamlTree> load_plain_yaml(const std::filesystem::path& path) {
  return parse_yaml(read_file(path, max_yaml_size), path_text(path));
}

std::filesystem::path read_path(const Field& field) {
  std::string text(field.text("a path"));
  if (text.empty() || !is_printable(text)) {
    field.fail(field.node().quoted && !text.empty()
                   ? "this is not a path; write one with backslashes in single quotes"
                   : "this is not a path");
  }
  std::replace(text.begin(), text.end(), '\\', '/');
  return path_from_utf8(field.place().file).parent_path() / path_from_utf8(text);
}

}  // namespace sightline::inline platform
