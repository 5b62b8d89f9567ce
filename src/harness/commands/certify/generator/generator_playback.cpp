// How a generator plays its scenes through the reference model.
#include <algorithm>
#include <memory>

#include "harness/commands/certify/generator/generator.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/reference/reference.hpp"

namespace sightline::inline cmd_certify {

std::optional<Scenario> ScenarioGenerator::playable(const SceneBuilder& scene) const {
  if (scene.last_tick > longest_scene) return std::nullopt;
  std::optional<Scenario> scenario = completed(scene.build());
  if (scenario) load_level(*scenario, levels_);
  return scenario;
}

Scenario ScenarioGenerator::with_archetype(Scenario scenario, const Archetype& replacement) const {
  const auto index = static_cast<std::uint32_t>(&archetype_ - policy_.archetypes.data());
  const auto policy = std::make_shared<Policy>(policy_);
  policy->archetypes[index] = replacement;
  scenario.policy = policy;
  // An actor has a copy of its archetype's body, in which a scene changes only the points.
  for (Actor& actor : scenario.actors) {
    if (actor.spec.archetype != index) continue;
    Body& body = actor.spec.body;
    body.eye = replacement.body.eye;
    body.radius = replacement.body.radius;
    for (const Stance& stance : replacement.body.stances) {
      body.stances[*body.find_stance(stance.name) - 1] = stance;
    }
  }
  return scenario;
}

std::optional<PairHistory> ScenarioGenerator::history_of_target(const SceneBuilder& scene,
                                                                ActorId target) const {
  const std::optional<Scenario> scenario = playable(scene);
  if (!scenario) return std::nullopt;
  for (PairHistory& pair : history_of(*scenario).pairs) {
    if (scenario->name_of(pair.observer) == scene.scenario.name_of(SceneBuilder::npc) &&
        scenario->name_of(pair.target) == scene.scenario.name_of(target)) {
      return std::move(pair);
    }
  }
  return std::nullopt;
}

std::optional<Ticks> ScenarioGenerator::first_tick_in(const SceneBuilder& scene, State state,
                                                      Ticks from) const {
  const std::optional<Scenario> scenario = playable(scene);
  if (!scenario) return std::nullopt;
  const auto built = [&](ActorId id) { return *scenario->find_actor(scene.scenario.name_of(id)); };
  Reference model(*scenario);
  const Reference::Pair* pair =
      model.find_pair(built(SceneBuilder::npc), built(SceneBuilder::first_target));
  while (pair != nullptr && !model.finished()) {
    model.step();
    if (model.now >= from && pair->state == state) return model.now;
  }
  return std::nullopt;
}

}  // namespace sightline::inline cmd_certify
