#include "harness/commands/explain/awareness_account.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_explain {
namespace {

const AwarenessRules::Acquire& acquire_rule(const ExplainContext& explanation, const Pair& pair) {
  const AwarenessRules& rules = explanation.compiled().rules;
  return pair.state == State::lost ? rules.reacquire : rules.acquire;
}

bool is_clue(const ExplainContext& explanation) {
  return explanation.simulation.is_clue_to(explanation.observer, explanation.target);
}

std::string meter_line(const ExplainContext& explanation, const Pair& pair, MeterUnits before) {
  const AwarenessRules& rules = explanation.compiled().rules;
  std::string text = "meter: " + explanation.meter(pair.meter);
  if (pair.meter != before) {
    text +=
        fmt::format(", {} from {}", pair.meter > before ? "up" : "down", explanation.meter(before));
  }
  if (pair.state == State::detected) {
    if (rules.release_threshold == rules.full) return text;
    return text + "; release needs at most " + explanation.meter(rules.release_threshold);
  }
  text += "; ";
  if (!pair.is_tracked() && rules.suspicious.count > 0) {
    text += fmt::format("suspicion needs {}, ", explanation.meter(rules.suspicious));
  }
  if (is_clue(explanation)) return text + "a clue is never detected";
  return text + "detection by sight needs " +
         explanation.meter(acquire_rule(explanation, pair).threshold);
}

std::string timer(const ExplainContext& explanation, std::string_view key, Ticks since, Ticks span,
                  std::string_view condition) {
  if (span >= never_ticks) {
    return fmt::format("timer: {} has run since {}, and never ends", key, explanation.time(since));
  }
  return fmt::format("timer: {} has run since {}, and ends at {} {}", key, explanation.time(since),
                     explanation.time(since + span), condition);
}

Ticks streak_start(const ExplainContext& explanation, const Pair& pair) {
  return explanation.tick - pair.streak + Ticks{1};
}

void add_acquiring(const ExplainContext& explanation, const Pair& pair, Lines& lines) {
  const AwarenessRules::Acquire& rule = acquire_rule(explanation, pair);
  const std::string key = pair.state == State::lost ? "reacquire" : "acquire";
  if (pair.streak.count > 0 && pair.streak <= rule.delay) {
    lines.push_back(timer(explanation, key + ".delay", streak_start(explanation, pair), rule.delay,
                          "if the target stays in sight"));
  }
  std::int64_t samples = 0;
  for (const auto& sightings : explanation.simulation.observer(explanation.observer).sightings) {
    const Sighting* sighting = find_target(sightings, explanation.target);
    if (sighting != nullptr) samples = std::max(samples, sighting->samples);
  }
  if (pair.seen && samples < rule.samples) {
    lines.push_back(fmt::format("samples: seen on {} in a row, and {}.samples asks for {}", samples,
                                key, rule.samples));
  }
}

void add_forgetting(const ExplainContext& explanation, const Pair& pair, Lines& lines) {
  if (!pair.evidence) return;
  const auto is_offering = [&](Ticks offered) { return offered == explanation.tick; };
  if (std::any_of(pair.last_offer.begin(), pair.last_offer.end(), is_offering)) return;
  const AwarenessRules& rules = explanation.compiled().rules;
  const bool is_lost = pair.state == State::lost;
  const Ticks since = is_lost ? std::max(pair.entered, pair.evidence->tick) : pair.evidence->tick;
  const Ticks span = is_lost ? rules.lost_memory : rules.suspicious_memory;
  // A held alert outlasts the memory, and has its own timer.
  if (pair.alert && pair.alert->expires > since + span) return;
  lines.push_back(timer(explanation, is_lost ? "memory.lost" : "memory.suspicious", since, span,
                        "if nothing more is sensed"));
}

Lines timer_lines(const ExplainContext& explanation, const Pair& pair) {
  const AwarenessRules& rules = explanation.compiled().rules;
  Lines lines;
  if (pair.state != State::detected) {
    if (!is_clue(explanation)) add_acquiring(explanation, pair, lines);
    if (pair.is_tracked()) add_forgetting(explanation, pair, lines);
  } else if (pair.streak.count > 0) {
    lines.push_back(timer(explanation, "release.delay", streak_start(explanation, pair),
                          rules.release_delay, "if the target is not confirmed again"));
  }
  const Ticks unfed = explanation.tick - pair.last_fed;
  if (pair.meter.count > 0 && unfed.count > 0 && unfed <= rules.decay_delay) {
    lines.push_back(timer(explanation, "meter.decay_delay", pair.last_fed + Ticks{1},
                          rules.decay_delay, "if nothing feeds the meter"));
  }
  if (pair.alert) {
    const Ticks observed = pair.alert->observation.tick;
    lines.push_back(timer(explanation, "alerts.expiry", observed, pair.alert->expires - observed,
                          "if no newer alert comes"));
  }
  const WindUp* wind_up =
      find_target(explanation.memory_of(explanation.observer).wind_ups, explanation.target);
  if (wind_up != nullptr) {
    lines.push_back(timer(explanation, "alerts.windup", wind_up->ends - rules.alerts->windup,
                          rules.alerts->windup, "if the observer is not stopped"));
  }
  if (lines.empty()) lines.emplace_back("timer: none is running");
  return lines;
}

std::string standing_text(const ExplainContext& explanation, const Pair& pair) {
  const AwarenessRules& rules = explanation.compiled().rules;
  const std::vector<Sense>& priority = rules.primary.priority;
  const auto sense = std::find_if(priority.begin(), priority.end(), [&](Sense candidate) {
    return pair.is_current(candidate, explanation.tick, rules.sense_hold);
  });
  const Point feet = explanation.pose(explanation.observer).feet;
  return fmt::format(
      "{}: {}, {}, last known {} away", explanation.name(pair.target), word(pair.state),
      sense == priority.end() ? "no current sense" : "by " + std::string(word(*sense)),
      explanation.length(distance(feet, pair.last_known_position())));
}

}  // namespace

Lines account_for_awareness(const ExplainContext& explanation, MeterUnits meter_before) {
  const Pair pair = explanation.pair();
  Lines lines{meter_line(explanation, pair, meter_before)};
  append(lines, timer_lines(explanation, pair));
  if (const std::optional<Evidence> known = pair.last_known()) {
    const Millimetres error = distance(known->at, explanation.pose(explanation.target).feet);
    lines.push_back(fmt::format("last known: {}, by {} {}{}", explanation.position(known->at),
                                word(known->sense), explanation.when(known->tick),
                                error.count == 0 ? ""
                                                 : fmt::format("; the target is {} from there",
                                                               explanation.length(error))));
  }
  return lines;
}

std::string detection_wait(const ExplainContext& explanation) {
  const Pair pair = explanation.pair();
  if (pair.state == State::detected) return "";
  if (is_clue(explanation)) return "a clue is never detected";
  const AwarenessRules::Acquire& rule = acquire_rule(explanation, pair);
  if (pair.meter < rule.threshold) {
    return fmt::format("the meter is at {}, and detection needs {}", explanation.meter(pair.meter),
                       explanation.meter(rule.threshold));
  }
  const std::string key = pair.state == State::lost ? "reacquire" : "acquire";
  if (pair.streak.count == 0) return key + ".samples asks for more samples in a row";
  if (rule.delay >= never_ticks) return key + ".delay never ends";
  return fmt::format("{}.delay runs until {}", key,
                     explanation.time(streak_start(explanation, pair) + rule.delay));
}

Lines account_for_primary(const ExplainContext& explanation) {
  constexpr std::size_t most_listed = 8;
  const PerceptionMemory& memory = explanation.memory_of(explanation.observer);
  std::vector<const Pair*> rivals;
  for (const Pair& pair : memory.pairs) {
    if (pair.is_tracked()) rivals.push_back(&pair);
  }
  Lines lines{"primary target: " +
              (memory.primary == nobody ? "none" : explanation.name(memory.primary))};
  if (rivals.size() < 2) return lines;

  lines[0] +=
      fmt::format(" (by detection, then sense, then state, then if nearer by more than {})",
                  explanation.length(last_within(explanation.compiled().rules.primary.margin)));
  std::stable_partition(rivals.begin(), rivals.end(), [&](const Pair* pair) {
    return pair->target == memory.primary || pair->target == explanation.target;
  });
  for (std::size_t index = 0; index < std::min(rivals.size(), most_listed); ++index) {
    lines.push_back("  " + standing_text(explanation, *rivals[index]));
  }
  if (rivals.size() > most_listed) {
    lines.push_back(fmt::format("  and {} more", rivals.size() - most_listed));
  }
  return lines;
}

}  // namespace sightline::inline cmd_explain
