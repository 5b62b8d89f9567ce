#include "harness/commands/measure/relations/relation_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace sightline::inline cmd_measure {
namespace {

constexpr int usual_takes = 5;
constexpr int most_suspects = 4;  // Of one relation.

std::vector<const Response*> responses_of(const Baseline* usual) {
  static const Response nothing;
  if (!usual) return {&nothing};
  std::vector<const Response*> responses;
  for (const Trial* take : usual->takes) {
    if (take->response) responses.push_back(&*take->response);
  }
  return responses;
}

double long_delay(int number) {
  return 24 * scattered(5 * number);
}

std::optional<Feature> lacked_feature(const Prober& prober, const Probe& probe) {
  for (const ProbeInterruption& one : probe.interruptions) {
    const Feature feature = *from_word<Feature>(word(one.kind));
    if (prober.lacks(feature)) return feature;
  }
  const auto is_door = [](const ProbeWall& wall) { return !wall.shut.empty(); };
  if (prober.lacks(Feature::doors) && std::ranges::any_of(probe.walls, is_door))
    return Feature::doors;
  return std::nullopt;
}

}  // namespace

RelationTrials::RelationTrials(Prober& prober, const Outline& outline, const Landmarks& marks,
                               const std::vector<FrameRate>& rates)
    : plan_{outline, marks, Tours(outline, marks, outline.rate)} {
  add_wall_comparisons(plan_);
  add_door_comparisons(plan_);
  add_place_comparisons(plan_);
  add_time_comparisons(plan_, rates);
  add_interruption_comparisons(plan_);
  for (Comparison& one : plan_.comparisons) {
    if (const auto feature = lacked_feature(prober, one.changed)) {
      plan_.why_not_tried.emplace(one.relation,
                                  fmt::format("the game does not support '{}'", word(*feature)));
      continue;
    }
    if (one.usual && one.usual->takes.empty()) add_usual_takes(prober, *one.usual, usual_takes);
    one.takes = {prober.add(one.changed, one.rate.value_or(outline.rate), true)};
  }
}

// They stand a little apart, so that an edge near a spot shows as disagreement among them.
void RelationTrials::add_usual_takes(Prober& prober, Baseline& usual, int count) const {
  for (int added = 0; added < count; ++added) {
    const int number = static_cast<int>(usual.takes.size());
    Probe probe = usual.probe.take(number);
    // A guard may need a moment after he spawns, or sweep his view to and fro.
    if (number >= usual_takes - 1) probe.lead[0].length += long_delay(number);
    const double nudge = number == 0 ? 0 : (number % 2 == 0 ? 1 : -1);
    for (Stay& stay : probe.stays) {
      if (stay.spot.bearing == 180) continue;
      stay.spot.distance *= 1 + 0.01 * nudge;
      stay.spot.bearing += number % 4 < 2 ? 0.5 * nudge : -0.5 * nudge;
    }
    usual.takes.push_back(prober.add(probe, plan_.outline.rate, true));
  }
}

double RelationTrials::lateness(FrameRate rate) const {
  return period_ + frame_length(rate) + frame_length(plan_.outline.rate) + 0.03;
}

std::vector<SignalDeparture> RelationTrials::departures(const Comparison& comparison,
                                                        const Trial& take) const {
  const std::vector<const Response*> usual = responses_of(comparison.usual.get());
  if (!take.response || usual.empty()) return {};
  if (comparison.is_excused_if_seen_behind &&
      take.response->first_notice() < take.probe.span_of(0).to) {
    return {};
  }
  const double late = lateness(take.rate);
  // Nothing is late about seeing through a wall, but an event may carry an early time.
  return find_departures(usual, *take.response, take.probe, comparison.judging,
                         comparison.usual ? late : std::min(late, 0.1));
}

void RelationTrials::add_repeats(Prober& prober, double period) {
  period_ = period;
  std::map<Relation, std::multimap<double, Comparison*, std::greater<>>> suspects;
  for (Comparison& one : plan_.comparisons) {
    if (one.takes.empty()) continue;
    const std::vector<const Response*> usual = responses_of(one.usual.get());
    if (!usual.empty() && widest_disagreement(usual, one.changed) > 1) is_steady_ = false;
    double longest = 0;
    for (const SignalDeparture& found : departures(one, *one.takes[0]))
      longest = std::max(longest, found.span.length());
    // Those that another finding may explain come last.
    if (longest > 0)
      suspects[one.relation].emplace(one.unless.empty() ? longest : -1 / longest, &one);
  }
  is_steady_ = is_steady_ && plan_.outline.detect.spread() < 0.7;
  for (const auto& [relation, ranked] : suspects) {
    int left = most_suspects;
    for (const auto& [rank, one] : ranked) {
      if (left-- == 0) break;
      if (one->usual && one->usual->takes.size() == usual_takes)
        add_usual_takes(prober, *one->usual, is_steady_ ? usual_takes : 3 * usual_takes);
      const bool is_long = one->changed.lead_length() > 1000;
      const int repeats = is_steady_ ? (is_long ? 1 : 5) : (is_long ? 3 : 7);
      for (int number = 1; number <= repeats; ++number) {
        Probe again = one->changed.take(number);
        if (!is_steady_ && !again.lead.empty()) again.lead[0].length += long_delay(number);
        one->takes.push_back(prober.add(again, one->takes[0]->rate, true));
      }
    }
  }
}

std::optional<RelationFinding> RelationTrials::finding(const Comparison& comparison) const {
  if (comparison.takes.size() < 2) return std::nullopt;
  std::vector<std::vector<SignalDeparture>> by_take;
  by_take.reserve(comparison.takes.size());
  for (const Trial* take : comparison.takes) by_take.push_back(departures(comparison, *take));
  // A steady game's fault may hang on the moment, and chance cannot stand in for it.
  const auto needed = std::min<std::ptrdiff_t>(std::ssize(by_take), is_steady_ ? 3 : 8);
  for (std::size_t index = 0; index < by_take.size(); ++index) {
    for (const SignalDeparture& one : by_take[index]) {
      const auto has_it = [&](const std::vector<SignalDeparture>& others) {
        return std::ranges::any_of(others, [&](const auto& other) { return one.is_like(other); });
      };
      if (std::ranges::count_if(by_take, has_it) < needed) continue;
      const Trial& take = *comparison.takes[index];
      RelationFinding found{
          comparison.change + ", " + departure_text(one, take.probe), take.probe, {take.rate}, one};
      if (comparison.rate) {
        found.rates.insert(found.rates.begin(), plan_.outline.rate);
        found.needs_no_expectation =
            is_steady_ && one.span.length() > 2 * lateness(take.rate) + 0.1;
      }
      const Interval stay = take.probe.span_of(one.stay);
      found.usual_noises = std::ranges::count_if(
          responses_of(comparison.usual.get())[0]->noises_heard,
          [&](double time) { return time > stay.from - 0.01 && time < stay.to - 0.01; });
      return found;
    }
  }
  return std::nullopt;
}

std::vector<RelationResult> RelationTrials::results() const {
  std::vector<RelationResult> results;
  std::set<Relation> found;
  for (const std::string_view name : all_words<Relation>) {
    RelationResult result{*from_word<Relation>(name), {}, "the game could not play its probes"};
    if (result.relation == Relation::poll_drift) continue;
    if (const auto why = plan_.why_not_tried.find(result.relation);
        why != plan_.why_not_tried.end())
      result.why_not_tried = why->second;
    for (const Comparison& one : plan_.comparisons) {
      if (one.relation != result.relation || one.takes.empty() || !one.takes[0]->response) continue;
      const auto cause = std::ranges::find_first_of(one.unless, found);
      if (cause == one.unless.end()) {
        result.why_not_tried.clear();
        if (!result.finding) result.finding = finding(one);
      } else if (!result.why_not_tried.empty()) {
        result.why_not_tried = fmt::format("'{}' would explain its outcome", word(*cause));
      }
    }
    if (result.finding) found.insert(result.relation);
    results.push_back(std::move(result));
  }
  return results;
}

}  // namespace sightline::inline cmd_measure
