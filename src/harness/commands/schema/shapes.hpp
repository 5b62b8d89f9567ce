// The parts of a JSON Schema (draft 7, which editors know best).
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/platform/json.hpp"
#include "loader/text/numbers.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline cmd_schema::schema {

using Shape = Json;

struct Property {
  std::string name;
  Shape shape;
  std::string help;
  bool required = false;
};
using Properties = std::vector<Property>;

// One of the schema's definitions.
Shape named(std::string_view definition);

Shape any_of(const std::vector<Shape>& shapes);
Shape one_word_of(std::span<const std::string_view> words);
Shape the_word(std::string_view word);
template <Worded Enum>
Shape word_of() {
  return one_word_of(all_words<Enum>);
}

Shape any_value();
Shape any_text();
Shape any_switch();
Shape any_space();
Shape text_like(const std::string& pattern);
// A bare number, or text with a unit.
Shape amount(const Measure& measure, const Limits& limits);

// In these, a value may also be whatever the definition "stand_in" allows.
Shape record(const Properties& properties);
Shape map_of(const Shape& value);
Shape list_of(const Shape& item);
Shape list_of(const Shape& item, int fewest, int most);
Shape one_or_list_of(const Shape& item);

// A whole schema. `definitions` have no help.
std::string document(std::string_view title, const Shape& root, const Properties& definitions);

}  // namespace sightline::inline cmd_schema::schema
