#include "formats/yaml_file.hpp"

#include "formats/files.hpp"
#include "formats/text_encoding.hpp"
#include "formats/yaml_bulk.hpp"
#include "formats/yaml_parser.hpp"

namespace sightline {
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

}  // namespace sightline
