#include "harness/suite/unmet_failures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/scenario/quantifier.hpp"
#include "harness/trace/phrases.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

constexpr std::size_t most_observers_named = 8;

Ticks failing_tick(const UnmetExpectation& unmet) {
  return unmet.tick.value_or(unmet.expectation->last);
}

std::string pair_text(std::string observer, const Expectation& wanted, const Scenario& scenario) {
  if (wanted.target != nobody) observer += " -> " + scenario.name_of(wanted.target);
  return observer;
}

std::string span_text(const Expectation& wanted, TickRate rate) {
  if (wanted.first == wanted.last) return "at " + time_text(wanted.first, rate);
  return fmt::format("from {} to {}", time_text(wanted.first, rate), time_text(wanted.last, rate));
}

Headline headline_of(const UnmetExpectation& unmet, const Scenario& scenario) {
  const Expectation& wanted = *unmet.expectation;
  const TickRate rate = scenario.tick_rate();
  const Nanoseconds time = rate.time(failing_tick(unmet));
  const std::string& observer = scenario.name_of(wanted.observer);
  if (wanted.quantifier == Quantifier::any) {
    return {time,
            fmt::format("{} {}: wanted {}, but none meets that",
                        pair_text("any observer", wanted, scenario), span_text(wanted, rate),
                        unmet.wanted),
            std::string(unmet_kind)};
  }
  // Once the span has begun, a wrong state is a new one.
  if (unmet.state && unmet.tick > wanted.first) {
    const TraceEvent event{.kind = EventKind::state,
                           .observer = observer,
                           .target = scenario.name_of(wanted.target),
                           .to = *unmet.state};
    return {time,
            fmt::format("{} at {}, but wanted {}", headline(event), time_text(time), unmet.wanted),
            std::string(unmet_kind)};
  }
  return {time,
          fmt::format("{} {}: wanted {}, but {}", pair_text(observer, wanted, scenario),
                      unmet.tick ? "at " + time_text(time) : span_text(wanted, rate), unmet.wanted,
                      unmet.happened),
          std::string(unmet_kind)};
}

// `every` fails with its first observer, and `any` with its last.
Failure failure_of_line(std::vector<UnmetExpectation> line, const Scenario& scenario) {
  const bool is_any = line.front().expectation->quantifier == Quantifier::any;
  std::ranges::stable_sort(line, [&](const UnmetExpectation& a, const UnmetExpectation& b) {
    return is_any ? failing_tick(a) > failing_tick(b) : failing_tick(a) < failing_tick(b);
  });
  const UnmetExpectation& unmet = line.front();
  const Expectation& wanted = *unmet.expectation;
  const TickRate rate = scenario.tick_rate();
  const std::string when = unmet.tick ? "at " + tick_text(*unmet.tick, rate)
                                      : fmt::format("from {} to {}", time_text(wanted.first, rate),
                                                    time_text(wanted.last, rate));
  const std::string who = is_any ? "any observer" : scenario.name_of(wanted.observer);
  Failure failure{
      .place = wanted.place,
      .summary = fmt::format("expectation not met: {}, {}", pair_text(who, wanted, scenario), when),
      .details = {"wanted " + unmet.wanted},
      .moment = FailedMoment{wanted.observer, wanted.target, failing_tick(unmet)},
      .headlines = {headline_of(unmet, scenario)}};
  if (wanted.quantifier == Quantifier::every) failure.details.front() += ", of every observer";
  for (std::size_t index = 0; index < std::min(line.size(), most_observers_named); ++index) {
    const UnmetExpectation& one = line[index];
    const std::string whose =
        index == 0 && !is_any
            ? ""
            : fmt::format("for {}{} ", scenario.name_of(one.expectation->observer),
                          one.tick ? " at " + time_text(*one.tick, rate) : "");
    failure.details.push_back((index == 0 ? "but " : "and ") + whose + one.happened);
  }
  if (line.size() > most_observers_named)
    failure.details.push_back(fmt::format("and {} more", line.size() - most_observers_named));
  return failure;
}

}  // namespace

std::vector<Failure> unmet_failures(const std::vector<UnmetExpectation>& unmet,
                                    const Scenario& scenario) {
  std::vector<Failure> failures;
  for (auto first = unmet.begin(); first != unmet.end();) {
    const auto end = std::find_if(first, unmet.end(), [&](const UnmetExpectation& one) {
      return line_of(*one.expectation) != line_of(*first->expectation);
    });
    failures.push_back(failure_of_line({first, end}, scenario));
    first = end;
  }
  return failures;
}

}  // namespace sightline::inline suite
