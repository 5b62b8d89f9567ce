#include "loader/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "loader/text/suggestion.hpp"
#include "loader/text/text_encoding.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline loader {
namespace {

std::optional<Decimal> read_in_unit(std::string_view text, const Measure::Suffix& unit) {
  std::optional<Decimal> number = read_decimal(text, unit.decimals);
  if (number) number->scaled = divide_nearest(number->scaled, unit.per);
  return number;
}

std::optional<Decimal> read_with_unit(std::string_view text, const Measure& measure) {
  const std::optional<Decimal> bare = read_in_unit(text, measure.suffixes[0]);
  if (!bare || bare->length == text.size()) return bare;
  std::string_view unit = text.substr(bare->length);
  while (unit.starts_with(' ')) unit.remove_prefix(1);
  for (const Measure::Suffix& suffix : measure.suffixes) {
    if (!unit.empty() && unit == suffix.text) return read_in_unit(text, suffix);
  }
  return std::nullopt;
}

std::string range_text(const Measure& measure, const Limits& limits) {
  const std::string most = number_text(limits.max, measure);
  if (limits.min == 1 && measure.suffixes[0].decimals > 0) return "above 0 and at most " + most;
  return fmt::format("from {} to {}", number_text(limits.min, measure), most);
}

using PartWords = std::array<std::string_view, 4>;

struct VectorForm {
  PartWords labels;
  PartWords names;
};

constexpr std::array<VectorForm, 4> vector_forms{
    {{{"X=", "Y=", "Z=", "W="}, {"x", "y", "z", "w"}},
     {{"P=", "Y=", "R="}, {"pitch", "yaw", "roll"}},
     {{"Pitch=", "Yaw=", "Roll="}, {"pitch", "yaw", "roll"}},
     {{"", "", "", ""}, {"0", "1", "2", "3"}}}};

}  // namespace

std::int64_t parse_number(std::string_view text, const Measure& measure, const Limits& limits) {
  if (!limits.word.empty() && text == limits.word) return never.count;
  const auto or_word = [&] {
    return limits.word.empty() ? "" : fmt::format(", or {}", limits.word);
  };
  std::optional<Decimal> number = read_with_unit(text, measure);
  if (!number && measure.name == measure_of(Micrometres{}).name &&
      measure.suffixes[0].text != "px" && text.ends_with("px"))
    throw InputError(
        fmt::format("'{:.60}' needs a space with a scale, as in 'space: 32px/m'", text));
  if (!number || (!number->exact && !measure.rounds)) {
    throw InputError(fmt::format("'{:.60}' is not {}; write it like {}{}", text, measure.name,
                                 measure.example, or_word()));
  }
  // Distances are measured to the millimetre, and 50 pixels must be within a range of 50.
  if (measure.suffixes[0].text == "px" && limits.min >= 0 && !text.ends_with('m'))
    number->scaled = nearest_millimetre({number->scaled}).count * thousand;
  if (number->scaled < limits.min || number->scaled > limits.max) {
    throw InputError(fmt::format("{:.60} is out of range; it must be {}{}", text,
                                 range_text(measure, limits), or_word()));
  }
  return number->scaled;
}

Space parse_space(std::string_view text) {
  if (const std::optional<Space> space = space_from_word(text)) return *space;
  const auto has = [&](std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
  };
  if (!has("px") && !has("pix") && !has("2d") && !has("2D") && !read_decimal(text, 0))
    throw InputError(unknown_name("space", text, engine_spaces));
  throw InputError(
      fmt::format("'{:.60}' is no space; for pixels write how many make a metre, from 1 to {}, as "
                  "in '32px/m' or '32px/m y-up'",
                  text, most_pixels_per_metre));
}

std::string number_text(std::int64_t count, const Measure& measure, const Limits& limits) {
  if (count == never.count && !limits.word.empty()) return std::string(limits.word);
  return decimal_text(measure.bare(count), measure.suffixes[0].decimals)
      .append(measure.suffixes[0].text);
}

std::vector<VectorPart> unpack_vector(std::string_view text) {
  if (text.starts_with("Vector3(") || text.starts_with("Vector2(") ||
      text.starts_with("Quaternion("))
    text.remove_prefix(text.find('('));
  const bool is_bracketed = (text.starts_with('(') && text.ends_with(')')) ||
                            (text.starts_with('[') && text.ends_with(']'));
  if (is_bracketed) {
    text = trimmed(text.substr(1, text.size() - 2));
  } else if (!text.starts_with("X=") && !text.starts_with("P=")) {
    return {};
  }
  const VectorForm* form = vector_forms.data();
  while (!text.starts_with(form->labels[0])) ++form;

  // Where spaces part the numbers, a comma inside one is its decimal mark.
  const char gap = text.find(' ') == std::string_view::npos ? ',' : ' ';
  std::vector<VectorPart> parts;
  bool has_inner_comma = false;
  while (!text.empty()) {
    if (parts.size() == 4 || form->names[parts.size()].empty() ||
        !text.starts_with(form->labels[parts.size()]))
      return {};
    text.remove_prefix(form->labels[parts.size()].size());
    std::string_view number = text.substr(0, text.find(gap));
    text = trimmed(text.substr(std::min(text.size(), number.size() + 1)));
    if (number.ends_with(',')) number.remove_suffix(1);
    if (number.empty() || number.find_first_not_of("0123456789+-.,eE") != std::string_view::npos)
      return {};
    has_inner_comma = has_inner_comma || number.find(',') != std::string_view::npos;
    parts.push_back({form->names[parts.size()], number});
  }
  // "(1,5, 2)" could be two numbers or three.
  if (parts.size() < (has_inner_comma ? 3U : 2U)) return {};
  return parts;
}

}  // namespace sightline::inline loader
