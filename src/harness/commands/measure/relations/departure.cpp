#include "harness/commands/measure/relations/departure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "harness/commands/measure/probes/probe_scenario.hpp"

namespace sightline::inline cmd_measure {
namespace {

// Of the time waited: a place is rounded differently, and a meter fills a little otherwise.
constexpr double share_of_wait = 0.04;

struct StayDifferences {
  std::vector<SignalDeparture> departures;
  double disagreement = 0;  // Among the usual responses.
};

StayDifferences differences(std::span<const Response* const> usual, const Response& response,
                            const Probe& probe, std::size_t stay, Signal signal) {
  const Interval whole = probe.span_of(stay);
  std::set<double> changes{whole.to};
  const auto add_changes = [&](const Response* one) {
    for (const Interval on : one->of(signal)) {
      for (const double time : {on.from, on.to}) {
        if (time > whole.from && time < whole.to) changes.insert(time);
      }
    }
  };
  std::ranges::for_each(usual, add_changes);
  add_changes(&response);
  StayDifferences found;
  double from = whole.from;
  for (const double to : changes) {
    const auto is_on = [&](const Response* one) { return one->is_on(signal, (from + to) / 2); };
    const auto count = std::ranges::count_if(usual, is_on);
    std::vector<SignalDeparture>& all = found.departures;
    if (count != 0 && count != std::ssize(usual)) {
      found.disagreement += to - from;
    } else if (const bool on = is_on(&response); on != (count != 0)) {
      if (all.empty() || all.back().span.to != from || all.back().is_on != on)
        all.push_back({stay, signal, on, {from, to}});
      all.back().span.to = to;
    }
    from = to;
  }
  return found;
}

bool is_judged(const SignalDeparture& one, std::span<const Response* const> usual, Interval whole,
               const Judging& judging, double lateness) {
  using enum Judging::Times;
  if (judging.way == (one.is_on ? Judging::Way::duller : Judging::Way::keener)) return false;
  // The next stay's first frame may carry a time just before it.
  if (judging.times == all || one.span.to > whole.to - 0.06) return true;
  const auto was_on = [&](const Response* other) {
    return other->is_on(one.signal, whole.from - 0.06);
  };
  if (judging.times == outcomes || std::ranges::any_of(usual, was_on)) return false;
  return judging.times == onsets || !one.is_on ||
         one.span.from - whole.from < 0.2 * (one.span.to - whole.from) + lateness / 2;
}

std::string spot_text(Spot spot) {
  const std::string distance = fmt::format("{:.1f} m", spot.distance);
  if (spot.elevation != 0) {
    return fmt::format("{} ahead, {:.0f} degrees {}", distance, std::abs(spot.elevation),
                       spot.elevation > 0 ? "up" : "down");
  }
  if (spot.bearing == 0 || spot.bearing == 180)
    return distance + (spot.bearing == 0 ? " ahead" : " behind");
  return fmt::format("{} away, {:.0f} degrees {}", distance, std::abs(spot.bearing),
                     spot.bearing > 0 ? "right" : "left");
}

}  // namespace

std::vector<SignalDeparture> find_departures(std::span<const Response* const> usual,
                                             const Response& response, const Probe& probe,
                                             const Judging& judging, double lateness) {
  std::vector<SignalDeparture> found;
  for (std::size_t stay = judging.first_stay; stay < probe.stays.size(); ++stay) {
    const Interval whole = probe.span_of(stay);
    for (const Signal signal : judging.signals) {
      if (judging.is_of_eyes && response.has_other_cause && signal != Signal::sees) continue;
      const StayDifferences all = differences(usual, response, probe, stay, signal);
      // Once the disagreement is past what timing explains, it is chance, which has a long tail.
      const double chance = std::max(0.0, all.disagreement - lateness);
      for (const SignalDeparture& one : all.departures) {
        const double allowed = lateness + chance + share_of_wait * (one.span.from - whole.from);
        if (one.span.length() > std::max(allowed, judging.least) &&
            is_judged(one, usual, whole, judging, lateness)) {
          found.push_back(one);
        }
      }
    }
  }
  return found;
}

double widest_disagreement(std::span<const Response* const> usual, const Probe& probe) {
  double widest = 0;
  for (std::size_t stay = 0; stay < probe.stays.size(); ++stay) {
    for (const Signal signal : every_signal)
      widest = std::max(widest, differences(usual, *usual[0], probe, stay, signal).disagreement);
  }
  return widest;
}

std::string departure_text(const SignalDeparture& departure, const Probe& probe) {
  constexpr std::array<std::array<std::string_view, 2>, every_signal.size()> verbs{{
      {"fails to detect", "detects"},
      {"fails to see", "sees"},
      {"is unaware of", "is aware of"},
      {"holds no alert of", "holds an alert of"},
      {"fails to hear", "hears"},
  }};
  const Stay& stay = probe.stays[departure.stay];
  const double start = probe.span_of(departure.stay).from;
  const std::string who =
      probe.allies.empty() ? "the guard" : fmt::format("an ally {:.1f} m off", probe.allies[0]);
  const std::string_view what = stay.noise ? "noises" : "a target";
  const double from = departure.span.from - start;
  const std::string when =
      from < 0.005 ? fmt::format("for the first {:.2f} s", departure.span.to - start)
                   : fmt::format("from {:.2f} s to {:.2f} s in", from, departure.span.to - start);
  return fmt::format("{} {} {} {}, {}", who,
                     verbs[static_cast<std::size_t>(departure.signal)][departure.is_on ? 1 : 0],
                     what, spot_text(stay.noise.value_or(stay.spot)), when);
}

}  // namespace sightline::inline cmd_measure
