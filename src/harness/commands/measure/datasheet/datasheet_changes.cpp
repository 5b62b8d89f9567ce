#include "harness/commands/measure/datasheet/datasheet_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/commands/measure/probes/prober.hpp"

namespace sightline::inline cmd_measure {
namespace {

// One rate has few readings, so the others help to tell how widely chance throws a figure.
double widest_band(const Datasheet& sheet, FigureName name) {
  double widest = 0;
  for (const RateFigures& column : sheet.rates) {
    const Measured* figure = column.find(name);
    if (!figure || figure->low == endless || frame_length(column.rate) > 0.1) continue;
    widest = std::max(widest, (figure->high == endless ? figure->low : figure->high - figure->low));
  }
  return widest;
}

double least_change(FigureName name, double value, FrameRate rate) {
  switch (unit_of(name)) {
    case FigureUnit::metres:
      return 0.015 * value + 0.01;
    case FigureUnit::degrees:
      return 0.75;
    case FigureUnit::seconds:
      return 0.02 * value + frame_length(rate);
    default:
      return 0.5;
  }
}

// Which of these a view has depends on a fit, and they come and go together.
bool is_of_view_shape(FigureName name) {
  return name >= FigureName::up && name <= FigureName::below;
}

bool has_changed(FigureName name, const RateFigures& column, const RateFigures& old, double chance,
                 bool is_random) {
  const Measured* now = column.find(name);
  const Measured* was = old.find(name);
  if (!now || !was) {
    const bool may_be_chance =
        is_of_view_shape(name) || name == FigureName::period || name == FigureName::detect_again;
    return now != was && !(is_random && may_be_chance);
  }
  if (now->high == endless && was->high == endless &&
      (now->low == endless || was->low == endless)) {
    return false;
  }
  const double gap = std::max(now->low - was->high, was->low - now->high);
  const double least = least_change(name, std::min(now->value, was->value), column.rate);
  if (is_random) return gap > 1.5 * chance + 2 * least;
  // A band of times is then that of the guard's period, and one of an edge may still be of chance.
  return gap > least + (unit_of(name) == FigureUnit::seconds ? 0 : chance);
}

std::string change_text(FigureName name, const Measured* now, const Measured* was) {
  if (!now) return fmt::format("no longer {}", figure_text(name, was->value));
  return fmt::format("{}, was {}", figure_text(name, now->value),
                     was ? value_text(name, was->value) : "not measured");
}

}  // namespace

std::vector<FigureChange> datasheet_changes(const Datasheet& now, const Datasheet& stored) {
  std::vector<FigureChange> changes;
  for (const std::string_view key : all_words<FigureName>) {
    const FigureName name = *from_word<FigureName>(key);
    const double chance = std::max(widest_band(now, name), widest_band(stored, name));
    FigureChange change{name};
    for (const RateFigures& column : now.rates) {
      const auto old = std::ranges::find(stored.rates, column.rate, &RateFigures::rate);
      if (old == stored.rates.end() ||
          !has_changed(name, column, *old, chance, now.is_random || stored.is_random)) {
        continue;
      }
      if (change.rates.empty()) change.text = change_text(name, column.find(name), old->find(name));
      change.rates.push_back(column.rate);
    }
    if (!change.rates.empty()) changes.push_back(change);
  }
  return changes;
}

}  // namespace sightline::inline cmd_measure
