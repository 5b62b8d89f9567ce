#include "harness/platform/yaml_file.hpp"

#include "harness/platform/files.hpp"
#include "harness/platform/yaml_bulk.hpp"
#include "loader/text/text_encoding.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline platform {
namespace {

constexpr std::uintmax_t max_yaml_size = 128 * mebibyte;
// yaml-cpp reads a smaller file in under 20 ms.
constexpr std::size_t least_bulk_size = std::size_t{64} << 10;

}  // namespace

std::unique_ptr<YamlTree> load_yaml(const std::filesystem::path& path) {
  const std::string file = path_text(path);
  std::string bytes = read_file(path, max_yaml_size);
  if (bytes.size() >= least_bulk_size) {
    if (auto tree = parse_bulk_yaml(decode_text(bytes, file), file)) return tree;
  }
  return parse_yaml(std::move(bytes), file);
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
