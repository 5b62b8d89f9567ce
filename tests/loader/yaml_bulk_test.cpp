#include "harness/platform/yaml_bulk.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline {
namespace {

bool same(const YamlNode& a, const YamlNode& b) {
  // Messages never use the place of a missing value.
  const bool same_place = a.kind == YamlNode::Kind::null || a.line == b.line;
  return a.kind == b.kind && a.quoted == b.quoted && a.text == b.text && same_place &&
         std::equal(a.children.begin(), a.children.end(), b.children.begin(), b.children.end(),
                    [](const YamlNode* x, const YamlNode* y) { return same(*x, *y); });
}

// Whether the bulk reader takes the text. If it does, the two must agree.
bool reads_alike(const std::string& text) {
  const auto bulk = parse_bulk_yaml(text, "a.yaml");
  if (bulk) BOOST_TEST(same(bulk->root(), parse_yaml(text, "a.yaml")->root()), text);
  return bulk != nullptr;
}

}  // namespace

BOOST_AUTO_TEST_CASE(both_yaml_readers_agree_on_the_library) {
  int read = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SIGHTLINE_SOURCE_DIR "/scenarios")) {
    if (entry.path().extension() == ".yaml" && reads_alike(read_file(entry, mebibyte))) ++read;
  }
  BOOST_TEST(read >= 40);
  BOOST_TEST(reads_alike(
      "a: ~\nb:\nc: 'null'\nd: |\n  x\ne: {<<: {f: 010}, g, \"h\": [no, \"\\u00e9\"]}\n"));
}

BOOST_AUTO_TEST_CASE(the_bulk_reader_leaves_the_unusual_alone) {
  for (const char* text :
       {"a: &x 1", "a: !x [1]", "a: 'open", "a: 1\n---\nb: 2", "{a: 1},", "a: b\xC2\x85"}) {
    BOOST_TEST(!reads_alike(text), text);
  }
}

}  // namespace sightline
