#include "harness/commands/explain/awareness_account.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_explain {
namespace {

const AwarenessRules::Acquire& acquire_rule(const ExplainContext& inquiry, const Pair& pair) {
  const AwarenessRules& rules = inquiry.role().rules;
  return pair.state == State::lost ? rules.reacquire : rules.acquire;
}

bool is_clue(const ExplainContext& inquiry) {
  return inquiry.state_of(inquiry.target).spec.kind != ActorKind::character;
}

std::string meter_line(const ExplainContext& inquiry, const Pair& pair, MeterUnits before) {
  const AwarenessRules& rules = inquiry.role().rules;
  std::string text = "meter: " + inquiry.meter(pair.meter);
  if (pair.meter != before) {
    text += fmt::format(", {} from {}", pair.meter > before ? "up" : "down", inquiry.meter(before));
  }
  if (pair.state == State::detected) {
    if (rules.release_threshold == rules.full) return text;
    return text + "; release needs at most " + inquiry.meter(rules.release_threshold);
  }
  text += "; ";
  if (!pair.is_tracked() && rules.suspicious.count > 0) {
    text += fmt::format("suspicion needs {}, ", inquiry.meter(rules.suspicious));
  }
  if (is_clue(inquiry)) return text + "a clue is never detected";
  return text + "detection by sight needs " + inquiry.meter(acquire_rule(inquiry, pair).threshold);
}

std::string timer(const ExplainContext& inquiry, std::string_view key, Ticks since, Ticks span,
                  std::string_view proviso) {
  if (span >= never_ticks) {
    return fmt::format("timer: {} has run since {}, and never ends", key, inquiry.time(since));
  }
  return fmt::format("timer: {} has run since {}, and ends at {} {}", key, inquiry.time(since),
                     inquiry.time(since + span), proviso);
}

Ticks streak_start(const ExplainContext& inquiry, const Pair& pair) {
  return inquiry.tick - pair.streak + Ticks{1};
}

void add_acquiring(const ExplainContext& inquiry, const Pair& pair, Lines& lines) {
  const AwarenessRules::Acquire& rule = acquire_rule(inquiry, pair);
  const std::string key = pair.state == State::lost ? "reacquire" : "acquire";
  if (pair.streak.count > 0 && pair.streak <= rule.delay) {
    lines.push_back(timer(inquiry, key + ".delay", streak_start(inquiry, pair), rule.delay,
                          "if the target stays in sight"));
  }
  std::int64_t samples = 0;
  for (const auto& sightings : inquiry.simulation.state().observers[inquiry.observer].sightings) {
    const Sighting* sighting = find_target(sightings, inquiry.target);
    if (sighting != nullptr) samples = std::max(samples, sighting->samples);
  }
  if (pair.seen && samples < rule.samples) {
    lines.push_back(fmt::format("samples: seen on {} in a row, and {}.samples asks for {}", samples,
                                key, rule.samples));
  }
}

void add_forgetting(const ExplainContext& inquiry, const Pair& pair, Lines& lines) {
  if (!pair.evidence) return;
  const auto is_offering = [&](Ticks offered) { return offered == inquiry.tick; };
  if (std::any_of(pair.last_offer.begin(), pair.last_offer.end(), is_offering)) return;
  const AwarenessRules& rules = inquiry.role().rules;
  const bool is_lost = pair.state == State::lost;
  const Ticks since = is_lost ? std::max(pair.entered, pair.evidence->tick) : pair.evidence->tick;
  const Ticks span = is_lost ? rules.lost_memory : rules.suspicious_memory;
  // A held alert outlasts the memory, and has its own timer.
  if (pair.alert && pair.alert->expires > since + span) return;
  lines.push_back(timer(inquiry, is_lost ? "memory.lost" : "memory.suspicious", since, span,
                        "if nothing more is sensed"));
}

Lines timer_lines(const ExplainContext& inquiry, const Pair& pair) {
  const AwarenessRules& rules = inquiry.role().rules;
  Lines lines;
  if (pair.state != State::detected) {
    if (!is_clue(inquiry)) add_acquiring(inquiry, pair, lines);
    if (pair.is_tracked()) add_forgetting(inquiry, pair, lines);
  } else if (pair.streak.count > 0) {
    lines.push_back(timer(inquiry, "release.delay", streak_start(inquiry, pair),
                          rules.release_delay, "if the target is not confirmed again"));
  }
  const Ticks unfed = inquiry.tick - pair.last_fed;
  if (pair.meter.count > 0 && unfed.count > 0 && unfed <= rules.decay_delay) {
    lines.push_back(timer(inquiry, "meter.decay_delay", pair.last_fed + Ticks{1}, rules.decay_delay,
                          "if nothing feeds the meter"));
  }
  if (pair.alert) {
    const Ticks observed = pair.alert->observation.tick;
    lines.push_back(timer(inquiry, "alerts.expiry", observed, pair.alert->expires - observed,
                          "if no newer alert comes"));
  }
  const WindUp* wind_up = find_target(inquiry.mind_of(inquiry.observer).wind_ups, inquiry.target);
  if (wind_up != nullptr) {
    lines.push_back(timer(inquiry, "alerts.windup", wind_up->ends - rules.sharing->windup,
                          rules.sharing->windup, "if the observer is not stopped"));
  }
  if (lines.empty()) lines.emplace_back("timer: none is running");
  return lines;
}

std::string standing_text(const ExplainContext& inquiry, const Pair& pair) {
  const AwarenessRules& rules = inquiry.role().rules;
  const std::vector<Sense>& priority = rules.primary.priority;
  const auto sense = std::find_if(priority.begin(), priority.end(), [&](Sense candidate) {
    return pair.is_current(candidate, inquiry.tick, rules.sense_hold);
  });
  const Point feet = inquiry.pose(inquiry.observer).feet;
  return fmt::format(
      "{}: {}, {}, last known {} away", inquiry.name(pair.target), word(pair.state),
      sense == priority.end() ? "no current sense" : "by " + std::string(word(*sense)),
      inquiry.length(distance(feet, pair.last_known_position())));
}

}  // namespace

Lines account_for_awareness(const ExplainContext& inquiry, MeterUnits meter_before) {
  const Pair pair = inquiry.pair();
  Lines lines{meter_line(inquiry, pair, meter_before)};
  append(lines, timer_lines(inquiry, pair));
  if (const std::optional<Evidence> known = pair.last_known()) {
    const Millimetres error = distance(known->at, inquiry.pose(inquiry.target).feet);
    lines.push_back(fmt::format(
        "last known: {}, by {} {}{}", inquiry.position(known->at), word(known->sense),
        inquiry.when(known->tick),
        error.count == 0 ? ""
                         : fmt::format("; the target is {} from there", inquiry.length(error))));
  }
  return lines;
}

Lines account_for_primary(const ExplainContext& inquiry) {
  constexpr std::size_t most_listed = 8;
  const PerceptionMemory& mind = inquiry.mind_of(inquiry.observer);
  std::vector<const Pair*> rivals;
  for (const Pair& pair : mind.pairs) {
    if (pair.is_tracked()) rivals.push_back(&pair);
  }
  Lines lines{"primary target: " + (mind.primary == nobody ? "none" : inquiry.name(mind.primary))};
  if (rivals.size() < 2) return lines;

  lines[0] += fmt::format(" (by detection, then sense, then state, then if nearer by more than {})",
                          inquiry.length(last_within(inquiry.role().rules.primary.margin)));
  std::stable_partition(rivals.begin(), rivals.end(), [&](const Pair* pair) {
    return pair->target == mind.primary || pair->target == inquiry.target;
  });
  for (std::size_t index = 0; index < std::min(rivals.size(), most_listed); ++index) {
    lines.push_back("  " + standing_text(inquiry, *rivals[index]));
  }
  if (rivals.size() > most_listed) {
    lines.push_back(fmt::format("  and {} more", rivals.size() - most_listed));
  }
  return lines;
}

}  // namespace sightline::inline cmd_explain
