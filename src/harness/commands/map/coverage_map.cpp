#include "harness/commands/map/coverage_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "harness/scenario/play/judge_behavior.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_map {
namespace {

// Both lists are by row, column and height. A floor that has moved by less than 1 m is the same.
std::vector<MapSpot> paired_cells(const Survey& survey, const Survey* old) {
  std::vector<MapSpot> spots;
  const std::size_t old_count = old == nullptr ? 0 : old->cells.size();
  std::size_t next = 0;
  const auto add_gone = [&] {
    spots.push_back({&old->cells[next], 0, nullptr, &old->figures[next]});
    ++next;
  };
  for (std::size_t index = 0; index < survey.cells.size(); ++index) {
    const GroundCell& cell = survey.cells[index];
    const auto old_is_below = [&](std::int64_t height) {
      return next < old_count &&
             std::tie(old->cells[next].row, old->cells[next].column, old->cells[next].feet.y) <
                 std::tie(cell.row, cell.column, height);
    };
    while (old_is_below(cell.feet.y - million)) add_gone();
    const bool is_paired = old_is_below(cell.feet.y + million);
    spots.push_back(
        {&cell, 0, &survey.figures[index], is_paired ? &old->figures[next++] : nullptr});
  }
  while (next < old_count) add_gone();
  return spots;
}

}  // namespace

CoverageMap::CoverageMap(const GridXZ& of, const Survey& newer, const Survey* older)
    : grid(of),
      survey(newer),
      old(older),
      storeys(find_storeys(newer.scenario)),
      spots(paired_cells(newer, older)) {
  for (MapSpot& spot : spots) spot.storey = storey_of(storeys, spot.cell->feet);
  std::ranges::stable_sort(spots, {}, &MapSpot::storey);
}

double CoverageMap::square_metres(std::int64_t cells) const {
  const double side = static_cast<double>(grid.cell.count) / million;
  return static_cast<double>(cells) * side * side;
}

std::string CoverageMap::legend_line(const Shading& shading, std::size_t shade,
                                     std::string_view unit) const {
  const std::int64_t cells = std::ranges::count(shading.of_spots, shade);
  if (cells == 0) return {};
  return fmt::format("{}: {:.{}f} {} ({:.1f}%)", shading.shades[shade].meaning,
                     square_metres(cells), square_metres(cells) < 10 ? 2 : 1, unit,
                     100 * static_cast<double>(cells) / static_cast<double>(spots.size()));
}

std::string CoverageMap::storey_text(std::size_t storey) const {
  const std::string low = margin_text(storeys[storey].lowest, survey.scenario.space);
  const std::string high = margin_text(storeys[storey].highest, survey.scenario.space);
  return fmt::format("storey {}: {}{}", storey + 1,
                     low == high ? "" : low.substr(0, low.find(' ')) + " to ", high);
}

std::vector<std::string> map_caveats(const Survey& survey) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> caveats;
  if (survey.scenario.behavior && !survey.question.at) {
    caveats.emplace_back(
        "Observers keep to their rounds: one who notices the target may really come and find it.");
  }
  if (survey.question.speed.count == 0 &&
      std::ranges::any_of(survey.observers, &MapObserver::depends_on_speed)) {
    caveats.emplace_back("Sight depends on speed here: a target that moves may fare worse.");
  }
  const ActorState& target = survey.recording.target();
  if (const StanceId stance = survey.question.stance.value_or(target.stance); stance != 0) {
    caveats.push_back(fmt::format("The target keeps the stance {} throughout.",
                                  target.spec.body.stance_name(stance)));
  }
  if (target.light != factor_one) {
    caveats.push_back(fmt::format("Outside light volumes, the light on the target stays at {}.",
                                  decimal_text(target.light.count, 9)));
  }
  std::vector<std::string> idle;
  for (const MapObserver& observer : survey.observers) {
    if (!observer.is_ever_watching) idle.push_back(observer.name);
  }
  if (!idle.empty()) {
    caveats.push_back(fmt::format(
        "Absent, disabled, not hostile or without sight, so blind to the target: {}.",
        idle.size() > most_named ? counted(std::ssize(idle), "observer") : join_words(idle)));
  }
  return caveats;
}

}  // namespace sightline::inline cmd_map
