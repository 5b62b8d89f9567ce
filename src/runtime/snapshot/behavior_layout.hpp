// Behaviour's part of a snapshot. It is frozen as layout.hpp is.
#pragma once

#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/state.hpp"
#include "runtime/snapshot/layout.hpp"

namespace sightline::inline snapshot {

// `shared` has been through the simulation's state, from which it knows the actors and the time.
template <class Archive>
class BehaviorLayout {
 public:
  BehaviorLayout(Archive& archive, Layout<Archive>& shared, const Policy& policy)
      : archive_(archive), shared_(shared), policy_(policy), library_(*behavior_library(policy)) {}

  void state(auto& state) {
    tags(state.world.tags);
    archive_.list(state.world.groups, [&](auto& flee_group) {
      archive_.text(flee_group.name);
      any_tick(flee_group.flee.calm_from);
      angle(flee_group.flee.direction);
      shared_.past_tick(flee_group.alarmed_on);
    });
    archive_.list(state.agents, [&](auto& agent) {
      shared_.flag(agent.exists);
      if (!agent.exists) return;
      maybe_one_of(agent.group, state.world.groups);
      body(agent);
      decisions(agent);
      actions(agent);
      movement(agent);
    });
    archive_.list(state.cues, [&](auto& item) { cue(item); });
  }

 private:
  void bits(auto& value) { archive_.number(value, {INT64_MIN, INT64_MAX}); }
  void share(auto& value) { archive_.number(value.count, {0, full_share.count}); }
  void any_tick(auto& tick) { archive_.number(tick.count, {0, (never_ticks * 2).count}); }
  // A facing with the head's turn added.
  void angle(auto& value) { archive_.number(value.count, {2 * any_turn.min, 2 * any_turn.max}); }
  void one_of(auto& index, const auto& list) { archive_.number(index, {0, std::ssize(list) - 1}); }
  void maybe_one_of(auto& index, const auto& list) {
    archive_.optional(index, [&](auto& value) { one_of(value, list); });
  }
  void maybe_past(auto& tick) {
    archive_.optional(tick, [&](auto& value) { shared_.past_tick(value); });
  }
  // Whether it lives is for the check of consistency.
  void actor_or_nobody(auto& id) { archive_.number(id, {0, nobody}); }
  void tags(auto& set) {
    for (auto& word : set.words) bits(word);
  }

  // A flight may aim a little beyond the bounds of the world.
  void goal(auto& at) {
    const std::int64_t bound = max_coordinate.count + 2 * body_reach.max;
    archive_.optional(at, [&](auto& point) {
      for (auto* part : {&point.x, &point.y, &point.z}) archive_.number(*part, {-bound, bound});
    });
  }

  void body(auto& agent) {
    shared_.flag(agent.scripted);
    maybe_one_of(agent.archetype, policy_.archetypes);
    bits(agent.seed);
    shared_.past_tick(agent.added_on);
    archive_.list(agent.patrol, [&](auto& stop) {
      shared_.point(stop.at);
      if (!archive_.since(3)) return;
      archive_.optional(stop.wait, [&](auto& wait) { archive_.number(wait.count, any_span); });
      archive_.optional(stop.facing,
                        [&](auto& facing) { archive_.number(facing.count, any_turn); });
    });
    for (auto* pose : {&agent.post, &agent.before, &agent.pose}) shared_.pose(*pose);
    archive_.number(agent.full_health, {1, billion});
    archive_.number(agent.health, {0, agent.full_health});
    share(agent.stamina);
    shared_.past_tick(agent.stamina_spent_on);
    archive_.number(agent.threat.scaled, {0, billion * policy_.tick_rate.per_second});
    tags(agent.tags);
  }

  void decisions(auto& agent) {
    bits(agent.stimulus_version);
    archive_.number(agent.stimuli.bits, {0, (1 << all_words<Stimulus>.size()) - 1});
    auto& observed = agent.observed;
    actor_or_nobody(observed.target);
    shared_.point(observed.pose.feet);
    for (auto* turn : {&observed.pose.facing, &observed.pose.pitch}) angle(*turn);
    share(observed.health);
    tags(observed.tags);
    if (archive_.since(3)) {
      archive_.optional(agent.target_height,
                        [&](auto& height) { archive_.number(height.count, body_offset); });
    }
    archive_.list(agent.seen_dead, [&](auto& actor) { shared_.id(actor); });

    archive_.list(agent.modes, [&](auto& active) {
      one_of(active.graph, library_.graphs);
      one_of(active.mode, library_.graphs[active.graph].modes);
      shared_.past_tick(active.entered);
      maybe_one_of(active.subgraph, library_.graphs);
      shared_.choice(active.subgraph_status);
      for (auto& item : active.tasks) task(item);
    });
    bits(agent.triggers_holding);
    shared_.choice(agent.role);
    actor_or_nobody(agent.role_target);
  }

  void task(auto& task) {
    shared_.choice(task.status);
    shared_.past_tick(task.started);
    maybe_past(task.paused);
    goal(task.goal);
    shared_.flag(task.blocked);
    shared_.point(task.anchor);
    angle(task.heading);
    bits(task.stimulus_version);
    for (auto& word : task.memory) bits(word);
  }

  void actions(auto& agent) {
    maybe_one_of(agent.actions, library_.action_sets);
    maybe_one_of(agent.reactions, library_.action_sets);
    archive_.optional(agent.running, [&](auto& running) {
      one_of(running.action, library_.actions);
      shared_.choice(running.by);
      actor_or_nobody(running.target);
      shared_.past_tick(running.started);
      task(running.task);
    });
    archive_.list(agent.records, [&](auto& record) {
      one_of(record.action, library_.actions);
      shared_.past_tick(record.started);
      maybe_past(record.ended);
      share(record.novelty);
    });
    maybe_one_of(agent.last_finished, library_.actions);
    any_tick(agent.next_poll);
    any_tick(agent.recovered_on);
    archive_.list(agent.hits.entries, [&](auto& hit) {
      shared_.id(hit.target);
      any_tick(hit.spared_until);
    });
  }

  void movement(auto& agent) {
    auto& move = agent.move;
    goal(move.goal);
    shared_.flag(move.unreachable);
    archive_.list(move.route, [&](auto& point) { shared_.point(point); });
    shared_.point(move.left_at);
    angle(move.heading);
    archive_.optional(move.lift, [&](auto& lift) { archive_.number(lift.count, body_offset); });
    if (archive_.since(3)) doors_and_links(move);
    any_tick(agent.footwork.strafe_ends);
    any_tick(agent.footwork.next_strafe);
    shared_.flag(agent.footwork.to_its_right);
    shared_.flag(agent.footwork.was_threatened);
    goal(agent.travelling_to);
    shared_.flag(agent.blocked);
    shared_.index(agent.patrol_stop);
    maybe_past(agent.last_fled);
  }

  void doors_and_links(auto& move) {
    archive_.list(move.landings, [&](auto& place) { shared_.index(place); });
    archive_.optional(move.on_link, [&](auto& transit) {
      shared_.point(transit.landing);
      archive_.number(transit.stride.count, any_length);
    });
    bits(move.walls_stamp);
    archive_.optional(move.shut_by, [&](auto& object) { shared_.index(object); });
  }

  void cue(auto& cue) {
    shared_.time(cue.time);
    for (auto* actor : {&cue.actor, &cue.hits, &cue.parries}) actor_or_nobody(*actor);
    archive_.number(cue.damage, {0, billion});
    maybe_one_of(cue.performs, library_.actions);
    auto& effects = cue.effects;
    for (auto* list : tag_lists(effects)) {
      archive_.list(*list, [&](auto& tag) { one_of(tag.index, library_.tags); });
    }
    archive_.number(effects.add_threat.count, {-billion, billion});
    for (auto* set : {&effects.actions, &effects.reactions}) {
      archive_.optional(*set, [&](auto& name) { one_of(name.index, library_.action_sets); });
    }
    archive_.optional(effects.become, [&](auto& name) { one_of(name.index, policy_.archetypes); });
    archive_.optional(effects.summon, [&](auto& group) { archive_.text(group); });
  }

  Archive& archive_;
  Layout<Archive>& shared_;
  const Policy& policy_;
  const BehaviorLibrary& library_;
};

}  // namespace sightline::inline snapshot
