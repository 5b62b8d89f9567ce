#include "harness/trace/invariants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/invariants_pair.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {

class InvariantChecker::Audit {
 public:
  Audit(const Scenario& scenario, Reported reported, TimeTolerance tolerance)
      : context_{scenario, reported}, tolerance_(std::move(tolerance)) {}

  void add(TraceEvent event) {
    if (event.behavior) {
      if (event.behavior->kind == BehaviorKind::archetype) context_.swapped.insert(event.observer);
      return;
    }
    if (!present_.empty() && event.time != present_.front().time) take_present();
    if (event.kind != EventKind::primary) present_.push_back(std::move(event));
  }

  std::vector<Violation> finish(Nanoseconds end) {
    take_present();
    for (auto& [actors, pair] : pairs_) pair.check_alert_has_gone(end);
    std::sort(context_.violations.begin(), context_.violations.end(),
              [](const Violation& a, const Violation& b) {
                return std::pair(a.time, a.invariant) < std::pair(b.time, b.invariant);
              });
    return context_.violations;
  }

 private:
  using Actors = std::pair<ActorId, ActorId>;

  // Causes before their effects, in whatever order a game logged them.
  void take_present() {
    for (const EventKind phase :
         {EventKind::damage, EventKind::alert_expired, EventKind::alert, EventKind::state}) {
      for (const TraceEvent& event : present_) {
        if (std::max(event.kind, EventKind::damage) == phase) take(event);
      }
    }
    present_.clear();
  }

  void take(const TraceEvent& event) {
    PairAudit* pair = pair_of(event.observer, event.target);
    if (pair == nullptr) {
      record_violation(context_.violations, {Invariant::legal_change, event.time, event.observer,
                                             event.target, "the scenario has no such pair"});
    } else if (event.kind == EventKind::state) {
      pair->take_state(event);
    } else if (event.kind == EventKind::alert) {
      pair->take_alert(event, pair_of(event.origin, event.target));
    } else if (event.kind == EventKind::alert_expired) {
      pair->take_expiry(event);
    } else {
      pair->take_sense(event);
    }
  }

  PairAudit* pair_of(const std::string& observer_name, const std::string& target_name) {
    const Scenario& scenario = context_.scenario;
    const std::optional<ActorId> observer = scenario.find_actor(observer_name);
    const std::optional<ActorId> target = scenario.find_actor(target_name);
    if (!observer || !target) return nullptr;
    const Actors actors{*observer, *target};
    if (const auto known = pairs_.find(actors); known != pairs_.end()) return &known->second;
    if (!scenario.may_pair(*observer, *target) && !context_.swapped.contains(observer_name)) {
      return nullptr;
    }
    const auto tolerance = tolerance_ ? std::optional(tolerance_(observer_name)) : std::nullopt;
    return &pairs_.try_emplace(actors, context_, *observer, *target, tolerance).first->second;
  }

  PairAudit::Context context_;
  TimeTolerance tolerance_;
  std::vector<TraceEvent> present_;  // The events of the newest time.
  std::map<Actors, PairAudit> pairs_;
};

InvariantChecker::InvariantChecker(const Scenario& scenario, Reported reported,
                                   TimeTolerance tolerance)
    : audit_(std::make_unique<Audit>(scenario, reported, std::move(tolerance))) {}

InvariantChecker::~InvariantChecker() = default;

void InvariantChecker::add(TraceEvent event) {
  audit_->add(std::move(event));
}

std::vector<Violation> InvariantChecker::finish(Nanoseconds end) {
  return audit_->finish(end);
}

Failure failure_of(const Violation& violation, const Place& place) {
  Failure failure{
      place,
      fmt::format("invariant '{}' is broken: {} -> {}, at {}", word(violation.invariant),
                  violation.observer, violation.target, time_text(violation.time)),
      {violation.cause}};
  if (violation.count > 1)
    failure.details.push_back("and " + counted(violation.count - 1, "more time"));
  return failure;
}

std::vector<Failure> check_invariants(const Trace& trace, Reported reported,
                                      const Scenario& scenario, const Place& place,
                                      const TimeTolerance& tolerance) {
  InvariantChecker checker(scenario, reported, tolerance);
  for (const TraceEvent& event : trace.behavior) checker.add(event);
  for (const TraceEvent& event : trace.events) checker.add(event);
  std::vector<Failure> failures;
  for (const Violation& violation : checker.finish(trace.end)) {
    failures.push_back(failure_of(violation, place));
  }
  return failures;
}

Reported reported_at(Detail detail) {
  return detail == Detail::states ? Reported{} : Reported{true, true, true, true, true, true};
}

Reported reported_by(const GameTrace& game) {
  const auto has = [&](Report report) { return game.reports.contains(report); };
  return {has(Report::sight),  has(Report::heard), has(Report::touch),
          has(Report::damage), has(Report::alert), has(Report::last_known)};
}

std::vector<std::string_view> unchecked_invariants(Reported reported, const Scenario& scenario) {
  const auto anyone = [&](const auto& has) {
    return std::any_of(scenario.actors.begin(), scenario.actors.end(), [&](const Actor& actor) {
      return actor.spec.archetype && has(scenario.policy->archetypes[*actor.spec.archetype]);
    });
  };
  std::vector<std::string_view> missing;
  const auto need = [&](std::string_view name, bool is_reported, bool matters) {
    if (!is_reported && matters) missing.push_back(name);
  };
  need("sight", reported.sight, anyone([](const Archetype& one) { return !one.sights.empty(); }));
  need("heard", reported.heard,
       !scenario.noises.empty() && anyone([](const Archetype& one) { return !!one.hearing; }));
  need("touch", reported.touch, anyone([](const Archetype& one) { return one.touch; }));
  need("damage", reported.damage, !scenario.damage.empty());
  need("alert", reported.alerts, anyone([](const Archetype& one) { return !!one.alerts; }));
  need("last_known", reported.last_known, true);
  return missing;
}

}  // namespace sightline::inline trace
