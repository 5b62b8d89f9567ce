#include "harness/trace/trace_recorder.hpp"

#include "harness/scenario/play/replay.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline trace {
namespace {

struct DescribeBehavior {
  BehaviorLine& out;

  void operator()(const ModeChanged& change) const {
    out.was = change.from.text();
    out.name = change.to.text();
  }
  void operator()(const ActionStarted& start) const {
    out.name = start.action;
    out.by = start.by;
    out.factors = start.factors;
  }
  void operator()(const ActionEnded& end) const {
    out.name = end.action;
    out.flag = end.interrupted;
  }
  void operator()(const RoleChanged& change) const {
    out.was = word(change.from);
    out.name = word(change.to);
  }
  void operator()(const HitLanded& hit) const {
    out.name = hit.action;
    out.damage = hit.damage;
    out.health = hit.health;
    out.flag = hit.parried;
  }
  void operator()(const TravelChanged& change) const {
    out.name = word(change.travel);
    out.at = as_printed(change.at);
    out.goal = as_printed(change.goal);
  }
  void operator()(const TagChanged& change) const {
    out.name = change.tag;
    out.flag = change.added;
  }
  void operator()(const ArchetypeSwapped& swap) const {
    out.was = swap.from;
    out.name = swap.to;
  }
};

TraceEvent event_of(BehaviorLine line, Ticks tick, ActorId actor, ActorId target,
                    const Scenario& scenario) {
  TraceEvent event{tick, scenario.tick_rate().time(tick)};
  if (actor != nobody) event.observer = scenario.name_of(actor);
  if (target != nobody && BehaviorScope{}.names_target(line.kind)) {
    event.target = scenario.name_of(target);
  }
  event.behavior = std::make_shared<const BehaviorLine>(std::move(line));
  return event;
}

}  // namespace

TraceEvent to_trace_event(const BehaviorEvent& event, const Scenario& scenario) {
  static_assert(std::variant_size_v<decltype(event.what)> ==
                static_cast<std::size_t>(BehaviorKind::pose));
  BehaviorLine line{static_cast<BehaviorKind>(event.what.index())};
  std::visit(DescribeBehavior{line}, event.what);
  return event_of(std::move(line), event.tick, event.actor, event.target, scenario);
}

std::vector<TraceEvent> BehaviorRecorder::take(Replay& replay) {
  std::vector<TraceEvent> events;
  const BehaviorSystem* behavior_system = replay.behavior_system();
  if (behavior_system == nullptr || !scope_) return events;
  for (const BehaviorEvent& event : behavior_system->events()) {
    if (auto seen = within_scope(to_trace_event(event, scenario_), *scope_)) {
      events.push_back(std::move(*seen));
    }
  }
  if (!scope_->poses) return events;

  poses_.resize(scenario_.actors.size());
  for (ActorId actor = 0; actor < poses_.size(); ++actor) {
    if (!behavior_system->drives(actor)) continue;
    const Pose& exact = replay.simulation().state().poses[actor];
    const Pose pose{as_printed(exact.feet), exact.facing, {}};
    if (std::exchange(poses_[actor], pose) == pose) continue;
    events.push_back(event_of({.kind = BehaviorKind::pose, .at = pose.feet, .facing = pose.facing},
                              replay.tick(), actor, nobody, scenario_));
  }
  return events;
}

}  // namespace sightline::inline trace
