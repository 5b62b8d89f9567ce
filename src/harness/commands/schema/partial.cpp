#include "harness/commands/schema/partial.hpp"

#include <string>
#include <utility>

namespace sightline::inline cmd_schema::schema {
namespace {

constexpr const char* partial_ending = "_in_part";

// A list replaces the inherited one, so its items stay whole.
Shape in_part(Shape shape) {
  if (!shape.is_object()) return shape;
  if (shape.contains("if")) return shape["then"];
  if (shape.contains("$ref")) shape["$ref"] = shape["$ref"].get<std::string>() + partial_ending;
  if (shape.contains("required")) shape["required"] = Json::array();
  for (const char* key : {"properties", "anyOf"}) {
    if (!shape.contains(key)) continue;
    for (Json& inner : shape[key]) inner = in_part(std::move(inner));
  }
  if (shape.contains("additionalProperties")) {
    shape["additionalProperties"] = in_part(shape["additionalProperties"]);
  } else if (!shape.contains("items")) {
    return shape;
  }
  return any_of({shape, the_word("none")});
}

}  // namespace

Shape whole_or_partial(const Shape& whole) {
  const auto has = [](const char* key) { return Shape{{"required", Json::array({key})}}; };
  return {
      {"if", any_of({has("extends"), has("shared")})}, {"then", in_part(whole)}, {"else", whole}};
}

void add_partial_definitions(Properties& definitions) {
  for (const Property& whole : Properties(definitions))
    definitions.push_back({whole.name + partial_ending, in_part(whole.shape)});
}

}  // namespace sightline::inline cmd_schema::schema
