// The part of BehaviorSystem that decides what an NPC may know.
#include <algorithm>
#include <utility>

#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline world {
namespace {

bool is_news(const Event& event) {
  if (const auto* sight = std::get_if<SightFlipped>(&event.what)) return sight->visible;
  if (const auto* touch = std::get_if<TouchFlipped>(&event.what)) return touch->contact;
  return std::holds_alternative<NoiseHeard>(event.what) ||
         std::holds_alternative<DamageTaken>(event.what) ||
         std::holds_alternative<AlertAccepted>(event.what);
}

// A sight's verdict outlives its sample, and the target may have gone from view since.
bool is_in_view(const Pair& pair, Ticks now) {
  return pair.seen && pair.last_offer[static_cast<std::size_t>(Sense::sight)] == now &&
         pair.evidence && pair.evidence->tick == now && pair.evidence->sense <= Sense::sight;
}

}  // namespace

void BehaviorSystem::take_news() {
  beliefs_.clear();
  for (const ActorId actor : roll_) {
    briefs_[actor] = {.stimuli = std::exchange(state_.agents[actor].stimuli, {})};
  }
  for (const Event& event : simulation_.events()) {
    if (!is_enlisted(event.observer) || !is_news(event)) continue;
    Brief& brief = briefs_[event.observer];
    if (!std::exchange(brief.has_news, true)) ++state_.agents[event.observer].stimulus_version;
    if (std::holds_alternative<DamageTaken>(event.what)) brief.stimuli.add(Stimulus::hit);
    if (std::holds_alternative<AlertAccepted>(event.what)) brief.stimuli.add(Stimulus::alerted);
  }
}

void BehaviorSystem::brief(ActorId actor) {
  Agent& agent = state_.agents[actor];
  if (behavior_of(agent.archetype) == nullptr) return;
  const PerceptionMemory& mind = simulation_.state().observers[actor].mind;
  Brief& brief = briefs_[actor];
  brief.first_belief = beliefs_.size();
  const Pair* target = nullptr;
  for (const Pair& pair : mind.pairs) {
    // It has no more business with those that it has seen dead.
    const auto grave =
        std::lower_bound(agent.seen_dead.begin(), agent.seen_dead.end(), pair.target);
    if (grave != agent.seen_dead.end() && *grave == pair.target) continue;
    if (is_in_view(pair, now_.tick) && is_enlisted(pair.target) && health(pair.target) == 0) {
      agent.seen_dead.insert(grave, pair.target);
      continue;
    }
    TargetBelief& belief = beliefs_.emplace_back(TargetBelief{
        pair.target, pair.state, pair.entered,
        simulation_.roles().by_archetype[*agent.archetype].rules.rounded_down(pair.meter),
        pair.seen});
    const std::optional<Evidence> last_known = pair.last_known();
    if (!pair.is_tracked() || !last_known) continue;
    belief.last_known = last_known->at;
    belief.age = now_.tick - last_known->tick;
    // If the primary is dead, the most aware of the others stands in, the first by name.
    const auto outranks = [&](const Pair& other) {
      return pair.state != other.state ? pair.state > other.state
                                       : spec_of(pair.target).name < spec_of(other.target).name;
    };
    if (target == nullptr || pair.target == mind.primary ||
        (target->target != mind.primary && outranks(*target))) {
      target = &pair;
    }
  }
  brief.beliefs = beliefs_.size() - brief.first_belief;
  if (target != nullptr) look_at(*target, agent, brief);
}

void BehaviorSystem::look_at(const Pair& pair, Agent& agent, Brief& brief) {
  brief.target = pair.target;
  if (is_in_view(pair, now_.tick)) {
    agent.glimpse = {pair.target, true_pose(pair.target), full_share};
    // What matters is where it looks.
    agent.glimpse.pose.facing += std::exchange(agent.glimpse.pose.head, {});
    if (is_enlisted(pair.target)) {
      const Agent& other = state_.agents[pair.target];
      agent.glimpse.health = portion(other.health, other.full_health);
      agent.glimpse.tags = other.tags;
    }
  } else if (!pair.seen) {
    agent.glimpse.target = nobody;
  }
  brief.glimpsed = agent.glimpse.target == pair.target;
}

Knowledge BehaviorSystem::knowledge_of(ActorId actor) const {
  const Agent& agent = state_.agents[actor];
  const Brief& brief = briefs_[actor];
  const std::span beliefs = std::span(beliefs_).subspan(brief.first_belief, brief.beliefs);
  return {beliefs,
          simulation_.state().observers[actor].mind.forgotten,
          named_,
          find_target(beliefs, brief.target),
          brief.glimpsed ? &agent.glimpse : nullptr,
          agent.stimulus_version};
}

// Only living NPCs are known to their side without being sensed: a scripted player never is.
void BehaviorSystem::index_companions() {
  const bool any_target = std::any_of(
      roll_.begin(), roll_.end(), [&](ActorId actor) { return briefs_[actor].target != nobody; });
  shared_state_.groups.clear();
  shared_state_.teammates.clear();
  for (const ActorId actor : roll_) {
    const Agent& agent = state_.agents[actor];
    if (!can_act(actor) || behavior_of(agent.archetype) == nullptr) continue;
    if (agent.group) shared_state_.groups.add(actor, *agent.group, agent.pose.feet);
    if (any_target)
      shared_state_.teammates.add(actor, teams_.id(spec_of(actor).team), agent.pose.feet);
  }
  shared_state_.groups.build();
  shared_state_.teammates.build();
}

}  // namespace sightline::inline world
