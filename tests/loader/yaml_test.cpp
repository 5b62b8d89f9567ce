#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "loader/yaml/yaml_parser.hpp"
#include "support/refusal.hpp"

namespace sightline {
namespace {

std::string outline(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::null) return "~";
  if (node.kind == YamlNode::Kind::scalar) return fmt::format("<{}>", node.text);
  std::string text;
  for (const YamlNode* child : node.children) text += outline(*child);
  return node.kind == YamlNode::Kind::map ? '{' + text + '}' : '[' + text + ']';
}

std::string outline(const std::string& yaml) {
  return outline(parse_yaml(yaml, "a.yaml")->root());
}

void refuses_yaml(const std::string& text, std::string_view marker, std::string_view cause) {
  check_refusal([](const std::string& yaml) { parse_yaml(yaml, "a.yaml"); }, text, marker, cause);
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_scalar_but_null_is_text) {
  BOOST_TEST(outline("[~, null, 'null', !!str null, no, 010, '']") ==
             "[~~<null><null><no><010><>]");
  BOOST_TEST(outline("a:\nb: |\n  x\n") == "{<a>~<b><x\n>}");
  BOOST_TEST(outline("# Nothing yet.\n") == "~");
  BOOST_TEST(outline("%YAML 1.2\n---\na: 1\n...\n") == "{<a><1>}");
}

BOOST_AUTO_TEST_CASE(aliases_and_merges_are_resolved) {
  BOOST_TEST(outline("[&x 1, *x, &x [2], *x]") == "[<1><1>[<2>][<2>]]");
  BOOST_TEST(outline("{<<: [{a: 1, b: 1}, {a: 2, c: 2}], b: 3}") == "{<b><3><a><1><c><2>}");
  BOOST_TEST(outline("{'<<': 1}") == "{<<<><1>}");
}

BOOST_AUTO_TEST_CASE(what_other_programs_write_is_read) {
  BOOST_TEST(outline("{d: Is he seen?}") == "{<d><Is he seen?>}");
  BOOST_TEST(outline(R"("a\_b\Nc\/")") ==
             "<a\u00a0b\xC2\x85"
             "c/>");
  BOOST_TEST(outline("{\n\t\"a\":[1,2],\n\t\"b\":null\n}") == "{<a>[<1><2>]<b>~}");
}

BOOST_AUTO_TEST_CASE(halves_of_a_character_are_joined_only_in_double_quotes) {
  BOOST_TEST(outline(R"("a \ud83d\udea8\uD83D\uDE00")") == "<a \U0001F6A8\U0001F600>");
  BOOST_TEST(outline(R"(['\ud83d\udea8', \ud83d\udea8, "\\ud83d\\udea8"])") ==
             R"([<\ud83d\udea8><\ud83d\udea8><\ud83d\udea8>])");
  refuses_yaml(R"("\ud83d alone")", "d83d", "escape");
  refuses_yaml(R"(["\ud83d\udea8", *lost])", "*lost", "no anchor '&lost'");
}

BOOST_AUTO_TEST_CASE(only_a_line_feed_or_a_return_ends_a_line) {
  BOOST_TEST(outline("a: b\u2028c # d\u2029e: f\ng: h\xC2\x85i") ==
             "{<a><b\u2028c><g><h\xC2\x85i>}");
  BOOST_TEST(outline("a: 1\r\nb: 2\rc: 3") == "{<a><1><b><2><c><3>}");
}

BOOST_AUTO_TEST_CASE(tabs_may_stand_anywhere_but_in_the_indentation) {
  BOOST_TEST(outline("a:\t1\t\n\t\n\t# note\nb:\n  -\t-\tx\ty\n \t") == "{<a><1><b>[[<x\ty>]]}");
  refuses_yaml("a:\n\tb: 1", "\t", "a tab in the indentation");
  refuses_yaml("a:\n  b: 1\n\t- c", "\t", "a tab in the indentation");
}

BOOST_AUTO_TEST_CASE(a_key_in_braces_needs_no_value) {
  BOOST_TEST(outline("{a:, 'b':, c: 'x:,', d:}") == "{<a>~<b>~<c><x:,><d>~}");
  BOOST_TEST(outline("a: x:, y") == "{<a><x:, y>}");
}

BOOST_AUTO_TEST_CASE(a_typo_is_named_where_it_stands) {
  refuses_yaml("a: 1\n---\nb: 2", "---", "second document");
  refuses_yaml("{a: 1},", ",", "stray text");
  refuses_yaml("a: 'open\nb: 2\n", "'open", "never closed");
  refuses_yaml("a: [{b: \"open}]\n", "\"open", "never closed");
  refuses_yaml("a: 1\nb: [\n", "[", "the '[' on line 2 is not closed");
  refuses_yaml("a: {b: 1\nc: 2\n", ": 2", "the '{' on line 1 is not closed");
  refuses_yaml("a: 1\nb:2\nc: 3", "b:2", "the space after the ':'");
  refuses_yaml("{b:[2]}", ":", "put a space after the ':'");
  refuses_yaml("a: note: this", ":", "put the text in quotes");
  refuses_yaml("a:\n    b: [1]\n  c: 2", "c", "check the indentation");
  refuses_yaml("\u00e9: @home", "@", "in quotes");
  refuses_yaml("a: *.obj", ".obj", "in quotes");
  refuses_yaml(R"(a: "levels\keep.obj")", "\\k", "single quotes");
  refuses_yaml(R"(a: "C:\Users")", "sers", "single quotes");
  refuses_yaml("a: &loop {b: *loop}", "*loop", "inside its own anchor");
  refuses_yaml("a: !include b.txt", "!include", "the tag '!include'");
  refuses_yaml("a: 1\nb: 2\na: 3", "a: 3", "'a' is repeated; it first stands on line 1");
  refuses_yaml("a: 1\nb:\u00a02\nc: 3", "\u00a0", "no-break space");
  refuses_yaml("{\n  // A note.\n  \"a\": 1\n}", "//", "a comment starts with '#'");
  refuses_yaml("a: [1]  // A note.\nb: 2", "//", "a comment starts with '#'");
  refuses_yaml("```yaml\na: 1\n```\n", "```y", "Markdown fence");
  refuses_yaml("a: 1\n# \x7f", "\x7f", "control character");
}

BOOST_AUTO_TEST_CASE(a_small_file_cannot_make_a_large_tree) {
  BOOST_TEST(outline(std::string(64, '[') + std::string(64, ']')).size() == 128);
  refuses_yaml(std::string(64, '[') + '{' + std::string(1'000'000, '['), "{", "limit of 64");
  std::string dashes;
  for (int level = 0; level < 65; ++level) dashes += "- ";
  refuses_yaml(dashes, "-", "limit of 64");
  // The nth has 2^(n + 2) - 1 values, so the sum passes 5 million with the 20th.
  std::string doubling = "- &a0 [x, x]\n";
  for (int n = 1; n < 60; ++n) doubling += fmt::format("- &a{0} [*a{1}, *a{1}]\n", n, n - 1);
  refuses_yaml(doubling, "- &a0", "aliases add more than the limit");
}

}  // namespace sightline
