#include "harness/commands/schema/shapes.hpp"

#include <fmt/format.h>

namespace sightline::inline cmd_schema::schema {
namespace {

Shape or_stand_in(const Shape& shape) {
  return any_of({shape, named("stand_in")});
}

// A key with no value counts as an empty map or list.
Json type_or_null(std::string_view type) {
  return Json::array({type, "null"});
}

}  // namespace

Shape named(std::string_view definition) {
  return {{"$ref", fmt::format("#/definitions/{}", definition)}};
}

Shape any_of(const std::vector<Shape>& shapes) {
  return {{"anyOf", json_array(shapes)}};
}

Shape one_word_of(std::span<const std::string_view> words) {
  return {{"enum", json_array(words)}};
}

Shape the_word(std::string_view word) {
  return one_word_of({&word, 1});
}

Shape any_value() {
  return Json::object();
}

// Sightline reads every scalar as text, where other readers of YAML see numbers and switches.
Shape any_text() {
  return {{"type", Json::array({"string", "number", "boolean"})}};
}

Shape any_switch() {
  return {{"type", "boolean"}};
}

Shape text_like(const std::string& pattern) {
  return {{"type", "string"}, {"pattern", pattern}};
}

Shape any_space() {
  return any_of({one_word_of(engine_spaces), text_like("^[0-9]+ ?px/m( y-up)?$")});
}

Shape amount(const Measure& measure, const Limits& limits) {
  const Measure::Suffix& bare = measure.suffixes[0];
  const Measure::Suffix& other = measure.suffixes[1];
  std::string units = fmt::format("{}|{}", bare.text, other.text);
  Shape number = {{"type", bare.decimals == 0 ? "integer" : "number"}};
  // What a bare length or speed counts depends on the file's space.
  if (other.text.starts_with("cm")) {
    units.append("|px").append(other.text.substr(2));
  } else {
    number["minimum"] = json_decimal(limits.min, bare.decimals);
    number["maximum"] = json_decimal(limits.max, bare.decimals);
  }
  std::vector<Shape> forms{
      number, text_like(fmt::format("^[-+]?[0-9.]+([eE][-+]?[0-9]+)? *({})?$", units))};
  if (!limits.word.empty()) forms.push_back(the_word(limits.word));
  return any_of(forms);
}

Shape record(const Properties& properties) {
  Json entries = Json::object();
  Json required = Json::array();
  for (const Property& property : properties) {
    Json& entry = entries[property.name];
    entry["description"] = property.help;
    entry.update(or_stand_in(property.shape));
    if (property.required) required.push_back(property.name);
  }
  return {{"type", required.empty() ? type_or_null("object") : Json("object")},
          {"additionalProperties", false},
          {"required", required},
          {"properties", std::move(entries)}};
}

Shape map_of(const Shape& value) {
  return {{"type", type_or_null("object")}, {"additionalProperties", or_stand_in(value)}};
}

Shape list_of(const Shape& item) {
  return {{"type", type_or_null("array")}, {"items", or_stand_in(item)}};
}

Shape list_of(const Shape& item, int fewest, int most) {
  return {
      {"type", "array"}, {"minItems", fewest}, {"maxItems", most}, {"items", or_stand_in(item)}};
}

Shape one_or_list_of(const Shape& item) {
  return any_of({item, list_of(item)});
}

std::string document(std::string_view title, const Shape& root, const Properties& definitions) {
  Json whole = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", title},
                {"allOf", Json::array({root})}};
  for (const Property& definition : definitions)
    whole["definitions"][definition.name] = definition.shape;
  return whole.dump(1, '\t') + '\n';
}

}  // namespace sightline::inline cmd_schema::schema
