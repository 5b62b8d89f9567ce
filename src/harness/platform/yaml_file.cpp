#include "harness/platform/yaml_file.hpp"

#include "harness/platform/files.hpp"
#include "harness/platform/json_text.hpp"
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

std::string yaml_scalar(std::string_view text) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') ||
           std::string_view("_./+-").find(letter) != std::string_view::npos;
  };
  constexpr std::array<std::string_view, 5> special{"", "-", "null", "Null", "NULL"};
  const bool may_stand_bare = std::all_of(text.begin(), text.end(), is_plain) &&
                              std::find(special.begin(), special.end(), text) == special.end();
  return may_stand_bare ? std::string(text) : json_string(text);
}

}  // namespace sightline::inline platform
