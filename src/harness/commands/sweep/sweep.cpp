#include "harness/commands/sweep/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/commands/sweep/detection.hpp"
#include "harness/scenario/play/judge_behavior.hpp"
#include "harness/scenario/play/replay.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline cmd_sweep {
namespace {

constexpr std::int64_t one_unit = million;
constexpr std::int64_t usual_steps = 200;
constexpr std::int64_t most_steps = million;

struct Amount {
  std::int64_t value;
  std::string unit;
};

Amount parse_amount(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  const std::optional<Decimal> number = read_decimal(text, sweep_decimals);
  if (!number) throw InputError(fmt::format("'{}' is not a number", text));
  if (!number->exact) throw InputError(fmt::format("'{}' has more than six decimals", text));
  if (std::abs(number->scaled) > billion * one_unit) {
    throw InputError(fmt::format("'{}' is too large", text));
  }
  std::string unit(text.substr(number->length));
  std::erase(unit, ' ');
  if (unit.find_first_not_of("abcdefghijklmnopqrstuvwxyz/") != std::string::npos) {
    throw InputError(fmt::format("'{}' is not a number, or a number and a unit", text));
  }
  return {number->scaled, unit};
}

Scenario scenario_at(const Sweep& sweep, std::int64_t value, LevelCache& levels) {
  const std::string text = decimal_text(value, sweep_decimals) + sweep.range.unit;
  try {
    const ScenarioFile file = sweep.file_with(text);
    Workers this_thread;
    Scenario scenario = file.read(file.case_index(sweep.case_name), levels, this_thread);
    if (sweep.at > scenario.duration) throw InputError("--at lies past the end of the scenario");
    scenario.duration = sweep.at.value_or(scenario.duration);
    return scenario;
  } catch (const InputError& error) {
    throw InputError(error.place(),
                     fmt::format("with {} at {}: {}", sweep.range.key, text, error.cause()));
  }
}

// Tallied as expectations are, so that the written cases mean the same.
SweepOutcome behavior_outcome(const Sweep& sweep, const Scenario& scenario) {
  std::vector<Expectation> watches;
  watches.reserve(sweep.pairs.size());
  for (const auto& [actor, victim] : sweep.pairs) {
    watches.push_back(
        {.observer = scenario.find_actor(actor).value(),
         .behavior = BehaviorChecks{.other = scenario.find_actor(victim).value_or(nobody)}});
  }
  std::vector<BehaviorTally> tallies(watches.size());
  Replay replay(scenario);
  while (replay.next_tick()) {
    for (std::size_t index = 0; index < watches.size(); ++index) {
      observe_behavior(watches[index], scenario, replay, tallies[index]);
    }
  }
  SweepOutcome outcome(watches.size());
  for (std::size_t index = 0; index < watches.size(); ++index) {
    const ActorId actor = watches[index].observer;
    std::vector<std::string>& names = outcome[index];
    if (sweep.outcome == Swept::hits) {
      names = {std::to_string(tallies[index].hits)};
    } else if (sweep.outcome == Swept::actions) {
      const std::string_view running = replay.behavior_system()->action(actor);
      names = tallies[index].actions;
      if (sweep.at) names = {std::string(running.empty() ? "none" : running)};
    } else if (sweep.at) {
      names = {replay.behavior_system()->mode(actor).text()};
    } else {
      for (const ModeChanged& change : tallies[index].modes) names.push_back(change.to.text());
    }
  }
  return outcome;
}

SweepOutcome outcome_at(const Sweep& sweep, std::int64_t value, LevelCache& levels) {
  const Scenario scenario = scenario_at(sweep, value, levels);
  if (is_of_behavior(sweep.outcome)) return behavior_outcome(sweep, scenario);
  if (sweep.outcome == Swept::detected) {
    SweepOutcome outcome(1);
    if (first_detection(sweep, scenario)) outcome[0].emplace_back(word(State::detected));
    return outcome;
  }
  const PairIndices indices = pair_indices(sweep, scenario);
  SweepOutcome outcome(indices.size());
  Replay replay(scenario);
  while (replay.next_tick()) {
    for (const Event& event : replay.simulation().events()) {
      const auto* change = std::get_if<StateChanged>(&event.what);
      if (change == nullptr) continue;
      const auto index = indices.find({event.observer, event.target});
      if (index != indices.end()) outcome[index->second].emplace_back(word(change->to));
    }
  }
  if (!sweep.at) return outcome;
  for (std::vector<std::string>& states : outcome) {
    states = {states.empty() ? std::string(word(State::unknown)) : states.back()};
  }
  return outcome;
}

// A thousandth, or less if an end has more decimals; but 1 for a key that takes whole numbers.
std::int64_t usual_resolution(const Sweep& sweep, LevelCache& levels) {
  const SweepRange& range = sweep.range;
  std::int64_t resolution = one_unit / thousand;
  const auto fits = [&] {
    return range.from % resolution == 0 && range.to % resolution == 0 &&
           sweep.step.value_or(0) % resolution == 0;
  };
  while (!fits()) resolution /= 10;
  if (range.from % one_unit != 0 || range.to % one_unit != 0) return resolution;
  scenario_at(sweep, range.from, levels);
  try {
    scenario_at(sweep, range.from + resolution, levels);
    return resolution;
  } catch (const InputError&) {
    return one_unit;
  }
}

// The least of 1, 2, 5, 10, 20 ... resolutions that crosses the range in the usual number of steps.
std::int64_t usual_step(std::int64_t width, std::int64_t resolution) {
  for (std::int64_t power = resolution;; power *= 10) {
    for (const std::int64_t step : {power, 2 * power, 5 * power}) {
      if (step >= divide_up(width, usual_steps)) return step;
    }
  }
}

void choose_steps(const Sweep& sweep, LevelCache& levels, SweepResult& result) {
  const std::int64_t width = sweep.range.to - sweep.range.from;
  result.resolution = sweep.resolution ? *sweep.resolution : usual_resolution(sweep, levels);
  result.step = sweep.step.value_or(usual_step(width, result.resolution));
  if (width % result.resolution != 0 || result.step % result.resolution != 0) {
    throw InputError(
        fmt::format("the width of the range and the step must be multiples of the "
                    "resolution, which is {}",
                    decimal_text(result.resolution, sweep_decimals)));
  }
  if (width / result.step > most_steps) {
    throw InputError(fmt::format("--step: that makes {} runs, and the limit is {}",
                                 width / result.step, most_steps));
  }
}

}  // namespace

SweepRange parse_sweep_range(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::size_t dots = text.find("..", sign);
  // 0...5 could end at 5 or at 0.5.
  if (sign == 0 || dots == std::string_view::npos || text.substr(dots).starts_with("...")) {
    throw InputError("write KEY=FROM..TO, as in actors.guard.facing=0..90");
  }
  Amount from = parse_amount(text.substr(sign + 1, dots - sign - 1));
  Amount to = parse_amount(text.substr(dots + 2));
  if (from.value > to.value) std::swap(from, to);
  // Zero is the same in every unit.
  if (from.value == 0 && from.unit.empty()) from.unit = to.unit;
  if (to.value == 0 && to.unit.empty()) to.unit = from.unit;
  if (from.unit != to.unit) throw InputError("write both ends in the same unit");
  if (from.value == to.value) throw InputError("the two ends are the same");
  return {std::string(text.substr(0, sign)), from.value, to.value, to.unit};
}

std::int64_t parse_sweep_step(std::string_view text, const SweepRange& range) {
  const auto [value, unit] = parse_amount(text);
  if (value <= 0) throw InputError("it must be above 0");
  if (!unit.empty() && unit != range.unit) throw InputError("write it in the unit of --vary");
  return value;
}

ScenarioFile Sweep::file_with(const std::string& text, const Overrides& more) const {
  std::string key = range.key;
  const std::optional<Field> cases = Field(*tree).find("cases");
  const std::optional<Field> variables = cases ? cases->find(case_name) : std::nullopt;
  if (variables && variables->find(key)) key = fmt::format("cases.{}.{}", case_name, key);
  Overrides all = overrides;
  all.push_back(parse_override(key, text));
  // They play no part, and could be refused at a value that they were not written for.
  all.push_back(parse_override("expect", "[]"));
  all.insert(all.end(), more.begin(), more.end());
  return ScenarioFile(tree, all);
}

std::string SweepResult::text_of(std::int64_t value, const SweepRange& range) const {
  const auto decimals_of = [](const std::string& text) {
    return text.size() - std::min(text.size() - 1, text.find('.')) - 1;
  };
  std::string text = decimal_text(value, sweep_decimals);
  const std::size_t wanted = decimals_of(decimal_text(resolution, sweep_decimals));
  if (const std::size_t has = decimals_of(text); has < wanted) {
    text.append(has == 0 ? "." : "").append(wanted - has, '0');
  }
  return text + range.unit;
}

std::vector<std::size_t> SweepResult::changing_pairs() const {
  std::vector<std::size_t> pairs;
  const SweepOutcome& first = spans.front().outcome;
  for (std::size_t pair = 0; pair < first.size(); ++pair) {
    const auto differs = [&](const OutcomeSpan& span) { return span.outcome[pair] != first[pair]; };
    if (std::any_of(spans.begin(), spans.end(), differs)) pairs.push_back(pair);
  }
  return pairs;
}

SweepResult run_sweep(const Sweep& sweep, LevelCache& levels, Workers& workers,
                      const std::function<void()>& on_run) {
  SweepResult result;
  choose_steps(sweep, levels, result);
  std::vector<std::int64_t> wanted;
  for (std::int64_t value = sweep.range.from; value < sweep.range.to; value += result.step) {
    wanted.push_back(value);
  }
  wanted.push_back(sweep.range.to);

  // Every gap whose ends differ is halved, so a third outcome between two is found as well.
  std::map<std::int64_t, SweepOutcome> tried;
  while (!wanted.empty()) {
    std::vector<SweepOutcome> outcomes(wanted.size());
    workers.run(wanted.size(), [&](std::size_t index) {
      outcomes[index] = outcome_at(sweep, wanted[index], levels);
      on_run();
    });
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      tried[wanted[index]] = std::move(outcomes[index]);
    }
    wanted.clear();
    for (auto low = tried.begin(), high = std::next(low); high != tried.end(); low = high++) {
      const std::int64_t gap = (high->first - low->first) / result.resolution;
      if (gap > 1 && low->second != high->second) {
        wanted.push_back(low->first + gap / 2 * result.resolution);
      }
    }
  }

  result.runs = std::ssize(tried);
  for (auto& [value, outcome] : tried) {
    if (result.spans.empty() || result.spans.back().outcome != outcome) {
      result.spans.push_back({value, value, std::move(outcome)});
    }
    result.spans.back().last = value;
  }
  for (OutcomeSpan& span : result.spans) {
    if (sweep.outcome != Swept::detected || span.outcome[0].empty()) continue;
    span.first_detection = first_detection(sweep, scenario_at(sweep, span.first, levels));
    span.last_detection = first_detection(sweep, scenario_at(sweep, span.last, levels));
  }
  return result;
}

}  // namespace sightline::inline cmd_sweep
