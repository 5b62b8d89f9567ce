#include "harness/commands/measure/datasheet/datasheet_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/commands/measure/probes/probe.hpp"
#include "harness/platform/json.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline cmd_measure {
namespace {

std::string_view endless_word(FigureName name) {
  return unit_of(name) == FigureUnit::seconds ? "never" : "unlimited";
}

std::string number_json(FigureName name, double value) {
  if (value == endless) return fmt::format("\"{}\"", endless_word(name));
  return decimal_text(std::llround(value * 1000), 3);
}

double read_figure_number(const Field& field, FigureName name) {
  if (field.is(endless_word(name))) return endless;
  const std::int64_t most = million * billion;
  const std::int64_t least = unit_of(name) == FigureUnit::degrees ? -most : 0;
  return static_cast<double>(field.number<Billionths>({least, most}).count) / billion;
}

Measured read_measured(const Field& field, FigureName name) {
  field.allow_keys({"value", "low", "high"});
  const Measured figure{read_figure_number(field.require("value"), name),
                        read_figure_number(field.require("low"), name),
                        read_figure_number(field.require("high"), name)};
  if (figure.low > figure.value || figure.value > figure.high)
    field.fail("the value must lie from 'low' to 'high'");
  return figure;
}

}  // namespace

std::string datasheet_json(const Datasheet& sheet) {
  std::vector<std::string> columns;
  for (const RateFigures& column : sheet.rates) {
    std::vector<std::string> lines;
    lines.reserve(column.figures.size());
    for (const auto& [name, figure] : column.figures) {
      lines.push_back(fmt::format(R"(      "{}": {{"value": {}, "low": {}, "high": {}}})",
                                  word(name), number_json(name, figure.value),
                                  number_json(name, figure.low), number_json(name, figure.high)));
    }
    columns.push_back(
        fmt::format("    \"{}\": {{\n{}\n    }}", to_string(column.rate), fmt::join(lines, ",\n")));
  }
  return fmt::format(
      "{{\n  \"format\": \"{}\",\n  \"version\": 1,\n  \"archetype\": {},\n  \"distance\": {},\n"
      "  \"random\": {},\n  \"fps\": {{\n{}\n  }}\n}}\n",
      datasheet_format, json_text(sheet.archetype), number_json(FigureName::range, sheet.distance),
      sheet.is_random, fmt::join(columns, ",\n"));
}

Datasheet read_datasheet(const Field& top) {
  const std::optional<Field> format = top.is_map() ? top.find("format") : std::nullopt;
  if (!format || !format->is(datasheet_format))
    top.fail("this is not a datasheet, as 'sightline measure --update' writes one");
  if (const Field version = top.require("version"); !version.is("1"))
    version.fail("this Sightline reads only version 1");
  top.allow_keys({"format", "version", "archetype", "distance", "random", "fps"});
  Datasheet sheet{top.require("archetype").name(),
                  read_figure_number(top.require("distance"), FigureName::range),
                  top.require("random").boolean()};
  for (const Field& column : top.require("fps").entries(100)) {
    const std::optional<FrameRate> rate = parse_frame_rate(column.key());
    if (!rate) column.fail_at_key("this is not " + frame_rate_forms());
    if (std::ranges::count(sheet.rates, *rate, &RateFigures::rate) > 0)
      column.fail_at_key("this rate is there twice");
    column.allow_keys(all_words<FigureName>);
    RateFigures& added = sheet.rates.emplace_back(RateFigures{*rate});
    for (const Field& entry : column.entries()) {
      const FigureName name = *from_word<FigureName>(entry.key());
      added.figures[name] = read_measured(entry, name);
    }
    if (added.figures.empty()) column.fail("there are no figures");
  }
  if (sheet.rates.empty()) top.require("fps").fail("there are no figures");
  return sheet;
}

}  // namespace sightline::inline cmd_measure
