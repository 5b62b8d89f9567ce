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
  std::set<std::string_view> sights_seeing;
  const TraceEvent* last_state = nullptr;
  bool alerted = false;
  std::string_view primary = "none";

  void apply(const TraceEvent& event) {
    if (event.kind == EventKind::state) state = (last_state = &event)->to;
    if (event.kind == EventKind::sight) sights_seeing.erase(event.sight);
    if (event.kind == EventKind::sight && event.on) sights_seeing.insert(event.sight);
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
      // Once the span has begun, what lasts less than a tick counts too.
      const bool has_begun = tick > wanted.first;
      const Nanoseconds now = has_begun ? (*next)->time : never;
      for (; next != events.end() && tick_of(**next) <= tick && (*next)->time <= now; ++next)
        status.apply(**next);
      if (const Finding finding = (this->*check)(wanted, status)) {
        return UnmetExpectation{&wanted, tick, finding->wanted, finding->happened, finding->state};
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
    const bool is_seen = !status.sights_seeing.empty();
    if (reports_.contains(Report::sight) && (wanted.why || wanted.visible) &&
        wanted.visible.value_or(false) != is_seen) {
      return is_seen ? Mismatch{"not visible", "the target was seen"}
                     : Mismatch{"visible", "the target was not seen"};
    }
    if (reports_.contains(Report::alert) && wanted.alerted && wanted.alerted != status.alerted) {
      return status.alerted ? Mismatch{"no alert", "an alert was held"}
                            : Mismatch{"an alert", "no alert was held"};
    }
    if (!reports_.contains(Report::state)) return std::nullopt;
    Finding finding = check_state(wanted, status.state);
    if (const TraceEvent* since = status.last_state; finding && since != nullptr) {
      if (!since->own_word.empty()) finding->happened += " (" + since->own_word + ')';
      finding->happened += ", from " + time_text(since->time);
    }
    return finding;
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

std::vector<std::string> unanswered_keys(const Expectation& wanted,
                                         const std::set<Report>& reports) {
  std::vector<std::string> keys;
  const auto needs = [&](bool is_asked, Report report) {
    if (is_asked && !reports.contains(report)) keys.emplace_back(word(report));
  };
  needs(!wanted.state.empty() || !wanted.never.empty() || wanted.at_least || wanted.becomes ||
            wanted.changes || wanted.sequence,
        Report::state);
  needs(wanted.visible.has_value(), Report::sight);
  needs(wanted.alerted.has_value(), Report::alert);
  needs(wanted.primary.has_value(), Report::primary);
  needs(wanted.heard.has_value(), Report::heard);
  if (wanted.why) keys.emplace_back("why");
  if (wanted.meter) keys.emplace_back("meter");
  if (wanted.last_known) keys.emplace_back("last_known");
  if (wanted.sense) keys.emplace_back("sense");
  if (wanted.behavior) keys.emplace_back("behavior");
  return keys;
}

std::vector<UnmetExpectation> unmet_by_trace(const Trace& trace, const std::set<Report>& reports,
                                             const Scenario& scenario) {
  TraceJudge judge(trace, reports, scenario);
  std::vector<UnmetExpectation> all;
  for (const Expectation& wanted : scenario.expectations) {
    if (auto unmet = judge.unmet(wanted)) all.push_back(std::move(*unmet));
  }
  drop_met_lines(all);
  return all;
}

}  // namespace sightline::inline game
