#include "harness/commands/sweep/sweep_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/core/text.hpp"

namespace sightline::inline cmd_sweep {
namespace {

std::string who_text(const Sweep& sweep, const NamedPair& pair) {
  if (pair.target.empty()) return pair.observer;
  return pair.observer + (sweep.outcome == Swept::hits ? " on " : " and ") + pair.target;
}

std::string heading_text(const Sweep& sweep) {
  if (sweep.outcome == Swept::detected) {
    const std::string& target = sweep.pairs.front().target;
    const bool has_one =
        std::ranges::count(sweep.pairs, target, &NamedPair::target) == std::ssize(sweep.pairs);
    return fmt::format("Whether {} is detected by {}{}", has_one ? target : "any target",
                       sweep.observer.empty() ? "anyone" : sweep.observer,
                       sweep.at ? " at " + time_text(*sweep.at) : "");
  }
  std::string what(word(sweep.outcome));
  if (sweep.at && sweep.outcome == Swept::hits) {
    what += " up to " + time_text(*sweep.at);
  } else if (sweep.at) {
    what = what.substr(0, what.size() - 1) + " at " + time_text(*sweep.at);
  }
  return fmt::format(
      "The {} of {}", what,
      sweep.pairs.size() == 1
          ? who_text(sweep, sweep.pairs[0])
          : counted(std::ssize(sweep.pairs), sweep.outcome == Swept::states ? "pair" : "actor"));
}

// The last two names are enough to know it by: "main.fov", "thief.at.0".
std::string short_key(const std::string& key) {
  std::size_t dot = key.size();
  for (int names = 0; names < 2 && dot != 0 && dot != std::string::npos;) {
    const std::size_t end = dot;
    dot = key.rfind('.', end - 1);
    if (key.find_first_not_of("0123456789", dot + 1) < end) ++names;
  }
  return key.substr(dot + 1);
}

std::string names_text(const Sweep& sweep, const std::vector<std::string>& names) {
  if (sweep.outcome == Swept::hits) return counted(std::stoll(names[0]), "hit");
  if (names.empty())
    return std::string(sweep.outcome == Swept::states ? word(State::unknown) : "none");
  return fmt::to_string(fmt::join(names, " then "));
}

std::string outcome_text(const Sweep& sweep, const SweepResult& result, std::size_t span) {
  constexpr std::size_t most_steady = 3;
  const SweepOutcome& outcome = result.spans[span].outcome;
  if (sweep.outcome == Swept::detected) return outcome[0].empty() ? "not detected" : "detected";
  if (sweep.pairs.size() == 1) return names_text(sweep, outcome[0]);
  const auto [changed, steady] = pairs_to_tell(sweep, result, span);
  std::vector<std::string> parts;
  const auto add = [&](std::size_t pair, std::string_view still) {
    parts.push_back(fmt::format("{}: {}{}", who_text(sweep, sweep.pairs[pair]), still,
                                names_text(sweep, outcome[pair])));
  };
  for (const std::size_t pair : changed) add(pair, "");
  for (std::size_t index = 0; index < std::min(steady.size(), most_steady); ++index)
    add(steady[index], span == 0 ? "" : "still ");
  if (steady.size() > most_steady) {
    parts.push_back(fmt::format("{} more where something happens", steady.size() - most_steady));
  }
  return parts.empty() ? "all " + names_text(sweep, outcome[0])
                       : fmt::to_string(fmt::join(parts, "; "));
}

// Who detects at the ends that are flips, and so whom to retune.
std::string detectors_text(const Sweep& sweep, const SweepResult& result, std::size_t index) {
  const OutcomeSpan& span = result.spans[index];
  std::string text;
  const auto add = [&](const std::optional<Detection>& first, std::int64_t value) {
    if (!first) return;
    text +=
        fmt::format("    at {}, {} detects {} first, at {}\n", result.text_of(value, sweep.range),
                    first->pair.observer, first->pair.target, time_text(first->time));
  };
  const bool is_last = index + 1 == result.spans.size();
  const bool tells_start = index > 0 || is_last;
  if (tells_start) add(span.first_detection, span.first);
  if (!is_last && (!tells_start || span.last != span.first)) add(span.last_detection, span.last);
  return text;
}

bool is_nothing(const Sweep& sweep, const std::vector<std::string>& names) {
  if (names.empty()) return true;
  if (sweep.outcome == Swept::hits) return names[0] == "0";
  return sweep.at && names[0] == (sweep.outcome == Swept::states ? word(State::unknown) : "none");
}

}  // namespace

PairsToTell pairs_to_tell(const Sweep& sweep, const SweepResult& result, std::size_t span) {
  const SweepOutcome& outcome = result.spans[span].outcome;
  PairsToTell pairs;
  if (span == 0) pairs.changed = result.changing_pairs();
  for (std::size_t pair = 0; pair < outcome.size(); ++pair) {
    if (span > 0 && outcome[pair] != result.spans[span - 1].outcome[pair]) {
      pairs.changed.push_back(pair);
    } else if (!is_nothing(sweep, outcome[pair]) &&
               !std::ranges::binary_search(pairs.changed, pair)) {
      pairs.steady.push_back(pair);
    }
  }
  // Only the first few are named.
  std::stable_partition(pairs.steady.begin(), pairs.steady.end(), [&](std::size_t pair) {
    return std::ranges::count(outcome[pair], word(State::detected)) > 0;
  });
  return pairs;
}

std::string sweep_text(const Sweep& sweep, const SweepResult& result) {
  const auto value = [&](std::int64_t number) { return result.text_of(number, sweep.range); };
  const std::string& key = sweep.range.key;
  std::string text = fmt::format("{}, with {} from {} to {}:\n", heading_text(sweep), key,
                                 value(sweep.range.from), value(sweep.range.to));
  const std::string label = short_key(key);
  for (std::size_t index = 0; index < result.spans.size(); ++index) {
    const OutcomeSpan& span = result.spans[index];
    const bool is_last = index + 1 == result.spans.size();
    std::string where = fmt::format("from {} {}", label, value(span.first));
    if (!is_last) where += " to " + value(span.last);
    if (index == 0)
      where = is_last ? "throughout" : fmt::format("up to {} {}", label, value(span.last));
    text += fmt::format("  {} {}\n", outcome_text(sweep, result, index), where);
    text += detectors_text(sweep, result, index);
  }
  text += fmt::format("{} in {}. ", counted(std::ssize(result.spans) - 1, "flip"),
                      counted(result.runs, "run"));
  if (result.step == result.resolution) {
    return text + fmt::format("Tried every multiple of {}.\n", value(result.step));
  }
  return text + fmt::format(
                    "Looked every {0}, and down to {1} at a flip.\nAn outcome that comes and goes "
                    "within {0} can be missed; --step looks closer.\n",
                    value(result.step), value(result.resolution));
}

}  // namespace sightline::inline cmd_sweep
