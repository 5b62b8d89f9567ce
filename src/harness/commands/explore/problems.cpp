#include "harness/commands/explore/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "harness/commands/explore/variation.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/trace/invariants.hpp"
#include "harness/trace/npc_invariants.hpp"
#include "harness/trace/requirements/monitors/breaches.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_explore {
namespace {

// Twice there and back within a second is more than a player can follow, or cause on purpose.
constexpr std::size_t flicker_changes = 4;
constexpr Nanoseconds flicker_span = seconds(1);

void add(std::vector<Problem>& problems, Problem problem) {
  const auto is_alike = [&](const Problem& known) { return known.kind == problem.kind; };
  if (std::none_of(problems.begin(), problems.end(), is_alike)) {
    problems.push_back(std::move(problem));
  }
}

class FlickerWatch {
 public:
  FlickerWatch(const Scenario& run, std::vector<Problem>& problems)
      : run_(run), problems_(problems) {}

  void take(const Event& event) {
    if (const auto* change = std::get_if<StateChanged>(&event.what)) {
      take_state(event, *change);
    } else if (std::holds_alternative<PrimaryChanged>(event.what)) {
      take_primary(event);
    }
  }

 private:
  template <class Value>
  struct Change {
    Ticks tick;
    Value from;
  };

  // Whether this change ends a quick run of them, back where the run began.
  template <class Value>
  bool comes_back(std::deque<Change<Value>>& recent, Change<Value> change, Value to) const {
    recent.push_back(change);
    if (recent.size() > flicker_changes) recent.pop_front();
    return recent.size() == flicker_changes && recent.front().from == to &&
           change.tick - recent.front().tick <= run_.tick_rate().ticks_down(flicker_span);
  }

  void take_state(const Event& event, const StateChanged& change) {
    auto& recent = states_[{event.observer, event.target}];
    if (!comes_back(recent, {event.tick, change.from}, change.to)) return;
    // Told from its first drop, which is what hysteresis prevents.
    if (recent[1].from > change.to) return;
    report("flicker-", event, recent.front().tick,
           fmt::format("'{}' drops '{}' from {} and comes back, in {} changes",
                       run_.name_of(event.observer), run_.name_of(event.target), word(change.to),
                       flicker_changes),
           fmt::format("never: {}", word(recent[1].from)));
  }

  void take_primary(const Event& event) {
    ActorId& primary = primaries_.try_emplace(event.observer, nobody).first->second;
    const ActorId before = std::exchange(primary, event.target);
    auto& recent = switches_[event.observer];
    if (before == nobody || event.target == nobody) return recent.clear();
    if (!comes_back(recent, {event.tick, before}, event.target)) return;
    report("primary-flicker-", event, recent.front().tick,
           fmt::format("'{}' turns from its primary '{}' and comes back, in {} switches",
                       run_.name_of(event.observer), run_.name_of(event.target), flicker_changes),
           "primary: " + yaml_scalar(run_.name_of(event.target)));
  }

  void report(const std::string& kind, const Event& event, Ticks first, const std::string& what,
              std::string check) {
    add(problems_, {kind + run_.archetype_of(event.observer).name,
                    what + " within " + time_text(event.tick - first, run_.tick_rate()),
                    run_.name_of(event.observer), run_.name_of(event.target), first, event.tick,
                    std::move(check)});
  }

  const Scenario& run_;
  std::vector<Problem>& problems_;
  std::map<std::pair<ActorId, ActorId>, std::deque<Change<State>>> states_;
  std::map<ActorId, ActorId> primaries_;
  std::map<ActorId, std::deque<Change<ActorId>>> switches_;
};

// What the promise asks for on the tick at which it is broken.
std::string check_of(Promise promise) {
  switch (promise) {
    case Promise::never_detects_under:
      return "never: detected";
    case Promise::survives_cover:
      return "never: lost";
    case Promise::calm_within:
      return "state: [unknown, forgotten]";
    case Promise::alerts_stay_within:
      break;
  }
  return "alerted: false";
}

}  // namespace

std::vector<Problem> find_problems(const Scenario& run, std::span<const Requirement> requirements) {
  std::vector<Problem> problems;
  FlickerWatch flicker(run, problems);
  InvariantChecker invariants(run, reported_at(Detail::full));
  BehaviorRecorder recorder(run, scope_of(Detail::full));
  NpcInvariants npcs(run);
  for (Replay replay(run, replay_options_of(run)); replay.next_tick();) {
    npcs.observe(replay);
    for (const TraceEvent& event : recorder.take(replay)) invariants.add(event);
    for (const Event& event : replay.simulation().events()) {
      flicker.take(event);
      invariants.add(to_trace_event(event, run));
    }
  }
  for (const Violation& broken : invariants.finish(run.tick_rate().time(run.last_tick()))) {
    const Ticks tick = run.tick_rate().ticks_up(broken.time);
    add(problems, {fmt::format("invariant-{}", word(broken.invariant)),
                   failure_of(broken, {}).summary + ": " + broken.cause, broken.observer,
                   broken.target, tick, tick, "changes: 0"});
  }
  for (const NpcFault& fault : npcs.faults()) {
    add(problems,
        {.kind = fmt::format("npc-{}-{}", word(fault.rule), run.archetype_of(fault.actor).name),
         .what = failure_of(fault, run).summary + ": " + fault.what,
         .observer = run.name_of(fault.actor),
         .first = fault.tick,
         .last = fault.tick});
  }
  for (const Breach& breach : find_breaches(run, requirements, Breaches::within_bounds)) {
    const Requirement& broken = *breach.requirement;
    add(problems, {"requirement-" + broken.name,
                   fmt::format("'{}' ({}) is broken: {}", broken.name,
                               describe(broken, *run.policy), breach.what),
                   run.name_of(breach.observer), run.name_of(breach.target), breach.tick,
                   breach.tick, check_of(broken.promise)});
  }
  return problems;
}

}  // namespace sightline::inline cmd_explore
