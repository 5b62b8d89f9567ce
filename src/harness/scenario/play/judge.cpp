#include "harness/scenario/play/judge.hpp"

#include <algorithm>
#include <map>

#include "harness/scenario/quantifier.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline scenario {
namespace {

bool among(const std::vector<State>& states, State state) {
  return std::find(states.begin(), states.end(), state) != states.end();
}

std::string said(std::string_view key, std::string_view value) {
  return std::string(key).append(" ").append(value);
}

Finding check_sight(const Expectation& wanted, const Pair& pair, const Simulation& simulation) {
  if (!wanted.visible && !wanted.why) return std::nullopt;
  const auto samples = simulation.newest_samples(wanted.observer, wanted.target);
  const auto happened = [&]() -> std::string {
    if (pair.seen) return "the target was seen";
    std::vector<Why> reasons;
    for (const SightVerdict& sample : samples) reasons.push_back(sample.why);
    return "the target was not seen (" + (samples.empty() ? "no sight" : join_words(reasons)) + ")";
  };
  if (wanted.visible && *wanted.visible != pair.seen) {
    return Mismatch{pair.seen ? "not visible" : "visible", happened()};
  }
  const auto fails_so = [&](const SightVerdict& sample) { return sample.why == wanted.why; };
  if (wanted.why && (pair.seen || std::none_of(samples.begin(), samples.end(), fails_so))) {
    return Mismatch{said("not seen, with why", word(*wanted.why)), happened()};
  }
  return std::nullopt;
}

Finding check_meter(const Expectation& wanted, const Pair& pair, TickRate rate) {
  // The meter is compared as it is printed.
  const Millipoints meter{pair.meter.count / rate.per_second};
  if (!wanted.meter || (wanted.meter->low <= meter && meter <= wanted.meter->high))
    return std::nullopt;
  return Mismatch{"a meter from " + thousandths_text(wanted.meter->low.count) + " to " +
                      thousandths_text(wanted.meter->high.count),
                  said("the meter was", thousandths_text(meter.count))};
}

Finding check_memory(const Expectation& wanted, const Pair& pair, Space space) {
  if (wanted.alerted && *wanted.alerted != pair.alert.has_value()) {
    return pair.alert ? Mismatch{"no alert", "an alert was held"}
                      : Mismatch{"an alert", "no alert was held"};
  }
  const std::optional<Evidence> known = pair.last_known();
  const auto happened = [&]() -> std::string {
    if (!known) return "there was no last known position";
    return "last known was " + point_text(known->at, space) + said(", by", word(known->sense));
  };
  if (const auto& position = wanted.last_known) {
    if (!position->at && known) return Mismatch{"no last known position", happened()};
    if (position->at && !(known && within(known->at, *position->at, position->within))) {
      return Mismatch{"last known within " + margin_text(position->within, space) + " of " +
                          point_text(*position->at, space),
                      happened()};
    }
  }
  if (wanted.sense && !(known && known->sense == *wanted.sense)) {
    return Mismatch{said("last known by", word(*wanted.sense)), happened()};
  }
  return std::nullopt;
}

Finding check_tick(const Expectation& wanted, const Scenario& scenario,
                   const Simulation& simulation) {
  const ActorId primary = wanted.primary ? simulation.primary(wanted.observer) : nobody;
  if (wanted.primary && *wanted.primary != primary) {
    const auto name = [&](ActorId actor) {
      return actor == nobody ? "none" : scenario.name_of(actor);
    };
    return Mismatch{"primary " + name(*wanted.primary), "the primary was " + name(primary)};
  }
  if (wanted.target == nobody) return std::nullopt;
  const Pair pair = simulation.pair(wanted.observer, wanted.target);
  Finding finding = check_state(wanted, pair.state);
  if (!finding) finding = check_sight(wanted, pair, simulation);
  if (!finding) finding = check_meter(wanted, pair, scenario.tick_rate());
  return finding ? finding : check_memory(wanted, pair, scenario.space);
}

Finding check_span(const Expectation& wanted, const std::vector<State>& entered, std::int64_t heard,
                   const BehaviorTally& behavior) {
  if (Finding finding = check_entered(wanted, entered)) return finding;
  if (wanted.heard && *wanted.heard != heard) {
    return Mismatch{counted(*wanted.heard, "noise") + " heard",
                    "it heard " + std::to_string(heard)};
  }
  return wanted.behavior ? check_behavior_span(*wanted.behavior, behavior) : std::nullopt;
}

}  // namespace

Finding check_state(const Expectation& wanted, State state) {
  const auto unlike = [&](std::string_view key, std::string_view value) {
    return Mismatch{said(key, value), said("the state was", word(state)), state};
  };
  if (!wanted.state.empty() && !among(wanted.state, state)) {
    return unlike("state", join_words(wanted.state, " or "));
  }
  if (among(wanted.never, state)) return unlike("never", join_words(wanted.never, " or "));
  if (wanted.at_least && state < *wanted.at_least)
    return unlike("at least", word(*wanted.at_least));
  return std::nullopt;
}

Finding check_entered(const Expectation& wanted, const std::vector<State>& entered) {
  const auto history = [&] {
    return entered.empty() ? "the state did not change" : "it entered " + join_words(entered);
  };
  if (wanted.becomes && !among(entered, *wanted.becomes)) {
    return Mismatch{said("a change to", word(*wanted.becomes)), history()};
  }
  if (wanted.changes && *wanted.changes != std::ssize(entered)) {
    return Mismatch{counted(*wanted.changes, "change") + " of state", history()};
  }
  if (wanted.sequence && *wanted.sequence != entered) {
    return Mismatch{"the sequence [" + join_words(*wanted.sequence) + "]", history()};
  }
  return std::nullopt;
}

void drop_met_lines(std::vector<UnmetExpectation>& unmet) {
  std::map<const Expectation*, std::uint32_t> failing;
  for (const UnmetExpectation& one : unmet) ++failing[line_of(*one.expectation)];
  std::erase_if(unmet, [&](const UnmetExpectation& one) {
    return one.expectation->quantifier == Quantifier::any &&
           failing[line_of(*one.expectation)] < one.expectation->members;
  });
}

Judge::Judge(const Scenario& scenario, Replay& replay)
    : scenario_(scenario), replay_(replay), tallies_(scenario.expectations.size()) {
  for (const Expectation& wanted : scenario.expectations) {
    if (wanted.why || wanted.visible) replay.simulation().watch(wanted.observer, wanted.target);
  }
}

void Judge::observe(Ticks tick) {
  for (std::size_t index = 0; index < tallies_.size(); ++index) {
    const Expectation& wanted = scenario_.expectations[index];
    Tally& tally = tallies_[index];
    if (tick < wanted.first || tick > wanted.last || tally.unmet) continue;
    Finding finding = check_tick(wanted, scenario_, replay_.simulation());
    if (!finding && wanted.behavior) {
      finding = observe_behavior(wanted, scenario_, replay_, tally.behavior);
    }
    if (finding) tally.unmet = {&wanted, tick, finding->wanted, finding->happened, finding->state};
    for (const Event& event : replay_.simulation().events()) {
      if (event.observer != wanted.observer || event.target != wanted.target) continue;
      if (const auto* change = std::get_if<StateChanged>(&event.what)) {
        tally.entered.push_back(change->to);
      }
      if (std::holds_alternative<NoiseHeard>(event.what)) ++tally.heard;
    }
  }
}

std::vector<UnmetExpectation> Judge::unmet() const {
  std::vector<UnmetExpectation> all;
  for (std::size_t index = 0; index < tallies_.size(); ++index) {
    const Expectation& wanted = scenario_.expectations[index];
    const Tally& tally = tallies_[index];
    if (tally.unmet) {
      all.push_back(*tally.unmet);
    } else if (const Finding finding =
                   check_span(wanted, tally.entered, tally.heard, tally.behavior)) {
      all.push_back({&wanted, std::nullopt, finding->wanted, finding->happened});
    }
  }
  drop_met_lines(all);
  return all;
}

}  // namespace sightline::inline scenario
