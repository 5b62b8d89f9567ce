#include "harness/commands/certify/promises/figures.hpp"

#include <fmt/format.h>

#include "harness/trace/requirements/worst_case.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

void measure_archetype(const Policy& policy, const Archetype& archetype,
                       std::vector<PolicyFigure>& figures) {
  const TickRate rate = policy.tick_rate;
  const Timing timing(archetype, rate);
  const auto add = [&](const std::string& name, const std::string& value) {
    figures.push_back({archetype.name, name, value});
  };
  for (const SightPolicy& sight : archetype.sights) {
    const Ticks interval = sight.interval_ticks(rate);
    const std::string proviso = std::string(has_factors(sight) ? " at its greatest gain" : "") +
                                (holds_always(sight.when) ? "" : " while it works");
    // A target that just misses a sample waits for the next.
    const auto by_phase = [&](Ticks best) {
      if (best == never_ticks) return span_figure(best, rate);
      if (interval.count == 1) return time_text(best, rate) + proviso;
      return time_text(best, rate) + " to " + time_text(best + interval - Ticks{1}, rate) + proviso;
    };
    const Ticks detected = timing.to_detected(sight);
    const Ticks glimpse =
        detected == never_ticks ? never_ticks : interval * (detected.count / interval.count);
    add(fmt::format("time to suspicious ({})", sight.name), by_phase(timing.to_suspicious(sight)));
    add(fmt::format("time to detected ({})", sight.name), by_phase(detected));
    add(fmt::format("longest glimpse unpunished ({})", sight.name),
        span_figure(glimpse, rate, "any"));
  }
  add("fastest first detection",
      span_figure(timing.fastest_detection({.reacquisition = false}), rate));
  add("fastest detection", span_figure(timing.fastest_detection({}), rate));
  add("longest occlusion survived", span_figure(timing.cover_survived(), rate, "any"));
  add("time to calm", span_figure(slowest_calm(policy, archetype), rate));
  const AlertRoute route = longest_alert_route(policy, archetype);
  const std::string length = length_text(route.length, policy.space);
  add("reach of one alert", !route.stops.empty()
                                ? length + " in " + counted(std::ssize(route.stops) - 1, "hop")
                            : route.length.count > 0 ? "at most " + length
                                                     : "none");
}

}  // namespace

std::vector<PolicyFigure> measure_policy(const Policy& policy) {
  std::vector<PolicyFigure> figures;
  for (const Archetype& archetype : policy.archetypes)
    measure_archetype(policy, archetype, figures);
  return figures;
}

std::string span_figure(Ticks span, TickRate rate, const char* endless) {
  return span >= never_ticks ? endless : time_text(span, rate);
}

}  // namespace sightline::inline cmd_certify
