#include "harness/commands/certify/promises/figures.hpp"

#include <fmt/format.h>

#include "harness/trace/requirements/worst_case.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

// The player is better off the longer it is.
std::array<std::int64_t, 2> grace(Ticks least, Ticks most, TickRate rate) {
  const auto time = [&](Ticks span) { return span >= never_ticks ? never : rate.time(span); };
  return {-time(least).count, -time(most).count};
}

void measure_sight(const Archetype& archetype, const SightPolicy& sight, TickRate rate,
                   std::vector<PolicyFigure>& figures) {
  const Timing timing(archetype, rate);
  const Ticks interval = sight.interval_ticks(rate);
  const std::string proviso = std::string(has_factors(sight) ? " at its greatest gain" : "") +
                              (holds_always(sight.when) ? "" : " while it works");
  // A target that just misses a sample waits for the next.
  const auto add_time_to = [&](State state, Ticks best) {
    const Ticks worst = best + interval - Ticks{1};
    const std::string up_to = worst > best ? " to " + span_figure(worst, rate) : "";
    figures.push_back({archetype.name, fmt::format("time to {} ({})", word(state), sight.name),
                       span_figure(best, rate) + (best == never_ticks ? "" : up_to + proviso),
                       grace(best, worst, rate)});
  };
  const Ticks detected = timing.to_detected(sight);
  add_time_to(State::suspicious, timing.to_suspicious(sight));
  add_time_to(State::detected, detected);
  const Ticks glimpse =
      detected == never_ticks ? never_ticks : interval * (detected.count / interval.count);
  figures.push_back({archetype.name, fmt::format("longest glimpse unpunished ({})", sight.name),
                     span_figure(glimpse, rate, "any"), grace(glimpse, glimpse, rate)});
}

void measure_archetype(const Policy& policy, const WorstCases& worst, const Archetype& archetype,
                       std::vector<PolicyFigure>& figures) {
  const TickRate rate = policy.tick_rate;
  for (const SightPolicy& sight : archetype.sights) measure_sight(archetype, sight, rate, figures);
  const auto add = [&](const char* name, Ticks span, bool longer_is_harder, const char* endless) {
    const std::int64_t hardness = grace(span, span, rate)[0] * (longer_is_harder ? -1 : 1);
    figures.push_back({archetype.name, name, span_figure(span, rate, endless), {hardness}});
  };
  add("fastest first detection", worst.fastest_detection(archetype, {.reacquisition = false}),
      false, "never");
  add("fastest detection", worst.fastest_detection(archetype, {}), false, "never");
  add("longest occlusion survived", worst.cover_survived(archetype), true, "any");
  add("time to calm", worst.slowest_calm(archetype), true, "never");
  const AlertRoute route = worst.routes().longest_from(archetype);
  const std::string length = length_text(route.length, policy.space);
  figures.push_back({archetype.name,
                     "reach of one alert",
                     !route.stops.empty()
                         ? length + " in " + counted(std::ssize(route.stops) - 1, "hop")
                     : route.length.count > 0 ? "at most " + length
                                              : "none",
                     {route.length.count}});
}

}  // namespace

std::vector<PolicyFigure> measure_policy(const Policy& policy) {
  const WorstCases worst(policy, default_bounds(policy));
  std::vector<PolicyFigure> figures;
  for (const Archetype& archetype : policy.archetypes) {
    measure_archetype(policy, worst, archetype, figures);
  }
  return figures;
}

std::string span_figure(Ticks span, TickRate rate, const char* endless) {
  return span >= never_ticks ? endless : time_text(span, rate);
}

}  // namespace sightline::inline cmd_certify
