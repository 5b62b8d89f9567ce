#include "harness/commands/measure/datasheet/nearest_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/commands/measure/probes/probe.hpp"
#include "harness/platform/yaml_writer.hpp"

namespace sightline::inline cmd_measure {
namespace {

constexpr double policy_tick = 0.05;

class PolicyDraft {
 public:
  explicit PolicyDraft(const RateFigures& column) : column_(column) {}

  std::string write(const std::string& archetype) {
    out_.comment(
        fmt::format("{} from the game at {} fps.\n"
                    "It has the game's ranges, angles and times, but our model's rules.\n"
                    "Delete this comment once you edit it, and no later draft will replace it.",
                    nearest_policy_opening.substr(2), to_string(column_.rate)));
    out_.map(YamlWriter::Layout::lines, [&] {
      out_.text("archetypes").map(YamlWriter::Layout::lines, [&] {
        out_.text(archetype).map(YamlWriter::Layout::lines, [&] {
          out_.text("sight").map(YamlWriter::Layout::lines, [&] { write_sights(); });
          write_times();
          write_hearing_and_alerts();
        });
      });
    });
    return out_.str() + '\n';
  }

 private:
  double value(FigureName name, double otherwise = 0) const {
    const Measured* figure = column_.find(name);
    return figure ? figure->value : otherwise;
  }
  // Without the wait for the next look.
  double timer(FigureName name) const {
    const Measured* figure = column_.find(name);
    if (!figure) return 0;
    return std::max(figure->low, figure->value - value(FigureName::period) / 2);
  }

  template <class AddEntries>
  void row(std::string_view key, const AddEntries& add_entries) {
    out_.text(key).map(YamlWriter::Layout::one_line, add_entries);
  }
  void length(std::string_view key, double metres) {
    out_.entry(key, fmt::format("{:.3g}m", std::min(metres, 999.0)));
  }
  void angle(std::string_view key, double degrees) {
    out_.entry(key, fmt::format("{:.0f}deg", std::clamp(degrees, 1.0, 360.0)));
  }
  void time(std::string_view key, double seconds, double least = 0) {
    const double rounded = std::max(std::round(seconds / policy_tick) * policy_tick, least);
    out_.entry(key, seconds == endless ? "never" : fmt::format("{:.5g}s", rounded));
  }

  void write_sights() {
    using enum FigureName;
    const double reach = std::max(value(range), 0.5);
    row("main", [&] {
      length("range", reach);
      angle("fov", value(fov));
      if (value(range_once_seen) > 1.03 * reach) length("lose_range", value(range_once_seen));
      if (value(fov_once_seen) > value(fov) + 2) angle("lose_fov", value(fov_once_seen));
      // A flat view takes in more angles close by than any cone.
      const double upright = value(up, 90) + value(down, 90);
      if (std::abs(upright - std::min(value(fov), 180.0)) > 4) angle("vertical_fov", upright);
      if (value(nearest) > 0) length("min_range", std::min(value(nearest), reach));
    });
    if (value(all_round) == 0 || value(fov) > 358) return;
    row("close", [&] {
      length("range", value(all_round));
      angle("fov", 360);
    });
  }

  void write_times() {
    using enum FigureName;
    const double acquire = std::min(timer(detect), 600.0);
    row("acquire", [&] { time("delay", acquire); });
    if (column_.find(detect_again) && timer(detect_again) < acquire - 0.1)
      row("reacquire", [&] { time("delay", timer(detect_again)); });
    // A tick at least, or the edge of the view would flicker.
    row("release", [&] { time("delay", timer(lose), policy_tick); });
    if (timer(lose) < endless)
      row("memory", [&] { time("lost", timer(calm) - timer(lose), policy_tick); });
  }

  void write_hearing_and_alerts() {
    using enum FigureName;
    if (value(hearing) > 0) row("hearing", [&] { length("range", value(hearing)); });
    if (value(alerts) == 0) return;
    row("alerts", [&] {
      length("range", value(alerts));
      out_.entry("expiry", "10s");
      if (value(alert_hops) > 1)
        out_.entry("hops", fmt::format("{:.0f}", std::min(value(alert_hops), 12.0)));
    });
  }

  const RateFigures& column_;
  YamlWriter out_;
};

}  // namespace

std::string nearest_policy(const Datasheet& sheet) {
  const auto fps = [](const RateFigures& column) { return column.rate.fps; };
  return PolicyDraft(*std::ranges::max_element(sheet.rates, {}, fps)).write(sheet.archetype);
}

}  // namespace sightline::inline cmd_measure
