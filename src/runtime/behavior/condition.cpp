#include "runtime/behavior/condition.hpp"

#include <algorithm>

#include "runtime/behavior/context.hpp"
#include "runtime/behavior/registry.hpp"

namespace sightline::inline behavior {
namespace {

bool passes(const TagTest& test, const Tags& tags) {
  const auto has = [&](const NameRef& tag) { return tags.has(tag.index); };
  return (test.any.empty() || std::any_of(test.any.begin(), test.any.end(), has)) &&
         std::all_of(test.all.begin(), test.all.end(), has) &&
         std::none_of(test.none.begin(), test.none.end(), has);
}

TargetBelief belief_of(ActorId target, const Knowledge& knows) {
  if (const TargetBelief* belief = find_target(knows.beliefs, target)) return *belief;
  const bool forgotten = std::binary_search(knows.forgotten.begin(), knows.forgotten.end(), target);
  return {.target = target, .state = forgotten ? State::forgotten : State::unknown};
}

// Among equal states the primary target comes first, then the fuller meter, then the least id.
TargetBelief most_aware(const Knowledge& knows) {
  const TargetBelief* best = knows.target;
  for (const TargetBelief& belief : knows.beliefs) {
    if (best == nullptr || belief.state > best->state ||
        (belief.state == best->state && best != knows.target && belief.meter > best->meter)) {
      best = &belief;
    }
  }
  TargetBelief found = best != nullptr ? *best : TargetBelief{};
  if (!knows.forgotten.empty()) found.state = std::max(found.state, State::forgotten);
  return found;
}

bool awareness_fits(const Condition& condition, const DecisionContext& context) {
  if (!condition.aware && !condition.state && !condition.lost_within && !condition.meter &&
      !condition.sees && !condition.within) {
    return true;
  }
  const Knowledge& knows = context.knows;
  const TargetBelief belief =
      condition.of ? belief_of(knows.named[condition.of->index], knows) : most_aware(knows);
  const auto lost_within = [&](Nanoseconds span) {
    return belief.state == State::lost &&
           context.now - belief.entered < context.rate.ticks_up(span);
  };
  return (!condition.aware || belief.state >= *condition.aware) &&
         (!condition.state || belief.state == *condition.state) &&
         (!condition.lost_within || lost_within(*condition.lost_within)) &&
         (!condition.meter || belief.meter >= *condition.meter) &&
         (!condition.sees || belief.seen == *condition.sees) &&
         (!condition.within ||
          (belief.last_known && within(context.pose.feet, *belief.last_known, *condition.within)));
}

bool self_fits(const Condition& condition, const DecisionContext& context, Ticks time_in_mode) {
  const TargetObservation* observed = context.knows.observed;
  return (!condition.in_mode_for ||
          time_in_mode >= context.rate.ticks_up(*condition.in_mode_for)) &&
         (!condition.health_below || context.health < *condition.health_below) &&
         (!condition.threat || context.threat >= *condition.threat) &&
         (!condition.role || context.role == *condition.role) &&
         (!condition.group_flees || context.group_flees == *condition.group_flees) &&
         passes(condition.tags, context.tags) && passes(condition.world_tags, context.world_tags) &&
         passes(condition.target_tags, observed != nullptr ? observed->tags : Tags{});
}

}  // namespace

bool holds(const Condition& condition, const DecisionContext& context, const Extensions& extensions,
           Ticks time_in_mode) {
  const auto part_holds = [&](const Condition& part) {
    return holds(part, context, extensions, time_in_mode);
  };
  return awareness_fits(condition, context) && self_fits(condition, context, time_in_mode) &&
         (condition.any.empty() ||
          std::any_of(condition.any.begin(), condition.any.end(), part_holds)) &&
         std::none_of(condition.none.begin(), condition.none.end(), part_holds) &&
         (!condition.custom || extensions.conditions[condition.custom->index](context));
}

}  // namespace sightline::inline behavior
