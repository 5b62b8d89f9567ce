#include "harness/commands/schema/shapes.hpp"

#include <fmt/format.h>

#include <functional>

#include "harness/platform/json_text.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline cmd_schema::schema {
namespace {

std::string choices(const std::vector<Shape>& shapes) {
  return R"("anyOf":)" + json_list(shapes, std::identity());
}

Shape or_stand_in(const Shape& shape) {
  return any_of({shape, named("stand_in")});
}

}  // namespace

Shape named(std::string_view definition) {
  return fmt::format(R"({{"$ref":"#/definitions/{}"}})", definition);
}

Shape any_of(const std::vector<Shape>& shapes) {
  return '{' + choices(shapes) + '}';
}

Shape one_word_of(std::span<const std::string_view> words) {
  return fmt::format(R"({{"enum":{}}})", json_list(words, json_string));
}

Shape the_word(std::string_view word) {
  return one_word_of({&word, 1});
}

Shape any_value() {
  return "{}";
}

// Sightline reads every scalar as text, where other readers of YAML see numbers and switches.
Shape any_text() {
  return R"({"type":["string","number","boolean"]})";
}

Shape any_switch() {
  return R"({"type":"boolean"})";
}

Shape amount(const Measure& measure, const Limits& limits) {
  const auto& [bare, other] = measure.suffixes;
  std::string bounds;
  // What a bare length or speed counts depends on the file's space.
  if (!other.text.starts_with("cm")) {
    bounds = fmt::format(R"(,"minimum":{},"maximum":{})", decimal_text(limits.min, bare.decimals),
                         decimal_text(limits.max, bare.decimals));
  }
  std::vector<Shape> forms{
      fmt::format(R"({{"type":"{}"{}}})", bare.decimals == 0 ? "integer" : "number", bounds),
      fmt::format(R"({{"type":"string","pattern":"^[-+]?[0-9.]+([eE][-+]?[0-9]+)? *({}|{})?$"}})",
                  bare.text, other.text)};
  if (!limits.word.empty()) forms.push_back(the_word(limits.word));
  return any_of(forms);
}

// A key with no value counts as an empty map or list, hence "null".
Shape record(const Properties& properties) {
  std::string entries;
  std::vector<std::string> required;
  for (const Property& property : properties) {
    entries += fmt::format(R"({}{}:{{"description":{},{}}})", entries.empty() ? "\n" : ",\n",
                           json_string(property.name), json_string(property.help),
                           choices({property.shape, named("stand_in")}));
    if (property.required) required.push_back(property.name);
  }
  return fmt::format(
      R"({{"type":{},"additionalProperties":false,"required":{},"properties":{{{}}}}})",
      required.empty() ? R"(["object","null"])" : R"("object")", json_list(required, json_string),
      entries);
}

Shape map_of(const Shape& value) {
  return fmt::format(R"({{"type":["object","null"],"additionalProperties":{}}})",
                     or_stand_in(value));
}

Shape list_of(const Shape& item) {
  return fmt::format(R"({{"type":["array","null"],"items":{}}})", or_stand_in(item));
}

Shape list_of(const Shape& item, int fewest, int most) {
  return fmt::format(R"({{"type":"array","minItems":{},"maxItems":{},"items":{}}})", fewest, most,
                     or_stand_in(item));
}

Shape one_or_list_of(const Shape& item) {
  return any_of({item, list_of(item)});
}

std::string document(std::string_view title, const Shape& root, const Properties& definitions) {
  std::string entries;
  for (const Property& definition : definitions) {
    entries += fmt::format("{}\n{}:{}", entries.empty() ? "" : ",", json_string(definition.name),
                           definition.shape);
  }
  return fmt::format(
      R"({{"$schema":"http://json-schema.org/draft-07/schema#","title":{},"allOf":[{}],)"
      R"("definitions":{{{}}}}})"
      "\n",
      json_string(title), root, entries);
}

}  // namespace sightline::inline cmd_schema::schema
