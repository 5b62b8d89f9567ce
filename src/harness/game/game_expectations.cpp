#include "harness/game/game_expectations.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

// What a trace says of one pair, or of one observer's primary, from some tick on.
struct Status {
  State state = State::unknown;
  int sights_seeing = 0;
  bool alerted = false;
  std::string_view primary = "none";

  void apply(const TraceEvent& event) {
    if (event.kind == EventKind::state) state = event.to;
    if (event.kind == EventKind::sight) sights_seeing += event.on ? 1 : -1;
    if (event.kind == EventKind::alert) alerted = true;
    if (event.kind == EventKind::alert_expired) alerted = false;
    if (event.kind == EventKind::primary) {
      primary = event.target.empty() ? std::string_view("none") : event.target;
    }
  }
};

class TraceJudge {
 public:
  TraceJudge(const Trace& trace, const std::set<Report>& reports, const Scenario& scenario)
      : reports_(reports), scenario_(scenario) {
    for (const TraceEvent& event : trace.events) {
      const ActorId target =
          event.kind == EventKind::primary ? nobody : *scenario.find_actor(event.target);
      events_[{*scenario.find_actor(event.observer), target}].push_back(&event);
    }
  }

  std::optional<UnmetExpectation> unmet(const Expectation& wanted) {
    if (wanted.primary && reports_.contains(Report::primary)) {
      if (auto found = on_each_tick(wanted, nobody, &TraceJudge::check_primary)) return found;
    }
    if (wanted.target == nobody) return std::nullopt;
    if (auto found = on_each_tick(wanted, wanted.target, &TraceJudge::check_pair)) return found;
    const Finding finding = check_whole_span(wanted);
    if (!finding) return std::nullopt;
    return UnmetExpectation{&wanted, std::nullopt, finding->wanted, finding->happened};
  }

 private:
  using Check = Finding (TraceJudge::*)(const Expectation&, const Status&) const;

  // Times are rounded to the nanosecond, and so a sum of them may be one over.
  Ticks tick_of(const TraceEvent& event) const {
    return scenario_.tick_rate().ticks_up(std::max(event.time - Nanoseconds{1}, Nanoseconds{}));
  }

  std::optional<UnmetExpectation> on_each_tick(const Expectation& wanted, ActorId target,
                                               Check check) {
    const std::vector<const TraceEvent*>& events = events_[{wanted.observer, target}];
    Status status;
    auto next = events.begin();
    for (Ticks tick = wanted.first; tick <= wanted.last; tick = tick_of(**next)) {
      for (; next != events.end() && tick_of(**next) <= tick; ++next) status.apply(**next);
      if (const Finding finding = (this->*check)(wanted, status)) {
        return UnmetExpectation{&wanted, tick, finding->wanted, finding->happened};
      }
      if (next == events.end()) break;
    }
    return std::nullopt;
  }

  Finding check_primary(const Expectation& wanted, const Status& status) const {
    const std::string name = wanted.primary == nobody ? "none" : scenario_.name_of(*wanted.primary);
    if (name == status.primary) return std::nullopt;
    return Mismatch{"primary " + name, "the primary was " + std::string(status.primary)};
  }

  Finding check_pair(const Expectation& wanted, const Status& status) const {
    const bool is_seen = status.sights_seeing > 0;
    if (reports_.contains(Report::sight) && (wanted.why || wanted.visible) &&
        wanted.visible.value_or(false) != is_seen) {
      return is_seen ? Mismatch{"not visible", "the target was seen"}
                     : Mismatch{"visible", "the target was not seen"};
    }
    if (reports_.contains(Report::alert) && wanted.alerted && wanted.alerted != status.alerted) {
      return status.alerted ? Mismatch{"no alert", "an alert was held"}
                            : Mismatch{"an alert", "no alert was held"};
    }
    return reports_.contains(Report::state) ? check_state(wanted, status.state) : std::nullopt;
  }

  Finding check_whole_span(const Expectation& wanted) {
    std::vector<State> entered;
    std::int64_t heard = 0;
    for (const TraceEvent* event : events_[{wanted.observer, wanted.target}]) {
      if (tick_of(*event) < wanted.first || tick_of(*event) > wanted.last) continue;
      if (event->kind == EventKind::state) entered.push_back(event->to);
      if (event->kind == EventKind::heard) ++heard;
    }
    if (reports_.contains(Report::heard) && wanted.heard && wanted.heard != heard) {
      return Mismatch{counted(*wanted.heard, "noise") + " heard",
                      "it heard " + std::to_string(heard)};
    }
    return reports_.contains(Report::state) ? check_entered(wanted, entered) : std::nullopt;
  }

  const std::set<Report>& reports_;
  const Scenario& scenario_;
  std::map<std::pair<ActorId, ActorId>, std::vector<const TraceEvent*>> events_;
};

}  // namespace

std::vector<UnmetExpectation> unmet_by_trace(const Trace& trace, const std::set<Report>& reports,
                                             const Scenario& scenario) {
  TraceJudge judge(trace, reports, scenario);
  std::vector<UnmetExpectation> all;
  for (const Expectation& wanted : scenario.expectations) {
    if (auto unmet = judge.unmet(wanted)) all.push_back(std::move(*unmet));
  }
  return all;
}

}  // namespace sightline::inline game
