#include "harness/commands/certify/random/certainty.hpp"

#include <algorithm>
#include <cstdlib>

#include "harness/commands/certify/random/perturbed.hpp"
#include "harness/trace/phrases.hpp"

namespace sightline::inline cmd_certify {
namespace {

std::uint64_t perturbation_count(Nanoseconds tolerance) {
  return tolerance.count == 0 ? 6 : 24;
}

Nanoseconds gap_between(std::optional<Nanoseconds> one, std::optional<Nanoseconds> other) {
  return {one && other ? std::abs((*one - *other).count) : 0};
}

// Such a position is drawn anew for each tick.
bool may_be_scattered(const TraceEvent& event, const Policy& policy) {
  const auto scatters = [](const Archetype& archetype) {
    return archetype.hearing && std::ranges::any_of(archetype.hearing->rings, [](const Ring& ring) {
             return ring.scatter.count > 0;
           });
  };
  return (event.kind == EventKind::heard || event.sense == Sense::hearing) &&
         std::ranges::any_of(policy.archetypes, scatters);
}

}  // namespace

Certainty::Certainty(const Scenario& scenario, const Trace& reference, Nanoseconds tolerance)
    : scenario_(scenario),
      tolerance_(tolerance),
      margin_(scenario.tick_rate().ticks_up(tolerance)) {
  const Allowance near = [&](const TraceEvent& /*event*/) { return tolerance * 2; };
  for (std::uint64_t number = 0; number < perturbation_count(tolerance); ++number) {
    Trace other = without_measurements(play(number));
    sort_noises(other);
    for (const Difference& difference : line_up_all(reference, other, near)) note(difference);
  }
  doubt_glimpses(reference);
  for (auto& [key, moments] : timelines_) {
    // What happens at the very end may have moved past it.
    if (tolerance.count > 0) {
      for (Moment& moment :
           std::span(moments).last(std::min<std::size_t>(moments.size(), 2 * margin_.count + 1))) {
        moment.has_doubt = true;
      }
    }
    if (!key.second.empty()) widen_doubts(moments);
  }
  doubt_primaries();
}

void Certainty::doubt_primaries() {
  for (const auto& [key, moments] : timelines_) {
    Timeline& primary = timelines_.at({key.first, ""});
    for (std::size_t tick = 0; tick < moments.size(); ++tick)
      primary[tick].has_doubt |= moments[tick].has_doubt;
  }
  for (auto& [key, moments] : timelines_) {
    if (key.second.empty()) widen_doubts(moments);
  }
}

Certainty::Key Certainty::key_of(const TraceEvent& event) {
  return {event.observer, event.kind == EventKind::primary ? "" : event.target};
}

Certainty::Timeline& Certainty::timeline(const Key& key) {
  return timelines_.try_emplace(key, scenario_.last_tick().count + 1).first->second;
}

const Certainty::Moment* Certainty::find(const TraceEvent& event) const {
  const auto found = timelines_.find(key_of(event));
  if (found == timelines_.end()) return nullptr;
  return &found->second[std::min(event.tick, scenario_.last_tick()).count];
}

std::span<Certainty::Moment> Certainty::around(const TraceEvent& event, Ticks reach) {
  Timeline& moments = timeline(key_of(event));
  return {moments.begin() + std::max(event.tick - reach, Ticks{}).count,
          moments.begin() + std::min(event.tick + reach, scenario_.last_tick()).count + 1};
}

Trace Certainty::play(std::uint64_t perturbation) {
  const Perturbation errors{perturbation, perturbation_count(tolerance_), tolerance_};
  const Scenario moved = perturbed(scenario_, errors);
  PerturbedReference model(moved, errors);
  std::vector<Timeline*> in_order;
  for (const Reference::Observer& observer : model.observers) {
    const std::string& name = scenario_.name_of(observer.id);
    for (const Reference::Pair& pair : observer.pairs) {
      in_order.push_back(&timeline({name, scenario_.name_of(pair.target)}));
    }
    in_order.push_back(&timeline({name, ""}));
  }
  while (!model.finished()) {
    model.step_out_of_phase();
    auto next = in_order.begin();
    const auto add = [&](Condition condition) {
      Condition& all = (**next++)[model.now.count].condition;
      all = all == Condition::unset || all == condition ? condition : Condition::in_between;
    };
    for (const Reference::Observer& observer : model.observers) {
      std::int64_t noticed = 0;
      for (const Reference::Pair& pair : observer.pairs) {
        noticed += pair.state >= State::suspicious ? 1 : 0;
        const bool rests = pair.state < State::suspicious && pair.meter == 0 &&
                           !pair.sensed.anything() && pair.incoming.empty();
        const bool is_in_view = pair.state == State::detected && pair.sensed.seen && !pair.alert &&
                                model.meter_of(pair) == full_meter;
        add(rests        ? Condition::at_rest
            : is_in_view ? Condition::in_full_view
                         : Condition::in_between);
      }
      add(noticed <= 1 ? Condition::at_rest : Condition::in_between);
    }
  }
  return model.play();
}

void Certainty::doubt(const TraceEvent& event) {
  for (Moment& moment : around(event, margin_)) moment.has_doubt = moment.is_busy = true;
}

void Certainty::note(const Difference& difference) {
  const TickRate rate = scenario_.tick_rate();
  const TraceEvent& event = difference.event();
  const TraceEvent& other = difference.is_matched() ? *difference.after : event;
  const Ticks shift = rate.ticks_up(gap_between(event.time, other.time));
  const bool is_same = difference.is_matched() && event.origin == other.origin &&
                       event.from == other.from && shift <= margin_ * 4 + Ticks{1};
  if (!is_same) {
    doubt(event);
    doubt(other);
    return;
  }
  const Ticks spread = std::max(
      shift,
      std::min(margin_ * 4, rate.ticks_up(std::max(gap_between(event.observed, other.observed),
                                                   gap_between(event.expires, other.expires)))));
  const Allowance allowed = [&](const TraceEvent& /*event*/) {
    return tolerance_ + rate.time_up(spread);
  };
  const auto has_other_values = [&] {
    return !compare_traces({.events = {event}}, {.events = {other}}, scenario_, allowed,
                           Particulars::compared)
                .departures.empty();
  };
  const bool differs = (margin_.count > 0 && may_be_scattered(event, *scenario_.policy)) ||
                       (!changed_particulars(event, other).empty() && has_other_values());
  for (Moment& moment : around(event, margin_ + spread)) {
    std::int32_t& most = moment.spread[static_cast<std::size_t>(event.kind)];
    most = std::max(most, static_cast<std::int32_t>(spread.count));
    moment.is_busy = true;
    moment.has_doubtful_values |= differs;
  }
}

// Back to a tick on which no game has an event, so that none is cut off from its counterpart, and
// on to one by which all games have come to the same condition again.
void Certainty::widen_doubts(Timeline& moments) const {
  for (std::size_t tick = moments.size() - 1; tick > 0; --tick) {
    moments[tick - 1].has_doubt |= moments[tick].has_doubt && moments[tick - 1].is_busy;
  }
  std::int64_t settled = 0;
  bool is_open = false;
  for (Moment& moment : moments) {
    const bool is_settled =
        !moment.has_doubt && !moment.is_busy && moment.condition != Condition::in_between;
    settled = is_settled ? settled + 1 : 0;
    is_open = moment.has_doubt || (is_open && settled <= 2 * margin_.count);
    moment.has_doubt = is_open;
  }
}

}  // namespace sightline::inline cmd_certify
