#include "harness/commands/certify/generator/scenario_edits.hpp"

#include <algorithm>
#include <memory>
#include <variant>

namespace sightline::inline cmd_certify {

void renumber_actors(Scenario& scenario, const std::vector<ActorId>& ids) {
  const auto renumber = [&](ActorId& id) {
    if (id != nobody) id = ids[id];
  };
  for (RepeatedNoise& noise : scenario.noises) renumber(noise.first.source);
  for (Damage& hit : scenario.damage) {
    renumber(hit.source);
    renumber(hit.victim);
  }
  for (Cue& cue : scenario.cues) {
    renumber(cue.actor);
    if (auto* forget = std::get_if<Forget>(&cue.change)) renumber(forget->target);
  }
}

void sort_actors(Scenario& scenario) {
  std::vector<std::string> names;
  names.reserve(scenario.actors.size());
  for (const Actor& actor : scenario.actors) names.push_back(actor.spec.name);
  std::ranges::sort(scenario.actors,
                    [](const Actor& a, const Actor& b) { return a.spec.name < b.spec.name; });
  std::vector<ActorId> ids;
  ids.reserve(names.size());
  for (const std::string& name : names) ids.push_back(*scenario.find_actor(name));
  renumber_actors(scenario, ids);
}

LevelRecipe& edit_recipe(Scenario& scenario) {
  const auto own =
      std::make_shared<LevelRecipe>(scenario.recipe ? *scenario.recipe : LevelRecipe{});
  scenario.recipe = own;
  return *own;
}

std::string solid_layer(const std::vector<std::string>& ignored) {
  std::string layer = Box{}.layer;
  while (std::ranges::count(ignored, layer) > 0) layer += '_';
  return layer;
}

Nanoseconds moved_to_tick(Nanoseconds time, Ticks to, TickRate rate) {
  return time - rate.time(rate.ticks_up(time)) + rate.time(to);
}

}  // namespace sightline::inline cmd_certify
