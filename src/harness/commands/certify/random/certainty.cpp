#include "harness/commands/certify/random/certainty.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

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

bool is_flip(const TraceEvent& event) {
  return event.kind == EventKind::sight || event.kind == EventKind::touch;
}

// What a flip is of.
using Verdict = std::tuple<std::string, std::string, EventKind, std::string>;

Verdict verdict_of(const TraceEvent& flip) {
  return {flip.observer, flip.target, flip.kind, flip.sight};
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

Trace without_measurements(Trace trace) {
  for (TraceEvent& event : trace.events) {
    event.distance.reset();
    event.angle.reset();
    event.meter.reset();
    // Whether it has been noticed before may have been decided on an edge.
    if (event.from == State::forgotten) event.from = State::unknown;
  }
  return trace;
}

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
    widen_doubts(moments);
  }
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
    const auto add = [&](Footing footing) {
      Footing& all = (**next++)[model.now.count].footing;
      all = all == Footing::unset || all == footing ? footing : Footing::in_between;
    };
    for (const Reference::Observer& observer : model.observers) {
      std::int64_t noticed = 0;
      for (const Reference::Pair& pair : observer.pairs) {
        noticed += pair.state >= State::suspicious ? 1 : 0;
        const bool rests = pair.state < State::suspicious && pair.meter == 0 &&
                           !pair.sensed.anything() && pair.incoming.empty();
        const bool is_certain = pair.state == State::detected && pair.sensed.seen && !pair.alert &&
                                model.meter_of(pair) == full_meter;
        add(rests ? Footing::at_rest : is_certain ? Footing::certain_of_it : Footing::in_between);
      }
      add(noticed <= 1 ? Footing::at_rest : Footing::in_between);
    }
  }
  return model.play();
}

void Certainty::doubt(const TraceEvent& event) {
  for (Moment& moment : around(event, margin_)) moment.has_doubt = moment.is_busy = true;
}

// A long frame may step over them.
void Certainty::doubt_glimpses(const Trace& reference) {
  std::map<Verdict, const TraceEvent*> last_flip;
  for (const TraceEvent& event : reference.events) {
    if (!is_flip(event)) continue;
    const TraceEvent* last = std::exchange(last_flip[verdict_of(event)], &event);
    if (last != nullptr && event.time - last->time <= tolerance_) doubt(*last);
  }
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
// on to one by which all games have come to the same footing again.
void Certainty::widen_doubts(Timeline& moments) const {
  for (std::size_t tick = moments.size() - 1; tick > 0; --tick) {
    moments[tick - 1].has_doubt |= moments[tick].has_doubt && moments[tick - 1].is_busy;
  }
  std::int64_t settled = 0;
  bool is_open = false;
  for (Moment& moment : moments) {
    const bool is_settled =
        !moment.has_doubt && !moment.is_busy && moment.footing != Footing::in_between;
    settled = is_settled ? settled + 1 : 0;
    is_open = moment.has_doubt || (is_open && settled <= 2 * margin_.count);
    moment.has_doubt = is_open;
  }
}

Trace Certainty::certain_part(Trace trace) const {
  std::erase_if(trace.events, [&](const TraceEvent& event) {
    const Moment* moment = find(event);
    return moment != nullptr && moment->has_doubt;
  });
  for (TraceEvent& event : trace.events) {
    const Moment* moment = find(event);
    if (moment == nullptr || !moment->has_doubtful_values) continue;
    event.why.reset();
    event.at.reset();
    event.sense.reset();
    event.observed.reset();
    event.expires.reset();
    event.hops.reset();
    event.sender.clear();
  }
  return trace;
}

// Frames can show a verdict going to and fro where ticks of any phase show one change.
Trace Certainty::without_flicker(const Trace& wanted, const Trace& game) const {
  std::map<Verdict, const TraceEvent*> last_extra;
  std::set<const TraceEvent*> flicker;
  const Allowance allowed = [&](const TraceEvent& event) { return allowance(event); };
  for (const auto& [before, after] : line_up_all(wanted, game, allowed)) {
    if (before != nullptr || !is_flip(*after)) continue;
    const Moment* moment = find(*after);
    if (moment == nullptr || !moment->is_busy) continue;
    const TraceEvent*& last = last_extra[verdict_of(*after)];
    if (last != nullptr && after->time - last->time <= tolerance_) flicker.insert({last, after});
    last = after;
  }
  Trace steady{.rate = game.rate, .end = game.end};
  for (const TraceEvent& event : game.events) {
    if (!flicker.contains(&event)) steady.events.push_back(event);
  }
  return steady;
}

Comparison Certainty::compare(const Trace& wanted, const Trace& game) const {
  const Trace certain = certain_part(wanted);
  return compare_traces(
      certain, without_flicker(certain, certain_part(game)), scenario_,
      [&](const TraceEvent& event) { return allowance(event); }, Particulars::compared);
}

Nanoseconds Certainty::allowance(const TraceEvent& event) const {
  const Moment* moment = find(event);
  if (moment == nullptr) return tolerance_;
  return tolerance_ +
         scenario_.tick_rate().time_up({moment->spread[static_cast<std::size_t>(event.kind)]});
}

}  // namespace sightline::inline cmd_certify
