#include "harness/scenario/play/stuck_watch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline scenario {
namespace {

std::string obstacle_text(const Blockage& obstacle, const Scenario& scenario) {
  const std::string at = point_text(obstacle.at, scenario.space);
  const std::string name =
      obstacle.object
          ? '\'' + scenario.level.collision->mesh().objects[*obstacle.object].name + '\''
          : "the level";
  switch (obstacle.kind) {
    case Blockage::Kind::wall:
      return fmt::format("{} is in the way at {}", name, at);
    case Blockage::Kind::slope:
      return fmt::format("{} is steeper than 45 degrees at {}", name, at);
    case Blockage::Kind::ledge:
      return "the floor ends at " + at;
    case Blockage::Kind::no_path:
      break;
  }
  return obstacle.object ? name + " shuts the way" : "no path leads there";
}

}  // namespace

std::string stuck_text(const Stuck& stuck, const Scenario& scenario) {
  return fmt::format("at {}, on its way to {}: {}", point_text(stuck.feet, scenario.space),
                     point_text(stuck.goal, scenario.space),
                     obstacle_text(stuck.obstacle, scenario));
}

const Stuck* StuckWatch::find(ActorId actor) const {
  const auto found = stuck_.find(actor);
  return found == stuck_.end() ? nullptr : &found->second;
}

void StuckWatch::observe(const BehaviorSystem& behavior_system, Ticks now) {
  std::erase_if(stuck_, [&](const auto& entry) {
    return in_xz(behavior_system.pose(entry.first).feet) != in_xz(entry.second.feet);
  });
  std::erase_if(skipped_from_, [&](const auto& entry) {
    return in_xz(behavior_system.pose(entry.first.first).feet) != in_xz(entry.second);
  });
  for (const Setback& setback : behavior_system.decisions().setbacks) {
    const Agent& agent = behavior_system.state().agents[setback.actor];
    const Point feet = agent.pose.feet;
    // To give up on a noise that is out of reach, or to skip a stop, is a decision. A patrol is
    // stuck once a whole round has taken it nowhere, or if it cannot get back to its post.
    if (setback.obstacle.kind == Blockage::Kind::no_path) {
      if (std::ranges::count(agent.patrol, setback.goal, &PatrolStop::at) > 0) {
        if (skipped_from_.try_emplace({setback.actor, setback.goal}, feet).second) continue;
      } else if (setback.goal != agent.post.feet || feet == agent.post.feet) {
        continue;
      }
    }
    stuck_.try_emplace(setback.actor, Stuck{now, feet, setback.goal, setback.obstacle});
  }
}

}  // namespace sightline::inline scenario
