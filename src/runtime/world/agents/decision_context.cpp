// The part of BehaviorSystem that decides what an NPC may know.
#include <algorithm>
#include <utility>

#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline world {
namespace {

bool is_stimulus(const Event& event) {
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

// Nothing if the body reaches as high and as low as the eye.
std::optional<Micrometres> height_to_look_at(const ActorState& target, Micrometres eye) {
  const Body& body = target.spec.body;
  const Stance* stance = target.stance == 0 ? nullptr : &body.stances[target.stance - 1];
  const std::vector<BodyPoint>& points = stance != nullptr ? stance->points : body.points;
  Micrometres height = stance != nullptr ? stance->eye : body.eye;
  if (!points.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &BodyPoint::up);
    height = std::clamp(eye, lowest.up, highest.up);
  }
  return height == eye ? std::nullopt : std::optional(height);
}

}  // namespace

void BehaviorSystem::collect_stimuli() {
  beliefs_.clear();
  for (const ActorId actor : agents_by_name_) {
    summaries_[actor] = {.stimuli = std::exchange(state_.agents[actor].stimuli, {})};
  }
  for (const Event& event : simulation_.events()) {
    if (!has_agent(event.observer) || !is_stimulus(event)) continue;
    AwarenessSummary& summary = summaries_[event.observer];
    if (!std::exchange(summary.has_stimulus, true))
      ++state_.agents[event.observer].stimulus_version;
    if (std::holds_alternative<DamageTaken>(event.what)) summary.stimuli.add(Stimulus::hit);
    if (std::holds_alternative<AlertAccepted>(event.what)) summary.stimuli.add(Stimulus::alerted);
  }
}

void BehaviorSystem::summarise(ActorId actor) {
  Agent& agent = state_.agents[actor];
  if (behavior_of(agent.archetype) == nullptr) return;
  const PerceptionMemory& memory = simulation_.observer(actor).memory;
  AwarenessSummary& summary = summaries_[actor];
  summary.first_belief = beliefs_.size();
  const Pair* target = nullptr;
  for (const Pair& pair : memory.pairs) {
    // It ignores those that it has seen dead.
    const auto position =
        std::lower_bound(agent.seen_dead.begin(), agent.seen_dead.end(), pair.target);
    if (position != agent.seen_dead.end() && *position == pair.target) continue;
    if (is_in_view(pair, now_.tick) && has_agent(pair.target) && health(pair.target) == 0) {
      agent.seen_dead.insert(position, pair.target);
      continue;
    }
    TargetBelief& belief = beliefs_.emplace_back(TargetBelief{
        pair.target, pair.state, pair.entered,
        simulation_.compiled_policy().by_archetype[*agent.archetype].rules.rounded_down(pair.meter),
        pair.seen});
    const std::optional<Evidence> last_known = pair.last_known();
    if (!pair.is_tracked() || !last_known) continue;
    belief.last_known = last_known->at;
    belief.age = now_.tick - last_known->tick;
    belief.touched = last_known->sense == Sense::touch && belief.age.count < now_.rate.per_second;
    // If the primary is dead, the most aware of the others stands in, the first by name.
    const auto outranks = [&](const Pair& other) {
      return pair.state != other.state ? pair.state > other.state
                                       : spec_of(pair.target).name < spec_of(other.target).name;
    };
    if (target == nullptr || pair.target == memory.primary ||
        (target->target != memory.primary && outranks(*target))) {
      target = &pair;
    }
  }
  summary.beliefs = beliefs_.size() - summary.first_belief;
  if (target == nullptr || target->state != State::detected) agent.target_height.reset();
  if (target == nullptr) return;
  observe_target(*target, agent, summary);
  if (target->seen || target->is_current(Sense::touch, now_.tick, {}))
    agent.target_height =
        height_to_look_at(simulation_.state().actors[target->target], eye_of(actor));
}

void BehaviorSystem::observe_target(const Pair& pair, Agent& agent, AwarenessSummary& summary) {
  summary.target = pair.target;
  if (is_in_view(pair, now_.tick)) {
    agent.observed = {pair.target, true_pose(pair.target), full_share};
    // What matters is where it looks.
    agent.observed.pose.facing += std::exchange(agent.observed.pose.head, {});
    if (has_agent(pair.target)) {
      const Agent& other = state_.agents[pair.target];
      agent.observed.health = portion(other.health, other.full_health);
      agent.observed.tags = other.tags;
    }
  } else if (!pair.seen) {
    agent.observed.target = nobody;
  }
  summary.is_observed = agent.observed.target == pair.target;
}

Knowledge BehaviorSystem::knowledge_of(ActorId actor) const {
  const Agent& agent = state_.agents[actor];
  const AwarenessSummary& summary = summaries_[actor];
  const std::span beliefs = std::span(beliefs_).subspan(summary.first_belief, summary.beliefs);
  return {beliefs,
          simulation_.observer(actor).memory.forgotten,
          named_,
          find_target(beliefs, summary.target),
          summary.is_observed ? &agent.observed : nullptr,
          agent.stimulus_version};
}

// Only living NPCs are known to their side without being sensed: a scripted player never is.
void BehaviorSystem::index_companions() {
  const bool any_target =
      std::any_of(agents_by_name_.begin(), agents_by_name_.end(),
                  [&](ActorId actor) { return summaries_[actor].target != nobody; });
  shared_state_.groups.clear();
  shared_state_.teammates.clear();
  for (const ActorId actor : agents_by_name_) {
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
