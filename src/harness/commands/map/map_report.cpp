// A map's figures as text and as JSON.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "harness/commands/map/coverage_map.hpp"
#include "harness/platform/json.hpp"

namespace sightline::inline cmd_map {
namespace {

// Of the cell-ticks on which anyone watches, those that would be lost without this observer.
double share_alone(const Survey& survey, const ObserverFigures& figures) {
  std::int64_t all = 0;
  for (const CellFigures& cell : survey.figures) all += cell.watched.count;
  return static_cast<double>(figures.ticks_alone) /
         static_cast<double>(std::max<std::int64_t>(all, 1));
}

std::vector<std::string> table_entries(const CoverageMap& map, const Survey& survey,
                                       const ObserverFigures& figures) {
  const auto area = [&](std::int64_t cells) {
    return fmt::format("{:.1f}", map.square_metres(cells));
  };
  return {area(figures.sees), area(figures.sees_alone), area(figures.detects_alone),
          fmt::format("{:.1f}%", 100 * share_alone(survey, figures))};
}

std::string remark_on(const Survey& survey, const ObserverFigures& figures) {
  if (figures.sees == 0) return "sees none of this ground";
  if (figures.detects_alone > 0) return "";
  if (figures.ticks_alone == 0) return "adds nothing";
  return share_alone(survey, figures) < 0.01 ? "adds next to nothing" : "";
}

Json area_json(const CoverageMap& map, std::int64_t cells) {
  return json_decimal(std::llround(map.square_metres(cells) * 1e4), 4);
}

Json observers_json(const CoverageMap& map, const Survey& survey) {
  return json_array(survey.observers, [&](const MapObserver& one) {
    return Json{
        {"name", one.name},
        {"sees", area_json(map, one.figures.sees)},
        {"sees_alone", area_json(map, one.figures.sees_alone)},
        {"detects_alone", area_json(map, one.figures.detects_alone)},
        {"watches_alone", json_decimal(std::llround(share_alone(survey, one.figures) * 1e4), 4)}};
  });
}

Json cell_json(const Survey* survey, const CellFigures* cell) {
  if (cell == nullptr) return nullptr;
  const auto time = [&](Ticks span) {
    return json_decimal(survey->recording.rate().nearest_millisecond(span), 3);
  };
  return {{"watched",
           json_decimal(divide_nearest(cell->watched.count * 10'000, survey->length().count), 4)},
          {"gap", time(cell->longest_gap)},
          {"noticed", cell->is_noticed},
          {"detected", cell->detected == never_ticks ? Json() : time(cell->detected)}};
}

}  // namespace

std::vector<std::vector<std::string>> observer_table(const CoverageMap& map) {
  std::map<std::string, std::pair<const ObserverFigures*, const ObserverFigures*>> by_name;
  for (const MapObserver& one : map.survey.observers) by_name[one.name].first = &one.figures;
  if (map.old != nullptr) {
    for (const MapObserver& one : map.old->observers) by_name[one.name].second = &one.figures;
  }
  std::vector<std::vector<std::string>> table{{"observer", "sees, m2", "only it sees, m2",
                                               "only it detects, m2", "watching lost without it",
                                               ""}};
  for (const auto& [name, figures] : by_name) {
    const auto [now, before] = figures;
    std::vector<std::string> row = now == nullptr ? table_entries(map, *map.old, *before)
                                                  : table_entries(map, map.survey, *now);
    std::string remark = now == nullptr ? "removed" : remark_on(map.survey, *now);
    if (now != nullptr && before != nullptr) {
      const std::vector<std::string> was = table_entries(map, *map.old, *before);
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (was[column] != row[column]) row[column] = was[column] + " to " + row[column];
      }
    } else if (before == nullptr && map.old != nullptr) {
      remark.insert(0, remark.empty() ? "new" : "new, and ");
    }
    row.insert(row.begin(), name);
    row.push_back(remark);
    table.push_back(std::move(row));
  }
  return table;
}

std::string map_text(const CoverageMap& map) {
  std::string text;
  for (const std::string& caption : map.captions) text += caption + '\n';
  std::set<std::size_t> storeys;
  for (const MapSpot& spot : map.spots) storeys.insert(spot.storey);
  for (const std::size_t storey : storeys) {
    if (map.storeys.size() > 1) text += fmt::format("  {}\n", map.storey_text(storey));
  }
  for (const Shading& shading : map.shadings) {
    text += shading.title + '\n';
    for (std::size_t shade = 0; shade < shading.shades.size(); ++shade) {
      const std::string line = map.legend_line(shading, shade, "m2");
      if (!line.empty()) text += fmt::format("  {}\n", line);
    }
  }
  const std::vector<std::vector<std::string>> table = observer_table(map);
  std::vector<std::size_t> widths(table.front().size());
  for (const std::vector<std::string>& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  for (const std::vector<std::string>& row : table) {
    text += fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column + 1 < row.size(); ++column)
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    text += fmt::format("{}{}\n", row.back().empty() ? "" : "  ", row.back());
  }
  return text;
}

std::string map_json(const CoverageMap& map) {
  const auto length = [](std::int64_t micrometres) {
    return json_decimal(divide_nearest(micrometres, thousand), 3);
  };
  Json head{{"format", "sightline-map"},
            {"version", 1},
            {"cell", length(map.grid.cell.count)},
            {"notes", json_array(map.captions)}};
  for (const Shading& shading : map.shadings) {
    Json& areas = head["areas"][std::string(word(shading.layer))] = Json::object();
    for (std::size_t shade = 0; shade < shading.shades.size(); ++shade) {
      const std::int64_t cells = std::ranges::count(shading.of_spots, shade);
      if (cells > 0) areas[shading.shades[shade].meaning] = area_json(map, cells);
    }
  }
  head["observers"] = observers_json(map, map.survey);
  if (map.old != nullptr) head["observers_before"] = observers_json(map, *map.old);
  std::string text;
  JsonStream out([&](std::string_view block) { text += block; });
  out.add(head);
  out.begin_list("cells");
  for (const MapSpot& spot : map.spots) {
    const Point at = spot.cell->feet;
    Json cell{{"at", {length(at.x), length(at.y), length(at.z)}},
              {"storey", spot.storey + 1},
              {"now", cell_json(&map.survey, spot.now)}};
    if (map.old != nullptr) cell["before"] = cell_json(map.old, spot.before);
    out.item(cell);
  }
  out.finish();
  return text;
}

}  // namespace sightline::inline cmd_map
