// The part of BehaviorSystem that stands between actors: it shares out roles, and lets blades meet
// bodies.
#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline world {
namespace {

// A body that moves further in a tick is tested against every blade, so that one teleport does not
// widen every search.
constexpr Micrometres long_step = metres(2);

}  // namespace

void BehaviorSystem::share_roles() {
  fighters_.clear();
  for (const ActorId actor : agents_by_name_) {
    const Agent& agent = state_.agents[actor];
    const Behavior* behavior = behavior_of(agent.archetype);
    const bool takes_part = behavior != nullptr && behavior->roles && can_act(actor);
    const TargetBelief* target = takes_part ? knowledge_of(actor).target : nullptr;
    if (target == nullptr || target->state != State::detected) {
      change_role(actor, CombatRole::none, nobody);
      continue;
    }
    const CombatRole held = agent.role_target == target->target ? agent.role : CombatRole::none;
    fighters_.push_back(
        {target->target, {actor, distance(agent.pose.feet, *target->last_known), held}});
  }
  std::sort(fighters_.begin(), fighters_.end(), [&](const Fighter& a, const Fighter& b) {
    return std::tie(a.target, ranks_[a.claim.actor]) < std::tie(b.target, ranks_[b.claim.actor]);
  });
  for (auto fighter = fighters_.begin(); fighter != fighters_.end();) {
    const ActorId target = fighter->target;
    const ActorId leader = fighter->claim.actor;
    claims_.assign(1, (fighter++)->claim);
    // Sharing places with a rival would tell an NPC where that one stands, unsensed.
    for (auto other = fighter; other != fighters_.end() && other->target == target; ++other) {
      if (simulation_.attitude(leader, other->claim.actor) != Attitude::friendly) continue;
      claims_.push_back(other->claim);
      std::rotate(fighter++, other, other + 1);
    }
    assign_roles(library_.roles, claims_, now_);
    for (const RoleClaim& claim : claims_) change_role(claim.actor, claim.role, target);
  }
}

void BehaviorSystem::change_role(ActorId actor, CombatRole role, ActorId target) {
  Agent& agent = state_.agents[actor];
  if (agent.role == role && agent.role_target == target) return;
  shared_state_.events.push_back({now_.tick, actor, target != nobody ? target : agent.role_target,
                                  RoleChanged{agent.role, role}});
  agent.role = role;
  agent.role_target = target;
}

// All blades are swept before any hit lands, so that two fighters can kill each other.
void BehaviorSystem::sweep_blades(bool just_started) {
  hits_.clear();
  bool indexed = false;
  for (const ActorId actor : agents_by_name_) {
    const Agent& agent = state_.agents[actor];
    if (!agent.running || !can_act(actor)) continue;
    const ActionBase& action = *library_.actions[agent.running->action];
    const Ticks elapsed = now_.tick - agent.running->started;
    if (!action.strike || (elapsed.count == 0) != just_started ||
        !strike_is_live(*action.strike, elapsed, now_.rate)) {
      continue;
    }
    if (!std::exchange(indexed, true)) index_bodies();
    sweep_blade(actor, action, elapsed);
  }
  std::sort(hits_.begin(), hits_.end(), [&](const PendingHit& a, const PendingHit& b) {
    return std::tie(ranks_[a.attacker], ranks_[a.victim]) <
           std::tie(ranks_[b.attacker], ranks_[b.victim]);
  });
  for (const PendingHit& hit : hits_) {
    Agent& attacker = state_.agents[hit.attacker];
    if (!admit_hit(*library_.actions[attacker.running->action]->strike, attacker.hits, hit.victim,
                   now_)) {
      continue;
    }
    const std::optional<RunningAction>& defence = state_.agents[hit.victim].running;
    apply_hit(hit, defence && library_.actions[defence->action]->parries);
  }
}

void BehaviorSystem::index_bodies() {
  bodies_.clear();
  far_movers_.clear();
  widest_body_ = {};
  for (const ActorId actor : agents_by_name_) {
    const Agent& agent = state_.agents[actor];
    if (agent.health == 0 || presence_of(actor) == Presence::absent ||
        spec_of(actor).kind != ActorKind::character) {
      continue;
    }
    widest_body_ = std::max(widest_body_, spec_of(actor).body.radius);
    if (within(agent.before.feet, true_pose(actor).feet, long_step)) {
      bodies_.add(actor, 0, true_pose(actor).feet);
    } else {
      far_movers_.push_back(actor);
    }
  }
  bodies_.build();
}

void BehaviorSystem::sweep_blade(ActorId attacker, const ActionBase& action, Ticks elapsed) {
  const Pose& before = state_.agents[attacker].before;
  const Pose& pose = true_pose(attacker);
  const auto try_victim = [&](ActorId victim) {
    const ActorSpec& spec = spec_of(victim);
    const StruckBody body{state_.agents[victim].before.feet, true_pose(victim).feet,
                          spec.body.radius, eye_of(victim)};
    if (victim != attacker && simulation_.attitude(attacker, victim) != Attitude::friendly &&
        sweep_hits(*action.strike, elapsed, now_.rate, before, pose, body) &&
        !shared_state_.terrain.blocks(raised(pose.feet, eye_of(attacker)),
                                      raised(body.feet, body.height))) {
      hits_.push_back({attacker, victim, action.name, action.strike->damage});
    }
  };
  const Micrometres reach = strike_reach(*action.strike) + widest_body_ +
                            xz_distance(before.feet, pose.feet) + long_step + first_beyond({}) * 4;
  bodies_.visit_near(0, pose.feet, reach,
                     [&](const GroupIndex::Member& member) { try_victim(member.actor); });
  for (const ActorId victim : far_movers_) try_victim(victim);
}

void BehaviorSystem::apply_hit(const PendingHit& hit, bool parried) {
  Agent& victim = state_.agents[hit.victim];
  if (victim.health == 0 || presence_of(hit.victim) == Presence::absent) return;
  const std::int64_t damage = parried ? 0 : hit.damage;
  victim.health = std::max<std::int64_t>(0, victim.health - damage);
  shared_state_.events.push_back(
      {now_.tick, hit.attacker, hit.victim, HitLanded{hit.action, damage, victim.health, parried}});
  if (parried) {
    state_.agents[hit.attacker].stimuli.add(Stimulus::parried);
  } else {
    victim.stimuli.add(Stimulus::hit);
    simulation_.report(Damage{now_.rate.time(now_.tick + Ticks{1}), hit.attacker, hit.victim});
  }
}

}  // namespace sightline::inline world
