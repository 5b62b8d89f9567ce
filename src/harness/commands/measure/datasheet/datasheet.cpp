#include "harness/commands/measure/datasheet/datasheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/measure/probes/prober.hpp"

namespace sightline::inline cmd_measure {
namespace {

struct FigureWords {
  std::string_view phrase;
  FigureUnit unit;
};

constexpr std::array<FigureWords, all_words<FigureName>.size()> figure_words{{
    {"sees", FigureUnit::metres},
    {"is blind within", FigureUnit::metres},
    {"senses behind", FigureUnit::metres},
    {"sees across", FigureUnit::degrees},
    {"looks off to the right by", FigureUnit::degrees},
    {"sees up", FigureUnit::degrees},
    {"sees down", FigureUnit::degrees},
    {"sees feet above its own by", FigureUnit::metres},
    {"sees feet below its own by", FigureUnit::metres},
    {"once it has seen, sees", FigureUnit::metres},
    {"once it has seen, sees across", FigureUnit::degrees},
    {"looks every", FigureUnit::seconds},
    {"detects after", FigureUnit::seconds},
    {"detects close by after", FigureUnit::seconds},
    {"detects far off after", FigureUnit::seconds},
    {"detects a lost target after", FigureUnit::seconds},
    {"loses after", FigureUnit::seconds},
    {"survives cover of", FigureUnit::seconds},
    {"is calm after", FigureUnit::seconds},
    {"hears", FigureUnit::metres},
    {"alerts allies within", FigureUnit::metres},
    {"passes an alert on over", FigureUnit::count},
}};

const FigureWords& words_for(FigureName name) {
  return figure_words[static_cast<std::size_t>(name)];
}

// A time that hangs on the moment, or on chance, is a span.
std::string cell_text(FigureName name, const Measured& figure, FrameRate rate) {
  const bool is_span = unit_of(name) == FigureUnit::seconds && name != FigureName::period &&
                       figure.high < endless &&
                       figure.high - figure.low > 1.2 * frame_length(rate) + 0.02;
  if (!is_span) return value_text(name, figure.value);
  return fmt::format("{:.2f}-{}", figure.low, value_text(name, figure.high));
}

}  // namespace

FigureUnit unit_of(FigureName name) {
  return words_for(name).unit;
}

const Measured* RateFigures::find(FigureName name) const {
  const auto found = figures.find(name);
  return found == figures.end() ? nullptr : &found->second;
}

std::string value_text(FigureName name, double value) {
  const FigureUnit unit = unit_of(name);
  if (value == endless)
    return unit == FigureUnit::seconds && name != FigureName::cover ? "never" : "no limit";
  if (name == FigureName::period && value == 0) return "frame";
  switch (unit) {
    case FigureUnit::metres:
      return value == 0 ? "nothing" : fmt::format("{:.{}f} m", value, value < 5 ? 2 : 1);
    case FigureUnit::degrees:
      return fmt::format("{:.1f} deg", value > -0.05 && value < 0 ? 0 : value);
    case FigureUnit::seconds:
      return fmt::format("{:.{}f} s", value, name == FigureName::period ? 3 : 2);
    default:
      return fmt::format("{:.0f} {}", value, value == 1 ? "hop" : "hops");
  }
}

std::string figure_text(FigureName name, double value) {
  return fmt::format("{} {}", words_for(name).phrase, value_text(name, value));
}

std::string datasheet_table(const Datasheet& sheet) {
  std::size_t width = 11;
  for (const RateFigures& column : sheet.rates) {
    for (const auto& [name, figure] : column.figures)
      width = std::max(width, cell_text(name, figure, column.rate).size() + 2);
  }
  std::string text = fmt::format("{:<32}", sheet.archetype);
  for (const RateFigures& column : sheet.rates) {
    const bool is_steady = column.rate.kind == FrameRate::Kind::steady;
    text += fmt::format("{:>{}}", to_string(column.rate) + (is_steady ? " fps" : ""), width);
  }
  text += '\n';
  for (const std::string_view key : all_words<FigureName>) {
    const FigureName name = *from_word<FigureName>(key);
    std::string cells;
    bool says_anything = false;
    for (const RateFigures& column : sheet.rates) {
      const Measured* figure = column.find(name);
      cells += fmt::format("{:>{}}", figure ? cell_text(name, *figure, column.rate) : "-", width);
      const bool is_usual =
          figure && ((name == FigureName::nearest && figure->value == 0) ||
                     (name == FigureName::off_centre && figure->value > -1 && figure->value < 1));
      if (figure && !is_usual) says_anything = true;
    }
    if (says_anything) text += fmt::format("  {:<30}{}\n", words_for(name).phrase, cells);
  }
  return text + fmt::format("  Angles and times are for a target {} away.\n",
                            value_text(FigureName::range, sheet.distance));
}

}  // namespace sightline::inline cmd_measure
