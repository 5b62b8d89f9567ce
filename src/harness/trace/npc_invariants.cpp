#include "harness/trace/npc_invariants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "harness/trace/npc_step.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

constexpr Nanoseconds longest_lapse = seconds(1);
constexpr Nanoseconds longest_overlap = seconds(2);
constexpr Nanoseconds longest_stall = seconds(10);

bool is_bound_by_level(const NpcStep& step) {
  return step.behavior->movement.is_solid() && !step.agent().move.on_link;
}

bool can_make_room(const NpcStep& step) {
  return step.behavior->movement.speed.count > 0 && !step.agent().running;
}

bool is_expected(const Scenario& scenario, ActorId actor, Ticks tick) {
  return std::ranges::any_of(scenario.expectations, [&](const Expectation& wanted) {
    return wanted.observer == actor && wanted.behavior && wanted.behavior->stuck == true &&
           wanted.first <= tick && tick <= wanted.last;
  });
}

std::string advice_on(const NpcFault& fault, const Scenario& scenario) {
  const NpcRule rule = fault.rule;
  if (fault.floor_went) {
    return "an NPC does not fall, nor ride a floor before it has left its post; keep the floor "
           "there, give it a 'path' with the floor's keyframes, or write 'collides: false' in its "
           "'movement' if it flies";
  }
  if (rule == NpcRule::floor) {
    return "start its feet on the floor; in its 'movement', raise 'step_height' if the navmesh "
           "climbs more, or write 'collides: false' if it flies";
  }
  if (rule != NpcRule::stuck) return {};
  return fmt::format("{}, or expect 'stuck: true' of it",
                     scenario.level.navmesh ? "open a way for it"
                                            : "add 'navmesh: {}' to 'level' so that it goes round");
}

}  // namespace

Failure failure_of(const NpcFault& fault, const Scenario& scenario) {
  const std::string& name = scenario.name_of(fault.actor);
  const TickRate rate = scenario.tick_rate();
  const std::string deed = fault.rule == NpcRule::stuck
                               ? "is stuck"
                               : fmt::format("breaks the invariant '{}'", word(fault.rule));
  Failure failure{
      .place = {scenario.file},
      .summary = fmt::format("{} {} at {}", name, deed, tick_text(fault.tick, rate)),
      .details = {fault.what},
      .moment = FailedMoment{fault.actor, nobody, fault.tick},
      .headlines = {{rate.time(fault.tick),
                     fmt::format("{} {} at {}", name, deed, time_text(fault.tick, rate)),
                     "an NPC " + deed}}};
  if (std::string advice = advice_on(fault, scenario); !advice.empty())
    failure.details.push_back(std::move(advice));
  return failure;
}

void NpcInvariants::add(NpcRule rule, ActorId actor, Ticks tick,
                        const std::optional<std::string>& what, bool floor_went) {
  const auto is_alike = [&](const NpcFault& known) {
    return known.rule == rule && known.actor == actor;
  };
  if (what && std::ranges::none_of(faults_, is_alike))
    faults_.push_back({rule, actor, tick, *what, floor_went});
}

void NpcInvariants::observe(Replay& replay) {
  const BehaviorSystem* behavior_system = replay.behavior_system();
  if (behavior_system == nullptr) return;
  const SimulationState& state = replay.simulation().state();
  streaks_.resize(scenario_.actors.size());
  std::vector<NpcStep> steps;
  for (ActorId actor = 0; actor < scenario_.actors.size(); ++actor) {
    if (!behavior_system->drives(actor) || state.actors[actor].presence != Presence::active ||
        behavior_system->health(actor) == 0) {
      continue;
    }
    const Behavior* behavior =
        scenario_.policy->archetypes[*state.actors[actor].spec.archetype].behavior.get();
    // A step is that of the archetype which it had.
    const auto was_swapped = [&](const BehaviorEvent& event) {
      return event.actor == actor && std::holds_alternative<ArchetypeSwapped>(event.what);
    };
    if (behavior == nullptr || std::ranges::any_of(behavior_system->events(), was_swapped))
      continue;
    check_step(
        steps.emplace_back(NpcStep{&scenario_, &replay.simulation(), behavior_system, behavior,
                                   actor, state.poses[actor], behavior_system->pose(actor)}),
        replay.tick());
  }
  std::erase_if(steps, [](const NpcStep& step) { return !is_bound_by_level(step); });
  check_stacking(steps, replay.tick());
  check_stuck(replay);
}

void NpcInvariants::check_floor_stays(const NpcStep& step, Ticks now) {
  std::optional<Floor>& floor = streaks_[step.actor].floor;
  const SceneQuery& scene = step.simulation->scene_query();
  if (!is_bound_by_level(step)) return floor.reset();
  if (const std::optional<std::uint32_t> object = object_underfoot(step)) {
    floor = Floor{*object, scene.object_pose(*object)};
    return;
  }
  if (!floor) return;
  const bool is_there = scene.is_present(floor->object);
  if (is_there && scene.object_pose(floor->object) == floor->pose) return;
  if (!step.moves() && has_floor_within_a_step(step)) return;
  if (const std::optional<std::string> what = left_floor(step)) {
    add(NpcRule::floor, step.actor, now,
        fmt::format("its floor '{}' has {}: {}",
                    scenario_.level.collision->mesh().objects[floor->object].name,
                    is_there ? "moved" : "gone", *what),
        true);
  }
}

void NpcInvariants::check_step(const NpcStep& step, Ticks now) {
  Streaks& streaks = streaks_[step.actor];
  if (!scenario_.doors.empty()) check_floor_stays(step, now);
  if (step.moves() && is_bound_by_level(step) && scenario_.level.collision) {
    add(NpcRule::walls, step.actor, now, crossed_wall(step));
    // A level may have walls and no floor.
    if (!streaks.has_floor) streaks.has_floor = has_floor_beneath(step, step.from.feet);
    if (*streaks.has_floor) add(NpcRule::floor, step.actor, now, left_floor(step));
  }
  const auto count = [&](NpcRule rule, Ticks& streak, Nanoseconds longest,
                         const std::optional<std::string>& what) {
    streak = what ? streak + Ticks{1} : Ticks{};
    if (streak > scenario_.tick_rate().ticks_up(longest)) add(rule, step.actor, now, what);
  };
  count(NpcRule::distance, streaks.crowding, longest_lapse, crowds_target(step));
  count(NpcRule::gaze, streaks.staring, longest_lapse, looks_past_target(step));
  std::optional<std::string> stall;
  if (marks_time(step) && !step.agent().move.on_link) {
    stall = fmt::format(
        "at {}, it has come no nearer to {} for {}", point_text(step.to.feet, scenario_.space),
        point_text(*step.agent().travelling_to, scenario_.space), time_text(longest_stall));
  }
  count(NpcRule::stuck, streaks.stalling, longest_stall, stall);
}

// Two who pass each other do not keep one offset.
void NpcInvariants::check_stacking(std::vector<NpcStep>& steps, Ticks now) {
  std::ranges::sort(steps, {},
                    [](const NpcStep& step) { return std::pair(step.to.feet.x, step.actor); });
  Micrometres widest;
  for (const NpcStep& step : steps) widest = std::max(widest, step.body().radius);
  for (auto one = steps.begin(); one != steps.end(); ++one) {
    for (auto other = one + 1;
         other != steps.end() && other->to.feet.x - one->to.feet.x < widest.count; ++other) {
      const auto& [a, b] =
          one->actor < other->actor ? std::tie(*one, *other) : std::tie(*other, *one);
      const Point offset = b.to.feet - a.to.feet;
      const std::int64_t least = (a.body().radius + b.body().radius).count / 2;
      if (squared_length(offset) >= Int128{least} * least ||
          !(can_make_room(a) || can_make_room(b)) || a.simulation->primary(a.actor) == b.actor ||
          a.simulation->primary(b.actor) == a.actor) {
        continue;
      }
      Overlap& overlap =
          overlaps_.try_emplace({a.actor, b.actor}, Overlap{offset, now, now}).first->second;
      if (!within(offset, overlap.offset, {20'000})) overlap = {offset, now, now};
      overlap.last = now;
      if (now - overlap.since <= scenario_.tick_rate().ticks_up(longest_overlap)) continue;
      add(NpcRule::stacking, b.actor, now,
          fmt::format("it has been on one spot with '{}' for {}, now at {}",
                      scenario_.name_of(a.actor), time_text(longest_overlap),
                      point_text(b.to.feet, scenario_.space)));
    }
  }
  std::erase_if(overlaps_, [&](const auto& entry) { return entry.second.last != now; });
}

void NpcInvariants::check_stuck(const Replay& replay) {
  for (const auto& [actor, stuck] : replay.stuck_watch().all()) {
    if (stuck.since == replay.tick()) unexpected_.emplace(std::pair(actor, stuck.since), stuck);
    if (is_expected(scenario_, actor, replay.tick())) unexpected_.erase({actor, stuck.since});
  }
}

std::vector<NpcFault> NpcInvariants::faults() const {
  std::vector<NpcFault> all = faults_;
  ActorId last = nobody;
  for (const auto& [key, stuck] : unexpected_) {
    if (std::exchange(last, key.first) != key.first)
      all.push_back({NpcRule::stuck, key.first, stuck.since, stuck_text(stuck, scenario_)});
  }
  std::ranges::sort(all, {},
                    [](const NpcFault& one) { return std::tuple(one.tick, one.actor, one.rule); });
  return all;
}

}  // namespace sightline::inline trace
