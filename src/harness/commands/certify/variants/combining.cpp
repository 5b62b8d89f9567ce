#include "harness/commands/certify/variants/combining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "harness/commands/certify/generator/scenario_edits.hpp"
#include "harness/commands/certify/variants/space_changes.hpp"
#include "harness/commands/certify/variants/time_changes.hpp"

namespace sightline::inline cmd_certify {
namespace {

void add_level(Scenario& whole, const Scenario& part, const std::string& prefix) {
  LevelRecipe& recipe = edit_recipe(whole);
  const auto first_box = static_cast<std::uint32_t>(recipe.boxes.size());
  for (const Box& box : part.recipe->boxes) recipe.boxes.emplace_back(box).name.insert(0, prefix);
  for (const Sheet& sheet : part.recipe->sheets) {
    recipe.sheets.emplace_back(sheet).name.insert(0, prefix);
  }
  for (const NavLink& link : part.recipe->links)
    recipe.links.emplace_back(link).name.insert(0, prefix);
  for (const Door& door : part.doors) whole.doors.emplace_back(door).object += first_box;
  for (PlacedVolume placed : part.volumes) {
    placed.volume.name.insert(0, prefix);
    if (placed.object) *placed.object += first_box;
    whole.volumes.push_back(std::move(placed));
  }
}

void add_actors(Scenario& whole, Scenario part, const std::string& prefix) {
  std::vector<ActorId> ids(part.actors.size());
  std::iota(ids.begin(), ids.end(), static_cast<ActorId>(whole.actors.size()));
  renumber_actors(part, ids);
  for (const Actor& actor : part.actors)
    whole.actors.emplace_back(actor).spec.name.insert(0, prefix);
  whole.noises.insert(whole.noises.end(), part.noises.begin(), part.noises.end());
  whole.damage.insert(whole.damage.end(), part.damage.begin(), part.damage.end());
  whole.cues.insert(whole.cues.end(), part.cues.begin(), part.cues.end());
}

}  // namespace

std::int64_t cost_of(std::span<const Scenario> scenarios) {
  std::int64_t ticks = 0;
  std::int64_t observers = 0;
  std::int64_t actors = 0;
  for (const Scenario& scenario : scenarios) {
    ticks = std::max(ticks, scenario.last_tick().count + 1);
    observers += std::ranges::count_if(
        scenario.actors, [](const Actor& actor) { return actor.spec.archetype.has_value(); });
    actors += std::ssize(scenario.actors);
  }
  return ticks * observers * actors;
}

Scenario side_by_side(std::span<const Scenario> scenarios) {
  Scenario whole{.policy = scenarios.front().policy, .golden = scenarios.front().golden};
  Micrometres radius;
  for (const Scenario& part : scenarios) radius = std::max(radius, extent_of(part).radius());
  const std::int64_t cell = (radius * 2 + longest_range(*whole.policy) + metres(5)).count;
  const std::int64_t side = square_root(std::ssize(scenarios) - 1) + 1;
  std::set<std::string> prefixes;
  for (const Scenario& part : scenarios) {
    const std::int64_t index = std::ssize(prefixes);
    std::string prefix = part.file + '/';
    if (!prefixes.insert(prefix).second)
      prefixes.insert(prefix = fmt::format("{}-{}/", part.file, index));
    const auto offset = [&](std::int64_t place) { return (place * 2 - side + 1) * cell / 2; };
    const Scenario placed = moved(part, {offset(index % side), 0, offset(index / side)});
    add_level(whole, placed, prefix);
    add_actors(whole, placed, prefix);
    whole.duration = std::max(whole.duration, part.duration);
    whole.seed = std::max(whole.seed, part.seed);
  }
  std::ranges::stable_sort(whole.cues, {}, &Cue::time);
  sort_actors(whole);
  return whole;
}

Scenario crowded(Scenario scenario, Copied who, std::size_t count) {
  const Scenario original = scenario;
  std::vector<ActorId> copied;
  for (ActorId id = 0; id < original.actors.size(); ++id) {
    if (original.actors[id].spec.archetype.has_value() == (who == Copied::observers))
      copied.push_back(id);
  }
  for (std::size_t copy = 1; !copied.empty() && copy * copied.size() < count; ++copy) {
    for (const ActorId id : copied) {
      const auto twin = static_cast<ActorId>(scenario.actors.size());
      scenario.actors.emplace_back(original.actors[id]).spec.name += fmt::format("-{:03}", copy);
      for (const RepeatedNoise& noise : original.noises) {
        if (noise.first.source == id) scenario.noises.emplace_back(noise).first.source = twin;
      }
      for (const Damage& hit : original.damage) {
        if (hit.source == id) scenario.damage.emplace_back(hit).source = twin;
        if (hit.victim == id) scenario.damage.emplace_back(hit).victim = twin;
      }
      for (const Cue& cue : original.cues) {
        if (cue.actor == id) scenario.cues.emplace_back(cue).actor = twin;
      }
    }
  }
  std::ranges::stable_sort(scenario.cues, {}, &Cue::time);
  sort_actors(scenario);
  return scenario;
}

}  // namespace sightline::inline cmd_certify
